// Qianhong's protocol. The plug-in keeps the game, and has no clock: it thinks as its level says, or until TIMEOUT.

#include "common/protocol/qianhong/qianhong.h"

#include <deque>

#include "common/client/dialogues/dialogue.h"
#include "common/core/strings.h"

namespace chuhe::client {
namespace {

namespace qianhong = protocol::qianhong;

constexpr std::string_view kPluginArgument = "-plugin";

/// What `-info` says. One that does not answer is taken to have every command.
qianhong::Info ask_for_info(Launch launch) {
  constexpr std::size_t kMostInfoLines = 1000;
  launch = as_plugin(std::move(launch));
  std::ranges::replace(launch.arguments, kPluginArgument, "-info");
  std::erase(launch.arguments, "debug");
  Result<Process> process = Process::start(launch);
  std::vector<std::string> lines;
  for (const TimePoint deadline = now() + std::chrono::seconds(3); process && lines.size() < kMostInfoLines;) {
    const auto line = process->read_line(deadline);
    if (!line || !*line || trim((*line)->text) == qianhong::kEndOfInfo) break;
    lines.push_back((*line)->text);
  }
  return qianhong::parse_info(lines).value_or(qianhong::Info());
}

/// The share of the clock for one move, which leaves time for the answer to TIMEOUT.
milliseconds share_of(const Clock& clock) {
  const milliseconds share =
      clock.moves_to_go > 0 ? clock.remaining / clock.moves_to_go : clock.remaining / 20 + clock.increment;
  return std::min(share, std::max(clock.remaining / 2, clock.remaining - milliseconds(200)));
}

class QianhongDialogue final : public Dialogue<Xiangqi> {
  using Verb = qianhong::Command::Verb;
  using Kind = qianhong::Reply::Kind;

 public:
  using Dialogue::Dialogue;

  EngineResult<> introduce(Duration timeout) override {
    info_ = ask_for_info(settings_.launch);
    introduction_.name = info_.name;
    if (!info_.levels.empty()) {
      const auto [low, high] = std::ranges::minmax(info_.levels, {}, &qianhong::Info::Level::number);
      introduction_.options.push_back({"Level", protocol::OptionDeclaration::Type::Spin, "", low.number, high.number});
    }
    return restart(timeout);
  }

  void send_option(const protocol::SetOption& option) override {
    if (equal_ignoring_case(option.name, "Level")) send({Verb::Level, option.value});
  }

  EngineResult<> check(const Request<Xiangqi>& request) const override {
    if (!request.depth && !request.nodes && request.only.empty() && request.raw_limit.empty()) return {};
    return tl::unexpected(Failure{Failure::Kind::Setting, "a plug-in is limited only by time and option.Level"});
  }

  EngineResult<> new_game(Duration timeout) override {
    if (info_.ponders) send({Verb::Ponder, settings_.ponder ? "ON" : "OFF"});
    return restart(timeout);
  }

  void ponder_hit(bool /*draw_offered*/) override { set_alarm(); }

  EngineResult<> cancel(Duration timeout) override {
    if (!std::exchange(searching_, false)) return {};
    alarm_.reset();
    known_.clear();
    process_.send(to_text(qianhong::Command{Verb::Abort}));
    return await_replies("ABORTED", timeout);
  }

 private:
  /// Of a command that has a reply.
  void send(const qianhong::Command& command) {
    unanswered_.push_back(command.verb);
    process_.send(to_text(command));
  }

  EngineResult<> await_replies(std::string_view awaited, Duration timeout) {
    return read_until(awaited, timeout, [&](protocol::Reply&) { return unanswered_.empty(); });
  }

  void send_position(const Position<Xiangqi>& pos) {
    send({Verb::Fen, qianhong::spell(pos)});
    known_.assign(1, pos.key());
    lost_track_ = false;
  }

  EngineResult<> restart(Duration timeout) {
    send_position(Position<Xiangqi>::start());
    return await_replies("OK", timeout);
  }

  /// Whether the plug-in's game is the start of this one. FEN would make it forget what it has learned.
  bool knows_start_of(const History<Xiangqi>& history) const {
    if (lost_track_ || known_.empty() || std::ssize(known_) > history.plies() + 1) return false;
    for (std::size_t ply = 0; ply < known_.size(); ++ply)
      if (known_[ply] != history.at(int(ply)).key()) return false;
    return true;
  }

  void send_search(const History<Xiangqi>& history, const Request<Xiangqi>& request) override {
    if (!knows_start_of(history)) send_position(history.at(0));
    std::vector<Move> moves;
    for (const Position<Xiangqi>& pos : history.since(int(known_.size()))) {
      moves.push_back(pos.last_move());
      known_.push_back(pos.key());
    }
    if (!moves.empty()) send({moves.size() == 1 ? Verb::Play : Verb::Load, "", moves});
    if (!request.banned.empty() && info_.takes_bans) send({Verb::Ban, "", request.banned});
    send({Verb::Ai});
    searched_ = history.current();
    if (!request.ponder) set_alarm();
  }

  void set_alarm() {
    if (request_.clocks)
      alarm_ = now() + share_of((*request_.clocks)[searched_.side_to_move()]);
    else if (request_.move_time)
      alarm_ = now() + *request_.move_time;
  }

  void send_stop() override {
    alarm_.reset();
    // To a plug-in that lacks it, it would be a command that aborts.
    if (info_.takes_timeout) process_.send(to_text(qianhong::Command{Verb::Timeout}));
  }

  void answered(Move move) override {
    alarm_.reset();
    if (move)
      known_.push_back(searched_.after(move).key());
    else
      known_.clear();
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
    if (alarm_ && now() >= *alarm_) send_stop();
    const bool alarm_is_first = alarm_ && *alarm_ < deadline;
    const auto text = read_text(alarm_is_first ? *alarm_ : deadline);
    if (!text) return tl::unexpected(text.error());
    if (*text) return translate(qianhong::parse_reply(**text));
    return alarm_is_first ? std::optional(protocol::Reply()) : std::nullopt;
  }

  qianhong::Info info_;
  std::deque<Verb> unanswered_;
  std::vector<Key> known_;   // the positions of the plug-in's game
  bool lost_track_ = false;  // it has refused a position or a move, so it thinks about another position
  Position<Xiangqi> searched_ = Position<Xiangqi>::start();
  std::optional<TimePoint> alarm_;  // when to send TIMEOUT
};

}  // namespace

Launch as_plugin(Launch launch) {
  if (std::ranges::find(launch.arguments, kPluginArgument) == launch.arguments.end())
    launch.arguments.emplace_back(kPluginArgument);
  return launch;
}

std::unique_ptr<Dialogue<Xiangqi>> make_qianhong_dialogue(const EngineSettings& settings, Process process) {
  return std::make_unique<QianhongDialogue>(settings, std::move(process));
}

}  // namespace chuhe::client
