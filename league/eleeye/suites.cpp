#include "league/eleeye/suites.h"

#include "common/cli/output.h"
#include "common/core/strings.h"
#include "common/text/name_key.h"
#include "league/eleeye/ini.h"

namespace chuhe::league {
namespace {

/// MAKETEST.INI's switches, in the order of `SideResult`.
constexpr std::string_view kSideResultKeys[] = {"WinMove", "DrawMove", "LossMove", "UnknownMove"};

/// The board and the side to move, which is all that ElephantEye writes of a FEN.
std::string_view short_fen(std::string_view fen) { return fen.substr(0, fen.find(' ') + 2); }

/// The table that UCCITEST prints.
class UccitestTable final : public SuiteTable {
 public:
  explicit UccitestTable(bool shows_nodes) : shows_nodes_(shows_nodes) {}

  std::string head() const override {
    return fmt::format("    No Base Test Result{} Position (FEN)\n{}\n", shows_nodes_ ? "    Nodes" : "",
                       std::string(51, '='));
  }

  std::string row(const SuiteRow& row) const override {
    return fmt::format("{:6} {:4} {:4} {:6}{} {}\n", row.number, row.expected, row.played, row.verdict,
                       nodes_cell(row.nodes), short_fen(row.fen));
  }

  std::string foot(const SuiteTotals& totals) const override {
    return fmt::format("{}\n Total {:9} Hits  {}\n", std::string(50, '='), totals.hits, nodes_cell(totals.nodes));
  }

 private:
  std::string nodes_cell(std::int64_t nodes) const { return shows_nodes_ ? fmt::format(" {:8}", nodes) : ""; }

  bool shows_nodes_;
};

std::string maketest_lines(const ChosenPositions& chosen) {
  if (chosen.entries.empty()) return "";
  std::string lines = fmt::format("; {}: {}{} {} {}{}\n", chosen.file, chosen.is_chosen[Color::White] ? "-> " : "",
                                  printable(chosen.players[Color::White]),
                                  chosen.result == Outcome::Ongoing ? "?-?" : to_string(chosen.result),
                                  printable(chosen.players[Color::Black]), chosen.is_chosen[Color::Black] ? " <-" : "");
  for (const ChosenPositions::Entry& entry : chosen.entries)
    lines += fmt::format("{} {}\n", entry.move, short_fen(entry.fen));
  return lines;
}

}  // namespace

const SuiteFormat kEleeyeSuiteFormat{.write = maketest_lines, .uses_san_in_chess = false};

Result<SuiteJob> read_uccitest_ini(const std::string& path) {
  const Result<IniFile> file = IniFile::read(path);
  if (!file) return fail(file.error());
  for (const std::string_view key : {"Positions", "Engine", "Command"})
    if (file->text(key).empty()) return fail("{}: {}= is missing", printable(path), key);
  const std::string command = file->text("Command");
  if (!command.starts_with("go "))
    return fail("{}: Command: it must be a `go` with a limit", file->place_of(file->all("Command").back()));
  SuiteJob job{.path = file->resolve(file->text("Positions")),
               .output = file->text("Output").empty() ? "-" : file->resolve(file->text("Output")),
               .resets = file->is_on("Reset"),
               .table = std::make_shared<UccitestTable>(file->is_on("Nodes"))};
  const int timeout = file->number("Timeout", 0, 3600, 0);
  job.player.raw_limit = printable(trim(command.substr(3)));
  job.player.timeout = std::chrono::seconds(timeout > 0 ? timeout : 1'000'000);
  client::EngineSettings& engine = job.player.engine;
  engine.launch.program = file->resolve(file->text("Engine"));
  engine.launch.folder = engine.launch.program.substr(0, engine.launch.program.rfind('/'));
  engine.protocol = protocol::Protocol::Ucci;
  for (const IniFile::Entry& entry : file->all("Init")) engine.raw_lines.push_back(entry.value);
  for (const std::string& note : file->notes(split_words("Positions Engine Init Command Reset Timeout Nodes Output")))
    cli::print_message(note);
  return job;
}

Result<MakeSuiteJob> read_maketest_ini(const std::string& path) {
  return IniFile::read(path).map([](const IniFile& file) {
    MakeSuiteJob job{.paths = {file.resolve(file.text("Folder"))},
                     .output = file.text("Output").empty() ? "-" : file.resolve(file.text("Output")),
                     .skip_head = file.number("SkipHead", 0, 100, 0),
                     .skip_tail = file.number("SkipTail", 0, 100, 0),
                     .format = kEleeyeSuiteFormat};
    for (std::size_t result = 0; result < job.results.size(); ++result)
      job.results[result] = file.is_on(kSideResultKeys[result]);
    for (const IniFile::Entry& entry : file.all("Player")) job.players.push_back(name_key(entry.value));
    std::vector<std::string_view> keys = split_words("Folder Output SkipHead SkipTail Player");
    keys.insert(keys.end(), std::begin(kSideResultKeys), std::end(kSideResultKeys));
    for (const std::string& note : file.notes(keys)) cli::print_message(note);
    return job;
  });
}

}  // namespace chuhe::league
