#include "league/results/pgn.h"

#include "common/notation/coordinates.h"
#include "common/record/ecco/ecco.h"
#include "league/event/openings.h"

namespace chuhe::league {
namespace {

/// The values that the PGN standard gives the tag.
std::string_view termination_tag(Termination termination) {
  switch (termination) {
    case Termination::AdjudicatedWin:
    case Termination::AdjudicatedDraw:
    case Termination::AdjudicatedLength: return "adjudication";
    case Termination::Crash:
    case Termination::Stall: return "abandoned";
    case Termination::IllegalMove: return "rules infraction";
    case Termination::TimeLoss: return "time forfeit";
    default: return "normal";
  }
}

std::string comment_on(const PlayedMove& move) {
  if (!move.elapsed) return "book";
  std::string text = move.score ? to_string(*move.score) : "";
  if (move.score && move.depth) text += fmt::format("/{}", *move.depth);
  return text + fmt::format("{}{:.3f}s", text.empty() ? "" : " ", double(move.elapsed->count()) / 1e6);
}

template <Game G>
Tags tags_of(const Settings& settings, const PlayedGame& game) {
  Tags tags;
  std::string date = game.started.substr(0, game.started.find('T'));
  std::ranges::replace(date, '-', '.');
  const bool is_minimal = settings.conventions->minimal_pgn_tags;
  tags.set("Event", settings.event.empty() && !is_minimal ? to_string(settings.format) : settings.event);
  tags.set("Site", settings.site.empty() && !is_minimal ? "?" : settings.site);
  tags.set("Date", date);
  tags.set("Round", std::to_string(game.pairing.round + 1));
  ByColor<std::string> clocks;
  for (const Color color : kColors) {
    const Player& player = settings.players[game.pairing.players[color]];
    tags.set(G::color_name(color), player.engine.name);
    clocks[color] = player.clock ? to_string(*player.clock) : "";
  }
  if (settings.promotion) tags.set("Promotion", "On");
  if (is_minimal) return tags;
  if (clocks[Color::White] == clocks[Color::Black])
    tags.set("TimeControl", clocks[Color::White]);
  else
    for (const Color color : kColors) tags.set(fmt::format("{}TimeControl", G::color_name(color)), clocks[color]);
  tags.set("Termination", termination_tag(game.ending.termination));
  return tags;
}

}  // namespace

template <Game G>
Result<History<G>> replay(const Settings& settings, const PlayedGame& game) {
  std::vector<std::string_view> moves;
  moves.reserve(game.moves.size());
  for (const PlayedMove& move : game.moves) moves.push_back(move.move);
  Result<History<G>> history =
      history_of<G>({settings.openings[game.pairing.opening].fen}).and_then([&](const History<G>& start) {
        return play_moves(start.current(), moves);
      });
  if (!history) return fail("game {} is damaged: {}", game.pairing.number + 1, history.error().message);
  return history;
}

Result<AnyRecord> to_record(const Settings& settings, const PlayedGame& game, bool with_scores) {
  return with_variant(settings, [&]<Game G>() {
    return replay<G>(settings, game).map([&](const History<G>& history) {
      using Plain = client::PlainGame<G>;
      Record<Plain> record{
          .tags = tags_of<Plain>(settings, game), .result = game.ending.outcome, .start = history.at(0).setup()};
      NodeId node = kRoot;
      for (int ply = 1; ply <= history.plies(); ++ply) {
        node = record.tree.add(node, history.at(ply).last_move());
        if (with_scores) add_comment(record.tree, node, comment_on(game.moves[ply - 1]));
      }
      std::string& comment = record.tree.annotate(node).comment;
      comment += (comment.empty() ? "" : ", ") + game.ending.reason;
      if constexpr (OnXiangqiBoard<G>) add_opening_tags(record);
      return AnyRecord(std::move(record));
    });
  });
}

template Result<History<Xiangqi>> replay(const Settings&, const PlayedGame&);
template Result<History<Chess>> replay(const Settings&, const PlayedGame&);
template Result<History<Promotion>> replay(const Settings&, const PlayedGame&);

}  // namespace chuhe::league
