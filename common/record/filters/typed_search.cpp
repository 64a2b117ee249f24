#include "common/record/filters/typed_search.h"

#include <algorithm>

#include "common/notation/characters.h"
#include "common/notation/fen_line.h"

namespace chuhe {
namespace {

/// Names are tried last, so each other reading is taken only for words that are unlikely to be names.
void add_search_word(std::string_view word, RecordFilter& filter) {
  const auto append = [](auto& list, const auto& more) { list.insert(list.end(), more.begin(), more.end()); };
  const bool is_one_character = first_character(word).length == word.size();
  const bool has_small_letter = std::ranges::any_of(word, [](char c) { return c != 'v' && to_upper(c) != c; });
  if (const auto result = parse_outcome(word))
    filter.results.push_back(*result);
  else if (const auto dates = parse_date_range(word); dates && word.size() >= 4)
    filter.dates.push_back(*dates);
  else if (const auto openings = parse_ecco_ranges(word); openings && !is_one_character && word[1] != '-')
    append(filter.openings, *openings);
  else if (const auto materials = parse_material(word); materials && !has_small_letter)
    append(filter.materials, *materials);
  else
    filter.keywords.emplace_back(word);
}

}  // namespace

Result<RecordFilter> parse_typed_search(std::string_view text) {
  const std::string narrow = to_narrow(text);
  if (starts_with_board(trim(narrow)))
    return parse_any_setup(narrow).map([](const AnySetup& setup) { return RecordFilter{.positions = {setup}}; });
  const std::vector<std::string_view> words = split_words(narrow);
  if (words.size() > kMostKeywords) return fail("a search has at most {} words", kMostKeywords);
  RecordFilter filter;
  for (const std::string_view word : words) add_search_word(word, filter);
  return filter;
}

}  // namespace chuhe
