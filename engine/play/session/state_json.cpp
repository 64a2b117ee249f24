#include "engine/play/session/state_json.h"

#include <boost/json/array.hpp>
#include <boost/json/object.hpp>
#include <boost/json/serialize.hpp>
#include <boost/json/value.hpp>

#include "common/notation/fen.h"
#include "common/record/ecco/ecco.h"
#include "common/record/pgn/move_words.h"
#include "common/rules/judge.h"
#include "common/rules/repetition_loss.h"
#include "engine/play/session/game_search.h"

namespace chuhe::web_play {
namespace {

namespace json = boost::json;

constexpr std::string_view kReasons[] = {
    "", "checkmate", "stalemate", "repetition", "perpetualCheck", "perpetualChase", "moveLimit", "material"};
constexpr std::string_view kEndings[] = {"", "", "resignation", "time", "agreement"};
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

/// `!`, `?!` or the like.
std::string_view move_sign(const Annotation& annotation) {
  for (const std::uint8_t glyph : annotation.glyphs)
    if (glyph >= 1 && glyph <= std::size(kMoveSigns)) return kMoveSigns[glyph - 1];
  return "";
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
        history_(cursor_.history()) {}

  json::object state() const {
    json::object state{{"game", G::kName},
                       {"startFen", to_fen(Position<G>::start())},
                       {"ply", cursor_.ply()},
                       {"mainPlies", cursor_.main_plies()},
                       {"result", to_string(record_.result)},
                       {"comment", record_.tree.annotation(cursor_.node()).comment},
                       {"problem", history_ ? "" : history_.error().message},
                       {"playing", session_.is_playing()},
                       {"mayUndo", session_.may_undo()},
                       {"match", match()},
                       {"ending", ending()},
                       {"opening", opening()},
                       {"review", review()}};
    json::array& tags = state["tags"].emplace_array();
    for (const Tag& tag : record_.tags) tags.push_back(json::array{tag.name, tag.value});
    state["players"] =
        json::array{record_.tags[G::color_name(Color::White)], record_.tags[G::color_name(Color::Black)]};
    add_line(state);
    add_choices(state);
    add_engine_output(state);
    return state;
  }

 private:
  json::object move_json(const Diagram<G>& pos, Move move) const {
    return {{"move", move.name()}, {"text", write_move(pos, move, notation_)}};
  }

  void add_line(json::object& state) const {
    const auto& tree = record_.tree;
    Diagram<G> pos = *to_diagram(record_.start);
    Diagram<G> here = pos;
    json::array line;
    for (int ply = 1; ply <= cursor_.last_ply(); ++ply) {
      const NodeId node = cursor_.line()[ply];
      json::object entry = move_json(pos, tree.move(node));
      entry["number"] = record_.start.fullmove_number + (ply - 1 + int(record_.start.side_to_move)) / 2;
      entry["side"] = int(pos.side_to_move());
      entry["takes"] = bool(pos.captured(tree.move(node)));
      entry["marks"] = move_sign(tree.annotation(node));
      entry["comment"] = tree.annotation(node).comment;
      entry["preface"] = tree.annotation(node).preface;
      json::array& others = entry["others"].emplace_array();
      for (NodeId other = tree.first_child(tree.parent(node)); other != kNoNode; other = tree.next_sibling(other))
        if (other != node) others.push_back(move_json(pos, tree.move(other)));
      line.push_back(std::move(entry));
      play(pos, tree.move(node));
      if (ply == cursor_.ply()) here = pos;
    }
    state["line"] = std::move(line);
    const Setup<G> setup = history_ ? history_->current().setup() : here.setup();
    state["fen"] = to_fen(setup);
    state["turn"] = int(setup.side_to_move);
    state["check"] = nullptr;
    for (const auto square : G::Square::all())
      if (setup.board[square] == typename G::Piece(setup.side_to_move, G::PieceType::King) && here.in_check())
        state["check"] = square.name();
  }

  void add_choices(json::object& state) const {
    json::array moves;
    json::object warnings;
    json::array book;
    if (history_) {
      const Position<G>& pos = history_->current();
      if (session_.may_move()) {
        for (const Move move : pos.legal_moves()) moves.emplace_back(move.name());
        History<G> game = *history_;
        for (const RepetitionLoss<G>& loss : moves_losing_by_repetition(game, session_.rules()))
          warnings[loss.move.name()] = kReasons[int(loss.reason)];
      }
      for (const auto& known : std::get<book::Book<G>>(config_.books).probe(pos)) {
        json::object entry = move_json(pos, known.move);
        entry["weight"] = known.weight;
        book.push_back(std::move(entry));
      }
    }
    state["moves"] = std::move(moves);
    state["forfeits"] = std::move(warnings);
    state["book"] = std::move(book);
  }

  void add_engine_output(json::object& state) const {
    const EngineOutput<G>& output = session_.engine_output();
    json::array lines;
    for (const client::Analysis<G>& line : output.lines) {
      if (!line.score || line.moves.empty()) continue;
      Position<G> pos = history_->current();
      const review::Score score = *line.scaled_score();
      json::object entry{{"depth", line.depth.value_or(0)},
                         {"score", score_json(pos.side_to_move() == Color::White ? score : review::opposite(score))}};
      json::array& moves = entry["moves"].emplace_array();
      for (const Move move : std::span(line.moves).first(std::min(line.moves.size(), kLongestLineShown))) {
        moves.push_back(move_json(pos, move));
        pos = pos.after(move);
      }
      lines.push_back(std::move(entry));
    }
    state["analysis"] = json::object{{"wanted", session_.analysis_lines()}, {"lines", std::move(lines)}};
    state["hint"] = output.hint ? json::value(move_json(history_->current(), output.hint)) : nullptr;
    state["drawDeclined"] = output.draw_declined;
    state["failure"] = output.failure;
    constexpr std::string_view kTasks[] = {"move", "draw", "review", "hint", "analysis", ""};
    state["task"] = kTasks[int(session_.current_job_id().task)];
    state["progress"] = output.reviewed_percent;
  }

  json::value match() const {
    const std::optional<Match>& match = session_.match();
    if (!match) return nullptr;
    json::object object{{"id", std::to_string(match->began.time_since_epoch().count())},
                        {"human", int(match->settings.human)},
                        {"level", match->settings.level},
                        {"turn", int(match->to_move)},
                        {"clocks", nullptr},
                        {"running", match->clock.running().has_value()}};
    if (match->has_clock())
      object["clocks"] = json::array{match->clock.left(Color::White, steady_clock::now()).count(),
                                     match->clock.left(Color::Black, steady_clock::now()).count()};
    return object;
  }

  /// Why the game is over in the position shown.
  json::value ending() const {
    const Verdict<G> verdict = history_ ? judge(*history_, session_.rules()) : Verdict<G>();
    if (!verdict.over() && (!session_.is_at_end() || record_.result == Outcome::Ongoing)) return nullptr;
    const MatchEnd ending = session_.match() ? session_.match()->ending : MatchEnd::None;
    json::array offences;
    for (const CycleMove<G>& step : verdict.cycle)
      if (verdict.outcome == win_for(~step.mover)) offences.push_back(move_json(history_->at(step.ply - 1), step.move));
    return json::object{{"result", to_string(verdict.over() ? verdict.outcome : record_.result)},
                        {"reason", verdict.over() ? kReasons[int(verdict.reason)] : kEndings[int(ending)]},
                        {"offences", std::move(offences)}};
  }

  json::value opening() const {
    if constexpr (std::same_as<G, Xiangqi>) {
      if (!record_.has_usual_start() || cursor_.ply() == 0) return nullptr;
      std::vector<Move> moves;
      for (int ply = 1; ply <= cursor_.ply(); ++ply) moves.push_back(record_.tree.move(cursor_.line()[ply]));
      const EccoOpening& opening = classify_opening(moves);
      return json::object{{"code", opening.code}, {"name", opening.name}, {"variation", opening.variation}};
    }
    return nullptr;
  }

  json::value review() const {
    const auto& review = session_.engine_output().review;
    if (!review) return nullptr;
    const History<G> game = *review::main_history(record_);
    json::array scores;
    json::array faults;
    const int plies = int(review->losses.size());
    for (int ply = 0; ply <= plies; ++ply) {
      scores.push_back(score_json(review->absolute_score(ply)));
      if (ply == plies || review->grade(ply) == review::Grade::Good) continue;
      faults.push_back(json::object{{"ply", ply + 1},
                                    {"number", game.at(ply).setup().fullmove_number},
                                    {"side", int(review->mover(ply))},
                                    {"grade", kGrades[int(review->grade(ply))]},
                                    {"played", move_json(game.at(ply), game.at(ply + 1).last_move())},
                                    {"better", move_json(game.at(ply), review->positions[ply].line[0])}});
    }
    json::array players;
    for (const Color side : kColors) {
      const review::PlayerSummary summary = review->summary(side);
      players.push_back(json::object{{"accuracy", summary.moves > 0 ? json::value(summary.accuracy) : nullptr},
                                     {"inaccuracy", summary.inaccuracies},
                                     {"mistake", summary.mistakes},
                                     {"blunder", summary.blunders}});
    }
    return json::object{{"scores", std::move(scores)}, {"faults", std::move(faults)}, {"players", std::move(players)}};
  }

  const Session<G>& session_;
  const RecordCursor<G>& cursor_;
  const Record<G>& record_;
  const PlayConfig& config_;
  Notation notation_;
  Result<History<G>> history_;
};

json::array list_json(const std::vector<AnyRecord>& games) {
  const auto entry = []<class G>(const Record<G>& record) {
    const Tags& tags = record.tags;
    return json::object{{"title", listed_title(tags)},
                        {"players", json::array{tags[G::color_name(Color::White)], tags[G::color_name(Color::Black)]}},
                        {"date", tags["Date"]},
                        {"result", to_string(record.result)},
                        {"plies", record.tree.main_line().size()}};
  };
  json::array list;
  for (const AnyRecord& game : games) list.push_back(std::visit(entry, game));
  return list;
}

}  // namespace

std::string state_json(const SharedState& shared, Notation notation) {
  json::object state = std::visit(
      [&](const auto& session) { return StateWriter(session, shared.config, notation).state(); }, shared.session);
  state["version"] = shared.version;
  state["engine"] = json::object{{"name", shared.config.engine_name},
                                 {"hasStyles", shared.config.has_styles},
                                 {"games", json::array(shared.config.games.begin(), shared.config.games.end())}};
  return json::serialize(state);
}

std::string games_json(const SharedState& shared) {
  return json::serialize(
      json::object{{"file", list_json(shared.file_games)}, {"earlier", list_json(shared.earlier_games)}});
}

std::string indexes_json(std::span<const std::size_t> indexes) {
  return json::serialize(json::array(indexes.begin(), indexes.end()));
}

std::string result_json(const ActionResult& result) {
  return json::serialize(json::object{{"error", result.error},
                                      {"warnings", json::array(result.warnings.begin(), result.warnings.end())},
                                      {"games", result.games},
                                      {"move", result.move}});
}

}  // namespace chuhe::web_play
