#pragma once

#include <functional>
#include <limits>
#include <memory>

#include "common/rules/history.h"
#include "engine/search/endgames/root_rating.h"
#include "engine/search/observer.h"
#include "engine/search/ordering/move_picker.h"
#include "engine/search/trace/tracer.h"
#include "engine/search/transposition_table.h"

namespace chuhe::engine {

template <Game G>
struct RootMove {
  Line<G> line;              ///< of its last search that gave it a score
  Score rank = -kInfinite;   ///< its score in this iteration, or -kInfinite where another move was better
  Score average = kNoScore;  ///< over recent iterations
  Score whim = 0;            ///< what a lower level of skill adds to `rank` and `average`
  std::uint64_t nodes = 0;
  int tier = 0;            ///< by the endgame tables; the search chooses only among moves of one tier
  Score known = kNoScore;  ///< their score for that tier
  std::vector<typename G::Move> known_mate;

  typename G::Move move() const { return line.moves.front(); }
};

/// What a worker needs from whoever runs it.
template <Game G>
class Supervisor {
 public:
  virtual ~Supervisor() = default;

  /// Asked every so often. Gives the nodes until the next time, or 0 to abandon the search.
  virtual int poll() = 0;
  virtual void on_root_move(typename G::Move /*move*/, int /*number*/) {}
  /// The best line fell outside its aspiration window.
  virtual void on_surprise() {}
  /// Who hears of every node, if anyone does.
  virtual Tracer* tracer() { return nullptr; }
};

/// One thread's alpha-beta search. Workers share nothing but the table.
/// root.h has the root, alpha_beta.h the nodes, and node_steps.h what those have in common. Only worker.cpp and
/// traced_worker.cpp include them.
template <Game G>
class alignas(64) Worker {
 public:
  using Move = typename G::Move;

  explicit Worker(TranspositionTable& table);

  /// Forgets what earlier searches taught.
  void clear();
  /// `moves` are the legal moves to choose from, at least one.
  void start(const History<G>& game, std::span<const Move> moves, const Settings<G>& settings);
  /// What the endgame tables know of a root move.
  void set_tier(const RatedRootMove<G>& rated);
  /// One iteration. False if it was abandoned; the root moves are in their best known order either way.
  bool deepen(int depth, Supervisor<G>& supervisor);
  /// The supervisor is asked at the next node, as its last answer is out of date.
  void poll_next() { nodes_to_poll_ = 0; }
  /// Lets go of a plug-in, so that it can be unloaded.
  void finish() {
    settings_.evaluation.plugin = nullptr;
    evaluator_.release_plugin();
  }
  /// Takes in a line that was proved elsewhere, and brings its move forward to that place among the root moves.
  void adopt(const Line<G>& line, std::size_t place = 0);

  std::span<const RootMove<G>> root_moves() const { return root_moves_; }
  int completed_depth() const { return completed_depth_; }
  /// May be read from any thread.
  std::uint64_t nodes() const { return nodes_.load(std::memory_order_relaxed); }
  std::uint64_t tablebase_hits() const { return tablebase_hits_.load(std::memory_order_relaxed); }

 private:
  enum class NodeType : std::uint8_t { Pv, NonPv };
  using Role = trace::Role;
  using Rule = trace::Rule;
  using Sequel = typename Statistics<G>::Sequel;

  static constexpr int kPathFree = std::numeric_limits<int>::max();
  static constexpr int kFramesBeforeRoot = 4;

  /// What neighbouring plies know of each other.
  struct Frame {
    Sequel* sequel = nullptr;                                       // of the move being searched from here
    typename Statistics<G>::ErrorTally* pair_correction = nullptr;  // of the two moves that led here
    Threats<G> threats;
    Score evaluation = kNoScore;
    int reduction = 0;  // of the move being searched from here
    StructureKeys structure;
    Move killers[2];
    Move excluded;
    int moves_tried = 0;
    int cutoffs = 0;
    int double_extensions = 0;
    /// The earliest ply that the last score from here rests on, through a repetition. A score that rests on a ply
    /// before its own is true of this path only, and stays out of the table.
    int rests_on = kPathFree;
  };

  struct Node {
    const Position<G>& pos;
    Frame* frame;
    int ply;
    int depth;
    Score alpha;
    Score beta;
    bool expects_cutoff = false;

    Key key = 0;
    TableEntry entry{};
    Score table_score = kNoScore;
    Move table_move{};
    bool on_pv = false;  // now, or in an earlier search

    Score raw_evaluation = kNoScore;
    Score estimate = kNoScore;  // the evaluation, improved by the table's score
    int correction = 0;
    bool improving = false;
    bool threatened = false;  // with mate

    Score best = -kInfinite;
    Move best_move{};
    int rests_on = kPathFree;
  };

  struct Candidate {
    Move move;
    int number;  // from 1
    bool quiet;
    bool checks;
    bool refutation;
    int history;
  };

  /// The moves that were searched without success.
  struct Failures {
    FixedVector<Move, 32> quiets;
    FixedVector<Move, 16> captures;
  };

  // The root.
  template <bool Traced>
  void search_lines(int depth);
  template <bool Traced>
  void search_line(std::size_t index, int depth);
  template <bool Traced>
  void converge_line(std::size_t index, int depth);
  template <bool Traced>
  Score pass_over_root(std::size_t index, int depth, int relief, Score alpha, Score beta);
  void extend_from_table(std::vector<Move>& moves, int depth);
  template <bool Traced>
  Score search_root(std::size_t first, int depth, Score alpha, Score beta);
  template <bool Traced>
  Score search_root_move(const Node& root, const Candidate& candidate, Score whim);
  void record(RootMove<G>& root_move, Score score, Score alpha, Score beta);

  // The nodes. A step that gives a score ends the node with it, unless it is kNoScore.
  template <NodeType Type, bool Traced>
  Score search(int ply, int depth, Score alpha, Score beta, bool expects_cutoff);
  template <bool Traced>
  void shorten(Node& node, int plies);
  int reduction_in_hindsight(const Node& node) const;
  template <bool Traced>
  Score prune_before_moves(Node& node);
  template <bool Traced>
  Score try_null_move(Node& node);
  template <bool Traced>
  Score try_probcut(Node& node);
  template <NodeType Type, bool Traced>
  Score search_moves(Node& node);
  template <bool Traced>
  bool prune_move(const Node& node, const Candidate& candidate, MovePicker<G>& picker) const;
  Rule plain_extension(const Node& node, const Candidate& candidate) const;
  bool may_be_singular(const Node& node, Move move) const;
  template <NodeType Type, bool Traced>
  Score test_singular(Node& node, int& extension);
  template <NodeType Type, bool Traced>
  Score search_move(const Node& node, const Candidate& candidate, int extension);
  int reduction(const Node& node, const Candidate& candidate) const;
  template <NodeType Type, bool Traced>
  bool accept(Node& node, Move move, Score score);
  void learn_from_cutoff(const Node& node, const Failures& failures);
  void credit_previous_move(const Node& node, int bonus);
  void learn_from_table(const Node& node);
  void learn_from_evaluation(const Node& node);
  void learn_evaluation_error(const Node& node, Bound bound);
  template <NodeType Type, bool Traced>
  Score quiesce(int ply, Score alpha, Score beta);
  template <bool Traced>
  bool prune_in_quiescence(Node& node, Move move, int number) const;

  // What the nodes have in common.
  template <NodeType Type, bool Traced>
  Score enter(Node& node);
  template <bool Traced>
  Score score_ending(const Node& node);
  Score score_repetition(const Node& node, int earlier);
  Score score_of(Ruling ruling, const Node& node) const;
  template <NodeType Type, bool Traced>
  bool table_decides(Node& node);
  Score consult_tablebases(Node& node);
  template <bool Traced>
  void evaluate(Node& node);
  Score bias(const Position<G>& pos) const;
  template <bool Traced>
  bool loses_exchange(const Position<G>& pos, Move move, int number, int least) const;
  void store(const Node& node, Score score, Bound bound, int depth);
  void prefetch(const Node& node, Move move) const;
  void play(const Node& node, Move move);
  void pass(const Node& node);
  void take_back() { game_.pop(); }
  QuietTallies<G> tallies(const Frame* frame) const {
    return {*statistics_, frame->threats, {frame[-1].sequel, frame[-2].sequel, frame[-4].sequel}};
  }
  Frame* frame_at(int ply) { return &frames_[kFramesBeforeRoot + ply]; }
  static auto* correction_after_pass(Sequel* sequel) {
    return &sequel->pair_corrections[typename G::Piece()][typename G::Square()];
  }
  Sequel* no_sequel() const { return &statistics_->sequels[typename G::Piece()][typename G::Square()]; }

  // `search` and `quiesce` are called through the first two, and the others pass a verdict on.
  template <NodeType Type, bool Traced>
  Score visit(Role role, int ply, int depth, Score alpha, Score beta, bool expects_cutoff);
  template <NodeType Type, bool Traced>
  Score visit_captures(Role role, int ply, Score alpha, Score beta);
  template <bool Traced>
  Score ended_by(Rule rule, Score score, int measure = 0) const;
  template <bool Traced>
  bool skipped_by(Rule rule, Move move, int number, int measure) const;

  TranspositionTable& table_;
  Settings<G> settings_;
  Supervisor<G>* supervisor_ = nullptr;
  Tracer* tracer_ = nullptr;
  History<G> game_;
  int root_ply_ = 0;  // in the game
  Evaluator<G> evaluator_;
  std::unique_ptr<Statistics<G>> statistics_;
  std::vector<RootMove<G>> root_moves_;

  std::atomic<std::uint64_t> nodes_ = 0;
  std::atomic<std::uint64_t> tablebase_hits_ = 0;
  int nodes_to_poll_ = 0;
  bool abandoned_ = false;
  bool biased_ = false;  // by noise or a style
  int root_depth_ = 0;
  int completed_depth_ = 0;
  int selective_depth_ = 0;
  int first_null_move_ply_ = 0;
  Frame frames_[kFramesBeforeRoot + kMaxPly + 3];
  FixedVector<Move, kMaxPly + 1> lines_[kMaxPly + 2];  // the best play from each ply, last move first
};

}  // namespace chuhe::engine
