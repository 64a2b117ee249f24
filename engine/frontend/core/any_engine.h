#pragma once

#include "engine/eval/wdl.h"
#include "engine/frontend/core/any_game.h"
#include "engine/frontend/core/engine.h"

namespace chuhe::engine {

/// A `Line` of whichever game.
struct AnyLine {
  AnyMoves moves;
  Score score = 0;
  Bound bound = Bound::Exact;
  int depth = 0;
  int selective_depth = 0;
  Score shown_score = 0;  ///< what a host is told, which may be scaled by the chances
  Wdl chances;
  std::string explanation;  ///< of a decisive score that is no mate
};

/// An `Observer` of whichever game.
class AnyObserver {
 public:
  virtual ~AnyObserver() = default;

  /// There is at least one line.
  virtual void on_lines(std::span<const AnyLine> /*lines*/, const Progress& /*progress*/) {}
  virtual void on_mates_incomplete() {}
  virtual void on_root_move(AnyMove /*move*/, int /*number*/, int /*depth*/) {}
  virtual void on_node(const protocol::trace::Node& /*node*/) {}
};

struct AnyBookChoice {
  AnyLine line;
  std::string candidates;  ///< moves and weights: `h2e2 120 c3c4 40`
};

struct Ending : Ruling {
  std::string description;
};

/// An `Engine` of whichever game. The games that it is given have to be of its kind.
class AnyEngine {
 public:
  static std::unique_ptr<AnyEngine> make(GameKind kind, Inbox& inbox);
  virtual ~AnyEngine() = default;

  virtual const Options& options() const = 0;
  virtual const Manners& manners() const = 0;
  virtual int lines() const = 0;
  virtual bool traced() const = 0;
  virtual std::vector<std::string> take_notices() = 0;
  virtual void set_protocol(protocol::Protocol protocol) = 0;
  virtual void new_game() = 0;

  /// Without `allowed`, every move is.
  virtual std::optional<AnyBookChoice> choose_from_book(const AnyGame& game,
                                                        const std::optional<AnyMoves>& allowed) = 0;
  /// The observer must live until `finish`.
  virtual void start(const AnyGame& game, const Limits& limits, const std::optional<AnyMoves>& allowed, bool pondering,
                     AnyObserver& observer) = 0;
  virtual void stop() = 0;
  virtual void ponder_hit() = 0;
  /// Waits for the search to end.
  virtual AnyLine finish() = 0;

  virtual Ending judge(const AnyGame& game) const = 0;
  virtual std::optional<TableEntry> probe(const AnyGame& game) const = 0;
  virtual Score evaluate(const AnyGame& game) const = 0;
  /// The line with which Pikafish ends its answer to `eval`.
  virtual std::string final_evaluation(const AnyGame& game) const = 0;
  /// Which evaluation is in use.
  virtual std::string describe_evaluator() const = 0;
  virtual std::string describe_terms(const AnyGame& game) const = 0;
  virtual std::string describe_pieces(const AnyGame& game) const = 0;
  /// Whether to resign, or to offer or accept a draw, along with the line's move.
  virtual protocol::BestMove::Intent intent(const AnyGame& game, const AnyLine& best, bool draw_offered) const = 0;

  /// The move to ponder after that of the line, if there is one.
  AnyMove expected_reply(const AnyGame& game, const AnyLine& best) const;
};

}  // namespace chuhe::engine
