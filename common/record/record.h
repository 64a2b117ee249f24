#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "common/record/tree.h"
#include "common/rules/games.h"

namespace chuhe {

/// One fact about a game, such as `Red` or `Date`.
struct Tag {
  std::string name;
  std::string value;

  bool operator==(const Tag&) const = default;
};

/// What is known about a game, under PGN's names and in the order read. Names match in any letter case.
class Tags {
 public:
  const Tag* find(std::string_view name) const;
  /// Empty if there is no such tag.
  std::string_view operator[](std::string_view name) const;

  /// Adds a tag, even an empty or a repeated one.
  void add(Tag tag);
  /// Sets a tag to `value` on one line, without surrounding space. If nothing is left, removes it.
  void set(std::string_view name, std::string_view value);

  bool empty() const { return tags_.empty(); }
  auto begin() const { return tags_.begin(); }
  auto end() const { return tags_.end(); }
  bool operator==(const Tags&) const = default;

 private:
  std::vector<Tag> tags_;
};

/// A game, a study or a page of a book. Every format reads into this and writes from it.
template <Game G>
struct Record {
  /// Result and FEN are not among the tags, since they have members of their own. Nor are Game and Format, which
  /// describe a file. The first player of Xiangqi is always Red, never White.
  Tags tags;
  Outcome result = Outcome::Ongoing;
  /// Need not be a valid position in Xiangqi. Every move of the tree is legal on its `Diagram`.
  Setup<G> start = Position<G>::start().setup();
  MoveTree<typename G::Move> tree;

  /// Whether the pieces and the turn are the usual ones. The move counters may be any.
  bool has_usual_start() const {
    static const Setup<G> usual = Position<G>::start().setup();
    return start.board == usual.board && start.side_to_move == usual.side_to_move && start.rights == usual.rights;
  }
};

/// A record of either game.
using AnyRecord = std::variant<Record<Xiangqi>, Record<Chess>>;

/// Reads `1-0`, `1/2-1/2`, `*`, 红胜, 和棋 and their like.
std::optional<Outcome> parse_outcome(std::string_view text);

/// Adds `text` to a comment, on a new line, in the one form that all readers give: LF line ends, no NUL, and no white
/// space around it. Text that is all white space adds nothing.
void append_comment(std::string& comment, std::string_view text);

template <class Move>
void add_comment(MoveTree<Move>& tree, NodeId node, std::string_view text) {
  if (!text.empty()) append_comment(tree.annotate(node).comment, text);
}

}  // namespace chuhe
