#include "common/record/formats/game_servers.h"

#include <algorithm>

#include "common/core/bytes.h"
#include "common/core/strings.h"
#include "common/record/formats/stored_game.h"
#include "common/text/detect.h"

namespace chuhe {
namespace {

std::string moves_are_cut() { return tr("the record is truncated: it ends before its moves do"); }

/// Adds a move to the only line. False if the tree is full.
bool append_move(StoredGame& game, Xiangqi::Move move, FilePlace place) {
  return game.add_move(NodeId(game.tree.move_count()), move, place) != kNoNode;
}

/// The layout of a format that is a header and then one block of fixed size for each ply.
struct PlyArray {
  RecordFormat format;
  std::string_view extension;
  std::size_t header_size;
  std::size_t count_at;  // 0 if the plies are not counted
  std::size_t ply_size;
  std::array<std::size_t, 4> coordinates_at;  // the origin's file and row, then the target's
  bool packed;                                // a point is one byte, with the row in its high half

  std::size_t stated_size(std::string_view bytes) const {
    if (count_at == 0) return header_size + (bytes.size() - header_size + ply_size - 1) / ply_size * ply_size;
    return header_size + ply_size * ByteReader(bytes.substr(count_at)).read<std::uint32_t>();
  }

  /// The move as the player who saved the game saw it.
  Xiangqi::Move seen_move(std::string_view ply) const {
    const auto point = [&](std::size_t first) {
      const int file = std::uint8_t(ply[coordinates_at[first]]);
      const int row = std::uint8_t(ply[coordinates_at[first + 1]]);
      return packed ? point_in_row(file % 16, row / 16) : point_in_row(file, row);
    };
    return {point(0), point(2)};
  }

  /// Red moves first, so a first move in the top half means that Black saved the game.
  Xiangqi::Move move_at(std::string_view bytes, std::size_t offset) const {
    const Xiangqi::Move seen = seen_move(bytes.substr(offset));
    const bool blacks_view = seen_move(bytes.substr(header_size)).from().rank() >= 5;
    return blacks_view ? Xiangqi::Move(turned(seen.from()), turned(seen.to())) : seen;
  }

  bool starts_legally(std::string_view bytes) const {
    return bytes.size() >= header_size + ply_size && Position<Xiangqi>::start().is_legal(move_at(bytes, header_size));
  }
};

constexpr PlyArray kPlyArrays[] = {{RecordFormat::Chn36, "chn", 508, 364, 36, {14, 14, 15, 15}, true},
                                   {RecordFormat::Ccm9, "ccm", 12, 8, 9, {3, 4, 5, 6}, false},
                                   {RecordFormat::Chn32, "chn", 188, 0, 32, {4, 6, 8, 10}, false},
                                   {RecordFormat::Ccm7, "ccm", 0, 0, 7, {3, 5, 4, 6}, false}};

void read_chn36_tags(std::string_view header, std::optional<Encoding> encoding, StoredGame& game) {
  constexpr std::size_t kFieldSize = 20;
  constexpr std::pair<std::string_view, std::size_t> kFields[] = {
      {"Date", 8}, {"Red", 120}, {"RedAccount", 100}, {"Black", 160}, {"BlackAccount", 140}};
  for (const auto& [tag, at] : kFields) {
    const std::string_view field = header.substr(at, kFieldSize);
    game.record.tags.set(tag, game.decode(field.substr(0, field.find('\0')), encoding.value_or(Encoding::Gb18030),
                                          FilePlace::offset(at)));
  }
}

/// Reads `Red's name-胜-Black's name`, where the middle is Red's result.
void read_mxq_players(std::string_view players, Record<Xiangqi>& record) {
  constexpr std::pair<std::string_view, Outcome> kMarkers[] = {{"-胜-", Outcome::RedWins},
                                                               {"-勝-", Outcome::RedWins},
                                                               {"-负-", Outcome::BlackWins},
                                                               {"-負-", Outcome::BlackWins},
                                                               {"-和-", Outcome::Draw}};
  for (const auto& [marker, outcome] : kMarkers)
    if (const std::size_t at = players.find(marker); at != std::string_view::npos) {
      record.tags.set("Red", players.substr(0, at));
      record.tags.set("Black", players.substr(at + marker.size()));
      record.result = outcome;
      return;
    }
  record.tags.set("Title", players);
}

/// The result between the names is the surest sign of the encoding, since the rest may be a few short names.
Encoding encoding_of_mxq(std::string_view players, std::string_view text) {
  for (const Encoding encoding : {Encoding::Gb18030, Encoding::Big5}) {
    Record<Xiangqi> record;
    read_mxq_players(decode(players, encoding), record);
    if (record.result != Outcome::Ongoing) return encoding;
  }
  return gbk_or_big5(text);
}

}  // namespace

RecordEntry read_mxq(std::string_view bytes, std::optional<Encoding> encoding) {
  enum HeaderString : std::uint8_t { kSite, kDate, kPlayers, kRedRating, kBlackRating, kEnding = 10, kCount };
  ByteReader reader(bytes);
  const auto here = [&] { return FilePlace::offset(bytes.size() - reader.remaining()); };
  const auto take_string = [&] { return reader.take(reader.read<std::uint8_t>()); };
  std::vector<std::string_view> header;
  for (std::string_view text = take_string(); text != "Moves"; text = take_string()) {
    if (reader.overran()) return rejected_entry(here(), tr("the MXQ file is truncated or damaged: it has no moves"));
    header.push_back(text);
  }
  header.resize(kCount);
  if (!encoding) encoding = encoding_of_mxq(header[kPlayers], join(header, "\n"));

  StoredGame game(FilePlace::offset(0));
  const auto text_of = [&](HeaderString string) { return game.decode(header[string], *encoding, game.place); };
  game.record.tags.set("Site", text_of(kSite));
  game.record.tags.set("Date", text_of(kDate));
  read_mxq_players(text_of(kPlayers), game.record);
  game.record.tags.set("RedElo", text_of(kRedRating));
  game.record.tags.set("BlackElo", text_of(kBlackRating));
  for (FilePlace place = here();; place = here()) {
    const std::string_view move = take_string();  // 7C-4C
    if (reader.overran()) game.error(place, moves_are_cut());
    const auto point = [&](std::size_t at) {
      return move.size() == 5 ? point_at(move[at] - '0', to_upper(move[at + 1]) - 'A') : kOffBoard;
    };
    if (reader.overran() || move == "Ends" || !append_move(game, {point(0), point(3)}, place)) break;
  }
  add_comment(game.tree, NodeId(game.tree.move_count()), text_of(kEnding));
  return std::move(game).finish();
}

bool is_che(std::string_view text) {
  const std::vector<std::string_view> words = split_words(text.substr(0, 64));
  return words.size() > 3 && (words[0] == "1" || words[0] == "0") && std::ranges::all_of(words[1], is_digit) &&
         std::ranges::all_of(words[2], is_digit) && words[3] == "32";
}

RecordEntry read_che(std::string_view text) {
  constexpr std::size_t kHeaderWords = 2;
  constexpr std::size_t kPlyWords = 10;
  constexpr std::size_t kOriginWord = 3;  // its rank, then its file; then the target's
  constexpr std::size_t kTargetWord = 5;
  const std::vector<std::string_view> words = split_words(text);
  const auto number = [&](std::size_t word) { return int(parse_integer(words[word], 0, kMaxTreeMoves).value_or(-1)); };
  if (words.size() < kHeaderWords || number(1) < 0)
    return rejected_entry(FilePlace::offset(0), tr("the CHE file is damaged: it has no count of plies"));
  const int first = number(0) == 0 ? 1 : 0;
  const auto point = [&](std::size_t word) { return point_at(number(word + 1) - first, number(word) - first); };

  StoredGame game(FilePlace::offset(0));
  for (std::size_t ply = 0, count = number(1); ply < count; ++ply) {
    const std::size_t word = kHeaderWords + ply * kPlyWords;
    if (word + kTargetWord + 1 >= words.size()) {
      game.error(FilePlace::offset(text.size()), moves_are_cut());
      break;
    }
    append_move(game, {point(word + kOriginWord), point(word + kTargetWord)},
                FilePlace::offset(words[word].data() - text.data()));
  }
  return std::move(game).finish();
}

std::optional<RecordFormat> detect_server_format(std::string_view bytes, std::string_view extension) {
  std::optional<RecordFormat> best;
  int best_score = 0;
  for (const PlyArray& array : kPlyArrays) {
    if (bytes.size() < array.header_size || (array.format == RecordFormat::Chn36 && !bytes.starts_with("GL"))) continue;
    const bool sized = array.stated_size(bytes) == bytes.size();
    const bool named = array.extension == extension;
    const bool signed_by_header =
        array.format == RecordFormat::Chn36 || (array.count_at != 0 && bytes.size() > array.header_size);
    const bool legal = array.starts_legally(bytes);
    if (!(sized && (legal || signed_by_header)) && !(legal && (named || array.format == RecordFormat::Chn36))) continue;
    if (const int score = 1 + 2 * int(named) + int(sized && array.count_at != 0); score > best_score) {
      best = array.format;
      best_score = score;
    }
  }
  return best;
}

RecordEntry read_server_game(std::string_view bytes, RecordFormat format, std::optional<Encoding> encoding) {
  const PlyArray& array = *std::ranges::find(kPlyArrays, format, &PlyArray::format);
  StoredGame game(FilePlace::offset(0));
  if (format == RecordFormat::Chn36) read_chn36_tags(bytes, encoding, game);
  const std::size_t stated = array.stated_size(bytes);
  for (std::size_t at = array.header_size; at + array.ply_size <= std::min(stated, bytes.size()); at += array.ply_size)
    if (!append_move(game, array.move_at(bytes, at), FilePlace::offset(at))) break;
  if (stated > bytes.size()) game.error(FilePlace::offset(bytes.size()), moves_are_cut());
  return std::move(game).finish();
}

}  // namespace chuhe
