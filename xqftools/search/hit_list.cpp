#include "xqftools/search/hit_list.h"

#include <boost/json/object.hpp>
#include <boost/json/serialize.hpp>
#include <boost/json/value.hpp>

#include "common/notation/characters.h"
#include "common/record/filters/facts.h"
#include "common/text/encoding.h"

namespace chuhe::xqftools {
namespace {

constexpr int kHitJsonVersion = 1;
constexpr std::size_t kWidestName = 24;
constexpr std::size_t kWidestEvent = 40;

/// The text on one line, and no wider than `width`.
std::string table_cell(std::string_view text, std::size_t width) {
  constexpr std::size_t kMostBytes = 1000;
  std::string cell = printable(text.substr(0, kMostBytes));
  if (cli::cell_width(cell) <= width) return cell;
  // Three dots, since terminals differ on the width of an ellipsis.
  std::size_t length = 0;
  for (std::size_t used = 3;;) {
    const std::size_t next = first_character(std::string_view(cell).substr(length)).length;
    used += cli::cell_width(cell.substr(length, next));
    if (used > width) return cell.substr(0, length) + "...";
    length += next;
  }
}

std::string ply_text(int ply) { return ply == kNoPly ? "" : std::to_string(ply); }

/// A spreadsheet would run a cell that starts like a formula, and an apostrophe keeps it text.
std::string csv_cell(std::string_view text) {
  const std::string narrow = to_narrow(text);
  const bool is_like_formula = trim(narrow).find_first_of("=+-@") == 0 || text.find_first_of("\t\r") == 0;
  if (!is_like_formula && text.find_first_of("\",;\t\r\n") == std::string_view::npos) return std::string(text);
  std::string cell = is_like_formula ? "\"'" : "\"";
  for (const char c : text) cell.append(c == '"' ? 2 : 1, c);
  return cell + '"';
}

std::string csv_line(const HitRow& row) {
  const collection::GameSummary& game = row.summary;
  std::string line = std::to_string(row.number);
  for (const std::string& text : {game.first_player, game.second_player, game.event, game.date, game.result, row.code,
                                  row.opening, ply_text(row.ply), std::to_string(row.plies), row.title, row.file})
    line.append(",").append(csv_cell(text));
  return line + "\r\n";
}

std::string json_line(const HitRow& row) {
  const collection::GameSummary& game = row.summary;
  const boost::json::object hit = {{"version", kHitJsonVersion},
                                   {"number", row.number},
                                   {"game", row.is_chess ? Chess::kName : Xiangqi::kName},
                                   {"red", game.first_player},
                                   {"black", game.second_player},
                                   {"event", game.event},
                                   {"date", game.date},
                                   {"result", game.result},
                                   {"ecco", row.code},
                                   {"opening", row.opening},
                                   {"ply", row.ply == kNoPly ? boost::json::value() : boost::json::value(row.ply)},
                                   {"plies", row.plies},
                                   {"title", row.title},
                                   {"file", row.file}};
  return boost::json::serialize(hit) + '\n';
}

}  // namespace

cli::TextRow to_headings(std::initializer_list<Phrase> headings) {
  cli::TextRow row;
  for (const Phrase heading : headings) row.emplace_back(translate(heading));
  return row;
}

HitRow to_hit_row(const AnyRecord& record, std::size_t number, int ply, std::string_view file) {
  HitRow row{.number = number,
             .file = decode(file, Encoding::Utf8),  // a file's name can be any bytes
             .is_chess = std::holds_alternative<Record<Chess>>(record),
             .summary = collection::summary_of(record),
             .code = fact_of(record, Fact::Opening),
             .ply = ply};
  std::visit(
      [&](const auto& game) {
        row.title = game.tags["Title"];
        row.plies = game.tree.main_line().size();
        if (row.is_chess) row.opening = game.tags["Opening"];
      },
      record);
  if (const EccoOpening* opening = find_opening(row.code); opening && !row.is_chess) row.opening = full_name(*opening);
  return row;
}

HitList::HitList(cli::Output output, ListFormat format, bool is_terminal, bool names_files)
    : output_(std::move(output)),
      format_(format),
      is_terminal_(is_terminal),
      names_files_(names_files),
      table_{to_headings({msg_in("column", "number"), msg_in("column", "red"), msg_in("column", "black"),
                          msg_in("column", "title"), msg_in("column", "event"), msg_in("column", "date"),
                          msg_in("column", "result"), msg_in("column", "opening"), msg_in("column", "ply"),
                          msg_in("column", "file")})} {}

/// Without the byte order mark, Excel would read the file in the system's code page.
std::string HitList::csv_head() const {
  return fmt::format("{}number,red,black,event,date,result,ecco,opening,ply,plies,title,file\r\n",
                     is_terminal_ ? "" : "\xEF\xBB\xBF");
}

Result<> HitList::add(const HitRow& row) {
  ++size_;
  if (format_ == ListFormat::Json) return output_.write(json_line(row));
  if (format_ == ListFormat::Csv) return output_.write((size_ == 1 ? csv_head() : "") + csv_line(row));
  const collection::GameSummary& game = row.summary;
  const bool has_players = !game.first_player.empty() || !game.second_player.empty();
  if (size_ == 1 && row.is_chess) table_[0][1] = translate(msg_in("column", "white"));
  table_.push_back(
      {std::to_string(row.number), table_cell(game.first_player, kWidestName),
       table_cell(game.second_player, kWidestName), has_players ? "" : table_cell(row.title, kWidestEvent),
       table_cell(game.event, kWidestEvent), table_cell(game.date, kWidestName), game.result,
       table_cell(trim(row.code + ' ' + row.opening), 2 * kWidestEvent), ply_text(row.ply),
       names_files_ || (!has_players && row.title.empty() && game.event.empty()) ? printable(row.file) : ""});
  return {};
}

Result<> HitList::finish(std::string_view totals) {
  std::string rest;
  if (format_ == ListFormat::Csv && size_ == 0) rest = csv_head();
  if (format_ == ListFormat::Table)
    rest = fmt::format("{}{}\n", size_ > 0 ? cli::to_table(table_, "rlllllllrl") : "", totals);
  return output_.write(rest).and_then([&] { return output_.commit(); });
}

}  // namespace chuhe::xqftools
