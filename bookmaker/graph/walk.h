#pragma once

#include <set>
#include <unordered_map>

#include "bookmaker/formats/book_file.h"
#include "bookmaker/graph/collisions.h"
#include "common/cli/command_line.h"

namespace chuhe::bookmaker {

inline constexpr int kUsualGaps = 1;
inline constexpr cli::Option kGapsOption = {"gaps", "N",
                                            "follow up to N moves in a row that the book lacks, 0 to 2 (default: 1)"};
inline int get_gaps(cli::Arguments& arguments) { return int(arguments.integer("gaps", 0, 2).value_or(kUsualGaps)); }

/// A book holds only hashes, so its positions are known only by playing into them. This finds each once, mirror images
/// folded, by a line of book moves where there is one. An opponent is not bound by the book, so the walk also crosses
/// gaps: moves that the book lacks. It leaves out what matches a key of BOOK.DAT only by chance.
template <Game G>
class Walk {
 public:
  using Line = std::vector<typename G::Move>;

  Walk(const BookFile<G>& book, const Position<G>& root, int gaps);

  /// The positions that the book has rows for are numbered from 0.
  std::size_t size() const { return found_.size(); }
  Line line(std::size_t number) const { return line_to(found_[number]); }
  Position<G> position(std::size_t number) const { return position_of(found_[number]); }
  /// Of the book's hits for `position(number)`, those that are its own.
  std::vector<Hit<G>> hits(std::size_t number, const Position<G>& pos) const;
  /// A line to exactly this position, if the walk met it or its mirror image.
  std::optional<Line> find(const Position<G>& pos) const;

  /// By the book's rows.
  const std::vector<bool>& reached() const { return reached_; }
  std::size_t rows_reached() const { return rows_reached_; }
  std::size_t rows_reached_without_gaps() const { return rows_reached_without_gaps_; }

 private:
  Line line_to(std::uint32_t node) const;
  Position<G> position_of(std::uint32_t node) const;
  /// Gives the number of the position's node, or 0 if it gets none.
  std::uint32_t visit(const Position<G>& pos, WalkNode node);
  void follow_book(std::uint32_t node);
  void cross_gap(std::uint32_t node);
  void keep_true_claims();

  const BookFile<G>& book_;
  Position<G> root_;
  int gaps_;
  std::vector<WalkNode> nodes_;
  std::vector<Claim> claims_;
  std::size_t nodes_without_gaps_ = 0;
  std::vector<bool> reached_without_gaps_;
  std::set<std::pair<std::uint32_t, std::size_t>> false_claims_;  // node and row
  std::vector<std::uint32_t> found_;
  std::unordered_map<std::uint64_t, std::uint32_t> known_;
  std::vector<bool> reached_;
  std::size_t rows_reached_ = 0;
  std::size_t rows_reached_without_gaps_ = 0;
};

}  // namespace chuhe::bookmaker
