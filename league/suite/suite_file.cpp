#include "league/suite/suite_file.h"

#include "common/core/strings.h"
#include "common/notation/fen.h"
#include "common/notation/fen_line.h"
#include "common/notation/move_text.h"
#include "league/event/openings.h"

namespace chuhe::league {
namespace {

template <Game G>
Result<> apply_operation(Puzzle<G>& puzzle, std::string_view code, std::string_view operand) {
  if (code == "id") puzzle.id = printable(without_quotes(operand));
  if (code == "dm") return parse_integer(operand, 1, 1000).map([&](auto moves) { puzzle.mate_moves = moves; });
  if (code != "bm" && code != "am") return {};
  for (const std::string_view word : split_words(operand)) {
    const auto move = read_move(puzzle.position, word.substr(0, word.find(',')));
    if (!move) return fail(move.error());
    (code == "bm" ? puzzle.best : puzzle.avoided).push_back(*move);
  }
  return {};
}

template <Game G>
Result<Puzzle<G>> parse_puzzle(std::string_view line, std::size_t number) {
  std::string_view expected = line.substr(0, line.find(' '));
  if (expected.find('/') != std::string_view::npos || expected == line) expected = "";
  const auto [fen, rest] = split_off_fen(trim(line.substr(expected.size())));
  const Result<Position<G>> position = parse_position<G>(fen);
  if (!position) return fail(position.error());
  if (position->legal_moves().empty()) return fail("the side to move has no move");
  Puzzle<G> puzzle{number, *position};
  if (const Result<> applied = apply_operation(puzzle, "bm", expected); !applied) return fail(applied.error());
  for (const std::string_view operation : split_epd_operations(rest)) {
    const std::string code = to_lower(operation.substr(0, operation.find(' ')));
    if (const Result<> applied = apply_operation(puzzle, code, trim(operation.substr(code.size()))); !applied)
      return fail("{}: {}", code, applied.error().message);
  }
  return puzzle;
}

}  // namespace

template <Game G>
Result<Suite<G>> read_suite(const std::string& path) {
  return read_text(path).map([&](const std::string& text) {
    Suite<G> suite;
    std::size_t number = 0;
    for (std::string_view line : split(text, '\n')) {
      ++number;
      line = trim(line);
      if (line.empty() || line.starts_with(';') || line.starts_with('#') || line.starts_with("//")) continue;
      if (Result<Puzzle<G>> puzzle = parse_puzzle<G>(line, number))
        suite.puzzles.push_back(std::move(*puzzle));
      else
        suite.faults.push_back({fmt::format("{}:{}: {}", printable(path), number, puzzle.error().message)});
    }
    return suite;
  });
}

template Result<Suite<Xiangqi>> read_suite(const std::string&);
template Result<Suite<Chess>> read_suite(const std::string&);

}  // namespace chuhe::league
