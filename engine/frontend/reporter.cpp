#include "engine/frontend/reporter.h"

#include "common/notation/coordinates.h"
#include "engine/frontend/translate.h"

namespace chuhe::engine {

template <Game G>
Reporter<G>::Reporter(const Output& output, protocol::Protocol protocol, const Engine<G>& engine,
                      const History<G>& game)
    : output_(output), protocol_(protocol), manners_(engine.manners()), settings_(engine.settings()), game_(game) {
  if (settings_.traced) output_(protocol::trace::header_line() + '\n');
}

template <Game G>
void Reporter<G>::on_lines(std::span<const Line<G>> lines, const Progress& progress) {
  if (lines.empty()) return;
  std::string text;
  if (const auto explanation = explain_rule_score(game_, lines.front(), settings_.rules);
      explanation && *explanation != last_explanation_)
    text = to_line(protocol_, protocol::Message{last_explanation_ = *explanation}) + '\n';

  const bool numbered = settings_.lines > 1 || protocol_ == protocol::Protocol::Uci;
  int number = 0;
  for (const Line<G>& line : lines) {
    protocol::SearchInfo info{.depth = line.depth,
                              .selective_depth = line.selective_depth,
                              .line_number = numbered ? std::optional(++number) : std::nullopt,
                              .score = to_protocol(line.score, line.bound),
                              .milliseconds = progress.elapsed.count() / 1000,
                              .nodes = progress.nodes,
                              .nodes_per_second = progress.nodes_per_second(),
                              .table_permille = progress.table_permille};
    for (const auto move : line.moves) info.line.push_back(to_coordinates<G>(move, manners_.first_rank));
    text += to_line(protocol_, info) + '\n';
  }
  output_(text);
}

template <Game G>
void Reporter<G>::on_root_move(typename G::Move move, int number, int depth) {
  constexpr Milliseconds kQuietStart(3000);
  if (!manners_.debug && (depth < 8 || now() - start_ < kQuietStart)) return;
  output_(to_line(protocol_, protocol::CurrentMove{to_coordinates<G>(move, manners_.first_rank), number, depth}) +
          '\n');
}

template <Game G>
void Reporter<G>::on_node(const protocol::trace::Node& node) {
  constexpr std::size_t kBlock = 1 << 15;
  append_line(trace_, node);
  if (node.level > 0 && trace_.size() < kBlock) return;
  output_(trace_);
  trace_.clear();
}

template class Reporter<Xiangqi>;

}  // namespace chuhe::engine
