#include "engine/frontend/core/any_game.h"

#include "common/core/strings.h"
#include "common/notation/coordinates.h"
#include "common/notation/fen.h"
#include "common/notation/text_board.h"
#include "common/rules/perft.h"
#include "common/rules/xiangqi/symmetry.h"
#include "engine/frontend/core/translate.h"

namespace chuhe::engine {
namespace {

Setup<Chess> colors_swapped(const Setup<Chess>& setup) {
  Setup<Chess> image = setup;
  image.side_to_move = ~setup.side_to_move;
  for (const auto square : Chess::Square::all()) {
    const Chess::Piece piece = setup.board[square];
    image.board[square.flipped()] = piece ? Chess::Piece(~piece.color(), piece.type()) : piece;
  }
  image.rights = {};
  for (const Color color : kColors)
    for (const chess::Wing wing : {chess::Wing::King, chess::Wing::Queen})
      if (setup.rights.may_castle(color, wing)) image.rights.castling |= chess::Rights::bit(~color, wing);
  if (setup.rights.en_passant) image.rights.en_passant = setup.rights.en_passant->flipped();
  return image;
}

}  // namespace

AnyGame::AnyGame(GameKind kind)
    : AnyGame(with_game<Variants::With>(kind, []<Game G>() { return AnyGame(History<G>()); })) {}

Result<AnyGame> AnyGame::from_fen(GameKind kind, std::string_view fen) {
  return with_game<Variants::With>(kind, [&]<Game G>() -> Result<AnyGame> {
    const Result<Position<G>> pos = parse_position<G>(fen);
    if (!pos) return fail(pos.error());
    return AnyGame(History<G>(*pos));
  });
}

Result<AnyGame> AnyGame::from_command(GameKind kind, const protocol::SetPosition& position,
                                      std::optional<int> first_rank, std::vector<Error>& warnings) {
  return with_game<Variants::With>(kind, [&]<Game G>() -> Result<AnyGame> {
    Result<History<G>> history = to_game<G>(position, first_rank.value_or(kFirstRank<G>), warnings);
    if (!history) return fail(history.error());
    return AnyGame(*std::move(history));
  });
}

Result<AnyGame> AnyGame::converted_to(GameKind kind) const {
  if (kind == this->kind()) return *this;
  if (is_chess() || kind == GameKind::Chess) return AnyGame(kind);
  protocol::SetPosition position{.moves = protocol::Words(plies())};
  AnyGame earlier = *this;
  for (; earlier.plies() > 0; earlier.pop()) position.moves[earlier.plies() - 1] = coordinates(earlier.last_move());
  position.fen = earlier.fen();
  std::vector<Error> warnings;
  return from_command(kind, position, std::nullopt, warnings);
}

int AnyGame::plies() const {
  return std::visit([](const auto& history) { return history.plies(); }, history_);
}

int AnyGame::move_number() const {
  return with_position([](const auto& pos) { return pos.fullmove_number(); });
}

Color AnyGame::side_to_move() const {
  return with_position([](const auto& pos) { return pos.side_to_move(); });
}

std::string_view AnyGame::color_name(Color color) const {
  return is_chess() ? Chess::color_name(color) : Xiangqi::color_name(color);
}

bool AnyGame::in_check() const {
  return with_position([](const auto& pos) { return pos.in_check(); });
}

AnyMove AnyGame::last_move() const {
  return with_position([](const auto& pos) { return untyped(pos.last_move()); });
}

AnyMoves AnyGame::legal_moves() const {
  return with_position([](const auto& pos) { return all_untyped(pos.legal_moves()); });
}

bool AnyGame::is_legal(AnyMove move) const {
  return move != AnyMove::None &&
         with_position([&]<Game G>(const Position<G>& pos) { return pos.is_legal(typed<G>(move)); });
}

std::uint64_t AnyGame::perft(int depth) const {
  return with_position([&](const auto& pos) { return chuhe::perft(pos, depth); });
}

void AnyGame::push(AnyMove move) {
  std::visit([&]<Game G>(History<G>& history) { history.push(typed<G>(move)); }, history_);
}

void AnyGame::pop() {
  std::visit([](auto& history) { history.pop(); }, history_);
}

AnyGame AnyGame::after(AnyMove move) const {
  AnyGame next = *this;
  next.push(move);
  return next;
}

AnyGame AnyGame::with_colors_swapped() const {
  return with_position([]<Game G>(const Position<G>& pos) {
    return AnyGame(History<G>(Position<G>::from_setup(Setup<G>{colors_swapped(pos.setup())}).value()));
  });
}

std::string AnyGame::fen() const {
  return with_position([](const auto& pos) { return to_fen(pos); });
}

std::string AnyGame::draw(const BoardStyle& style) const {
  const AnyMove marked = style.marks_last_move ? last_move() : AnyMove::None;
  return with_position([&]<Game G>(const Position<G>& pos) {
    return to_text_board(pos.setup(), {style.ansi_color, style.viewer, typed<G>(marked), style.chinese_chessmen});
  });
}

std::string AnyGame::coordinates(AnyMove move, std::optional<int> first_rank) const {
  return with_game<Variants::With>(
      kind(), [&]<Game G>() { return to_coordinates<G>(typed<G>(move), first_rank.value_or(kFirstRank<G>)); });
}

Result<AnyMove> AnyGame::read_coordinates(std::string_view text, std::optional<int> first_rank) const {
  return with_position([&]<Game G>(const Position<G>& pos) {
    return parse_legal_move(pos, text, first_rank.value_or(kFirstRank<G>)).map(untyped<typename G::Move>);
  });
}

std::string AnyGame::write(AnyMove move, Notation notation) const {
  return with_position([&]<Game G>(const Position<G>& pos) { return write_move(pos, typed<G>(move), notation); });
}

Result<AnyMove> AnyGame::read(std::string_view text) const {
  return with_position(
      [&]<Game G>(const Position<G>& pos) { return read_move(pos, text).map(untyped<typename G::Move>); });
}

std::uint64_t perft_by_move(AnyGame game, int depth, std::optional<int> first_rank, const Output& output) {
  if (depth == 0) return 1;
  std::uint64_t total = 0;
  for (const AnyMove move : game.legal_moves()) {
    game.push(move);
    const std::uint64_t leaves = game.perft(depth - 1);
    game.pop();
    output(fmt::format("{}: {}\n", game.coordinates(move, first_rank), leaves));
    total += leaves;
  }
  return total;
}

}  // namespace chuhe::engine
