#pragma once

#include "engine/play/game/practice.h"
#include "engine/play/game/study.h"

namespace chuhe::web_play {

/// The engine's results that still apply to the board.
template <Game G>
struct EngineOutput {
  typename G::Move hint;
  std::vector<ReportedLine> lines;
  int reviewed_percent = 0;
  bool draw_declined = false;
  std::string failure;
};

/// What `undo` would do.
enum class Undo : std::uint8_t { Nothing, Move, Edit };

/// One game on the board: a study, with the match that is played in it and the engine's work on it. It does no
/// waiting, and no input or output. Call `update_jobs` after a change.
template <Game G>
class Session : public Study<G> {
 public:
  using Move = typename G::Move;
  using Study<G>::cursor;
  using Study<G>::is_playing;
  using Study<G>::match;
  using Study<G>::record;
  using Study<G>::rules;

  /// A running match goes on, but if it has a clock, that waits for `resume`.
  Session(GameState<G> game, const typename G::Rules& given_rules);

  const EngineOutput<G>& engine_output() const { return output_; }
  const std::optional<Practice<G>>& practice() const { return practice_; }
  int analysis_lines() const { return analysis_lines_; }
  bool may_move() const;
  Undo next_undo() const;
  bool may_redo() const { return undo_history_.may_redo(); }

  /// For stepping through the game, which ends a practice.
  RecordCursor<G>& navigate();
  /// Takes a move in any notation: of the match, of the practice, or else to add to the tree.
  Result<> move(std::string_view text);
  void undo();
  void redo();

  /// Plays on from the end of the main line.
  Result<> start_match(const MatchSettings& settings, std::string_view opponent);
  /// Stops a running clock as it stood at that time, until `resume`. Returns whether one ran.
  bool pause(steady_clock::time_point when);
  void resume();
  void resign();
  void offer_draw();
  /// Ends the match if the side to move has run out of time, and returns whether it did.
  bool check_clock(steady_clock::time_point now);

  Result<> practise(Color side, int index);
  void show_solution();
  void ask_hint();
  /// Analyses each position with this many lines; 0 turns analysis off.
  void analyse(int lines);
  Result<> ask_review(const review::AnnotationStyle& style);
  void cancel_review() { job_numbers_[Task::Review] = 0; }
  /// Resumes the jobs after an engine failure.
  void retry();

  /// Withdraws the jobs and results that were for another position or main line, and analyses the new position.
  void update_jobs();
  /// The most urgent task that is asked; `Task::None` if the engine has nothing to do, or has failed.
  Task current_task() const;
  std::uint32_t job_number() const { return current_task() == Task::None ? 0 : job_numbers_[current_task()]; }
  Job current_job() const;
  /// Takes news of the current job. `engine` signs a review.
  void take_report(const Report& report, std::string_view engine);

 private:
  using Study<G>::game_;
  using Study<G>::note_change;
  using Study<G>::undo_history_;

  void ask(Task task) { job_numbers_[task] = new_serial_number(); }
  bool has_moves_to_search() const;
  void play_in_match(Move move);
  void take_back();
  void start_turn();
  void end_match(MatchEnd ending, Outcome outcome);
  void restored();
  void attempt(Move move);
  Result<> finish_job(Task task, const Report& report, std::string_view engine);
  void answer_draw_offer(const std::optional<review::Score>& humans_score);
  Result<> write_review(const Report& report, std::string_view engine);

  EngineOutput<G> output_;
  std::optional<Practice<G>> practice_;
  std::uint32_t practised_numbering_ = 0;
  int analysis_lines_ = 0;
  std::optional<std::vector<Move>> searched_moves_;  // lead to the position of the hint and the analysis
  std::vector<Move> reviewed_moves_;
  review::AnnotationStyle review_style_;
  Table<Task, std::uint32_t, int(Task::None)> job_numbers_{};  // 0 if not asked
};

using AnySession = std::variant<Session<Xiangqi>, Session<Chess>>;

}  // namespace chuhe::web_play
