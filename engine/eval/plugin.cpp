#include "engine/eval/plugin.h"

#include <algorithm>
#include <cstring>

#include "common/core/strings.h"
#include "common/notation/fen.h"
#include "engine/eval/nnue/features.h"
#include "engine/eval/plugin_api.h"

namespace chuhe::engine {
namespace {

constexpr std::uint32_t kMaxPluginStateBytes = 64 << 20;

/// Calls `call` with the position as the C interface has it.
template <Game G>
auto with_c_position(const Position<G>& pos, auto call) {
  char board[G::Square::kCount] = {};
  for (const auto square : occupied_squares(pos)) board[square.index()] = fen_letter<G>(pos.piece_on(square));
  ChuhePosition c_position{
      G::Square::kFiles, G::Square::kRanks, board, int(pos.side_to_move()), pos.halfmove_clock(), 0, -1};
  if constexpr (std::same_as<G, Chess>) {
    c_position.castling = pos.rights().castling;
    if (pos.rights().en_passant) c_position.en_passant = pos.rights().en_passant->index();
  }
  return call(&c_position);
}

Result<> check_interface(const ChuheEvaluation* api, std::string_view game) {
  if (!api) return fail("not an evaluation plug-in: chuhe_evaluation is missing or returns null");
  if (api->version < 1 || api->version > CHUHE_EVALUATION_VERSION)
    return fail("the evaluation plug-in has version {}, and this program reads 1 to {}", api->version,
                CHUHE_EVALUATION_VERSION);
  if (!api->name || !api->games || !api->evaluate)
    return fail("the evaluation plug-in lacks its name, games or evaluate function");
  if (api->state_size > kMaxPluginStateBytes)
    return fail("the evaluation plug-in's state is larger than the limit of {} bytes", kMaxPluginStateBytes);
  if (std::ranges::count(split_words(api->games), game) == 0)
    return fail("the evaluation plug-in is for {}, not for {}", in_quotes(api->games), game);
  return {};
}

}  // namespace

Result<EvaluationPlugin> EvaluationPlugin::load(const std::string& path, std::string_view game) {
  const Result<SharedLibrary> library = SharedLibrary::open_file(path);
  if (!library) return fail(library.error());
  auto* const entry = library->find<decltype(chuhe_evaluation)>("chuhe_evaluation");
  const ChuheEvaluation* api = entry ? entry() : nullptr;
  if (const Result<> valid = check_interface(api, game); !valid)
    return fail("{}: {}", printable(path), valid.error().message);
  return EvaluationPlugin(*library, *api);
}

std::string EvaluationPlugin::name() const { return printable(api_->name); }

template <Game G>
void EvaluationPlugin::prepare(State& state, const Position<G>& root) const {
  state.resize(api_->state_size / sizeof(std::max_align_t) + 1);
  std::memset(static_cast<void*>(state.data()), 0, api_->state_size);
  if (api_->pre_evaluate)
    with_c_position(root, [&](const ChuhePosition* c_position) { api_->pre_evaluate(state.data(), c_position); });
}

template <Game G>
int EvaluationPlugin::evaluate(State& state, const Position<G>& pos, int alpha, int beta) const {
  return with_c_position(
      pos, [&](const ChuhePosition* c_position) { return api_->evaluate(state.data(), c_position, alpha, beta); });
}

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a type
#define CHUHE_INSTANTIATE_PLUGIN(G)                                          \
  template void EvaluationPlugin::prepare(State&, const Position<G>&) const; \
  template int EvaluationPlugin::evaluate(State&, const Position<G>&, int, int) const;
// NOLINTEND(bugprone-macro-parentheses)
CHUHE_FOR_EACH_GAME(CHUHE_INSTANTIATE_PLUGIN)

}  // namespace chuhe::engine
