#pragma once

#include <condition_variable>
#include <mutex>

#include "common/book/book.h"
#include "engine/play/session/session.h"

namespace chuhe::web_play {

/// What the command line and the engine's handshake have fixed.
struct Equipment {
  client::EngineSettings engine;
  std::string engine_name;
  bool has_styles = false;
  std::vector<std::string_view> games;  ///< those that the engine plays
  std::tuple<Xiangqi::Rules, Chess::Rules> rules;
  std::tuple<book::Book<Xiangqi>, book::Book<Chess>> books;
};

/// The most games of one file that are offered.
inline constexpr std::size_t kMostGames = 20'000;
/// The most games that are remembered after another has taken the board.
inline constexpr std::size_t kMostEarlierGames = 50;

struct Opened {
  std::size_t games = 1;
  std::vector<std::string> faults;  ///< the first few
};

/// All that the pages and the engine's thread share. Everything but `equipment` needs the mutex.
struct Desk {
  explicit Desk(Equipment given) : equipment(std::move(given)), session(make_session(Record<Xiangqi>())) {}

  template <Game G>
  Session<G> make_session(Record<G> record) const {
    return Session<G>(std::move(record), std::get<typename G::Rules>(equipment.rules));
  }
  /// These put a game on the board, and the one that was there among the earlier games.
  Result<> play(const AnyRecord& record, const Terms& terms, std::string_view human);
  void study(const AnyRecord& record);
  /// Studies the first game of a file's bytes, or a FEN.
  Result<Opened> open(std::string bytes, std::string_view name);

  /// Tells those who wait that something has changed.
  void publish();
  void check_clock();
  Ticket ticket() const;
  /// Ends the engine's thread and all waiting. It takes the mutex itself.
  void close();

  const Equipment equipment;
  std::mutex mutex;
  std::condition_variable changed;
  std::uint64_t version = 1;
  bool closing = false;
  std::variant<Session<Xiangqi>, Session<Chess>> session;
  std::vector<AnyRecord> file_games;
  std::vector<AnyRecord> earlier_games;  ///< the latest first

 private:
  template <Game G>
  void replace(Session<G> next);
};

/// The FEN tells the game, and must be of a valid position. `moves` and some coordinates may follow it.
Result<AnyRecord> record_from_fen(std::string_view fen);

}  // namespace chuhe::web_play
