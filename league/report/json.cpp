#include "league/report/json.h"

#include <cmath>

#include <boost/json/serialize.hpp>

#include "common/core/strings.h"
#include "common/notation/fen.h"
#include "common/notation/move_text.h"
#include "common/record/ecco/ecco.h"
#include "league/report/report.h"
#include "league/results/pgn.h"

namespace chuhe::league {
namespace {

namespace json = boost::json;

/// JSON has no infinity.
json::value finite(std::optional<double> number) {
  return number && std::isfinite(*number) ? json::value(*number) : json::value();
}

json::object json_of(const rating::Results& results) {
  return {{"games", results.games()},   {"wins", results.wins},
          {"draws", results.draws},     {"losses", results.losses},
          {"points", results.points()}, {"pairs", json::array(results.pairs.begin(), results.pairs.end())}};
}

json::array json_engines(const Standings& standings) {
  const Settings& settings = standings.settings();
  const std::vector<Rating> ratings = fit_ratings(standings.crosstable());
  const std::vector<int> order = ranking(standings, ratings);
  json::array engines;
  for (int index = 0; index < std::ssize(settings.players); ++index) {
    const Player& player = settings.players[index];
    json::object engine = json_of(standings.totals(index));
    engine["name"] = player.engine.name;
    engine["limits"] = player.describe_limits();
    engine["rank"] = std::ranges::find(order, index) - order.begin() + 1;
    engine["elo"] = finite(ratings[index].elo);
    engine["margin"] = finite(ratings[index].margin);
    if (!player.url.empty()) engine["url"] = player.url;
    if (settings.conventions->update_running_elo != nullptr) engine["league_elo"] = standings.running_elo(index);
    json::object& faults = engine["faults"].emplace_object();
    for (const Termination fault : kFaults) faults[to_string(fault)] = standings.losses(index, fault);
    json::array& against = engine["against"].emplace_array();
    for (const rating::Results& results : standings.crosstable()[index]) against.push_back(json_of(results));
    engines.push_back(std::move(engine));
  }
  return engines;
}

json::value json_match(const Standings& standings) {
  const std::optional<MatchSummary> match = match_summary(standings);
  if (!match || !match->elo) return {};
  return json::object{{"elo", finite(match->elo->elo)},
                      {"low", finite(match->elo->low)},
                      {"high", finite(match->elo->high)},
                      {"los", match->elo->los},
                      {"nelo", match->nelo ? finite(match->nelo->value) : json::value()},
                      {"nelo_margin", match->nelo ? finite(match->nelo->margin) : json::value()}};
}

json::value json_sprt(const Standings& standings) {
  const std::optional<rating::Sprt>& test = standings.settings().sprt;
  if (!test) return {};
  const SprtState& state = standings.sprt();
  const json::value accepts = state.decision == rating::Sprt::Decision::None        ? json::value()
                              : state.decision == rating::Sprt::Decision::AcceptsH1 ? "elo1"
                                                                                    : "elo0";
  return json::object{{"elo0", test->elo0},
                      {"elo1", test->elo1},
                      {"model", test->model == rating::Sprt::Model::Normalized ? "normalized" : "logistic"},
                      {"lower", test->lower_bound()},
                      {"upper", test->upper_bound()},
                      {"llr", state.llr},
                      {"pairs", state.pair_count},
                      {"accepts", accepts},
                      {"stride", state.stride},
                      {"course", json::array(state.llr_history.begin(), state.llr_history.end())}};
}

json::object summary_of(const PlayedGame& game) {
  const ByColor<int>& players = game.pairing.players;
  return {{"number", game.pairing.number + 1},
          {"round", game.pairing.round + 1},
          {"players", json::array{players[Color::White], players[Color::Black]}},
          {"result", to_string(game.ending.outcome)},
          {"termination", to_string(game.ending.termination)},
          {"reason", printable(game.ending.reason)},
          {"plies", game.plies},
          {"opening_number", game.pairing.opening + 1}};
}

std::optional<std::int64_t> other_game_of_pair(const Settings& settings, const Pairing& pairing) {
  const Schedule schedule(settings);
  const std::int64_t meetings = schedule.size() / settings.games;
  for (const std::int64_t number : {pairing.number - meetings, pairing.number + meetings})
    if (number >= 0 && number < schedule.size() && schedule[number].pair == pairing.pair) return number;
  return std::nullopt;
}

/// The page has no rules: it lifts a piece and puts it down. Any other move comes with the position after it.
template <Game G>
bool only_moves_one_piece(const Position<G>& before, const Position<G>& after) {
  auto board = before.setup().board;
  const auto move = after.last_move();
  board[move.to()] = std::exchange(board[move.from()], {});
  return board == after.setup().board;
}

template <Game G>
json::object json_move(const PlayedGame& game, const History<G>& history, int ply) {
  const PlayedMove& played = game.moves[ply];
  const Position<G>& before = history.at(ply);
  const Position<G>& after = history.at(ply + 1);
  json::object move{{"move", played.move}, {"text", write_move(before, after.last_move(), Notation::Chinese)}};
  if (!only_moves_one_piece(before, after)) move["fen"] = to_fen(after);
  if (const auto& score = played.score) {
    const Color mover = before.side_to_move();
    move["score"] = to_string(*score);
    move["cp"] = std::lround((mover == Color::White ? 1 : -1) * scaled(*score, game.scales[mover]));
  }
  if (played.depth) move["depth"] = *played.depth;
  if (played.nodes) move["nodes"] = *played.nodes;
  if (played.elapsed) move["ms"] = std::chrono::round<milliseconds>(*played.elapsed).count();
  if (played.clock) move["clock"] = played.clock->count();
  return move;
}

}  // namespace

std::string json_report(const Standings& standings) {
  const Settings& settings = standings.settings();
  json::object report{
      {"version", kJsonReportVersion}, {"played", standings.games()}, {"scheduled", Schedule(settings).shard_size()}};
  json::object& listed = report["settings"].emplace_object();
  for (const auto& [key, value] : to_list(settings)) listed[key] = value;
  report["engines"] = json_engines(standings);
  report["match"] = json_match(standings);
  report["sprt"] = json_sprt(standings);
  json::object first_side = json_of(standings.by_color());
  first_side.erase("pairs");
  report["first_side"] = std::move(first_side);
  report["mean_plies"] = standings.mean_plies();
  json::object& endings = report["endings"].emplace_object();
  for (std::size_t kind = 0; kind < kTerminations; ++kind)
    if (const std::int64_t count = standings.endings(Termination(kind))) endings[to_string(Termination(kind))] = count;
  json::array& warnings = report["warnings"].emplace_array();
  for (const ReportWarning& warning : report_warnings(standings)) warnings.emplace_back(warning.kind);
  return json::serialize(report);
}

std::string json_summary(const PlayedGame& game) { return json::serialize(summary_of(game)); }

std::string json_game_list(const Settings& settings, std::string_view summaries) {
  json::array names;
  for (const Player& player : settings.players) names.emplace_back(player.engine.name);
  return fmt::format(R"({{"version":{},"engines":{},"games":[{}]}})", kJsonReportVersion, json::serialize(names),
                     summaries);
}

std::string json_index_row(const PlayedGame& game) {
  const Pairing& pairing = game.pairing;
  return fmt::format(R"([{},{},{},{},"{}","{}",{},{}])", pairing.number + 1, pairing.round + 1,
                     pairing.players[Color::White], pairing.players[Color::Black], to_string(game.ending.outcome),
                     to_string(game.ending.termination), game.plies, pairing.opening + 1);
}

std::string json_notes(const Standings& standings) {
  json::array warnings;
  for (const ReportWarning& warning : report_warnings(standings)) warnings.emplace_back(warning.message);
  json::object endings;
  for (std::size_t kind = 1; kind < kTerminations; ++kind)
    endings[to_string(Termination(kind))] = termination_name(Termination(kind));
  return json::serialize(json::object{{"warnings", std::move(warnings)},
                                      {"verdict", standings.settings().sprt ? sprt_verdict(standings) : ""},
                                      {"endings", std::move(endings)}});
}

Result<> append_json(std::string& list, const Result<std::string>& item) {
  return item.map([&](const std::string& text) { list.append(list.empty() ? "" : ",").append(text); });
}

Result<std::string> json_game(const Settings& settings, const PlayedGame& game) {
  return with_variant(settings, [&]<Game G>() {
    return replay<G>(settings, game).map([&](const History<G>& history) {
      json::object whole = summary_of(game);
      whole["fen"] = to_fen(history.at(0));
      if (const auto other = other_game_of_pair(settings, game.pairing)) whole["other_game"] = *other + 1;
      json::array& moves = whole["moves"].emplace_array();
      std::vector<typename G::Move> line;
      for (int ply = 0; ply < history.plies(); ++ply) {
        moves.push_back(json_move(game, history, ply));
        line.push_back(history.at(ply + 1).last_move());
      }
      if constexpr (OnXiangqiBoard<G>)
        if (!line.empty() && settings.openings[game.pairing.opening].fen.empty()) {
          const EccoOpening& opening = classify_opening(line);
          whole["opening"] = trim(fmt::format("{} {} {}", opening.code, opening.name, opening.variation));
        }
      return json::serialize(whole);
    });
  });
}

}  // namespace chuhe::league
