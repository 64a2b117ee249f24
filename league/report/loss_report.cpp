#include "league/report/loss_report.h"

#include <boost/json/serialize.hpp>
#include <boost/json/value.hpp>

#include "common/cli/table.h"
#include "common/core/strings.h"
#include "common/core/translation.h"
#include "common/rules/names.h"

namespace chuhe::league {
namespace {

constexpr int kLossesJsonVersion = 1;
constexpr Phrase kPhaseLabels[] = {msg_in("phase", "opening"), msg_in("phase", "middlegame"),
                                   msg_in("phase", "endgame")};

/// The losses whose losing move fell in one phase.
struct PhaseSum {
  int losses = 0;
  int drifts = 0;
  double lost_chance = 0;
};

std::array<PhaseSum, std::size(kPhaseNames)> sum_by_phase(std::span<const ReviewedLoss> losses) {
  std::array<PhaseSum, std::size(kPhaseNames)> sums{};
  for (const ReviewedLoss& loss : losses) {
    if (!loss.move) continue;
    PhaseSum& sum = sums[int(loss.move->phase)];
    ++sum.losses;
    sum.drifts += int(loss.cause == LossCause::Drift);
    sum.lost_chance += loss.move->lost_chance;
  }
  return sums;
}

std::string cause_label(LossCause cause) {
  switch (cause) {
    case LossCause::Move: return "";
    case LossCause::Drift: return tr("lost by small steps");
    case LossCause::Book: return tr("lost in the given opening");
    default: return tr("not lost on the board");
  }
}

cli::TextRow loss_row(const Settings& settings, const ReviewedLoss& loss) {
  const std::string_view side = with_game(settings.game, [&]<Game G>() { return side_name<G>(loss.side); });
  cli::TextRow row{std::to_string(loss.game), printable(settings.name_of(loss.opponent)), std::string(side),
                   std::string(termination_name(loss.termination))};
  if (const auto& move = loss.move) {
    std::string own = move->own_score ? to_string(*move->own_score) : "";
    if (move->own_score && move->own_depth) own += fmt::format("/{}", *move->own_depth);
    row.insert(row.end(),
               {std::string(translate(kPhaseLabels[int(move->phase)])),
                fmt::format("{}{} {}", move->move_number, loss.side == Color::White ? "." : "...", move->played.text),
                move->better.text, to_string(move->before), to_string(move->after), own});
  }
  row.resize(10);
  row.push_back(cause_label(loss.cause));
  return row;
}

std::string phase_table(std::span<const ReviewedLoss> losses) {
  const auto share = [&](std::int64_t count) {
    return fmt::format("{:.0f} %", 100 * double(count) / double(losses.size()));
  };
  std::vector<cli::TextRow> rows{{tr("Phase"), tr("Losses"), std::string(translate(msg_in("part of a whole", "Share"))),
                                  tr("By one move"), tr("By small steps"), tr("Mean chance lost")}};
  int phase = 0;
  for (const PhaseSum& sum : sum_by_phase(losses))
    rows.push_back({std::string(translate(kPhaseLabels[phase++])), std::to_string(sum.losses), share(sum.losses),
                    std::to_string(sum.losses - sum.drifts), std::to_string(sum.drifts),
                    sum.losses > 0 ? fmt::format("{:.0f} %", 100 * sum.lost_chance / sum.losses) : ""});
  for (const LossCause cause : {LossCause::Book, LossCause::NotLost})
    if (const std::int64_t count = std::ranges::count(losses, cause, &ReviewedLoss::cause))
      rows.push_back({cause_label(cause), std::to_string(count), share(count), "", "", ""});
  return cli::to_table(rows, "l");
}

boost::json::value reviewed_move_json(const ReviewedMove& move) {
  using boost::json::value;
  return boost::json::object{{"ply", move.ply},
                             {"phase", kPhaseNames[int(move.phase)]},
                             {"fen", move.fen},
                             {"played", move.played.coordinates},
                             {"better", move.better.coordinates.empty() ? value() : value(move.better.coordinates)},
                             {"before", to_string(move.before)},
                             {"after", to_string(move.after)},
                             {"lost_chance", move.lost_chance},
                             {"own_score", move.own_score ? value(to_string(*move.own_score)) : value()},
                             {"own_depth", move.own_depth ? value(*move.own_depth) : value()}};
}

}  // namespace

std::string losses_text(const Settings& settings, int engine, std::span<const ReviewedLoss> losses) {
  const std::string name = printable(settings.name_of(engine));
  if (losses.empty()) return tr("{} has no loss to review.", name) + '\n';
  std::vector<cli::TextRow> rows{{tr("Game"), tr("Opponent"), tr("Side"), tr("Ending"), tr("Phase"), tr("Losing move"),
                                  tr("Better"), tr("Before"), tr("After"), tr("Own score"), ""}};
  for (const ReviewedLoss& loss : losses) rows.push_back(loss_row(settings, loss));
  return fmt::format("{}\n\n{}\n{}",
                     tr_plural("{} loss of {}. Scores are for that engine.",
                               "{} losses of {}. Scores are for that engine.", losses.size(), losses.size(), name),
                     cli::to_table(rows, "rllllllrrrl"), phase_table(losses));
}

std::string losses_json(const Settings& settings, int engine, std::span<const ReviewedLoss> losses) {
  boost::json::object report{{"version", kLossesJsonVersion}, {"engine", settings.name_of(engine)}};
  boost::json::array list;
  for (const ReviewedLoss& loss : losses)
    list.push_back(boost::json::object{{"game", loss.game},
                                       {"opponent", settings.name_of(loss.opponent)},
                                       {"side", to_lower(settings.color_name(loss.side))},
                                       {"termination", to_string(loss.termination)},
                                       {"cause", kLossCauseNames[int(loss.cause)]},
                                       {"move", loss.move ? reviewed_move_json(*loss.move) : boost::json::value()}});
  report["losses"] = std::move(list);
  boost::json::object& phases = report["phases"].emplace_object();
  int phase = 0;
  for (const PhaseSum& sum : sum_by_phase(losses)) phases[kPhaseNames[phase++]] = sum.losses;
  return boost::json::serialize(report) + '\n';
}

std::string losses_epd(const Settings& /*settings*/, int /*engine*/, std::span<const ReviewedLoss> losses) {
  std::string text;
  for (const ReviewedLoss& loss : losses) {
    if (loss.cause != LossCause::Move) continue;
    const std::vector<std::string_view> fields = split_words(loss.move->fen);
    text += fmt::format("{} am {}; id \"game {} ply {}\";\n", join(std::span(fields).first(4), " "),
                        loss.move->played.coordinates, loss.game, loss.move->ply);
  }
  return text;
}

}  // namespace chuhe::league
