#include "common/rules/judge.h"

#include "common/cli/output.h"
#include "common/cli/record_batch.h"
#include "common/cli/table.h"
#include "common/core/strings.h"
#include "common/record/pgn/move_words.h"
#include "common/rules/names.h"
#include "xqftools/commands.h"

namespace chuhe::xqftools {
namespace {

constexpr int kLargestMoveLimit = 1'000'000;

template <Game G>
std::string describe_threats(const CycleMove<G>& step) {
  std::string victims;
  for (const PlacedPiece<G>& victim : step.chases) {
    const bool always = std::ranges::find(step.perpetually_chased, victim) != step.perpetually_chased.end();
    const std::string_view piece = piece_noun(victim.piece);
    const std::string one = always ? tr("the {} on {}, as on every move", piece, victim.square.name())
                                   : tr("the {} on {}", piece, victim.square.name());
    victims = victims.empty() ? one : tr("{} and {}", victims, one);
  }
  if (victims.empty()) return step.checks ? tr("checks") : tr("neither checks nor chases");
  return step.checks ? tr("checks and chases {}", victims) : tr("chases {}", victims);
}

template <Game G>
std::string describe_cycle_move(const History<G>& history, const CycleMove<G>& step) {
  return fmt::format("  {} {} {} {}  {}\n", tr("ply {:<3}", step.ply), cli::padded(side_name<G>(step.mover), 5),
                     step.move.name(), write_move(history.at(step.ply - 1), step.move, Notation::Chinese),
                     describe_threats(step));
}

/// Follows a game up to the first ply that ends it.
template <Game G>
class GameJudge {
 public:
  GameJudge(const Position<G>& start, const xiangqi::Rules& rules) : history_(start) {
    if constexpr (std::same_as<G, Xiangqi>) rules_ = rules;
    rules_.move_limit = rules.move_limit;
    verdict_ = judge(history_, rules_);
  }

  const History<G>& history() const { return history_; }
  const Verdict<G>& verdict() const { return verdict_; }

  void play(typename G::Move move) {
    history_.push(move);
    verdict_ = judge(history_, rules_);
  }

  /// The result, the place and why; then a line for each move of a repetition. `stated` is the record's own result.
  std::string report(std::size_t plies_given, std::string_view place = "", Outcome stated = Outcome::Ongoing) const {
    const int plies = history_.plies();
    const std::string ruling = describe(verdict_);
    std::string why = !verdict_.over()                   ? tr("{} after ply {}", ruling, plies)
                      : std::size_t(plies) < plies_given ? tr("{} - at ply {} of {}", ruling, plies, plies_given)
                                                         : tr("{} - at ply {}", ruling, plies);
    if (stated != Outcome::Ongoing && stated != verdict_.outcome)
      why = tr("{}; the record says {}", why, to_string(stated));
    std::string text = fmt::format("{} {}{}\n", to_string(verdict_.outcome), place, why);
    for (const CycleMove<G>& step : verdict_.cycle) text += describe_cycle_move(history_, step);
    return text;
  }

 private:
  History<G> history_;
  typename G::Rules rules_;
  Verdict<G> verdict_;
};

template <Game G>
Result<std::string> judge_moves(const Setup<G>& setup, std::string_view moves, const xiangqi::Rules& rules) {
  const Result<Position<G>> start = Position<G>::from_setup(setup);
  if (!start) return fail("--fen: {}", start.error().message);
  GameJudge<G> game(*start, rules);
  const std::vector<std::string> words = typed_move_words(moves);
  for (std::size_t ply = 0; ply < words.size() && !game.verdict().over(); ++ply) {
    const auto move = read_move(game.history().current(), words[ply]);
    if (!move) return fail("--moves: ply {}: {}", ply + 1, move.error().message);
    game.play(*move);
  }
  return game.report(words.size());
}

template <Game G>
Result<std::string> judge_record(const Record<G>& record, std::string_view place, const xiangqi::Rules& rules) {
  const Result<Position<G>> start = Position<G>::from_setup(record.start);
  if (!start) return fail("it cannot be judged: {}", start.error().message);
  GameJudge<G> game(*start, rules);
  const auto moves = record.tree.main_line();
  for (std::size_t ply = 0; ply < moves.size() && !game.verdict().over(); ++ply) game.play(moves[ply]);
  return game.report(moves.size(), place, record.result);
}

Result<int> judge_files(std::span<const std::string> paths, const cli::BatchOptions& options,
                        const xiangqi::Rules& rules) {
  const cli::Inputs inputs = cli::find_inputs(paths);
  Result<cli::Output> output = cli::Output::open("-");
  cli::RecordBatch batch(inputs, options, !cli::output_is_terminal());
  const Result<> ran = batch.run([&](std::size_t file, const RecordEntry& entry) -> cli::Step {
    const std::string_view name = inputs.files[file].display_name();
    const std::string place = tr("{}: game {}: {}", describe(name, entry.place), entry.index, "");
    const Result<std::string> report =
        std::visit([&](const auto& record) { return judge_record(record, place, rules); }, *entry.record);
    if (!report)
      return {[&batch, message = describe(name, entry.index, {Severity::Error, entry.place, report.error().message})] {
        batch.report(Severity::Error, message);
      }};
    return {[&, text = *report] {
              if (const Result<> written = output->write(text); !written) batch.stop(written.error());
            },
            report->size()};
  });
  if (const Result<> done = ran.and_then([&] { return output->commit(); }); !done) return fail(done.error());
  if (batch.exit_status() != kExitDone) batch.print_summary();
  return batch.exit_status();
}

Result<int> run_judge(cli::Arguments& arguments) {
  const cli::BatchOptions options = cli::get_batch_options(arguments);
  const xiangqi::Rules rules{arguments.get("rules", xiangqi::parse_rule_set).value_or(xiangqi::RuleSet::Asian),
                             int(arguments.integer("move-limit", 1, kLargestMoveLimit).value_or(0))};
  const AnySetup usual = options.read.game == GameKind::Chess ? AnySetup(Position<Chess>::start().setup())
                                                              : Position<Xiangqi>::start().setup();
  const AnySetup start = arguments.get("fen", parse_any_setup).value_or(usual);
  const bool typed = arguments.has("fen") || arguments.has("moves");
  if (typed && !arguments.operands().empty())
    arguments.refuse(tr("{} cannot be given with --fen or --moves; put a value with spaces in quotes",
                        in_quotes(arguments.operands().front())));
  if (typed && std::holds_alternative<Setup<Chess>>(start) && arguments.has("rules"))
    arguments.refuse(tr("--rules is for Xiangqi"));
  if (!typed && arguments.operands().empty()) arguments.refuse(tr("give --moves, --fen, or files of games"));
  if (arguments.fault()) return fail(*arguments.fault());
  if (!typed) return judge_files(arguments.operands(), options, rules);

  const std::string moves = arguments.value("moves").value_or("");
  return std::visit([&](const auto& setup) { return judge_moves(setup, moves, rules); }, start)
      .and_then([](const std::string& report) { return cli::write_output("-", report); })
      .map([] { return kExitDone; });
}

}  // namespace

cli::Command judge_command() {
  return {
      .name = "judge",
      .summary = "Say whether and why the rules end a game.",
      .operands = "[PATH...]",
      .description =
          "Judges the given moves, or the main line of each game in the files, up to the first ply that ends the "
          "game. The answer starts with the result (1-0, 0-1, 1/2-1/2 or *), and then gives the reason. After a "
          "repetition, an indented line for each move says whether it checks or chases.",
      .options = cli::with_batch_options(
          {{"fen", "FEN", "start from this position (default: the usual start)"},
           {"moves", "MOVES", "judge these moves, which may be in any notation"},
           {"rules", "RULES", "judge repetitions by the asian (default), computer or eleeye rules"},
           {"move-limit", "PLIES", "call a draw after this many plies without a capture (default: as the rules say)"}}),
      .examples = {{R"(xqftools judge --moves "b0c2 b9c7 c2b0 c7b9 b0c2 b9c7 c2b0 c7b9")", "Judge a repetition."},
                   {"xqftools judge --rules eleeye match.pgn", "Judge each game of a file as ElephantEye would."}},
      .run = run_judge};
}

}  // namespace chuhe::xqftools
