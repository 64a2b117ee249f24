#pragma once

#include "common/record/writer.h"
#include "common/review/commands.h"

// A review as sentences, for programs that would show `[%eval 0.35]` as it stands. It reads back as the same review.
namespace chuhe::review {

/// Whether any comment has a command of a review.
bool has_scores(const AnyRecord& record);

/// The language of the review that an introduction sums up, if it has one.
std::optional<Language> language_of_review(std::string_view introduction);

/// The record with a line of prose for each command of a review, and without the glyphs that the review added. The
/// language is the review's, or for bare scores that of the notation.
AnyRecord with_prose(AnyRecord record, const WriteOptions& options);

/// What a `[%review]` command says, as a line of prose. A `labelled` one says that it is an engine's.
std::string summary_sentence(const Command& command, Language language, bool labelled = true);

/// A review's own Chinese words and moves in traditional characters.
std::string in_traditional_script(std::string_view text);

/// The comment with commands in place of such lines.
std::string from_prose(std::string_view comment);

}  // namespace chuhe::review
