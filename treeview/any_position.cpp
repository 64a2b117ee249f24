#include "treeview/any_position.h"

#include "common/core/strings.h"
#include "common/notation/coordinates.h"
#include "common/notation/fen.h"
#include "common/protocol/trace.h"
#include "common/record/filter.h"
#include "common/record/pgn/move_words.h"
#include "common/rules/names.h"

namespace chuhe::treeview {

using protocol::trace::kNullMove;

Result<AnyPosition> AnyPosition::from_fen(std::string_view fen) {
  const auto validate = []<Game G>(const Setup<G>& setup) {
    return Position<G>::from_setup(setup).map([](const Position<G>& pos) { return AnyPosition(pos); });
  };
  return parse_any_setup(fen).and_then([&](const AnySetup& setup) { return std::visit(validate, setup); });
}

std::string_view AnyPosition::game() const {
  return visit([]<Game G>(const Position<G>&) { return G::kName; });
}

std::string AnyPosition::fen() const {
  return visit([](const auto& pos) { return to_fen(pos); });
}

std::string AnyPosition::fen_without_history() const {
  return visit([](const auto& pos) {
    auto setup = pos.setup();
    setup.halfmove_clock = 0;
    setup.fullmove_number = 1;
    return to_fen(setup);
  });
}

Key AnyPosition::key() const {
  return visit([](const auto& pos) { return pos.key(); });
}

bool AnyPosition::in_check() const {
  return visit([](const auto& pos) { return pos.in_check(); });
}

std::string_view AnyPosition::mover() const {
  return visit([]<Game G>(const Position<G>& pos) { return side_name<G>(pos.side_to_move()); });
}

std::string_view AnyPosition::opponent() const {
  return visit([]<Game G>(const Position<G>& pos) { return side_name<G>(~pos.side_to_move()); });
}

std::vector<std::string> AnyPosition::legal_moves() const {
  std::vector<std::string> moves;
  visit([&](const auto& pos) {
    for (const auto move : pos.legal_moves()) moves.push_back(move.name());
  });
  return moves;
}

Result<AnyPosition> AnyPosition::after(std::string_view move) const {
  if (move == kNullMove && in_check()) return fail("a side in check cannot make a null move");
  return visit([&](const auto& pos) -> Result<AnyPosition> {
    if (move == kNullMove) return AnyPosition(pos.after_null_move());
    return parse_legal_move(pos, move).map([&](auto legal) { return AnyPosition(pos.after(legal)); });
  });
}

bool AnyPosition::allows(std::string_view move) const {
  return visit([&]<Game G>(const Position<G>& pos) {
    return move == kNullMove ? !pos.in_check() : parse_legal_move(pos, move).has_value();
  });
}

Result<std::string> AnyPosition::read(std::string_view text) const {
  if (equal_ignoring_case(text, kNullMove))
    return after(kNullMove).map([](const AnyPosition&) { return std::string(kNullMove); });
  return visit([&](const auto& pos) { return read_move(pos, text).map([](auto move) { return move.name(); }); });
}

std::string AnyPosition::write(std::string_view move, Notation notation) const {
  return visit([&]<Game G>(const Position<G>& pos) -> std::string {
    if (move != kNullMove) return write_move(pos, *parse_coordinates<G>(move), notation);
    const bool chinese = notation == Notation::Chinese || notation == Notation::Traditional;
    return std::string(chinese && std::same_as<G, Xiangqi> ? "空着裁剪" : kNullMove);
  });
}

bool AnyPosition::is_quiet(std::string_view move) const {
  return visit(
      [&]<Game G>(const Position<G>& pos) { return move == kNullMove || pos.is_quiet(*parse_coordinates<G>(move)); });
}

Result<std::vector<std::string>> read_line(AnyPosition position, std::string_view text) {
  std::vector<std::string> line;
  for (const std::string& word : typed_move_words(text)) {
    const Result<std::string> move = position.read(word);
    if (!move) return fail("ply {}: {}", line.size() + 1, move.error().message);
    position = *position.after(*move);
    line.push_back(*move);
  }
  return line;
}

}  // namespace chuhe::treeview
