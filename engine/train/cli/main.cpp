#include "engine/train/cli/commands.h"

int main(int argc, char** argv) {
  return chuhe::cli::run(chuhe::train::program(), std::vector<std::string>(argv + 1, argv + argc));
}
