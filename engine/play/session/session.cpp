#include "engine/play/session/session.h"

#include <atomic>
#include <ctime>

#include "common/record/ecco/ecco.h"
#include "common/rules/judge.h"

namespace chuhe::web_play {
namespace {

/// The engine accepts a draw if it is this many centipawns behind. Later in the game, also if it is at largest_lead
/// this far ahead.
constexpr int kDrawMargin = 80;
constexpr int kPliesBeforeLevelDraw = 40;

std::string today() {
  const std::time_t now = std::time(nullptr);
  const std::tm date = *std::localtime(&now);  // the shared state's mutex guards its buffer
  return fmt::format("{}.{:02}.{:02}", date.tm_year + 1900, date.tm_mon + 1, date.tm_mday);
}

std::uint64_t new_job_number() {
  static std::atomic<std::uint64_t> last = 0;
  return ++last;
}

}  // namespace

template <Game G>
bool Session<G>::may_move() const {
  if (is_playing()) return match_->is_humans_turn() && cursor_.ply() == cursor_.last_ply();
  return cursor_.ply() < review::kMaxPlies;
}

template <Game G>
bool Session<G>::may_undo() const {
  if (undo_resumes_match()) return match_->plies_to_undo() > 0;
  return cursor_.ply() == cursor_.last_ply() && cursor_.ply() > 0;
}

template <Game G>
Record<G> Session<G>::finished_record() const {
  Record<G> record = cursor_.record();
  if (const auto game = review::main_history(record); game && record.result == Outcome::Ongoing)
    record.result = judge(*game, rules_).outcome;
  if constexpr (std::same_as<G, Xiangqi>)
    if (match_) add_opening_tags(record);
  return record;
}

template <Game G>
Result<> Session<G>::start_match(const MatchSettings& settings, std::string_view opponent, std::string_view human) {
  cursor_.go_to_main_ply(review::kMaxPlies);
  const Result<History<G>> game = cursor_.history();
  if (!game) return fail(game.error());
  if (const Verdict<G> verdict = judge(*game, rules_); verdict.over())
    return fail("the game is over here: {}", describe(verdict));
  Tags& tags = cursor_.record().tags;
  tags.set("Date", today());
  for (const Color side : kColors) tags.set(G::color_name(side), side == settings.human ? human : opponent);
  match_.emplace(settings, game->plies(), game->current().side_to_move());
  start_turn();
  return {};
}

template <Game G>
Result<> Session<G>::move(std::string_view text) {
  if (!may_move()) return fail("it is not your move");
  if (!is_playing()) return follow(cursor_.ply(), {&text, 1});
  return read_move(cursor_.history()->current(), text).map([&](Move move) { play_in_match(move); });
}

template <Game G>
void Session<G>::go_to_ply(int ply) {
  const int before = cursor_.ply();
  cursor_.go_to_ply(ply);
  if (cursor_.ply() != before) position_changed();
}

template <Game G>
void Session<G>::go_to_main_ply(int ply) {
  cursor_.go_to_main_ply(ply);
  position_changed();
}

template <Game G>
Result<> Session<G>::follow(int ply, std::span<const std::string_view> moves) {
  if (is_playing()) return fail("variations can be tried once the game is over");
  if (ply > cursor_.last_ply() || ply + std::ssize(moves) > review::kMaxPlies) return fail("the line is too long");
  Diagram<G> pos = *to_diagram(cursor_.record().start);
  for (int i = 1; i <= ply; ++i) play(pos, cursor_.record().tree.move(cursor_.line()[i]));
  std::vector<Move> line;
  for (const std::string_view text : moves) {
    const Result<Move> move = read_move(pos, text);
    if (!move) return fail(move.error());
    play(pos, line.emplace_back(*move));
  }
  edit_tree([&] {
    cursor_.go_to_ply(ply);
    for (const Move move : line) cursor_.play(move);
  });
  return {};
}

template <Game G>
void Session<G>::undo() {
  if (!may_undo()) return;
  if (!undo_resumes_match()) return remove_move();
  const int back = match_->plies_to_undo();
  match_->plies -= back;
  match_->to_move = match_->settings.human;
  match_->clock.take_back(back);
  match_->ending = MatchEnd::None;
  cursor_.record().result = Outcome::Ongoing;
  cursor_.go_to_main_ply(match_->last_ply());
  cursor_.truncate();
  start_turn();
}

template <Game G>
void Session<G>::promote() {
  if (!is_playing()) edit_tree([&] { cursor_.promote(); });
}

template <Game G>
void Session<G>::remove_move() {
  if (!is_playing()) edit_tree([&] { cursor_.remove_move(); });
}

template <Game G>
Result<> Session<G>::set_comment(int ply, std::string_view text) {
  if (ply > cursor_.last_ply()) return fail("the move is no longer there");
  std::string& comment = cursor_.record().tree.annotate(cursor_.line()[ply]).comment;
  comment.clear();
  append_comment(comment, text);
  return {};
}

template <Game G>
void Session<G>::resign() {
  if (is_playing()) end_match(MatchEnd::Resignation, win_for(~match_->settings.human));
}

template <Game G>
void Session<G>::offer_draw() {
  engine_output_.draw_declined = false;
  if (is_playing() && match_->is_humans_turn()) ask(Task::Draw);
}

template <Game G>
void Session<G>::ask_hint() {
  if (const auto game = cursor_.history(); game && game->current().count_legal_moves() > 0) ask(Task::Hint);
}

template <Game G>
void Session<G>::analyse(int lines) {
  analysis_lines_ = lines;
  engine_output_.lines.clear();
  job_numbers_[Task::Analysis] = 0;
  if (lines == 0) return;
  if (const auto game = cursor_.history(); game && game->current().count_legal_moves() > 0) ask(Task::Analysis);
}

template <Game G>
Result<> Session<G>::ask_review(const review::AnnotationStyle& style) {
  if (is_playing()) return fail("a game is reviewed once it is over");
  if (const auto game = cursor_.history(); !game) return fail(game.error());
  review_style_ = style;
  engine_output_.reviewed_percent = 0;
  ask(Task::Review);
  return {};
}

template <Game G>
void Session<G>::retry() {
  engine_output_.failure.clear();
  if (is_playing()) start_turn();
}

template <Game G>
bool Session<G>::check_clock(steady_clock::time_point now) {
  if (!is_playing() || !match_->clock.running() || match_->clock.left(match_->to_move, now) > milliseconds())
    return false;
  end_match(MatchEnd::Time, win_for(~match_->to_move));
  return true;
}

template <Game G>
JobId Session<G>::current_job_id() const {
  for (int task = 0; task < int(Task::None) && engine_output_.failure.empty(); ++task)
    if (is_asked(Task(task))) return {Task(task), job_numbers_[Task(task)]};
  return {};
}

template <Game G>
Job<G> Session<G>::current_job() const {
  const Task task = current_job_id().task;
  const bool here = task == Task::Hint || task == Task::Analysis;
  Job<G> job{current_job_id(), here ? *cursor_.history() : *review::main_history(cursor_.record())};
  if (task == Task::Analysis) job.lines = analysis_lines_;
  if (task != Task::Move) return job;
  job.settings = match_->settings;
  if (!match_->has_clock()) return job;
  job.clocks.emplace();
  for (const Color side : kColors)
    (*job.clocks)[side] = {match_->clock.left(side, steady_clock::now()), job.settings.increment};
  return job;
}

template <Game G>
void Session<G>::engine_moved(const client::Answer<G>& answer) {
  if (answer.intent == protocol::BestMove::Intent::Resign)
    end_match(MatchEnd::Resignation, win_for(match_->settings.human));
  else
    play_in_match(answer.move);
}

template <Game G>
void Session<G>::engine_scored_draw_offer(const std::optional<review::Score>& humans_score) {
  job_numbers_[Task::Draw] = 0;
  const int largest_lead = match_->last_ply() >= kPliesBeforeLevelDraw ? kDrawMargin : -kDrawMargin;
  if (humans_score && review::winning_chance(*humans_score) >= review::winning_chance({.value = -largest_lead}))
    end_match(MatchEnd::Agreement, Outcome::Draw);
  else
    engine_output_.draw_declined = true;
}

template <Game G>
void Session<G>::engine_hinted(Move hint) {
  job_numbers_[Task::Hint] = 0;
  engine_output_.hint = hint;
}

template <Game G>
void Session<G>::engine_analysed(std::vector<client::Analysis<G>> lines, bool done) {
  if (done) job_numbers_[Task::Analysis] = 0;
  engine_output_.lines = std::move(lines);
}

template <Game G>
void Session<G>::engine_reviewed(review::GameReview<G> review, std::string_view engine) {
  job_numbers_[Task::Review] = 0;
  review::annotate(cursor_.record(), review, engine, review_style_);
  engine_output_.review = std::move(review);
}

template <Game G>
void Session<G>::engine_failed(std::string message) {
  engine_output_.failure = std::move(message);
  if (is_playing()) match_->clock.run(std::nullopt, steady_clock::now());
}

template <Game G>
void Session<G>::ask(Task task) {
  job_numbers_[task] = new_job_number();
}

template <Game G>
void Session<G>::play_in_match(Move move) {
  cursor_.go_to_ply(cursor_.last_ply());
  cursor_.play(move);
  match_->clock.press(match_->to_move, steady_clock::now());
  match_->to_move = ~match_->to_move;
  ++match_->plies;
  start_turn();
  if (const Ruling ruling = judge(*cursor_.history(), rules_); ruling.over())
    end_match(MatchEnd::Rules, ruling.outcome);
  else if (cursor_.ply() >= review::kMaxPlies)
    end_match(MatchEnd::Agreement, Outcome::Draw);
}

template <Game G>
void Session<G>::start_turn() {
  end_ply_ = match_->last_ply();
  position_changed();
  engine_output_.review.reset();
  job_numbers_[Task::Move] = job_numbers_[Task::Draw] = job_numbers_[Task::Review] = 0;
  engine_output_.draw_declined = false;
  if (!match_->is_humans_turn()) ask(Task::Move);
  // The human's clock starts only after their first move.
  const bool begun = !match_->is_humans_turn() || match_->plies >= 2;
  if (match_->has_clock() && begun && engine_output_.failure.empty())
    match_->clock.run(match_->to_move, steady_clock::now());
}

template <Game G>
void Session<G>::end_match(MatchEnd ending, Outcome outcome) {
  match_->ending = ending;
  match_->clock.run(std::nullopt, steady_clock::now());
  job_numbers_[Task::Move] = job_numbers_[Task::Draw] = 0;
  engine_output_.draw_declined = false;
  cursor_.record().result = outcome;
  go_to_main_ply(match_->last_ply());
}

/// Makes an edit. If it changes the moves that were played, the match, its result and the review no longer apply.
template <Game G>
template <class Edit>
void Session<G>::edit_tree(Edit edit) {
  const std::vector<Move> before = cursor_.record().tree.main_line();
  edit();
  position_changed();
  const std::vector<Move> after = cursor_.record().tree.main_line();
  if (after == before) return;
  const auto kept = std::ranges::mismatch(before, after).in1 - before.begin();
  cancel_review();
  if (engine_output_.review && kept < std::ssize(engine_output_.review->losses)) engine_output_.review.reset();
  if (kept >= end_ply_) return;
  end_ply_ = int(after.size());
  if (match_) cursor_.record().result = Outcome::Ongoing;
  match_.reset();
}

template <Game G>
void Session<G>::position_changed() {
  engine_output_.hint = {};
  job_numbers_[Task::Hint] = 0;
  analyse(analysis_lines_);
}

template class Session<Xiangqi>;
template class Session<Chess>;

}  // namespace chuhe::web_play
