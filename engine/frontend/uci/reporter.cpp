#include "engine/frontend/uci/reporter.h"

#include "engine/frontend/core/translate.h"

namespace chuhe::engine {

protocol::SearchInfo to_info(const AnyGame& game, const AnyLine& line, const Progress& progress,
                             std::optional<int> first_rank) {
  protocol::SearchInfo info{.depth = line.depth,
                            .selective_depth = line.selective_depth,
                            .score = to_protocol(line.shown_score, line.bound),
                            .milliseconds = progress.elapsed.count() / 1000,
                            .nodes = progress.nodes,
                            .nodes_per_second = progress.nodes_per_second(),
                            .table_permille = progress.table_permille,
                            .tablebase_hits = progress.tablebase_hits};
  for (const AnyMove move : line.moves) info.line.push_back(game.coordinates(move, first_rank));
  return info;
}

Reporter::Reporter(const Output& output, protocol::Protocol protocol, const EngineSlot& engine)
    : output_(output),
      protocol_(protocol),
      manners_(engine->manners()),
      numbered_(engine->lines() > 1 || protocol == protocol::Protocol::Uci),
      speller_(engine.kind()) {
  if (engine->traced()) output_(protocol::trace::header_line() + '\n');
}

void Reporter::on_lines(std::span<const AnyLine> lines, const Progress& progress) {
  std::string text;
  if (const std::string& explanation = lines.front().explanation;
      !explanation.empty() && explanation != last_explanation_)
    text = to_line(protocol_, protocol::Message{last_explanation_ = explanation}) + '\n';

  int number = 0;
  for (const AnyLine& line : lines) {
    protocol::SearchInfo info = to_info(speller_, line, progress, manners_.first_rank);
    if (numbered_) info.line_number = ++number;
    if (manners_.shows_wdl) info.chances = {line.chances.win, line.chances.draw, line.chances.loss};
    text += to_line(protocol_, info) + '\n';
  }
  output_(text);
}

void Reporter::on_mates_incomplete() {
  const protocol::Message message{
      "other moves may mate too, as the search ended before its proof; add `movetime` or `nodes` to go further"};
  output_(to_line(protocol_, message) + '\n');
}

void Reporter::on_root_move(AnyMove move, int number, int depth) {
  constexpr Milliseconds kQuietStart(3000);
  if (!manners_.debug && (depth < 8 || now() - start_ < kQuietStart)) return;
  output_(to_line(protocol_, protocol::CurrentMove{speller_.coordinates(move, manners_.first_rank), number, depth}) +
          '\n');
}

void Reporter::on_node(const protocol::trace::Node& node) {
  constexpr std::size_t kBlock = 1 << 15;
  append_line(trace_, node);
  if (node.level > 0 && trace_.size() < kBlock) return;
  output_(trace_);
  trace_.clear();
}

}  // namespace chuhe::engine
