#include "common/web/game_page.h"

#include <algorithm>

#include <boost/json/serialize.hpp>
#include <boost/json/value.hpp>

#include "common/core/strings.h"
#include "common/notation/fen.h"
#include "common/record/date.h"
#include "common/record/formats/html_text.h"
#include "common/record/title.h"
#include "common/record/walk.h"
#include "common/review/prose.h"
#include "common/web/assets.h"
#include "common/web/tree_json.h"
#include "common/web/words.h"

namespace chuhe::embedded {
web::Assets game_page_assets();
}

namespace chuhe::web {
namespace {

namespace json = boost::json;

/// Drops indentation, and comments that have lines to themselves. The page's files have no string of several lines.
std::string compacted(std::string_view source) {
  std::string text;
  bool in_comment = false;
  for (std::string_view line : split(source, '\n')) {
    line = trim(line);
    const std::size_t end = line.find("*/");
    const bool only_comment = line.starts_with("/*") && (end == std::string_view::npos || end + 2 == line.size());
    if (in_comment || only_comment)
      in_comment = end == std::string_view::npos;
    else if (!line.empty() && !line.starts_with("//"))
      text.append(line).push_back('\n');
  }
  return text;
}

/// Each square that differs and its new FEN letter, or `.` if it is now empty: `e2Ch2.`
template <Game G>
std::string changes_between(const Setup<G>& before, const Setup<G>& after) {
  std::string changes;
  for (int rank = 0; rank < G::Square::kRanks; ++rank)
    for (int file = 0; file < G::Square::kFiles; ++file) {
      const auto square = G::Square::at(file, rank);
      if (const auto piece = after.board[square]; piece != before.board[square])
        changes += square.name() + (piece ? fen_letter<G>(piece) : '.');
    }
  return changes;
}

/// The players, event, date and result, as far as the title does not say them.
template <Game G>
json::array facts_of(const Record<G>& record, std::string_view title) {
  const std::string players = players_of(record);
  const std::string_view date = is_blank_date(record.tags["Date"]) ? "" : record.tags["Date"];
  json::array facts;
  for (const std::string_view fact : {std::string_view(players), record.tags["Event"], date, to_string(record.result)})
    if (!fact.empty() && fact != title && fact != "?" && fact != "*") facts.emplace_back(fact);
  return facts;
}

/// The `PageGame` of page/game/game.js.
template <Game G>
std::string game_json(const Record<G>& record, std::string_view title, Notation notation) {
  json::array changes(record.tree.move_count() + 1, "");
  json::array checks;
  for_each_move(record, [&](NodeId node, const Diagram<G>& before) {
    Diagram<G> after = before;
    play(after, record.tree.move(node));
    changes[node] = changes_between<G>(before.setup(), after.setup());
    if (after.in_check()) checks.emplace_back(node);
  });
  if (const auto start = to_diagram(record.start); start && start->in_check()) checks.emplace_back(kRoot);
  std::string text = json::serialize(json::object{{"facts", facts_of(record, title)},
                                                  {"fen", to_fen(record.start)},
                                                  {"notation", to_string(notation)},
                                                  {"changes", std::move(changes)},
                                                  {"checks", std::move(checks)}});
  text.pop_back();
  return text + R"(,"tree":)" + tree_json(record, notation) + '}';
}

}  // namespace

std::string game_page_head(Language fallback) {
  Assets assets = embedded::game_page_assets();
  std::vector<std::string> sources(assets.size());
  for (std::size_t i = 0; i < assets.size(); ++i) assets[i].bytes = sources[i] = compacted(assets[i].bytes);
  std::string words;
  for (const Language language :
       {Language::English, Language::SimplifiedChinese, Language::TraditionalChinese, Language::Vietnamese})
    words +=
        fmt::format(R"({}"{}":{})", words.empty() ? "" : ",", to_string(language), translations_json(assets, language));
  const std::string data = fmt::format(R"({{"fallback":"{}","words":{{{}}}}})", to_string(fallback), words);
  return standalone_page(assets, "/common/web/page/game/index.html", data).value();
}

Result<WrittenRecord> write_game(const AnyRecord& record, const WriteOptions& options, const RecordOrigin& origin) {
  if (options.shows_commands() && review::has_scores(record))
    return write_record(review::with_prose(record, options), options, origin);
  Result<WrittenRecord> written = write_record(record, options, origin);
  if (!written || options.format != OutputFormat::Html) return written;
  const std::string title = title_of(record);
  const std::string data =
      std::visit([&](const auto& game) { return game_json(game, title, options.notation); }, record);
  written->bytes =
      fmt::format("{}\n<noscript>{}</noscript>\n",
                  json_script(fmt::format(R"(class="game" title="{}")", escape_html(title)), data), written->bytes);
  return written;
}

}  // namespace chuhe::web
