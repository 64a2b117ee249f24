#pragma once

#include <utility>
#include <vector>

#include "common/core/strings.h"
#include "common/notation/diagram.h"
#include "common/record/bounds.h"
#include "common/rules/names.h"

// Readers take a file's structure first and replay it second. This is the second step, for every format.
namespace chuhe {

/// Turns the moves of a tree, as a file spells them, into legal moves. `Reading` knows the spelling:
///
///     Candidates<G> match(pos, written)   the legal moves that fit, the likeliest first
///     std::string explain(pos, written)   why none does, as in "'h9g7' is illegal: ..."
///     std::string text(written)
///     FilePlace place(written)
template <Game G, class Written, class Reading>
class Replay {
 public:
  Replay(const MoveTree<Written>& written, const Reading& reading, std::vector<Fault>& faults)
      : written_(written), reading_(reading), faults_(faults) {}

  /// A move that is not legal is dropped with all that follows it; its alternatives stay.
  MoveTree<typename G::Move> from(const Diagram<G>& start) {
    MoveTree<typename G::Move> tree;
    if (written_.is_annotated(kRoot)) tree.annotate(kRoot) = written_.annotation(kRoot);
    std::vector<Line> waiting;
    for (Line line{start, written_.first_child(kRoot), kRoot, 1, false};; waiting.pop_back()) {
      for (; line.node != kNoNode; line.node = written_.first_child(line.node), ++line.ply) {
        if (const NodeId sibling = written_.next_sibling(line.node); sibling != kNoNode)
          waiting.push_back({line.pos, sibling, line.parent, line.ply, true});
        const Candidates<G> moves = reading_.match(line.pos, written_.move(line.node));
        if (moves.empty()) {
          reject(line);
          break;
        }
        const auto move = moves.size() == 1 ? moves[0] : choose(line, moves);
        line.parent = tree.add(line.parent, move);
        if (written_.is_annotated(line.node)) annotate(tree, line.parent, written_.annotation(line.node));
        play(line.pos, move);
      }
      if (waiting.empty()) return tree;
      line = waiting.back();
    }
  }

 private:
  /// The most moves to try in settling a game's ambiguous ones. Real games need a few hundred.
  static constexpr int kSearchBudget = 200'000;

  /// How far the replay of the main line or of a variation has come.
  struct Line {
    Diagram<G> pos;
    NodeId node;    // of the written tree: the next move
    NodeId parent;  // of the new tree
    int ply;
    bool variation;
  };

  /// If a variation takes the place of a dropped move, its preface joins the comment before it.
  static void annotate(MoveTree<typename G::Move>& tree, NodeId node, Annotation annotation) {
    if (const NodeId parent = tree.parent(node); !annotation.preface.empty() && tree.first_child(parent) == node)
      add_comment(tree, parent, std::exchange(annotation.preface, {}));
    if (annotation != Annotation()) tree.annotate(node) = std::move(annotation);
  }

  void report(Severity severity, const Line& line, std::string_view what) {
    const Written& written = written_.move(line.node);
    add_fault(faults_,
              {severity, reading_.place(written),
               line.variation ? tr("ply {} of a variation: {}", line.ply, what) : tr("ply {}: {}", line.ply, what)});
  }

  void reject(const Line& line) {
    std::size_t later = 0;
    for (NodeId node = line.node; (node = written_.next(node, line.node)) != kNoNode;) ++later;
    std::string what = reading_.explain(line.pos, written_.move(line.node));
    if (later > 0)
      what = tr_plural("{}; dropped with the {} move after it", "{}; dropped with the {} moves after it", later, what,
                       later);
    report(Severity::Error, line, what);
  }

  /// The last ply that the line can furthest_ply_after after `move`, however its later ambiguous moves are taken.
  int furthest_ply_after(const Line& line, typename G::Move move) {
    std::vector<std::pair<Line, typename G::Move>> untried = {{line, move}};
    int furthest = line.ply;
    while (!untried.empty() && budget_-- > 0) {
      auto [at, choice] = untried.back();
      untried.pop_back();
      furthest = std::max(furthest, at.ply++);
      at.node = written_.first_child(at.node);
      if (at.node == kNoNode) break;
      play(at.pos, choice);
      for (const auto next : reading_.match(at.pos, written_.move(at.node))) untried.emplace_back(at, next);
    }
    return furthest;
  }

  /// The first of several moves that lets the line go furthest.
  typename G::Move choose(const Line& line, const Candidates<G>& moves) {
    typename G::Move best;
    typename G::Move rival;
    int furthest = 0;
    for (const auto move : moves) {
      const int ply = furthest_ply_after(line, move);
      if (ply == furthest) rival = move;
      if (ply <= furthest) continue;
      furthest = ply;
      best = move;
      rival = {};
    }
    if (rival)
      report(Severity::Warning, line,
             tr("{} is taken as {}, but also fits {}", in_quotes(reading_.text(written_.move(line.node))),
                move_name(best), move_name(rival)));
    return best;
  }

  const MoveTree<Written>& written_;
  const Reading& reading_;
  std::vector<Fault>& faults_;
  int budget_ = kSearchBudget;
};

/// Warns if a record does not start from a valid position.
template <Game G>
void check_start(const Record<G>& record, FilePlace place, std::vector<Fault>& faults) {
  if (record.has_usual_start()) return;
  if (const auto valid = Position<G>::from_setup(record.start); !valid)
    faults.push_back({Severity::Warning, place,
                      record.start.board == Setup<G>().board
                          ? tr("the board is empty")
                          : tr("the start position is not playable: {}", valid.error().message)});
}

}  // namespace chuhe
