#include "common/record/formats/xqf.h"

#include "common/core/bytes.h"
#include "common/core/strings.h"
#include "common/record/formats/stored_game.h"
#include "common/record/losses.h"
#include "common/text/detect.h"
#include "common/text/line_ends.h"

namespace chuhe {
namespace {

constexpr std::size_t kHeaderSize = 0x400;
constexpr std::size_t kVersionAt = 0x02;
constexpr std::size_t kMaskAt = 0x03;
constexpr std::size_t kMaskedKeysAt = 0x08;
constexpr std::size_t kKeysAt = 0x0C;
constexpr std::size_t kPiecesAt = 0x10;
constexpr std::size_t kSideAt = 0x32;
constexpr std::size_t kResultAt = 0x33;
constexpr std::size_t kTypeAt = 0x40;

constexpr int kPlainVersion = 10;
constexpr int kLastVersion = 18;
constexpr int kOriginBias = 24;
constexpr int kTargetBias = 32;
constexpr std::size_t kStudioPlies = 1023;  // the longest line that XQStudio shows

/// The bits of a node's flags that say what the node has.
struct XqfFlagBits {
  std::uint8_t child;
  std::uint8_t sibling;
  std::uint8_t comment;
};
constexpr XqfFlagBits kPlainBits = {0xF0, 0x0F, 0};
constexpr XqfFlagBits kEncipheredBits = {0x80, 0x40, 0x20};

/// A tag in the header: a length byte, then text.
struct XqfField {
  std::string_view tag;
  std::size_t at;
  std::size_t size;
};

constexpr XqfField kXqfFields[] = {{"Title", 0x50, 64},        {"Event", 0xD0, 64},    {"Date", 0x110, 16},
                                   {"Site", 0x120, 16},        {"Red", 0x130, 16},     {"Black", 0x140, 16},
                                   {"TimeControl", 0x150, 64}, {"RedTime", 0x190, 16}, {"BlackTime", 0x1A0, 16},
                                   {"Annotator", 0x1D0, 16},   {"Author", 0x1E0, 16}};

/// The keys that encipher a file. They are all zero up to version 10.
struct XqfKeys {
  std::uint8_t pieces = 0;                ///< added to the point of each piece in the header
  std::uint8_t origin = 0;                ///< added to the first byte of each move
  std::uint8_t target = 0;                ///< added to the second byte of each move
  std::uint32_t comment = 0;              ///< added to the length of each comment
  std::array<std::uint8_t, 32> stream{};  ///< added to all the bytes after the header, over and over
};

XqfKeys read_xqf_keys(std::string_view header) {
  const auto byte = [&](std::size_t at) { return unsigned(std::uint8_t(header[at])); };
  XqfKeys keys;
  if (byte(kVersionAt) <= kPlainVersion) return keys;
  const auto scrambled = [&](std::size_t key) { return 54 * byte(kKeysAt + key) * byte(kKeysAt + key) + 221; };
  keys.pieces = scrambled(1) * byte(kKeysAt + 1);
  keys.origin = scrambled(2) * keys.pieces;
  keys.target = scrambled(3) * keys.origin;
  keys.comment = (256 * byte(kKeysAt) + byte(kKeysAt + 1)) % 32000 + 767;
  constexpr std::string_view kKeyPhrase = "[(C) Copyright Mr. Dong Shiwei.]";
  for (std::size_t i = 0; i < keys.stream.size(); ++i)
    keys.stream[i] = kKeyPhrase[i] & (byte(kMaskedKeysAt + i % 4) | (byte(kKeysAt + i % 4) & byte(kMaskAt)));
  return keys;
}

/// A point is stored as 10 * file + rank, counted from Red's left corner.
xiangqi::Square to_point(std::uint8_t code) { return point_at(code / 10, code % 10); }
int to_code(xiangqi::Square square) { return 10 * square.file() + square.rank(); }

/// Decodes an XQF move. Its two bytes are the origin and the target, each a point plus a fixed bias and a key.
Xiangqi::Move decode_xqf_move(std::uint8_t origin, std::uint8_t target, const XqfKeys& keys) {
  return {to_point(origin - kOriginBias - keys.origin), to_point(target - kTargetBias - keys.target)};
}

/// The two bytes of a move in a file without keys.
std::string encode_xqf_move(Xiangqi::Move move) {
  return {char(to_code(move.from()) + kOriginBias), char(to_code(move.to()) + kTargetBias)};
}

/// The text of a header field. Real files have lengths beyond the field, and NULs within the text.
std::string_view field_bytes(std::string_view header, const XqfField& field) {
  const std::string_view bytes =
      header.substr(field.at + 1, std::min<std::size_t>(std::uint8_t(header[field.at]), field.size - 1));
  return bytes.substr(0, bytes.find('\0'));
}

/// A full field often ends with half a character, which is dropped.
std::string decode_field(std::string_view bytes, Encoding encoding) {
  std::string text = decode(bytes, encoding);
  constexpr std::string_view kCut = "\uFFFD";
  while (text.ends_with(kCut)) text.resize(text.size() - kCut.size());
  return text;
}

/// XQF is nearly always GBK, so short text that happens to be valid UTF-8 or to look Western is not taken as such.
Encoding guess_encoding(std::string_view text) { return detect_encoding(text, gbk_or_big5(text)); }

/// A comment that waits to be decoded until all the file's text has shown its encoding.
struct RawComment {
  NodeId node;
  std::string_view bytes;
  FilePlace place;
};

/// Reads the nodes, which lie in pre-order. Each is a move (2 bytes), flags (2), a comment's length (4) and the
/// comment. In an enciphered file the flags have other bits, and the length is there only if a flag says so.
std::vector<RawComment> read_xqf_tree(std::string_view nodes, bool enciphered, const XqfKeys& keys, StoredGame& game) {
  const XqfFlagBits bits = enciphered ? kEncipheredBits : kPlainBits;
  std::vector<RawComment> comments;
  ByteReader reader(nodes);
  const auto here = [&] { return FilePlace::offset(kHeaderSize + nodes.size() - reader.remaining()); };
  PreorderBuilder builder(game);
  while (!builder.complete() && reader.remaining() >= 4) {
    const FilePlace place = here();
    const auto origin = reader.read<std::uint8_t>();
    const auto target = reader.read<std::uint8_t>();
    const auto flags = std::uint8_t(reader.read<std::uint16_t>());
    const std::uint32_t length = !enciphered || (flags & bits.comment) ? reader.read<std::uint32_t>() : 0;
    const NodeId node =
        builder.add(decode_xqf_move(origin, target, keys), place, flags & bits.child, flags & bits.sibling);
    if (length != 0 && node != kNoNode && !reader.overran())
      comments.push_back({node, reader.take(length - keys.comment), place});
    if (reader.overran()) {
      game.error(place, tr("the record is truncated or damaged: a comment goes past the end of the file"));
      return comments;
    }
  }
  // Some programs end a game without moves just after a root that promises one.
  if (nodes.empty() || game.tree.move_count() > 0 || reader.remaining() > 0) builder.expect_complete(here());
  return comments;
}

/// Encodes a file's text, and keeps it to report lost characters and an encoding that readers would mistake.
class TextEncoder {
 public:
  explicit TextEncoder(Encoding encoding) : encoding_(encoding) {}

  std::string operator()(std::string_view text) {
    Encoded encoded = encode(text, encoding_);
    if (missing_.find(encoded.missing) == std::string::npos) missing_ += encoded.missing;
    all_.append(encoded.bytes).append("\n");
    return std::move(encoded.bytes);
  }

  Encoding encoding() const { return encoding_; }

  void report(std::vector<FormatLoss>& losses) const {
    report_missing_characters(encode(missing_, encoding_).missing, encoding_, losses);
    if (decode(all_, guess_encoding(all_)) != decode(all_, encoding_))
      losses.push_back({FormatLoss::Kind::Characters, tr("XQF cannot state its encoding, and this text is too short "
                                                         "or unusual to be recognised as {}",
                                                         to_string(encoding_))});
  }

 private:
  Encoding encoding_;
  std::string missing_;
  std::string all_;
};

void write_fields(const Tags& tags, TextEncoder& encoder, WrittenRecord& written) {
  std::vector<std::string_view> held;
  for (const XqfField& field : kXqfFields) {
    held.push_back(field.tag);
    const std::string bytes =
        encoder(cut_to_field(field.tag, tags[field.tag], field.size - 1, encoder.encoding(), "XQF", written.losses));
    written.bytes[field.at] = char(bytes.size());
    written.bytes.replace(field.at + 1, bytes.size(), bytes);
  }
  report_lost_tags(tags, held, "XQF", written.losses);
}

}  // namespace

RecordEntry read_xqf(std::string_view bytes, std::optional<Encoding> encoding) {
  if (bytes.size() < kHeaderSize)
    return rejected_entry(FilePlace::offset(bytes.size()), tr("the XQF file is truncated: it ends within its header"));
  const int version = std::uint8_t(bytes[kVersionAt]);
  if (version > kLastVersion)
    return rejected_entry(FilePlace::offset(kVersionAt),
                          tr("XQF version {} is not supported; the last is {}", version, kLastVersion));

  const XqfKeys keys = read_xqf_keys(bytes);
  StoredGame game(FilePlace::offset(0));
  PiecePoints slots;
  const std::size_t rotation = version >= 12 ? keys.pieces + 1 : 0;
  for (std::size_t i = 0; i < slots.size(); ++i)
    slots[(i + rotation) % slots.size()] = to_point(bytes[kPiecesAt + i] - keys.pieces);
  game.set_pieces(slots);
  game.record.start.side_to_move = bytes[kSideAt] == 1 ? Color::Black : Color::Red;
  game.record.result = numbered_outcome(std::uint8_t(bytes[kResultAt]));

  std::string nodes(bytes.substr(kHeaderSize));
  for (std::size_t i = 0; i < nodes.size(); ++i) nodes[i] = char(nodes[i] - keys.stream[i % keys.stream.size()]);
  const std::vector<RawComment> comments = read_xqf_tree(nodes, version > kPlainVersion, keys, game);

  if (!encoding) {
    std::string text;
    for (const XqfField& field : kXqfFields) text.append(field_bytes(bytes, field)).append("\n");
    for (const RawComment& comment : comments) text.append(comment.bytes).append("\n");
    encoding = guess_encoding(text);
  }
  for (const XqfField& field : kXqfFields)
    game.record.tags.set(field.tag, decode_field(field_bytes(bytes, field), *encoding));
  for (const RawComment& comment : comments)
    add_comment(game.tree, comment.node, game.decode(comment.bytes, *encoding, comment.place));
  return std::move(game).finish();
}

Result<WrittenRecord> write_xqf(const Record<Xiangqi>& record, Encoding encoding) {
  const Result<PiecePoints> slots = to_piece_points(record.start);
  if (!slots) return fail("XQF cannot hold this start position: {}", slots.error().message);
  WrittenRecord written{std::string(kHeaderSize, '\0')};
  std::string& bytes = written.bytes;
  bytes.replace(0, 3, {'X', 'Q', kPlainVersion});
  for (std::size_t i = 0; i < slots->size(); ++i)
    bytes[kPiecesAt + i] = char((*slots)[i] == kOffBoard ? 0xFF : to_code((*slots)[i]));
  bytes[kSideAt] = char(record.start.side_to_move);
  bytes[kResultAt] = char(record.result);
  // ElephantEye looks at the pieces only in a middlegame (2) or an ending.
  bytes[kTypeAt] = record.has_usual_start() ? 0 : 2;

  TextEncoder encoder(encoding);
  write_fields(record.tags, encoder, written);
  const auto& tree = record.tree;
  for (NodeId node = kRoot; node != kNoNode; node = tree.next(node)) {
    const int flags = (tree.first_child(node) != kNoNode ? kPlainBits.child : 0) |
                      (tree.next_sibling(node) != kNoNode ? kPlainBits.sibling : 0);
    bytes += encode_xqf_move(tree.move(node));
    bytes += {char(flags), char(node == kRoot ? 0xFF : 0)};
    const std::string comment =
        tree.is_annotated(node) ? encoder(with_line_ends(to_one_comment(tree.annotation(node)), "\r\n")) : "";
    append_little_endian(bytes, std::uint32_t(comment.size()));
    bytes += comment;
  }
  encoder.report(written.losses);
  report_lost_counters(record.start, "XQF", written.losses);
  report_joined_annotations(tree, "XQF", written.losses);
  if (tree.main_line().size() > kStudioPlies)
    written.losses.push_back(
        {FormatLoss::Kind::Moves, tr("all moves are written, but XQStudio shows only {} plies", kStudioPlies)});
  return written;
}

}  // namespace chuhe
