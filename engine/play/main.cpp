#include "engine/play/server/command.h"

int main(int argc, char** argv) {
  const chuhe::cli::Command command = chuhe::web_play::command();
  return chuhe::cli::run(command, command.name, std::vector<std::string>(argv + std::min(argc, 1), argv + argc));
}
