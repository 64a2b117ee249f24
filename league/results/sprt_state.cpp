#include "league/results/sprt_state.h"

namespace chuhe::league {
namespace {

constexpr std::size_t kLongestLlrHistory = 600;

/// A full history drops every other value, so that it stays short however long the test runs.
void record_llr(SprtState& state) {
  if (state.pair_count % state.stride != 0) return;
  std::vector<double>& history = state.llr_history;
  history.push_back(state.llr);
  if (history.size() < kLongestLlrHistory) return;
  for (std::size_t i = 0; i < kLongestLlrHistory / 2; ++i) history[i] = history[2 * i + 1];
  history.resize(kLongestLlrHistory / 2);
  state.stride *= 2;
}

}  // namespace

void SprtState::add_pair(const rating::Sprt& test, int half_points, bool may_decide) {
  if (decision != rating::Sprt::Decision::None) return;
  ++pentanomial[half_points];
  ++pair_count;
  llr = test.log_likelihood_ratio(pentanomial);
  if (may_decide) decision = test.decide(llr);
  record_llr(*this);
}

}  // namespace chuhe::league
