#include "xqftools/commands.h"

int main(int argc, char** argv) {
  const std::vector<std::string> words(argv, argv + argc);
  return chuhe::xqftools::run(words);
}
