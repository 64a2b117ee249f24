#include "common/client/drivers/driver.h"

#include "common/core/strings.h"
#include "common/notation/coordinates.h"
#include "common/notation/fen.h"
#include "common/notation/move_text.h"

namespace chuhe::client {
namespace {

using protocol::Protocol;

constexpr milliseconds kTimeToQuit{300};
constexpr int kMaxMultiPv = 256;
/// Turns UCCI's scores, in which a horse is 100, into ours, unless a scale is set or measured.
constexpr double kUcciScale = 4.5;

template <Game G>
bool uses_he_letters(const EngineSettings& settings) {
  const PieceLetters usual = settings.protocol == Protocol::XBoard ? PieceLetters::HE : PieceLetters::NB;
  return OnXiangqiBoard<G> && settings.letters.value_or(usual) == PieceLetters::HE;
}

}  // namespace

template <Game G>
ProtocolDriver<G>::~ProtocolDriver() {  // NOLINT(bugprone-exception-escape): only a broken event loop throws
  if (failed_) return;
  process_.send(quit_command_);
  process_.finish(now() + kTimeToQuit);
}

template <Game G>
int ProtocolDriver<G>::first_rank() const {
  return OnXiangqiBoard<G> ? settings_.first_rank.value_or(0) : kFirstRank<G>;
}

template <Game G>
std::string ProtocolDriver<G>::to_engine_text(Move move) const {
  return to_coordinates<G>(move, first_rank());
}

template <Game G>
std::string ProtocolDriver<G>::to_engine_text(const Setup<G>& setup) const {
  std::string fen = to_fen(setup);
  if (uses_he_letters<G>(settings_))
    std::transform(fen.begin(), fen.begin() + fen.find(' '), fen.begin(), with_he_letter);
  return fen;
}

template <Game G>
char ProtocolDriver<G>::letter_of(typename G::Piece piece) const {
  const char letter = fen_letter<G>(piece);
  return to_upper(uses_he_letters<G>(settings_) ? with_he_letter(letter) : letter);
}

template <Game G>
typename G::Move ProtocolDriver<G>::legal_move(const Position<G>& pos, std::string_view text) const {
  if (const auto move = parse_coordinates<G>(text, first_rank())) return pos.is_legal(*move) ? *move : Move();
  // XBoard lets a chess engine answer in algebraic notation.
  if (std::same_as<G, Chess> && protocol() == Protocol::XBoard) return read_move(pos, text).value_or(Move());
  return {};
}

template <Game G>
tl::unexpected<Failure> ProtocolDriver<G>::failure(Failure::Kind kind, std::string message) {
  failed_ = failed_ || kind != Failure::Kind::Setting;
  return tl::unexpected(Failure{kind, std::move(message)});
}

template <Game G>
EngineResult<std::optional<std::string>> ProtocolDriver<G>::read_text(TimePoint deadline) {
  Result<std::optional<OutputLine>> line = process_.read_line(deadline);
  if (!line) return failure(Failure::Kind::Crash, line.error().message);
  if (!*line) return std::nullopt;
  last_read_ = (*line)->time;
  return std::move((*line)->text);
}

template <Game G>
EngineResult<std::optional<protocol::Reply>> ProtocolDriver<G>::read(TimePoint deadline) {
  return read_text(deadline).map([&](const std::optional<std::string>& text) {
    return text ? std::optional(protocol::parse_reply(protocol(), *text)) : std::nullopt;
  });
}

template <Game G>
EngineResult<> ProtocolDriver<G>::read_until(std::string_view awaited, Duration timeout,
                                             const std::function<bool(protocol::Reply&)>& handle) {
  for (const TimePoint deadline = now() + timeout;;) {
    auto reply = read(deadline);
    if (!reply) return tl::unexpected(reply.error());
    if (!*reply)
      return failure(Failure::Kind::Stall,
                     tr("did not send {} within {:g} s", awaited, std::chrono::duration<double>(timeout).count()));
    if (handle(**reply)) return {};
  }
}

template <Game G>
void ProtocolDriver<G>::go(const History<G>& history, const Request<G>& request) {
  request_ = request;
  root_ = history.current();
  lines_.assign(1, {});
  searching_ = true;
  may_retry_ = !request.ponder && (history.plies() > 0 || root_.setup().halfmove_clock > 0);
  send_search(history, request);
}

template <Game G>
void ProtocolDriver<G>::stop() {
  may_retry_ = false;
  if (searching_) send_stop();
}

template <Game G>
const Analysis<G>* ProtocolDriver<G>::update_line(const protocol::InfoLine& thinking) {
  const int number = thinking.line_number.value_or(1);
  if (number < 1 || number > kMaxMultiPv) return nullptr;
  if (thinking.nodes) lines_[0].nodes = thinking.nodes;
  // At depth 0, ElephantEye's score is the weight of a book move.
  if (!thinking.score || (thinking.depth == 0 && thinking.ucci_scale)) return nullptr;
  if (std::ssize(lines_) < number) lines_.resize(number);
  Analysis<G>& line = lines_[number - 1];
  line.number = number;
  line.nodes = lines_[0].nodes;
  line.score = thinking.score;
  line.scale = settings_.scale.value_or(thinking.ucci_scale ? kUcciScale : 1);
  if (thinking.depth) line.depth = thinking.depth;
  line.moves.clear();
  Position<G> pos = root_;
  for (const std::string& text : thinking.line) {
    const Move move = legal_move(pos, text);
    if (!move) break;
    line.moves.push_back(move);
    pos = pos.after(move);
  }
  return &line;
}

template <Game G>
Answer<G> ProtocolDriver<G>::make_answer(const protocol::BestMove& best) {
  searching_ = false;
  const Move move = legal_move(root_, best.move);
  on_answer(move);
  return {.move = move,
          .text = best.move,
          .ponder = move && !best.ponder.empty() ? legal_move(root_.after(move), best.ponder) : Move(),
          .intent = best.intent,
          .lines = lines_,
          .time = last_read_};
}

template <Game G>
EngineResult<std::optional<Answer<G>>> ProtocolDriver<G>::wait(TimePoint deadline,
                                                               const AnalysisListener<G>& listener) {
  for (;;) {
    auto reply = read(deadline);
    if (!reply) return tl::unexpected(reply.error());
    if (!*reply) return std::nullopt;
    if (!filter_reply(**reply)) continue;
    if (const auto* thinking = std::get_if<protocol::InfoLine>(&**reply)) {
      if (const Analysis<G>* line = update_line(*thinking); line && listener) listener(*line);
    } else if (const auto* best = std::get_if<protocol::BestMove>(&**reply)) {
      Answer<G> answer = make_answer(*best);
      if (!best->move.empty() || best->intent != protocol::BestMove::Intent::None || !may_retry_) return answer;
      // Its rules for ending a game differ from ours.
      Setup<G> setup = root_.setup();
      setup.halfmove_clock = 0;
      go(History<G>(Position<G>::from_setup(setup).value_or(root_)), Request<G>(request_));
      may_retry_ = false;
    }
  }
}

template class ProtocolDriver<Xiangqi>;
template class ProtocolDriver<Chess>;
template class ProtocolDriver<Promotion>;

}  // namespace chuhe::client
