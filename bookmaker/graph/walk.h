#pragma once

#include <deque>
#include <set>
#include <unordered_map>

#include "bookmaker/formats/book_file.h"
#include "bookmaker/graph/collisions.h"
#include "common/cli/command_line.h"

namespace chuhe::bookmaker {

inline constexpr int kDefaultGaps = 1;
inline constexpr cli::Option kGapsOption = {"gaps", "N",
                                            "follow up to N moves in a row that the book lacks, 0 to 2 (default: 1)"};
inline int get_gaps(cli::Arguments& arguments) { return int(arguments.integer("gaps", 0, 2).value_or(kDefaultGaps)); }

/// Finds a book's positions by playing moves from a root, since a book holds only hashes. Each position is found once,
/// together with its mirror image, and by book moves if possible. An opponent is not bound by the book, so the walk
/// also crosses gaps: moves that the book lacks. It leaves out BOOK.DAT's hash collisions.
template <Game G>
class BookWalk {
 public:
  using Line = std::vector<typename G::Move>;

  BookWalk(const BookFile<G>& book, const Position<G>& root, int gaps);

  /// The positions that the book has rows for are numbered from 0.
  std::size_t size() const { return found_.size(); }
  Line line(std::size_t number) const { return line_to(found_[number]); }
  Position<G> position(std::size_t number) const { return position_of(found_[number]); }
  /// The book's hits for `pos`, which is `position(number)`, without the collisions.
  std::vector<ProbeHit<G>> hits(std::size_t number, const Position<G>& pos) const;
  /// A line to exactly this position, if the walk met it or its mirror image.
  std::optional<Line> find(const Position<G>& pos) const;

  /// For each row of the book, whether the walk reached it.
  const std::vector<bool>& reached() const { return reached_; }
  std::size_t rows_reached() const { return rows_reached_; }
  std::size_t rows_reached_without_gaps() const { return rows_reached_without_gaps_; }

 private:
  /// A node whose book moves have yet to be played.
  struct Unfollowed {
    std::uint32_t node = 0;
    Position<G> position;
    std::vector<ProbeHit<G>> hits;
  };

  Line line_to(std::uint32_t node) const;
  Position<G> position_of(std::uint32_t node) const;
  /// Gives the number of the position's node, or 0 if it gets none.
  std::uint32_t visit(const Position<G>& pos, WalkNode node);
  void follow_book(Unfollowed& place);
  void cross_gap(std::uint32_t node);
  void drop_collisions();

  const BookFile<G>& book_;
  int gaps_;
  std::vector<WalkNode> nodes_;
  std::deque<Unfollowed> unfollowed_;
  std::vector<KeyMatch> matches_;
  std::size_t nodes_without_gaps_ = 0;
  std::vector<bool> reached_without_gaps_;
  std::set<std::pair<std::uint32_t, std::size_t>> collisions_;  // node and row
  std::vector<std::uint32_t> found_;
  std::unordered_map<std::uint64_t, std::uint32_t> known_;
  std::vector<bool> reached_;
  std::size_t rows_reached_ = 0;
  std::size_t rows_reached_without_gaps_ = 0;
  // What `position_of` keeps between calls.
  mutable std::unordered_map<std::uint32_t, Position<G>> kept_;
  mutable std::vector<std::uint32_t> missing_;
};

}  // namespace chuhe::bookmaker
