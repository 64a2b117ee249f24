#pragma once

#include <chrono>
#include <map>
#include <memory>

#include "common/language/language.h"
#include "engine/play/jobs/job.h"
#include "engine/play/saved/store.h"
#include "engine/play/session/config.h"

namespace chuhe::web_play {

/// The longest body of an action.
inline constexpr std::size_t kLargestUpload = std::size_t(256) << 20;

/// What the page asks. page/protocol.d.ts lists the actions and their parameters.
struct Action {
  /// `action` is the action's name.
  std::map<std::string, std::string, std::less<>> parameters;
  std::string body;
};

/// All that lies behind one page: its board, its library and its view of the saved games. It never waits, and starts no
/// thread, so the server and the browser's worker can both drive it. One thread at a time may use it.
class Tab {
 public:
  /// Both must outlive it.
  Tab(const PlayConfig& config, Store& store);
  ~Tab();

  /// Returns JSON, or for the action `file` a file's bytes. What the action changed is in the store on return.
  std::string handle(Action action);
  /// Watches the clock, and saves the place in the game. Call it about ten times a second.
  void tick();
  /// Stops a running clock as it stood at that time, because the page has not been heard from since.
  void pause(std::chrono::steady_clock::time_point when);
  /// Saves the place and the clock, because the page has gone.
  void close();

  /// Grows whenever `state` has changed.
  std::uint64_t version() const;
  /// The page's `State`, as JSON, in the language and notation of the last action.
  std::string state() const;
  /// The entry of the store that is on the board; empty if there is none.
  std::string entry() const;
  Language language() const;

  /// The number of the job that the engine should be doing; 0 if there is none. Any other job is to be abandoned.
  std::uint32_t job_number() const;
  Job job() const;
  /// Ignores news of a job that is no longer wanted.
  void report(const Report& report);

 private:
  class Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace chuhe::web_play
