#include "fen2bmp/edits.h"

#include "common/core/strings.h"
#include "common/core/translation.h"
#include "common/notation/fen.h"

namespace chuhe::fen2bmp {
namespace {

/// The first word of an edit. Those up to `Turn` take operands.
enum class EditKind : std::uint8_t {
  Put,
  Remove,
  Move,
  Turn,
  Clear,
  Rotate,
  RotateLeft,
  RotateRight,
  FlipHorizontal,
  FlipVertical,
  SwapColors
};
constexpr std::string_view kEditNames[] = {
    "put",          "remove",          "move",          "turn",       "clear", "rotate", "rotate-left",
    "rotate-right", "flip-horizontal", "flip-vertical", "swap-colors"};
constexpr std::string_view kOperandExamples[] = {"Ra1", "e3", "h2e2", "black"};

void swap_rights(Xiangqi::Rights& /*rights*/) {}
void swap_rights(Chess::Rights& rights) {
  rights.castling = (rights.castling >> 2 | rights.castling << 2) & 15;
  if (rights.en_passant) rights.en_passant = rights.en_passant->flipped();
}

void drop_lost_rights(Setup<Xiangqi>& /*setup*/) {}
void drop_lost_rights(Setup<Chess>& setup) {
  using enum chess::PieceType;
  const auto stands = [&](Color color, chess::PieceType type, int file, int rank) {
    return setup.board[Chess::Square::at(file, rank).seen_by(color)] == Chess::Piece(color, type);
  };
  for (const Color color : kColors)
    for (const chess::Wing wing : {chess::Wing::King, chess::Wing::Queen})
      if (!stands(color, King, 4, 0) || !stands(color, Rook, wing == chess::Wing::King ? 7 : 0, 0))
        setup.rights.castling &= ~Chess::Rights::bit(color, wing);
  if (const auto passed = setup.rights.en_passant; passed && (passed->seen_by(~setup.side_to_move).rank() != 2 ||
                                                              !stands(~setup.side_to_move, Pawn, passed->file(), 3)))
    setup.rights.en_passant.reset();
}

template <Game G>
Result<> edit_with(Setup<G>& setup, GameKind game, EditKind kind, std::string_view operand) {
  const auto at = [&](draw::Point point) -> auto& { return setup.board[G::Square::at(point.file, point.rank)]; };
  switch (kind) {
    case EditKind::Put: {
      const auto piece = piece_from_fen_letter<G>(operand[0]);
      if (!piece || operand.size() < 3)
        return fail("{} is not a piece and a point, such as Ra1; the pieces are {}, in lower case for Black",
                    in_quotes(operand), game == GameKind::Xiangqi ? "KABNRCP" : "KQRBNP");
      return draw::parse_point(operand.substr(operand[1] == '@' ? 2 : 1), game).map([&](draw::Point point) {
        at(point) = piece;
      });
    }
    case EditKind::Remove:
      return draw::parse_point(operand, game).and_then([&](draw::Point point) -> Result<> {
        if (!std::exchange(at(point), {})) return fail("there is no piece on {}", operand);
        return {};
      });
    case EditKind::Move:
      return draw::parse_arrow(operand, game).and_then([&](const draw::Mark& move) -> Result<> {
        if (!at(move.from)) return fail("there is no piece on {}", operand.substr(0, 2));
        at(move.to) = std::exchange(at(move.from), {});
        return {};
      });
    default: {
      constexpr std::string_view kSides[] = {"black", "b", "red", "r", "white", "w"};
      return parse_choice<int>(operand, kSides, tr("a side")).map([&](int side) {
        setup.side_to_move = side < 2 ? Color::Black : Color::White;
      });
    }
  }
}

template <class Square>
Square image_of(Square square, EditKind kind) {
  switch (kind) {
    case EditKind::Rotate: return square.flipped().mirrored();
    case EditKind::RotateLeft: return Square::at(square.rank(), square.file()).mirrored();
    case EditKind::RotateRight: return Square::at(square.rank(), square.file()).flipped();
    case EditKind::FlipHorizontal: return square.mirrored();
    default: return square.flipped();
  }
}

template <Game G>
Result<> rearrange(Setup<G>& setup, EditKind kind) {
  if (G::Square::kFiles != G::Square::kRanks && (kind == EditKind::RotateLeft || kind == EditKind::RotateRight))
    return fail("only a chess board can take a quarter turn; 'rotate' is a half turn");
  const auto before = std::exchange(setup.board, {});
  if (kind == EditKind::Clear) return {};
  const bool swaps = kind == EditKind::SwapColors;
  for (const auto square : G::Square::all())
    if (const auto piece = before[square])
      setup.board[image_of(square, kind)] = {swaps ? ~piece.color() : piece.color(), piece.type()};
  if (swaps) {
    setup.side_to_move = ~setup.side_to_move;
    swap_rights(setup.rights);
  }
  return {};
}

template <Game G>
Result<> edit(Setup<G>& setup, GameKind game, std::span<const std::string_view> words) {
  const Result<EditKind> kind = parse_choice<EditKind>(words[0], kEditNames, tr("an edit"));
  if (!kind) return fail(kind.error());
  if (*kind > EditKind::Turn) {
    if (words.size() > 1) return fail("{} takes nothing after it; put a semicolon between edits", words[0]);
    return rearrange(setup, *kind);
  }
  if (words.size() == 1) return fail("{0} needs more, as in '{0} {1}'", words[0], kOperandExamples[int(*kind)]);
  for (const std::string_view operand : words.subspan(1))
    if (Result<> done = edit_with(setup, game, *kind, operand); !done) return done;
  return {};
}

}  // namespace

Result<> apply_edits(draw::Scene& scene, std::string_view edits) {
  scene.last_move.reset();
  scene.marks.clear();
  return std::visit(
      [&](auto& setup) -> Result<> {
        for (const std::string_view text : split(edits, ';'))
          if (const std::vector<std::string_view> words = split_words(text); !words.empty())
            if (Result<> done = edit(setup, scene.game(), words); !done) return done;
        drop_lost_rights(setup);
        return {};
      },
      scene.setup);
}

}  // namespace chuhe::fen2bmp
