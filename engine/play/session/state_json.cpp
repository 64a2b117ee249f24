#include "engine/play/session/state_json.h"

#include <set>

#include "common/notation/coordinates.h"
#include "common/notation/fen.h"
#include "common/record/ecco/ecco.h"
#include "common/review/saved_review.h"
#include "common/rules/judge.h"
#include "common/rules/repetition_loss.h"
#include "engine/play/library/json_members.h"
#include "engine/play/session/explorer.h"

namespace chuhe::web_play {
namespace {

constexpr std::string_view kReasons[] = {
    "", "checkmate", "stalemate", "repetition", "perpetualCheck", "perpetualChase", "moveLimit", "material"};
constexpr std::string_view kGrades[] = {"", "inaccuracy", "mistake", "blunder"};
constexpr std::size_t kLongestLineShown = 14;

/// `score` is from Red's or White's side.
json::value score_json(const std::optional<review::Score>& score) {
  if (!score) return nullptr;
  const bool decided = score->kind != review::Score::Kind::Centipawns;
  const int won = score->value > 0 ? 10'000 : -10'000;
  return json::object{{"text", review::score_text(*score)},
                      {"centipawns", decided ? won : score->value},
                      {"chance", review::winning_chance(*score)}};
}

template <Game G>
json::object move_json(const Diagram<G>& pos, typename G::Move move, Notation notation) {
  return {{"move", move.name()}, {"text", write_move(pos, move, notation)}};
}

/// Turns a session into the page's `State`.
template <Game G>
class StateWriter {
 public:
  using Move = typename G::Move;

  StateWriter(const Session<G>& session, const PlayConfig& config, Notation notation)
      : session_(session),
        cursor_(session.cursor()),
        record_(cursor_.record()),
        config_(config),
        notation_(notation),
        moves_(cursor_.moves()),
        history_(cursor_.history()) {
    if (const auto& practice = session.practice(); practice && !practice->awaits_move()) {
      moves_.push_back(practice->tried);
      history_->push(practice->tried);
    }
  }

  json::object state() const {
    constexpr std::string_view kUndos[] = {"", "move", "edit"};
    json::object state{{"game", G::kName},
                       {"startFens", json::object{{Xiangqi::kName, to_fen(Position<Xiangqi>::start())},
                                                  {Chess::kName, to_fen(Position<Chess>::start())}}},
                       {"record", session_.numbering()},
                       {"node", cursor_.node()},
                       {"ply", cursor_.ply()},
                       {"atEnd", cursor_.ply() == cursor_.last_ply()},
                       {"onMainLine", cursor_.is_on_main_line()},
                       {"result", to_string(record_.result)},
                       {"problem", history_ ? "" : history_.error().message},
                       {"playing", session_.is_playing()},
                       {"undo", kUndos[int(session_.next_undo())]},
                       {"mayRedo", session_.may_redo()},
                       {"match", match()},
                       {"practice", practice()},
                       {"opening", opening()}};
    json::array& tags = state["tags"].emplace_array();
    for (const Tag& tag : record_.tags) tags.push_back(json::array{tag.name, tag.value});
    state["players"] =
        json::array{record_.tags[G::color_name(Color::White)], record_.tags[G::color_name(Color::Black)]};
    add_position(state);
    add_endings(state);
    add_choices(state);
    add_engine_output(state);
    return state;
  }

 private:
  json::object named(const Diagram<G>& pos, Move move) const { return move_json<G>(pos, move, notation_); }

  void add_position(json::object& state) const {
    Diagram<G> pos = *to_diagram(record_.start);
    ByColor<std::string> captured;
    state["lastMove"] = nullptr;
    for (const Move& move : moves_) {
      const typename G::Piece victim = pos.captured(move);
      if (victim) captured[pos.side_to_move()] += fen_letter<G>(victim);
      if (&move == &moves_.back()) {
        json::object last = named(pos, move);
        last["side"] = int(pos.side_to_move());
        last["takes"] = bool(victim);
        state["lastMove"] = std::move(last);
      }
      play(pos, move);
    }
    state["captured"] = json::array{captured[Color::White], captured[Color::Black]};
    const Setup<G> setup = history_ ? history_->current().setup() : pos.setup();
    state["fen"] = to_fen(setup);
    state["turn"] = int(setup.side_to_move);
    state["check"] = nullptr;
    for (const auto square : G::Square::all())
      if (setup.board[square] == typename G::Piece(setup.side_to_move, G::PieceType::King) && pos.in_check())
        state["check"] = square.name();
  }

  void add_choices(json::object& state) const {
    json::array moves;
    json::object aliases;
    json::object warnings;
    json::array book;
    if (history_ && session_.may_move()) {
      for (const Move move : history_->current().legal_moves()) {
        moves.emplace_back(move.name());
        if constexpr (std::same_as<G, Chess>) {
          if (!history_->current().is_castling(move)) continue;
          std::string onto_rook = move.name();
          onto_rook[2] = move.to().file() > move.from().file() ? 'h' : 'a';
          aliases[onto_rook] = move.name();
        }
      }
      History<G> game = *history_;
      for (const RepetitionLoss<G>& loss : moves_losing_by_repetition(game, session_.rules()))
        warnings[loss.move.name()] = kReasons[int(loss.reason)];
    }
    if (history_ && !session_.practice()) {
      collection::BookMoves<G> known(std::get<book::Book<G>>(config_.books));
      book = explored_json(collection::explore(known, *history_, {.notation = notation_}).value_or(ExploredMoves<G>()));
    }
    state["moves"] = std::move(moves);
    state["aliases"] = std::move(aliases);
    state["premoves"] = premoves();
    state["forfeits"] = std::move(warnings);
    state["book"] = std::move(book);
  }

  /// The moves that are legal after at least one of the engine's.
  json::array premoves() const {
    std::set<std::string> names;
    if (session_.is_playing() && !session_.match()->is_humans_turn() && cursor_.is_at_main_end())
      for (const Move reply : history_->current().legal_moves())
        for (const Move move : history_->current().after(reply).legal_moves()) names.insert(move.name());
    json::array list(names.begin(), names.end());
    return list;
  }

  void add_engine_output(json::object& state) const {
    const EngineOutput<G>& output = session_.engine_output();
    json::array lines;
    for (const ReportedLine& line : output.lines) {
      Position<G> pos = history_->current();
      const Color mover = pos.side_to_move();
      json::array moves;
      for (const std::string& name : std::span(line.moves).first(std::min(line.moves.size(), kLongestLineShown))) {
        const Result<Move> move = parse_legal_move(pos, name);
        if (!move) break;
        moves.push_back(named(pos, *move));
        pos = pos.after(*move);
      }
      if (!line.score || moves.empty()) continue;
      lines.push_back(
          json::object{{"depth", line.depth},
                       {"score", score_json(mover == Color::White ? *line.score : review::opposite(*line.score))},
                       {"moves", std::move(moves)}});
    }
    state["analysis"] = json::object{{"wanted", session_.analysis_lines()}, {"lines", std::move(lines)}};
    state["hint"] = output.hint ? json::value(named(history_->current(), output.hint)) : nullptr;
    state["drawDeclined"] = output.draw_declined;
    state["failure"] = output.failure;
    constexpr std::string_view kTasks[] = {"move", "draw", "attempt", "review", "hint", "analysis", ""};
    state["task"] = kTasks[int(session_.current_task())];
    state["progress"] = output.reviewed_percent;
  }

  json::value match() const {
    const std::optional<Match>& match = session_.match();
    if (!match) return nullptr;
    const MatchSettings& settings = match->settings;
    json::object object{{"id", std::to_string(match->began)},
                        {"human", settings.human ? json::value(int(*settings.human)) : nullptr},
                        {"level", settings.level},
                        {"lively", settings.risky_style},
                        {"time", settings.time / std::chrono::seconds(1)},
                        {"increment", settings.increment / std::chrono::seconds(1)},
                        {"turn", int(match->to_move)},
                        {"clocks", nullptr},
                        {"running", match->clock.running().has_value()},
                        {"paused", match->paused}};
    if (match->has_clock())
      object["clocks"] = json::array{match->clock.left(Color::White, steady_clock::now()).count(),
                                     match->clock.left(Color::Black, steady_clock::now()).count()};
    return object;
  }

  json::value practice() const {
    constexpr std::string_view kStatuses[] = {"asking", "judging", "wrong", "right", "shown"};
    const auto& practice = session_.practice();
    if (!practice) return nullptr;
    const Position<G>& pos = history_->at(practice->ply);
    return json::object{{"status", kStatuses[int(practice->status)]},
                        {"index", practice->index},
                        {"count", practice->count},
                        {"side", int(practice->side)},
                        {"played", named(pos, practice->played)},
                        {"tried", practice->tried ? json::value(named(pos, practice->tried)) : nullptr}};
  }

  /// What the rules say of a game's last position, or null if it goes on.
  json::value ruled_ending(const Result<History<G>>& game) const {
    const Verdict<G> verdict = game ? judge(*game, session_.rules()) : Verdict<G>();
    if (!verdict.over()) return nullptr;
    json::array offences;
    for (const CycleMove<G>& step : verdict.cycle)
      if (verdict.outcome == win_for(~step.mover)) offences.push_back(named(game->at(step.ply - 1), step.move));
    return json::object{{"result", to_string(verdict.outcome)},
                        {"reason", kReasons[int(verdict.reason)]},
                        {"turn", int(game->current().side_to_move())},
                        {"offences", std::move(offences)}};
  }

  json::value outcome() const {
    json::value ruled = ruled_ending(review::main_history(record_));
    if (record_.result == Outcome::Ongoing || text_of(member_of(ruled, "result")) == to_string(record_.result))
      return ruled;
    const MatchEnd ending = session_.match() ? session_.match()->ending : MatchEnd::None;
    std::string_view reason = ending == MatchEnd::Rules ? "" : kMatchEndNames[int(ending)];
    if (ending == MatchEnd::Time && record_.result == Outcome::Draw) reason = "timeAndMaterial";
    return json::object{{"result", to_string(record_.result)},
                        {"reason", reason},
                        {"turn", (int(record_.start.side_to_move) + record_.tree.main_line().size()) % 2},
                        {"offences", json::array()}};
  }

  void add_endings(json::object& state) const {
    const json::value of_game = outcome();
    const json::value here = ruled_ending(history_);
    state["outcome"] = of_game;
    state["ending"] = here.is_null() && cursor_.is_at_main_end() ? of_game : here;
  }

  json::value opening() const {
    if constexpr (std::same_as<G, Xiangqi>) {
      if (!record_.has_usual_start() || moves_.empty()) return nullptr;
      const EccoOpening& opening = classify_opening(moves_);
      return json::object{{"code", opening.code}, {"name", opening.name}, {"variation", opening.variation}};
    }
    return nullptr;
  }

  const Session<G>& session_;
  const RecordCursor<G>& cursor_;
  const Record<G>& record_;
  const PlayConfig& config_;
  Notation notation_;
  std::vector<Move> moves_;  // to the position shown
  Result<History<G>> history_;
};

template <Game G>
json::value review_of(const Session<G>& session, Notation notation) {
  const auto review = review::read_review(session.record(), session.rules());
  if (!review) return nullptr;
  const History<G> game = *review::main_history(session.record());
  json::array scores;
  json::array faults;
  bool complete = true;
  for (int ply = 0; ply <= game.plies(); ++ply) {
    scores.push_back(score_json(review->absolute_score(ply)));
    complete &= ply == 0 || review->positions[ply].score.has_value();
    if (ply == game.plies() || review->grade(ply) == review::Grade::Good) continue;
    const auto& better = review->positions[ply].line;
    faults.push_back(
        json::object{{"ply", ply + 1},
                     {"number", game.at(ply).setup().fullmove_number},
                     {"side", int(review->mover(ply))},
                     {"grade", kGrades[int(review->grade(ply))]},
                     {"played", move_json<G>(game.at(ply), game.at(ply + 1).last_move(), notation)},
                     {"better", better.empty() ? json::value() : move_json<G>(game.at(ply), better[0], notation)}});
  }
  json::array players;
  for (const Color side : kColors) {
    const review::PlayerSummary summary = review->summary(side);
    players.push_back(json::object{{"accuracy", summary.moves > 0 ? json::value(summary.accuracy) : nullptr},
                                   {"inaccuracy", summary.inaccuracies},
                                   {"mistake", summary.mistakes},
                                   {"blunder", summary.blunders}});
  }
  return json::object{{"complete", complete},
                      {"scores", std::move(scores)},
                      {"faults", std::move(faults)},
                      {"players", std::move(players)}};
}

}  // namespace

json::object state_json(const AnySession& session, const PlayConfig& config, Notation notation) {
  return std::visit([&](const auto& game) { return StateWriter(game, config, notation).state(); }, session);
}

json::value review_json(const AnySession& session, Notation notation) {
  return std::visit([&](const auto& game) { return review_of(game, notation); }, session);
}

}  // namespace chuhe::web_play
