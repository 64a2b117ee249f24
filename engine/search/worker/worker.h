#pragma once

#include <memory>

#include "common/rules/history.h"
#include "engine/search/endgames/root_ranking.h"
#include "engine/search/ordering/move_picker.h"
#include "engine/search/policy/policy_sampler.h"
#include "engine/search/trace/tracer.h"
#include "engine/search/worker/root_move.h"
#include "engine/search/worker/search_stack.h"

namespace chuhe::engine {

/// What a worker needs from whoever runs it: the coordinator, or a helper thread.
template <Game G>
class Supervisor {
 public:
  virtual ~Supervisor() = default;

  /// Returns how many nodes the worker may search before it asks again, or 0 to stop it.
  virtual int poll() = 0;
  virtual void on_root_move(typename G::Move /*move*/, int /*number*/) {}
  /// The best line failed high or low in its aspiration window.
  virtual void on_aspiration_fail() {}
  /// Null unless the search is traced.
  virtual Tracer* tracer() { return nullptr; }
};

/// One thread's alpha-beta search. Workers share nothing but the transposition table (TT).
/// The steps are defined in the headers of this folder, which are compiled in worker.cpp and traced_worker.cpp. Start
/// reading at `search` in alpha_beta.h.
template <Game G>
class alignas(64) Worker {
 public:
  using Move = typename G::Move;

  explicit Worker(TranspositionTable& tt);

  /// Clears the histories.
  void clear();
  /// `moves` are the legal moves to choose from, at least one.
  void start(const History<G>& game, std::span<const Move> moves, const Settings<G>& settings);
  /// Takes in what the endgame tables know of a root move.
  void set_tb_rank(const RankedRootMove<G>& ranked);
  /// One iteration of iterative deepening. False if it was stopped; the root moves are sorted either way.
  bool search_iteration(int depth, Supervisor<G>& supervisor);
  /// Makes the worker poll at its next node, because the supervisor's last answer is out of date.
  void poll_next() { nodes_to_poll_ = 0; }
  /// Lets go of an evaluation plug-in, so that it can be unloaded.
  void finish() {
    settings_.evaluation.plugin = nullptr;
    evaluator_.release_plugin();
  }
  /// Takes in a line from the mate solver or another worker, and moves its root move forward to index `place`.
  void adopt(const Line<G>& line, std::size_t place = 0);

  std::span<const RootMove<G>> root_moves() const { return root_moves_; }
  int completed_depth() const { return completed_depth_; }
  /// May be read from any thread.
  std::uint64_t nodes() const { return nodes_.load(); }
  std::uint64_t tablebase_hits() const { return tablebase_hits_.load(); }

 private:
  /// A PV node has an open window and keeps its line; any other has a null window.
  enum class NodeType : std::uint8_t { Pv, NonPv };
  using Role = trace::Role;
  using Rule = trace::Rule;
  using Node = SearchNode<G>;
  using Candidate = CandidateMove<G>;

  static constexpr int kPliesBeforeRoot = 6;  // continuation history looks back this far

  // A step that returns a Score ends the node with it. With kNoScore, the node goes on.

  // root.h
  template <bool Traced>
  void search_multi_pv(int depth);
  template <bool Traced>
  void aspiration_search(std::size_t pv_index, int depth);
  template <bool Traced>
  void mtdf_search(std::size_t pv_index, int depth);
  template <bool Traced>
  Score search_root_and_sort(std::size_t pv_index, int depth, int reduction, Score alpha, Score beta);
  template <bool Traced>
  Score search_root(std::size_t pv_index, int depth, Score alpha, Score beta);
  template <bool Traced>
  Score search_root_move(const Node& root, const Candidate& candidate, Score noise);

  // worker.cpp
  void update_root_move(RootMove<G>& root_move, Score score, Score alpha, Score beta);
  void read_pv_from_tt(std::vector<Move>& moves, int depth);
  Score eval_bias(const Position<G>& pos) const;

  // alpha_beta.h
  template <NodeType Type, bool Traced>
  Score search(int ply, int depth, Score alpha, Score beta, bool cut_node);
  template <NodeType Type, bool Traced>
  Score search_moves(Node& node);
  template <NodeType Type, bool Traced>
  Score search_move(const Node& node, const Candidate& candidate, int extension);
  template <NodeType Type, bool Traced>
  bool update_best(Node& node, Move move, Score score);

  // quiescence.h
  template <NodeType Type, bool Traced>
  Score qsearch(int ply, Score alpha, Score beta);
  template <bool Traced>
  bool prune_in_qsearch(Node& node, Move move, int number) const;
  Move qsearch_tt_move(const Node& node) const;
  Score blended_with_beta(const Node& node) const;

  // pruning.h
  template <bool Traced>
  Score prune_node(Node& node);
  template <bool Traced>
  Score try_null_move(Node& node);
  template <bool Traced>
  Score try_probcut(Node& node);
  template <bool Traced>
  bool prune_move(Node& node, const Candidate& candidate, MovePicker<G>& picker) const;
  template <bool Traced>
  bool prune_by_odds(const Node& node, const Candidate& candidate, MovePicker<G>& picker) const;
  template <bool Traced>
  bool prune_by_see(const Position<G>& pos, Move move, int number, int threshold) const;

  // policy_use.h
  template <NodeType Type>
  LazyPolicy<G> policy_for(const Node& node) const;
  static TurnFacts turn_facts(const Node& node, const Candidate& candidate);
  int policy_history(const Node& node, const Candidate& candidate) const;
  std::optional<int> odds_of(const Node& node, const Candidate& candidate, LazyPolicy<G>& policy,
                             const MovePicker<G>& picker) const;
  PolicySample* start_sample(const Node& node, LazyPolicy<G>& policy) const;
  void add_to_sample(PolicySample& sample, const Node& node, const Candidate& candidate, LazyPolicy<G>& policy,
                     int history, Score score) const;

  // lmr.h
  bool lmr_applies(const Node& node, const Candidate& candidate) const;
  template <NodeType Type>
  int lmr_reduction(const Node& node, const Candidate& candidate) const;
  int alpha_reduction(const Node& node) const;
  int hindsight_reduction(const Node& node) const;

  // extensions.h
  Rule simple_extension(const Node& node, const Candidate& candidate) const;
  bool may_be_singular(const Node& node, Move move) const;
  template <NodeType Type, bool Traced>
  Score singular_search(Node& node, int& extension);

  // history_updates.h
  void update_histories_on_cutoff(const Node& node, const SearchedMoves<G>& searched);
  void update_history_on_tt_cutoff(const Node& node);
  void update_history_by_eval(const Node& node);
  void update_previous_move_history(const Node& node, int bonus);

  // static_eval.h
  template <bool Traced>
  void evaluate(Node& node);
  void update_correction_history(const Node& node, Bound bound);

  // node_entry.h
  template <NodeType Type, bool Traced>
  Score enter_node(Node& node);
  template <bool Traced>
  Score score_game_end(const Node& node);
  Score score_repetition(const Node& node, int earlier);
  Score score_of(Ruling ruling, const Node& node) const;

  // probes.h
  template <NodeType Type, bool Traced>
  bool probe_tt(Node& node);
  void store_tt(const Node& node, Score score, Bound bound, int depth);
  Key tt_key_after(const Node& node, Move move) const;
  void prefetch_tt(const Node& node, Move move) const;
  Score probe_tablebases(Node& node);

  // make_move.h
  void make_move(const Node& node, Move move);
  void make_null_move(const Node& node);
  void unmake_move() { game_.pop(); }

  // ../trace/tracing.h
  template <NodeType Type, bool Traced>
  Score call_search(Role role, int ply, int depth, Score alpha, Score beta, bool cut_node);
  template <NodeType Type, bool Traced>
  Score call_qsearch(Role role, int ply, Score alpha, Score beta);
  template <bool Traced>
  void reduce_depth(Node& node, int plies);
  template <bool Traced>
  Score ended_by(Rule rule, Score score, int measure = 0) const;
  template <bool Traced>
  bool skipped_by(Rule rule, Move move, int number, int measure) const;

  StackEntry<G>* stack_at(int ply) { return &stack_[kPliesBeforeRoot + ply]; }
  QuietHistory<G> quiet_history(const StackEntry<G>* ss) const {
    return {*histories_,
            ss->threats,
            {ss[-1].continuation, ss[-2].continuation, ss[-4].continuation},
            ss[-6].continuation,
            ss->correction_keys.structure(),
            int(ss - stack_) - kPliesBeforeRoot};
  }

  TranspositionTable& tt_;
  Settings<G> settings_;
  Supervisor<G>* supervisor_ = nullptr;
  Tracer* tracer_ = nullptr;
  History<G> game_;   // the game so far, then the line being searched
  int root_ply_ = 0;  // in the game
  Evaluator<G> evaluator_;
  const PolicyNetwork* policy_network_ = nullptr;  // null if this search uses none
  LargeMemory history_memory_;                     // costs nothing until this worker searches
  Histories<G>* histories_ = nullptr;
  bool has_searched_ = false;
  std::vector<RootMove<G>> root_moves_;

  Relaxed<std::uint64_t> nodes_;
  Relaxed<std::uint64_t> tablebase_hits_;
  int nodes_to_poll_ = 0;
  bool stopped_ = false;
  bool has_eval_bias_ = false;  // from evaluation noise or a style
  int root_depth_ = 0;
  int completed_depth_ = 0;
  int selective_depth_ = 0;
  int nmp_min_ply_ = 0;  // no null move before this ply, during a verification search
  StackEntry<G> stack_[kPliesBeforeRoot + kMaxPly + 3];
  FixedVector<Move, kMaxPly + 1> pv_[kMaxPly + 2];  // the triangular PV table; each line has its last move first
};

}  // namespace chuhe::engine
