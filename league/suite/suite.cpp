// `league suite`: one engine over a file of positions.

#include "common/cli/inputs.h"
#include "common/cli/output.h"
#include "common/cli/output_name.h"
#include "common/cli/progress.h"
#include "common/core/strings.h"
#include "common/notation/fen.h"
#include "common/system/interrupt.h"
#include "league/cli/commands.h"
#include "league/eleeye/ini.h"
#include "league/event/trial.h"
#include "league/game/game.h"
#include "league/game/transcript.h"
#include "league/suite/suite_file.h"

namespace chuhe::league {
namespace {

struct SuiteJob {
  std::string positions;
  std::string output = "-";
  Player player;
  bool resets = true;    ///< a new game for each position
  bool classic = false;  ///< the table of UCCITEST
  bool shows_nodes = true;
};

Result<SuiteJob> read_suite_job(const std::string& path) {
  const Result<IniFile> file = IniFile::read(path);
  if (!file) return fail(file.error());
  for (const std::string_view key : {"Positions", "Engine", "Command"})
    if (file->text(key).empty()) return fail("{}: {}= is missing", printable(path), key);
  const std::string command = file->text("Command");
  if (!command.starts_with("go "))
    return fail("{}: Command: it must be a `go` with a limit", file->place_of(file->all("Command").back()));
  SuiteJob job{.positions = file->resolve(file->text("Positions")),
               .output = file->text("Output").empty() ? "-" : file->resolve(file->text("Output")),
               .resets = file->is_on("Reset"),
               .classic = true,
               .shows_nodes = file->is_on("Nodes")};
  const int timeout = file->number("Timeout", 0, 3600, 0);
  job.player.raw_limit = printable(trim(command.substr(3)));
  job.player.timeout = std::chrono::seconds(timeout > 0 ? timeout : 1'000'000);
  client::EngineSettings& engine = job.player.engine;
  engine.launch.program = file->resolve(file->text("Engine"));
  engine.launch.folder = engine.launch.program.substr(0, engine.launch.program.rfind('/'));
  engine.protocol = protocol::Protocol::Ucci;
  for (const IniFile::Entry& entry : file->all("Init")) engine.raw_lines.push_back(entry.value);
  for (const std::string& remark :
       file->remarks(split_words("Positions Engine Init Command Reset Timeout Nodes Output")))
    cli::print_message(remark);
  return job;
}

/// Asks an engine about positions, and starts it again after a failure.
template <Game G>
class Examiner {
 public:
  Examiner(const SuiteJob& job, ProcessOptions process_options)
      : job_(job), process_options_(std::move(process_options)) {}

  client::EngineResult<client::Answer<G>> ask(const Position<G>& pos) {
    const Player& player = job_.player;
    const bool is_fresh = !engine_;
    if (is_fresh) {
      auto started = client::Engine<G>::start(player.engine, process_options_);
      if (!started) return tl::unexpected(started.error());
      engine_ = std::move(*started);
    }
    client::Request<G> request = player.request<G>();
    Duration timeout = player.move_time ? *player.move_time + milliseconds(50) : player.patience();
    if (const auto& control = player.clock) {
      const client::Clock clock{control->base, control->increment, control->moves, control->moves, control->base};
      request.clocks = {{clock, clock}};
      timeout = control->base + control->increment;
    }
    auto answer = (is_fresh || job_.resets ? engine_->new_game() : client::EngineResult<>()).and_then([&] {
      return engine_->search(History<G>(pos), request, timeout);
    });
    if (!answer) engine_.reset();
    if (answer && !answer->move && !answer->text.empty())
      return tl::unexpected(client::Failure{.message = "made the illegal move " + in_quotes(answer->text)});
    return answer;
  }

 private:
  const SuiteJob& job_;
  ProcessOptions process_options_;
  std::optional<client::Engine<G>> engine_;
};

template <Game G>
bool mates(const Position<G>& pos, typename G::Move move) {
  const Position<G> after = pos.after(move);
  return after.legal_moves().empty() && (after.in_check() || G::kStalemateLoses);
}

/// A mate within the stated distance counts whatever its first move, since lists of best moves are seldom complete.
template <Game G>
bool solves(const Puzzle<G>& puzzle, const client::Answer<G>& answer) {
  if (!answer.move || std::ranges::count(puzzle.avoided, answer.move) > 0) return false;
  if (puzzle.mate_moves && mates(puzzle.position, answer.move)) return true;
  const std::optional<client::Score>& score = answer.lines.front().score;
  if (puzzle.mate_moves && score && score->kind == client::Score::Kind::Mate && score->value > 0 &&
      score->value < 2 * *puzzle.mate_moves)
    return true;
  return puzzle.best.empty() ? !puzzle.mate_moves : std::ranges::count(puzzle.best, answer.move) > 0;
}

/// The table of results, row by row.
class Scorecard {
 public:
  explicit Scorecard(const SuiteJob& job) : job_(job) {}

  std::string head() const {
    if (!job_.classic) return "    No  Best   Played Result    Score Depth        Nodes  Position\n";
    return fmt::format("    No Base Test Result{} Position (FEN)\n{}\n", job_.shows_nodes ? "    Nodes" : "",
                       std::string(51, '='));
  }

  template <Game G>
  std::string row(const Puzzle<G>& puzzle, const client::Answer<G>& answer) {
    const client::Analysis<G>& line = answer.lines.front();
    const bool hit = puzzle.has_answer() && solves(puzzle, answer);
    ++rows_;
    scored_ += puzzle.has_answer();
    hits_ += hit;
    nodes_ += line.nodes.value_or(0);
    const std::string expected =
        !puzzle.best.empty()
            ? (hit && std::ranges::count(puzzle.best, answer.move) > 0 ? answer.move : puzzle.best[0]).name()
        : puzzle.mate_moves       ? fmt::format("M{}", *puzzle.mate_moves)
        : !puzzle.avoided.empty() ? '!' + puzzle.avoided[0].name()
                                  : "-";
    const std::string played = answer.move ? answer.move.name() : "----";
    const char* const result = hit ? "Hit" : puzzle.has_answer() ? "Miss" : "-";
    const std::string fen = to_fen(puzzle.position);
    if (job_.classic)
      return fmt::format("{:6} {:4} {:4} {:6}{} {}\n", rows_, expected, played, result,
                         nodes_cell(line.nodes.value_or(0)), fen.substr(0, fen.find(' ') + 2));
    return fmt::format("{:6}  {:6} {:6} {:6} {:>8} {:5} {:12}  {}\n", rows_, expected, played, result,
                       line.score ? to_string(*line.score) : "", line.depth.value_or(0), line.nodes.value_or(0),
                       puzzle.id.empty() ? fen : printable(puzzle.id));
  }

  std::string total(Duration time) const {
    if (job_.classic) return fmt::format("{}\n Total {:9} Hits  {}\n", std::string(50, '='), hits_, nodes_cell(nodes_));
    return fmt::format("Solved {} of {} ({:.1f} %){}, with {} nodes in {:.1f} s\n", hits_, scored_,
                       100.0 * double(hits_) / double(std::max<std::int64_t>(scored_, 1)),
                       rows_ > scored_ ? fmt::format("; {} more have no answer", rows_ - scored_) : "", nodes_,
                       std::chrono::duration<double>(time).count());
  }

 private:
  std::string nodes_cell(std::int64_t nodes) const { return job_.shows_nodes ? fmt::format(" {:8}", nodes) : ""; }

  const SuiteJob& job_;
  std::int64_t rows_ = 0;
  std::int64_t scored_ = 0;
  std::int64_t hits_ = 0;
  std::int64_t nodes_ = 0;
};

template <Game G>
Result<int> run_suite_job(SuiteJob& job, Transcript* transcript) {
  const Result<Suite<G>> suite = read_suite<G>(job.positions);
  if (!suite) return fail(suite.error());
  for (const Error& fault : suite->faults) cli::print_message(fault.message);
  if (suite->puzzles.empty()) return fail("{}: it holds no position of {}", printable(job.positions), G::kName);
  if (const Result<> spared = cli::spare_input(job.output, job.positions); !spared) return fail(spared.error());

  const Interrupt interrupt;
  Transcript::Buffer log(transcript);
  const ProcessOptions process_options{.log = log.logger("engine"), .interrupt = interrupt.flag()};
  if (const Result<> checked = check_player<G>(job.player, {}, process_options); !checked)
    return fail("{}: {}", printable(job.player.engine.launch.program), checked.error().message);
  Result<cli::Output> output = cli::Output::open(job.output);
  if (!output) return fail(output.error());

  Examiner<G> examiner(job, process_options);
  Scorecard card(job);
  cli::Progress progress(job.output != "-" || !cli::output_is_terminal());
  const TimePoint start = now();
  int status = suite->faults.empty() ? kExitDone : kExitSomeRejected;
  Result<> written = output->write(card.head());
  for (std::size_t i = 0; i < suite->puzzles.size() && written; ++i) {
    const Puzzle<G>& puzzle = suite->puzzles[i];
    progress.update([&] { return fmt::format("position {} of {}", i + 1, suite->puzzles.size()); });
    log.flush();
    log.set_game(std::int64_t(i) + 1);
    const auto answer = examiner.ask(puzzle.position);
    if (interrupt.signal() != 0) return interrupt.exit_status(status);
    if (!answer) {
      progress.message(
          fmt::format("{}:{}: the engine {}", printable(job.positions), puzzle.line, answer.error().message));
      status = kExitSomeRejected;
    }
    written = output->write(card.row(puzzle, answer.value_or(client::Answer<G>())));
  }
  log.flush();
  if (written && transcript != nullptr) written = transcript->status();
  return written.and_then([&] { return output->write(card.total(now() - start)); })
      .and_then([&] { return output->commit(); })
      .map([&] { return status; });
}

Result<SuiteJob> get_suite_job(cli::Arguments& arguments, const std::string& path) {
  if (IniFile::is_named_so(path) && arguments.has("engine"))
    return arguments.usage_error("--engine does not go with an INI file");
  if (IniFile::is_named_so(path)) return read_suite_job(path);
  Result<Player> player = parse_player(words_of(arguments.value("engine").value_or("")));
  if (!player) return arguments.usage_error("--engine: " + player.error().message);
  if (!player->is_limited()) player->move_time = std::chrono::seconds(1);
  return SuiteJob{.positions = path, .player = std::move(*player)};
}

Result<int> run_suite(cli::Arguments& arguments) {
  const GameKind game = cli::get_game(arguments);
  Result<SuiteJob> job =
      only_operand(arguments, "file").and_then([&](const std::string& path) { return get_suite_job(arguments, path); });
  if (!job) return fail(job.error());
  job->output = arguments.value("output").value_or(job->output);
  for (const std::string& other : {job->positions, job->output, arguments.operands().front()})
    if (is_same_file(other, arguments.value("log").value_or(""))) return fail("--log: it names {}", printable(other));
  const Result<> named = cli::check_output_name(arguments.value("output").value_or(""), {}).and_then([&] {
    return cli::check_text_output_name(arguments.value("log").value_or(""));
  });
  if (!named) return fail(named.error());
  const Result<std::unique_ptr<Transcript>> transcript =
      arguments.has("log") ? Transcript::open(*arguments.value("log")) : nullptr;
  if (!transcript) return fail("--log: {}", transcript.error().message);
  return with_game(game, [&]<Game G>() { return run_suite_job<G>(*job, transcript->get()); });
}

}  // namespace

cli::Command suite_command() {
  return {.name = "suite",
          .summary = "Score an engine on test positions.",
          .operands = "FILE",
          .description =
              "FILE is EPD with bm, am or dm; or ElephantEye's test file; or its UCCITEST.INI. A mate within "
              "dm moves counts, whatever its first move.",
          .options = {{"engine", "KEY=VALUE...", "as in `league match` (default: chuhe, with st=1)"},
                      cli::kGameOption,
                      {"log", "FILE", "append all that the engine is told and says"},
                      kOutputOption},
          .examples = {{"league suite mates.epd --engine cmd=chuhe nodes=100000", "Test at a fixed effort."},
                       {"league suite UCCITEST.INI", "Test as ElephantEye's tool does."}},
          .run = run_suite};
}

}  // namespace chuhe::league
