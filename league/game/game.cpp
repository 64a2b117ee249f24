#include "league/game/game.h"

namespace chuhe::league {
namespace {

constexpr std::string_view kNames[kTerminations] = {
    "none",     "checkmate",    "stalemate", "repetition",      "perpetual-check",  "perpetual-chase",    "move-limit",
    "material", "resignation",  "agreement", "adjudicated-win", "adjudicated-draw", "adjudicated-length", "crash",
    "stall",    "illegal-move", "time-loss"};

static_assert(int(Termination::InsufficientMaterial) == int(Reason::InsufficientMaterial));

}  // namespace

std::string_view to_string(Termination termination) { return kNames[int(termination)]; }

std::optional<Termination> parse_termination(std::string_view name) {
  const auto* const found = std::ranges::find(kNames, name);
  return found == std::end(kNames) ? std::nullopt : std::optional(Termination(found - std::begin(kNames)));
}

double scaled(const client::Score& score, double scale) {
  constexpr double kDecided = 1e6;
  return score.kind == client::Score::Kind::Centipawns ? score.value * scale : score.value > 0 ? kDecided : -kDecided;
}

std::string to_string(const client::Score& score) {
  using Kind = client::Score::Kind;
  if (score.kind == Kind::Centipawns) return fmt::format("{:+.2f}", score.value / 100.0);
  return fmt::format("{}{}{}", score.value > 0 ? '+' : '-', score.kind == Kind::Mate ? 'M' : 'R',
                     (std::abs(score.value) + 1) / 2);
}

}  // namespace chuhe::league
