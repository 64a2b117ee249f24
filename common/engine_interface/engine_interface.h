#pragma once

#include <functional>
#include <memory>

#include "common/engine_interface/search.h"

// An engine as the board and the review see it. It may be a child process (common/client), or run in this process.
namespace chuhe::client {

/// Why an engine did not do what was asked.
struct Failure {
  enum class Kind : std::uint8_t {
    Setting,    ///< it cannot be started, or cannot do what is asked
    Crash,      ///< it has exited, or this program was interrupted
    Stall,      ///< it did not answer in time
    Abandoned,  ///< the caller stopped waiting, and the search runs on until `cancel`
  };

  Kind kind = Kind::Setting;
  std::string message;  ///< such as "exited with status 1"; it does not name the engine
};

template <class T = void>
using EngineResult = Result<T, Failure>;

/// What an engine says about itself when it starts.
struct EngineInfo {
  std::string name;
  std::vector<protocol::OptionDeclaration> options;
  std::vector<std::string> variants;
  bool takes_any_position = true;  ///< XBoard's `edit` can state neither castling rights nor en passant
};

inline constexpr std::chrono::seconds kReplyTimeout{15};

/// Called with each line that has a new score.
template <Game G>
using AnalysisListener = std::function<void(const Analysis<G>&)>;

/// How the caller follows a search while `EngineInterface::search` waits for it. Every member is optional.
template <Game G>
struct SearchMonitor {
  AnalysisListener<G> on_analysis;
  /// Polled many times a second. Returning false abandons the search.
  std::function<bool()> is_wanted;
  /// How long the engine may take to answer once it is told to stop.
  milliseconds time_to_stop{2000};
};

/// An engine that plays `G`. One thread at a time may use it. After a crash or a stall, start a new one.
template <Game G>
class EngineInterface {
 public:
  virtual ~EngineInterface() = default;

  virtual const EngineInfo& info() const = 0;
  /// Refuses an option or a value that the engine does not declare.
  virtual EngineResult<> set_option(const protocol::SetOption& option) = 0;
  /// Refuses a kind of limit that the engine does not support.
  virtual EngineResult<> check(const Request<G>& request) const = 0;
  /// Clears what the engine has learned, and waits until it is ready.
  virtual EngineResult<> new_game(steady_clock::duration timeout = kReplyTimeout) = 0;

  /// Starts a search of a position that has a legal move.
  virtual void go(const History<G>& history, const Request<G>& request) = 0;
  /// Passes on the search's analysis, and returns its answer. None if it is still searching at the deadline.
  virtual EngineResult<std::optional<Answer<G>>> wait(steady_clock::time_point deadline,
                                                      const AnalysisListener<G>& listener = {}) = 0;
  /// Asks for the answer now. `wait` returns it.
  virtual void stop() = 0;
  /// Stops the search, and drops its answer.
  virtual EngineResult<> cancel(steady_clock::duration timeout = kReplyTimeout) = 0;

  bool has_option(std::string_view name) const;
  /// Runs one search to its answer. At the timeout it tells the engine to stop.
  virtual EngineResult<Answer<G>> search(const History<G>& history, const Request<G>& request,
                                         steady_clock::duration timeout = std::chrono::hours(24),
                                         const SearchMonitor<G>& monitor = {});

 protected:
  EngineInterface() = default;
  EngineInterface(EngineInterface&&) noexcept = default;
  EngineInterface& operator=(EngineInterface&&) noexcept = default;
};

/// Starts an engine that is ready for a game. The error names the engine.
template <Game G>
using EngineFactory = std::function<Result<std::unique_ptr<EngineInterface<G>>>()>;

}  // namespace chuhe::client
