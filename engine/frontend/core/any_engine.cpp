#include "engine/frontend/core/any_engine.h"

#include "common/core/strings.h"
#include "common/rules/judge.h"
#include "engine/frontend/core/breakdown.h"
#include "engine/frontend/core/translate.h"

namespace chuhe::engine {
namespace {

/// Implements `AnyEngine` for one game, by converting moves and lines.
template <Game G>
class EngineOf final : public AnyEngine, Observer<G> {
 public:
  explicit EngineOf(Inbox& inbox) : engine_(inbox) {}

  const Options& options() const override { return engine_.options(); }
  const ProtocolSettings& protocol_settings() const override { return engine_.protocol_settings(); }
  int lines() const override { return engine_.settings().lines; }
  bool traced() const override { return engine_.settings().traced; }
  std::vector<std::string> take_notices() override { return engine_.take_notices(); }
  void set_protocol(protocol::Protocol protocol) override {
    protocol_ = protocol;
    engine_.book().set_protocol(protocol);
  }
  void new_game() override { engine_.new_game(); }

  std::optional<AnyBookChoice> choose_from_book(const AnyGame& game, const std::optional<AnyMoves>& allowed) override {
    const auto choice = engine_.book().choose(game.history<G>(), all_typed(allowed));
    if (!choice) return std::nullopt;
    std::string candidates;
    for (const auto& [move, weight] : choice->candidates)
      candidates += fmt::format(" {} {}", game.coordinates(untyped(move), protocol_settings().first_rank), weight);
    return AnyBookChoice{{.moves = all_untyped(choice->line)}, std::string(trim(candidates))};
  }

  void start(const AnyGame& game, const Limits& limits, const std::optional<AnyMoves>& allowed, bool pondering,
             AnyObserver& observer) override {
    searched_ = game.history<G>();
    rules_ = engine_.settings().rules;
    wdl_model_ = wdl_model();
    observer_ = &observer;
    Request<G> request;
    request.game = searched_;
    request.limits = limits;
    request.moves = all_typed(allowed);
    engine_.start(std::move(request), pondering, *this);
  }
  void stop() override { engine_.stop(); }
  void ponder_hit() override { engine_.ponder_hit(); }
  AnyLine finish() override { return untyped_line(engine_.finish().best); }

  GameStatus judge(const AnyGame& game) const override {
    const Verdict<G> verdict = chuhe::judge(game.history<G>(), engine_.settings().rules);
    return {verdict, describe(verdict)};
  }
  std::optional<TtEntry> probe(const AnyGame& game) const override { return engine_.probe(position(game)); }
  Score evaluate(const AnyGame& game) const override {
    return engine::evaluate(position(game), engine_.settings().evaluation);
  }
  std::string final_evaluation(const AnyGame& game) const override {
    if (game.in_check()) return "Final evaluation: none (in check)";
    const Score score = protocol_settings().scale_score ? normalised_score(wdl_model(), position(game), evaluate(game))
                                                        : evaluate(game);
    return fmt::format("Final evaluation       {:+.2f} (white side)",
                       (game.side_to_move() == Color::White ? score : -score) / 100.0);
  }
  std::string describe_evaluator() const override {
    const EvaluationSettings evaluation = engine_.settings().evaluation;
    if (evaluation.plugin) return "the evaluation plug-in " + evaluation.plugin->name();
    return evaluation.network ? fmt::format("network on the {} kernel", evaluation.kernels->name)
                              : "hand-crafted evaluation";
  }
  std::string describe_terms(const AnyGame& game) const override { return engine::describe_terms(position(game)); }
  std::string describe_pieces(const AnyGame& game) const override {
    return engine::describe_pieces(position(game), engine_.settings().evaluation);
  }

  protocol::BestMove::Intent intent(const AnyGame& game, const AnyLine& best, bool draw_offered) const override {
    const Settings<G> settings = engine_.settings();
    return choose_intent(best.score, best.depth, settings.draw_score(), settings.rules.counted_plies(position(game)),
                         draw_offered, protocol_settings().resigns);
  }

 private:
  using Move = typename G::Move;

  static const Position<G>& position(const AnyGame& game) { return game.history<G>().current(); }
  WdlModel wdl_model() const { return engine_.settings().evaluation.template wdl_model<G>(); }

  static std::optional<std::vector<Move>> all_typed(const std::optional<AnyMoves>& moves) {
    if (!moves) return std::nullopt;
    std::vector<Move> converted(moves->size());
    std::ranges::transform(*moves, converted.begin(), typed<G>);
    return converted;
  }

  AnyLine untyped_line(const Line<G>& line) const {
    AnyLine converted{all_untyped(line.moves), line.score, line.bound, line.depth, line.selective_depth, line.score};
    if (line.moves.empty()) return converted;
    // UCCI prescribes its own unit.
    if (protocol_settings().scale_score && protocol_ != protocol::Protocol::Ucci && !is_decisive(line.score))
      converted.shown_score = normalised_score(wdl_model_, searched_.current(), line.score);
    const bool drawn = line.drawn || searched_.current().insufficient_material();
    converted.wdl =
        drawn && !is_decisive(line.score) ? Wdl{.draw = 1000} : wdl_at(wdl_model_, searched_.current(), line.score);
    if (is_decisive(line.score)) converted.explanation = explain_rule_score(searched_, line, rules_).value_or("");
    return converted;
  }

  void on_lines(std::span<const Line<G>> lines, const Progress& progress) override {
    std::vector<AnyLine> converted;
    converted.reserve(lines.size());
    for (const Line<G>& line : lines) converted.push_back(untyped_line(line));
    if (!converted.empty()) observer_->on_lines(converted, progress);
  }
  void on_mates_incomplete() override { observer_->on_mates_incomplete(); }
  void on_root_move(Move move, int number, int depth) override {
    observer_->on_root_move(untyped(move), number, depth);
  }
  void on_node(const protocol::trace::Node& node) override { observer_->on_node(node); }

  protocol::Protocol protocol_ = protocol::Protocol::Uci;
  History<G> searched_;
  typename G::Rules rules_;
  WdlModel wdl_model_ = kDefaultWdlModel<G>;
  AnyObserver* observer_ = nullptr;
  Engine<G> engine_;  // last, so that its thread ends before the rest goes
};

}  // namespace

protocol::SearchInfo to_search_info(const AnyGame& game, const AnyLine& line, const Progress& progress,
                                    std::optional<int> first_rank) {
  protocol::SearchInfo info{.depth = line.depth,
                            .selective_depth = line.selective_depth,
                            .score = to_protocol(line.shown_score, line.bound),
                            .milliseconds = progress.elapsed.count() / 1000,
                            .nodes = progress.nodes,
                            .nodes_per_second = progress.nodes_per_second(),
                            .hashfull = progress.hashfull,
                            .tablebase_hits = progress.tablebase_hits};
  for (const AnyMove move : line.moves) info.line.push_back(game.coordinates(move, first_rank));
  return info;
}

std::unique_ptr<AnyEngine> AnyEngine::make(GameKind kind, Inbox& inbox) {
  return with_game<Variants::With>(
      kind, [&]<Game G>() -> std::unique_ptr<AnyEngine> { return std::make_unique<EngineOf<G>>(inbox); });
}

AnyMove AnyEngine::expected_reply(const AnyGame& game, const AnyLine& best) const {
  if (best.moves.size() > 1) return best.moves[1];
  const AnyGame next = game.after(best.moves.front());
  const auto tt_move = AnyMove(probe(next).value_or(TtEntry()).move);
  return next.is_legal(tt_move) ? tt_move : AnyMove::None;
}

}  // namespace chuhe::engine
