// A plug-in of Qianhong as a UCCI engine.

#include <deque>

#include "common/cli/output.h"
#include "common/client/engine.h"
#include "common/core/strings.h"
#include "common/notation/coordinates.h"
#include "common/notation/fen.h"
#include "common/protocol/qianhong/qianhong.h"
#include "league/adapters/adapter.h"
#include "league/text_input.h"

namespace chuhe::league {
namespace {

using protocol::Protocol;

constexpr std::string_view kIdentityKeys[] = {"Name", "Copyright", "Author", "User"};
constexpr std::string_view kQh2ucciKeys[] = {"Name", "Copyright", "Author", "User", "Command", "Level"};
constexpr std::size_t kMostDeferredCommands = 1000;
constexpr std::chrono::seconds kPatienceWithoutHost{10};

void tell_user(std::string text) { tell_host(to_line(Protocol::Ucci, protocol::Message{std::move(text)}) + '\n'); }

Result<History<Xiangqi>> game_of(const protocol::SetPosition& position) {
  const auto [fen, remarks] =
      position.fen ? split_off_fen(*position.fen) : std::pair<std::string_view, std::string_view>("", position.remarks);
  for (const std::string_view word : split_words(remarks.substr(0, remarks.find(';'))))
    if (parse_coordinates<Xiangqi>(word)) return fail("the word `moves` is missing before {}", in_quotes(word));
  if (position.moves.size() > protocol::qianhong::kLongestList)
    return fail("the game is longer than {} plies", protocol::qianhong::kLongestList);
  return (position.fen ? parse_position<Xiangqi>(fen) : Position<Xiangqi>::start()).and_then([&](const auto& first) {
    return play_moves(first, std::vector<std::string_view>(position.moves.begin(), position.moves.end()));
  });
}

/// The engine's side of UCCI. A plug-in that has failed is started anew for the next search.
class PluginAsEngine {
 public:
  PluginAsEngine(IniFile file, Launch launch)
      : file_(std::move(file)), settings_{.launch = std::move(launch), .is_plugin = true} {
    if (!file_.all("Level").empty()) level_ = std::to_string(file_.number("Level", 0, 99, 0));
    for (const std::string& remark : file_.remarks(kQh2ucciKeys)) cli::print_message(remark);
  }

  Result<> make_ready() {
    if (plugin_ && plugin_->wait(now())) return {};
    plugin_.reset();
    auto started = client::Engine<Xiangqi>::start(
        settings_, {[this](Channel channel, std::string_view line, TimePoint) { overhear(channel, line); }});
    if (!started) return fail("{}: {}", printable(settings_.launch.program), started.error().message);
    plugin_ = std::move(*started);
    if (level_) set_level(*level_);
    if (const auto ready = plugin_->new_game(); !ready)
      return fail("{}: {}", printable(settings_.launch.program), ready.error().message);
    return {};
  }

  void run() {
    for (StandardInput input; !over_;) {
      if (thinking_) listen(kGlanceInterval);
      while (!is_due_to_answer() && !deferred_.empty() && !over_) {
        const protocol::Command command = std::move(deferred_.front());
        deferred_.pop_front();
        std::visit([&](const auto& typed) { obey(typed); }, command);
      }
      for (const std::string& line : input.take_lines(std::chrono::seconds(thinking_ ? 0 : 60)))
        if (!over_ && !protocol::is_comment(line)) take(protocol::parse_command(line));
      if (!input.has_ended() || over_) continue;
      if (thinking_ && !held_) listen(kPatienceWithoutHost);
      if (is_due_to_answer()) obey(protocol::Stop());
      if (thinking_) listen(kPatienceWithoutHost);
      over_ = thinking_ || deferred_.empty();
    }
  }

 private:
  bool is_due_to_answer() const { return thinking_ || held_; }

  /// During a search, what is not about it waits for its end.
  void take(protocol::Command command) {
    const bool is_urgent =
        std::holds_alternative<protocol::Stop>(command) || std::holds_alternative<protocol::PonderHit>(command) ||
        std::holds_alternative<protocol::IsReady>(command) || std::holds_alternative<protocol::Quit>(command);
    if (is_urgent || !is_due_to_answer())
      std::visit([&](const auto& typed) { obey(typed); }, command);
    else if (deferred_.size() < kMostDeferredCommands)
      deferred_.push_back(std::move(command));
  }

  void overhear(Channel channel, std::string_view line) const {
    if (channel == Channel::Errors) return;
    const bool sent = channel == Channel::Input;
    if (echoes_) tell_host(fmt::format("info line{} [{}]\n", sent ? "output" : "input", printable(line)));
    if (!sent && protocol::qianhong::parse_reply(line).kind == protocol::qianhong::Reply::Kind::Error)
      tell_user(fmt::format("the plug-in says {}", line));
  }

  void set_level(const std::string& level) {
    if (const auto set = plugin_->set_option({"Level", level}))
      level_ = level;
    else
      tell_user(set.error().message);
  }

  void obey(const protocol::Handshake& handshake) {
    if (handshake.protocol != Protocol::Ucci) return tell_host("Error: this engine speaks ucci, not uci or xboard\n");
    std::string text;
    if (file_.text("Name").empty() && plugin_ && !plugin_->introduction().name.empty())
      text += fmt::format("id name {}\n", printable(plugin_->introduction().name));
    for (const std::string_view key : kIdentityKeys)
      if (const std::string value = file_.text(key); !value.empty())
        text += fmt::format("id {} {}\n", to_lower(key), printable(value));
    tell_host(
        fmt::format("{}option usemillisec type check default true\noption debug type check default false\n"
                    "option level type spin min 0 max 99 default {}\noption newgame type button\nucciok\n",
                    text, level_.value_or("0")));
  }

  void obey(const protocol::SetOption& option) {
    const std::string name = to_lower(option.name);
    if (name == "usemillisec") in_milliseconds_ = client::parse_switch(option.value).value_or(true);
    if (name == "debug") echoes_ = client::parse_switch(option.value).value_or(false);
    if (name == "newgame") obey(protocol::NewGame());
    if (name == "level" && make_ready()) set_level(option.value);
  }

  void obey(const protocol::NewGame& /*unused*/) {
    if (plugin_ && !plugin_->new_game()) plugin_.reset();
  }

  void obey(const protocol::SetPosition& position) {
    banned_.clear();
    game_ = game_of(position);
    if (!game_) tell_user(game_.error().message);
  }

  void obey(const protocol::BanMoves& ban) {
    banned_.clear();
    for (const std::string& text : ban.moves)
      if (const auto move = parse_coordinates<Xiangqi>(text)) banned_.push_back(*move);
  }

  client::Request<Xiangqi> request_of(const protocol::Go& go) const {
    const auto lasting = [](double milliseconds) {
      return std::chrono::milliseconds(std::int64_t(std::clamp(milliseconds, 0.0, 1e12)));
    };
    const double unit = in_milliseconds_ ? 1 : 1000;
    client::Request<Xiangqi> request{.ponder = go.ponder, .banned = banned_};
    if (go.move_time) request.move_time = lasting(*go.move_time);
    if (go.own.time) {
      const client::Clock clock{lasting(*go.own.time * unit), lasting(go.own.increment.value_or(0) * unit),
                                int(std::clamp<std::int64_t>(go.moves_to_go.value_or(0), 0, 10'000))};
      request.clocks = {{clock, clock}};
    }
    return request;
  }

  void obey(const protocol::Go& go) {
    for (const Error& fault : go.faults) tell_user(fault.message);
    if ((go.depth || go.nodes) && !std::exchange(has_explained_limits_, true))
      tell_user("a plug-in takes neither depth nor nodes, and thinks as its level says");
    held_ = go.ponder || go.infinite;
    answer_.clear();
    if (!game_ || game_->current().count_legal_moves() == 0) return conclude();
    if (const Result<> ready = make_ready(); !ready) {
      tell_user(ready.error().message);
      return conclude();
    }
    plugin_->go(*game_, request_of(go));
    thinking_ = true;
  }

  void listen(Duration patience) {
    const auto answer = plugin_->wait(now() + patience);
    if (answer && !*answer) return;
    thinking_ = false;
    if (!answer) {
      tell_user("the plug-in " + answer.error().message);
      plugin_.reset();
    } else if ((*answer)->move) {
      answer_ = (*answer)->move.name();
    } else if (!(*answer)->text.empty()) {
      tell_user(fmt::format("the plug-in's move {} is illegal", (*answer)->text));
    }
    conclude();
  }

  void conclude() const {
    if (!is_due_to_answer()) tell_host(to_line(Protocol::Ucci, protocol::BestMove{answer_}) + '\n');
  }

  void obey(const protocol::Stop& /*unused*/) {
    if (!std::exchange(held_, false) && !thinking_) answer_.clear();
    if (thinking_) plugin_->stop();
    conclude();
  }

  void obey(const protocol::PonderHit& /*unused*/) {
    if (!std::exchange(held_, false)) return;
    if (thinking_) plugin_->ponder_hit();
    conclude();
  }

  static void obey(const protocol::IsReady& /*unused*/) { tell_host("readyok\n"); }
  static void obey(const protocol::Probe& /*unused*/) { tell_host("pophash\n"); }
  static void obey(const protocol::Unknown& unknown) {
    if (!trim(unknown.text).empty()) tell_user(fmt::format("{} is not a command", in_quotes(unknown.text)));
  }
  static void obey(const auto& /*command*/) { tell_user("a plug-in has no such command"); }

  void obey(const protocol::Quit& /*unused*/) {
    plugin_.reset();
    over_ = true;
    tell_host("bye\n");
  }

  const IniFile file_;
  const client::EngineSettings settings_;
  std::optional<std::string> level_;
  bool in_milliseconds_ = true;
  bool echoes_ = false;
  bool has_explained_limits_ = false;

  Result<History<Xiangqi>> game_ = History<Xiangqi>();
  std::vector<Xiangqi::Move> banned_;
  std::deque<protocol::Command> deferred_;
  std::string answer_;
  bool thinking_ = false;
  bool held_ = false;  // the answer waits for `stop` or `ponderhit`
  bool over_ = false;
  std::optional<client::Engine<Xiangqi>> plugin_;
};

Result<int> run_qh2ucci(const cli::Arguments& arguments, const std::string& invocation) {
  const Result<> served = read_adapter_file(arguments, "QH2UCCI.INI", invocation).and_then([](const IniFile& file) {
    return launch_of(file, "Command").and_then([&](const Launch& launch) {
      PluginAsEngine engine(file, launch);
      return engine.make_ready().map([&] { engine.run(); });
    });
  });
  if (served) return kExitDone;
  tell_host("uccierror\nbye\n");
  return fail(served.error());
}

}  // namespace

cli::Command qh2ucci_command(const std::string& invocation) {
  return {.name = "qh2ucci",
          .summary = "A plug-in of Qianhong as a UCCI engine.",
          .description = R"(Reads QH2UCCI.INI beside this program. Its lines are:
  Command=PROGRAM -plugin   the plug-in
  Level=N                   its level
  Name=  Copyright=  Author=  User=   what it answers to `ucci`)",
          .options = {kIniOption},
          .examples = {{"qh2ucci --ini plugin.ini", "Type commands, such as ucci."}},
          .run = [invocation](cli::Arguments& arguments) { return run_qh2ucci(arguments, invocation); }};
}

}  // namespace chuhe::league
