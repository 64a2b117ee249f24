// A UCCI engine as a Qianhong engine.

#include "common/cli/output.h"
#include "common/client/detect.h"
#include "common/core/strings.h"
#include "common/language/language.h"
#include "common/protocol/qianhong/engine_loop.h"
#include "league/adapters/adapter.h"
#include "league/text_input.h"

namespace chuhe::league {
namespace {

namespace qianhong = protocol::qianhong;

constexpr std::chrono::seconds kTimeToObeyStop{5};
constexpr std::string_view kUcci2qhKeys[] = {"Name", "File", "Info", "Option", "Level", "ThinkMode"};

/// What UCCI2QH.INI says about the engine.
struct AdaptedEngine {
  qianhong::Info info{.name = "UCCI2QH", .levels = {{0, "- Normal"}}};
  std::vector<std::string> modes{"time 1000 movestogo 1"};  ///< the words after `go`, by level
  client::EngineSettings settings{.protocol = protocol::Protocol::Ucci};
  std::optional<Error> fault;  ///< why it cannot play, if so
};

Result<> read_levels(const IniFile& file, AdaptedEngine& engine) {
  const std::vector<IniFile::Entry> levels = file.all("Level");
  const std::vector<IniFile::Entry> modes = file.all("ThinkMode");
  if (modes.size() > levels.size()) return fail("{}: ThinkMode: it has no Level", file.place_of(modes[levels.size()]));
  if (modes.size() < levels.size()) return fail("{}: Level: it has no ThinkMode", file.place_of(levels[modes.size()]));
  if (const auto empty = std::ranges::find(modes, "", &IniFile::Entry::value); empty != modes.end())
    return fail("{}: ThinkMode: it is empty", file.place_of(*empty));
  if (levels.empty()) return {};
  engine.info.levels.clear();
  engine.modes.clear();
  for (std::size_t i = 0; i < levels.size(); ++i) {
    engine.info.levels.push_back({int(i), "- " + levels[i].value});
    engine.modes.push_back(modes[i].value);
  }
  return {};
}

AdaptedEngine read_adapted_engine(const Result<IniFile>& file) {
  if (!file) return {.fault = file.error()};
  AdaptedEngine engine;
  for (const std::string& note : file->notes(kUcci2qhKeys)) cli::print_message(note);
  const Result<> read = read_levels(*file, engine).and_then([&] {
    return launch_of(*file, "File").map([&](const Launch& launch) { engine.settings.launch = launch; });
  });
  if (!read) engine.fault = read.error();
  if (!file->text("Name").empty()) engine.info.name = file->text("Name");
  for (const IniFile::Entry& option : file->all("Option")) engine.settings.raw_lines.push_back(option.value);

  std::vector<std::string>& remarks = engine.info.remarks;
  for (const IniFile::Entry& line : file->all("Info")) remarks.push_back(line.value);
  remarks.insert(remarks.end(),
                 {"=== UCCI Engine Options ===", "Engine File: " + engine.settings.launch.program, "Option List:"});
  remarks.insert(remarks.end(), engine.settings.raw_lines.begin(), engine.settings.raw_lines.end());
  remarks.emplace_back("Level List:");
  for (const qianhong::Info::Level& level : engine.info.levels)
    remarks.push_back(fmt::format("{}=\"go [ponder] {}\"", level.text.substr(2), engine.modes[level.number]));
  return engine;
}

/// Does the searches of Qianhong's protocol with a UCCI engine. If that engine fails, it is restarted for the next
/// task.
class UcciBackend final : public qianhong::Backend {
 public:
  UcciBackend(AdaptedEngine adapted, ProcessOptions process_options)
      : adapted_(std::move(adapted)), process_options_(std::move(process_options)) {}

  Result<> make_ready() {
    if (adapted_.fault) return fail(*adapted_.fault);
    if (engine_ && engine_->wait(now())) return {};
    engine_.reset();
    if (!detected_) {
      const Result<client::EngineSettings> settings =
          client::detect<Xiangqi>(adapted_.settings, client::Detection::AsNeeded, process_options_);
      if (!settings) return fail(drop_engine(settings.error().message));
      detected_ = *settings;
    }
    auto started = client::Engine<Xiangqi>::start(*detected_, process_options_);
    if (!started) return fail(drop_engine(started.error().message));
    engine_ = std::move(*started);
    if (const auto ready = engine_->new_game(); !ready) return fail(drop_engine(ready.error().message));
    return {};
  }

  void new_game() override {
    if (engine_ && !engine_->new_game()) engine_.reset();
  }

  Result<> start(const qianhong::Task& task) override {
    return make_ready().map([&] {
      if (std::exchange(book_is_off_, false)) std::ignore = engine_->set_option({"usebook", "true"});
      request_ = {.raw_limit = adapted_.modes[task.level],
                  .ponder = task.purpose == qianhong::Task::Purpose::Ponder,
                  .banned = task.banned};
      game_ = task.game;
      engine_->go(game_, request_);
      thinking_ = true;
      stopped_ = false;
    });
  }

  void ponder_hit() override { engine_->ponder_hit(); }

  Result<qianhong::SearchResult> finish(std::chrono::milliseconds timeout) override {
    if (thinking_ && !await(timeout)) {
      stopped_ = true;
      engine_->stop();
      if (!await(kTimeToObeyStop)) thought_ = fail(drop_engine(tr("gave no move, even when told to stop")));
    }
    return thought_;
  }

  bool is_thinking() const { return thinking_; }

  /// Whether the search ends within the time.
  bool await(Duration timeout) {
    const auto answer = engine_->wait(now() + timeout);
    if (answer && !*answer) return false;
    if (answer && ask_again_without_book((*answer)->move)) return await(timeout);
    thinking_ = false;
    if (!answer)
      thought_ = fail(drop_engine(answer.error().message));
    else if (const client::Answer<Xiangqi>& given = **answer; given.move)
      thought_ = qianhong::SearchResult{{{given.move}}, given.ponder};
    else
      thought_ = given.text.empty() ? fail("the engine gave no move")
                                    : fail("the engine's move {} is illegal", in_quotes(given.text));
    return true;
  }

 private:
  /// ElephantEye plays from its book whatever is banned.
  bool ask_again_without_book(Xiangqi::Move move) {
    if (book_is_off_ || std::ranges::count(request_.banned, move) == 0 || !engine_->has_option("usebook")) return false;
    book_is_off_ = true;
    std::ignore = engine_->set_option({"usebook", "false"});
    engine_->go(game_, request_);
    if (stopped_) engine_->stop();
    return true;
  }

  Error drop_engine(std::string_view cause) {
    thinking_ = false;
    engine_.reset();
    return {fmt::format("{}: {}", printable(adapted_.settings.launch.program), cause)};
  }

  AdaptedEngine adapted_;
  ProcessOptions process_options_;
  std::optional<client::EngineSettings> detected_;
  std::optional<client::Engine<Xiangqi>> engine_;
  History<Xiangqi> game_;
  client::Request<Xiangqi> request_;
  Result<qianhong::SearchResult> thought_;
  bool thinking_ = false;
  bool stopped_ = false;
  bool book_is_off_ = false;
};

int serve_qianhong(const AdaptedEngine& adapted, bool logs_dialogue) {
  ProcessOptions process_options;
  if (logs_dialogue)
    process_options.log = [](Channel channel, std::string_view line, TimePoint) {
      cli::print_message(fmt::format("{} {}", "><!"[int(channel)], printable(line)));
    };
  UcciBackend backend(adapted, process_options);
  const Result<> ready = backend.make_ready();
  if (!ready) cli::print_message("ucci2qh: " + ready.error().message);
  qianhong::EngineLoop plugin(adapted.info, 0, backend, send_to_host);
  for (StandardInput input; !plugin.is_over();) {
    if (backend.is_thinking() && backend.await(kInputPollInterval)) plugin.on_search_done();
    for (const std::string& line : input.take_lines(std::chrono::seconds(backend.is_thinking() ? 0 : 60)))
      if (!plugin.is_over()) plugin.on_line(line);
    if (input.has_ended()) plugin.on_end_of_input();
  }
  return ready ? kExitDone : kExitNothingDone;
}

Result<int> run_ucci2qh(cli::Arguments& arguments, const std::string& invocation) {
  if (arguments.has("info") == arguments.has("plugin")) arguments.refuse(tr("give either -info or -plugin"));
  for (const std::string& word : arguments.operands())
    if (word != "debug") arguments.refuse(tr("{} is not an option", in_quotes(word)));
  if (arguments.fault()) return fail(*arguments.fault());
  const LanguageScope english(nullptr);  // from here on, faults go to the host
  AdaptedEngine adapted = read_adapted_engine(read_adapter_file(arguments, "UCCI2QH.INI", invocation));
  if (arguments.has("plugin")) return serve_qianhong(adapted, !arguments.operands().empty());
  // The host shows the remarks, and not the standard error.
  if (adapted.fault)
    adapted.info.remarks.insert(adapted.info.remarks.begin(), "It cannot play: " + adapted.fault->message);
  return cli::write_output("-", to_text(adapted.info)).and_then([&]() -> Result<int> {
    if (adapted.fault) return fail(*adapted.fault);
    return kExitDone;
  });
}

}  // namespace

cli::Command ucci2qh_command(const std::string& invocation) {
  return {.name = "ucci2qh",
          .summary = "Run a UCCI engine as a Qianhong engine.",
          .operands = "[debug]",
          .description = R"(Reads UCCI2QH.INI beside this program. Its lines are:
  Name=TEXT       what the host calls the Qianhong engine
  File=PROGRAM    the engine
  Info=TEXT       a line of description; may be repeated
  Option=LINE     sent to the engine at its start; may be repeated
  Level=NAME      a level, numbered from 0; may be repeated
  ThinkMode=TEXT  the words after `go`; give one for each Level
With `debug`, the dialogue with the engine goes to the standard error.)",
          .options = {{"info", "", "describe the Qianhong engine; hosts write -info"},
                      {"plugin", "", "play; hosts write -plugin"},
                      kIniOption},
          .examples = {{"ucci2qh -info", "Check the settings."},
                       {"ucci2qh --ini eleeye.ini -plugin debug", "Start it, and type Qianhong commands such as AI."}},
          .run = [invocation](cli::Arguments& arguments) { return run_ucci2qh(arguments, invocation); }};
}

}  // namespace chuhe::league
