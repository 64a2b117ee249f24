#include "treeview/cli/commands.h"

#include "common/cli/inputs.h"
#include "common/cli/output.h"
#include "common/cli/output_name.h"
#include "common/cli/shared_options.h"
#include "common/core/strings.h"
#include "common/system/interrupt.h"
#include "common/web/options.h"
#include "treeview/query/describe.h"
#include "treeview/query/export.h"
#include "treeview/query/reports.h"
#include "treeview/query/why.h"
#include "treeview/server/site.h"

namespace chuhe::treeview {
namespace {

constexpr std::int64_t kLargestNumber = std::int64_t(1) << 50;

constexpr cli::Option kNotation{"notation", "NAME",
                                "chinese (default), traditional, wxf, iccs or san; chess has iccs and san"};
constexpr cli::Option kIteration{"iteration", "N",
                                 "start in this iteration of a trace (default: the last complete one)"};
constexpr cli::Option kNode{"node", "N", "start at the node with this number, or at `top` for all iterations"};
constexpr cli::Option kMoves{"moves", "MOVES", "follow these moves first, in any notation; `pass` is a null move"};
constexpr cli::Option kMinNodes{"min-nodes", "N", "leave out subtrees with fewer nodes"};

Result<std::unique_ptr<Tree>> open_tree(cli::Arguments& arguments, std::size_t operand) {
  const Notation notation = arguments.get("notation", parse_notation).value_or(Notation::Chinese);
  if (arguments.fault()) return fail(*arguments.fault());
  return Tree::open(arguments.operands()[operand], notation);
}

Result<TreeNode> find_node(Tree& tree, std::string_view text) {
  if (text == "top") return tree.top();
  const Result<Id> id = parse_integer(text.substr(int(text.starts_with('#'))), 1, tree.top().id);
  if (!id) return fail("--node: {}", id.error().message);
  const std::vector<TreeNode> path = tree.path_to(*id);
  if (const Result<> read = tree.status(); !read) return fail(read.error());
  if (path.empty()) return fail("there is no node {}", *id);
  return path.back();
}

/// The node that --node or --iteration names, and then --moves.
Result<TreeNode> find_start(Tree& tree, cli::Arguments& arguments) {
  arguments.exclude("node", {"iteration"});
  const auto iteration = arguments.integer("iteration", 1, 1000);
  if (arguments.fault()) return fail(*arguments.fault());
  const Result<TreeNode> from =
      arguments.has("node") ? find_node(tree, *arguments.value("node")) : root_of(tree, iteration);
  if (!from) return fail(from.error());
  const auto line = read_line(from->position, arguments.value("moves").value_or(""));
  if (!line) return fail("--moves: {}", line.error().message);
  const bool may_change_pass = !line->empty() && !arguments.has("node");
  const auto [end, length] = follow(tree, may_change_pass ? pass_for(tree, *from, line->front()) : *from, *line);
  if (length < line->size() && !iteration && !arguments.has("node"))
    if (std::optional<TreeNode> earlier = follow_in_any_pass(tree, *line)) return std::move(*earlier);
  if (const Result<> read = tree.status(); !read) return fail(read.error());
  if (length < line->size())
    return fail("--moves: ply {}, {}, is not in the tree; `treeview why` tells the reason", length + 1,
                (*line)[length]);
  return end;
}

/// Runs a command on its one tree, from the node that the options name.
template <class Run>
auto on_tree(Run run, bool takes_more_operands = false) {
  return [=](cli::Arguments& arguments) -> Result<int> {
    if (arguments.operands().empty()) return arguments.usage_error(tr("name the file of a recorded tree"));
    if (arguments.operands().size() > 1 && !takes_more_operands)
      return arguments.usage_error(
          tr("{} is one operand too many; put a value with spaces in quotes", in_quotes(arguments.operands()[1])));
    const auto tree = open_tree(arguments, 0);
    if (!tree) return fail(tree.error());
    return find_start(**tree, arguments)
        .and_then([&](const TreeNode& from) { return run(arguments, **tree, from); })
        .map([] { return kExitDone; });
  };
}

Result<> print(const std::string& text) { return cli::write_output("-", text); }

Result<SubtreeLimits> read_limits(cli::Arguments& arguments, int default_levels) {
  const SubtreeLimits limits{int(arguments.integer("levels", 0, trace::kDeepestLevel).value_or(default_levels)),
                             arguments.integer("min-nodes", 0, kLargestNumber).value_or(0)};
  return arguments.fault() ? Result<SubtreeLimits>(fail(*arguments.fault())) : limits;
}

Result<> run_show(cli::Arguments& arguments, Tree& tree, const TreeNode& from) {
  return read_limits(arguments, 1)
      .and_then([&](const SubtreeLimits& limits) { return show(tree, from, limits); })
      .and_then(print);
}

Result<> run_why(cli::Arguments& arguments, Tree& tree, const TreeNode& from) {
  std::string words;
  for (const std::string& operand : std::span(arguments.operands()).subspan(1)) words += operand + ' ';
  return read_line(from.position, words).and_then([&](const std::vector<std::string>& line) {
    const Explanation answer = explain(tree, from, line);
    std::string text = fmt::format("{}\n{}\n\n{}\n", describe_search(tree), answer.place, answer.verdict);
    for (const std::string& paragraph : answer.paragraphs) text += '\n' + paragraph + '\n';
    text += '\n' + describe_unit(tree) + '\n';
    return tree.status().and_then([&] { return print(text); });
  });
}

Result<> run_stats(cli::Arguments& /*arguments*/, Tree& tree, const TreeNode& /*from*/) {
  return stats(tree).and_then(print);
}

Result<int> run_diff(cli::Arguments& arguments) {
  if (arguments.operands().size() != 2) return arguments.usage_error(tr("name the files of two recorded trees"));
  const auto a = open_tree(arguments, 0);
  const auto b = open_tree(arguments, 1);
  if (!a || !b) return fail((a ? b : a).error());
  return diff(**a, **b).and_then(print).map([] { return kExitDone; });
}

Result<> run_export(cli::Arguments& arguments, Tree& tree, const TreeNode& from) {
  const std::string path = arguments.value("output").value_or("-");
  std::optional<ExportFormat> format = arguments.get("to", parse_export_format);
  if (const auto implied = parse_export_format(path.substr(path.rfind('.') + 1)); !format && implied) format = *implied;
  if (!format) arguments.refuse(tr("give --to, or an output that ends in .dot, .json or .pgn"));
  if (Result<> spared = cli::check_output_is_not_input(path, tree.database().path()); !spared) return spared;
  const unsigned threads = cli::get_threads(arguments);
  const Result<SubtreeLimits> limits = read_limits(arguments, 2);
  if (!limits) return fail(limits.error());
  constexpr std::string_view kExtensions[] = {".dot", ".json", ".pgn"};
  if (Result<> named = cli::check_output_name(path, {kExtensions[int(*format)]}); !named) return named;

  Result<cli::Output> output = cli::Output::open(path);
  if (!output) return fail(output.error());
  return export_tree(tree, from, *limits, *format, threads, [&](std::string_view text) { return output->write(text); })
      .and_then([&] { return output->commit(); });
}

Result<> run_serve(cli::Arguments& arguments, Tree& tree, const TreeNode& from) {
  const web::ServerOptions address = web::get_server_options(arguments);
  if (arguments.fault()) return fail(*arguments.fault());
  const auto server = web::Server::start(make_site(tree, from.id), address);
  if (!server) return fail(server.error());
  return print(tr("The tree is at {} (Ctrl+C stops)", server->url()) + '\n').map(wait_for_interrupt);
}

cli::Command show_command() {
  return {
      .name = "show",
      .summary = "Print a subtree.",
      .operands = "DB",
      .description =
          "A row has the move, its depth and its result. Scores and windows are for the side that made the move. "
          "A trace lists moves in the order tried, once for each search of them.",
      .options = {kMoves, kIteration, kNode, {"levels", "N", "how far down to go (default: 1)"}, kMinNodes, kNotation},
      .examples = {{"treeview show start.db --moves h2e2", "List what was tried after a move."},
                   {"treeview show start.db --levels 9 --min-nodes 2000", "See where the nodes went."}},
      .run = on_tree(run_show)};
}

cli::Command why_command() {
  return {.name = "why",
          .summary = "Explain what the search did with a line, and what decided its score.",
          .operands = "DB [MOVE...]",
          .description =
              "Follows the moves, in any notation, and names the refutation or the rule that ended them. After a TT "
              "cutoff, it continues in the search that stored the entry. Without moves it explains the best line.",
          .options = {kIteration, kNode, kNotation},
          .examples = {{"treeview why start.db 炮二进七", "Why not take the horse?"}},
          .run = on_tree(run_why, true)};
}

cli::Command stats_command() {
  return {.name = "stats",
          .summary = "Show branching factors, cutoff rates, and how often each pruning rule applies.",
          .operands = "DB",
          .description = "Prints a table by iteration, one by remaining depth, and one by rule and depth.",
          .options = {kNotation},
          .examples = {{"treeview stats start.db", "See how well moves are ordered and pruned."}},
          .run = on_tree(run_stats)};
}

cli::Command diff_command() {
  return {
      .name = "diff",
      .summary = "Find where two searches first differ.",
      .operands = "DB DB",
      .description =
          "For two traces of one position, it shows the first thing that they did differently, and their results by "
          "iteration. For two probed trees, it shows the difference that is nearest to the root.",
      .options = {kNotation},
      .examples = {{"treeview diff before.db after.db", "Find why a refactoring changed the node count."}},
      .run = run_diff};
}

cli::Command export_command() {
  return {.name = "export",
          .summary = "Write a subtree as Graphviz, JSON, or PGN with variations.",
          .operands = "DB",
          .description = "PGN has the last search of each move, with the best as the main line, and no null moves.",
          .options = {{"output", "FILE", "where to write (default: the standard output)", 'o'},
                      {"to", "FORMAT", "dot, json or pgn (default: by the output's extension)"},
                      kMoves,
                      kIteration,
                      kNode,
                      {"levels", "N", "how far down to go (default: 2)"},
                      {"threads", "N", "work on this many threads (default: one for each processor)", 'j'},
                      kMinNodes,
                      kNotation},
          .examples = {{"treeview export start.db --to dot --levels 9 --min-nodes 500 | dot -Tsvg > tree.svg",
                        "Draw the large branches."},
                       {"treeview export start.db --levels 6 -o tree.pgn", "Browse the tree in any viewer of games."}},
          .run = on_tree(run_export)};
}

cli::Command serve_command() {
  return {.name = "serve",
          .summary = "Browse a tree in a web page.",
          .operands = "DB",
          .description = "Prints the page's address, and serves until interrupted.",
          .options = {web::kPortOption, web::kListenOption, kMoves, kIteration, kNode, kNotation},
          .examples = {{"treeview serve start.db --port 8080", "Then open http://127.0.0.1:8080/."}},
          .run = on_tree(run_serve)};
}

}  // namespace

cli::Program program() {
  return {.name = "treeview",
          .summary = "Record an engine's search tree, and look inside it.",
          .description = "Exit status: 0 if all was done, 2 if nothing could be done.",
          .commands = {record_command(), show_command(), why_command(), stats_command(), diff_command(),
                       export_command(), serve_command()}};
}

}  // namespace chuhe::treeview
