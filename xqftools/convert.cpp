#include "xqftools/convert.h"

#include <array>
#include <filesystem>
#include <set>

#include "common/cli/output.h"
#include "common/cli/output_name.h"
#include "common/core/strings.h"
#include "common/core/translation.h"
#include "common/record/ecco/ecco.h"
#include "common/system/paths.h"
#include "xqftools/commands.h"
#include "xqftools/destination.h"

namespace chuhe::xqftools {
namespace {

/// A collection can lose the same tag from every game, so only the first warnings of each kind are shown.
constexpr std::size_t kLossesShownPerKind = 20;

/// What the command line asks a conversion to do.
struct ConvertPlan {
  std::vector<std::string> paths;
  std::string output = "-";
  cli::BatchOptions batch;
  WriteOptions write;
  Binding binding = OutputFormat::Pgn;
  bool split = false;
  bool in_place = false;
  bool ecco = false;
  bool keep_notation = false;
  bool verbose = false;
  Edit edit;
};

/// Whether the second of two operands is the output. One that could as well be an input is never taken for it.
bool names_output(const std::vector<std::string>& operands, OutputFormat format) {
  if (operands.size() != 2) return false;
  return !cli::identify(operands[1]) || (output_format_of(operands[1]) == format &&
                                         output_format_of(operands[0]) != format && !cli::is_folder(operands[0]));
}

bool names_read_only_format(const std::string& path) {
  const std::string name = to_lower(path);
  return has_record_extension(name) && !output_format_of(name) && !name.ends_with(".pgns") && !name.ends_with(".wxf");
}

Result<ConvertPlan> read_plan(cli::Arguments& arguments, const ConvertDefaults& defaults) {
  ConvertPlan plan{.output = arguments.value("output").value_or("-"),
                   .batch = cli::get_batch_options(arguments),
                   .split = arguments.has("split"),
                   .in_place = arguments.has("in-place"),
                   .ecco = defaults.ecco || arguments.has("ecco"),
                   .verbose = arguments.has("verbose"),
                   .edit = defaults.edit};
  plan.batch.guards_files = plan.in_place;
  plan.keep_notation =
      (defaults.keep_notation || plan.in_place) && !arguments.has("notation") && !arguments.has("classic");
  const std::optional<OutputFormat> format = arguments.get("to", parse_output_format);
  std::vector<std::string> operands = arguments.operands();
  if (defaults.output_operand && !arguments.has("output") && !plan.in_place &&
      names_output(operands, format.value_or(defaults.format))) {
    plan.output = operands.back();
    operands.pop_back();
  }
  plan.write = {.format = format.value_or(output_format_of(plan.output).value_or(defaults.format)),
                .notation = arguments.get("notation", parse_notation).value_or(Notation::Chinese),
                .encoding = arguments.get("encoding", parse_encoding),
                .legacy = arguments.has("classic")};
  plan.binding = read_binding(arguments, plan.write.format);
  if (plan.batch.quiet) plan.binding.warn = [](const std::string& /*message*/) {};

  if (const Result<> valid = plan.write.validate(); !valid) arguments.refuse(valid.error().message);
  arguments.exclude("in-place", {"output", "split"});
  if (plan.output.empty()) arguments.refuse(tr("--output: the name is empty"));
  if (!format && names_read_only_format(plan.output) && !plan.split && !cli::is_folder(plan.output))
    arguments.refuse(tr("{}: that format can only be read; write .pgn, .xqf, .cbr, .cbl, .ubb, .json, .html or .pdf",
                        printable(plan.output)));
  if (plan.split && plan.output == "-") arguments.refuse(tr("--split needs a folder, given with -o"));
  if (plan.in_place && (plan.write.format != OutputFormat::Pgn || cli::selects_games(arguments)))
    arguments.refuse(tr("--in-place can only rewrite PGN as PGN, and cannot be used with a filter"));
  if (!is_text(plan.write.format) && plan.output == "-" && cli::output_is_terminal())
    arguments.refuse(tr("{} is not text; name the output with -o", display_name(plan.write.format)));
  if (const auto paths = cli::paths_or_stdin(operands))
    plan.paths = *paths;
  else
    arguments.refuse(paths.error().message);
  if (arguments.fault()) return fail(*arguments.fault());
  return plan;
}

bool writes_folder(const ConvertPlan& plan, const cli::Inputs& inputs) {
  if (plan.output == "-") return false;
  if (plan.split || plan.output.ends_with('/') || cli::is_folder(plan.output)) return true;
  if (cli::identify(plan.output) || std::filesystem::path(plan.output).has_extension()) return false;
  return inputs.has_folder || inputs.files.size() > 1 || !plan.write.holds_many_games();
}

Result<> check_file_name(const ConvertPlan& plan) {
  switch (plan.write.format) {
    case OutputFormat::Pgn:
      return cli::check_output_name(plan.output, {".pgn", ".pgns", plan.write.notation == Notation::Wxf ? ".wxf" : ""});
    case OutputFormat::Json: return cli::check_output_name(plan.output, {".json", ".jsonl"});
    case OutputFormat::Html: return cli::check_output_name(plan.output, {".html", ".htm"});
    default: return cli::check_output_name(plan.output, {extension_of(plan.write.format)});
  }
}

/// A file that several paths lead to is rewritten once.
void drop_repeated_files(cli::Inputs& inputs) {
  std::set<std::string> seen;
  std::erase_if(inputs.files, [&](const cli::InputFile& file) {
    std::error_code error;
    const std::string path = path_text(std::filesystem::canonical(file.path, error));
    return !error && !seen.insert(kOnWindows ? to_lower(path) : path).second;
  });
}

DestinationResult make_destination(const ConvertPlan& plan, const cli::Inputs& inputs) {
  if (plan.in_place) return to_same_files(inputs);
  if (writes_folder(plan, inputs))
    return to_folder(plan.output, inputs, plan.binding, plan.split || !plan.write.holds_many_games());
  return check_file_name(plan).and_then([&] { return to_one_file(plan.output, inputs, plan.binding); });
}

/// Runs a conversion: games are edited and formatted on any thread, then written and reported in input order.
class Conversion {
 public:
  Conversion(const ConvertPlan& plan, const cli::Inputs& inputs, Destination& destination)
      : plan_(plan),
        inputs_(inputs),
        destination_(destination),
        batch_(inputs, plan.batch, plan.output != "-" || plan.in_place || !cli::output_is_terminal()),
        file_encodings_(plan.in_place ? inputs.files.size() : 0),
        page_head_(plan.write.format == OutputFormat::Html ? prefix_of_file(plan.write) : "") {}

  Result<int> run() {
    const Result<> ran = batch_.run([this](std::size_t file, RecordEntry& entry) { return prepare(file, entry); },
                                    [this](std::size_t file, const cli::FileReport& report) {
                                      report_failure(destination_.end_file(file, report));
                                    });
    if (!ran) return fail(ran.error());
    const bool nothing_done = batch_.exit_status() == kExitNothingDone ||
                              (destination_.games() == 0 && batch_.counts().errors > 0 && games_to_write_ > 0);
    // A file without games is no record, and it would replace the hits of an earlier search.
    const bool leaves_output =
        nothing_done || (games_to_write_ == 0 && destination_.is_one_file() && plan_.output != "-");
    if (const Result<> finished = leaves_output ? Result<>() : destination_.finish(); !finished)
      return fail(finished.error());

    const cli::BatchCounts& counts = batch_.counts();
    const bool one_clean_game = counts.games == 1 && destination_.games() == 1 && counts.warnings == 0;
    if (counts.errors > 0 || nothing_done || (!plan_.batch.quiet && !one_clean_game)) {
      if (unshown_losses_ > 0 && !plan_.batch.quiet)
        cli::print_message(tr_plural("{} more warning about what the format cannot hold; use --verbose to see them",
                                     "{} more warnings about what the format cannot hold; use --verbose to see them",
                                     unshown_losses_, unshown_losses_));
      cli::print_message(leaves_output && !nothing_done
                             ? tr("read {}; {} is not written", batch_.summary(), printable(plan_.output))
                             : tr("read {}; wrote {}", batch_.summary(), cli::number_of_games(destination_.games())));
    }
    return nothing_done ? kExitNothingDone : batch_.exit_status();
  }

 private:
  /// About how much memory a record takes while it waits for its turn.
  static constexpr std::size_t kBytesPerRecord = 4096;
  static constexpr std::size_t kBytesPerMove = 32;

  /// Where a game came from, and what it was there.
  struct GameOrigin {
    std::size_t file;
    std::size_t index;
    FilePlace place;
    std::optional<Notation> notation;
    std::shared_ptr<const AnyRecord> record;
  };

  WriteOptions options_for(std::size_t file, const RecordEntry& entry) {
    WriteOptions options = plan_.write;
    if (plan_.keep_notation && entry.notation) options.notation = *entry.notation;
    if (plan_.in_place && !options.encoding) {
      // The games before the first with an encoding are ASCII, which fits any.
      if (!file_encodings_[file] && entry.encoding && (!options.legacy || is_big5(*entry.encoding)))
        file_encodings_[file] = widest_form(*entry.encoding);
      options.encoding = file_encodings_[file];
    }
    return options;
  }

  cli::Step prepare(std::size_t file, RecordEntry& entry) {
    const WriteOptions options = options_for(file, entry);
    const bool traditional = options.notation == Notation::Traditional || is_big5(options.effective_encoding());
    if (auto* record = std::get_if<Record<Xiangqi>>(&*entry.record); record && plan_.ecco)
      add_opening_tags(*record, traditional ? Script::Traditional : Script::Simplified);
    EditReport edited = plan_.edit ? plan_.edit(*entry.record, options) : EditReport();
    Result<WrittenRecord> written = write_for_binder(*entry.record, options, {inputs_.files[file].path, entry.index});
    std::size_t bytes = written ? written->bytes.capacity() : 0;
    GameOrigin origin{file, entry.index, entry.place, entry.notation};
    if (needs_records(options.format)) {
      origin.record = std::make_shared<const AnyRecord>(*entry.record);
      bytes += kBytesPerRecord + kBytesPerMove * entry.move_count();
    }
    return {[this, origin, edited = std::move(edited), written = std::move(written),
             encoding = options.effective_encoding()] {
              if (edited.fatal) {
                batch_.stop(*edited.error);
                return;
              }
              report_edit(origin, edited);
              write_game(origin, written, encoding);
            },
            bytes};
  }

  void report_edit(const GameOrigin& origin, const EditReport& edited) {
    const std::string_view name = inputs_.files[origin.file].display_name();
    for (const std::string& remark : edited.remarks)
      batch_.remark(tr("{}: game {}: {}", describe(name, origin.place), origin.index, remark));
    if (edited.error)
      batch_.report(Severity::Error,
                    describe(name, origin.index, {Severity::Error, origin.place, edited.error->message}));
  }

  void write_game(const GameOrigin& origin, const Result<WrittenRecord>& written, Encoding encoding) {
    const auto report = [&](Severity severity, const std::string& message) {
      batch_.report(severity, describe(inputs_.files[origin.file].display_name(), origin.index,
                                       {severity, origin.place, message}));
    };
    ++games_to_write_;
    if (!written || !written->losses.empty()) destination_.note_loss();
    if (!written) {
      report(Severity::Error, written.error().message);
      return;
    }
    for (const FormatLoss& loss : written->losses) {
      if (++losses_[int(loss.kind)] <= kLossesShownPerKind || plan_.verbose)
        report(Severity::Warning, loss.message);
      else
        ++unshown_losses_;
    }
    if (plan_.write.legacy && plan_.write.format == OutputFormat::Pgn && destination_.is_one_file() &&
        destination_.games() == 1)
      report(Severity::Warning, tr("all games are written, but ElephantEye and XQWizard read only the first game of a "
                                   "file; give -o a folder"));
    const std::string_view prefix = page_head_.empty() ? file_prefix(encoding) : page_head_;
    report_failure(
        destination_.add({origin.file, origin.index, prefix, written->bytes, origin.record, origin.notation}));
  }

  void report_failure(const Result<>& done) {
    if (done) return;
    if (destination_.is_one_file())
      batch_.stop(done.error());
    else
      batch_.report(Severity::Error, done.error().message);
  }

  const ConvertPlan& plan_;
  const cli::Inputs& inputs_;
  Destination& destination_;
  cli::RecordBatch batch_;
  std::vector<std::optional<Encoding>> file_encodings_;  // each file keeps its own when it is rewritten in place
  std::string page_head_;
  std::array<std::size_t, FormatLoss::kKinds> losses_{};
  std::size_t unshown_losses_ = 0;
  std::size_t games_to_write_ = 0;
};

}  // namespace

Result<int> convert(cli::Arguments& arguments, const ConvertDefaults& defaults) {
  const Result<ConvertPlan> plan = read_plan(arguments, defaults);
  if (!plan) return fail(plan.error());
  cli::Inputs inputs = cli::find_inputs(plan->paths, plan->output);
  if (plan->in_place) drop_repeated_files(inputs);
  const DestinationResult destination = make_destination(*plan, inputs);
  if (!destination) return fail(destination.error());
  return Conversion(*plan, inputs, **destination).run();
}

cli::Command convert_command() {
  return {
      .name = "convert",
      .summary = "Convert records to another format, a web page or a PDF.",
      .operands = "PATH...",
      .description =
          "A PATH is a file, a folder or - for the standard input. Folders are read with their subfolders. The format, "
          "encoding and notation of each file are detected. If a game has a fault, the fault is reported and the rest "
          "of the game is converted. Anything that the output format cannot hold is reported too.\n"
          "If the output is a folder, each input file is written to the same relative path in it. With --split, "
          "--classic, XQF or CBR, each game gets a file of its own. No output overwrites an input or another output.\n"
          "A PDF is set like a book, with a diagram where a comment asks for one. If every game has a Task tag, it is "
          "a "
          "sheet of puzzles with the solutions after it. FEN and EPD have a line for each position of a main line.",
      .options = cli::with_batch_options(
          {{"output", "PATH",
            "write to this file, or to this folder if it exists or ends with / (default: the standard output)", 'o'},
           {"to", "FORMAT",
            "write pgn, xqf, cbr, cbl, dhtmlxq, json, html, pdf, fen or epd (default: as the output's extension says, "
            "or else pgn)"},
           {"notation", "NAME",
            "write moves in chinese (default), traditional, wxf, vietnamese, iccs, san or fairy-san"},
           {"encoding", "E",
            "write utf-8 (default), gbk, gb18030, big5, big5-hkscs, utf-16le, utf-16be or windows-1252"},
           {"classic", "", "write PGN that ElephantEye and XQWizard can read; --legacy is the same", 0, false,
            "legacy"},
           {"ecco", "", "name each game's opening in the tags ECCO, Opening and Variation"},
           {"split", "", "write each game to a file of its own"},
           {"in-place", "", "rewrite PGN files in their own notation and encoding, unless something would be lost"},
           {"title", "TEXT", "the title of a PDF, or the name of a CBL library"},
           {"diagram-every", "N", "in a PDF, add a diagram after every N moves"},
           {"sheet", "", "make the PDF a sheet of puzzles, with each game's moves as its solution"},
           {"paper", "SIZE", "the PDF's paper: a4 (default), a5, b5 or letter"},
           {"columns", "N", "set the PDF in N columns, as far as the paper has room"},
           {"flip", "", "show the PDF's diagrams from Black's side"},
           {"theme", "NAME", "the look of the PDF's diagrams: print (default), wood, flat, night or a theme file"},
           {"font", "FAMILY", "the font of the PDF's text"},
           {"verbose", "", "show every warning about what the format cannot hold, not only the first 20 of a kind",
            'v'}}),
      .examples = {{"xqftools convert game.xqf -o game.pgn", "Convert a record with its variations and comments."},
                   {"xqftools convert game.xqf -o game.html",
                    "Make a web page on which the game can be stepped through."},
                   {"xqftools convert game.xqf -o lesson.pdf --diagram-every 10", "Print a handout."},
                   {"xqftools convert library/ --unique -o tidy.cbl", "Make a library for XiangQi Bridge."},
                   {"xqftools convert library/ -o pgn/ --ecco", "Convert a tree of folders, and name the openings."},
                   {"xqftools convert book.cbl --to xqf -o book/", "Unpack a library into a file per game."},
                   {"xqftools convert games/ --player 胡荣华 --date 1980..1989 --unique -o hu.pgn",
                    "Collect one player's games of a decade."}},
      .run = [](cli::Arguments& arguments) { return convert(arguments, {}); }};
}

}  // namespace chuhe::xqftools
