#include "common/cli/record_options.h"

#include <algorithm>

#include "common/cli/shared_options.h"
#include "common/collection/database/game_database.h"
#include "common/core/strings.h"
#include "common/core/translation.h"
#include "common/text/encoding.h"
#include "common/text/name_key.h"

namespace chuhe::cli {
namespace {

constexpr Option kFilterOptions[] = {
    {"player", "NAME", "only games with NAME in either player's name", 0, true},
    {"red", "NAME", "only games with NAME in Red's (or White's) name", 0, true},
    {"black", "NAME", "only games with NAME in Black's name", 0, true},
    {"winner", "NAME", "only games with NAME in the winner's name", 0, true},
    {"loser", "NAME", "only games with NAME in the loser's name", 0, true},
    {"event", "NAME", "only games with NAME in the event's name", 0, true},
    {"result", "RESULT", "only games that ended 1-0, 0-1, 1/2-1/2 or *", 0, true},
    {"date", "DATES", "only games of 2006, 2006-08-03, 1990..1999, 2010.. or the like", 0, true},
    {"opening", "OPENING", "only games with an ECCO code such as C45, C4 or B20-C49, or a name such as 屏风马", 0,
     true},
    {"position", "FEN", "only games whose main line reaches this position or, in Xiangqi, its mirror image", 0, true},
    {"material", "PIECES", "only games that reach this material, such as R-NAA, black:RP-RA*B* or 车对马双士", 0, true},
    {"pieces", "PIECES", "only games that have these pieces on these points at once, such as Ce4,Nc8,ke9", 0, true},
    {"comment", "TEXT", "only games with TEXT in a comment", 0, true},
    {"index", "NUMBERS", "only the games with these numbers in their file, such as 3 or 1,10-20", 0, true},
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

/// The items of all values of an option, where `parse` makes a list of each value.
template <class Parse>
auto all_items(Arguments& arguments, std::string_view name, Parse parse) {
  const auto lists =
      arguments.all(name, [&](std::string_view text) { return parse_text_argument(text).and_then(parse); });
  typename decltype(lists)::value_type items;
  for (const auto& list : lists) items.insert(items.end(), list.begin(), list.end());
  return items;
}

Result<collection::HitOrder> parse_order(std::string_view text) {
  using By = collection::HitOrder::By;
  // The facts come first, in their own order.
  constexpr std::string_view kNames[] = {"red",    "black",   "event",  "title", "date",
                                         "result", "opening", "number", "ply"};
  return parse_choice<int>(equal_ignoring_case(text, "white") ? "red" : text, kNames, translate("a column"))
      .map([](int index) {
        if (index <= int(Fact::Opening)) return collection::HitOrder{By::Fact, Fact(index)};
        return collection::HitOrder{index == int(Fact::Opening) + 1 ? By::Number : By::Ply};
      });
}

}  // namespace

std::vector<Option> with_read_options(std::vector<Option> options) {
  options.push_back({"input-encoding", "NAME", "read text in this encoding (default: detected)"});
  options.push_back({"game", "GAME", "xiangqi or chess, where the input does not say"});
  return options;
}

ReadOptions get_read_options(Arguments& arguments) {
  return {.encoding = arguments.get("input-encoding", parse_encoding),
          .game = arguments.get("game", parse_game_kind<>),
          .read_database = collection::read_game_database};
}

std::vector<Option> with_batch_options(std::vector<Option> options) {
  options = with_read_options(std::move(options));
  options.insert(options.end(), std::begin(kFilterOptions), std::end(kFilterOptions));
  options.push_back({"threads", "N", "read with N threads (default: one per processor)", 'j'});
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
                                  .openings = all_items(arguments, "opening", parse_ecco_ranges),
                                  .positions = arguments.all("position", parse_any_setup),
                                  .winners = arguments.all("winner", parse_name),
                                  .losers = arguments.all("loser", parse_name),
                                  .events = arguments.all("event", parse_name),
                                  .comments = arguments.all("comment", parse_name),
                                  .numbers = all_items(arguments, "index", parse_number_ranges),
                                  .materials = all_items(arguments, "material", parse_material),
                                  .placements = all_items(arguments, "pieces", parse_placement)},
                       .unique = arguments.has("unique"),
                       .threads = get_threads(arguments),
                       .quiet = arguments.has("quiet"),
                       .order = arguments.get("sort", parse_order)};
  if (arguments.has("reverse")) options.order.emplace(options.order.value_or(collection::HitOrder())).reverse = true;
  if (const auto limit = arguments.integer("limit", 0, INT32_MAX); limit > 0) options.limit = *limit;
  return options;
}

std::vector<Option> with_order_options(std::vector<Option> options, std::string_view limit_help) {
  options.push_back(
      {"sort", "COLUMN", "sort by number (default), red, black, event, title, date, result, opening or ply"});
  options.push_back({"reverse", "", "sort the other way round"});
  options.push_back({"limit", "N", limit_help});
  return options;
}

bool selects_games(const Arguments& arguments) {
  return std::ranges::any_of(kFilterOptions, [&](const Option& option) { return arguments.has(option.name); });
}

}  // namespace chuhe::cli
