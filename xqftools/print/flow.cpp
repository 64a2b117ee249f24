#include "xqftools/print/flow.h"

#include <algorithm>

#include "common/core/utf8.h"

namespace chuhe::xqftools::print {
namespace {

constexpr double kVariationSize = 9;
constexpr double kParagraphSpace = 2.5;
constexpr double kLevelIndent = 7;
constexpr double kWidestDiagram = 172;
constexpr double kAroundDiagram = 4;
constexpr std::size_t kLongestRun = 3000;  // bytes of a paragraph of moves

// A round of the main line: its number, and two moves of four characters with a sign.
constexpr double kNumberWidth = 21;
constexpr double kAfterNumber = 3;
constexpr double kMoveWidth = 49;
constexpr double kRoundWidth = kNumberWidth + 2 * kMoveWidth;

/// Chinese punctuation has space of its own.
bool ends_with_wide_stop(std::string_view text) {
  return std::ranges::any_of(std::initializer_list<std::string_view>{"。", "，", "：", "；", "！", "？", "）"},
                             [&](std::string_view stop) { return text.ends_with(stop); });
}

}  // namespace

std::string numbered(int ply, std::string_view move) {
  return fmt::format("{}{} {}", ply / 2 + 1, ply % 2 == 0 ? "." : "...", move);
}

void Flow::add_move(int ply, std::string_view move) {
  if (level_ == 0 && in_rows_) {
    add_to_row(ply, move);
    return;
  }
  if (ply % 2 == 0 && paragraph_.utf8().size() > kLongestRun && needs_space_) end_paragraph();
  const bool has_number = std::exchange(needs_number_, false) || ply % 2 == 0;
  add_words(has_number ? numbered(ply, move) : std::string(move), level_ == 0 ? Face::Bold : Face::Plain, true);
}

void Flow::add_to_row(int ply, std::string_view move) {
  const auto rounds = std::clamp<std::size_t>(std::size_t(pages_.column_width() / kRoundWidth), 1, 4);
  if (ply % 2 == 0 && row_.size() == rounds) end_row();
  if (ply % 2 == 0 || row_.empty()) row_.push_back({ply / 2 + 1, {pages_.idiom().is_chinese() ? "……" : "..."}});
  row_.back().moves[ply % 2] = move;
  // A move with many signs needs the room of the next.
  if (move.find(' ') != std::string_view::npos) end_row();
}

void Flow::end_row() {
  if (row_.empty()) return;
  const double width = pages_.column_width();
  const double size = pages_.idiom().is_chinese() ? kTextSize : kVariationSize;
  Strips cells;
  const auto add_cell = [&](std::string_view text, double left, Align align) {
    cells.push_back(
        stacked(pages_.lines(Text(text, Face::Bold), {.size = size, .width = width, .left = left, .align = align})));
  };
  for (std::size_t i = 0; i < row_.size(); ++i) {
    const double left = double(i) * kRoundWidth;
    add_cell(fmt::format("{}.", row_[i].number), left + kNumberWidth - kAfterNumber - width, Align::Right);
    for (const int side : {0, 1}) add_cell(row_[i].moves[side], left + kNumberWidth + side * kMoveWidth, Align::Left);
  }
  row_.clear();
  Strip strip = side_by_side(std::move(cells));
  // The bold of many Chinese fonts is faint, so a tint helps the eye to find the main line.
  strip.draw = [moves = std::move(strip.draw), width, height = strip.height](cairo_t* cr) {
    cairo_save(cr);
    cairo_rectangle(cr, 0, 0, width, height);
    draw::fill(cr, {0xEDEDEDFF});
    cairo_restore(cr);
    moves(cr);
  };
  strip.space = follows_row_ ? 0 : kParagraphSpace;
  add_strips({std::move(strip)});
  follows_row_ = true;
}

void Flow::add_comment(std::span<const std::string> paragraphs) {
  if (paragraphs.empty()) return;
  if (level_ == 0) {
    end_paragraph();
    if (follows_row_) pages_.keep_with_next();
    const bool chinese = pages_.idiom().is_chinese();
    for (const std::string& text : paragraphs)
      add_strips(pages_.lines(Text(text), {.size = chinese ? kTextSize : kVariationSize,
                                           .width = pages_.column_width(),
                                           .indent = chinese ? 2 * kTextSize : 0,
                                           .space = &text == paragraphs.data() || !chinese ? kParagraphSpace : 0}));
  } else {
    for (const std::string& text : paragraphs) {
      if (paragraph_.utf8().size() > kLongestRun) end_paragraph();
      add_words(text, Face::Grey, false);
    }
  }
  needs_number_ = true;
}

void Flow::add_diagram(const draw::Scene& scene, bool from_black, std::string_view caption, bool floats) {
  end_paragraph();
  const double left = level_ * kLevelIndent;
  const double room = pages_.column_width() - left;
  const double width = std::min(room, level_ == 0 ? kWidestDiagram : 0.85 * kWidestDiagram);
  Strips parts =
      pages_.lines(Text(caption), {.size = kVariationSize, .width = room, .left = left, .align = Align::Centre});
  parts.insert(parts.begin(), pages_.board(scene, from_black, left + (room - width) / 2, width));
  Strip figure = stacked(std::move(parts));
  figure.space = kAroundDiagram;
  figure.height += kAroundDiagram;
  figure.floats = floats;
  add_strips({std::move(figure)});
}

void Flow::add_result(std::string_view result) {
  if (!in_rows_ && !paragraph_.empty()) {
    add_words(result, Face::Bold, true);
    return;
  }
  end_paragraph();
  pages_.keep_with_next();
  add_strips(pages_.lines(Text(result, Face::Bold),
                          {.width = pages_.column_width(), .space = kParagraphSpace, .align = Align::Centre}));
}

void Flow::open_variation(int level, std::string_view label) {
  end_paragraph();
  level_ = level;
  joined_levels_ = std::min(joined_levels_, level - 1);
  add_words(label, Face::Bold, true);
}

void Flow::go_on(int level) {
  if (level == level_) return;
  end_paragraph();
  level_ = level;
}

void Flow::open_bracket() {
  if (paragraph_.utf8().size() > kLongestRun) end_paragraph();
  add_words("(", Face::Plain, false);
  needs_space_ = false;
  needs_number_ = true;
}

void Flow::close_bracket() {
  if (paragraph_.utf8().size() > 2 * kLongestRun) end_paragraph();
  paragraph_.add(")");
  needs_space_ = needs_number_ = true;
}

void Flow::add_words(std::string_view words, Face face, bool unbroken) {
  if (needs_space_) paragraph_.add(" ");
  paragraph_.add(words, face, unbroken);
  needs_space_ = !ends_with_wide_stop(words);
}

void Flow::end_paragraph() {
  end_row();
  const double left = level_ * kLevelIndent;
  const bool large = level_ == 0 && pages_.idiom().is_chinese();
  add_strips(pages_.lines(std::exchange(paragraph_, {}), {.size = large ? kTextSize : kVariationSize,
                                                          .width = pages_.column_width() - left,
                                                          .left = left,
                                                          .space = kParagraphSpace}));
  needs_space_ = false;
  needs_number_ = true;
}

void Flow::add_strips(Strips strips) {
  for (Strip& strip : strips) {
    if (level_ > 0)
      strip.draw = [content = std::move(strip.draw), levels = level_, joined = joined_levels_, space = strip.space,
                    height = strip.height](cairo_t* cr) {
        cairo_save(cr);
        for (int level = 0; level < levels; ++level)
          draw::add_line(cr, level * kLevelIndent + 1.5, level < joined ? -space : 2, level * kLevelIndent + 1.5,
                         height);
        draw::stroke(cr, {0xAAAAAAFF}, 0.6);
        cairo_restore(cr);
        content(cr);
      };
    joined_levels_ = level_;
    follows_row_ = false;
    pages_.add(std::move(strip));
  }
}

}  // namespace chuhe::xqftools::print
