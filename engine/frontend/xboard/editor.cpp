#include "engine/frontend/xboard/editor.h"

#include "common/core/strings.h"
#include "common/notation/fen.h"

namespace chuhe::engine {

XBoardEditor::XBoardEditor(const AnyGame& game, Color mover) : kind_(game.kind()), mover_(mover) {
  with_game<Variants::With>(kind_, [&]<Game G>() {
    using Square = typename G::Square;
    const Position<G>& pos = game.history<G>().current();
    rows_.assign(Square::kRanks, std::string(Square::kFiles, kEmpty));
    for (const Square square : Square::all())
      if (const auto piece = pos.piece_on(square)) rows_[square.flipped().rank()][square.file()] = fen_letter<G>(piece);
  });
}

void XBoardEditor::apply(const protocol::xboard::EditStep& step) {
  using Kind = protocol::xboard::EditStep::Kind;
  if (step.kind == Kind::SwitchColor) placing_ = ~placing_;
  if (step.kind == Kind::Clear)
    for (std::string& row : rows_) std::ranges::fill(row, kEmpty);
  if (step.kind != Kind::Place) return;

  const int file = step.file - 'a';
  const int row = (kind_ == GameKind::Chess ? '8' : '9') - step.rank;
  if (file < 0 || file >= std::ssize(rows_.front()) || row < 0 || row >= std::ssize(rows_) || step.piece < 'a' ||
      step.piece > 'z')
    fault_ = Error{in_quotes(std::string{step.piece, step.file, step.rank}) + " is not a piece and its square"};
  else
    rows_[row][file] = step.piece == 'x' ? kEmpty : placing_ == Color::White ? to_upper(step.piece) : step.piece;
}

std::string XBoardEditor::castling_rights() const {
  if (kind_ != GameKind::Chess) return "-";
  std::string rights;
  const std::string& white = rows_.back();
  const std::string& black = rows_.front();
  if (white[4] == 'K' && white[7] == 'R') rights += 'K';
  if (white[4] == 'K' && white[0] == 'R') rights += 'Q';
  if (black[4] == 'k' && black[7] == 'r') rights += 'k';
  if (black[4] == 'k' && black[0] == 'r') rights += 'q';
  return rights.empty() ? "-" : rights;
}

Result<AnyGame> XBoardEditor::finish() const {
  if (fault_) return fail(*fault_);
  const std::string board = join(std::vector<std::string_view>(rows_.begin(), rows_.end()), "/");
  return AnyGame::from_fen(kind_,
                           fmt::format("{} {} {}", board, mover_ == Color::White ? 'w' : 'b', castling_rights()));
}

}  // namespace chuhe::engine
