#pragma once

#include "engine/eval/wdl.h"
#include "engine/frontend/core/any_game.h"
#include "engine/frontend/core/engine.h"

namespace chuhe::engine {

/// A principal variation with its score: a `Line` of any game.
struct AnyLine {
  AnyMoves moves;
  Score score = 0;
  Bound bound = Bound::Exact;
  int depth = 0;
  int selective_depth = 0;
  Score shown_score = 0;  ///< what a host is told: normalised if `Scale Score` is on
  Wdl wdl;
  std::string explanation;  ///< why the score is decisive, if it is not a mate
};

/// A line and the search's progress, as every protocol reports them.
protocol::SearchInfo to_search_info(const AnyGame& game, const AnyLine& line, const Progress& progress,
                                    std::optional<int> first_rank);

/// An `Observer` of any game.
class AnyObserver {
 public:
  virtual ~AnyObserver() = default;

  /// There is at least one line.
  virtual void on_lines(std::span<const AnyLine> /*lines*/, const Progress& /*progress*/) {}
  virtual void on_mates_incomplete() {}
  virtual void on_root_move(AnyMove /*move*/, int /*number*/, int /*depth*/) {}
  virtual void on_node(const protocol::trace::Node& /*node*/) {}
};

/// A `BookChoice` of any game.
struct AnyBookChoice {
  AnyLine line;
  std::string candidates;  ///< moves and weights: `h2e2 120 c3c4 40`
};

/// Whether and how a game is over, with a sentence for the user.
struct GameStatus : Ruling {
  std::string description;
};

/// An `Engine` of any game. Each `AnyGame` that it is given must be of the same game.
class AnyEngine {
 public:
  static std::unique_ptr<AnyEngine> make(GameKind kind, Inbox& inbox);
  virtual ~AnyEngine() = default;

  virtual const Options& options() const = 0;
  virtual const ProtocolSettings& protocol_settings() const = 0;
  /// The option `MultiPV`.
  virtual int lines() const = 0;
  virtual bool traced() const = 0;
  virtual std::vector<std::string> take_notices() = 0;
  virtual void set_protocol(protocol::Protocol protocol) = 0;
  virtual void new_game() = 0;

  /// Draws a book move among `allowed`, or among all moves.
  virtual std::optional<AnyBookChoice> choose_from_book(const AnyGame& game,
                                                        const std::optional<AnyMoves>& allowed) = 0;
  /// The observer must live until `finish`.
  virtual void start(const AnyGame& game, const Limits& limits, const std::optional<AnyMoves>& allowed, bool pondering,
                     AnyObserver& observer) = 0;
  virtual void stop() = 0;
  virtual void ponder_hit() = 0;
  /// Waits for the search to end.
  virtual AnyLine finish() = 0;

  virtual GameStatus judge(const AnyGame& game) const = 0;
  virtual std::optional<TtEntry> probe(const AnyGame& game) const = 0;
  virtual Score evaluate(const AnyGame& game) const = 0;
  /// The line with which Pikafish ends its answer to `eval`.
  virtual std::string final_evaluation(const AnyGame& game) const = 0;
  /// Which evaluation is in use.
  virtual std::string describe_evaluator() const = 0;
  virtual std::string describe_terms(const AnyGame& game) const = 0;
  virtual std::string describe_pieces(const AnyGame& game) const = 0;
  /// Whether to resign, or to offer or accept a draw, along with the line's move.
  virtual protocol::BestMove::Intent intent(const AnyGame& game, const AnyLine& best, bool draw_offered) const = 0;

  /// The ponder move: the line's second move, or else the TT move after its first. It may be `None`.
  AnyMove expected_reply(const AnyGame& game, const AnyLine& best) const;
};

}  // namespace chuhe::engine
