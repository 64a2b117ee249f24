#pragma once

#include "xqftools/print/words.h"

namespace chuhe::xqftools::print {

/// What stands above a game.
struct Heading {
  std::string title;                 ///< empty if the game has no title, players or event
  std::vector<std::string> details;  ///< the players; the event and date; the opening; the annotator
};

Heading heading_of(const AnyRecord& record, const Idiom& idiom);

/// The value of a tag. Empty if it only stands in for one, as `?` does.
std::string_view known_tag(const AnyRecord& record, std::string_view name);

/// The name of the library that all the records come from. Empty if there is none.
std::string_view library_of(std::span<const AnyRecord> records);

/// Those of `parts` that are not empty, with `separator` between them.
std::string joined(std::initializer_list<std::string_view> parts, std::string_view separator = " · ");

}  // namespace chuhe::xqftools::print
