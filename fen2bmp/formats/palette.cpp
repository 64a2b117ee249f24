#include "fen2bmp/formats/palette.h"

#include <algorithm>
#include <array>
#include <climits>
#include <cmath>

namespace chuhe::fen2bmp {
namespace {

int channel(std::uint32_t colour, int index) { return int(colour >> 8 * index & 0xFF); }

/// A colour, and how many pixels have it.
struct Sample {
  std::uint32_t colour;
  double count;
};

/// Samples that will share a colour.
struct Cluster {
  std::span<Sample> samples;
  int widest = 0;     // the channel that varies most
  double middle = 0;  // its mean
  double error = 0;
  std::uint32_t colour = 0;

  explicit Cluster(std::span<Sample> members) : samples(members) {
    double count = 0;
    for (const Sample& sample : samples) count += sample.count;
    for (int index = 0; index < 3; ++index) {
      double mean = 0;
      for (const Sample& sample : samples) mean += sample.count * channel(sample.colour, index);
      mean /= count;
      double spread = 0;
      for (const Sample& sample : samples) spread += sample.count * std::pow(channel(sample.colour, index) - mean, 2);
      colour |= std::uint32_t(std::lround(mean)) << 8 * index;
      if (spread <= error) continue;
      error = spread;
      widest = index;
      middle = mean;
    }
  }
};

}  // namespace

std::vector<std::uint32_t> choose_palette(const Histogram& histogram, std::size_t size) {
  std::vector<Sample> samples;
  samples.reserve(histogram.size());
  for (const auto& [colour, count] : histogram) samples.push_back({colour, double(count)});
  std::vector<Cluster> clusters = {Cluster(samples)};
  while (clusters.size() < size) {
    Cluster& worst = *std::ranges::max_element(clusters, {}, &Cluster::error);
    if (worst.error == 0) break;
    const std::span<Sample> both = worst.samples;
    const std::size_t above = std::ranges::partition(both, [&](const Sample& sample) {
                                return channel(sample.colour, worst.widest) <= worst.middle;
                              }).size();
    worst = Cluster(both.first(both.size() - above));
    clusters.emplace_back(both.last(above));
  }
  std::vector<std::uint32_t> palette(clusters.size());
  std::ranges::transform(clusters, palette.begin(), &Cluster::colour);
  return palette;
}

int nearest_colour(std::span<const std::uint32_t> palette, std::uint32_t colour) {
  int best = 0;
  int least = INT_MAX;
  for (std::size_t i = 0; i < palette.size() && least > 0; ++i) {
    int distance = 0;
    for (int index = 0; index < 3; ++index) {
      const int difference = channel(palette[i], index) - channel(colour, index);
      distance += difference * difference;
    }
    if (distance >= least) continue;
    least = distance;
    best = int(i);
  }
  return best;
}

}  // namespace chuhe::fen2bmp
