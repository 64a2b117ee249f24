#include "league/game/game.h"

#include <ctime>

#include "common/core/translation.h"
#include "common/system/host.h"

namespace chuhe::league {
namespace {

constexpr Phrase kNames[kTerminations] = {msg_in("how a game ended", "none"),
                                          msg_in("how a game ended", "checkmate"),
                                          msg_in("how a game ended", "stalemate"),
                                          msg_in("how a game ended", "repetition"),
                                          msg_in("how a game ended", "perpetual-check"),
                                          msg_in("how a game ended", "perpetual-chase"),
                                          msg_in("how a game ended", "move-limit"),
                                          msg_in("how a game ended", "material"),
                                          msg_in("how a game ended", "resignation"),
                                          msg_in("how a game ended", "agreement"),
                                          msg_in("how a game ended", "adjudicated-win"),
                                          msg_in("how a game ended", "adjudicated-draw"),
                                          msg_in("how a game ended", "adjudicated-length"),
                                          msg_in("how a game ended", "crash"),
                                          msg_in("how a game ended", "stall"),
                                          msg_in("how a game ended", "illegal-move"),
                                          msg_in("how a game ended", "time-loss")};

static_assert(int(Termination::InsufficientMaterial) == int(Reason::InsufficientMaterial));

}  // namespace

std::string_view to_string(Termination termination) { return kNames[int(termination)].english; }
std::string_view termination_name(Termination termination) { return translate(kNames[int(termination)]); }

std::optional<Termination> parse_termination(std::string_view name) {
  const auto* const found = std::ranges::find(kNames, name, &Phrase::english);
  return found == std::end(kNames) ? std::nullopt : std::optional(Termination(found - std::begin(kNames)));
}

std::string utc_now() {
  const std::tm parts = utc_time(std::time(nullptr));
  char text[32];
  return {text, std::strftime(text, sizeof text, "%Y-%m-%dT%H:%M:%SZ", &parts)};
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
