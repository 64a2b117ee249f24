#pragma once

#include <span>
#include <string>

#include "engine/train/loop/generations.h"

namespace chuhe::train {

/// An SVG of finished generations: the held-out loss before and after each training, and the Elo over the first
/// network, as the sum of the matches that lead to each.
std::string plot_generations(std::span<const Generation> generations);

}  // namespace chuhe::train
