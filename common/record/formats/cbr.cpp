#include "common/record/formats/cbr.h"

#include "common/core/bytes.h"
#include "common/notation/fen.h"
#include "common/record/formats/stored_game.h"

namespace chuhe {
namespace {

constexpr std::size_t kCbrVersionAt = 19;

/// A tag in the header, as UTF-16 text. `at` has its offset in versions 1 and 2, or 0 if a version lacks it.
struct CbrField {
  std::string_view tag;
  std::size_t size;
  std::size_t at[2];
};

constexpr CbrField kCbrFields[] = {
    {"Title", 128, {52, 180}},       {"Category", 256, {180, 308}},    {"Source", 64, {436, 564}},
    {"EventType", 64, {500, 628}},   {"Event", 64, {564, 692}},        {"Round", 64, {628, 756}},
    {"Group", 32, {692, 820}},       {"Table", 32, {724, 852}},        {"Date", 64, {756, 884}},
    {"Site", 64, {820, 948}},        {"TimeControl", 64, {884, 1012}}, {"Red", 64, {948, 1076}},
    {"RedTeam", 64, {1012, 1140}},   {"RedTime", 64, {1076, 1204}},    {"RedElo", 32, {1140, 1268}},
    {"Black", 64, {1172, 1300}},     {"BlackTeam", 64, {1236, 1364}},  {"BlackTime", 64, {1300, 1428}},
    {"BlackElo", 32, {1364, 1492}},  {"Referee", 64, {0, 1524}},       {"Recorder", 64, {0, 1588}},
    {"Annotator", 64, {1396, 1652}}, {"Author", 64, {1524, 1780}},     {"Created", 40, {1652, 1908}},
    {"Modified", 40, {1716, 1972}}};

/// Where the position lies in each version. The other offsets count from there.
constexpr std::size_t kPositionAt[] = {1856, 2112};
constexpr std::size_t kResultBefore = 36;
constexpr std::size_t kMoveNumberAfter = 4;
constexpr std::size_t kBoardAfter = 8;
constexpr std::size_t kTreeAfter = 102;

/// The bits of a node's flags.
enum NodeFlag : std::uint8_t { kNoChild = 1, kSibling = 2, kComment = 4 };

void read_position(std::string_view bytes, StoredGame& game) {
  Setup<Xiangqi>& start = game.record.start;
  start.side_to_move = bytes[0] == 2 ? Color::Black : Color::Red;
  start.fullmove_number = std::max<int>(1, ByteReader(bytes.substr(kMoveNumberAfter)).read<std::uint16_t>());
  for (int index = 0; index < xiangqi::Square::kCount; ++index) {
    const auto code = std::uint8_t(bytes[kBoardAfter + index]);
    const std::string_view letters = code >> 4 == 1 ? " RNBAKCP" : code >> 4 == 2 ? " rnbakcp" : "";
    const std::size_t kind = code & 0x0F;
    start.board[xiangqi::Square(index).flipped()] =
        kind < letters.size() ? piece_from_fen_letter<Xiangqi>(letters[kind]) : Xiangqi::Piece();
  }
}

void read_cbr_tree(std::string_view nodes, std::uint64_t offset, int version, StoredGame& game) {
  ByteReader reader(nodes);
  const auto here = [&] { return FilePlace::offset(offset + nodes.size() - reader.remaining()); };
  const auto read_point = [&] {
    const int code = reader.read<std::uint8_t>();
    return version == 1 ? point_in_row(code / 16, code % 16) : point_in_row(code % 9, code / 9);
  };
  PreorderBuilder builder(game);
  while (!builder.complete() && reader.remaining() >= 4) {
    const FilePlace place = here();
    const auto flags = std::uint8_t(reader.read<std::uint16_t>());
    const auto from = read_point();
    const NodeId node = builder.add({from, read_point()}, place, !(flags & kNoChild), flags & kSibling);
    if (!(flags & kComment) || node == kNoNode) continue;
    const std::string_view comment = reader.take(reader.read<std::uint32_t>());
    add_comment(game.tree, node, game.decode(comment, Encoding::Utf16Le, place));
    if (reader.overran())
      return game.error(place, tr("the record is truncated or damaged: a comment goes past its end"));
  }
  builder.expect_complete(here());
}

}  // namespace

std::string read_cbr_text(std::string_view field) {
  std::size_t size = 0;
  while (size + 1 < field.size() && (field[size] != 0 || field[size + 1] != 0)) size += 2;
  return decode(field.substr(0, size), Encoding::Utf16Le);
}

RecordEntry read_cbr(std::string_view bytes, std::uint64_t offset) {
  const auto truncated = [&] {
    return rejected_entry(FilePlace::offset(offset + bytes.size()),
                          tr("the CBR record is truncated: it ends within its header"));
  };
  if (bytes.size() <= kCbrVersionAt) return truncated();
  if (!bytes.starts_with("CCBridge Record"))
    return rejected_entry(FilePlace::offset(offset), tr("the library is damaged: no game starts here"));
  const int version = std::uint8_t(bytes[kCbrVersionAt]);
  if (version != 1 && version != 2)
    return rejected_entry(FilePlace::offset(offset + kCbrVersionAt),
                          tr("CBR version {} is not supported; the last is 2", version));
  const std::size_t position = kPositionAt[version - 1];
  if (bytes.size() < position + kTreeAfter) return truncated();

  StoredGame game(FilePlace::offset(offset));
  for (const CbrField& field : kCbrFields)
    if (const std::size_t at = field.at[version - 1]; at != 0)
      game.record.tags.set(field.tag, read_cbr_text(bytes.substr(at, field.size)));
  game.record.result = numbered_outcome(std::uint8_t(bytes[position - kResultBefore]));
  read_position(bytes.substr(position), game);
  read_cbr_tree(bytes.substr(position + kTreeAfter), offset + position + kTreeAfter, version, game);
  return std::move(game).finish();
}

}  // namespace chuhe
