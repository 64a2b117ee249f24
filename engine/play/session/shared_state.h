#pragma once

#include <condition_variable>
#include <mutex>

#include "engine/play/session/config.h"
#include "engine/play/session/session.h"

namespace chuhe::web_play {

/// How many games of one file are opened.
inline constexpr std::size_t kMaxGames = 20'000;
/// How many games are remembered after they have left the board.
inline constexpr std::size_t kMaxEarlierGames = 50;

/// What was found in a file.
struct OpenedFile {
  std::size_t games = 0;
  std::vector<std::string> faults;  ///< the first few
};

/// All that the pages and the engine's thread share. Hold the mutex to use anything but `config`.
struct SharedState {
  explicit SharedState(PlayConfig given) : config(std::move(given)), session(make_session(Record<Xiangqi>())) {}

  /// Starts a game against the engine from the end of the record. The game on the board joins `earlier_games`.
  Result<> play(const AnyRecord& record, const MatchSettings& settings, std::string_view human);
  /// Puts a record on the board without an opponent. The game on the board joins `earlier_games`.
  void study(const AnyRecord& record);
  /// Reads a file's bytes, or pasted text, into `file_games`, and studies the first game. `name` is never opened.
  Result<OpenedFile> open(std::string bytes, std::string_view name);

  /// Wakes the pages and the engine's thread after a change.
  void publish();
  /// Ends the match if a side has run out of time.
  void check_clock();
  JobId current_job_id() const;
  /// Tells the engine's thread and the waiting requests to end. It takes the mutex itself.
  void close();

  const PlayConfig config;
  std::mutex mutex;
  std::condition_variable changed;
  std::uint64_t version = 1;  ///< grows with each change
  bool closing = false;
  std::variant<Session<Xiangqi>, Session<Chess>> session;
  std::vector<AnyRecord> file_games;
  std::vector<AnyRecord> earlier_games;  ///< the latest first

 private:
  template <Game G>
  Session<G> make_session(Record<G> record) const {
    return Session<G>(std::move(record), std::get<typename G::Rules>(config.rules));
  }
  template <Game G>
  void replace_session(Session<G> next);
};

/// A record that starts from a FEN, with the moves in coordinates that follow it. The FEN tells the game. Unlike the
/// record reader, this refuses an invalid position.
Result<AnyRecord> record_from_fen(std::string_view text);

}  // namespace chuhe::web_play
