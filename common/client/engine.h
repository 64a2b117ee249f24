#pragma once

#include <cmath>

#include "common/client/settings.h"
#include "common/rules/games.h"
#include "common/rules/history.h"

// An engine as a child process, in any protocol. A typical use:
//
//     auto engine = parse_engine(words).and_then(start_engine<Xiangqi>);    // see detect.h
//     auto answer = engine->search(history, {.nodes = 10'000});
namespace chuhe::client {

using protocol::Score;
using std::chrono::milliseconds;

/// The game of which `G` is a variant, or else `G`.
template <Game G>
using PlainGame = std::conditional_t<OnXiangqiBoard<G>, Xiangqi, G>;

struct Failure {
  enum class Kind : std::uint8_t {
    Setting,  ///< it cannot be started, or cannot do what is asked
    Crash,    ///< it has gone, or we were interrupted
    Stall,    ///< it did not answer
  };

  Kind kind = Kind::Setting;
  std::string message;  ///< such as "exited with status 1"; it does not name the engine
};

template <class T = void>
using EngineResult = Result<T, Failure>;

struct Clock {
  milliseconds remaining{};
  milliseconds increment{};
  int moves_to_go = 0;  ///< 0 if it lasts for the whole game
  int moves_per_period = 0;
  milliseconds period{};  ///< the time at the start
};

/// A search without any limit lasts until `stop`.
template <Game G>
struct Request {
  std::optional<int> depth;
  std::optional<std::int64_t> nodes;
  std::optional<milliseconds> move_time;
  std::optional<ByColor<Clock>> clocks;
  std::string raw_limit;  ///< for UCCI and UCI: the words after `go`, in place of the above
  bool ponder = false;
  bool draw_offered = false;
  std::vector<typename G::Move> banned;  ///< UCCI and Qianhong only
  std::vector<typename G::Move> only;    ///< if not empty, the moves to choose from; UCCI and UCI only

  bool is_limited() const { return depth || nodes || move_time || clocks || !raw_limit.empty(); }
};

/// The latest that the engine has said about one line.
template <Game G>
struct Analysis {
  int number = 1;  ///< with MultiPV
  std::optional<int> depth;
  std::optional<Score> score;  ///< for the side to move, in the engine's units
  double scale = 1;
  std::optional<std::int64_t> nodes;
  std::vector<typename G::Move> moves;  ///< as far as they are legal

  /// With centipawns in which a horse is about 450.
  std::optional<Score> scaled_score() const {
    if (!score || score->kind != Score::Kind::Centipawns) return score;
    return Score{score->kind, int(std::lround(score->value * scale)), score->bound};
  }
};

template <Game G>
struct Answer {
  typename G::Move move;    ///< legal, or none
  std::string text;         ///< the move as the engine wrote it; empty if it gave none
  typename G::Move ponder;  ///< a legal reply, or none
  protocol::BestMove::Intent intent = protocol::BestMove::Intent::None;
  std::vector<Analysis<G>> lines{1};  ///< the best first; never empty
  TimePoint time;                     ///< when it was read
};

/// What the handshake told.
struct Introduction {
  std::string name;
  std::vector<protocol::OptionDeclaration> options;
  std::vector<std::string> variants;
  bool takes_any_position = true;  ///< XBoard's `edit` can state neither castling rights nor en passant
};

template <Game G>
class Dialogue;

inline constexpr Duration kReplyTimeout = std::chrono::seconds(15);

/// After a failure it is of no more use. Its end sends `quit`, waits briefly, and ends the process.
template <Game G>
class Engine {
 public:
  using Listener = std::function<void(const Analysis<G>&)>;

  /// Does the handshake, and sets the game and the options.
  static EngineResult<Engine> start(const EngineSettings& settings, ProcessOptions process_options = {},
                                    Duration timeout = kReplyTimeout);
  Engine(Engine&&) noexcept;
  Engine& operator=(Engine&&) noexcept;
  ~Engine();

  const Introduction& introduction() const;
  bool has_option(std::string_view name) const;
  /// Refuses an option or a value that the engine does not declare.
  EngineResult<> set_option(const protocol::SetOption& option);
  /// Refuses a kind of limit that the engine's protocol cannot state.
  EngineResult<> check(const Request<G>& request) const;

  /// Makes it forget, and waits until it is ready.
  EngineResult<> new_game(Duration timeout = kReplyTimeout);
  /// Tells it the result, if its protocol can.
  void end_game(Outcome outcome);

  /// Starts a search of a position that has a legal move.
  void go(const History<G>& history, const Request<G>& request);
  /// None at the deadline. The listener hears of each new score. An engine that holds the game to be over, and gives no
  /// move, is asked once more without the game's history.
  EngineResult<std::optional<Answer<G>>> wait(TimePoint deadline, const Listener& listener = {});
  void stop();
  void ponder_hit(bool draw_offered = false);
  /// Stops the search, and drops its answer.
  EngineResult<> cancel(Duration timeout = kReplyTimeout);

  /// `go` and `wait`. At the timeout it sends `stop`, and waits a little more.
  EngineResult<Answer<G>> search(const History<G>& history, const Request<G>& request,
                                 Duration timeout = std::chrono::hours(24), const Listener& listener = {});

  /// For commands that have no function here.
  Process& process();

 private:
  explicit Engine(std::unique_ptr<Dialogue<G>> dialogue);

  std::unique_ptr<Dialogue<G>> dialogue_;
};

}  // namespace chuhe::client
