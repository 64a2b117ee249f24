#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "common/core/result.h"

// What messages need besides `tr` and `fail`. scripts/update-po collects the literals that are given to any of them.
namespace chuhe {

/// An English text that is translated later. The context tells apart two meanings of one text.
struct Phrase {
  std::string_view context;
  std::string_view english;
};

/// These only mark a text for translation, as in a table.
constexpr std::string_view msg(std::string_view english) { return english; }
constexpr Phrase msg_in(std::string_view context, std::string_view english) { return {context, english}; }

/// A text without placeholders in the user's language.
std::string_view translate(Phrase phrase);
inline std::string_view translate(std::string_view english) { return translate(Phrase{.english = english}); }

std::string vtr_plural(fmt::string_view one, fmt::string_view many, bool is_one, fmt::format_args args);

/// Like `tr`, with the English format chosen by `count`, which is not itself an argument of the format.
template <class Count, class... Args>
std::string tr_plural(fmt::format_string<Args...> one, fmt::format_string<Args...> many, Count count, Args&&... args) {
  return vtr_plural(one, many, count == 1, fmt::make_format_args(args...));
}

/// How messages name a point of the Xiangqi board: `e2`, or "Red's file 5, rank 3".
enum class PointNames : std::uint8_t { Coordinates, Files };

/// The texts of one language.
class Translator {
 public:
  /// Empty if there is no translation. Otherwise it has the same placeholders as the English.
  virtual std::string_view find(Phrase phrase) const = 0;

 protected:
  ~Translator() = default;
};

/// How a thread words its messages.
struct Wording {
  const Translator* translator = nullptr;  ///< none for English
  PointNames points = PointNames::Coordinates;
};

/// This thread's. `LanguageScope` sets it.
Wording& thread_wording();

}  // namespace chuhe
