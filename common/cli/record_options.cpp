#include "common/cli/record_options.h"

#include <algorithm>

#include "common/cli/shared_options.h"
#include "common/core/strings.h"
#include "common/text/encoding.h"
#include "common/text/name_key.h"

namespace chuhe::cli {
namespace {

constexpr Option kFilterOptions[] = {
    {"player", "NAME", "only games with NAME in either player's name", 0, true},
    {"red", "NAME", "only games with NAME in Red's (or White's) name", 0, true},
    {"black", "NAME", "only games with NAME in Black's name", 0, true},
    {"result", "RESULT", "only games that ended 1-0, 0-1, 1/2-1/2 or *", 0, true},
    {"date", "DATES", "only games of 2006, 2006-08-03, 1990..1999, 2010.. or the like", 0, true},
    {"opening", "CODES", "only games with an ECCO code such as C45, C4 or B20-C49", 0, true},
    {"position", "FEN", "only games whose main line reaches this position or, in Xiangqi, its mirror image", 0, true},
    {"unique", "", "merge games that have the same start and main line"}};

Result<Outcome> parse_result(std::string_view text) {
  if (const auto outcome = parse_outcome(text)) return *outcome;
  return fail("{} is not a result; choose 1-0, 0-1, 1/2-1/2 or *", in_quotes(text));
}

Result<std::string> parse_name(std::string_view text) {
  Result<std::string> name = parse_text_argument(text);
  if (name && name_key(*name).empty()) return fail("the name is empty");
  return name;
}

}  // namespace

std::vector<Option> with_read_options(std::vector<Option> options) {
  options.push_back({"input-encoding", "NAME", "read text in this encoding (default: detected)"});
  options.push_back({"game", "GAME", "xiangqi or chess, where the input does not say"});
  return options;
}

ReadOptions get_read_options(Arguments& arguments) {
  return {arguments.get("input-encoding", parse_encoding), arguments.get("game", parse_game_kind<>)};
}

std::vector<Option> with_batch_options(std::vector<Option> options) {
  options = with_read_options(std::move(options));
  options.insert(options.end(), std::begin(kFilterOptions), std::end(kFilterOptions));
  options.push_back({"threads", "N", "read N files at a time (default: one per processor)", 'j'});
  options.push_back({"quiet", "", "show errors only: no warnings or progress", 'q'});
  return options;
}

BatchOptions get_batch_options(Arguments& arguments) {
  BatchOptions options{.read = get_read_options(arguments),
                       .filter = {.players = arguments.all("player", parse_name),
                                  .first_players = arguments.all("red", parse_name),
                                  .black_players = arguments.all("black", parse_name),
                                  .results = arguments.all("result", parse_result),
                                  .dates = arguments.all("date", parse_date_range),
                                  .positions = arguments.all("position", parse_any_setup)},
                       .unique = arguments.has("unique"),
                       .threads = get_threads(arguments),
                       .quiet = arguments.has("quiet")};
  for (const std::vector<EccoRange>& ranges : arguments.all("opening", parse_ecco_ranges))
    options.filter.openings.insert(options.filter.openings.end(), ranges.begin(), ranges.end());
  return options;
}

bool selects_games(const Arguments& arguments) {
  return std::ranges::any_of(kFilterOptions, [&](const Option& option) { return arguments.has(option.name); });
}

}  // namespace chuhe::cli
