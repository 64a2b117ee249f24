// A Qianhong engine as a UCCI engine.

#include <deque>

#include "common/cli/output.h"
#include "common/client/engine.h"
#include "common/core/strings.h"
#include "common/language/language.h"
#include "common/notation/coordinates.h"
#include "common/notation/fen.h"
#include "common/notation/fen_line.h"
#include "common/protocol/qianhong/qianhong.h"
#include "league/adapters/adapter.h"
#include "league/text_input.h"

namespace chuhe::league {
namespace {

using protocol::Protocol;

constexpr std::string_view kIdentityKeys[] = {"Name", "Copyright", "Author", "User"};
constexpr std::string_view kQh2ucciKeys[] = {"Name", "Copyright", "Author", "User", "Command", "Level"};
constexpr std::size_t kMostDeferredCommands = 1000;
constexpr std::chrono::seconds kTimeoutWithoutHost{10};

void send_message(std::string text) {
  send_to_host(to_line(Protocol::Ucci, protocol::Message{std::move(text)}) + '\n');
}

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

/// Answers UCCI commands by asking a Qianhong engine. If that engine fails, it is restarted for the next search.
class QianhongAsUcci {
 public:
  QianhongAsUcci(IniFile file, Launch launch)
      : file_(std::move(file)), settings_{.launch = std::move(launch), .is_qianhong = true} {
    if (!file_.all("Level").empty()) level_ = std::to_string(file_.number("Level", 0, 99, 0));
    for (const std::string& note : file_.notes(kQh2ucciKeys)) cli::print_message(note);
  }

  Result<> make_ready() {
    if (engine_ && engine_->wait(now())) return {};
    engine_.reset();
    auto started = client::Engine<Xiangqi>::start(
        settings_, {[this](Channel channel, std::string_view line, TimePoint) { on_engine_line(channel, line); }});
    if (!started) return fail("{}: {}", printable(settings_.launch.program), started.error().message);
    engine_ = std::move(*started);
    if (level_) set_level(*level_);
    if (const auto ready = engine_->new_game(); !ready)
      return fail("{}: {}", printable(settings_.launch.program), ready.error().message);
    return {};
  }

  void run() {
    for (StandardInput input; !has_quit_;) {
      if (thinking_) wait_for_move(kInputPollInterval);
      while (!owes_move() && !deferred_.empty() && !has_quit_) {
        const protocol::Command command = std::move(deferred_.front());
        deferred_.pop_front();
        std::visit([&](const auto& typed) { handle(typed); }, command);
      }
      for (const std::string& line : input.take_lines(std::chrono::seconds(thinking_ ? 0 : 60)))
        if (!has_quit_ && !protocol::is_comment(line)) handle_or_defer(protocol::parse_command(line));
      if (!input.has_ended() || has_quit_) continue;
      if (thinking_ && !holds_move_) wait_for_move(kTimeoutWithoutHost);
      if (owes_move()) handle(protocol::Stop());
      if (thinking_) wait_for_move(kTimeoutWithoutHost);
      has_quit_ = thinking_ || deferred_.empty();
    }
  }

 private:
  bool owes_move() const { return thinking_ || holds_move_; }

  /// During a search, commands that do not concern it wait until it ends.
  void handle_or_defer(protocol::Command command) {
    const bool is_urgent =
        std::holds_alternative<protocol::Stop>(command) || std::holds_alternative<protocol::PonderHit>(command) ||
        std::holds_alternative<protocol::IsReady>(command) || std::holds_alternative<protocol::Quit>(command);
    if (is_urgent || !owes_move())
      std::visit([&](const auto& typed) { handle(typed); }, command);
    else if (deferred_.size() < kMostDeferredCommands)
      deferred_.push_back(std::move(command));
  }

  void on_engine_line(Channel channel, std::string_view line) const {
    if (channel == Channel::Errors) return;
    const bool sent = channel == Channel::Input;
    if (echoes_) send_to_host(fmt::format("info line{} [{}]\n", sent ? "output" : "input", printable(line)));
    if (!sent && protocol::qianhong::parse_reply(line).kind == protocol::qianhong::Reply::Kind::Error)
      send_message(fmt::format("the Qianhong engine says {}", line));
  }

  void set_level(const std::string& level) {
    if (const auto set = engine_->set_option({"Level", level}))
      level_ = level;
    else
      send_message(set.error().message);
  }

  void handle(const protocol::Handshake& handshake) {
    if (handshake.protocol != Protocol::Ucci)
      return send_to_host("Error: this engine speaks ucci, not uci or xboard\n");
    std::string text;
    if (file_.text("Name").empty() && engine_ && !engine_->info().name.empty())
      text += fmt::format("id name {}\n", printable(engine_->info().name));
    for (const std::string_view key : kIdentityKeys)
      if (const std::string value = file_.text(key); !value.empty())
        text += fmt::format("id {} {}\n", to_lower(key), printable(value));
    send_to_host(
        fmt::format("{}option usemillisec type check default true\noption debug type check default false\n"
                    "option level type spin min 0 max 99 default {}\noption newgame type button\nucciok\n",
                    text, level_.value_or("0")));
  }

  void handle(const protocol::SetOption& option) {
    const std::string name = to_lower(option.name);
    if (name == "usemillisec") in_milliseconds_ = client::parse_switch(option.value).value_or(true);
    if (name == "debug") echoes_ = client::parse_switch(option.value).value_or(false);
    if (name == "newgame") handle(protocol::NewGame());
    if (name == "level" && make_ready()) set_level(option.value);
  }

  void handle(const protocol::NewGame& /*unused*/) {
    if (engine_ && !engine_->new_game()) engine_.reset();
  }

  void handle(const protocol::SetPosition& position) {
    banned_.clear();
    game_ = game_of(position);
    if (!game_) send_message(game_.error().message);
  }

  void handle(const protocol::BanMoves& ban) {
    banned_.clear();
    for (const std::string& text : ban.moves)
      if (const auto move = parse_coordinates<Xiangqi>(text)) banned_.push_back(*move);
  }

  client::Request<Xiangqi> request_of(const protocol::Go& go) const {
    const auto to_duration = [](double milliseconds) {
      return std::chrono::milliseconds(std::int64_t(std::clamp(milliseconds, 0.0, 1e12)));
    };
    const double unit = in_milliseconds_ ? 1 : 1000;
    client::Request<Xiangqi> request{.ponder = go.ponder, .banned = banned_};
    if (go.move_time) request.move_time = to_duration(*go.move_time);
    if (go.own.time) {
      const client::Clock clock{to_duration(*go.own.time * unit), to_duration(go.own.increment.value_or(0) * unit),
                                int(std::clamp<std::int64_t>(go.moves_to_go.value_or(0), 0, 10'000))};
      request.clocks = {{clock, clock}};
    }
    return request;
  }

  void handle(const protocol::Go& go) {
    for (const Error& fault : go.faults) send_message(fault.message);
    if ((go.depth || go.nodes) && !std::exchange(has_explained_limits_, true))
      send_message("a Qianhong engine takes neither depth nor nodes, and thinks as its level says");
    holds_move_ = go.ponder || go.infinite;
    answer_.clear();
    if (!game_ || game_->current().count_legal_moves() == 0) return send_move_if_ready();
    if (const Result<> ready = make_ready(); !ready) {
      send_message(ready.error().message);
      return send_move_if_ready();
    }
    engine_->go(*game_, request_of(go));
    thinking_ = true;
  }

  void wait_for_move(Duration timeout) {
    const auto answer = engine_->wait(now() + timeout);
    if (answer && !*answer) return;
    thinking_ = false;
    if (!answer) {
      send_message("the Qianhong engine " + answer.error().message);
      engine_.reset();
    } else if ((*answer)->move) {
      answer_ = (*answer)->move.name();
    } else if (!(*answer)->text.empty()) {
      send_message(fmt::format("the Qianhong engine's move {} is illegal", (*answer)->text));
    }
    send_move_if_ready();
  }

  void send_move_if_ready() const {
    if (!owes_move()) send_to_host(to_line(Protocol::Ucci, protocol::BestMove{answer_}) + '\n');
  }

  void handle(const protocol::Stop& /*unused*/) {
    if (!std::exchange(holds_move_, false) && !thinking_) answer_.clear();
    if (thinking_) engine_->stop();
    send_move_if_ready();
  }

  void handle(const protocol::PonderHit& /*unused*/) {
    if (!std::exchange(holds_move_, false)) return;
    if (thinking_) engine_->ponder_hit();
    send_move_if_ready();
  }

  static void handle(const protocol::IsReady& /*unused*/) { send_to_host("readyok\n"); }
  static void handle(const protocol::Probe& /*unused*/) { send_to_host("pophash\n"); }
  static void handle(const protocol::Unknown& unknown) {
    if (!trim(unknown.text).empty()) send_message(fmt::format("{} is not a command", in_quotes(unknown.text)));
  }
  static void handle(const auto& /*command*/) { send_message("a Qianhong engine has no such command"); }

  void handle(const protocol::Quit& /*unused*/) {
    engine_.reset();
    has_quit_ = true;
    send_to_host("bye\n");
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
  bool holds_move_ = false;  // the answer waits for `stop` or `ponderhit`
  bool has_quit_ = false;
  std::optional<client::Engine<Xiangqi>> engine_;
};

Result<int> run_qh2ucci(const cli::Arguments& arguments, const std::string& invocation) {
  const Result<> served = read_adapter_file(arguments, "QH2UCCI.INI", invocation).and_then([](const IniFile& file) {
    return launch_of(file, "Command").and_then([&](const Launch& launch) {
      QianhongAsUcci engine(file, launch);
      return engine.make_ready().map([&] { in_english([&] { engine.run(); }); });
    });
  });
  if (served) return kExitDone;
  send_to_host("uccierror\nbye\n");
  return fail(served.error());
}

}  // namespace

cli::Command qh2ucci_command(const std::string& invocation) {
  return {.name = "qh2ucci",
          .summary = "Run a Qianhong engine as a UCCI engine.",
          .description = R"(Reads QH2UCCI.INI beside this program. Its lines are:
  Command=PROGRAM -plugin   the Qianhong engine
  Level=N                   its level
  Name=  Copyright=  Author=  User=   the identity that it gives in answer to `ucci`)",
          .options = {kIniOption},
          .examples = {{"qh2ucci --ini plugin.ini", "Start it, and type UCCI commands such as ucci."}},
          .run = [invocation](cli::Arguments& arguments) { return run_qh2ucci(arguments, invocation); }};
}

}  // namespace chuhe::league
