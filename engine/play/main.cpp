#include "common/cli/desktop/desktop.h"
#include "engine/play/server/command.h"

int main(int argc, char** argv) {
  using namespace chuhe;
  const auto open_board = [](std::span<const std::string> paths) {
    cli::Words words = {"--open"};
    words.insert(words.end(), paths.begin(), paths.end());
    return std::vector<cli::Words>{words};
  };
  return cli::run_main(argc, argv, [](auto words) { return cli::run(web_play::command(), "chuhe-play", words); },
                       {.jobs = open_board, .closes_window = true});
}
