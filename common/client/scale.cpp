#include "common/client/scale.h"

#include <filesystem>

#include "common/client/options.h"
#include "common/core/strings.h"
#include "common/notation/coordinates.h"

namespace chuhe::client {
namespace {

struct Yardstick {
  /// The points that Red or White starts without. The leads are those at which a game is still open.
  std::array<std::string_view, 6> handicaps;
  /// What Chuhe's scores add up to. A test says when a new network has changed it.
  int sum;
};

template <Game G>
constexpr Yardstick kYardstick{{"c3 g3", "e3 c0", "d0 g0", "c0 g0 e3", "b0", "h2"}, 3021};
template <>
constexpr Yardstick kYardstick<Chess>{{"f2", "b2 g2", "c2 d2", "a2 e2 h2", "b1", "f1"}, 2623};

constexpr std::chrono::seconds kYardstickTimeout{3};

bool is_plain_chuhe(const EngineSettings& settings) {
  std::error_code ignored;
  return std::filesystem::equivalent(find_program(settings.launch.program).value_or(""), default_engine(), ignored) &&
         std::ranges::none_of(settings.options,
                              [](const auto& option) { return equal_ignoring_case(option.name, "Scale Score"); });
}

template <Game G>
Position<G> handicap_position(std::string_view handicap, Color mover) {
  Setup<G> setup = Position<G>::start().setup();
  for (const std::string_view point : split_words(handicap)) setup.board[*parse_square<G>(point)] = {};
  setup.side_to_move = mover;
  return *Position<G>::from_setup(setup);
}

/// Of the least search that has one. That shows the evaluation, repeats exactly, and can be asked for in any protocol.
template <Game G>
std::optional<Score> shallow_score(Engine<G>& engine, const Position<G>& pos) {
  for (const int depth : {1, 2, 4}) {
    const auto answer = engine.search(History<G>(pos), {.depth = depth}, kYardstickTimeout);
    if (!answer) break;
    if (answer->lines.front().score) return answer->lines.front().score;
  }
  return std::nullopt;
}

}  // namespace

template <Game G>
std::optional<double> measure_scale(EngineSettings settings, const ProcessOptions& process_options) {
  if (settings.is_plugin || is_plain_chuhe(settings)) return std::nullopt;
  // Threads would make the scores vary, and a large table takes long to clear.
  const protocol::OptionDeclaration resources[] = {{"Threads"}, {"Hash"}};
  std::erase_if(settings.options, [&](const auto& option) { return find_option(resources, option.name) != nullptr; });
  auto engine = Engine<G>::start(settings, process_options);
  if (!engine || !engine->new_game()) return std::nullopt;

  double sum = 0;
  for (const std::string_view handicap : kYardstick<G>.handicaps)
    for (const Color mover : kColors) {  // both, so that contempt and the worth of the move cancel out
      const std::optional<Score> score = shallow_score(*engine, handicap_position<G>(handicap, mover));
      if (!score || score->kind != Score::Kind::Centipawns) return std::nullopt;
      sum += (mover == Color::Black ? 1.0 : -1.0) * score->value;
    }
  if (sum < kYardstick<G>.sum / kLargestScale || sum > kYardstick<G>.sum * kLargestScale) return std::nullopt;
  return kYardstick<G>.sum / sum;
}

template std::optional<double> measure_scale<Xiangqi>(EngineSettings, const ProcessOptions&);
template std::optional<double> measure_scale<Chess>(EngineSettings, const ProcessOptions&);

}  // namespace chuhe::client
