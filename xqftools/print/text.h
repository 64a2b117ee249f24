#pragma once

#include <memory>
#include <set>
#include <string>
#include <string_view>

#include "xqftools/print/strip.h"

// Lines of text, set by Pango.
namespace chuhe::xqftools::print {

enum class Face : std::uint8_t { Plain, Bold, Grey };

/// The text of one paragraph. It is never taken for markup.
class Text {
 public:
  /// Bytes of one face.
  struct Run {
    std::size_t begin, end;
    Face face;
    bool unbroken;
  };

  Text() = default;
  explicit Text(std::string_view words, Face face = Face::Plain) { add(words, face); }

  /// Control characters become spaces. No line ends within `unbroken` words.
  void add(std::string_view words, Face face = Face::Plain, bool unbroken = false);

  bool empty() const { return utf8_.empty(); }
  const std::string& utf8() const { return utf8_; }
  const std::vector<Run>& runs() const { return runs_; }

 private:
  std::string utf8_;
  std::vector<Run> runs_;
};

enum class Align : std::uint8_t { Left, Centre, Right };

/// How a paragraph is set. Lengths are in points.
struct Format {
  double size = 10;
  double width = 0;
  double left = 0;    ///< of the column, where `width` starts
  double indent = 0;  ///< of the first line
  double space = 0;   ///< above the paragraph
  Align align = Align::Left;
  int most_lines = 0;  ///< if set, the rest gives way to an ellipsis
};

/// Sets text in the system's fonts.
class TextSetter {
 public:
  /// `language`, such as `zh-tw`, chooses among a character's regional forms.
  TextSetter(std::string families, const char* language);

  /// A strip for each line. Neither the first nor the last is left alone in a column.
  Strips lines(const Text& text, const Format& format);
  /// The characters so far that no font has, and that are therefore drawn as boxes.
  std::string missing_characters() const;

 private:
  std::string families_;
  std::shared_ptr<void> context_;
  std::set<char32_t> doubtful_;
};

/// One strip of several, one below the other.
Strip stacked(Strips strips);
/// One strip of several that start at the same height. Each draws at its own distance from the left.
Strip side_by_side(Strips strips);

}  // namespace chuhe::xqftools::print
