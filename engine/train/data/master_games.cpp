#include "engine/train/data/master_games.h"

#include <algorithm>

#include "common/core/files.h"
#include "common/core/strings.h"
#include "common/notation/coordinates.h"
#include "common/notation/fen.h"
#include "common/text/detect.h"

namespace chuhe::train {
namespace {

constexpr std::size_t kLargestFile = 1 << 30;

using Fields = std::vector<std::string_view>;

struct Columns {
  std::size_t fen = 0;
  std::size_t result = 1;
  std::size_t moves = 2;
};

/// A spreadsheet may separate them by commas or semicolons, which no FEN, result or move has.
Fields fields_of(std::string_view line) {
  const std::size_t separator = line.find('\t') != line.npos ? line.find('\t') : line.find_first_of(",;");
  Fields fields = split(line, separator != line.npos ? line[separator] : '\t');
  for (std::string_view& field : fields) field = without_quotes(trim(field));
  return fields;
}

std::optional<Columns> as_header(const Fields& fields) {
  const auto place = [&](std::string_view name) -> std::size_t {
    return std::find_if(fields.begin(), fields.end(), [&](auto field) { return equal_ignoring_case(field, name); }) -
           fields.begin();
  };
  const Columns columns{place("fen"), place("result"), place("moves")};
  if (std::max({columns.fen, columns.result, columns.moves}) == fields.size()) return std::nullopt;
  return columns;
}

template <Game G>
Result<MasterGame<G>> parse_game(const Fields& fields, const Columns& columns) {
  if (fields.size() <= std::max({columns.fen, columns.result, columns.moves}))
    return fail("expected a FEN, a result and moves, separated by tabs");
  const Result<Position<G>> start = parse_position<G>(fields[columns.fen]);
  if (!start) return fail(start.error());
  const Result<History<G>> played = play_moves(*start, split_words(fields[columns.moves]));
  if (!played) return fail(played.error());

  for (const Outcome outcome : {Outcome::Ongoing, Outcome::WhiteWins, Outcome::BlackWins, Outcome::Draw}) {
    if (fields[columns.result] != to_string(outcome)) continue;
    MasterGame<G> game{*start, outcome};
    for (const Position<G>& pos : played->since(1)) game.moves.push_back(pos.last_move());
    return game;
  }
  return fail("the result {} is not 1-0, 0-1, 1/2-1/2 or *", in_quotes(fields[columns.result]));
}

}  // namespace

template <Game G>
Result<MasterGames<G>> read_master_games(const std::string& path) {
  Result<std::string> text = read_input(path, kLargestFile);
  if (!text) return fail(text.error());
  if (text->starts_with("\xFD"
                        "7zXZ"))
    return fail("{}: compressed; unpack it with xz first", printable(path));
  if (const std::optional<Encoding> utf16 = detect_utf16(*text)) *text = decode_text(*text, utf16);
  if (text->find('\0') != std::string::npos) return fail("{}: not text", printable(path));
  if (text->find('\n') == std::string::npos) std::replace(text->begin(), text->end(), '\r', '\n');

  MasterGames<G> read;
  Columns columns;
  int number = 0;
  bool has_seen_fen = false;
  for (const std::string_view line : split(without_byte_order_mark(*text), '\n')) {
    ++number;
    if (trim(line).empty() || line.starts_with('#') || line.starts_with("```")) continue;
    const Fields fields = fields_of(line);
    if (const std::optional<Columns> header = as_header(fields)) {
      columns = *header;
      if (!has_seen_fen) read.rejects.clear();  // they were titles
      continue;
    }
    has_seen_fen = has_seen_fen || std::ranges::count(line, '/') >= G::Square::kRanks - 1;
    if (Result<MasterGame<G>> game = parse_game<G>(fields, columns))
      read.games.push_back(*std::move(game));
    else
      read.rejects.push_back({fmt::format("{}:{}: {}", printable(path), number, game.error().message)});
  }
  if (read.games.empty())
    return read.rejects.empty() ? fail("{}: holds no game", printable(path)) : fail(read.rejects.front());
  return read;
}

template Result<MasterGames<Xiangqi>> read_master_games<Xiangqi>(const std::string&);
template Result<MasterGames<Chess>> read_master_games<Chess>(const std::string&);

}  // namespace chuhe::train
