#include "engine/frontend/uci/reporter.h"

namespace chuhe::engine {

UciReporter::UciReporter(const Output& output, protocol::Protocol protocol, const EngineSlot& engine)
    : output_(output),
      protocol_(protocol),
      protocol_settings_(engine->protocol_settings()),
      numbered_(engine->lines() > 1 || protocol == protocol::Protocol::Uci),
      notation_game_(engine.kind()) {
  if (engine->traced()) output_(protocol::trace::header_line() + '\n');
}

void UciReporter::on_lines(std::span<const AnyLine> lines, const Progress& progress) {
  std::string text;
  if (const std::string& explanation = lines.front().explanation;
      !explanation.empty() && explanation != last_explanation_) {
    last_explanation_ = explanation;
    text = to_line(protocol_, protocol::Message{explanation}) + '\n';
  }

  int number = 0;
  for (const AnyLine& line : lines) {
    protocol::SearchInfo info = to_search_info(notation_game_, line, progress, protocol_settings_.first_rank);
    if (numbered_) info.line_number = ++number;
    if (protocol_settings_.show_wdl) info.wdl = {line.wdl.win, line.wdl.draw, line.wdl.loss};
    text += to_line(protocol_, info) + '\n';
  }
  output_(text);
}

void UciReporter::on_mates_incomplete() {
  const protocol::Message message{
      "other moves may mate too, as the search ended before its proof; add `movetime` or `nodes` to go further"};
  output_(to_line(protocol_, message) + '\n');
}

void UciReporter::on_root_move(AnyMove move, int number, int depth) {
  constexpr Milliseconds kCurrentMoveDelay(3000);
  if (!protocol_settings_.debug && (depth < 8 || now() - start_ < kCurrentMoveDelay)) return;
  output_(to_line(protocol_, protocol::CurrentMove{notation_game_.coordinates(move, protocol_settings_.first_rank),
                                                   number, depth}) +
          '\n');
}

void UciReporter::on_node(const protocol::trace::Node& node) {
  constexpr std::size_t kTraceBufferBytes = 1 << 15;
  append_line(trace_, node);
  if (node.level > 0 && trace_.size() < kTraceBufferBytes) return;
  output_(trace_);
  trace_.clear();
}

}  // namespace chuhe::engine
