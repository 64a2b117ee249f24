#include "common/record/pgn/dialect.h"

#include <algorithm>

#include "common/notation/fen.h"
#include "common/notation/vietnamese.h"

namespace chuhe {
namespace {

RelativeMove meaning_of(const PgnMove& move, const Dialect& dialect) {
  const bool shared = move.spelling == PgnMove::Spelling::WxfOrVietnamese;
  return shared && dialect.vietnamese ? parse_vietnamese(move.text()).value_or(*move.relative) : *move.relative;
}

}  // namespace

template <Game G>
Candidates<G> match_word(const Diagram<G>& pos, const PgnMove& move, const Dialect& dialect) {
  if constexpr (std::same_as<G, Xiangqi>) {
    const auto match = [&](const Diagram<G>& board) {
      return move.relative ? find_moves(board, meaning_of(move, dialect))
                           : match_move<G>(board, move.text(), dialect.first_rank);
    };
    if (dialect.promotion)
      if (const auto variant = Position<Promotion>::from_setup({pos.setup()})) return match(*variant);
    return match(pos);
  } else {
    return match_move<G>(pos, move.text(), dialect.first_rank);
  }
}

template <Game G>
std::string explain_word(const Diagram<G>& pos, const PgnMove& move, const Dialect& dialect) {
  if constexpr (std::same_as<G, Xiangqi>)
    if (move.relative)
      return tr("{} is illegal: {}", in_quotes(move.text()), explain_illegal(pos, meaning_of(move, dialect)));
  const bool cut = move.ends_file && (move.size < 4 || !notation_of(move.text()));
  const std::string why = explain_mismatch<G>(pos, move.text(), dialect.first_rank, move.text());
  return cut ? tr("{}; the file may be truncated", why) : why;
}

template Candidates<Xiangqi> match_word<Xiangqi>(const Diagram<Xiangqi>&, const PgnMove&, const Dialect&);
template Candidates<Chess> match_word<Chess>(const Diagram<Chess>&, const PgnMove&, const Dialect&);
template std::string explain_word<Xiangqi>(const Diagram<Xiangqi>&, const PgnMove&, const Dialect&);
template std::string explain_word<Chess>(const Diagram<Chess>&, const PgnMove&, const Dialect&);

MoveProbe::MoveProbe(std::string_view fen, const ReadOptions& options) : options_(options) {
  for (const Dialect& dialect : {Dialect{.promotion = options.promotion}, Dialect{.first_rank = 1},
                                 Dialect{.vietnamese = true}, Dialect{GameKind::Chess, 1}})
    if (options.game.value_or(dialect.game) == dialect.game) add_reading(dialect, fen);
}

void MoveProbe::add_reading(const Dialect& dialect, std::string_view fen) {
  with_game(dialect.game, [&]<Game G>() {
    if (fen.empty()) return readings_.push_back({dialect, Diagram<G>(Position<G>::start())});
    Result<Setup<G>> setup = parse_setup<G>(fen);
    // A FEN without a side to move leaves both open.
    for (int sides = split_words(fen).size() > 1 ? 1 : 2; setup && sides > 0; --sides) {
      if (const auto pos = to_diagram(*setup)) readings_.push_back({dialect, *pos});
      setup->side_to_move = ~setup->side_to_move;
    }
  });
}

MoveProbe MoveProbe::restarted() const {
  MoveProbe start("", options_);
  if (is_stuck()) return start;
  start.readings_.clear();
  for (const Reading& reading : readings_) start.add_reading(reading.dialect, "");
  return start;
}

bool MoveProbe::is_at(std::string_view fen) const {
  return std::ranges::any_of(readings_, [&](const Reading& reading) {
    return with_game(reading.dialect.game, [&]<Game G>() {
      const Result<Setup<G>> setup = parse_setup<G>(fen);
      return setup && setup->board == std::get<Diagram<G>>(reading.pos).setup().board;
    });
  });
}

std::size_t MoveProbe::play(std::span<const PgnMove> moves) {
  std::size_t legal = 0;
  for (const PgnMove& move : moves) {
    auto kept = readings_.begin();
    for (Reading& reading : readings_) {
      const bool played = with_game(reading.dialect.game, [&]<Game G>() {
        auto& pos = std::get<Diagram<G>>(reading.pos);
        const Candidates<G> fitting = match_word<G>(pos, move, reading.dialect);
        if (!fitting.empty()) chuhe::play(pos, fitting[0]);
        return !fitting.empty();
      });
      if (played) *kept++ = reading;
    }
    readings_.erase(kept, readings_.end());
    if (is_stuck()) break;
    ++legal;
  }
  return legal;
}

}  // namespace chuhe
