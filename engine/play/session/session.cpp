#include "engine/play/session/session.h"

#include <ctime>

#include "common/record/ecco/ecco.h"
#include "common/rules/judge.h"

namespace chuhe::web_play {
namespace {

/// The engine takes a draw when it stands this much worse, or when a game of some length is this level.
constexpr int kDrawMargin = 80;
constexpr int kPliesBeforeLevelDraw = 40;

std::string today() {
  const std::time_t now = std::time(nullptr);
  std::tm date{};
  localtime_r(&now, &date);
  return fmt::format("{}.{:02}.{:02}", date.tm_year + 1900, date.tm_mon + 1, date.tm_mday);
}

std::uint64_t new_ticket_number() {
  static std::atomic<std::uint64_t> last = 0;
  return ++last;
}

}  // namespace

template <Game G>
bool Session<G>::may_move() const {
  if (is_playing()) return match_->is_humans_turn() && sheet_.ply() == sheet_.last_ply();
  return sheet_.ply() < review::kMaxPlies;
}

template <Game G>
bool Session<G>::may_undo() const {
  if (undo_resumes_match()) return match_->plies_to_undo() > 0;
  return sheet_.ply() == sheet_.last_ply() && sheet_.ply() > 0;
}

template <Game G>
Record<G> Session<G>::finished_record() const {
  Record<G> record = sheet_.record();
  if (const auto game = review::main_history(record); game && record.result == Outcome::Ongoing)
    record.result = judge(*game, rules_).outcome;
  if constexpr (std::same_as<G, Xiangqi>)
    if (match_) add_opening_tags(record);
  return record;
}

template <Game G>
Result<> Session<G>::start_match(const Terms& terms, std::string_view opponent, std::string_view human) {
  sheet_.go_to_main_ply(review::kMaxPlies);
  const Result<History<G>> game = sheet_.history();
  if (!game) return fail(game.error());
  if (const Verdict<G> verdict = judge(*game, rules_); verdict.over())
    return fail("the game is over here: {}", describe(verdict));
  Tags& tags = sheet_.record().tags;
  tags.set("Date", today());
  for (const Color side : kColors) tags.set(G::color_name(side), side == terms.human ? human : opponent);
  match_.emplace(terms, game->plies(), game->current().side_to_move());
  start_turn();
  return {};
}

template <Game G>
Result<> Session<G>::move(std::string_view text) {
  if (!may_move()) return fail("it is not your move");
  if (!is_playing()) return follow(sheet_.ply(), {&text, 1});
  return read_move(sheet_.history()->current(), text).map([&](Move move) { play_in_match(move); });
}

template <Game G>
void Session<G>::go_to_ply(int ply) {
  const int before = sheet_.ply();
  sheet_.go_to_ply(ply);
  if (sheet_.ply() != before) place_changed();
}

template <Game G>
void Session<G>::go_to_main_ply(int ply) {
  sheet_.go_to_main_ply(ply);
  place_changed();
}

template <Game G>
Result<> Session<G>::follow(int ply, std::span<const std::string_view> moves) {
  if (is_playing()) return fail("variations can be tried once the game is over");
  if (ply > sheet_.last_ply() || ply + std::ssize(moves) > review::kMaxPlies) return fail("the line is too long");
  Diagram<G> pos = *to_diagram(sheet_.record().start);
  for (int i = 1; i <= ply; ++i) play(pos, sheet_.record().tree.move(sheet_.line()[i]));
  std::vector<Move> line;
  for (const std::string_view text : moves) {
    const Result<Move> move = read_move(pos, text);
    if (!move) return fail(move.error());
    play(pos, line.emplace_back(*move));
  }
  edit_tree([&] {
    sheet_.go_to_ply(ply);
    for (const Move move : line) sheet_.play(move);
  });
  return {};
}

template <Game G>
void Session<G>::undo() {
  if (!may_undo()) return;
  if (!undo_resumes_match()) return remove_move();
  const int back = match_->plies_to_undo();
  match_->plies -= back;
  match_->to_move = match_->terms.human;
  match_->clock.take_back(back);
  match_->ending = Ending::None;
  sheet_.record().result = Outcome::Ongoing;
  sheet_.go_to_main_ply(match_->last_ply());
  sheet_.cut();
  start_turn();
}

template <Game G>
void Session<G>::promote() {
  if (!is_playing()) edit_tree([&] { sheet_.promote(); });
}

template <Game G>
void Session<G>::remove_move() {
  if (!is_playing()) edit_tree([&] { sheet_.remove_move(); });
}

template <Game G>
Result<> Session<G>::set_comment(int ply, std::string_view text) {
  if (ply > sheet_.last_ply()) return fail("the move is no longer there");
  std::string& comment = sheet_.record().tree.annotate(sheet_.line()[ply]).comment;
  comment.clear();
  append_comment(comment, text);
  return {};
}

template <Game G>
void Session<G>::resign() {
  if (is_playing()) end_match(Ending::Resignation, win_for(~match_->terms.human));
}

template <Game G>
void Session<G>::offer_draw() {
  advice_.draw_declined = false;
  if (is_playing() && match_->is_humans_turn()) ask(Task::Draw);
}

template <Game G>
void Session<G>::ask_hint() {
  if (const auto game = sheet_.history(); game && game->current().count_legal_moves() > 0) ask(Task::Hint);
}

template <Game G>
void Session<G>::analyse(int lines) {
  analysis_lines_ = lines;
  advice_.lines.clear();
  tickets_[Task::Analysis] = 0;
  if (lines == 0) return;
  if (const auto game = sheet_.history(); game && game->current().count_legal_moves() > 0) ask(Task::Analysis);
}

template <Game G>
Result<> Session<G>::ask_review(const review::AnnotationStyle& style) {
  if (is_playing()) return fail("a game is reviewed once it is over");
  if (const auto game = sheet_.history(); !game) return fail(game.error());
  review_style_ = style;
  advice_.reviewed_percent = 0;
  ask(Task::Review);
  return {};
}

template <Game G>
void Session<G>::retry() {
  advice_.failure.clear();
  if (is_playing()) start_turn();
}

template <Game G>
bool Session<G>::check_clock(TimePoint now) {
  if (!is_playing() || !match_->clock.running() || match_->clock.left(match_->to_move, now) > milliseconds())
    return false;
  end_match(Ending::Time, win_for(~match_->to_move));
  return true;
}

template <Game G>
Ticket Session<G>::ticket() const {
  for (int task = 0; task < int(Task::None) && advice_.failure.empty(); ++task)
    if (is_asked(Task(task))) return {Task(task), tickets_[Task(task)]};
  return {};
}

template <Game G>
Job<G> Session<G>::job() const {
  const Task task = ticket().task;
  const bool here = task == Task::Hint || task == Task::Analysis;
  Job<G> job{ticket(), here ? *sheet_.history() : *review::main_history(sheet_.record())};
  if (task == Task::Analysis) job.lines = analysis_lines_;
  if (task != Task::Move) return job;
  job.terms = match_->terms;
  if (!match_->has_clock()) return job;
  job.clocks.emplace();
  for (const Color side : kColors) (*job.clocks)[side] = {match_->clock.left(side, now()), job.terms.increment};
  return job;
}

template <Game G>
void Session<G>::engine_moved(const client::Answer<G>& answer) {
  if (answer.intent == protocol::BestMove::Intent::Resign)
    end_match(Ending::Resignation, win_for(match_->terms.human));
  else
    play_in_match(answer.move);
}

template <Game G>
void Session<G>::engine_weighed_draw(const review::Assessment<G>& assessment) {
  tickets_[Task::Draw] = 0;
  const int most = match_->last_ply() >= kPliesBeforeLevelDraw ? kDrawMargin : -kDrawMargin;
  // The score is the human's, whose turn it is.
  if (assessment.score && review::winning_chance(*assessment.score) >= review::winning_chance({.value = -most}))
    end_match(Ending::Agreement, Outcome::Draw);
  else
    advice_.draw_declined = true;
}

template <Game G>
void Session<G>::engine_hinted(Move hint) {
  tickets_[Task::Hint] = 0;
  advice_.hint = hint;
}

template <Game G>
void Session<G>::engine_analysed(std::vector<client::Analysis<G>> lines, bool done) {
  if (done) tickets_[Task::Analysis] = 0;
  advice_.lines = std::move(lines);
}

template <Game G>
void Session<G>::engine_reviewed(review::GameReview<G> review, std::string_view engine) {
  tickets_[Task::Review] = 0;
  review::annotate(sheet_.record(), review, engine, review_style_);
  advice_.review = std::move(review);
}

template <Game G>
void Session<G>::engine_failed(std::string message) {
  advice_.failure = std::move(message);
  if (is_playing()) match_->clock.run(std::nullopt, now());
}

template <Game G>
void Session<G>::ask(Task task) {
  tickets_[task] = new_ticket_number();
}

template <Game G>
void Session<G>::play_in_match(Move move) {
  sheet_.go_to_ply(sheet_.last_ply());
  sheet_.play(move);
  match_->clock.press(match_->to_move, now());
  match_->to_move = ~match_->to_move;
  ++match_->plies;
  start_turn();
  if (const Ruling ruling = judge(*sheet_.history(), rules_); ruling.over())
    end_match(Ending::Rules, ruling.outcome);
  else if (sheet_.ply() >= review::kMaxPlies)
    end_match(Ending::Agreement, Outcome::Draw);
}

template <Game G>
void Session<G>::start_turn() {
  end_ply_ = match_->last_ply();
  place_changed();
  advice_.review.reset();
  tickets_[Task::Move] = tickets_[Task::Draw] = tickets_[Task::Review] = 0;
  advice_.draw_declined = false;
  if (!match_->is_humans_turn()) ask(Task::Move);
  // A player may take any time to sit down.
  const bool begun = !match_->is_humans_turn() || match_->plies >= 2;
  if (match_->has_clock() && begun && advice_.failure.empty()) match_->clock.run(match_->to_move, now());
}

template <Game G>
void Session<G>::end_match(Ending ending, Outcome outcome) {
  match_->ending = ending;
  match_->clock.run(std::nullopt, now());
  tickets_[Task::Move] = tickets_[Task::Draw] = 0;
  advice_.draw_declined = false;
  sheet_.record().result = outcome;
  go_to_main_ply(match_->last_ply());
}

/// With another main line, it is no longer the game that was played.
template <Game G>
template <class Edit>
void Session<G>::edit_tree(Edit edit) {
  const std::vector<Move> before = sheet_.record().tree.main_line();
  edit();
  place_changed();
  const std::vector<Move> after = sheet_.record().tree.main_line();
  if (after == before) return;
  const auto kept = std::ranges::mismatch(before, after).in1 - before.begin();
  cancel_review();
  if (advice_.review && kept < std::ssize(advice_.review->losses)) advice_.review.reset();
  if (kept >= end_ply_) return;
  end_ply_ = int(after.size());
  if (match_) sheet_.record().result = Outcome::Ongoing;
  match_.reset();
}

template <Game G>
void Session<G>::place_changed() {
  advice_.hint = {};
  tickets_[Task::Hint] = 0;
  analyse(analysis_lines_);
}

template <Game G>
std::vector<Forfeit<G>> forfeits(History<G> history, const typename G::Rules& rules) {
  const Outcome loss = win_for(~history.current().side_to_move());
  const auto offence = [&] {
    if (history.first_of_occurrences(rules.occurrences()) < 0) return Reason::None;
    const Ruling ruling = judge(history, rules);
    return ruling.outcome == loss ? ruling.reason : Reason::None;
  };
  std::vector<Forfeit<G>> found;
  for (const auto move : history.current().legal_moves()) {
    history.push(move);
    Reason reason = offence();
    if (!judge(history, rules).over()) {
      for (const auto reply : history.current().legal_moves()) {
        history.push(reply);
        if (reason == Reason::None) reason = offence();
        history.pop();
      }
    }
    history.pop();
    if (reason != Reason::None) found.push_back({move, reason});
  }
  return found;
}

template class Session<Xiangqi>;
template class Session<Chess>;
template std::vector<Forfeit<Xiangqi>> forfeits(History<Xiangqi>, const Xiangqi::Rules&);
template std::vector<Forfeit<Chess>> forfeits(History<Chess>, const Chess::Rules&);

}  // namespace chuhe::web_play
