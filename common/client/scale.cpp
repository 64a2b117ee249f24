#include "common/client/scale.h"

#include <filesystem>

#include "common/core/strings.h"
#include "common/engine_interface/find_option.h"
#include "common/notation/coordinates.h"

namespace chuhe::client {
namespace {

constexpr std::string_view kScaleScoreOption = "Scale Score";

/// The positions in which an engine's scores are compared with Chuhe's.
struct Calibration {
  /// The squares that are emptied in Red's or White's start position. No handicap is so large that it decides a game.
  std::array<std::string_view, 6> handicaps;
  /// The sum of Chuhe's scores there. A test fails when a new network has changed it.
  int sum;
};

template <Game G>
constexpr Calibration kCalibration{{"c3 g3", "e3 c0", "d0 g0", "c0 g0 e3", "b0", "h2"}, 3729};
template <>
constexpr Calibration kCalibration<Chess>{{"f2", "b2 g2", "c2 d2", "a2 e2 h2", "b1", "f1"}, 2623};

constexpr std::chrono::seconds kCalibrationTimeout{3};

bool is_unscaled_chuhe(const EngineSettings& settings) {
  std::error_code ignored;
  return std::filesystem::equivalent(find_program(settings.launch.program).value_or(""), default_engine(), ignored) &&
         std::ranges::none_of(settings.options,
                              [](const auto& option) { return equal_ignoring_case(option.name, kScaleScoreOption); });
}

template <Game G>
Position<G> handicap_position(std::string_view handicap, Color mover) {
  Setup<G> setup = Position<G>::start().setup();
  for (const std::string_view point : split_words(handicap)) setup.board[*parse_square<G>(point)] = {};
  setup.side_to_move = mover;
  return *Position<G>::from_setup(setup);
}

/// The score of the shallowest search that gives one. It is close to the evaluation, the same in each run, and every
/// protocol can ask for it.
template <Game G>
std::optional<Score> shallow_score(Engine<G>& engine, const Position<G>& pos) {
  for (const int depth : {1, 2, 4}) {
    const auto answer = engine.search(History<G>(pos), {.depth = depth}, kCalibrationTimeout);
    if (!answer) break;
    if (answer->lines.front().score) return answer->lines.front().score;
  }
  return std::nullopt;
}

}  // namespace

void ask_for_unscaled_scores(EngineSettings& settings) {
  settings.default_options = {{std::string(kScaleScoreOption), "false"}};
}

template <Game G>
std::optional<double> measure_scale(EngineSettings settings, const ProcessOptions& process_options) {
  if (settings.is_qianhong || is_unscaled_chuhe(settings)) return std::nullopt;
  ask_for_unscaled_scores(settings);
  // Threads would make the scores vary, and a large table takes long to clear.
  const protocol::OptionDeclaration resources[] = {{"Threads"}, {"Hash"}};
  std::erase_if(settings.options, [&](const auto& option) { return find_option(resources, option.name) != nullptr; });
  auto engine = Engine<G>::start(settings, process_options);
  if (!engine || !engine->new_game()) return std::nullopt;

  double sum = 0;
  for (const std::string_view handicap : kCalibration<G>.handicaps)
    for (const Color mover : kColors) {  // both, so that contempt and the tempo bonus cancel out
      const std::optional<Score> score = shallow_score(*engine, handicap_position<G>(handicap, mover));
      if (!score || score->kind != Score::Kind::Centipawns) return std::nullopt;
      sum += (mover == Color::Black ? 1.0 : -1.0) * score->value;
    }
  if (sum < kCalibration<G>.sum / kLargestScale || sum > kCalibration<G>.sum * kLargestScale) return std::nullopt;
  return kCalibration<G>.sum / sum;
}

template std::optional<double> measure_scale<Xiangqi>(EngineSettings, const ProcessOptions&);
template std::optional<double> measure_scale<Chess>(EngineSettings, const ProcessOptions&);

}  // namespace chuhe::client
