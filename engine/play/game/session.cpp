#include "engine/play/game/session.h"

#include <ctime>
#include <mutex>

#include "common/notation/coordinates.h"
#include "common/notation/fen.h"
#include "common/review/saved_review.h"
#include "common/rules/judge.h"
#include "common/rules/time_forfeit.h"

namespace chuhe::web_play {
namespace {

/// The engine accepts a draw if it is this many centipawns behind. Later in the game, also if it is at most this far
/// ahead.
constexpr int kDrawMargin = 80;
constexpr int kPliesBeforeLevelDraw = 40;

std::string today() {
  const std::time_t now = std::time(nullptr);
  static std::mutex buffer_mutex;
  const std::scoped_lock lock(buffer_mutex);
  const std::tm date = *std::localtime(&now);
  return fmt::format("{}.{:02}.{:02}", date.tm_year + 1900, date.tm_mon + 1, date.tm_mday);
}

std::optional<review::Score> first_score(const Report& report) {
  return report.lines.empty() ? std::nullopt : report.lines[0].score;
}

}  // namespace

template <Game G>
Session<G>::Session(GameState<G> game, const typename G::Rules& given_rules) : Study<G>(std::move(game), given_rules) {
  if (!is_playing()) return;
  game_.match->paused = match()->has_clock() && match()->plies > 0;
  start_turn();
}

template <Game G>
bool Session<G>::may_move() const {
  if (practice_) return practice_->awaits_move();
  if (is_playing()) return match()->is_humans_turn() && cursor().is_at_main_end();
  return cursor().ply() < review::kMaxPlies && !(match() && match()->last_ply() == 0);
}

template <Game G>
Undo Session<G>::next_undo() const {
  if (!is_playing() && undo_history_.may_undo()) return Undo::Edit;
  if (!match() || match()->plies_to_undo() == 0) return Undo::Nothing;
  // A finished game that has been studied stays finished.
  const bool is_bare = record().tree.move_count() == std::size_t(match()->last_ply());
  return is_playing() || (is_bare && cursor().is_at_main_end()) ? Undo::Move : Undo::Nothing;
}

template <Game G>
RecordCursor<G>& Session<G>::navigate() {
  practice_.reset();
  return game_.cursor;
}

template <Game G>
Result<> Session<G>::move(std::string_view text) {
  if (!practice_ && !is_playing()) return this->follow(cursor().node(), {&text, 1});
  if (!may_move()) return fail("it is not your move");
  return read_move(cursor().diagram(), text).map([&](Move move) {
    resume();
    practice_ ? attempt(move) : play_in_match(move);
  });
}

template <Game G>
void Session<G>::undo() {
  if (next_undo() == Undo::Nothing) return;
  if (next_undo() == Undo::Move)
    take_back();
  else
    undo_history_.undo(game_);
  restored();
}

template <Game G>
void Session<G>::redo() {
  if (!may_redo()) return;
  undo_history_.redo(game_);
  restored();
}

template <Game G>
void Session<G>::restored() {
  note_change(true);
  job_numbers_[Task::Move] = job_numbers_[Task::Draw] = 0;
  if (is_playing()) start_turn();
}

template <Game G>
Result<> Session<G>::start_match(const MatchSettings& settings, std::string_view opponent) {
  game_.cursor.go_to_main_ply(review::kMaxPlies);
  const Result<History<G>> game = cursor().history();
  if (!game) return fail(game.error());
  if (const Verdict<G> verdict = judge(*game, rules()); verdict.over())
    return fail("the game is over here: {}", describe(verdict));
  if (game->plies() == review::kMaxPlies) return fail("a line may have {} plies at most", review::kMaxPlies);
  Tags& tags = game_.cursor.record().tags;
  tags.set("Date", today());
  if (settings.human)
    for (const Color side : kColors)
      tags.set(G::color_name(side), side == settings.human ? tr("Player") : std::string(opponent));
  game_.match.emplace(settings, game->plies(), game->current().side_to_move());
  note_change();
  start_turn();
  return {};
}

template <Game G>
bool Session<G>::pause(steady_clock::time_point when) {
  if (!is_playing() || !match()->clock.running()) return false;
  game_.match->clock.run(std::nullopt, when);
  game_.match->paused = true;
  start_turn();
  return true;
}

template <Game G>
void Session<G>::resume() {
  if (!is_playing() || !std::exchange(game_.match->paused, false)) return;
  game_.cursor.go_to_main_ply(match()->last_ply());
  start_turn();
}

template <Game G>
void Session<G>::resign() {
  if (is_playing()) end_match(MatchEnd::Resignation, win_for(~match()->settings.human.value_or(match()->to_move)));
}

template <Game G>
void Session<G>::offer_draw() {
  output_.draw_declined = false;
  if (!is_playing() || !match()->is_humans_turn()) return;
  if (match()->settings.human)
    ask(Task::Draw);
  else
    end_match(MatchEnd::Agreement, Outcome::Draw);
}

template <Game G>
bool Session<G>::check_clock(steady_clock::time_point now) {
  if (!is_playing() || !match()->clock.running() || match()->clock.left(match()->to_move, now) > milliseconds())
    return false;
  end_match(MatchEnd::Time, outcome_on_time(review::main_history(record())->current()));
  return true;
}

template <Game G>
void Session<G>::play_in_match(Move move) {
  Match& played = *game_.match;
  game_.cursor.go_to_main_ply(played.last_ply());
  game_.cursor.play(move);
  played.clock.press(played.to_move, steady_clock::now());
  played.to_move = ~played.to_move;
  played.paused = false;
  ++played.plies;
  undo_history_.clear();
  note_change();
  start_turn();
  if (const Ruling ruling = judge(*cursor().history(), rules()); ruling.over())
    end_match(MatchEnd::Rules, ruling.outcome);
  else if (cursor().ply() >= review::kMaxPlies)
    end_match(MatchEnd::Agreement, Outcome::Draw);
}

template <Game G>
void Session<G>::take_back() {
  Match& played = *game_.match;
  played.clock.run(std::nullopt, steady_clock::now());
  undo_history_.push_redo(game_);
  const int back = played.plies_to_undo();
  played.plies -= back;
  if (back % 2 == 1) played.to_move = ~played.to_move;
  played.clock.take_back(back);
  played.ending = MatchEnd::None;
  Record<G>& shortened = game_.cursor.record();
  shortened.result = Outcome::Ongoing;
  if (shortened.tree.is_annotated(kRoot)) review::remove_summaries(shortened.tree.annotate(kRoot).comment);
  game_.cursor.go_to_main_ply(played.last_ply());
  game_.cursor.truncate();
}

template <Game G>
void Session<G>::start_turn() {
  job_numbers_[Task::Move] = job_numbers_[Task::Draw] = 0;
  output_.draw_declined = false;
  if (match()->paused) return;
  if (!match()->is_humans_turn()) ask(Task::Move);
  // A human's clock starts only after their first move.
  const bool begun = !match()->is_humans_turn() || match()->plies >= 2;
  if (match()->has_clock() && begun && output_.failure.empty())
    game_.match->clock.run(match()->to_move, steady_clock::now());
}

template <Game G>
void Session<G>::end_match(MatchEnd ending, Outcome outcome) {
  game_.match->ending = ending;
  game_.match->paused = false;
  game_.match->clock.run(std::nullopt, steady_clock::now());
  job_numbers_[Task::Move] = job_numbers_[Task::Draw] = 0;
  output_.draw_declined = false;
  game_.cursor.record().result = outcome;
  game_.cursor.go_to_main_ply(match()->last_ply());
  undo_history_.clear();
  note_change();
}

template <Game G>
Result<> Session<G>::practise(Color side, int index) {
  const auto review = is_playing() ? std::nullopt : review::read_review(record(), rules());
  const auto found = review ? find_practice<G>(*review, record().tree.main_line(), side, index) : std::nullopt;
  if (!found) return fail("there is no such mistake to try again");
  game_.cursor.go_to_main_ply(found->ply);
  practice_ = found;
  practised_numbering_ = this->numbering();
  searched_moves_.reset();
  return {};
}

template <Game G>
void Session<G>::attempt(Move move) {
  using Status = typename Practice<G>::Status;
  practice_->tried = move;
  History<G> game = *cursor().history();
  game.push(move);
  if (move == practice_->better || move == practice_->played) {
    practice_->status = move == practice_->better ? Status::Right : Status::Wrong;
  } else if (const Ruling ruling = judge(game, rules()); ruling.over()) {
    practice_->judge(ruling.outcome == Outcome::Draw ? 0.5 : double(ruling.outcome == win_for(practice_->side)));
  } else {
    practice_->status = Status::Judging;
    ask(Task::Attempt);
  }
}

template <Game G>
void Session<G>::show_solution() {
  if (!practice_) return;
  practice_->status = Practice<G>::Status::Shown;
  practice_->tried = practice_->better;
}

template <Game G>
bool Session<G>::has_moves_to_search() const {
  const Result<History<G>> game = cursor().history();
  return !practice_ && game && game->current().count_legal_moves() > 0;
}

template <Game G>
void Session<G>::ask_hint() {
  update_jobs();
  if (has_moves_to_search()) ask(Task::Hint);
}

template <Game G>
void Session<G>::analyse(int lines) {
  analysis_lines_ = lines;
  output_.lines.clear();
  job_numbers_[Task::Analysis] = 0;
  if (lines > 0 && has_moves_to_search()) ask(Task::Analysis);
}

template <Game G>
Result<> Session<G>::ask_review(const review::AnnotationStyle& style) {
  if (is_playing()) return fail("a game is reviewed once it is over");
  if (const auto game = cursor().history(); !game) return fail(game.error());
  review_style_ = style;
  reviewed_moves_ = record().tree.main_line();
  output_.reviewed_percent = 0;
  ask(Task::Review);
  return {};
}

template <Game G>
void Session<G>::retry() {
  output_.failure.clear();
  if (is_playing()) start_turn();
}

template <Game G>
void Session<G>::update_jobs() {
  if (practice_ &&
      (practised_numbering_ != this->numbering() || cursor().ply() != practice_->ply || !cursor().is_on_main_line()))
    practice_.reset();
  if (!practice_ || practice_->status != Practice<G>::Status::Judging) job_numbers_[Task::Attempt] = 0;
  if (job_numbers_[Task::Review] != 0 && (is_playing() || record().tree.main_line() != reviewed_moves_))
    cancel_review();
  const auto moves = practice_ ? std::nullopt : std::optional(cursor().moves());
  if (moves && moves == searched_moves_) return;
  searched_moves_ = moves;
  output_.hint = {};
  job_numbers_[Task::Hint] = 0;
  analyse(analysis_lines_);
}

template <Game G>
Task Session<G>::current_task() const {
  for (int task = 0; task < int(Task::None) && output_.failure.empty(); ++task)
    if (job_numbers_[Task(task)] != 0) return Task(task);
  return Task::None;
}

template <Game G>
Job Session<G>::current_job() const {
  const Task task = current_task();
  const bool here = task == Task::Hint || task == Task::Analysis || task == Task::Attempt;
  Job job{job_number(), task, *parse_game_kind(G::kName), to_fen(record().start),
          move_names<G>(here ? cursor().moves() : record().tree.main_line())};
  if (task == Task::Attempt) job.moves.push_back(practice_->tried.name());
  if (task == Task::Analysis) job.lines = analysis_lines_;
  if (task != Task::Move) return job;
  job.level = match()->settings.level;
  job.risky_style = match()->settings.risky_style;
  job.increment = int(match()->settings.increment.count());
  if (match()->has_clock())
    for (const Color side : kColors)
      job.clocks.push_back(
          int(std::min<milliseconds>(match()->clock.left(side, steady_clock::now()), kLongestTime).count()));
  return job;
}

template <Game G>
void Session<G>::take_report(const Report& report, std::string_view engine) {
  const Task task = current_task();
  output_.failure = report.failure;
  if (report.failure.empty()) {
    if (task == Task::Analysis) output_.lines = report.lines;
    if (task == Task::Review) output_.reviewed_percent = report.percent;
    if (!report.done) return;
    job_numbers_[task] = 0;
    if (const Result<> taken = finish_job(task, report, engine); !taken) output_.failure = taken.error().message;
  }
  if (!output_.failure.empty() && is_playing()) game_.match->clock.run(std::nullopt, steady_clock::now());
}

template <Game G>
Result<> Session<G>::finish_job(Task task, const Report& report, std::string_view engine) {
  switch (task) {
    case Task::Move:
      if (!report.resigns)
        return parse_legal_move(review::main_history(record())->current(), report.move).map([&](Move move) {
          play_in_match(move);
        });
      end_match(MatchEnd::Resignation, win_for(~match()->to_move));
      break;
    case Task::Draw: answer_draw_offer(first_score(report)); break;
    case Task::Attempt:
      practice_->judge(first_score(report) ? 1 - review::winning_chance(*first_score(report)) : 0);
      break;
    case Task::Review: return write_review(report, engine);
    case Task::Hint:
      return parse_legal_move(cursor().history()->current(), report.move).map([&](Move move) { output_.hint = move; });
    case Task::Analysis:
    case Task::None: break;
  }
  return {};
}

template <Game G>
void Session<G>::answer_draw_offer(const std::optional<review::Score>& humans_score) {
  const int largest_lead = match()->last_ply() >= kPliesBeforeLevelDraw ? kDrawMargin : -kDrawMargin;
  if (humans_score && review::winning_chance(*humans_score) >= review::winning_chance({.value = -largest_lead}))
    end_match(MatchEnd::Agreement, Outcome::Draw);
  else
    output_.draw_declined = true;
}

template <Game G>
Result<> Session<G>::write_review(const Report& report, std::string_view engine) {
  if (report.lines.size() != reviewed_moves_.size() + 1) return fail("the review is of another game");
  review::GameReview<G> review{record().start.side_to_move};
  for (const ReportedLine& position : report.lines) {
    review::ScoredLine<G>& scored = review.positions.emplace_back(review::ScoredLine<G>{position.score});
    for (const std::string& move : position.moves) scored.line.push_back(*parse_coordinates<G>(move));
    review.losses.push_back(position.loss);
  }
  review.losses.pop_back();
  practice_.reset();
  this->edit([&] {
    review::annotate(game_.cursor.record(), review, engine, review_style_);
    return true;
  });
  return {};
}

template class Session<Xiangqi>;
template class Session<Chess>;

}  // namespace chuhe::web_play
