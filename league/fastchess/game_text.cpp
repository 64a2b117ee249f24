#include "league/fastchess/game_text.h"

#include "common/core/strings.h"
#include "common/notation/fen.h"
#include "common/record/writer.h"
#include "league/fastchess/lines.h"
#include "league/results/pgn.h"

namespace chuhe::league::fastchess {
namespace {

/// The figures that are copied from the engine's last `info` line, with their names in a comment.
constexpr std::pair<std::string_view, std::string_view> kInfoFigures[] = {
    {"seldepth", "sd"}, {"nps", "nps"}, {"hashfull", "hashfull"}, {"tbhits", "tbhits"}};

/// What follows a word of an `info` line.
std::string_view after_word(std::string_view line, std::string_view word) {
  const std::size_t at = line.find(fmt::format(" {} ", word));
  return at == std::string_view::npos ? "" : trim(line.substr(at + word.size() + 2));
}

std::int64_t number_after(std::string_view line, std::string_view word) {
  const std::string_view rest = after_word(line, word);
  return parse_integer(rest.substr(0, rest.find(' ')), 0, INT64_MAX / 1000).value_or(0);
}

std::string as_seconds(milliseconds time) { return fmt::format("{:.3f}s", double(time.count()) / 1000); }

/// An engine's text between quotes, which it must not close.
std::string quoted_line(std::string_view line) {
  std::string text = printable(line);
  std::ranges::replace(text, '"', '\'');
  return '"' + text + '"';
}

/// A mate is counted in plies.
std::string score_in_comment(const client::Score& score) {
  if (score.kind == client::Score::Kind::Centipawns) return score.value == 0 ? "0.00" : to_string(score);
  return fmt::format("{}M{}", score.value > 0 ? '+' : '-', std::abs(score.value));
}

std::string move_comment(const PlayedMove& move, const OutputOptions& options) {
  if (!move.elapsed) return "book";
  const auto shows = [&](std::string_view figure) { return options.figures.contains(figure); };
  const std::string_view info = move.lines.empty() ? std::string_view() : move.lines.front();
  const auto elapsed = std::chrono::floor<milliseconds>(*move.elapsed);
  std::string text = fmt::format("{}/{} {}", move.score ? score_in_comment(*move.score) : "", move.depth.value_or(0),
                                 as_seconds(elapsed));
  if (shows("timeleft")) text += ", tl=" + as_seconds(move.clock.value_or(milliseconds()));
  if (shows("latency")) text += ", latency=" + as_seconds(elapsed - milliseconds(number_after(info, "time")));
  if (shows("nodes")) text += fmt::format(", n={}", move.nodes.value_or(0));
  for (const auto& [figure, name] : kInfoFigures)
    if (shows(figure)) text += fmt::format(", {}={}", name, number_after(info, figure));
  if (shows("pv")) text += ", pv=" + quoted_line(after_word(info, "pv"));
  for (std::size_t i = 1; i < move.lines.size(); ++i) text += ", line=" + quoted_line(move.lines[i]);
  return text;
}

/// `2026-01-31T12:00:00 +0000` for `2026-01-31T12:00:00Z`.
std::string with_zone(const std::string& time) { return time.substr(0, time.find('Z')) + " +0000"; }

/// `own` are the tags of `league export`.
Tags fastchess_tags(const Tags& own, const Settings& settings, const PlayedGame& game, const OutputOptions& options) {
  Tags tags;
  for (const std::string_view name : {"Event", "Site", "Date"}) tags.set(name, own[name]);
  tags.set("Round", std::to_string(game.pairing.pair + 1));
  // Rating programs and OpenBench know only White, and Xiangqi's programs only Red. SAN has the former by itself.
  const bool needs_both =
      settings.game != GameKind::Chess && options.notation != Notation::San && options.notation != Notation::FairySan;
  if (needs_both) tags.set("Red", own["Red"]);
  for (const Color color : kColors) tags.set(Chess::color_name(color), settings.name_of(game.pairing.players[color]));
  if (needs_both) tags.set("Variant", "xiangqi");
  tags.set("Promotion", own["Promotion"]);
  if (options.is_minimal) return tags;
  tags.set("GameStartTime", with_zone(game.started));
  tags.set("GameEndTime", with_zone(utc_now()));
  tags.set("PlyCount", std::to_string(game.plies));
  tags.set("Termination", game.ending.termination == Termination::IllegalMove ? "illegal move" : own["Termination"]);
  tags.set("WhiteTimeControl", own[fmt::format("{}TimeControl", settings.color_name(Color::White))]);
  for (const std::string_view name : {"BlackTimeControl", "TimeControl", "ECCO"}) tags.set(name, own[name]);
  return tags;
}

}  // namespace

Result<std::string> pgn_of(const Settings& settings, const PlayedGame& game, const OutputOptions& options) {
  Result<AnyRecord> any = to_record(settings, game, /*with_scores=*/false);
  if (!any) return fail(any.error());
  std::visit(
      [&](auto& record) {
        record.tags = fastchess_tags(record.tags, settings, game, options);
        NodeId node = kRoot;
        for (const PlayedMove& move : game.moves) {
          node = record.tree.first_child(node);
          if (!options.is_minimal) record.tree.annotate(node).comment = move_comment(move, options);
        }
        std::string& last = record.tree.annotate(node).comment;
        if (options.is_minimal || node == kRoot) last.clear();
        if (!options.is_minimal) last += (last.empty() ? "" : ", ") + ending_phrase(game.ending, settings.game);
      },
      *any);
  const Notation notation =
      options.notation.value_or(settings.game == GameKind::Chess ? Notation::San : Notation::Iccs);
  return write_record(*any, {.notation = notation}).map([](WrittenRecord written) { return std::move(written.bytes); });
}

Result<std::string> epd_of(const Settings& settings, const PlayedGame& game) {
  return with_variant(settings, [&]<Game G>() {
    return replay<G>(settings, game).map([](const History<G>& history) {
      const std::string fen = to_fen(history.current());
      const std::vector<std::string_view> fields = split_words(fen);
      return fmt::format("{} hmvc {}; fmvn {};\n", join(std::span(fields).first(4), " "), fields.at(4), fields.at(5));
    });
  });
}

}  // namespace chuhe::league::fastchess
