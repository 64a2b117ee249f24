#pragma once

#include <map>

#include "bookmaker/formats/book_file.h"
#include "common/book/text.h"

namespace chuhe::bookmaker {

inline constexpr std::string_view kEditsExtension = ".edits";

/// The file beside a book that notes its edits. For a link, it lies beside the book itself.
std::string edits_path(const std::string& book_path);

/// What a user, or `verify --prune`, has decided about a move. It holds for the mirror image too.
template <Game G>
struct Edit : book::PlacedMove<G> {
  std::optional<std::int64_t> weight;  ///< none removes the move
  bool pruned = false;                 ///< the removal is an engine's verdict
};

/// Makes the change, which takes effect when the book settles.
template <Game G>
void apply_edit(BookFile<G>& book, const Edit<G>& edit);

/// A book's edits: the last one for each move. They outlive the book, so that the next one of its name gets them too.
template <Game G>
class EditLog {
 public:
  /// Empty if the file does not exist.
  static Result<EditLog> load(const std::string& path);
  /// Errors start with `name` and the line.
  static Result<EditLog> parse(std::string_view text, std::string_view name);

  std::size_t size() const { return places_.size(); }
  bool has_move_of(const Edit<G>& edit) const { return places_.contains(key_of(edit)); }
  void apply(BookFile<G>& book) const;

  /// Replaces an earlier edit of the move.
  void note(const Edit<G>& edit);
  /// Takes over the other's edits of moves that have none here.
  void adopt(const EditLog& other);
  void forget_prunes();

  /// Whether `text` differs from what was read.
  bool changed() const { return changed_; }
  /// A user's own comments stay.
  std::string text() const;

 private:
  using MoveKey = std::pair<std::uint64_t, std::uint16_t>;
  struct Line {
    std::string text;
    std::optional<Edit<G>> edit;
    bool dropped = false;
  };

  static MoveKey key_of(const Edit<G>& edit);
  void add(Line line);

  std::vector<Line> lines_;
  std::map<MoveKey, std::size_t> places_;  // in `lines_`
  bool has_version_ = false;
  bool changed_ = false;
};

}  // namespace chuhe::bookmaker
