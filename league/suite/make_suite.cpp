// `league make-suite`: test positions from games, in which the move that was played is the answer.

#include "common/cli/output.h"
#include "common/cli/output_name.h"
#include "common/cli/record_batch.h"
#include "common/core/strings.h"
#include "common/notation/fen.h"
#include "common/text/name_key.h"
#include "league/cli/commands.h"
#include "league/eleeye/ini.h"

namespace chuhe::league {
namespace {

constexpr std::string_view kFateNames[] = {"win", "draw", "loss", "unknown"};
constexpr std::string_view kFateKeys[] = {"WinMove", "DrawMove", "LossMove", "UnknownMove"};

struct SuiteRecipe {
  std::vector<std::string> paths;
  std::string output = "-";
  std::array<bool, 4> fates{true, true, true, true};  ///< as in `kFateNames`
  std::vector<std::string> players;                   ///< starts of names, as keys
  int skip_head = 0;
  int skip_tail = 0;
  bool classic = false;

  bool takes(Color color, Outcome outcome, std::string_view name) const {
    const int fate = outcome == Outcome::Ongoing ? 3 : outcome == Outcome::Draw ? 1 : outcome == win_for(color) ? 0 : 2;
    const std::string key = name_key(name);
    return fates[fate] &&
           (players.empty() || std::ranges::any_of(players, [&](const auto& start) { return key.starts_with(start); }));
  }
};

Result<SuiteRecipe> read_recipe(const std::string& path) {
  return IniFile::read(path).map([](const IniFile& file) {
    SuiteRecipe recipe{.paths = {file.resolve(file.text("Folder"))},
                       .output = file.text("Output").empty() ? "-" : file.resolve(file.text("Output")),
                       .skip_head = file.number("SkipHead", 0, 100, 0),
                       .skip_tail = file.number("SkipTail", 0, 100, 0),
                       .classic = true};
    for (std::size_t fate = 0; fate < recipe.fates.size(); ++fate) recipe.fates[fate] = file.is_on(kFateKeys[fate]);
    for (const IniFile::Entry& entry : file.all("Player")) recipe.players.push_back(name_key(entry.value));
    std::vector<std::string_view> keys = split_words("Folder Output SkipHead SkipTail Player");
    keys.insert(keys.end(), std::begin(kFateKeys), std::end(kFateKeys));
    for (const std::string& remark : file.remarks(keys)) cli::print_message(remark);
    return recipe;
  });
}

Result<SuiteRecipe> get_recipe(cli::Arguments& arguments) {
  const std::vector<std::string>& operands = arguments.operands();
  Result<SuiteRecipe> recipe =
      operands.size() == 1 && IniFile::is_named_so(operands[0])
          ? read_recipe(operands[0])
          : cli::paths_or_stdin(operands).map([](const auto& paths) { return SuiteRecipe{paths}; });
  if (!recipe) return recipe;
  recipe->output = arguments.value("output").value_or(recipe->output);
  recipe->skip_head = int(arguments.integer("skip-head", 0, 10'000).value_or(recipe->skip_head));
  recipe->skip_tail = int(arguments.integer("skip-tail", 0, 10'000).value_or(recipe->skip_tail));
  recipe->classic = recipe->classic || arguments.has("classic");
  std::ranges::transform(arguments.values("by"), back_inserter(recipe->players), name_key);
  if (const std::optional<std::string> list = arguments.value("moves-of")) {
    recipe->fates = {};
    for (const std::string_view name : split(*list, ',')) {
      if (const Result<int> fate = parse_choice<int>(name, kFateNames, "a result"))
        recipe->fates[*fate] = true;
      else
        arguments.refuse("--moves-of: " + fate.error().message);
    }
  }
  if (arguments.fault()) return fail(*arguments.fault());
  return recipe;
}

/// A game from a start that breaks the rules gives nothing, since no engine could be asked.
template <Game G>
std::string suite_lines(const SuiteRecipe& recipe, const Record<G>& record, std::string name, std::size_t index) {
  const ByColor<std::string_view> players{record.tags[G::color_name(Color::White)], record.tags["Black"]};
  ByColor<bool> taken{};
  for (const Color color : kColors) taken[color] = recipe.takes(color, record.result, players[color]);
  Result<Position<G>> pos = Position<G>::from_setup(record.start);
  const std::vector<typename G::Move> moves = record.tree.main_line();
  std::string id = name;
  std::ranges::replace(id, '"', '\'');
  std::string lines;
  for (int ply = 0; pos && ply < std::ssize(moves) - recipe.skip_tail && pos->is_legal(moves[ply]); ++ply) {
    if (ply >= recipe.skip_head && taken[pos->side_to_move()]) {
      const std::string fen = to_fen(*pos);
      const std::vector<std::string_view> fields = split_words(fen);
      lines += recipe.classic
                   ? fmt::format("{} {}\n", moves[ply].name(), join(std::span(fields).first(2), " "))
                   : fmt::format("{} bm {}; id \"{} game {} ply {}\";\n", join(std::span(fields).first(4), " "),
                                 write_move(*pos, moves[ply], std::same_as<G, Chess> ? Notation::San : Notation::Iccs),
                                 id, index, ply + 1);
    }
    pos = pos->after(moves[ply]);
  }
  if (!recipe.classic || lines.empty()) return lines;
  return fmt::format("; {}: {}{} {} {}{}\n{}", name, taken[Color::White] ? "-> " : "", printable(players[Color::White]),
                     record.result == Outcome::Ongoing ? "?-?" : to_string(record.result),
                     printable(players[Color::Black]), taken[Color::Black] ? " <-" : "", lines);
}

Result<int> make_suite(cli::Arguments& arguments) {
  const cli::BatchOptions options = cli::get_batch_options(arguments);
  const Result<SuiteRecipe> recipe = get_recipe(arguments);
  if (!recipe) return fail(recipe.error());
  cli::Inputs inputs = cli::find_inputs(recipe->paths);
  for (const cli::InputFile& file : inputs.files)
    if (const Result<> spared = cli::spare_input(recipe->output, file.path);
        !spared && (file.named || has_record_extension(file.path)))
      return fail(spared.error());
  std::erase_if(inputs.files,
                [](const cli::InputFile& file) { return !file.named && !has_record_extension(file.path); });
  if (const Result<> named = cli::check_output_name(arguments.value("output").value_or(""), {".epd", ".fen"}); !named)
    return fail(named.error());
  Result<cli::Output> output = cli::Output::open(recipe->output);
  if (!output) return fail(output.error());

  cli::RecordBatch batch(inputs, options);
  std::size_t positions = 0;
  const Result<> read = batch.run([&](std::size_t file, const RecordEntry& entry) {
    const std::string name = printable(inputs.files[file].relative());
    std::string lines =
        std::visit([&](const auto& record) { return suite_lines(*recipe, record, name, entry.index); }, *entry.record);
    const std::size_t size = lines.size();
    const auto write = [&, lines = std::move(lines)] {
      positions += std::ranges::count(lines, '\n') - (lines.starts_with(';') ? 1 : 0);
      if (const Result<> written = output->write(lines); !written) batch.stop(written.error());
    };
    return cli::Step{write, size};
  });
  if (!read) return fail(read.error());
  if (positions == 0) return fail("no position was chosen, of {}", batch.summary());
  if (!options.quiet)
    cli::print_message(fmt::format("{} from {}", cli::count_of(positions, "position"), batch.summary()));
  return output->commit().map([&] { return batch.exit_status(); });
}

}  // namespace

cli::Command make_suite_command() {
  return {.name = "make-suite",
          .summary = "Make test positions from games.",
          .operands = "PATH...",
          .description =
              "The move that was played is each position's answer. PATH is a record file, a folder, or "
              "ElephantEye's MAKETEST.INI.",
          .options = cli::with_batch_options(
              {{"moves-of", "LIST", "only of the sides with these results: win, draw, loss, unknown"},
               {"by", "NAME", "only of the sides whose names start so", 0, true},
               {"skip-head", "PLIES", "to leave out at the start of a game"},
               {"skip-tail", "PLIES", "to leave out at its end"},
               {"classic", "", "ElephantEye's test file in place of EPD"},
               kOutputOption}),
          .examples = {{"league make-suite games/ --moves-of win --skip-head 20 -o winners.epd",
                        "Collect the winners' moves."}},
          .run = make_suite};
}

}  // namespace chuhe::league
