#include "engine/frontend/console/view.h"

#include "common/core/strings.h"
#include "common/core/translation.h"
#include "common/notation/fen.h"
#include "common/notation/text_board.h"

namespace chuhe::engine {
namespace {

/// Swaps SAN's piece letters and their Chinese names, one way or the other.
std::string rename_chessmen(std::string text, bool to_chinese) {
  for (int type = int(chess::PieceType::Pawn); type <= int(chess::PieceType::King); ++type) {
    const chess::Piece piece(Color::White, chess::PieceType(type));
    std::string from(kChineseChessmen[piece.type()]);
    std::string to(piece.type() == chess::PieceType::Pawn ? 0 : 1, fen_letter<Chess>(piece));
    if (to_chinese) std::swap(from, to);
    if (const auto place = text.find(from); !from.empty() && place != std::string::npos)
      text.replace(place, from.size(), to);
  }
  return text;
}

std::string describe_score(const AnyGame& game, Score score) {
  const std::string_view leader = translate(game.color_name(score > 0 ? game.side_to_move() : ~game.side_to_move()));
  if (is_mate(score)) return tr("{} mates in {}", leader, (plies_to_end(score) + 1) / 2);
  if (is_decisive(score))
    return game.is_chess() ? tr("{} wins by the endgame tables", leader) : tr("{} wins by rule", leader);
  return score == 0 ? tr("level") : tr("{} leads by {:.2f}", leader, std::abs(score) / 100.0);
}

}  // namespace

std::string ConsoleView::board(const AnyGame& game, const GameStatus& status) const {
  const std::string text = game.draw(style);
  if (status.over()) return fmt::format("{}{} {}\n", text, to_string(status.outcome), tr("{}.", status.description));
  return game.in_check() ? text + tr("{} is in check.", translate(game.color_name(game.side_to_move()))) + '\n' : text;
}

std::string ConsoleView::move(const AnyGame& game, AnyMove move) const {
  if (notation == Notation::Iccs) return game.coordinates(move);
  const std::string name = game.write(move, notation);
  return game.coordinates(move) + ' ' +
         (game.is_chess() && style.chinese_chessmen ? rename_chessmen(name, true) : name);
}

std::string ConsoleView::choice(const AnyGame& game, const AnyLine& line) const {
  std::string name = move(game, line.moves.front());
  if (line.depth == 0) return name;
  return tr("{} ({}; depth {})", name, line.explanation.empty() ? describe_score(game, line.score) : line.explanation,
            line.depth);
}

std::string ConsoleView::legal_moves(const AnyGame& game) const {
  int count = 0;
  std::string text;
  for (const AnyMove legal : game.legal_moves()) text += move(game, legal) + (++count % 5 == 0 ? "\n" : "   ");
  return std::string(count > 0 ? trim(text) : translate("There is no legal move."));
}

std::string ConsoleView::history(AnyGame game) const {
  if (game.plies() == 0) return tr("No move has been played.");
  std::string text;
  while (game.plies() > 0) {
    const AnyMove played = game.last_move();
    game.pop();
    const bool first_mover = game.side_to_move() == Color::White;
    text.insert(0, "  " + move(game, played));
    if (first_mover || game.plies() == 0)
      text.insert(0, fmt::format("\n{}.{}", game.move_number(), first_mover ? "" : " ..."));
  }
  return std::string(trim(text));
}

std::string with_san_letters(const AnyGame& game, std::string_view move) {
  return game.is_chess() ? rename_chessmen(std::string(move), false) : std::string(move);
}

}  // namespace chuhe::engine
