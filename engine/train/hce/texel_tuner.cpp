#include "engine/train/hce/texel_tuner.h"

#include <algorithm>
#include <array>

#include "engine/eval/hce/chess_terms.h"
#include "engine/eval/hce/xiangqi_terms.h"
#include "engine/eval/wdl.h"
#include "engine/train/adam.h"
#include "engine/train/data/sampling.h"

namespace chuhe::train {
namespace {

namespace hce = engine::hce;

constexpr std::size_t kBatchSize = 4096;
constexpr double kLearningRate = 1.0;
// L2 regularisation. Masters give up material only for compensation, so their games understate its value: it is pulled
// towards the usual values. The other terms are pulled gently towards zero, which keeps rare ones small.
constexpr float kMaterialL2 = 4e-7F;
constexpr float kOtherTermsL2 = 1.5e-8F;

/// How often a term occurs in a position: Red's or White's count minus the other side's.
struct TermCount {
  std::uint16_t index;
  std::int16_t times;
};

/// A position as the tuner sees it, with its game's result.
struct HceExample {
  std::vector<TermCount> terms;
  float phase;  ///< 1 in the midgame, 0 in the endgame
  float red_points;
};

/// Each term's midgame weight, then its endgame weight.
using Weights = std::vector<float>;

/// By piece type.
template <Game G>
constexpr hce::Weight kUsualMaterial[8] = {{0, 0},     {60, 130},  {150, 140},  {150, 140},
                                           {420, 480}, {470, 450}, {1000, 1000}};
template <>
constexpr hce::Weight kUsualMaterial<Chess>[8] = {{0, 0}, {90, 130}, {370, 380}, {380, 400}, {520, 660}, {1100, 1200}};

template <Game G>
Weights usual_material() {
  constexpr hce::TermGroup kMaterial = hce::Terms<G>::kMaterial;
  Weights weights(2 * hce::Terms<G>::kCount);
  for (int type = 0; type < kMaterial.size; ++type) {
    weights[2 * kMaterial[type]] = kUsualMaterial<G>[type].midgame;
    weights[2 * kMaterial[type] + 1] = kUsualMaterial<G>[type].endgame;
  }
  return weights;
}

/// Games have no search scores, so SEE stands in: a position with a winning capture is not quiet.
template <Game G>
bool is_quiet_for_tuning(const Position<G>& pos, typename G::Move played) {
  if (pos.in_check() || !pos.is_quiet(played)) return false;
  MoveList<G> captures;
  pos.add_captures(captures);
  return std::none_of(captures.begin(), captures.end(), [&](auto move) { return pos.see_at_least(move, 200); });
}

template <Game G>
HceExample to_hce_example(const Position<G>& pos, Outcome outcome) {
  using Terms = hce::Terms<G>;
  std::array<std::int16_t, Terms::kCount> times{};
  Terms::find(pos, engine::HceDetail::Full, [&](int term, int more) { times[term] += more; });
  HceExample example{{}, float(Terms::phase(pos)) / Terms::kMaxPhase, points_for(Color::Red, outcome)};
  for (int term = 0; term < Terms::kCount; ++term)
    if (times[term] != 0) example.terms.push_back({std::uint16_t(term), times[term]});
  return example;
}

float expected_points(const HceExample& example, const Weights& weights) {
  float midgame = 0;
  float endgame = 0;
  for (const TermCount term : example.terms) {
    midgame += weights[2 * term.index] * term.times;
    endgame += weights[2 * term.index + 1] * term.times;
  }
  return sigmoid(std::lerp(endgame, midgame, example.phase) / engine::kScorePerLogit);
}

double loss(std::span<const HceExample> examples, const Weights& weights) {
  double sum = 0;
  for (const HceExample& example : examples) sum += std::pow(expected_points(example, weights) - example.red_points, 2);
  return sum / double(examples.size());
}

Weights gradient(std::span<const HceExample> batch, const Weights& weights) {
  Weights sum(weights.size());
  for (const HceExample& example : batch) {
    const float slope =
        (expected_points(example, weights) - example.red_points) / engine::kScorePerLogit / float(batch.size());
    for (const TermCount term : example.terms) {
      sum[2 * term.index] += slope * term.times * example.phase;
      sum[2 * term.index + 1] += slope * term.times * (1 - example.phase);
    }
  }
  return sum;
}

Weights fit(std::vector<HceExample>& examples, const Weights& prior, const hce::TermGroup& material_terms, int epochs) {
  Weights weights = prior;
  std::vector<AdamMoments> moments(weights.size());
  Random random(1);
  const std::size_t batch_size = std::min(kBatchSize, examples.size());
  const std::size_t batches = examples.size() / batch_size;
  for (std::size_t step = 0; step < batches * epochs; ++step) {
    if (step % batches == 0) shuffle(examples, random);
    const Weights gradients = gradient(std::span(examples).subspan(step % batches * batch_size, batch_size), weights);
    const float rate = float(kLearningRate) * rate_schedule(step, double(step) / double(batches * epochs));
    for (int i = 0; i < int(weights.size()); ++i) {
      const bool material = i / 2 >= material_terms.first && i / 2 < material_terms.end();
      const float l2_gradient = (weights[i] - prior[i]) * (material ? kMaterialL2 : kOtherTermsL2);
      weights[i] += rate * moments[i].step(gradients[i] + l2_gradient);
    }
  }
  return weights;
}

}  // namespace

template <Game G>
Result<TunedWeights> tune_hce_weights(std::span<const PlayedGame<G>> games, int epochs) {
  std::vector<HceExample> training;
  std::vector<HceExample> held_out;
  std::size_t decided = 0;
  for (const PlayedGame<G>& game : games) {
    if (game.outcome == Outcome::Ongoing) continue;
    std::vector<HceExample>& examples = ++decided % 10 == 0 ? held_out : training;
    Position<G> pos = game.start;
    for (const auto move : game.moves) {
      if (is_quiet_for_tuning(pos, move)) examples.push_back(to_hce_example(pos, game.outcome));
      pos = pos.after(move);
    }
  }
  if (training.empty() || held_out.empty()) return fail("tuning needs at least ten games with moves and a result");

  const Weights prior = usual_material<G>();
  const Weights weights = fit(training, prior, hce::Terms<G>::kMaterial, epochs);
  TunedWeights tuned{{}, training.size(), loss(held_out, prior), loss(held_out, weights)};
  for (std::size_t i = 0; i < weights.size(); i += 2)
    tuned.weights.push_back({std::int16_t(std::lround(weights[i])), std::int16_t(std::lround(weights[i + 1]))});
  return tuned;
}

template <Game G>
std::string to_header(std::span<const hce::Weight> weights) {
  std::string text = fmt::format(
      "#pragma once\n\n// Written by `chuhe-train tune`; docs/training.md has the command.\n\n"
      "#include \"engine/eval/hce/{0}_terms.h\"\n\nnamespace chuhe::engine::hce {{\n\n"
      "// clang-format off\ninline constexpr Weight k{1}Weights[Terms<{1}>::kCount] = {{",
      G::kName, std::same_as<G, Chess> ? "Chess" : "Xiangqi");
  for (const hce::TermGroup& group : hce::Terms<G>::kGroups) {
    text += fmt::format("\n  // {}{}{}", group.name, group.indexed_by.empty() ? "" : ", by ", group.indexed_by);
    for (int i = 0; i < group.size; ++i)
      text += fmt::format("{}{{{:4},{:4}}},", i % group.per_line == 0 ? "\n  " : " ", weights[group[i]].midgame,
                          weights[group[i]].endgame);
  }
  return text + "\n};\n// clang-format on\n\n}  // namespace chuhe::engine::hce\n";
}

template Result<TunedWeights> tune_hce_weights(std::span<const PlayedGame<Xiangqi>>, int);
template Result<TunedWeights> tune_hce_weights(std::span<const PlayedGame<Chess>>, int);
template std::string to_header<Xiangqi>(std::span<const hce::Weight>);
template std::string to_header<Chess>(std::span<const hce::Weight>);

}  // namespace chuhe::train
