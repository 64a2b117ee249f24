#include "engine/train/loop/plot.h"

#include <algorithm>
#include <cmath>

namespace chuhe::train {
namespace {

constexpr double kPlotLeft = 76;
constexpr double kPlotRight = 700;
constexpr double kPanelHeight = 190;
constexpr std::string_view kPromotedColor = "#b3261e";
constexpr std::string_view kDroppedColor = "#777";

/// A generation's dot, with a line through it.
struct PlotPoint {
  double value;
  double from;
  double to;
  bool promoted;
};

/// 1, 2 or 5 times a power of ten, so that `span` has a handful of them.
double round_step(double span) {
  const double power = std::pow(10, std::floor(std::log10(span / 4)));
  const double rest = span / 4 / power;
  return power * (rest < 1.5 ? 1 : rest < 3.5 ? 2 : rest < 7.5 ? 5 : 10);
}

std::string panel(std::string_view title, double top, std::span<const PlotPoint> points, double least_span) {
  double low = points.front().value;
  double high = low;
  for (const PlotPoint& point : points) {
    low = std::min({low, point.value, point.from, point.to});
    high = std::max({high, point.value, point.from, point.to});
  }
  const double step = round_step(std::max(high - low, least_span));
  const auto first = std::int64_t(std::floor(low / step));
  const auto last = std::max(std::int64_t(std::ceil(high / step)), first + 1);
  const auto x = [&](double number) {
    return std::lerp(kPlotLeft, kPlotRight, (number - 0.5) / double(points.size()));
  };
  const auto y = [&](double value) {
    return top + kPanelHeight * (double(last) - value / step) / double(last - first);
  };

  std::string svg = fmt::format(R"(<text x="{}" y="{}" font-weight="bold">{}</text>)"
                                "\n",
                                kPlotLeft, top - 14, title);
  for (std::int64_t tick = first; tick <= last; ++tick)
    svg += fmt::format(
        R"(<path d="M{0} {2:.1f}H{1}" stroke="#ddd"/><text x="{0}" y="{2:.1f}" dx="-8" dy="4" text-anchor="end">{3:g}</text>)"
        "\n",
        kPlotLeft, kPlotRight, y(double(tick) * step), double(tick) * step);
  const auto labelled = std::size_t(std::max(round_step(double(points.size()) / 3), 1.0));
  for (std::size_t number = 1; number <= points.size(); ++number) {
    const PlotPoint& point = points[number - 1];
    const std::string_view color = point.promoted ? kPromotedColor : kDroppedColor;
    svg += fmt::format(
        R"(<g stroke="{0}"><path d="M{1:.1f} {2:.1f}V{3:.1f}"/><circle cx="{1:.1f}" cy="{4:.1f}" r="4" fill="{5}"/></g>)"
        "\n",
        color, x(double(number)), y(point.from), y(point.to), y(point.value), point.promoted ? color : "#fff");
    if (number % labelled == 0)
      svg += fmt::format(R"(<text x="{:.1f}" y="{}" text-anchor="middle">{}</text>)"
                         "\n",
                         x(double(number)), top + kPanelHeight + 20, number);
  }
  return svg;
}

}  // namespace

std::string plot_generations(std::span<const Generation> generations) {
  std::vector<PlotPoint> losses;
  std::vector<PlotPoint> ratings;
  for (const Generation& generation : generations) {
    const bool promoted = generation.promoted == true;
    losses.push_back({generation.loss_after, generation.loss_before, generation.loss_after, promoted});
    const rating::Estimate gain = rating::estimate(generation.results).value_or(rating::Estimate());
    const double base = generation.parent > 0 ? ratings[generation.parent - 1].value : 0;
    const auto total = [&](double elo) { return base + std::clamp(elo, -800.0, 800.0); };  // a clean sweep is infinite
    ratings.push_back({total(gain.elo), total(gain.low), total(gain.high), promoted});
  }
  return R"(<svg xmlns="http://www.w3.org/2000/svg" width="720" height="560" viewBox="0 0 720 560" )"
         R"(font-family="sans-serif" font-size="13">)"
         "\n"
         R"(<rect width="720" height="560" fill="#fff"/>)"
         "\n" +
         panel("Held-out loss after training, with a line from that before it", 44, losses, 1e-5) +
         panel("Elo over the first network, with the 95 % interval of each match", 306, ratings, 1) +
         R"(<text x="388" y="544" text-anchor="middle">Generation; a filled dot was promoted</text></svg>)"
         "\n";
}

}  // namespace chuhe::train
