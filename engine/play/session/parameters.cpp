#include "engine/play/session/parameters.h"

#include "common/core/strings.h"
#include "engine/play/game/match.h"
#include "engine/play/game/notes.h"

namespace chuhe::web_play {
namespace {

/// The values that a number may have.
struct Range {
  std::string_view name;
  std::int64_t low;
  std::int64_t high;
};

constexpr int kAny = std::numeric_limits<int>::max();
constexpr Range kRanges[] = {{"by", -1, 1},
                             {"count", 0, 200},
                             {"from", 0, kAny},
                             {"glyph", 0, kLastMoveGlyph},
                             {"increment", 0, kLongestTime.count()},
                             {"index", 0, kAny},
                             {"level", 0, kTopLevel},
                             {"lines", 0, 5},
                             {"minGames", 0, kAny},
                             {"node", 0, kAny},
                             {"plies", 1, 200},
                             {"ply", 0, kAny},
                             {"record", 0, kAny},
                             {"time", 0, kLongestTime.count()}};

}  // namespace

Result<Parameters> Parameters::check(Map given) {
  Parameters parameters(std::move(given));
  for (const Range& range : kRanges) {
    if (!parameters.has(range.name)) continue;
    if (const auto value = parse_integer(parameters.text(range.name), range.low, range.high); !value)
      return fail(Error{fmt::format("{}: {}", range.name, value.error().message)});
  }
  return parameters;
}

std::string_view Parameters::text(std::string_view name) const {
  const auto found = given_.find(name);
  return found == given_.end() ? std::string_view() : found->second;
}

int Parameters::number(std::string_view name) const { return int(parse_integer(text(name), -kAny, kAny).value_or(0)); }

}  // namespace chuhe::web_play
