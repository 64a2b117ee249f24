// UCI and UCCI, which differ only in detail.

#include "common/client/drivers/driver.h"
#include "common/core/strings.h"
#include "common/engine_interface/find_option.h"

namespace chuhe::client {
namespace {

using protocol::Protocol;
using protocol::Reply;

/// Drives a UCI or UCCI engine, which is sent the whole position for each search.
template <Game G>
class UciDriver final : public ProtocolDriver<G> {
  using Base = ProtocolDriver<G>;
  using Base::info_, Base::process_, Base::settings_, Base::to_engine_text;

 public:
  using Base::Base;

  EngineResult<> handshake(Duration timeout) override {
    const std::string_view name = to_string(this->protocol());
    process_.send(name);
    std::string rejection;
    EngineResult<> answered = this->read_until(fmt::format("{}ok", name), timeout, [&](Reply& reply) {
      if (const auto* id = std::get_if<protocol::EngineName>(&reply)) info_.name = id->name;
      if (auto* option = std::get_if<protocol::OptionDeclaration>(&reply))
        if (info_.options.size() < kMaxOptions) info_.options.push_back(std::move(*option));
      if (const auto* other = std::get_if<protocol::Unknown>(&reply); other && rejects(other->text, name))
        rejection = other->text;
      return !rejection.empty() || std::holds_alternative<protocol::HandshakeDone>(reply);
    });
    if (!answered) return answered;
    if (!rejection.empty())
      return this->failure(Failure::Kind::Stall, tr("answered {} with {}", name, in_quotes(rejection)));

    const bool offers_milliseconds = ucci() && declares("usemillisec");
    in_seconds_ = ucci() && (settings_.clock_unit ? settings_.clock_unit == ClockUnit::Seconds : !offers_milliseconds);
    if (offers_milliseconds) send_option({"usemillisec", in_seconds_ ? "false" : "true"});
    if (const auto* ponder = find_option(info_.options, "Ponder"))
      send_option({ponder->name, settings_.ponder ? "true" : "false"});
    return choose_variant().map([&] {
      if (!std::same_as<G, Promotion>) return;
      const auto* declared = find_option(info_.options, "promotion");
      send_option({declared != nullptr ? declared->name : "promotion", "true"});
    });
  }

  void send_option(const protocol::SetOption& option) override { process_.send(to_line(this->protocol(), option)); }

  EngineResult<> new_game(Duration timeout) override {
    if (!ucci())
      process_.send("ucinewgame");
    else  // Fairy-Stockfish lacks the button, and takes UCI's command
      process_.send(declares("newgame") || !declares("UCI_Variant") ? "setoption newgame" : "ucinewgame");
    return synchronise(timeout);
  }

  void ponder_hit(bool draw_offered) override {
    process_.send(ucci() && draw_offered ? "ponderhit draw" : "ponderhit");
  }

  EngineResult<> cancel(Duration timeout) override {
    if (!std::exchange(this->searching_, false)) return {};
    send_stop();
    // If the search had ended already, a UCCI engine answers the `stop` too.
    return this
        ->read_until("bestmove", timeout,
                     [](Reply& reply) { return std::holds_alternative<protocol::BestMove>(reply); })
        .and_then([&] { return synchronise(timeout); });
  }

 private:
  bool ucci() const { return this->protocol() == Protocol::Ucci; }
  bool declares(std::string_view name) const { return find_option(info_.options, name) != nullptr; }

  static bool rejects(std::string_view line, std::string_view command) {
    return (line.starts_with("Error") || line.starts_with("Illegal") || line.starts_with("Unknown command")) &&
           line.find(command) != std::string_view::npos;
  }

  EngineResult<> choose_variant() {
    const protocol::OptionDeclaration* option = find_option(info_.options, "UCI_Variant");
    if (option != nullptr) info_.variants = option->choices;
    const std::string wanted = settings_.variant.value_or(std::string(PlainGame<G>::kName));
    const bool listed = std::ranges::find(info_.variants, wanted) != info_.variants.end();
    if (listed || (settings_.variant && !wanted.empty() && info_.variants.empty()))
      send_option({option != nullptr ? option->name : "UCI_Variant", wanted});
    else if (!wanted.empty() && !info_.variants.empty())
      return this->failure(Failure::Kind::Setting, tr("variant: its UCI_Variant has no {}", in_quotes(wanted)));
    return {};
  }

  EngineResult<> synchronise(Duration timeout) {
    stopped_ = false;
    if (!settings_.answers_isready) return {};
    process_.send("isready");
    return this->read_until("readyok", timeout,
                            [](Reply& reply) { return std::holds_alternative<protocol::Ready>(reply); });
  }

  protocol::SetPosition position_of(const History<G>& history) const {
    // UCCI starts from the last capture.
    const int first = ucci() ? std::max(0, history.plies() - history.current().reversible_plies()) : 0;
    protocol::SetPosition position;
    Setup<G> setup = history.at(first).setup();
    if (ucci()) setup.fullmove_number = 1;
    static const Setup<G> usual = Position<G>::start().setup();
    if (ucci() || setup != usual) position.fen = to_engine_text(setup);
    position.moves.reserve(history.plies() - first);
    for (int ply = first + 1; ply <= history.plies(); ++ply)
      position.moves.push_back(to_engine_text(history.at(ply).last_move()));
    return position;
  }

  double in_unit(milliseconds time) const { return double(in_seconds_ ? time.count() / 1000 : time.count()); }

  protocol::Clock clock_of(const Clock& clock) const {
    // A clock of zero is no limit to some engines.
    return {in_unit(std::max(clock.remaining, milliseconds(1))),
            ucci() && clock.moves_to_go > 0 ? std::nullopt : std::optional(in_unit(clock.increment))};
  }

  protocol::Go go_of(const Request<G>& request, Color mover) const {
    protocol::Go go{.ponder = request.ponder, .draw_offered = ucci() && request.draw_offered};
    if (!request.raw_limit.empty()) return go;
    go.infinite = !request.is_limited();
    go.depth = request.depth;
    go.nodes = request.nodes;
    go.mate = request.mate;
    if (request.clocks) {
      const ByColor<Clock>& clocks = *request.clocks;
      (ucci() ? go.own : go.white) = clock_of(clocks[ucci() ? mover : Color::White]);
      (ucci() ? go.opponent : go.black) = clock_of(clocks[ucci() ? ~mover : Color::Black]);
      if (clocks[mover].moves_to_go > 0) go.moves_to_go = clocks[mover].moves_to_go;
      if (ucci() && clocks[~mover].moves_to_go > 0) go.opponent_moves_to_go = clocks[~mover].moves_to_go;
    } else if (request.move_time && ucci()) {
      go.own.time = std::max(1.0, in_unit(*request.move_time));
      go.moves_to_go = 1;
    } else if (request.move_time) {
      go.move_time = double(request.move_time->count());
    }
    if (!ucci() && !request.only.empty()) {
      go.search_moves.emplace();
      for (const auto move : request.only) go.search_moves->push_back(to_engine_text(move));
    }
    return go;
  }

  protocol::BanMoves ban_of(const Position<G>& pos, const Request<G>& request) const {
    protocol::BanMoves ban;
    if (!ucci()) return ban;
    for (const auto move : request.banned) ban.moves.push_back(to_engine_text(move));
    if (!request.only.empty())
      for (const auto move : pos.legal_moves())
        if (std::ranges::find(request.only, move) == request.only.end()) ban.moves.push_back(to_engine_text(move));
    return ban;
  }

  void send_search(const History<G>& history, const Request<G>& request) override {
    // If the last `stop` came after the engine had moved, it answers with `nobestmove`. Skip all before `readyok`.
    awaits_ready_ = std::exchange(stopped_, false) && ucci() && settings_.answers_isready;
    std::string lines = (awaits_ready_ ? "isready\n" : "") + to_line(position_of(history)) + '\n';
    if (const protocol::BanMoves ban = ban_of(history.current(), request); !ban.moves.empty())
      lines += to_line(ban) + '\n';
    lines += to_line(go_of(request, history.current().side_to_move()));
    if (!request.raw_limit.empty()) lines += ' ' + printable(request.raw_limit);
    process_.discard_lines();
    process_.send(lines);
  }

  void send_stop() override {
    stopped_ = true;
    process_.send("stop");
  }

  bool filter_reply(Reply& reply) override {
    awaits_ready_ = awaits_ready_ && !std::holds_alternative<protocol::Ready>(reply);
    return !awaits_ready_;
  }

  bool in_seconds_ = false;
  bool stopped_ = false;
  bool awaits_ready_ = false;
};

}  // namespace

template <Game G>
std::unique_ptr<ProtocolDriver<G>> make_uci_driver(const EngineSettings& settings, Process process) {
  return std::make_unique<UciDriver<G>>(settings, std::move(process));
}

template std::unique_ptr<ProtocolDriver<Xiangqi>> make_uci_driver(const EngineSettings&, Process);
template std::unique_ptr<ProtocolDriver<Chess>> make_uci_driver(const EngineSettings&, Process);
template std::unique_ptr<ProtocolDriver<Promotion>> make_uci_driver(const EngineSettings&, Process);

}  // namespace chuhe::client
