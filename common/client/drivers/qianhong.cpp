// Qianhong's protocol. The engine keeps the game, and has no clock: it thinks as its level says, or until TIMEOUT.

#include "common/client/drivers/qianhong.h"

#include <deque>

#include "common/core/strings.h"
#include "common/protocol/qianhong/qianhong.h"

namespace chuhe::client {
namespace {

namespace qianhong = protocol::qianhong;

constexpr std::string_view kPluginArgument = "-plugin";

Launch with_plugin_argument(Launch launch) {
  if (std::ranges::find(launch.arguments, kPluginArgument) == launch.arguments.end())
    launch.arguments.emplace_back(kPluginArgument);
  return launch;
}

/// Runs the engine with `-info`. An engine that does not answer is taken to have every command.
qianhong::Info ask_for_info(Launch launch) {
  constexpr std::size_t kMaxInfoLines = 1000;
  launch = with_plugin_argument(std::move(launch));
  std::ranges::replace(launch.arguments, kPluginArgument, "-info");
  std::erase(launch.arguments, "debug");
  Result<Process> process = Process::start(launch);
  std::vector<std::string> lines;
  for (const TimePoint deadline = now() + std::chrono::seconds(3); process && lines.size() < kMaxInfoLines;) {
    const auto line = process->read_line(deadline);
    if (!line || !*line || trim((*line)->text) == qianhong::kEndOfInfo) break;
    lines.push_back((*line)->text);
  }
  return qianhong::parse_info(lines).value_or(qianhong::Info());
}

/// The share of the clock for one move, which leaves time for the answer to TIMEOUT.
milliseconds time_for_move(const Clock& clock) {
  const milliseconds share =
      clock.moves_to_go > 0 ? clock.remaining / clock.moves_to_go : clock.remaining / 20 + clock.increment;
  return std::min(share, std::max(clock.remaining / 2, clock.remaining - milliseconds(200)));
}

/// Drives a Qianhong engine, and matches its replies to the commands in order.
class QianhongDriver final : public ProtocolDriver<Xiangqi> {
  using Verb = qianhong::Command::Verb;
  using Kind = qianhong::Reply::Kind;

 public:
  QianhongDriver(EngineSettings settings, Process process)
      : ProtocolDriver(std::move(settings), std::move(process), "QUIT") {}

  EngineResult<> handshake(Duration timeout) override {
    engine_info_ = ask_for_info(settings_.launch);
    info_.name = engine_info_.name;
    if (!engine_info_.levels.empty()) {
      const auto [low, high] = std::ranges::minmax(engine_info_.levels, {}, &qianhong::Info::Level::number);
      info_.options.push_back({"Level", protocol::OptionDeclaration::Type::Spin, "", low.number, high.number});
    }
    return restart(timeout);
  }

  void send_option(const protocol::SetOption& option) override {
    if (equal_ignoring_case(option.name, "Level")) send({Verb::Level, option.value});
  }

  EngineResult<> check(const Request<Xiangqi>& request) const override {
    if (!request.depth && !request.nodes && !request.mate && request.only.empty() && request.raw_limit.empty())
      return {};
    return tl::unexpected(
        Failure{Failure::Kind::Setting, tr("a Qianhong engine is limited only by time and option.Level")});
  }

  EngineResult<> new_game(Duration timeout) override {
    if (engine_info_.ponders) send({Verb::Ponder, settings_.ponder ? "ON" : "OFF"});
    return restart(timeout);
  }

  void ponder_hit(bool /*draw_offered*/) override { schedule_timeout(); }

  EngineResult<> cancel(Duration timeout) override {
    if (!std::exchange(searching_, false)) return {};
    timeout_at_.reset();
    engine_game_.clear();
    process_.send(to_text(qianhong::Command{Verb::Abort}));
    return await_replies("ABORTED", timeout);
  }

 private:
  /// Sends a command that will be answered.
  void send(const qianhong::Command& command) {
    unanswered_.push_back(command.verb);
    process_.send(to_text(command));
  }

  EngineResult<> await_replies(std::string_view awaited, Duration timeout) {
    return read_until(awaited, timeout, [&](protocol::Reply&) { return unanswered_.empty(); });
  }

  void send_position(const Position<Xiangqi>& pos) {
    send({Verb::Fen, qianhong::spell(pos)});
    engine_game_.assign(1, pos.key());
    lost_track_ = false;
  }

  EngineResult<> restart(Duration timeout) {
    send_position(Position<Xiangqi>::start());
    return await_replies("OK", timeout);
  }

  void send_search(const History<Xiangqi>& history, const Request<Xiangqi>& request) override {
    // FEN makes the engine forget what it has learned, so it is sent only when moves will not do.
    if (lost_track_ || !continues_game(history, engine_game_)) send_position(history.at(0));
    std::vector<Move> moves;
    for (const Position<Xiangqi>& pos : history.since(int(engine_game_.size()))) {
      moves.push_back(pos.last_move());
      engine_game_.push_back(pos.key());
    }
    if (!moves.empty()) send({moves.size() == 1 ? Verb::Play : Verb::Load, "", moves});
    if (!request.banned.empty() && engine_info_.takes_bans) send({Verb::Ban, "", request.banned});
    send({Verb::Ai});
    searched_ = history.current();
    if (!request.ponder) schedule_timeout();
  }

  void schedule_timeout() {
    if (request_.clocks)
      timeout_at_ = now() + time_for_move((*request_.clocks)[searched_.side_to_move()]);
    else if (request_.move_time)
      timeout_at_ = now() + *request_.move_time;
  }

  void send_stop() override {
    timeout_at_.reset();
    // An engine that lacks TIMEOUT would take it for an unknown command, and abort the search.
    if (engine_info_.takes_timeout) process_.send(to_text(qianhong::Command{Verb::Timeout}));
  }

  void on_answer(Move move) override {
    timeout_at_.reset();
    if (move)
      engine_game_.push_back(searched_.after(move).key());
    else
      engine_game_.clear();
  }

  protocol::Reply translate(const qianhong::Reply& reply) {
    if (unanswered_.empty()) return {};
    const Verb verb = unanswered_.front();
    const bool fits =
        verb == Verb::Ai ? reply.kind == Kind::Choice || reply.kind == Kind::Aborted : reply.kind == Kind::Ok;
    if (!fits && reply.kind != Kind::Error) return {};
    unanswered_.pop_front();
    if (verb == Verb::Ai) return protocol::BestMove{reply.move && !lost_track_ ? reply.move.name() : ""};
    if (!fits && (verb == Verb::Fen || verb == Verb::Play || verb == Verb::Load)) {
      lost_track_ = true;
      if (searching_) send_stop();
    }
    return {};
  }

  EngineResult<std::optional<protocol::Reply>> read(TimePoint deadline) override {
    if (timeout_at_ && now() >= *timeout_at_) send_stop();
    const bool times_out_first = timeout_at_ && *timeout_at_ < deadline;
    const auto text = read_text(times_out_first ? *timeout_at_ : deadline);
    if (!text) return tl::unexpected(text.error());
    if (*text) return translate(qianhong::parse_reply(**text));
    return times_out_first ? std::optional(protocol::Reply()) : std::nullopt;
  }

  qianhong::Info engine_info_;
  std::deque<Verb> unanswered_;
  std::vector<Key> engine_game_;  // the positions of the engine's game
  bool lost_track_ = false;       // it has refused a position or a move, so it thinks about another position
  Position<Xiangqi> searched_ = Position<Xiangqi>::start();
  std::optional<TimePoint> timeout_at_;  // when to send TIMEOUT
};

}  // namespace

Result<std::unique_ptr<ProtocolDriver<Xiangqi>>> start_qianhong_driver(const EngineSettings& settings,
                                                                       ProcessOptions process_options) {
  Result<Process> process = Process::start(with_plugin_argument(settings.launch), std::move(process_options));
  if (!process) return fail(process.error());
  return std::make_unique<QianhongDriver>(settings, std::move(*process));
}

}  // namespace chuhe::client
