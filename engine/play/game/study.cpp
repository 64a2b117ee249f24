#include "engine/play/game/study.h"

#include <atomic>
#include <random>

#include "common/record/ecco/ecco.h"
#include "common/review/saved_review.h"
#include "common/rules/judge.h"

namespace chuhe::web_play {

std::uint32_t new_serial_number() {
  static std::atomic<std::uint32_t> last = std::random_device()() >> 3;
  return ++last;
}

template <Game G>
Verdict<G> Study<G>::final_verdict() const {
  const Result<History<G>> game = review::main_history(record());
  return game ? judge(*game, rules_) : Verdict<G>();
}

template <Game G>
Record<G> Study<G>::finished_record() const {
  Record<G> finished = record();
  if (finished.result == Outcome::Ongoing) finished.result = final_verdict().outcome;
  if constexpr (std::same_as<G, Xiangqi>)
    if (match()) add_opening_tags(finished);
  return finished;
}

template <Game G>
Result<> Study<G>::follow(NodeId node, std::span<const std::string_view> moves) {
  if (Result<> free = check_not_playing(); !free) return free;
  RecordCursor<G>& cursor = game_.cursor;
  const NodeId shown = cursor.node();
  cursor.go_to(node);
  Diagram<G> pos = cursor.diagram();
  const int last_ply = cursor.ply() + int(moves.size());
  cursor.go_to(shown);
  if (last_ply > review::kMaxPlies) return fail("a line may have {} plies at most", review::kMaxPlies);
  std::vector<Move> line;
  for (const std::string_view text : moves) {
    const Result<Move> move = read_move(pos, text);
    if (!move) return fail(move.error());
    play(pos, line.emplace_back(*move));
  }
  if (match() && match()->last_ply() == 0 && !line.empty()) return fail("the game is over");
  edit([&] {
    const std::size_t old_moves = record().tree.move_count();
    // A problem may have a result before anyone has entered its solution.
    const bool is_problem = !record().has_usual_start() && !match() && !final_verdict().over();
    const bool closed = record().result != Outcome::Ongoing && old_moves > 0 && !is_problem;
    cursor.go_to(node);
    for (const Move move : line) {
      if (closed && cursor.is_at_main_end()) cursor.branch_off();
      cursor.play(move);
    }
    return record().tree.move_count() != old_moves;
  });
  return {};
}

template <Game G>
Result<> Study<G>::promote(NodeId node, bool to_main_line) {
  return check_not_playing().map([&] {
    game_.cursor.go_to(node);
    if (game_.cursor.is_on_main_line()) return;
    edit([&] {
      to_main_line ? game_.cursor.make_main_line() : game_.cursor.promote();
      return true;
    });
    note_change(true);
  });
}

template <Game G>
Result<> Study<G>::remove(NodeId node) {
  return check_not_playing().map([&] {
    if (node == kRoot) return;
    edit([&] {
      game_.cursor.remove(node);
      return true;
    });
    note_change(true);
  });
}

template <Game G>
void Study<G>::annotate(NodeId node, const std::function<void(Annotation&)>& change, bool typing) {
  Annotation changed = record().tree.annotation(node);
  change(changed);
  if (changed == record().tree.annotation(node)) return;
  const auto apply = [&] {
    game_.cursor.record().tree.annotate(node) = std::move(changed);
    return true;
  };
  if (typing && typed_node_ == node) {
    apply();
    note_change();
  } else {
    edit(apply);
  }
  if (typing) typed_node_ = node;
}

template <Game G>
void Study<G>::set_tags(Tags tags, Outcome result) {
  if (is_playing()) result = Outcome::Ongoing;
  if (tags == record().tags && result == record().result) return;
  edit([&] {
    if (result != record().result) game_.match.reset();
    game_.cursor.record().tags = std::move(tags);
    game_.cursor.record().result = result;
    return true;
  });
}

template <Game G>
void Study<G>::edit(const std::function<bool()>& change) {
  GameState<G> before = game_;
  if (!change()) return;
  settle_result(before.cursor.record().tree.main_line());
  if (is_playing())
    undo_history_.clear();
  else
    undo_history_.push(std::move(before));
  note_change();
}

template <Game G>
void Study<G>::note_change(bool renumbered) {
  changed_ = true;
  typed_node_ = kNoNode;
  version_ = new_serial_number();
  if (renumbered) numbering_ = new_serial_number();
}

template <Game G>
Result<> Study<G>::check_not_playing() const {
  if (is_playing()) return fail("the moves can be changed once the game is over");
  return {};
}

/// A result, a match and a review's summary belong to the main line that they were made for.
template <Game G>
void Study<G>::settle_result(std::span<const Move> old_main_line) {
  Record<G>& edited = game_.cursor.record();
  const std::vector<Move> main_line = edited.tree.main_line();
  if (std::ranges::equal(main_line, old_main_line)) return;
  const bool only_longer = std::ranges::mismatch(old_main_line, main_line).in1 == old_main_line.end();
  const Outcome by_rules = final_verdict().outcome;
  if (by_rules != Outcome::Ongoing || !only_longer || game_.match) edited.result = by_rules;
  game_.match.reset();
  if (edited.tree.is_annotated(kRoot)) review::remove_summaries(edited.tree.annotate(kRoot).comment);
}

template class Study<Xiangqi>;
template class Study<Chess>;

}  // namespace chuhe::web_play
