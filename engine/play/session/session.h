#pragma once

#include "engine/play/session/match.h"
#include "engine/play/session/sheet.h"

namespace chuhe::web_play {

/// What the engine can be asked, the most urgent first.
enum class Task : std::uint8_t { Move, Draw, Review, Hint, Analysis, None };

/// Names one asking. An answer counts only while its ticket is the session's most urgent.
struct Ticket {
  Task task = Task::None;
  std::uint64_t number = 0;

  bool operator==(const Ticket&) const = default;
};

template <Game G>
struct Job {
  Ticket ticket;
  History<G> history;
  Terms terms;
  std::optional<ByColor<client::Clock>> clocks;
  int lines = 1;
};

/// What the engine has said that still holds.
template <Game G>
struct Advice {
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
      : sheet_(std::move(record)), rules_(rules), end_ply_(sheet_.last_ply()) {}

  const Sheet<G>& sheet() const { return sheet_; }
  const typename G::Rules& rules() const { return rules_; }
  const std::optional<Match>& match() const { return match_; }
  const Advice<G>& advice() const { return advice_; }
  int analysis_lines() const { return analysis_lines_; }
  bool is_playing() const { return match_ && match_->ending == Ending::None; }
  /// Whether the place is where the game stopped. Moves that are tried from there leave its result and review alone.
  bool is_at_end() const { return sheet_.ply() == end_ply_ && sheet_.main_plies() >= end_ply_; }
  bool may_move() const;
  bool may_undo() const;
  bool is_asked(Task task) const { return tickets_[task] != 0; }
  /// With the result that the rules give, if it states none.
  Record<G> finished_record() const;

  /// Plays on from the end of the main line.
  Result<> start_match(const Terms& terms, std::string_view opponent, std::string_view human);
  /// Takes a move in any notation.
  Result<> move(std::string_view text);
  void go_to_ply(int ply);
  void go_to_main_ply(int ply);
  /// Goes to the position after `ply` moves, and on by these, which need not be in the tree yet.
  Result<> follow(int ply, std::span<const std::string_view> moves);
  void undo();
  void promote();
  void remove_move();
  /// On a move of the line in view. The place may have moved on while the text was typed.
  Result<> set_comment(int ply, std::string_view text);
  void resign();
  void offer_draw();
  void ask_hint();
  /// 0 lines turn it off.
  void analyse(int lines);
  Result<> ask_review(const review::AnnotationStyle& style);
  void cancel_review() { tickets_[Task::Review] = 0; }
  /// Asks again what a failed engine left undone.
  void retry();
  /// Whether a flag has just fallen.
  bool check_clock(TimePoint now);

  Ticket ticket() const;
  Job<G> job() const;
  // The answers to the job. Those that end it give its ticket up.
  void engine_moved(const client::Answer<G>& answer);
  void engine_weighed_draw(const review::Assessment<G>& assessment);
  void engine_hinted(Move hint);
  void engine_analysed(std::vector<client::Analysis<G>> lines, bool done);
  void engine_progressed(int percent) { advice_.reviewed_percent = percent; }
  void engine_reviewed(review::GameReview<G> review, std::string_view engine);
  void engine_failed(std::string message);

 private:
  bool undo_resumes_match() const { return is_playing() || (match_ && is_at_end()); }
  void ask(Task task);
  void play_in_match(Move move);
  void start_turn();
  void end_match(Ending ending, Outcome outcome);
  template <class Edit>
  void edit_tree(Edit edit);
  void place_changed();

  Sheet<G> sheet_;
  typename G::Rules rules_;
  int end_ply_;
  std::optional<Match> match_;
  Advice<G> advice_;
  int analysis_lines_ = 0;
  review::AnnotationStyle review_style_;
  Table<Task, std::uint64_t, int(Task::None)> tickets_{};  // 0 if not asked
};

/// A legal move by which its player loses on the repetition rule, at once or after a reply.
template <Game G>
struct Forfeit {
  typename G::Move move;
  Reason reason;
};

template <Game G>
std::vector<Forfeit<G>> forfeits(History<G> history, const typename G::Rules& rules);

}  // namespace chuhe::web_play
