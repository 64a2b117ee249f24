#pragma once

#include <map>

#include "bookmaker/formats/book_file.h"
#include "common/book/text.h"

namespace chuhe::bookmaker {

inline constexpr std::string_view kEditsExtension = ".edits";

/// The file beside a book that records its edits. For a symbolic link, it lies beside the target.
std::string edits_path(const std::string& book_path);

/// What a user, or `verify --prune`, has decided about a move. It holds for the mirror image too.
template <Game G>
struct Edit : book::PositionMove<G> {
  std::optional<std::int64_t> weight;  ///< none removes the move
  bool pruned = false;                 ///< removed by `verify --prune`
};

/// Makes the change, which takes effect at the book's next `apply_pending`.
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

  std::size_t size() const { return line_of_move_.size(); }
  bool has_move_of(const Edit<G>& edit) const { return line_of_move_.contains(key_of(edit)); }
  void apply(BookFile<G>& book) const;

  /// Replaces an earlier edit of the move.
  void note(const Edit<G>& edit);
  /// Copies the other log's edits, except for moves that this log has edited.
  void adopt(const EditLog& other);
  void forget_prunes();

  /// Whether `text` differs from what was read.
  bool changed() const { return changed_; }
  /// The file's new text, with the user's own comments.
  std::string text() const;

 private:
  using MoveKey = std::pair<std::uint64_t, std::uint16_t>;
  /// A line of the file: an edit, a comment or the version.
  struct Line {
    std::string text;
    std::optional<Edit<G>> edit;
    bool dropped = false;
  };

  static MoveKey key_of(const Edit<G>& edit);
  void add(Line line);

  std::vector<Line> lines_;
  std::map<MoveKey, std::size_t> line_of_move_;  // in `lines_`
  bool has_version_ = false;
  bool changed_ = false;
};

}  // namespace chuhe::bookmaker
