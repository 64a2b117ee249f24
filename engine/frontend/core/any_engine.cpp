#include "engine/frontend/core/any_engine.h"

#include "common/core/strings.h"
#include "common/rules/judge.h"
#include "engine/frontend/core/breakdown.h"
#include "engine/frontend/core/translate.h"

namespace chuhe::engine {
namespace {

template <Game G>
class EngineOf final : public AnyEngine, Observer<G> {
 public:
  explicit EngineOf(Inbox& inbox) : engine_(inbox) {}

  const Options& options() const override { return engine_.options(); }
  const Manners& manners() const override { return engine_.manners(); }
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
      candidates += fmt::format(" {} {}", game.coordinates(untyped(move), manners().first_rank), weight);
    return AnyBookChoice{{.moves = all_untyped(choice->line)}, std::string(trim(candidates))};
  }

  void start(const AnyGame& game, const Limits& limits, const std::optional<AnyMoves>& allowed, bool pondering,
             AnyObserver& observer) override {
    searched_ = game.history<G>();
    rules_ = engine_.settings().rules;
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

  Ending judge(const AnyGame& game) const override {
    const Verdict<G> verdict = chuhe::judge(game.history<G>(), engine_.settings().rules);
    return {verdict, describe(verdict)};
  }
  std::optional<TableEntry> probe(const AnyGame& game) const override { return engine_.probe(position(game)); }
  Score evaluate(const AnyGame& game) const override {
    return engine::evaluate(position(game), engine_.settings().evaluation);
  }
  std::string final_evaluation(const AnyGame& game) const override {
    if (game.in_check()) return "Final evaluation: none (in check)";
    const Score score = manners().scales_score ? normalised_score(position(game), evaluate(game)) : evaluate(game);
    return fmt::format("Final evaluation       {:+.2f} (white side)",
                       (game.side_to_move() == Color::White ? score : -score) / 100.0);
  }
  std::string describe_evaluator() const override {
    const EvaluationSettings evaluation = engine_.settings().evaluation;
    if (evaluation.plugin) return "the plug-in " + evaluation.plugin->name();
    return evaluation.network ? fmt::format("network on the {} kernel", evaluation.kernels->name)
                              : "hand-written evaluation";
  }
  std::string describe_terms(const AnyGame& game) const override { return engine::describe_terms(position(game)); }
  std::string describe_pieces(const AnyGame& game) const override {
    return engine::describe_pieces(position(game), engine_.settings().evaluation);
  }

  protocol::BestMove::Intent intent(const AnyGame& game, const AnyLine& best, bool draw_offered) const override {
    const Settings<G> settings = engine_.settings();
    return choose_intent(best.score, best.depth, settings.draw_score(), settings.rules.counted_plies(position(game)),
                         draw_offered, manners().resigns);
  }

 private:
  using Move = typename G::Move;

  static const Position<G>& position(const AnyGame& game) { return game.history<G>().current(); }

  static std::optional<std::vector<Move>> all_typed(const std::optional<AnyMoves>& moves) {
    if (!moves) return std::nullopt;
    std::vector<Move> same(moves->size());
    std::ranges::transform(*moves, same.begin(), typed<G>);
    return same;
  }

  AnyLine untyped_line(const Line<G>& line) const {
    AnyLine same{all_untyped(line.moves), line.score, line.bound, line.depth, line.selective_depth, line.score};
    if (line.moves.empty()) return same;
    // UCCI prescribes its own unit.
    if (manners().scales_score && protocol_ != protocol::Protocol::Ucci && !is_decisive(line.score))
      same.shown_score = normalised_score(searched_.current(), line.score);
    const bool drawn = line.drawn || searched_.current().insufficient_material();
    same.chances = drawn && !is_decisive(line.score) ? Wdl{.draw = 1000} : wdl_at(searched_.current(), line.score);
    if (is_decisive(line.score)) same.explanation = explain_rule_score(searched_, line, rules_).value_or("");
    return same;
  }

  void on_lines(std::span<const Line<G>> lines, const Progress& progress) override {
    std::vector<AnyLine> same;
    same.reserve(lines.size());
    for (const Line<G>& line : lines) same.push_back(untyped_line(line));
    if (!same.empty()) observer_->on_lines(same, progress);
  }
  void on_mates_incomplete() override { observer_->on_mates_incomplete(); }
  void on_root_move(Move move, int number, int depth) override {
    observer_->on_root_move(untyped(move), number, depth);
  }
  void on_node(const protocol::trace::Node& node) override { observer_->on_node(node); }

  protocol::Protocol protocol_ = protocol::Protocol::Uci;
  History<G> searched_;
  typename G::Rules rules_;
  AnyObserver* observer_ = nullptr;
  Engine<G> engine_;  // last, so that its thread ends before the rest goes
};

}  // namespace

std::unique_ptr<AnyEngine> AnyEngine::make(GameKind kind, Inbox& inbox) {
  return with_game<Variants::With>(
      kind, [&]<Game G>() -> std::unique_ptr<AnyEngine> { return std::make_unique<EngineOf<G>>(inbox); });
}

AnyMove AnyEngine::expected_reply(const AnyGame& game, const AnyLine& best) const {
  if (best.moves.size() > 1) return best.moves[1];
  const AnyGame next = game.after(best.moves.front());
  const auto remembered = AnyMove(probe(next).value_or(TableEntry()).move);
  return next.is_legal(remembered) ? remembered : AnyMove::None;
}

}  // namespace chuhe::engine
