#include "xqftools/print/columns.h"

#include <algorithm>
#include <optional>

namespace chuhe::xqftools::print {
namespace {

/// How many strips a column takes. A diagram that has to wait is moved behind them.
std::size_t fill_column(std::span<const Strip*> strips, double height) {
  std::optional<std::size_t> waiting;
  std::size_t end = 0;
  std::size_t last_break = 0;
  for (double used = 0; end < strips.size(); ++end) {
    const Strip& strip = *strips[end];
    if (waiting && (strip.floats || strip.starts_game)) break;
    const double needed = (end > 0 ? strip.space : 0) + strip.height;
    if (end > 0 && used + needed > height) {
      if (!strip.floats || last_break != end) break;
      waiting = end;
      continue;
    }
    used += needed;
    if (!strip.keeps_with_next) last_break = end + 1;
  }
  if (end < strips.size() && last_break > 0) end = last_break;
  if (!waiting || *waiting >= end) return end;
  std::rotate(&strips[*waiting], &strips[*waiting] + 1, strips.data() + end);
  return end - 1;
}

bool holds_all(const std::vector<Column>& columns, std::size_t strips) {
  for (const Column& column : columns) strips -= column.size();
  return strips == 0;
}

}  // namespace

std::vector<Column> fill_columns(std::span<const Strip* const> strips, int count, double height) {
  Column order(strips.begin(), strips.end());
  std::vector<Column> columns;
  for (std::span rest(order); !rest.empty() && std::ssize(columns) < count;) {
    const std::span column = rest.first(fill_column(rest, height));
    columns.emplace_back(column.begin(), column.end());
    rest = rest.subspan(column.size());
  }
  return columns;
}

std::vector<Column> balance_columns(std::span<const Strip* const> strips, int count, double height) {
  constexpr double kStep = 4;
  // A few lines read better in one column than in several.
  constexpr double kShortest = 120;
  std::vector<Column> full = fill_columns(strips, count, height);
  if (count == 1 || !holds_all(full, strips.size())) return full;
  const double least = std::max(kShortest, height_of({strips.begin(), strips.end()}) / count - 4 * kStep);
  for (int step = 0; least + step * kStep < height; ++step) {
    const double lower = least + step * kStep;
    std::vector<Column> columns = fill_columns(strips, count, lower);
    const auto ends_well = [&](const Column& column) {
      return height_of(column) <= lower && (&column == &columns.back() || !column.back()->keeps_with_next);
    };
    if (holds_all(columns, strips.size()) && std::ranges::all_of(columns, ends_well)) return columns;
  }
  return full;
}

double height_of(const Column& column) {
  double height = column.empty() ? 0 : -column.front()->space;
  for (const Strip* strip : column) height += strip->space + strip->height;
  return height;
}

}  // namespace chuhe::xqftools::print
