#include "xqftools/print/heading.h"

#include <algorithm>

#include "common/core/strings.h"
#include "common/record/date.h"

namespace chuhe::xqftools::print {
namespace {

/// `广东 杨官璘`, or `Carlsen (2830)`.
std::string player_of(const AnyRecord& record, std::string_view side, const Idiom& idiom) {
  const auto tag = [&](std::string_view suffix) { return known_tag(record, fmt::format("{}{}", side, suffix)); };
  if (tag("").empty()) return "";
  if (idiom.is_chinese()) return joined({tag("Team"), tag("")}, " ");
  const std::string about = joined({tag("Team"), tag("Elo")}, ", ");
  return about.empty() ? std::string(tag("")) : fmt::format("{} ({})", tag(""), about);
}

std::string players_line(const AnyRecord& record, const Idiom& idiom) {
  const std::string first = player_of(record, std::holds_alternative<Record<Chess>>(record) ? "White" : "Red", idiom);
  const std::string second = player_of(record, "Black", idiom);
  if (first.empty() && second.empty()) return "";
  return joined({first.empty() ? "?" : first, second.empty() ? "?" : second}, " – ");
}

/// Without the parts that PGN marks as unknown: `1858.??.??` is `1858`.
std::string_view known_date(std::string_view date) {
  while (date.ends_with(".??")) date.remove_suffix(3);
  return is_blank_date(date) ? std::string_view() : date;
}

}  // namespace

Heading heading_of(const AnyRecord& record, const Idiom& idiom) {
  const auto tag = [&](std::string_view name) { return known_tag(record, name); };
  const Words& words = idiom.words();
  const std::string players = players_line(record, idiom);
  Heading heading;
  for (const std::string_view title : {tag("Title"), std::string_view(players), tag("Event")})
    if (heading.title.empty()) heading.title = title;

  const bool bare_round = !tag("Round").empty() && std::ranges::all_of(tag("Round"), is_digit);
  const std::string occasion = joined({tag("Event") == heading.title ? "" : tag("Event"),
                                       bare_round ? filled(words.round, tag("Round")) : std::string(tag("Round")),
                                       tag("Site"), known_date(tag("Date"))});
  const std::string opening = joined({tag("ECCO"), tag("ECO"), tag("Opening"), tag("Variation")}, " ");
  const std::string annotator = tag("Annotator").empty() ? "" : filled(words.annotator, tag("Annotator"));
  for (const std::string& line : {players, occasion, opening, annotator})
    if (!line.empty() && line != heading.title) heading.details.push_back(line);
  return heading;
}

std::string_view known_tag(const AnyRecord& record, std::string_view name) {
  const std::string_view value = trim(std::visit([&](const auto& game) { return game.tags[name]; }, record));
  return value.find_first_not_of("?-") == std::string_view::npos ? std::string_view() : value;
}

std::string_view library_of(std::span<const AnyRecord> records) {
  const std::string_view name = known_tag(records.front(), "Library");
  const auto is_from_it = [&](const AnyRecord& record) { return known_tag(record, "Library") == name; };
  return std::ranges::all_of(records, is_from_it) ? name : std::string_view();
}

std::string joined(std::initializer_list<std::string_view> parts, std::string_view separator) {
  std::vector<std::string_view> kept(parts);
  std::erase(kept, "");
  return join(kept, separator);
}

}  // namespace chuhe::xqftools::print
