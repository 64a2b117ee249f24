#pragma once

#include <thread>

#include "engine/frontend/core/inbox.h"
#include "engine/frontend/core/opening_book.h"
#include "engine/frontend/core/search_options.h"
#include "engine/search/searcher.h"
#include "engine/search/skill.h"

namespace chuhe::engine {

/// The values of the options that affect what is said to a host, and not the search.
struct ProtocolSettings {
  bool milliseconds = true;  ///< UCCI's clocks are in milliseconds, not seconds
  bool batch = false;        ///< no input is read during a search
  bool debug = false;
  bool resigns = true;
  bool show_wdl = false;
  bool scale_score = true;
  int first_rank = 0;  ///< the number of the first mover's back rank
};

/// Whether a search will end within a few milliseconds. Waking a thread, or a host for each line, would then cost a
/// large share of its time.
inline bool is_brief(const Limits& limits, bool pondering) {
  constexpr std::uint64_t kMostBriefNodes = 5000;
  return !pondering && limits.nodes && *limits.nodes <= kMostBriefNodes;
}

/// One game's searcher, book and options. It searches on a thread of its own, and every front end drives it.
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
  const ProtocolSettings& protocol_settings() const { return protocol_settings_; }
  Settings<G> settings() const;
  void new_game() { searcher_.clear(); }
  /// A front end asks the book for a move before it starts a search.
  OpeningBook<G>& book() { return book_; }

  /// Returns and clears the messages about loading books, endgame tables and evaluation plug-ins.
  std::vector<std::string> take_notices();

  /// The request's settings are filled in here. The observer must live until `finish`. A brief search has
  /// ended when this returns.
  void start(Request<G> request, bool pondering, Observer<G>& observer);
  void stop() { control_->stop(); }
  void ponder_hit() { control_->ponder_hit(); }
  /// Waits for the search to end.
  SearchResult<G> finish();
  /// Searches on the calling thread instead.
  SearchResult<G> search(Request<G> request, const Control& control, Observer<G>& observer);

  std::optional<TtEntry> probe(const Position<G>& pos) const { return searcher_.probe(pos, rules()); }

 private:
  /// The settings that scores depend on. When they change, the transposition table is cleared.
  struct ScoringSettings {
    EvaluationSettings evaluation;
    typename G::Rules rules;
    Pruning pruning;
    int noise;
    int files_loaded;

    bool operator==(const ScoringSettings&) const = default;
  };

  void declare_resources();
  void declare_play();
  void declare_protocol();
  void declare_strength();
  void declare_rules();
  typename G::Rules rules() const;
  void prepare(Request<G>& request);

  Inbox& inbox_;
  Searcher<G> searcher_;
  Options options_;
  ProtocolSettings protocol_settings_;
  Settings<G> settings_;
  bool limits_strength_ = false;
  int elo_ = kLowestElo;
  bool sixty_move_rule_ = true;
  int sixty_move_plies_ = Xiangqi::Rules().limit();
  SearchOptions<G> search_options_;
  std::optional<ScoringSettings> last_scoring_;
  Random random_;
  OpeningBook<G> book_;

  std::unique_ptr<Control> control_ = std::make_unique<Control>();
  SearchResult<G> result_;
  std::thread thread_;
};

}  // namespace chuhe::engine
