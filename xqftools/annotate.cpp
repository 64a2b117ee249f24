#include "common/review/annotate.h"

#include <atomic>

#include "common/cli/engine_options.h"
#include "common/cli/inputs.h"
#include "common/cli/record_options.h"
#include "common/client/pool.h"
#include "common/core/strings.h"
#include "common/core/translation.h"
#include "common/review/engine_review.h"
#include "xqftools/commands.h"
#include "xqftools/convert.h"
#include "xqftools/search/theory.h"

namespace chuhe::xqftools {
namespace {

/// An engine that ignores its limit is told to stop after this time.
constexpr std::chrono::minutes kLongestSearch{10};

/// Reviews games on any number of threads, each with an engine of its own.
class Annotator {
 public:
  Annotator(client::EngineSettings settings, cli::SearchLimits effort, review::AnnotationStyle style,
            xiangqi::Rules rules)
      : name_(settings.name), effort_(effort), style_(style), rules_(rules, {}), engines_(std::move(settings)) {}

  template <Game G>
  EditReport annotate(Record<G>& record, Notation notation) {
    const auto refuse = [](const Error& why) {
      return EditReport{.error = Error{tr("not reviewed: {}", why.message)}};
    };
    const Result<History<G>> game = review::main_history(record);
    if (!game) return refuse(game.error());
    if (game->plies() == 0) return {};
    Result<client::Engine<G>> engine = take_engine<G>();
    if (!engine) return any_started_ ? refuse(engine.error()) : EditReport{.error = engine.error(), .fatal = true};

    const std::string name = name_.empty() ? engine->info().name : name_;
    const auto reviewed = review::review_with_engine<G>(
        *game, *engine,
        {request_for(*engine), kLongestSearch + effort_.move_time.value_or(client::milliseconds()),
         std::get<typename G::Rules>(rules_)});
    if (!reviewed) return refuse(reviewed.error());
    engines_.give_back(std::move(*engine));

    review::AnnotationStyle style = style_;
    style.notation = notation;
    review::annotate(record, *reviewed, name, style);
    EditReport report;
    const review::Language spoken = thread_wording().translator ? review::Language::Chinese : style.language;
    for (const Color player : kColors) report.remarks.push_back(summary_text(record, *reviewed, player, spoken));
    return report;
  }

 private:
  template <Game G>
  client::Request<G> request_for(const client::Engine<G>& engine) const {
    client::Request<G> request{effort_.depth, effort_.nodes, effort_.move_time};
    if (request.is_limited()) return request;
    request.nodes = review::kUsualNodes;
    // XBoard has no limit of nodes.
    return engine.check(request) ? request : client::Request<G>{.move_time = std::chrono::seconds(1)};
  }

  template <Game G>
  Result<client::Engine<G>> take_engine() {
    Result<client::Engine<G>> engine = engines_.take<G>();
    if (!engine) return engine;
    if (const auto possible = engine->check(request_for(*engine)); !possible)
      return fail("{}", possible.error().message);
    any_started_ = true;
    // A book move has no score. An engine that lacks one of these options is used as it is.
    if (engine->has_option("OwnBook")) (void)engine->set_option({"OwnBook", "false"});
    if (const auto set = std::get<xiangqi::Rules>(rules_).set; set != xiangqi::Rules().set)
      (void)engine->set_option({"Repetition Rule", std::string(to_string(set))});
    return engine;
  }

  const std::string name_;
  const cli::SearchLimits effort_;
  const review::AnnotationStyle style_;
  const std::tuple<Xiangqi::Rules, Chess::Rules> rules_;
  client::EnginePool engines_;
  std::atomic<bool> any_started_ = false;
};

Result<int> run_annotate(cli::Arguments& arguments) {
  const review::AnnotationStyle style{
      .language = arguments.get("language", review::parse_language).value_or(review::Language::English),
      .line_plies = int(arguments.integer("line-plies", 0, 100).value_or(review::AnnotationStyle().line_plies))};
  const xiangqi::Rules rules{arguments.get("rules", xiangqi::parse_rule_set).value_or(xiangqi::RuleSet::Asian)};
  Annotator annotator(cli::get_engine(arguments), cli::get_search_limits(arguments), style, rules);
  const bool reviews = !arguments.has("no-engine");
  arguments.exclude("no-engine", {"engine", "nodes", "depth", "movetime"});
  if (!reviews && !arguments.has("reference")) arguments.refuse(tr("--no-engine needs --reference"));
  if (arguments.fault()) return fail(*arguments.fault());
  std::optional<TheoryMarker> theory;
  if (const std::optional<std::string> path = arguments.value("reference")) {
    Result<collection::GameDatabase> reference =
        cli::check_output_is_not_input(arguments.value("output").value_or("-"), *path).and_then([&] {
          return open_reference(*path);
        });
    if (!reference) return fail(reference.error());
    theory.emplace(std::move(*reference), style);
  }
  const Edit edit = [&](AnyRecord& any, const WriteOptions& options) {
    const Notation notation = options.effective_notation();
    EditReport report;
    if (reviews) report = std::visit([&](auto& record) { return annotator.annotate(record, notation); }, any);
    if (report.error || !theory) return report;
    const Result<std::string> remark = theory->mark(any, notation);
    if (!remark) return EditReport{.error = remark.error(), .fatal = true};
    if (!remark->empty()) report.remarks.push_back(*remark);
    return report;
  };
  return convert(arguments, {.keep_notation = true, .edit = edit});
}

}  // namespace

cli::Command annotate_command() {
  cli::Command command{
      .name = "annotate",
      .summary = "Review games with an engine.",
      .operands = "PATH...",
      .description =
          "Adds a score after every move of each game's main line, and a summary for each player. A move that lowers "
          "its player's winning chances by 5, 10 or 15 percentage points is marked as an inaccuracy (?!), a mistake "
          "(?) "
          "or a blunder (?\?), and a better line is added as a variation. The game's own comments and variations "
          "stay.\n"
          "Input and output work as in 'convert', except that PGN keeps its notation unless --notation is given.",
      .options = {cli::kEngineOption,
                  {"nodes", "N", "search this many nodes in each position (default: 200000)"},
                  {"depth", "PLIES", "search each position to this depth"},
                  {"movetime", "MS", "search each position for this many milliseconds"},
                  {"reference", "DB", "mark where the games of this database end, and what they played instead"},
                  {"no-engine", "", "with --reference: only mark that"},
                  {"line-plies", "N", "show this many plies of each better line (default: 8)"},
                  {"language", "LANG", "write the comments in en (default) or zh"},
                  {"rules", "RULES", "judge repetitions by the asian (default), computer or eleeye rules"}},
      .examples = {{"xqftools annotate game.xqf -o reviewed.pgn", "Find out where a game went wrong."},
                   {"xqftools annotate games/ -o reviewed/ --language zh --nodes 2000000", "Review a folder in depth."},
                   {"xqftools annotate game.xqf --reference all.db -o reviewed.pgn", "Also mark where theory ends."},
                   {"xqftools annotate game.pgn --engine pikafish --engine option.Threads=4 --movetime 500",
                    "Use another engine."}},
      .run = run_annotate};
  for (const cli::Option& option : convert_command().options) command.options.push_back(option);
  return command;
}

}  // namespace chuhe::xqftools
