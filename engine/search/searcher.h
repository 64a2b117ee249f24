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

/// Fails if a search would take more memory than `usable_bytes`, where 0 is no limit. The system grants more than it
/// has, and would kill the program later.
Result<> check_memory(std::size_t hash_megabytes, std::size_t threads, std::uint64_t usable_bytes);

/// Everything that one search is given.
template <Game G>
struct Request {
  History<G> game;
  Limits limits;
  Settings<G> settings;
  /// The legal moves to choose from, if not all.
  std::optional<std::vector<typename G::Move>> moves;
};

/// The entry point of the search. It owns what lasts between moves: the TT, the workers with their histories, the mate
/// solver and the endgame tables. It knows no protocol: it takes limits, and reports to an observer.
template <Game G>
class Searcher {
 public:
  Searcher();
  ~Searcher();

  // None of these may be called during a search.
  Result<> set_hash_size(std::size_t megabytes);
  Result<> set_threads(int count);
  void clear();

  /// Searches on the calling thread, and on any helper threads, until a limit is reached or `control` stops it.
  SearchResult<G> search(const Request<G>& request, const Control& control, Observer<G>& observer);
  SearchResult<G> search(const Request<G>& request);

  /// What the TT holds on a position. It may be called at any time.
  std::optional<TtEntry> probe(const Position<G>& pos, const typename G::Rules& rules) const;

 private:
  /// A draw's score, the style, and the side that they are for.
  using ScoreBias = std::tuple<Score, Style, Color>;
  static constexpr ScoreBias kNoBias{0, Style::Normal, Color::White};

  std::optional<SearchResult<G>> build_endgame_tables(const Request<G>& request, const Control& control,
                                                      Observer<G>& observer);
  void clear_tt_if_bias_changes(const Settings<G>& settings, Color engine);

  ScoreBias tt_bias_ = kNoBias;  // of the scores in the TT
  TranspositionTable tt_;
  std::vector<std::unique_ptr<Worker<G>>> workers_;
  std::unique_ptr<MateSolver<G>> solver_;
  std::unique_ptr<retrograde::Endgames> endgames_;
};

}  // namespace chuhe::engine
