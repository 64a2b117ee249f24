#include "common/record/formats/cbl.h"

#include <algorithm>
#include <bit>
#include <utility>

#define ZLIB_CONST
#include <zlib.h>

#include "common/core/bytes.h"
#include "common/record/formats/cbr.h"
#include "common/record/formats/stored_game.h"
#include "common/record/losses.h"
#include "common/record/reader.h"

namespace chuhe {
namespace {

constexpr std::size_t kLibraryGuidAt = 20;
constexpr std::size_t kCapacityAt = 60;
constexpr std::size_t kDirectoryAt = 66624;
constexpr std::size_t kDirectoryEntrySize = 276;
constexpr std::uint64_t kBlockSize = 4096;
constexpr std::uint32_t kLiveGame = 7;  // in the low bits of an entry's flags

constexpr std::size_t kOldCompressionAt = 12;
constexpr std::size_t kOldPayloadAt = 20;
constexpr std::size_t kLargestPayload = 256 << 20;
constexpr std::size_t kTwoTimeStamps = 38;

/// A library's own details, as tags. Every game gets its name, and the first game gets the rest too.
class LibraryTags {
 public:
  /// In the header of version 3.
  static constexpr BridgeField kFields[] = {{"Library", 64, 512},
                                            {"LibrarySource", 576, 256},
                                            {"LibraryAuthor", 832, 64},
                                            {"LibraryEmail", 896, 64},
                                            {"LibraryDescription", 1088, 65536}};

  void set(std::string_view name, std::string_view value) { tags_.set(name, value); }

  RecordEntry added_to(RecordEntry entry) {
    if (!entry.record) return entry;
    Tags& tags = std::get<Record<Xiangqi>>(*entry.record).tags;
    for (const Tag& tag : std::exchange(tags_, {})) tags.set(tag.name, tag.value);
    cut_long_tags(tags, entry.place, entry.faults);
    tags_.set("Library", tags["Library"]);
    return entry;
  }

 private:
  Tags tags_;
};

/// As much as can be inflated, up to `size` bytes.
std::string inflated(std::string_view packed, std::size_t size) {
  std::string bytes;
  z_stream stream{};
  if (inflateInit(&stream) != Z_OK) return bytes;
  stream.next_in = reinterpret_cast<const Bytef*>(packed.data());
  stream.avail_in = uInt(packed.size());
  for (int status = Z_OK; status == Z_OK && bytes.size() < size;) {
    char block[1 << 16];
    stream.next_out = reinterpret_cast<Bytef*>(block);
    stream.avail_out = sizeof block;
    status = inflate(&stream, Z_NO_FLUSH);
    bytes.append(block, sizeof block - stream.avail_out);
  }
  inflateEnd(&stream);
  return bytes;
}

std::string_view take_string(ByteReader& reader) { return reader.take(reader.read<std::uint32_t>()); }

std::string with_line_breaks(std::string text) {
  for (std::size_t at = 0; (at = text.find("||", at)) != std::string::npos;) text.replace(at, 2, "\r\n");
  return text;
}

/// Reads one game of an old library, from the bytes after its size.
class OldCblGameReader {
 public:
  OldCblGameReader(std::string_view bytes, std::uint64_t offset, Encoding encoding)
      : reader_(bytes), end_(offset + bytes.size()), encoding_(encoding), game_(FilePlace::offset(offset)) {}

  RecordEntry read() && {
    PiecePoints slots;
    for (xiangqi::Square& square : slots) {
      const int code = reader_.read<std::uint8_t>();
      square = point_in_row(code / 16 - 1, code % 16 - 1);
    }
    game_.set_pieces(slots);
    reader_.take(4);  // the type, which is only a label
    read_tags({"Event"});
    const auto first_ply = reader_.read<std::uint32_t>();
    read_tags({"Title", "Source", "", "Site", "Date", "Red", "Black"});
    game_.record.result = numbered_outcome(reader_.read<std::uint32_t>());
    read_tags({"Annotator", "AnnotatorEmail", "Recorder", "RecorderEmail"});
    read_comment(kRoot, take_string(reader_));
    game_.record.start.side_to_move = reader_.read<std::uint8_t>() == 0 ? Color::Black : Color::Red;
    reader_.take(kTwoTimeStamps);
    const auto count = reader_.read<std::uint32_t>();
    if (reader_.overran()) return rejected_entry(game_.place, tr("the record is truncated: it ends within its header"));
    if (read_moves(count, first_ply)) read_comments();
    return std::move(game_).finish();
  }

 private:
  FilePlace here() const { return FilePlace::offset(end_ - reader_.remaining()); }

  void read_tags(std::initializer_list<std::string_view> names) {
    for (const std::string_view name : names)
      if (const std::string_view value = take_string(reader_); !name.empty())
        game_.record.tags.set(name, game_.decode(value, encoding_, here()));
  }

  void read_comment(NodeId node, std::string_view bytes) {
    add_comment(game_.tree, node, with_line_breaks(game_.decode(bytes, encoding_, here())));
  }

  /// Each move states its ply, and follows the latest move of the ply before.
  bool read_moves(std::uint32_t count, std::uint32_t first_ply) {
    std::vector<NodeId> line = {kRoot};
    for (std::uint32_t i = 0; i < count; ++i) {
      const FilePlace place = here();
      const std::uint32_t depth = reader_.read<std::uint16_t>() - first_ply;
      const int from = reader_.read<std::uint8_t>();
      const int to = reader_.read<std::uint8_t>();
      reader_.take(2);  // the move's notation
      if (reader_.overran() || depth >= line.size()) {
        game_.error(place, reader_.overran() ? tr("the record is truncated: it ends before its moves do")
                                             : tr("the record is damaged: a move follows no other"));
        return false;
      }
      line.resize(depth + 1);
      line.push_back(
          game_.add_move(line.back(), {point_in_row(from / 16, from % 16), point_in_row(to / 16, to % 16)}, place));
      if (line.back() == kNoNode) return false;
    }
    return true;
  }

  /// The rest of the game has one line for each move, which is its comment.
  void read_comments() {
    std::string_view rest = reader_.take(reader_.remaining());
    for (NodeId node = 1; std::size_t(node) <= game_.tree.move_count() && !rest.empty(); ++node) {
      const std::string_view line = rest.substr(0, rest.find("\r\n"));
      read_comment(node, line);
      rest.remove_prefix(std::min(rest.size(), line.size() + 2));
    }
  }

  ByteReader reader_;
  std::uint64_t end_;
  Encoding encoding_;
  StoredGame game_;
};

std::uint64_t blocks_of(std::string_view game) { return (game.size() + kBlockSize - 1) / kBlockSize; }

/// Some readers look for the first game only where a directory of 128, 256, 512, or 1,024 and more entries ends.
std::uint64_t capacity_for(std::uint64_t games) {
  return std::max(games, std::clamp<std::uint64_t>(std::bit_ceil(games), 128, 1024));
}

/// A library's header with nothing but its details.
WrittenRecord header_with(const Tags& details) {
  WrittenRecord header{std::string("CCBridgeLibrary\0\3", 17)};
  header.bytes.resize(kDirectoryAt);
  header.bytes.replace(kCapacityAt - 8, 4, "\xFF\xFF\xFF\x7F");  // as in every library; its meaning is not known
  for (const BridgeField& field : LibraryTags::kFields) write_cbr_text(header, field, details[field.tag], "CBL");
  return header;
}

/// `{00112233-4455-6677-8899-AABBCCDDEEFF}`, whose first three groups are stored with their low bytes first.
std::string guid_text(std::string_view guid) {
  std::string text = "{";
  for (const int at : {3, 2, 1, 0, 5, 4, 7, 6, 8, 9, 10, 11, 12, 13, 14, 15})
    text += fmt::format("{}{:02X}", at == 5 || at == 7 || at == 8 || at == 10 ? "-" : "", std::uint8_t(guid[at]));
  return text + '}';
}

std::string directory_entry(std::string_view game, std::uint32_t order) {
  constexpr std::size_t kEntryTitleAt = 100;
  constexpr BridgeField kGameTitle = {"Title", 180, 128};
  std::string entry;
  for (const std::uint64_t number :
       {std::uint64_t(kLiveGame), std::uint64_t(order), blocks_of(game), std::uint64_t(game.size()), std::uint64_t(0)})
    append_little_endian(entry, std::uint32_t(number));
  entry += encode(guid_text(game.substr(kCbrGuidAt)), Encoding::Utf16Le).bytes;
  entry.resize(kEntryTitleAt);
  entry += game.substr(kGameTitle.at, kGameTitle.size);
  entry.resize(kDirectoryEntrySize);
  return entry;
}

}  // namespace

WrittenRecord write_cbl_game(const Record<Xiangqi>& record) {
  std::array<std::string_view, std::size(LibraryTags::kFields)> held;
  std::ranges::transform(LibraryTags::kFields, held.begin(), &BridgeField::tag);
  return write_cbr(record, held);
}

Result<std::vector<FormatLoss>> CblWriter::add(const Tags& tags, std::string game) {
  const std::uint64_t blocks = blocks_ + blocks_of(game);
  if (kDirectoryAt + capacity_for(games_.size() + 1) * kDirectoryEntrySize + blocks * kBlockSize > kMaxRecordFile)
    return fail("a CBL library holds at most {} MiB, and is full after {} games", kMaxRecordFile >> 20, games_.size());
  blocks_ = blocks;

  Tags others;
  for (const BridgeField& field : LibraryTags::kFields)
    if (tags[field.tag] != details_[field.tag]) (games_.empty() ? details_ : others).set(field.tag, tags[field.tag]);
  WrittenRecord header;
  if (games_.empty()) {
    if (details_["Library"].empty()) details_.set("Library", fallback_name_);
    header = header_with(details_);
    header_ = std::move(header.bytes);
  }
  report_lost_tags(others, {}, "CBL", header.losses);

  // Equal games still need different GUIDs.
  const std::string guid = guid_of(game, games_.size());
  games_.push_back(std::move(game.replace(kCbrGuidAt, guid.size(), guid)));
  games_.back().shrink_to_fit();
  return std::move(header.losses);
}

Result<> CblWriter::write(const std::function<Result<>(std::string_view)>& output) const {
  const std::uint64_t capacity = capacity_for(games_.size());
  std::string head = games_.empty() ? header_with({}).bytes : header_;
  for (std::size_t order = 0; order < games_.size(); ++order) head += directory_entry(games_[order], order);
  head.resize(kDirectoryAt + capacity * kDirectoryEntrySize);
  std::string number;
  append_little_endian(number, std::uint32_t(capacity));
  head.replace(kCapacityAt, number.size(), number);
  const std::string guid = guid_of(head);
  Result<> written = output(head.replace(kLibraryGuidAt, guid.size(), guid));

  std::string blocks;
  for (auto game = games_.begin(); written && game != games_.end(); ++game) {
    blocks.assign(*game).resize(blocks_of(*game) * kBlockSize);
    written = output(blocks);
  }
  return written;
}

std::string CblWriter::bytes() const {
  std::string file;
  (void)write([&](std::string_view part) {
    file += part;
    return Result<>();
  });
  return file;
}

Result<> read_cbl(std::string_view bytes, const RecordSink& sink) {
  if (bytes.size() < kDirectoryAt) return fail("the CBL library is truncated: it ends within its header");
  const std::uint64_t capacity = ByteReader(bytes.substr(kCapacityAt)).read<std::uint32_t>();
  std::uint64_t offset = kDirectoryAt + capacity * kDirectoryEntrySize;
  if (offset > bytes.size()) return fail("the CBL library is truncated: it ends within its directory");

  /// A game's place in the library's order, and in the file.
  struct DirectoryEntry {
    std::uint32_t order;
    std::uint64_t offset;
    std::uint32_t size;
  };
  std::vector<DirectoryEntry> games;
  for (std::uint64_t i = 0; i < capacity; ++i) {
    ByteReader entry(bytes.substr(kDirectoryAt + i * kDirectoryEntrySize));
    const auto flags = entry.read<std::uint32_t>();
    const auto order = entry.read<std::uint32_t>();
    const auto blocks = entry.read<std::uint32_t>();
    if ((flags & kLiveGame) == kLiveGame)
      games.push_back(
          {order, offset, std::uint32_t(std::min<std::uint64_t>(entry.read<std::uint32_t>(), blocks * kBlockSize))});
    offset += blocks * kBlockSize;  // deleted games keep their blocks
  }
  std::ranges::sort(games, {}, [](const DirectoryEntry& game) { return std::pair(game.order, game.offset); });
  const std::size_t lost =
      std::erase_if(games, [&](const DirectoryEntry& game) { return game.offset >= bytes.size(); });
  LibraryTags library;
  for (const auto& field : LibraryTags::kFields)
    library.set(field.tag, read_cbr_text(bytes.substr(field.at, field.size)));
  for (const DirectoryEntry& game : games)
    if (!sink(library.added_to(read_cbr(bytes.substr(game.offset, game.size), game.offset)))) return {};
  if (lost > 0) return fail("the CBL library is truncated: it lacks {} of its {} games", lost, lost + games.size());
  return {};
}

Result<> read_old_cbl(std::string_view bytes, std::optional<Encoding> encoding, const RecordSink& sink) {
  if (bytes.size() < kOldPayloadAt) return fail("the CBL library is truncated: it ends within its header");
  ByteReader header(bytes.substr(kOldCompressionAt));
  const bool compressed = header.read<std::uint32_t>() != 0;
  const auto size = header.read<std::uint32_t>();
  if (size > kLargestPayload)
    return fail("the CBL library unpacks to more than the limit of {} MiB", kLargestPayload >> 20);
  const std::string payload =
      compressed ? inflated(bytes.substr(kOldPayloadAt), size) : std::string(bytes.substr(kOldPayloadAt));

  ByteReader reader(payload);
  const Encoding text_encoding = encoding.value_or(Encoding::Gb18030);
  LibraryTags library;
  for (const std::string_view name : {"Library", "LibrarySource", "", "LibraryAuthor", "LibraryEmail"})
    if (const std::string_view value = take_string(reader); !name.empty())
      library.set(name, decode(value, text_encoding));
  reader.take(kTwoTimeStamps);
  const auto count = reader.read<std::uint32_t>();
  library.set("LibraryDescription", with_line_breaks(decode(take_string(reader), text_encoding)));
  if (reader.overran()) return fail("the CBL library is truncated or damaged: it ends before its first game");
  for (std::uint32_t i = 0; i < count; ++i) {
    const auto game_size = reader.read<std::uint32_t>();
    const std::uint64_t offset = payload.size() - reader.remaining();
    const std::string_view game = reader.take(game_size - 4);
    if (!game.empty() && !sink(library.added_to(OldCblGameReader(game, offset, text_encoding).read()))) return {};
    if (reader.overran() || game.empty())
      return fail("the CBL library is truncated or damaged: it ends at game {} of {}", i + 1, count);
  }
  return {};
}

}  // namespace chuhe
