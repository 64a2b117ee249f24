// XBoard's protocol, version 2. The engine keeps the game, so we track what it has been told.

#include <map>

#include "common/client/drivers/driver.h"
#include "common/core/strings.h"
#include "common/engine_interface/find_option.h"
#include "common/notation/coordinates.h"

namespace chuhe::client {
namespace {

using namespace std::chrono_literals;
using protocol::OptionDeclaration;
using protocol::Reply;
using Intent = protocol::BestMove::Intent;

constexpr std::string_view kUsedFeatures[] = {"myname", "variants", "setboard", "usermove", "ping", "memory",
                                              "smp",    "time",     "draw",     "nps",      "done", "option",
                                              "colors", "sigint",   "sigterm",  "reuse",    "debug"};
/// Stands for no limit on time, and still fits an engine's 32 bits as milliseconds.
constexpr auto kUnlimitedTime = 100'000s;
/// Legal moves from the start that empty the a-file; see `set_up`.
constexpr std::string_view kClearingMoves = "a3a4 a6a5 a4a5 a9a5 a0a5 i9i8 a5b5 i8i9";

/// Drives an XBoard engine, and sends it only the moves that it has not seen.
template <Game G>
class XBoardDriver final : public ProtocolDriver<G> {
  using Base = ProtocolDriver<G>;
  using Move = typename G::Move;
  using Base::info_, Base::process_, Base::settings_, Base::to_engine_text;

 public:
  using Base::Base;

  EngineResult<> handshake(Duration timeout) override {
    process_.send("xboard\nprotover 2");
    if (EngineResult<> answered = read_features(timeout); !answered) return answered;
    info_.takes_any_position = has("setboard");
    info_.name = features_["myname"];
    if (has("memory")) info_.options.push_back({"memory", OptionDeclaration::Type::Spin, "", 1, 1 << 30});
    if (has("smp")) info_.options.push_back({"cores", OptionDeclaration::Type::Spin, "", 1, 1 << 30});
    // Some engines have no table at all until they are told its size.
    if (has("memory")) process_.send("memory 16");
    if (!features_.contains("variants")) return {};
    for (const std::string_view name : split(features_["variants"], ',')) info_.variants.emplace_back(trim(name));
    const bool listed = std::ranges::find(info_.variants, variant()) != info_.variants.end();
    if (listed || variant().empty()) return {};
    return this->failure(Failure::Kind::Setting, tr("variant: it does not list {}", in_quotes(variant())));
  }

  void send_option(const protocol::SetOption& option) override {
    if (option.name == "memory" || option.name == "cores") return process_.send(option.name + ' ' + option.value);
    const OptionDeclaration* declared = find_option(info_.options, option.name);
    const bool is_switch = declared != nullptr && declared->type == OptionDeclaration::Type::Check;
    const std::string value = !is_switch ? option.value : option.value == "true" ? "1" : "0";
    process_.send(to_line(this->protocol(), protocol::SetOption{option.name, value}));
  }

  EngineResult<> check(const Request<G>& request) const override {
    const auto refuse = [](const std::string& why) { return tl::unexpected(Failure{Failure::Kind::Setting, why}); };
    if (request.nodes && !has("nps"))
      return refuse(tr("nodes: this XBoard engine cannot count nodes; use depth or tc"));
    if (request.mate || !request.only.empty() || !request.raw_limit.empty())
      return refuse(tr("XBoard has no command for that search"));
    return {};
  }

  EngineResult<> new_game(Duration timeout) override {
    process_.send(restart());
    return synchronise(timeout);
  }

  void end_game(Outcome outcome) override {
    process_.send(fmt::format("result {} {{game over}}\nforce", to_string(outcome)));
    playing_ = false;
    engine_game_.clear();
  }

  EngineResult<> cancel(Duration timeout) override {
    if (!std::exchange(this->searching_, false)) return {};
    process_.send("?\nforce");
    playing_ = false;
    engine_game_.clear();
    return synchronise(timeout);
  }

 private:
  bool has(const std::string& feature, bool by_default = false) const {
    const auto found = features_.find(feature);
    return found == features_.end() ? by_default : found->second == "1";
  }

  std::string variant() const { return settings_.variant.value_or(std::same_as<G, Chess> ? "normal" : "xiangqi"); }

  /// The features end with `done=1`, or else after two seconds. With `done=0` the engine asks for more time.
  EngineResult<> read_features(Duration timeout) {
    const TimePoint start = now();
    while (!has("done")) {
      const bool asks_time = features_.contains("done");
      const Duration limit = asks_time ? 4 * kReplyTimeout : features_.empty() ? timeout : 2s;
      const auto reply = this->read(start + limit);
      if (!reply) return tl::unexpected(reply.error());
      if (!*reply && !asks_time && !features_.empty()) break;
      if (!*reply)
        return this->failure(Failure::Kind::Stall, tr("did not send {} within {:g} s", "feature done=1",
                                                      std::chrono::duration<double>(limit).count()));
      if (const auto* features = std::get_if<protocol::Features>(&**reply))
        for (const auto& [name, value] : features->pairs) note_feature(name, value);
    }
    return {};
  }

  void note_feature(const std::string& name, const std::string& value) {
    const bool used = std::ranges::find(kUsedFeatures, name) != std::end(kUsedFeatures);
    process_.send((used ? "accepted " : "rejected ") + printable(name));
    if (used) features_[name] = value;
    if (name != "option" || info_.options.size() >= kMaxOptions) return;
    if (auto option = protocol::parse_xboard_option(value)) info_.options.push_back(std::move(*option));
  }

  /// What the engine says before the `pong` is about an earlier position.
  std::string ping() {
    if (!has("ping")) return "";
    ++pongs_due_;
    return fmt::format("ping {}\n", ++pings_);
  }

  EngineResult<> synchronise(Duration timeout) {
    if (!has("ping")) return {};
    process_.send(trim(ping()));
    return this->read_until("pong", timeout, [&](Reply& reply) {
      return std::holds_alternative<protocol::Ready>(reply) && --pongs_due_ == 0;
    });
  }

  std::string restart() {
    engine_game_.assign(1, Position<G>::start().key());
    playing_ = false;
    limits_.clear();
    const bool orthodox = variant().empty() || variant() == "normal";
    return fmt::format("new\n{}force\n{}\npost", orthodox ? "" : "variant " + variant() + '\n',
                       settings_.ponder ? "hard" : "easy");
  }

  std::string move_line(Move move) const { return (has("usermove") ? "usermove " : "") + to_engine_text(move) + '\n'; }

  std::string set_up(const Position<G>& pos) const {
    if (has("setboard")) return "setboard " + to_engine_text(pos.setup()) + '\n';
    // `edit` cannot set the side to move, so moves are played first. They also empty the a-file, which MaxQi's `#`
    // does not clear.
    std::vector<std::string_view> prelude = split_words(std::same_as<G, Chess> ? "a2a3" : kClearingMoves);
    if ((prelude.size() % 2 == 1) != (pos.side_to_move() == Color::Black)) prelude.pop_back();
    std::string lines;
    for (const std::string_view move : prelude) lines += move_line(*parse_coordinates<G>(move));
    lines += "edit\n#\n";
    for (const Color color : kColors) {
      for (const auto square : G::Square::all())
        if (const auto piece = pos.piece_on(square); piece && piece.color() == color)
          lines += fmt::format("{}{}\n", this->letter_of(piece), to_engine_text(Move(square, square)).substr(0, 2));
      lines += color == Color::White ? "c\n" : ".\n";
    }
    return lines;
  }

  static std::string limits_of(const Request<G>& request, Color mover) {
    std::string lines = fmt::format("st {}\n", kUnlimitedTime.count());
    if (request.nodes) {
      lines = fmt::format("nps {}\nst 1\n", *request.nodes);
    } else if (request.clocks) {
      const Clock& clock = (*request.clocks)[mover];
      const auto seconds = std::chrono::ceil<std::chrono::seconds>(clock.period).count();
      lines = fmt::format("level {} {}:{:02} {:g}\n", clock.moves_per_period, seconds / 60, seconds % 60,
                          double(clock.increment.count()) / 1000);
    } else if (request.move_time) {
      // Many engines drop the fraction of `st`. A clock for one move says the same in centiseconds.
      const auto seconds = std::chrono::ceil<std::chrono::seconds>(*request.move_time);
      lines = seconds == *request.move_time ? fmt::format("st {}\n", seconds.count())
                                            : fmt::format("level 1 {}:{:02} 0\n", seconds / 60s, seconds.count() % 60);
    }
    return request.depth ? fmt::format("{}sd {}\n", lines, *request.depth) : lines;
  }

  std::string clocks_of(const Request<G>& request, Color mover) const {
    if (!has("time", true)) return "";
    const milliseconds fixed = request.nodes ? 1s : request.move_time.value_or(kUnlimitedTime);
    const auto centiseconds = [&](Color color) {
      return std::max<std::int64_t>(
          1, (request.clocks && !request.nodes ? (*request.clocks)[color].remaining : fixed) / 10ms);
    };
    return fmt::format("time {}\notim {}\n", centiseconds(mover), centiseconds(~mover));
  }

  void send_search(const History<G>& history, const Request<G>& request) override {
    const Color mover = history.current().side_to_move();
    const std::string limits = limits_of(request, mover);
    std::string lines;
    if (!continues_game(history, engine_game_) || (!limits_.empty() && limits != limits_)) {
      lines = "force\n" + restart() + '\n';
      if (engine_game_[0] != history.at(0).key()) lines += set_up(history.at(0));
      engine_game_[0] = history.at(0).key();
    }
    if (limits_.empty()) lines += limits_ = limits;

    // An engine that is not in force mode replies to a move by itself, and may have pondered it.
    const bool replies = playing_ && std::ssize(engine_game_) == history.plies();
    if (playing_ && !replies) lines += "force\n";
    std::string moves;
    for (int ply = int(engine_game_.size()); ply <= history.plies(); ++ply) {
      moves += move_line(history.at(ply).last_move());
      engine_game_.push_back(history.at(ply).key());
    }
    const std::string prelude = clocks_of(request, mover) + (request.draw_offered && has("draw", true) ? "draw\n" : "");
    lines += replies ? prelude + moves : moves + ping() + prelude + "go";
    root_ = history.current();
    offers_draw_ = false;
    process_.send(trim(lines));
  }

  void send_stop() override { process_.send("?"); }

  bool filter_reply(Reply& reply) override {
    if (pongs_due_ > 0) {
      pongs_due_ -= int(std::holds_alternative<protocol::Ready>(reply));
      return false;
    }
    // A claim means that it will not play on from here, or has lost track of the game.
    if (std::holds_alternative<protocol::Claim>(reply)) reply = protocol::BestMove{};
    auto* const best = std::get_if<protocol::BestMove>(&reply);
    if (best == nullptr) return true;
    if (best->intent == Intent::Draw && !this->request_.draw_offered) {
      offers_draw_ = true;
      return false;
    }
    if (offers_draw_ && !best->move.empty()) best->intent = Intent::Draw;
    return true;
  }

  void on_answer(Move move) override {
    playing_ = bool(move);
    if (move)
      engine_game_.push_back(root_.key_after(move));
    else
      engine_game_.clear();
  }

  std::map<std::string, std::string> features_;
  std::vector<Key> engine_game_;  // the positions of the engine's game; empty if it needs a new one
  std::string limits_;
  Position<G> root_ = Position<G>::start();
  bool playing_ = false;
  bool offers_draw_ = false;
  int pings_ = 0;
  int pongs_due_ = 0;
};

}  // namespace

template <Game G>
std::unique_ptr<ProtocolDriver<G>> make_xboard_driver(const EngineSettings& settings, Process process) {
  return std::make_unique<XBoardDriver<G>>(settings, std::move(process));
}

template std::unique_ptr<ProtocolDriver<Xiangqi>> make_xboard_driver(const EngineSettings&, Process);
template std::unique_ptr<ProtocolDriver<Chess>> make_xboard_driver(const EngineSettings&, Process);

}  // namespace chuhe::client
