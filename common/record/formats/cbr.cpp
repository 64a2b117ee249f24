#include "common/record/formats/cbr.h"

#include "common/core/bytes.h"
#include "common/core/random.h"
#include "common/notation/fen.h"
#include "common/record/ecco/ecco.h"
#include "common/record/formats/stored_game.h"
#include "common/record/losses.h"
#include "common/text/line_ends.h"

namespace chuhe {
namespace {

constexpr std::string_view kCbrSignature = "CCBridge Record";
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
constexpr std::size_t kEccoBefore = 76;  // three ASCII characters, in version 2
constexpr std::size_t kTypeBefore = 72;
constexpr std::size_t kResultBefore = 36;
constexpr std::size_t kMoveNumberAfter = 4;
constexpr std::size_t kBoardAfter = 8;
constexpr std::size_t kViewerAfter = 98;
constexpr std::size_t kTreeAfter = 102;

/// A piece's code has its side, 1 or 2, in the high four bits, and its place in these letters in the low four.
constexpr std::string_view kCbrLetters[] = {" RNBAKCP", " rnbakcp"};

/// The bits of a node's flags.
enum NodeFlag : std::uint8_t { kNoChild = 1, kSibling = 2, kComment = 4 };

void read_position(std::string_view bytes, StoredGame& game) {
  Setup<Xiangqi>& start = game.record.start;
  start.side_to_move = bytes[0] == 2 ? Color::Black : Color::Red;
  start.fullmove_number = std::max<int>(1, ByteReader(bytes.substr(kMoveNumberAfter)).read<std::uint16_t>());
  for (int index = 0; index < xiangqi::Square::kCount; ++index) {
    const auto code = std::uint8_t(bytes[kBoardAfter + index]);
    const std::string_view letters = code >> 4 == 1 || code >> 4 == 2 ? kCbrLetters[(code >> 4) - 1] : "";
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

/// Appends the position to a header that ends before it.
void write_position(const Setup<Xiangqi>& start, WrittenRecord& written) {
  constexpr int kLastNumber = 0xFFFF;
  std::string& bytes = written.bytes;
  append_little_endian(bytes, std::uint32_t(start.side_to_move) + 1);
  append_little_endian(bytes, std::uint32_t(std::min<int>(start.fullmove_number, kLastNumber)));
  for (int index = 0; index < xiangqi::Square::kCount; ++index) {
    const Xiangqi::Piece piece = start.board[xiangqi::Square(index).flipped()];
    const int side = piece ? int(piece.color()) : 0;
    bytes += piece ? char((side + 1) << 4 | kCbrLetters[side].find(fen_letter<Xiangqi>(piece))) : '\0';
  }
  bytes.append(kTreeAfter - kViewerAfter, '\xFF');
  if (start.halfmove_clock != 0 || start.fullmove_number > kLastNumber)
    report_lost_counters(start, "CBR", written.losses);
}

void write_cbr_tree(const MoveTree<Xiangqi::Move>& tree, std::string& bytes) {
  for (NodeId node = kRoot; node != kNoNode; node = tree.next(node)) {
    const std::string comment =
        tree.is_annotated(node)
            ? encode(with_line_ends(to_one_comment(tree.annotation(node)), "\r\n"), Encoding::Utf16Le).bytes
            : "";
    append_little_endian(
        bytes, std::uint16_t((tree.first_child(node) == kNoNode ? kNoChild : 0) |
                             (tree.next_sibling(node) != kNoNode ? kSibling : 0) | (comment.empty() ? 0 : kComment)));
    for (const xiangqi::Square point : {tree.move(node).from(), tree.move(node).to()})
      bytes += char(node == kRoot ? 0 : point.flipped().index());
    if (comment.empty()) continue;
    append_little_endian(bytes, std::uint32_t(comment.size()));
    bytes += comment;
  }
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
  if (!bytes.starts_with(kCbrSignature))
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
  if (const std::string_view code = bytes.substr(position - kEccoBefore, 3); version == 2 && is_ecco_code(code))
    game.record.tags.set("ECCO", code);
  game.record.result = numbered_outcome(std::uint8_t(bytes[position - kResultBefore]));
  read_position(bytes.substr(position), game);
  read_cbr_tree(bytes.substr(position + kTreeAfter), offset + position + kTreeAfter, version, game);
  return std::move(game).finish();
}

void write_cbr_text(WrittenRecord& written, const BridgeField& field, std::string_view text, std::string_view format) {
  if (text.empty()) return;
  const std::string kept =
      encode(cut_to_field(field.tag, text, field.size - 2, Encoding::Utf16Le, format, written.losses),
             Encoding::Utf16Le)
          .bytes;
  written.bytes.replace(field.at, kept.size(), kept);
}

std::string guid_of(std::string_view bytes, std::uint64_t seed) {
  for (ByteReader reader(bytes); reader.remaining() > 0;) seed = mix_bits(seed + 1) ^ reader.read<std::uint64_t>();
  Random random(seed);
  std::string guid;
  for (int half = 0; half < 2; ++half) append_little_endian(guid, random.next());
  // The version and the variant of a random GUID.
  guid[7] = char((guid[7] & 0x0F) | 0x40);
  guid[8] = char((guid[8] & 0x3F) | 0x80);
  return guid;
}

WrittenRecord write_cbr(const Record<Xiangqi>& record, std::span<const std::string_view> library_tags) {
  constexpr std::size_t kPosition = kPositionAt[1];
  WrittenRecord written{std::string(kCbrSignature)};
  std::string& bytes = written.bytes;
  bytes.resize(kPosition);
  bytes[kCbrVersionAt] = 2;
  std::vector<std::string_view> held(library_tags.begin(), library_tags.end());
  for (const CbrField& field : kCbrFields) {
    write_cbr_text(written, {field.tag, field.at[1], field.size}, record.tags[field.tag], "CBR");
    held.push_back(field.tag);
  }
  if (const std::string_view code = record.tags["ECCO"]; is_ecco_code(code)) {
    bytes.replace(kPosition - kEccoBefore, code.size(), code);
    held.emplace_back("ECCO");
  }
  report_lost_tags(record.tags, held, "CBR", written.losses);
  bytes[kPosition - kTypeBefore] = record.has_usual_start() ? 1 : 3;
  bytes[kPosition - kResultBefore] = char(record.result);
  write_position(record.start, written);
  write_cbr_tree(record.tree, bytes);
  report_joined_annotations(record.tree, "CBR", written.losses);
  const std::string guid = guid_of(bytes);
  bytes.replace(kCbrGuidAt, guid.size(), guid);
  return written;
}

}  // namespace chuhe
