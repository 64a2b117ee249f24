#include "bookmaker/formats/edit_log.h"

#include <filesystem>

#include "common/bookmaking/canonical_key.h"
#include "common/core/strings.h"
#include "common/core/system.h"
#include "common/core/utf8.h"
#include "common/notation/fen.h"
#include "common/notation/move_text.h"

namespace chuhe::bookmaker {
namespace {

constexpr int kEditsVersion = 1;
constexpr std::string_view kEditsPreface =
    "# bookmaker applies these edits whenever it writes the book that this file is named after.\n"
    "# A line is a move, then its weight or 'removed' or 'pruned', then the position. Delete a line to drop its "
    "edit.\n";

template <Game G>
Result<Edit<G>> read_edit(const std::vector<std::string>& words) {
  const Result<book::PositionMove<G>> placed = book::read_position_move<G>(words);
  if (!placed) return fail(placed.error());
  const bool pruned = equal_ignoring_case(words[1], "pruned");
  if (pruned || equal_ignoring_case(words[1], "removed")) return Edit<G>{*placed, std::nullopt, pruned};
  const Result<std::int64_t> weight = parse_integer(words[1], 0, book::kMaxWeight);
  if (!weight) return fail("the weight {}; 'removed' or 'pruned' may take its place", weight.error().message);
  return Edit<G>{*placed, *weight};
}

template <Game G>
std::string edit_text(const Edit<G>& edit) {
  const std::string change = edit.weight ? std::to_string(*edit.weight) : edit.pruned ? "pruned" : "removed";
  return fmt::format("{} {} {}  # {}", edit.move.name(), change, to_fen(edit.position),
                     write_move(edit.position, edit.move, Notation::Chinese));
}

}  // namespace

std::string edits_path(const std::string& book_path) {
  std::error_code error;
  const bool is_link = std::filesystem::is_symlink(book_path, error) && file_exists(book_path);
  return (is_link ? std::filesystem::canonical(book_path, error).string() : book_path) + std::string(kEditsExtension);
}

template <Game G>
void apply_edit(BookFile<G>& book, const Edit<G>& edit) {
  const std::vector<ProbeHit<G>> hits = book.hits(edit.position);
  for (const auto move : {edit.move, book::mirror_move_of(edit.position, edit.move)}) {
    if (!move) continue;
    bool found = false;
    for (const ProbeHit<G>& hit : hits) {
      if (hit.move != move) continue;
      found = true;
      book::Row& row = book.row(hit.row);
      row.removed = !edit.weight;
      row.weight = edit.weight.value_or(0);
      row.enabled = true;
    }
    if (!found && edit.weight) book.add(edit.position, move, {.weight = *edit.weight});
  }
}

template <Game G>
Result<EditLog<G>> EditLog<G>::load(const std::string& path) {
  const std::optional<FileStatus> status = file_status(path);
  if (!status) return EditLog();
  if (!status->regular) return fail("{}: not a list of edits, but a folder or a device", printable(path));
  return read_file(path, book::kLargestText).and_then([&](const std::string& text) -> Result<EditLog> {
    if (!is_well_formed_utf8(text))
      return fail("{}: the list of edits is not UTF-8; save it as UTF-8", printable(path));
    return parse(without_byte_order_mark(text), path);
  });
}

template <Game G>
Result<EditLog<G>> EditLog<G>::parse(std::string_view text, std::string_view name) {
  EditLog log;
  std::vector<std::string_view> lines = text_lines(text);
  if (lines.back().empty()) lines.pop_back();
  for (std::size_t number = 1; number <= lines.size(); ++number) {
    const auto refuse = [&](const std::string& why) { return fail("{}:{}: {}", printable(name), number, why); };
    Line line{std::string(trim(lines[number - 1]))};
    const std::vector<std::string> words = book::line_words(line.text);
    if (words.size() == 2 && equal_ignoring_case(words[0], "version")) {
      if (!parse_integer(words[1], 1, kEditsVersion))
        return refuse(tr("these edits have version {}, and the newest that this program knows is {}",
                         printable(words[1]), kEditsVersion));
      log.has_version_ = true;
    } else if (!words.empty()) {
      const Result<Edit<G>> edit = read_edit<G>(words);
      if (!edit) return refuse(edit.error().message);
      line.edit = *edit;
    }
    log.add(std::move(line));
  }
  log.changed_ = false;
  return log;
}

template <Game G>
auto EditLog<G>::key_of(const Edit<G>& edit) -> MoveKey {
  const book::CanonicalMove canonical = book::KeyTracker<G>(edit.position).canonical(edit.move);
  return {canonical.key, canonical.move};
}

template <Game G>
void EditLog<G>::add(Line line) {
  if (line.edit)
    if (const auto [place, is_new] = line_of_move_.try_emplace(key_of(*line.edit), lines_.size()); !is_new)
      lines_[std::exchange(place->second, lines_.size())].dropped = true;
  lines_.push_back(std::move(line));
  changed_ = true;
}

template <Game G>
void EditLog<G>::apply(BookFile<G>& book) const {
  for (const Line& line : lines_)
    if (line.edit && !line.dropped) apply_edit(book, *line.edit);
  book.apply_pending();
}

template <Game G>
void EditLog<G>::note(const Edit<G>& edit) {
  add({edit_text(edit), edit});
}

template <Game G>
void EditLog<G>::adopt(const EditLog& other) {
  for (const Line& line : other.lines_)
    if (line.edit && !line.dropped && !has_move_of(*line.edit)) add(line);
}

template <Game G>
void EditLog<G>::forget_prunes() {
  std::erase_if(line_of_move_, [&](const auto& place) {
    Line& line = lines_[place.second];
    line.dropped = line.edit->pruned;
    changed_ |= line.dropped;
    return line.dropped;
  });
}

template <Game G>
std::string EditLog<G>::text() const {
  std::string text = has_version_ ? "" : fmt::format("version {}\n{}", kEditsVersion, kEditsPreface);
  for (const Line& line : lines_)
    if (!line.dropped) text += line.text + '\n';
  return text;
}

template void apply_edit(BookFile<Xiangqi>&, const Edit<Xiangqi>&);
template void apply_edit(BookFile<Chess>&, const Edit<Chess>&);
template class EditLog<Xiangqi>;
template class EditLog<Chess>;

}  // namespace chuhe::bookmaker
