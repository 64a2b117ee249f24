#include "common/cli/engine_options.h"
#include "common/cli/output.h"
#include "common/core/strings.h"
#include "common/core/translation.h"
#include "common/notation/fen_line.h"
#include "xqftools/puzzles/commands.h"
#include "xqftools/puzzles/engine_batch.h"
#include "xqftools/puzzles/record_output.h"
#include "xqftools/puzzles/solution_text.h"

namespace chuhe::xqftools::puzzles {
namespace {

/// Solves each problem, and lists its solutions.
class SolveRun {
 public:
  explicit SolveRun(cli::Arguments& arguments)
      : reading_(cli::get_batch_options(arguments)),
        engine_(cli::get_engine(arguments)),
        solver_{.nodes = cli::get_search_limits(arguments).nodes.value_or(kUsualSolverNodes),
                .within = arguments.integer("mate", 1, kLongestMate),
                .duals = arguments.has("duals")},
        json_(arguments.has("json")),
        writes_records_(arguments.has("output")),
        output_(arguments) {}

  Result<int> run(std::span<const std::string> paths, std::span<const AnySetup> fens) {
    const cli::Inputs inputs = cli::find_inputs(paths, output_.path());
    if (const Result<> opened = writes_records_ ? output_.open(inputs) : Result<>(); !opened)
      return fail(opened.error());
    const auto work = [this](const auto& record, const Origin& origin, auto& analyst) {
      return solve_problem(record, origin, analyst);
    };
    EngineBatch batch(inputs, reading_, engine_, {work, work, [this] { return tally(); }}, !cli::output_is_terminal());
    batch_ = &batch;
    for (std::size_t index = 0; index < fens.size(); ++index)
      batch.add(
          std::visit([]<Game G>(const Setup<G>& setup) { return AnyRecord(Record<G>{.start = setup}); }, fens[index]),
          {&command_line_, index + 1});
    if (const Result<> done = batch.run().and_then([&] { return output_.finish(); }); !done) return fail(done.error());
    if (!reading_.quiet && batch.finished() > 1) cli::print_message(tally());
    return batch.exit_status();
  }

 private:
  template <Game G>
  Result<Finish> solve_problem(const Record<G>& record, const Origin& origin, Analyst<G>& analyst) {
    const Result<Position<G>> problem = Position<G>::from_setup(record.start);
    if (!problem) return fail("not solved: {}", problem.error().message);
    if (record.has_usual_start()) return fail("not solved: it starts from the usual position, so it is no problem");
    const Result<std::optional<int>> within = solver_.within ? solver_.within : stipulation_of(record);
    if (!within) return fail("not solved: {}", within.error().message);
    SolverOptions options = solver_;
    options.within = *within;
    return Finish([this, &record, &origin, pos = *problem, solutions = solve(*problem, analyst, options)] {
      return put_out(record, pos, solutions, origin).map([] { return true; });
    });
  }

  template <Game G>
  Result<> put_out(const Record<G>& record, const Position<G>& problem, const Solutions<G>& solutions,
                   const Origin& origin) {
    ++by_solutions_[std::min<std::size_t>(solutions.list.size(), 2)];
    undecided_ += solutions.complete ? 0 : 1;
    const auto own = record.tree.main_line();
    const auto starts_like_own = [&](const Solution<G>& solution) { return solution.line.front() == own.front(); };
    if (!own.empty() && !solutions.list.empty() && std::ranges::none_of(solutions.list, starts_like_own))
      batch_->report(Severity::Warning, origin,
                     tr("its own first move, {}, is not among the solutions",
                        write_move(problem, own.front(), output_.notation())));
    if (writes_records_) {
      Result<> written = output_.add(solutions.list.empty() ? record : solved_record(record, solutions));
      if (!written || output_.path() == "-") return written;
    }
    if (json_) return cli::write_output("-", solutions_json(record, solutions, {origin.file->path, origin.index}));
    return cli::write_output(
        "-", heading(record.tags["Title"], origin) + describe_solutions(problem, solutions, output_.notation()));
  }

  std::string heading(std::string_view title, const Origin& origin) const {
    if (origin.file == &command_line_) return "";
    return fmt::format("{}: {}: ", describe(origin.file->display_name(), origin.place),
                       title.empty() ? tr("game {}", origin.index) : printable(title));
  }

  std::string tally() const {
    const std::size_t problems = batch_->finished();
    const std::string text = tr_plural("{} problem: {} with one solution, {} with more, {} with none",
                                       "{} problems: {} with one solution, {} with more, {} with none", problems,
                                       problems, by_solutions_[1], by_solutions_[2], by_solutions_[0]);
    return undecided_ > 0 ? tr("{}; the nodes ran out in {}", text, undecided_) : text;
  }

  const cli::BatchOptions reading_;
  const client::EngineSettings engine_;
  const SolverOptions solver_;
  const bool json_;
  const bool writes_records_;
  const cli::InputFile command_line_{"<command line>"};
  RecordOutput output_;
  EngineBatch* batch_ = nullptr;
  std::array<std::size_t, 3> by_solutions_{};  // none, one, more
  std::size_t undecided_ = 0;
};

Result<int> run_solve(cli::Arguments& arguments) {
  SolveRun run(arguments);
  const Result<std::vector<std::string>> operands = cli::paths_or_stdin(arguments.operands());
  if (!operands) arguments.refuse(operands.error().message);
  if (arguments.has("json") && arguments.value("output") == "-") arguments.refuse(tr("--json does not go with -o -"));
  if (arguments.has("to") && !arguments.has("output")) arguments.refuse(tr("--to needs -o"));
  if (arguments.fault()) return fail(*arguments.fault());

  std::vector<std::string> paths;
  std::vector<AnySetup> fens;
  for (auto operand = operands->begin(); operand != operands->end(); ++operand) {
    if (cli::identify(*operand) || !starts_with_board(*operand)) {
      paths.push_back(*operand);
      continue;
    }
    // The shell splits a FEN that is not in quotes.
    std::string fen = *operand;
    while (operand + 1 != operands->end() && split_off_fen(fen + ' ' + operand[1]).second.empty())
      fen += ' ' + *++operand;
    const Result<AnySetup> setup = parse_any_setup(fen);
    if (!setup) return fail("{} is neither a file nor a FEN: {}", in_quotes(fen), setup.error().message);
    fens.push_back(*setup);
  }
  return run.run(paths, fens);
}

}  // namespace

cli::Command solve_command() {
  return {
      .name = "solve",
      .summary = "List every solution of composed mates.",
      .operands = "FEN|PATH...",
      .description =
          "A problem is a FEN, a line of a FEN or EPD file, or the start of a record. Lists every first move that "
          "mates in time, each with the longest defence. The number of moves comes from --mate, from EPD's dm, or from "
          "a Task tag such as \"Mate in 3\". Without one, it is that of the shortest mate.\n"
          "A list is proved to be complete unless it says that the nodes ran out. With -o, the problems are also "
          "written as records, with their solutions in place of their own moves.",
      .options = EngineBatch::with_options(
          RecordOutput::with_options("also write the problems with their solutions to this file",
                                     {{"mate", "N", "list the mates in at most this many moves"},
                                      {"duals", "", "also list the later moves that could replace one of a solution"},
                                      {"json", "", "print a line of JSON for each problem"},
                                      cli::kEngineOption,
                                      {"nodes", "N", "give up a search after this many nodes (default: 10000000)"}})),
      .examples = {{"xqftools solve \"3k5/9/9/9/9/9/9/9/4R4/4K4 w\"", "Solve a position."},
                   {"xqftools solve puzzles.fen --mate 3 --duals", "Check problems for second solutions."}},
      .run = run_solve};
}

}  // namespace chuhe::xqftools::puzzles
