#include "common/record/losses.h"

#include <algorithm>

#include "common/core/strings.h"
#include "common/core/translation.h"
#include "common/record/pgn/syntax.h"

namespace chuhe {
namespace {

/// `!?` for the six glyphs that have a sign, and otherwise `$14`.
std::string glyph_text(std::uint8_t glyph) {
  return glyph >= 1 && glyph <= std::size(kMoveSigns) ? std::string(kMoveSigns[glyph - 1]) : fmt::format("${}", glyph);
}

}  // namespace

void report_lost_tags(const Tags& tags, std::span<const std::string_view> held, std::string_view format,
                      std::vector<FormatLoss>& losses) {
  std::vector<std::string_view> lost;
  for (const Tag& tag : tags) {
    const auto is_this = [&](std::string_view name) { return equal_ignoring_case(name, tag.name); };
    if (!tag.value.empty() && !(std::ranges::any_of(held, is_this) && tags[tag.name] == tag.value))
      lost.push_back(tag.name);
  }
  if (!lost.empty())
    losses.push_back({FormatLoss::Kind::Tags, tr_plural("{} cannot hold the tag {}", "{} cannot hold the tags {}",
                                                        lost.size(), format, printable(join(lost, ", ")))});
}

std::string_view cut_to_field(std::string_view tag, std::string_view value, std::size_t size, Encoding encoding,
                              std::string_view format, std::vector<FormatLoss>& losses) {
  if (2 * value.size() <= size) return value;  // no encoding takes more than twice the bytes of UTF-8
  const std::string_view kept = prefix_that_fits(value, size, encoding);
  if (kept.size() < value.size())
    losses.push_back({FormatLoss::Kind::Text, tr("{} holds {} bytes of the tag {}: {} is cut to {}", format, size, tag,
                                                 in_quotes(value), in_quotes(kept))});
  return kept;
}

void report_lost_counters(const Setup<Xiangqi>& start, std::string_view format, std::vector<FormatLoss>& losses) {
  if (start.halfmove_clock != 0 || start.fullmove_number != 1)
    losses.push_back({FormatLoss::Kind::Tags, tr("{} cannot hold the FEN's counters, {} and {}", format,
                                                 start.halfmove_clock, start.fullmove_number)});
}

void report_missing_characters(std::string_view missing, Encoding encoding, std::vector<FormatLoss>& losses) {
  if (!missing.empty())
    losses.push_back({FormatLoss::Kind::Characters,
                      tr("{} cannot hold the characters {}; each is written as ?{}", to_string(encoding),
                         in_quotes(missing), hong_kong_advice(missing, encoding))});
}

std::string to_one_comment(const Annotation& annotation) {
  std::string comment;
  for (const std::uint8_t glyph : annotation.glyphs) comment += (comment.empty() ? "" : " ") + glyph_text(glyph);
  for (const std::string* part : {&annotation.preface, &annotation.comment})
    if (!part->empty()) comment.append(comment.empty() ? "" : "\n").append(*part);
  return comment;
}

void report_joined_annotations(const MoveTree<Xiangqi::Move>& tree, std::string_view format,
                               std::vector<FormatLoss>& losses) {
  std::size_t count = 0;
  for (NodeId node = kRoot; node != kNoNode; node = tree.next(node))
    count += !tree.annotation(node).glyphs.empty() || !tree.annotation(node).preface.empty() ? 1 : 0;
  if (count > 0)
    losses.push_back(
        {FormatLoss::Kind::Annotations,
         tr_plural(
             "{} cannot hold annotation glyphs, or comments before a move; those of {} move join the comment after it",
             "{} cannot hold annotation glyphs, or comments before a move; those of {} moves join the comment after it",
             count, format, count)});
}

}  // namespace chuhe
