#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "common/review/review.h"

// The `[%commands]` of a comment, and the sentences that a review writes after its own.
namespace chuhe::review {

inline constexpr std::string_view kScoreCommand = "eval";
inline constexpr std::string_view kSummaryCommand = "review";

/// How a grade is written.
struct Mark {
  std::uint8_t glyph;        ///< PGN's numeric annotation glyph (NAG)
  std::string_view command;  ///< says that the glyph is the review's, not an annotator's
  std::string_view english;
  std::string_view chinese;
};
inline constexpr Mark kMarks[] = {
    {6, "[%mark ?!]", "Inaccuracy", "缓着"}, {2, "[%mark ?]", "Mistake", "失着"}, {4, "[%mark ??]", "Blunder", "败着"}};

/// The language of a review's comments.
enum class Language : std::uint8_t { English, Chinese };

/// What a review says of a bad move.
struct Verdict {
  Grade grade = Grade::Inaccuracy;
  int before = 0;  ///< the mover's winning chance, in per cent
  int after = 0;
  std::string better;  ///< in any notation
};

std::string to_sentence(const Verdict& verdict, Language language);

/// A command such as `[%clk 0:05:00]`, with whatever a review wrote after it.
struct Command {
  std::string name;
  std::string arguments;
  std::string text;                ///< all of it, as it stands in the comment
  const Mark* mark = nullptr;      ///< after a score
  std::optional<Verdict> verdict;  ///< after a score
  bool is_player_summary = false;
};

/// Shows each command of a comment to `take`, and returns the comment without those for which it returns true.
/// A review in prose counts as the commands that it stands for, and is returned as those.
std::string take_commands(std::string_view comment, const std::function<bool(const Command&)>& take);

/// The last score command of a comment, which is the newest.
std::optional<Command> find_score_command(std::string_view comment);

}  // namespace chuhe::review
