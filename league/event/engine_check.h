#pragma once

#include "league/event/settings.h"

// The checks that an engine goes through before its first game.
namespace chuhe::league {

/// Finds the program and makes its paths absolute, since a resumed match may run from another folder.
Result<> locate(Launch& launch);
/// The CRC-32 of a program, in hexadecimal. Empty if the file cannot be read.
std::string checksum_of(const std::string& program);

/// Starts the engine to check its settings, and fills in those that are not set.
template <Game G>
Result<> check_player(Player& player, std::span<const Opening> openings, const ProcessOptions& process_options);

/// Whether a checked player has the option `promotion`. Fails if its protocol lacks the Promotion variant.
Result<bool> declares_promotion(const Player& player, const ProcessOptions& process_options);

/// Sets the scale of a checked player that has none, if games are to be adjudicated by scores.
void measure_scale_for_adjudication(Player& player, const Settings& settings, const ProcessOptions& process_options);

}  // namespace chuhe::league
