#include <chrono>

#include "bookmaker/cli/commands.h"
#include "bookmaker/cli/engine_pool.h"
#include "bookmaker/cli/position_options.h"
#include "bookmaker/cli/scores/statistics_options.h"
#include "bookmaker/formats/book_io.h"
#include "bookmaker/growth/frontier.h"
#include "common/bookmaking/canonical_key.h"
#include "common/cli/ordered_work.h"
#include "common/cli/progress.h"
#include "common/core/strings.h"
#include "common/rules/names.h"
#include "common/system/interrupt.h"

namespace chuhe::bookmaker {
namespace {

using std::chrono::steady_clock;

/// A round has this share of the positions so far as its searches, so that backing up takes a small part of the time.
/// It does not depend on the number of threads, and so neither does the result.
constexpr std::size_t kPositionsPerSearch = 32;
constexpr std::size_t kSmallestRound = 16;
constexpr std::chrono::seconds kSaveInterval{5};

/// What a `grow` command line asks for.
struct GrowOptions {
  EnginePoolOptions engine;
  GrowthLimits limits;
  std::size_t positions = 0;
  std::optional<std::chrono::duration<double, std::ratio<3600>>> time;
};

/// One run of `grow`: rounds of searches, with the scores backed up after each.
template <Game G>
class Grower {
 public:
  Grower(ScoredGraph<G>& graph, const Position<G>& root, const GrowOptions& options)
      : graph_(graph),
        root_(canonical_position(root)),
        options_(options),
        known_at_start_(graph.nodes().size()),
        engines_(options.engine) {}

  /// What has been searched is saved even if it fails.
  Result<int> run() {
    while (status_ && !is_stopped() && added() < options_.positions) {
      const std::vector<GrowthSearch<G>> searches = plan_round();
      if (searches.empty()) {
        progress_.message(tr("no line is left to extend within --max-plies and --max-score"));
        break;
      }
      search_all(searches);
      graph_.back_up();
      if (steady_clock::now() - saved_ >= kSaveInterval) save();
    }
    progress_.clear();
    if (const std::uint32_t root = root_node(); root != kNoChild) graph_.make_root(root);
    save();
    return status_.map([&] { return interrupt_.exit_status(kExitDone); });
  }

  std::size_t added() const { return graph_.nodes().size() - known_at_start_; }
  std::size_t searches() const { return searches_; }
  std::uint32_t root_node() const { return graph_.find(book::canonical_key(root_)); }

 private:
  bool is_stopped() const {
    return interrupt_.signal() != 0 || (options_.time && steady_clock::now() - started_ >= *options_.time);
  }

  std::vector<GrowthSearch<G>> plan_round() {
    if (root_node() == kNoChild) return {{root_}};
    graph_.make_root(root_node());
    std::vector<GrowthSearch<G>> searches = next_searches(
        graph_, root_node(), options_.limits, std::max(kSmallestRound, graph_.nodes().size() / kPositionsPerSearch));
    std::size_t count = 0;
    for (std::size_t left = options_.positions - added(); count < searches.size() && left > 0; ++count)
      left -= searches[count].among.empty() ? 1 : 0;
    searches.erase(searches.begin() + std::ptrdiff_t(count), searches.end());
    return searches;
  }

  void search_all(const std::vector<GrowthSearch<G>>& searches) {
    const bool by_shard = shards_have_parted(graph_, options_.limits.shard);
    cli::run_in_order(searches.size(), options_.engine.threads, [&](std::size_t index, const cli::StepSink& emit) {
      if (has_failed_ || is_stopped()) return;
      const GrowthSearch<G>& search = searches[index];
      emit({[this, &search, by_shard, found = engines_.search(search.position, search.among)] {
        if (found)
          note(search, *found, by_shard);
        else if (interrupt_.signal() == 0)
          stop(found.error());
      }});
    });
  }

  void note(const GrowthSearch<G>& search, const EngineVerdict<G>& found, bool by_shard) {
    const std::uint32_t node = graph_.add(search.position, {.key = book::canonical_key(search.position),
                                                            .nodes = options_.engine.effort.nodes.value_or(0),
                                                            .searched = found.score,
                                                            .score = found.score,
                                                            .by_shard = by_shard});
    if (found.best) graph_.add_choice(node, found.best, found.score);
    ++searches_;
    if (steady_clock::now() - saved_ >= kSaveInterval) save();
    progress_.update([&] { return tr("new positions: {}; searches: {}", added(), searches_); });
  }

  void save() {
    if (const Result<> saved = graph_.save(); !saved) stop(saved.error());
    saved_ = steady_clock::now();
  }

  void stop(const Error& error) {
    if (status_) status_ = fail(error);
    has_failed_ = true;
  }

  ScoredGraph<G>& graph_;
  Position<G> root_;
  const GrowOptions& options_;
  std::size_t known_at_start_;
  Interrupt interrupt_;
  EnginePool<G> engines_;
  cli::Progress progress_;
  steady_clock::time_point started_ = steady_clock::now();
  steady_clock::time_point saved_ = started_;
  std::size_t searches_ = 0;
  std::atomic<bool> has_failed_ = false;
  Result<> status_;
};

template <Game G>
Result<int> grow(const BookFile<G>& book, const cli::Arguments& arguments, const GrowOptions& options) {
  const Result<History<G>> root = get_book_position<G>(arguments);
  if (!root) return fail(root.error());
  const std::string path = arguments.value("stats").value_or("");
  const auto statistics = open_statistics_for<G>(path, store::Access::Create);
  if (!statistics) return fail(statistics.error());
  (*statistics)->wait_long_for_locks();
  Result<ScoredGraph<G>> graph = ScoredGraph<G>::load(**statistics, &book);
  if (!graph) return fail(graph.error());

  Grower<G> grower(*graph, root->current(), options);
  Result<int> status = grower.run();
  if (grower.root_node() == kNoChild) return status;
  cli::print_message(tr("new positions: {}; searches: {}", grower.added(), grower.searches()));
  cli::print_message(describe_scores(path, graph->nodes().size()));
  cli::print_message(tr("the root scores {} for {}", score_text(graph->nodes()[grower.root_node()].score),
                        side_name<G>(root->current().side_to_move())));
  if (status && options.limits.shard.count == 1)
    cli::print_message(tr("to cut the grown book: bookmaker build --stats {} --base {} -o NEW{}", printable(path),
                          printable(arguments.operands().front()), extension_of(book.kind())));
  return status;
}

Result<Shard> parse_shard(std::string_view text) {
  const std::vector<std::string_view> parts = split(text, '/');
  const Result<std::int64_t> count = parse_integer(parts.back(), 1, 100'000);
  const Result<std::int64_t> number = parse_integer(parts.front(), 1, count.value_or(1));
  if (parts.size() != 2 || !count || !number) return fail("{} is not K/N with K from 1 to N", in_quotes(text));
  return Shard{int(*number), int(*count)};
}

Result<int> run_grow(cli::Arguments& arguments) {
  GrowOptions options{
      .engine = get_engine_options(arguments),
      .limits = {.policy = {get_temperature(arguments), arguments.get("side", cli::parse_side)},
                 .max_ply = int(arguments.integer("max-plies", 1, 2000).value_or(40)),
                 .max_score = int(arguments.integer("max-score", 1, kWinScore).value_or(500)),
                 .shard = arguments.get("shard", parse_shard).value_or(Shard())},
      .positions = std::size_t(arguments.integer("positions", 1, 1'000'000'000).value_or(1'000'000'000))};
  if (const std::optional<double> hours = arguments.decimal("hours", 0, 100'000)) options.time.emplace(*hours);
  if (!arguments.has("stats")) arguments.refuse(tr("name the database for the scores with --stats"));
  return with_book(arguments, [&](const auto& book) { return grow(book, arguments, options); });
}

}  // namespace

cli::Command grow_command() {
  return {
      .name = "grow",
      .summary = "Have an engine extend a book's lines, and back its scores up by minimax.",
      .operands = "BOOK",
      .description =
          "It extends the lines that are likeliest to be played and nearest to best. The scores go into the database, "
          "whose games tell it which replies are likely; a database that does not exist is made. BOOK is not changed: "
          "'bookmaker build --stats DB --base BOOK' cuts the grown book. Without --positions or --hours it runs until "
          "Ctrl-C. Run it "
          "again to go on, even after a kill.",
      .options = with_position_options(with_engine_options(
          {{"stats", "DB", "the database that keeps the scores"},
           {"positions", "N", "stop after N new positions"},
           {"hours", "H", "stop after this time, such as 8 or 0.5"},
           {"side", "SIDE", "grow a book for red (white) or black only"},
           {"max-plies", "N", "end each line after N plies (default: 40)"},
           {"max-score", "CP", "end a line once either side leads by more (default: 500)"},
           kTemperatureOption,
           {"shard", "K/N", "grow the Kth of N parts, in a copy of the database; 'bookmaker merge' joins them"}})),
      .examples = {{"bookmaker grow BOOK.DAT --stats games.db --nodes 100000 --positions 20",
                    "Score the 20 positions that matter most."}},
      .run = run_grow};
}

}  // namespace chuhe::bookmaker
