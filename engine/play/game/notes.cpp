#include "engine/play/game/notes.h"

#include <algorithm>

#include "common/core/strings.h"
#include "common/review/comment_parts.h"
#include "common/text/encoding.h"

namespace chuhe::web_play {
namespace {

Result<> check_tag_name(std::string_view name) {
  for (const std::string_view own : {"FEN", "SetUp", "Result", "Game", "Format", "Variant"})
    if (equal_ignoring_case(name, own)) return fail("the tag {} cannot be set here", own);
  const auto is_letter = [](char c) { return to_lower(c) >= 'a' && to_lower(c) <= 'z'; };
  if (name.empty() || !is_letter(name[0]) ||
      !std::ranges::all_of(name, [&](char c) { return is_letter(c) || is_digit(c) || c == '_'; }))
    return fail("{} cannot name a tag; use Latin letters and digits, without spaces", in_quotes(name));
  return {};
}

}  // namespace

void set_comment_text(std::string& comment, std::string_view text) {
  review::CommentParts parts = review::split_comment(comment);
  parts.text.clear();
  std::string typed = decode(text, Encoding::Utf8);
  // What is typed stays text, and is never taken for a command.
  for (std::size_t at = 0; (at = typed.find("[%", at)) != std::string::npos;) typed.insert(++at, " ");
  append_comment(parts.text, typed);
  comment = review::join_comment(parts);
}

void set_comment_shapes(std::string& comment, std::span<const std::string_view> shapes) {
  review::CommentParts parts = review::split_comment(comment);
  parts.shapes.assign(shapes.begin(), shapes.end());
  comment = review::join_comment(parts);
}

void set_move_glyph(Annotation& annotation, int glyph) {
  std::erase_if(annotation.glyphs, [](std::uint8_t other) { return other <= kLastMoveGlyph; });
  if (glyph != 0) annotation.glyphs.insert(annotation.glyphs.begin(), std::uint8_t(glyph));
}

Result<Tags> checked_tags(std::span<const Tag> entered, const Tags& old) {
  Tags tags;
  for (const Tag& tag : entered) {
    const std::string_view name = trim(tag.name);
    Tags one;  // tidies the value, and lets a name be repeated
    one.set(name, tag.value);
    if (one.empty()) continue;
    if (!old.find(name))
      if (const Result<> fits = check_tag_name(name); !fits) return fail(fits.error());
    tags.add(*one.begin());
  }
  return tags;
}

}  // namespace chuhe::web_play
