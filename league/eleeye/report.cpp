#include "league/eleeye/report.h"

#include "common/cli/output.h"
#include "common/cli/table.h"
#include "common/record/writer.h"
#include "common/system/atomic_file.h"
#include "league/cli/commands.h"
#include "league/report/report.h"
#include "league/results/pgn.h"

namespace chuhe::league {
namespace {

std::string chinese_reason(const Ending& ending) {
  if (ending.outcome == Outcome::Draw) {
    if (ending.termination == Termination::Agreement) return "双方议和";
    const bool by_count =
        ending.termination == Termination::MoveLimit || ending.termination == Termination::InsufficientMaterial;
    return by_count ? "超过自然限着作和" : "双方不变作和";
  }
  const std::string loser = ending.loser() == Color::Red ? "红方" : "黑方";
  switch (ending.termination) {
    case Termination::Resignation: return loser + "认输";
    case Termination::Stall:
    case Termination::TimeLoss: return loser + "超时作负";
    case Termination::Crash: return loser + "引擎退出作负";
    case Termination::IllegalMove: return loser + "走法违例";
    case Termination::PerpetualCheck:
    case Termination::PerpetualChase: return loser + "长打作负";
    default: return ending.loser() == Color::Red ? "黑方胜" : "红方胜";
  }
}

std::size_t name_width(const Settings& settings) {
  std::size_t width = 8;
  for (const Player& player : settings.players) width = std::max(width, cli::cell_width(player.engine.name));
  return width;
}

std::string pairing_name(const Settings& settings, const Pairing& pairing) {
  const std::vector<Player>& teams = settings.players;
  return teams[pairing.players[Color::Red]].abbreviation + '-' + teams[pairing.players[Color::Black]].abbreviation;
}

}  // namespace

std::string game_file_name(const Settings& settings, const Pairing& pairing) {
  return fmt::format("{}{}.PGN", pairing_name(settings, pairing),
                     "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"[pairing.cycle % 36]);
}

Result<> EleeyeReporter::print(std::string_view text) const {
  return quiet_ ? Result<>() : cli::write_output("-", text);
}

std::string EleeyeReporter::standings_table() const {
  const Settings& settings = store_.settings();
  const std::size_t width = name_width(settings);
  const std::string rule = std::string(34 + width, '=') + '\n';
  std::string text = fmt::format("   缩写 {} ELO  K   胜  和  负 积分\n{}", cli::padded("引擎名称", width), rule);
  int place = 0;
  int rank = 0;
  double points = -1;
  for (const int team : ranking(standings_, {})) {
    const Player& player = settings.players[team];
    const rating::Results totals = standings_.totals(team);
    ++place;
    if (std::exchange(points, totals.points()) != totals.points()) rank = place;
    text +=
        fmt::format("{:2} {} {} {:4} {:2} {:3} {:3} {:3} {:3}{}\n", rank, cli::padded(player.abbreviation, 4),
                    cli::padded(player.engine.name, width), standings_.running_elo(team), player.k_factor, totals.wins,
                    totals.draws, totals.losses, totals.wins + totals.draws / 2, totals.draws % 2 == 1 ? ".5" : "");
  }
  return text + rule + '\n';
}

Result<> EleeyeReporter::begin() {
  const Settings& settings = store_.settings();
  const TimeControl clock = settings.players.front().clock.value_or(TimeControl());
  std::string text = fmt::format(
      "赛事：{}\n地点：{}\n双循环：{} 次\n局时：{} 毫秒，每步加 {} 毫秒，宽限 {} 毫秒\n\n参赛引擎：\n\n{}赛程：\n",
      settings.event, settings.site, schedule_.cycles(), clock.base.count(), clock.increment.count(),
      settings.margin.count(), standings_table());
  for (std::int64_t number = 0, round = -1; number < schedule_.size(); ++number) {
    const Pairing pairing = schedule_[number];
    if (std::exchange(round, pairing.round) != pairing.round) text += fmt::format("\n第 {} 轮：", round + 1);
    text += ' ' + pairing_name(settings, pairing);
  }
  return print(text + "\n\n").and_then([&] { return catch_up(); }).map([&] { has_begun_ = true; });
}

Result<> EleeyeReporter::write_game_file(PlayedGame game, const std::string& name) {
  // The user may have annotated the file of an earlier run's game.
  if (!has_begun_ && path_exists(name)) return {};
  game.ending.reason = chinese_reason(game.ending);
  return to_record(store_.settings(), game, false)
      .and_then([&](AnyRecord record) {
        Tags& tags = std::get<Record<Xiangqi>>(record).tags;
        tags.set("RedElo", std::to_string(standings_.running_elo(game.pairing.players[Color::Red])));
        tags.set("BlackElo", std::to_string(standings_.running_elo(game.pairing.players[Color::Black])));
        return write_record(record, {.legacy = true});
      })
      .and_then([&](const WrittenRecord& written) {
        warnings_.add(written, name);
        return write_file_atomically("./" + name, written.bytes);
      });
}

Result<> EleeyeReporter::add(const PlayedGame& game) {
  const Settings& settings = store_.settings();
  const Pairing& pairing = game.pairing;
  const std::string name = game_file_name(settings, pairing);
  if (Result<> written = write_game_file(game, name); !written) return written;
  standings_.add(game);

  const auto is_in_round = [&](std::int64_t number) {
    return number >= 0 && number < schedule_.size() && schedule_[number].round == pairing.round;
  };
  const auto name_of = [&](Color color) {
    return cli::padded(settings.name_of(pairing.players[color]), name_width(settings));
  };
  std::string text = is_in_round(pairing.number - 1) ? "" : fmt::format("第 {} 轮：\n\n", pairing.round + 1);
  text += fmt::format("{} {:^7} {} ({})\n", name_of(Color::Red), to_string(game.ending.outcome), name_of(Color::Black),
                      name);
  if (!is_in_round(pairing.number + 1))
    text += fmt::format("\n第 {} 轮后排名：\n\n{}", pairing.round + 1, standings_table());
  return print(text);
}

Result<> EleeyeReporter::catch_up() {
  for (;;) {
    const Result<std::optional<PlayedGame>> next = store_.find_game(standings_.games());
    if (!next) return fail(next.error());
    if (!*next) return {};
    if (Result<> added = add(**next); !added) return added;
  }
}

Result<> EleeyeReporter::end() {
  const bool finished = standings_.games() == schedule_.size();
  return cli::write_output("-", fmt::format("{}：\n\n{}", finished ? "最终排名" : "\n目前排名", standings_table()));
}

}  // namespace chuhe::league
