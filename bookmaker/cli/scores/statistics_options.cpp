#include "bookmaker/cli/scores/statistics_options.h"

#include "common/cli/inputs.h"
#include "common/cli/output_name.h"
#include "common/core/strings.h"
#include "common/core/translation.h"
#include "common/rules/names.h"

namespace chuhe::bookmaker {

std::string describe_scores(std::string_view path, std::size_t positions) {
  return tr_plural("{} holds the score of {} position", "{} holds the scores of {} positions", positions,
                   printable(path), positions);
}

Result<> check_statistics_name(const std::string& path) {
  return cli::check_output_name(path, {".db", ".db3", ".sqlite", ".sqlite3"});
}

Result<std::unique_ptr<StatisticsDatabase>> open_statistics(const std::string& path, store::Access access) {
  if (path == "-") return fail("a database needs the name of a file");
  if (access == store::Access::Create && !cli::identify(path))
    if (const Result<> fits = check_statistics_name(path); !fits) return fail(fits.error());
  return StatisticsDatabase::open(path, access);
}

template <Game G>
Result<std::unique_ptr<StatisticsDatabase>> open_statistics_for(const std::string& path, store::Access access) {
  constexpr GameKind kGame = std::same_as<G, Chess> ? GameKind::Chess : GameKind::Xiangqi;
  auto opened = open_statistics(path, access);
  if (!opened) return opened;
  StatisticsDatabase& statistics = **opened;
  const std::optional<StatisticsDatabase::Settings> settings = statistics.settings();
  if (settings && settings->game != kGame)
    return fail("{}: this database is not for {}", printable(path), game_name<G>());
  if (!settings && access != store::Access::Read) statistics.set({kGame});
  return statistics.status().map([&] { return std::move(*opened); });
}

template Result<std::unique_ptr<StatisticsDatabase>> open_statistics_for<Xiangqi>(const std::string&, store::Access);
template Result<std::unique_ptr<StatisticsDatabase>> open_statistics_for<Chess>(const std::string&, store::Access);

}  // namespace chuhe::bookmaker
