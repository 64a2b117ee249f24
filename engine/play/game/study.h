#pragma once

#include <functional>

#include "engine/play/game/undo_history.h"

namespace chuhe::web_play {

/// A game with the edits that can be made to it, each of which can be undone. It keeps the result true to the moves.
template <Game G>
class Study {
 public:
  using Move = typename G::Move;

  Study(GameState<G> game, const typename G::Rules& rules) : game_(std::move(game)), rules_(rules) {}

  const GameState<G>& game() const { return game_; }
  const RecordCursor<G>& cursor() const { return game_.cursor; }
  const Record<G>& record() const { return game_.cursor.record(); }
  const std::optional<Match>& match() const { return game_.match; }
  const typename G::Rules& rules() const { return rules_; }
  bool is_playing() const { return game_.is_playing(); }
  /// Changes with all that is saved of the game, but for the place in it.
  std::uint32_t version() const { return version_; }
  /// Changes when the nodes' ids no longer hold.
  std::uint32_t numbering() const { return numbering_; }
  bool is_changed() const { return changed_; }
  /// What the rules say of the main line's last position.
  Verdict<G> final_verdict() const;
  /// The record to give out. If it has no result, it gets the one that the rules give.
  Record<G> finished_record() const;

  /// Plays moves in any notation from a node. New moves are added to the tree, but never to a game that has a result.
  Result<> follow(NodeId node, std::span<const std::string_view> moves);
  Result<> promote(NodeId node, bool to_main_line);
  Result<> remove(NodeId node);
  /// Changes a node's notes. With `typing`, changes that follow each other on one node are one step of undo.
  void annotate(NodeId node, const std::function<void(Annotation&)>& change, bool typing = false);
  void set_tags(Tags tags, Outcome result);

 protected:
  /// Runs `change`, which returns whether it changed the record.
  void edit(const std::function<bool()>& change);
  void note_change(bool renumbered = false);

  GameState<G> game_;
  UndoHistory<G> undo_history_;

 private:
  Result<> check_not_playing() const;
  void settle_result(std::span<const Move> old_main_line);

  typename G::Rules rules_;
  std::uint32_t version_ = new_serial_number();
  std::uint32_t numbering_ = new_serial_number();
  bool changed_ = false;
  NodeId typed_node_ = kNoNode;
};

}  // namespace chuhe::web_play
