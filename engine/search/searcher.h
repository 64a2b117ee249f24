#pragma once

#include <memory>
#include <tuple>

#include "common/rules/history.h"
#include "engine/search/control.h"
#include "engine/search/observer.h"
#include "engine/search/transposition_table.h"

namespace chuhe::engine {

template <Game G>
class Worker;
template <Game G>
class MateSolver;
namespace retrograde {
class Endgames;
}

template <Game G>
struct Request {
  History<G> game;
  Limits limits;
  Settings<G> settings;
  /// The legal moves to choose from, if not all.
  std::optional<std::vector<typename G::Move>> moves;
};

/// The search, with what it remembers between moves. It knows no protocol: it takes limits, and tells an observer.
template <Game G>
class Searcher {
 public:
  Searcher();
  ~Searcher();

  // None of these may be called during a search.
  Result<> set_table_size(std::size_t megabytes);
  Result<> set_threads(int count);
  void clear();

  /// Thinks on the calling thread, with the further threads beside it, until a limit is reached or `control` stops it.
  SearchResult<G> search(const Request<G>& request, const Control& control, Observer<G>& observer);
  SearchResult<G> search(const Request<G>& request);

  /// What the table holds on a position. It may be called at any time.
  std::optional<TableEntry> probe(const Position<G>& pos, const typename G::Rules& rules) const;

 private:
  /// A draw's score, the style, and the side that they are for.
  using Leaning = std::tuple<Score, Style, Color>;
  static constexpr Leaning kImpartial{0, Style::Normal, Color::White};

  std::optional<SearchResult<G>> work_out_endgame(const Request<G>& request, const Control& control,
                                                  Observer<G>& observer);
  void lean(const Settings<G>& settings, Color engine);

  Leaning leaning_ = kImpartial;  // of the scores in the table
  TranspositionTable table_;
  std::vector<std::unique_ptr<Worker<G>>> workers_;
  std::unique_ptr<MateSolver<G>> solver_;
  std::unique_ptr<retrograde::Endgames> endgames_;
};

}  // namespace chuhe::engine
