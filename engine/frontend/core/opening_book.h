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

template <Game G>
struct BookChoice {
  std::vector<typename G::Move> line;  ///< the move, and the heaviest reply if the book has one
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
  /// UCI's hosts bring their own book, so there ours is off until it is asked for.
  void set_protocol(protocol::Protocol protocol) { on_by_default_ = protocol != protocol::Protocol::Uci; }
  /// What the user has yet to be told of books that could not be used.
  std::vector<std::string> take_notices() { return std::exchange(notices_, {}); }

  /// None if the engine has to search. Without `allowed`, every move is.
  std::optional<BookChoice<G>> choose(const History<G>& game,
                                      const std::optional<std::vector<typename G::Move>>& allowed = std::nullopt);

 private:
  using Plain = BookGame<G>;

  void load(std::string_view paths);

  std::vector<book::Book<Plain>> books_;
  std::optional<bool> wanted_;
  bool on_by_default_ = true;
  bool analysing_ = false;
  std::vector<std::string> notices_;
  Random random_;
};

}  // namespace chuhe::engine
