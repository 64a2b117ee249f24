#include "common/cli/engine_options.h"
#include "common/cli/output.h"
#include "common/cli/output_name.h"
#include "common/cli/progress.h"
#include "common/cli/shared_options.h"
#include "common/client/engine.h"
#include "common/core/strings.h"
#include "treeview/cli/commands.h"
#include "treeview/query/describe.h"
#include "treeview/record/prober.h"

namespace chuhe::treeview {
namespace {

constexpr std::int64_t kDefaultProbeLimit = 1'000'000;

/// What a `record` command line asks for.
struct RecordJob {
  client::EngineSettings engine;
  protocol::SetPosition set_position;
  AnyPosition root;
  protocol::BanMoves banned;
  std::string limit;
  bool probes = false;
  std::size_t probe_limit = 0;
};

/// Runs one search on an engine that is ready, and writes its tree. The caller puts the engine's name before errors.
class Recording {
 public:
  Recording(const RecordJob& job, Process& engine, TreeWriter& writer) : job_(job), engine_(engine), writer_(writer) {}

  Result<SearchFacts> run(bool expects_trace) {
    facts_ = {.method = Method::Probe, .fen = job_.root.fen(), .limit = job_.limit};
    if (!expects_trace)
      if (const Result<> able = check_probe(engine_, job_.root); !able) return fail(able.error());
    engine_.send(to_line(job_.set_position));
    if (!job_.banned.moves.empty()) engine_.send(to_line(job_.banned));
    engine_.send("go " + job_.limit);
    Result<> done = listen();
    if (done && facts_.method == Method::Probe) done = probe(expects_trace);
    return done.map([&] { return facts_; });
  }

 private:
  Result<> listen() {
    constexpr auto kProgressInterval = std::chrono::milliseconds(200);
    constexpr int kLinesPerUpdate = 4096;
    for (std::int64_t number = 1; writer_.status();) {
      progress_.update([&] { return tr("depth {}, {} nodes recorded", depth_, with_commas(writer_.nodes())); });
      const TimePoint deadline = now() + kProgressInterval;
      for (int i = 0; i < kLinesPerUpdate; ++i, ++number) {
        const auto line = engine_.read_line(deadline);
        if (!line) return fail("{} during the search", line.error().message);
        if (!*line) break;
        const std::string& text = (*line)->text;
        if (!trace::is_trace(text) || job_.probes) {
          const Result<bool> ended = take_reply(text);
          if (!ended) return fail(ended.error());
          if (*ended) return {};
        } else if (const Result<> taken = take_trace(text); !taken) {
          return fail("wrote a faulty trace: line {} of its search: {}", number, taken.error().message);
        }
      }
    }
    return writer_.status();
  }

  Result<> take_trace(std::string_view line) {
    const bool is_first_line = facts_.method != Method::Trace;
    facts_.method = Method::Trace;
    if (is_first_line) return trace::check_header(line);
    return trace::parse_line(line, node_).and_then([&] { return writer_.add(node_); });
  }

  /// True once the search has ended.
  Result<bool> take_reply(std::string_view line) {
    const protocol::Reply reply = protocol::parse_reply(*job_.engine.protocol, line);
    if (const auto* message = std::get_if<protocol::Message>(&reply))
      progress_.message(tr("the engine says: {}", printable(message->text)));
    if (const auto* thinking = std::get_if<protocol::InfoLine>(&reply)) {
      depth_ = thinking->depth.value_or(depth_);
      if (thinking->nodes) facts_.reported_nodes = thinking->nodes;
    }
    const auto* best = std::get_if<protocol::BestMove>(&reply);
    if (best == nullptr) return false;
    if (best->move.empty()) return fail("gave no move");
    const Result<std::string> move = job_.root.read(best->move);
    if (!move) return fail("gave a bad move: {}", move.error().message);
    facts_.best = *move;
    return true;
  }

  Result<> probe(bool unchecked) {
    const auto show = [&](std::size_t count) {
      progress_.update([&] { return tr("{} positions probed", with_commas(std::int64_t(count))); });
    };
    return (unchecked ? check_probe(engine_, job_.root) : Result<>())
        .and_then([&] { return probe_tree(engine_, job_.root, facts_.best, job_.probe_limit, show); })
        .map([&](const ProbedTree& tree) {
          if (!tree.complete)
            progress_.message(tr("the TT holds more: raise --max-probes to get the farthest positions"));
          writer_.add(tree.nodes);
        });
  }

  const RecordJob& job_;
  Process& engine_;
  TreeWriter& writer_;
  cli::Progress progress_;
  SearchFacts facts_;
  trace::Node node_;
  int depth_ = 0;
};

template <Game G>
Result<SearchFacts> record_search(RecordJob job, TreeWriter& writer) {
  if (job.engine.is_qianhong) return fail("a Qianhong engine has neither a trace nor `probe`");
  if (!job.engine.protocol)
    job.engine.protocol = std::same_as<G, Xiangqi> ? protocol::Protocol::Ucci : protocol::Protocol::Uci;
  job.engine.options.insert(job.engine.options.begin(), {"usebook", "false"});
  const std::string program = printable(job.engine.launch.program);
  const auto blame = [&](const auto& fault) { return Error{fmt::format("{}: {}", program, fault.message)}; };
  if (job.engine.protocol == protocol::Protocol::XBoard) return fail("XBoard has neither a trace nor `probe`");
  if (const auto found = find_program(job.engine.launch.program); !found) return fail(found.error());

  auto engine = client::Engine<G>::start(job.engine);
  if (!engine && engine.error().kind == client::Failure::Kind::Stall)
    return fail("{}; a tree needs Chuhe's trace, or UCCI's `probe`", blame(engine.error()).message);
  if (!engine) return fail(blame(engine.error()));
  // Under UCI, whose hosts show every option to their users, Chuhe takes this one without declaring it.
  const bool traces = !job.probes && (engine->has_option("trace") || job.engine.protocol == protocol::Protocol::Uci);
  if (traces) engine->process().send(to_line(*job.engine.protocol, protocol::SetOption{"trace", "true"}));
  if (engine->has_option("promotion"))
    engine->process().send(to_line(*job.engine.protocol, protocol::SetOption{"promotion", "false"}));
  if (const auto ready = engine->new_game(); !ready) return fail(blame(ready.error()));

  Result<SearchFacts> facts = Recording(job, engine->process(), writer).run(traces);
  if (!facts) return fail(writer.status() ? blame(facts.error()) : facts.error());
  facts->engine = !job.engine.name.empty()       ? job.engine.name
                  : !engine->info().name.empty() ? engine->info().name
                                                 : program;
  return facts;
}

std::string read_limit(cli::Arguments& arguments) {
  arguments.exclude("depth", {"nodes", "go"});
  arguments.exclude("nodes", {"go"});
  if (const auto depth = arguments.integer("depth", 1, 200)) return fmt::format("depth {}", *depth);
  if (const auto nodes = arguments.integer("nodes", 1, 1'000'000'000'000)) return fmt::format("nodes {}", *nodes);
  const std::string words = join(split_words(arguments.value("go").value_or("")), " ");
  if (words.empty()) arguments.refuse(tr("give --depth, --nodes or --go"));
  return words;
}

Result<RecordJob> read_job(cli::Arguments& arguments) {
  const std::string limit = read_limit(arguments);
  const AnyPosition usual =
      with_game(cli::get_game(arguments), []<Game G>() { return AnyPosition(Position<G>::start()); });
  AnyPosition position = arguments.get("fen", AnyPosition::from_fen).value_or(usual);
  if (arguments.has("game") && position.game() != usual.game())
    arguments.refuse(tr("--fen: it is not a position of {}", usual.game()));
  const auto probe_limit = arguments.integer("max-probes", 1, 20 * kDefaultProbeLimit).value_or(kDefaultProbeLimit);
  if (!arguments.has("output")) arguments.refuse(tr("name the file to write with -o"));
  client::EngineSettings engine = cli::get_engine(arguments);
  if (arguments.fault()) return fail(*arguments.fault());

  const auto line = read_line(position, arguments.value("moves").value_or(""));
  if (!line) return fail("--moves: {}", line.error().message);
  const protocol::SetPosition set_position{position.fen(), *line};
  for (const std::string& move : *line) {
    if (move == trace::kNullMove) return fail("--moves: a game cannot contain a null move");
    position = *position.after(move);
  }
  if (position.legal_moves().empty())
    return fail("{} has no legal move, so there is nothing to search", position.mover());
  protocol::BanMoves banned;
  const std::string bans = arguments.value("ban").value_or("");
  for (const std::string_view word : split_words(bans)) {
    const Result<std::string> move = position.read(word);
    if (!move) return fail("--ban: {}", move.error().message);
    banned.moves.push_back(*move);
  }
  return RecordJob{std::move(engine),       set_position, position, banned, limit, arguments.has("probe"),
                   std::size_t(probe_limit)};
}

Result<int> run_record(cli::Arguments& arguments) {
  const Result<RecordJob> job = read_job(arguments);
  if (!job) return fail(job.error());
  const std::string path = *arguments.value("output");
  const auto writer = TreeWriter::create(path);
  if (!writer) return fail(writer.error());
  if (const Result<> named = cli::check_output_name(path, {".db", ".db3", ".sqlite", ".sqlite3"}); !named)
    return fail(named.error());
  return job->root.visit([&]<Game G>(const Position<G>&) { return record_search<G>(*job, **writer); })
      .and_then([&](const SearchFacts& facts) { return (*writer)->commit(facts); })
      .and_then([&] { return Tree::open(path, Notation::Chinese); })
      .map([&](const std::unique_ptr<Tree>& tree) {
        const SearchFacts& facts = tree->facts();
        cli::print_message(describe_search(*tree));
        if (facts.method == Method::Trace && facts.reported_nodes.value_or(facts.nodes) != facts.nodes)
          cli::print_message(tr("warning: the engine itself counted {} nodes", with_commas(*facts.reported_nodes)));
        return kExitDone;
      });
}

}  // namespace

cli::Command record_command() {
  return {
      .name = "record",
      .summary = "Run a search, and store its tree.",
      .description =
          "From Chuhe it takes a trace of every node. From any other UCCI engine that has `probe`, it rebuilds "
          "the tree from the transposition table (TT). The engine's book is turned off. The output may replace an "
          "older "
          "tree, but no other kind of file.",
      .options = {{"output", "DB", "the SQLite file to write", 'o'},
                  cli::kEngineOption,
                  {"game", "GAME", "xiangqi or chess (default: that of the FEN, or else xiangqi)"},
                  {"fen", "FEN", "the position (default: the usual start)"},
                  {"moves", "MOVES", "moves played from there before the search, in any notation"},
                  {"ban", "MOVES", "root moves that the engine may not play"},
                  {"depth", "N", "search to this depth"},
                  {"nodes", "N", "search this many nodes"},
                  {"go", "WORDS", "any other limit, as the words after `go`"},
                  {"probe", "", "probe the TT even if the engine has a trace"},
                  {"max-probes", "N", "stop probing after this many positions (default: 1000000)"}},
      .examples = {{"treeview record --depth 12 -o start.db", "Trace Chuhe's search of the start position."},
                   {"treeview record --game chess --moves e4 --depth 10 -o e4.db", "Trace a search of chess."},
                   {"treeview record --engine ./ELEEYE.EXE --depth 5 -o eleeye.db", "Read ElephantEye's TT."},
                   {"treeview record --engine option.pruning=none --depth 6 -o plain.db", "Trace plain alpha-beta."}},
      .run = run_record};
}

}  // namespace chuhe::treeview
