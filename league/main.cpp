#include "league/cli/commands.h"

int main(int argc, char** argv) {
  const std::vector<std::string> words(argv + std::min(argc, 1), argv + argc);
  return chuhe::league::run(words);
}
