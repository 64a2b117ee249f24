#pragma once

#include <optional>

#include "common/book/book.h"
#include "common/rules/games.h"
#include "common/rules/history.h"
#include "engine/frontend/core/options.h"

namespace chuhe::engine {

/// The Promotion variant plays from Xiangqi's books.
template <Game G>
using BookGame = std::conditional_t<OnXiangqiBoard<G>, Xiangqi, G>;

/// A book move, and the moves that it was drawn from.
template <Game G>
struct BookChoice {
  std::vector<typename G::Move> line;  ///< the move, and the reply with the highest weight, if any
  std::vector<book::BookMove<BookGame<G>>> candidates;
};

/// The books that the engine plays from, and their options.
template <Game G>
class OpeningBook {
 public:
  explicit OpeningBook(std::uint64_t seed);
  OpeningBook(const OpeningBook&) = delete;
  OpeningBook& operator=(const OpeningBook&) = delete;

  void declare(Options& options);
  /// UCI hosts bring their own book, so under UCI this one is off by default.
  void set_protocol(protocol::Protocol protocol) { on_by_default_ = protocol != protocol::Protocol::Uci; }
  /// Returns and clears the messages about books that could not be loaded.
  std::vector<std::string> take_notices() { return std::exchange(notices_, {}); }

  /// Draws a book move among `allowed`, or among all moves. Returns none if the engine has to search.
  std::optional<BookChoice<G>> choose(const History<G>& game,
                                      const std::optional<std::vector<typename G::Move>>& allowed = std::nullopt);

 private:
  using Plain = BookGame<G>;

  void load(std::string_view paths);

  std::vector<book::Book<Plain>> books_;
  std::optional<bool> enabled_;
  bool on_by_default_ = true;
  bool analysing_ = false;
  std::vector<std::string> notices_;
  Random random_;
};

}  // namespace chuhe::engine
