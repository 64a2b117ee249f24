#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "common/notation/chinese.h"
#include "common/record/record.h"

// ECCO 2004, the Encyclopaedia of Chinese Chess Openings: A00 to E99.
namespace chuhe {

/// A code, such as C45, with its names.
struct EccoOpening {
  std::string_view code;
  std::string_view name;       ///< in simplified Chinese
  std::string_view variation;  ///< in simplified Chinese; often empty
};

/// All 260, in order of code.
std::span<const EccoOpening> ecco_openings();

/// Whether the text has the form of a code.
bool is_ecco_code(std::string_view text);

/// None if the encyclopaedia has no such code.
const EccoOpening* find_opening(std::string_view code);

/// The opening's name, and after a space that of its variation.
std::string full_name(const EccoOpening& opening);

/// The openings that have `part` in their full name, in either script. 中炮对屏风马 also finds those that say more of
/// each side, such as 中炮过河车对屏风马. The name of a family, such as 飞相局, finds all its openings.
std::vector<std::string_view> codes_of_openings_named(std::string_view part);

/// The opening of moves from the usual start. A game and its mirror image have the same one.
const EccoOpening& classify_opening(std::span<const Xiangqi::Move> moves);
/// None for a record without moves, or with another start.
std::optional<EccoOpening> classify_opening(const Record<Xiangqi>& record);

/// Sets the tags ECCO, Opening and Variation, if the record has an opening.
void add_opening_tags(Record<Xiangqi>& record, Script script = Script::Simplified);

}  // namespace chuhe
