// A program whose code is in a DLL. See Programs.cmake.
extern "C" int main_of_dll(int argc, char** argv);

int main(int argc, char** argv) { return main_of_dll(argc, argv); }
