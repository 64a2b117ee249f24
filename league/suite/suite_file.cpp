#include "league/suite/suite_file.h"

#include "common/core/strings.h"
#include "common/notation/coordinates.h"
#include "common/notation/fen.h"
#include "common/notation/fen_line.h"
#include "common/notation/move_text.h"
#include "league/text_input.h"

namespace chuhe::league {
namespace {

template <Game G>
Result<> apply_operation(TestPosition<G>& test, std::string_view code, std::string_view operand) {
  if (code == "id") test.id = printable(without_quotes(operand));
  if (code == "dm") return parse_integer(operand, 1, 1000).map([&](auto moves) { test.mate_moves = moves; });
  if (code != "bm" && code != "am") return {};
  for (const std::string_view word : split_words(operand)) {
    const auto move = read_move(test.position, word.substr(0, word.find(',')));
    if (!move) return fail(move.error());
    (code == "bm" ? test.best : test.avoided).push_back(*move);
  }
  return {};
}

/// A faulty board is found only at the start of a text, so ElephantEye's form needs a second try without its move.
std::optional<FenLine> find_test_fen(std::string_view line) {
  if (std::optional<FenLine> found = find_fen_line(line)) return found;
  const std::string_view move = split_words(line).front();
  std::optional<FenLine> found = find_fen_line(trim(line.substr(move.size())));
  if (found) found->before = move;
  return found;
}

/// The position of the FEN, after any moves that follow it.
template <Game G>
Result<Position<G>> position_of(const FenLine& line) {
  std::vector<std::string_view> moves = split_words(line.after.substr(0, line.after.find(';')));
  moves.erase(std::ranges::find_if(moves, [](std::string_view word) { return !parse_coordinates<G>(word); }),
              moves.end());
  Result<Position<G>> start = line.fen.empty() ? Position<G>::start() : parse_position<G>(line.fen);
  if (!start || moves.empty()) return start;
  return play_moves(*start, moves).map([](const History<G>& history) { return history.current(); });
}

template <Game G>
Result<TestPosition<G>> parse_test_position(std::string_view text, std::size_t number) {
  const std::optional<FenLine> line = find_test_fen(text);
  if (!line) return fail("the line has no FEN");
  const Result<Position<G>> position = position_of<G>(*line);
  if (!position) return fail(position.error());
  if (position->legal_moves().empty()) return fail("the side to move has no move");
  TestPosition<G> test{number, *position};
  if (const Result<> applied = apply_operation(test, "bm", line->before); !applied) return fail(applied.error());
  for (const std::string_view operation : split_epd_operations(line->after)) {
    const std::string code = to_lower(split_words(operation).front());
    if (const Result<> applied = apply_operation(test, code, trim(operation.substr(code.size()))); !applied)
      return fail("{}: {}", code, applied.error().message);
  }
  return test;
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
      if (Result<TestPosition<G>> test = parse_test_position<G>(line, number))
        suite.positions.push_back(std::move(*test));
      else
        suite.faults.push_back({fmt::format("{}:{}: {}", printable(path), number, test.error().message)});
    }
    return suite;
  });
}

template Result<Suite<Xiangqi>> read_suite(const std::string&);
template Result<Suite<Chess>> read_suite(const std::string&);

}  // namespace chuhe::league
