#pragma once

#include <thread>
#include <tuple>

#include "engine/frontend/core/inbox.h"
#include "engine/frontend/core/opening_book.h"
#include "engine/frontend/core/thinking_options.h"
#include "engine/search/character.h"
#include "engine/search/searcher.h"

namespace chuhe::engine {

/// The options that concern the dialogue rather than the search.
struct Manners {
  bool milliseconds = true;
  bool batch = false;
  bool debug = false;
  bool resigns = true;
  bool shows_wdl = false;
  bool scales_score = true;
  int first_rank = 0;
};

/// What every front end drives: a searcher that thinks in the background, and its options.
template <Game G>
class Engine {
 public:
  /// The inbox is told when a search ends by itself.
  explicit Engine(Inbox& inbox);
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;
  ~Engine();

  /// Options may be set only between searches.
  const Options& options() const { return options_; }
  const Manners& manners() const { return manners_; }
  Settings<G> settings() const;
  void new_game() { searcher_.clear(); }
  /// A front end asks it for a move before it starts a search.
  OpeningBook<G>& book() { return book_; }

  /// What the user has yet to be told of books, tables and plug-ins.
  std::vector<std::string> take_notices();

  /// The request's settings are filled in here. The observer must live until `finish`.
  void start(Request<G> request, bool pondering, Observer<G>& observer);
  void stop() { control_->stop(); }
  void ponder_hit() { control_->ponder_hit(); }
  /// Waits for the search to end.
  SearchResult<G> finish();

  std::optional<TableEntry> probe(const Position<G>& pos) const { return searcher_.probe(pos, rules()); }

 private:
  /// The settings that decide what a score means.
  using Meaning = std::tuple<EvaluationSettings, typename G::Rules, Pruning, int, int>;

  void declare_resources();
  void declare_play();
  void declare_manners();
  void declare_strength();
  void declare_rules();
  typename G::Rules rules() const;

  Inbox& inbox_;
  Searcher<G> searcher_;
  Options options_;
  Manners manners_;
  Settings<G> settings_;
  bool limits_strength_ = false;
  int elo_ = kLowestElo;
  bool sixty_move_rule_ = true;
  int sixty_move_plies_ = Xiangqi::Rules().limit();
  ThinkingOptions<G> thinking_;
  std::optional<Meaning> last_meaning_;
  Random random_;
  OpeningBook<G> book_;

  std::unique_ptr<Control> control_ = std::make_unique<Control>();
  SearchResult<G> result_;
  std::thread thread_;
};

}  // namespace chuhe::engine
