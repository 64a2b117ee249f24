#pragma once

#include "common/record/entry.h"

// The limits on one game's tags and faults, which hold in every format.
namespace chuhe {

inline constexpr std::size_t kMostTags = 10'000;
inline constexpr std::size_t kMostFaults = 1000;

/// Adds a fault. Past `kMostFaults`, one last fault stands for all the rest, and is as severe as the worst of them.
void add_fault(std::vector<Fault>& faults, Fault fault);

/// Cuts the values that PGN could not hold, each with a warning.
void cut_long_tags(Tags& tags, FilePlace place, std::vector<Fault>& faults);

}  // namespace chuhe
