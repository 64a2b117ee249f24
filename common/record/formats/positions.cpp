#include "common/record/formats/positions.h"

#include "common/notation/fen.h"
#include "common/record/main_line.h"

namespace chuhe {
namespace {

/// EPD has SAN for chess. Xiangqi's has coordinates.
std::string epd_move(const Setup<Xiangqi>& /*setup*/, Xiangqi::Move move) { return move.name(); }
std::string epd_move(const Setup<Chess>& setup, Chess::Move move) {
  return write_move(*to_diagram(setup), move, Notation::San);
}

/// `next` is the node of the move played, if there is one.
template <Game G>
void append_epd(std::string& lines, const Record<G>& record, const Setup<G>& setup, NodeId next) {
  const std::string fen = to_fen(setup);
  lines.append(fen, 0, fen.rfind(' ', fen.rfind(' ') - 1));
  lines += fmt::format(" hmvc {}; fmvn {};", setup.halfmove_clock, setup.fullmove_number);
  if (next != kNoNode) lines.append(" sm ").append(epd_move(setup, record.tree.move(next))).append(";");
  if (record.result != Outcome::Ongoing) lines.append(" c9 \"").append(to_string(record.result)).append("\";");
}

}  // namespace

template <Game G>
std::string write_positions(const Record<G>& record, OutputFormat format, std::vector<FormatLoss>& losses) {
  std::string lines;
  Setup<G> setup = record.start;
  Result<Position<G>> pos = Position<G>::from_setup(setup);
  std::size_t plies = 0;
  for (NodeId next = record.tree.first_child(kRoot);; next = record.tree.first_child(next), ++plies) {
    if (format == OutputFormat::Epd)
      append_epd(lines, record, setup, next);
    else
      lines += to_fen(setup);
    lines += '\n';
    if (next == kNoNode) break;
    // A valid position stays valid, and need not be checked again.
    if (pos) pos = pos->after(record.tree.move(next));
    setup = pos ? pos->setup() : setup_after_move(setup, record.tree.move(next));
  }
  if (plies < record.tree.move_count())
    losses.push_back({FormatLoss::Kind::Moves, tr("only the positions of the main line are written")});
  return lines;
}

template std::string write_positions(const Record<Xiangqi>&, OutputFormat, std::vector<FormatLoss>&);
template std::string write_positions(const Record<Chess>&, OutputFormat, std::vector<FormatLoss>&);

}  // namespace chuhe
