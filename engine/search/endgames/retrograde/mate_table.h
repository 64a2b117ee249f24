#pragma once

#include <optional>

#include "engine/search/endgames/retrograde/placements.h"

namespace chuhe::engine::retrograde {

/// The plies to mate in every position of one material, of which only one side has attackers. Neither the move limit
/// nor the repetition rules count. It is worked out backwards from the mates, in as many slices as the caller likes.
class MateTable {
 public:
  /// The tables that captures lead to, by the victim. There is none after the last attacker.
  using Successors = ByColor<xiangqi::ByType<const MateTable*>>;

  /// The successors have to be done before the first `advance`.
  MateTable(const Material& material, Color attacker, const Successors& successors);

  bool done() const { return level_ > longest_; }
  /// Works on at most `steps` positions, and returns how many it did.
  std::size_t advance(std::size_t steps);

  /// None in a draw.
  std::optional<int> plies_to_mate(const xiangqi::Board& board, Color mover) const;

 private:
  static constexpr std::uint8_t kNever = 255;
  static constexpr int kInitialising = -1;

  void initialise(std::size_t index);
  std::uint8_t win_by_capture(const xiangqi::Board& board) const;
  void count_escapes(std::size_t index, const xiangqi::Board& board);
  std::uint8_t plies_by_capture(const xiangqi::Board& board, xiangqi::Move capture) const;
  void propagate(std::size_t index);
  void set(std::uint8_t& plies, int value);

  Placements placements_;
  Color attacker_;
  Successors successors_;

  std::vector<std::uint8_t> wins_;     // with the attacker to move; 0 where that is illegal
  std::vector<std::uint8_t> losses_;   // with the defender to move: the longest way found so far
  std::vector<std::uint8_t> escapes_;  // its quiet moves that are not yet known to lose, or kNever

  int level_ = kInitialising;  // the plies to mate of the positions that are being propagated
  int longest_ = 0;
  std::size_t next_ = 0;
};

}  // namespace chuhe::engine::retrograde
