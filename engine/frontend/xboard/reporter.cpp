#include "engine/frontend/xboard/reporter.h"

namespace chuhe::engine {

void XBoardReporter::on_lines(std::span<const AnyLine> lines, const Progress& progress) {
  const AnyLine& best = lines.front();
  {
    const std::lock_guard lock(mutex_);
    status_.nodes = progress.nodes;
    best_move_ = best.moves.empty() ? AnyMove::None : best.moves.front();
  }
  if (!show_thinking_) return;
  std::string text;
  if (!best.explanation.empty() && best.explanation != last_explanation_) {
    last_explanation_ = best.explanation;
    text = to_line(protocol::xboard::Remark{.text = best.explanation}) + '\n';
  }
  // Hosts take the last line for the engine's opinion.
  for (std::size_t left = lines.size(); left > 0; --left)
    text += protocol::xboard::to_line(to_search_info(notation_game_, lines[left - 1], progress, std::nullopt)) + '\n';
  output_(text);
}

void XBoardReporter::on_root_move(AnyMove move, int number, int depth) {
  const std::lock_guard lock(mutex_);
  status_.current = {notation_game_.coordinates(move), number, depth};
}

protocol::xboard::Status XBoardReporter::status() const {
  const std::lock_guard lock(mutex_);
  protocol::xboard::Status status = status_;
  status.milliseconds = std::chrono::duration_cast<Milliseconds>(now() - start_).count();
  return status;
}

AnyMove XBoardReporter::best_move() const {
  const std::lock_guard lock(mutex_);
  return best_move_;
}

}  // namespace chuhe::engine
