#pragma once

#include "engine/play/session/match.h"
#include "engine/play/session/record_cursor.h"

namespace chuhe::web_play {

/// What the engine can be asked, the most urgent first.
enum class Task : std::uint8_t { Move, Draw, Review, Hint, Analysis, None };

/// Identifies one request to the engine. Its answer counts only while it is the session's current job.
struct JobId {
  Task task = Task::None;
  std::uint64_t number = 0;

  bool operator==(const JobId&) const = default;
};

/// All that the engine's thread needs for a task, copied so that it can search without the mutex.
template <Game G>
struct Job {
  JobId id;
  History<G> history;
  MatchSettings settings;
  std::optional<ByColor<client::Clock>> clocks;
  int lines = 1;  ///< MultiPV
};

/// The engine's results that still apply to the board.
template <Game G>
struct EngineOutput {
  typename G::Move hint;
  std::vector<client::Analysis<G>> lines;
  std::optional<review::GameReview<G>> review;  ///< of the main line, which may have grown since
  int reviewed_percent = 0;
  bool draw_declined = false;
  std::string failure;
};

/// One game on the board: played against the engine, or studied. It does no waiting, and no input or output.
template <Game G>
class Session {
 public:
  using Move = typename G::Move;

  Session(Record<G> record, const typename G::Rules& rules)
      : cursor_(std::move(record)), rules_(rules), end_ply_(cursor_.last_ply()) {}

  const RecordCursor<G>& cursor() const { return cursor_; }
  const typename G::Rules& rules() const { return rules_; }
  const std::optional<Match>& match() const { return match_; }
  const EngineOutput<G>& engine_output() const { return engine_output_; }
  int analysis_lines() const { return analysis_lines_; }
  bool is_playing() const { return match_ && match_->ending == MatchEnd::None; }
  /// Whether the board shows the game's final position. Moves tried from there keep its result and review.
  bool is_at_end() const { return cursor_.ply() == end_ply_ && cursor_.main_plies() >= end_ply_; }
  bool may_move() const;
  bool may_undo() const;
  bool is_asked(Task task) const { return job_numbers_[task] != 0; }
  /// The record to save. If it has no result, it gets the one that the rules give.
  Record<G> finished_record() const;

  /// Plays on from the end of the main line.
  Result<> start_match(const MatchSettings& settings, std::string_view opponent, std::string_view human);
  /// Takes a move in any notation.
  Result<> move(std::string_view text);
  void go_to_ply(int ply);
  void go_to_main_ply(int ply);
  /// Goes to the position after `ply` moves, and plays `moves` from there. New moves are added to the tree.
  Result<> follow(int ply, std::span<const std::string_view> moves);
  void undo();
  void promote();
  void remove_move();
  /// Sets the comment of a move of the line in view. It takes a ply, since the engine may move while the user types.
  Result<> set_comment(int ply, std::string_view text);
  void resign();
  void offer_draw();
  void ask_hint();
  /// Analyses each position with this many lines; 0 turns analysis off.
  void analyse(int lines);
  Result<> ask_review(const review::AnnotationStyle& style);
  void cancel_review() { job_numbers_[Task::Review] = 0; }
  /// Resumes the jobs after an engine failure.
  void retry();
  /// Ends the match if the side to move has run out of time, and returns whether it did.
  bool check_clock(steady_clock::time_point now);

  /// The most urgent task that is asked; `Task::None` if the engine has nothing to do, or has failed.
  JobId current_job_id() const;
  Job<G> current_job() const;
  // The engine's thread reports on the current job through these.
  void engine_moved(const client::Answer<G>& answer);
  void engine_scored_draw_offer(const std::optional<review::Score>& humans_score);
  void engine_hinted(Move hint);
  void engine_analysed(std::vector<client::Analysis<G>> lines, bool done);
  void engine_progressed(int percent) { engine_output_.reviewed_percent = percent; }
  void engine_reviewed(review::GameReview<G> review, std::string_view engine);
  void engine_failed(std::string message);

 private:
  bool undo_resumes_match() const { return is_playing() || (match_ && is_at_end()); }
  void ask(Task task);
  void play_in_match(Move move);
  void start_turn();
  void end_match(MatchEnd ending, Outcome outcome);
  template <class Edit>
  void edit_tree(Edit edit);
  void position_changed();

  RecordCursor<G> cursor_;
  typename G::Rules rules_;
  int end_ply_;  // where the game stopped on the main line
  std::optional<Match> match_;
  EngineOutput<G> engine_output_;
  int analysis_lines_ = 0;
  review::AnnotationStyle review_style_;
  Table<Task, std::uint64_t, int(Task::None)> job_numbers_{};  // 0 if not asked
};

}  // namespace chuhe::web_play
