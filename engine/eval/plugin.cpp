#include "engine/eval/plugin.h"

#include <algorithm>
#include <cstring>

#include "common/core/strings.h"
#include "common/notation/fen.h"
#include "engine/eval/nnue/inputs.h"
#include "engine/eval/plugin_api.h"

namespace chuhe::engine {
namespace {

constexpr std::uint32_t kLargestPluginState = 64 << 20;

template <Game G>
auto with_c_position(const Position<G>& pos, auto call) {
  char board[G::Square::kCount] = {};
  for (const auto square : occupied_squares(pos)) board[square.index()] = fen_letter<G>(pos.piece_on(square));
  ChuhePosition plain{
      G::Square::kFiles, G::Square::kRanks, board, int(pos.side_to_move()), pos.halfmove_clock(), 0, -1};
  if constexpr (std::same_as<G, Chess>) {
    plain.castling = pos.rights().castling;
    if (pos.rights().en_passant) plain.en_passant = pos.rights().en_passant->index();
  }
  return call(&plain);
}

Result<> check_interface(const ChuheEvaluation* api, std::string_view game) {
  if (!api) return fail("not an evaluation plug-in: it gives no chuhe_evaluation");
  if (api->version < 1 || api->version > CHUHE_EVALUATION_VERSION)
    return fail("the plug-in has version {}, and this program reads 1 to {}", api->version, CHUHE_EVALUATION_VERSION);
  if (!api->name || !api->games || !api->evaluate)
    return fail("the plug-in lacks its name, games or evaluate function");
  if (api->state_size > kLargestPluginState)
    return fail("the plug-in's state is larger than the limit of {} bytes", kLargestPluginState);
  if (std::ranges::count(split_words(api->games), game) == 0)
    return fail("the plug-in is for {}, not for {}", in_quotes(api->games), game);
  return {};
}

}  // namespace

Result<EvaluationPlugin> EvaluationPlugin::load(const std::string& path, std::string_view game) {
  const Result<SharedLibrary> library = SharedLibrary::open_file(path);
  if (!library) return fail(library.error());
  auto* const entry = library->find<decltype(chuhe_evaluation)>("chuhe_evaluation");
  const ChuheEvaluation* api = entry ? entry() : nullptr;
  if (const Result<> sound = check_interface(api, game); !sound)
    return fail("{}: {}", printable(path), sound.error().message);
  return EvaluationPlugin(*library, *api);
}

std::string EvaluationPlugin::name() const { return printable(api_->name); }

template <Game G>
void EvaluationPlugin::prepare(State& state, const Position<G>& root) const {
  state.resize(api_->state_size / sizeof(std::max_align_t) + 1);
  std::memset(static_cast<void*>(state.data()), 0, api_->state_size);
  if (api_->pre_evaluate)
    with_c_position(root, [&](const ChuhePosition* plain) { api_->pre_evaluate(state.data(), plain); });
}

template <Game G>
int EvaluationPlugin::evaluate(State& state, const Position<G>& pos, int alpha, int beta) const {
  return with_c_position(pos,
                         [&](const ChuhePosition* plain) { return api_->evaluate(state.data(), plain, alpha, beta); });
}

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a type
#define CHUHE_INSTANTIATE_PLUGIN(G)                                          \
  template void EvaluationPlugin::prepare(State&, const Position<G>&) const; \
  template int EvaluationPlugin::evaluate(State&, const Position<G>&, int, int) const;
// NOLINTEND(bugprone-macro-parentheses)
CHUHE_FOR_EACH_GAME(CHUHE_INSTANTIATE_PLUGIN)

}  // namespace chuhe::engine
