#pragma once

#include <algorithm>

#include "common/core/strings.h"
#include "common/notation/characters.h"
#include "common/record/pgn_syntax.h"
#include "common/record/record.h"

namespace chuhe {

/// The words of a typed list of moves, without move numbers, commas and a closing result.
inline std::vector<std::string> typed_move_words(std::string_view text) {
  std::string narrow = to_narrow(text);
  std::ranges::replace(narrow, ',', ' ');
  std::vector<std::string> words;
  for (std::string_view word : split_words(narrow)) {
    word.remove_prefix(move_number_length(word));
    if (word.find_first_not_of('.') != std::string_view::npos) words.emplace_back(word);
  }
  if (!words.empty() && parse_outcome(words.back())) words.pop_back();
  return words;
}

}  // namespace chuhe
