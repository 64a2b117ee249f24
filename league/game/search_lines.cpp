#include "league/game/search_lines.h"

#include <utility>

namespace chuhe::league {
namespace {

constexpr std::size_t kMostKeptLines = 100;
constexpr std::size_t kLongestKeptLine = 2000;

}  // namespace

void SearchLines::add(std::string_view line) {
  line = line.substr(0, kLongestKeptLine);
  const auto has = [&](std::string_view text) { return line.find(text) != std::string_view::npos; };
  if (line == "readyok") running_.assign(1, {});
  if (line.starts_with("info ") && has(" score ") && !has(" string ") && (has(" multipv 1 ") || !has(" multipv ")))
    running_.front() = line;
  if (running_.size() <= kMostKeptLines && filter_(line)) running_.emplace_back(line);
  if (line.starts_with("bestmove")) ended_ = std::exchange(running_, std::vector<std::string>(1));
}

std::vector<std::string> SearchLines::take() { return std::exchange(ended_, {}); }

}  // namespace chuhe::league
