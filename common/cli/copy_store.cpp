#include "common/cli/copy_store.h"

#include <cstring>
#include <utility>

#include "common/core/bytes.h"

// The packed form never outlives the process, so it holds values as they lie in memory.
namespace chuhe::cli {
namespace {

constexpr std::size_t kMostBytesBuffered = 4 << 20;

template <class T>
  requires std::is_trivially_copyable_v<T>
void pack_value(std::string& bytes, const T& value) {
  bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
}

template <class T>
T unpack_value(ByteReader& reader) {
  T value{};
  const std::string_view bytes = reader.take(sizeof value);
  std::memcpy(static_cast<void*>(&value), bytes.data(), bytes.size());
  return value;
}

template <class Text>
void pack_text(std::string& bytes, const Text& text) {
  pack_value(bytes, std::uint32_t(text.size()));
  bytes.append(text.begin(), text.end());
}

template <class Text = std::string>
Text unpack_text(ByteReader& reader) {
  const std::string_view text = reader.take(unpack_value<std::uint32_t>(reader));
  return Text(text.begin(), text.end());
}

template <Game G>
void pack_record(std::string& bytes, const Record<G>& record) {
  pack_value(bytes, record.result);
  pack_value(bytes, record.start);
  pack_value(bytes, std::uint32_t(record.tags.end() - record.tags.begin()));
  for (const Tag& tag : record.tags) {
    pack_text(bytes, tag.name);
    pack_text(bytes, tag.value);
  }
  const auto& tree = record.tree;
  const auto count = NodeId(tree.move_count());
  NodeId unbranched = 0;  // these need no parent, and in most games they are all
  while (unbranched < count && tree.parent(unbranched + 1) == unbranched) ++unbranched;
  pack_value(bytes, count);
  pack_value(bytes, unbranched);
  for (NodeId node = 1; node <= count; ++node) {
    if (node > unbranched) pack_value(bytes, tree.parent(node));
    pack_value(bytes, tree.move(node));
  }
  for (NodeId node = kRoot; node <= count; ++node) {
    if (!tree.is_annotated(node)) continue;
    pack_value(bytes, node);
    pack_text(bytes, tree.annotation(node).comment);
    pack_text(bytes, tree.annotation(node).preface);
    pack_text(bytes, tree.annotation(node).glyphs);
  }
}

template <Game G>
Record<G> unpack_record(ByteReader& reader) {
  Record<G> record{.result = unpack_value<Outcome>(reader), .start = unpack_value<Setup<G>>(reader)};
  for (auto tags = unpack_value<std::uint32_t>(reader); tags > 0; --tags)
    record.tags.add({unpack_text(reader), unpack_text(reader)});
  const auto count = unpack_value<NodeId>(reader);
  const auto unbranched = unpack_value<NodeId>(reader);
  for (NodeId node = 1; node <= count; ++node) {
    const NodeId parent = node > unbranched ? unpack_value<NodeId>(reader) : node - 1;
    record.tree.add(parent, unpack_value<typename G::Move>(reader));
  }
  while (reader.remaining() > 0) {
    Annotation& annotation = record.tree.annotate(unpack_value<NodeId>(reader));
    annotation = {unpack_text(reader), unpack_text(reader), unpack_text<std::vector<std::uint8_t>>(reader)};
  }
  return record;
}

/// What is packed in front of a game: where it was read, and how it was written.
struct CopyOrigin {
  std::size_t file;
  FilePlace place;
  std::size_t index;
  std::optional<Notation> notation;
  std::optional<Encoding> encoding;
  bool is_chess;
};

CopyStore::Copy unpack_copy(std::string_view bytes) {
  ByteReader reader(bytes);
  const auto origin = unpack_value<CopyOrigin>(reader);
  return {origin.file,
          {.record = origin.is_chess ? AnyRecord(unpack_record<Chess>(reader)) : unpack_record<Xiangqi>(reader),
           .place = origin.place,
           .index = origin.index,
           .notation = origin.notation,
           .encoding = origin.encoding}};
}

}  // namespace

std::string CopyStore::pack(std::size_t file, const RecordEntry& entry) {
  std::string bytes;
  pack_value(bytes, CopyOrigin{file, entry.place, entry.index, entry.notation, entry.encoding,
                               std::holds_alternative<Record<Chess>>(*entry.record)});
  std::visit([&](const auto& record) { pack_record(bytes, record); }, *entry.record);
  return bytes;
}

Result<CopyStore::Id> CopyStore::add(std::uint64_t key, std::string_view packed) {
  if (buffer_.size() > kMostBytesBuffered)
    if (const Result<> spilled = spill(); !spilled) return fail(spilled.error());
  buffer_ += packed;
  const Id id = slots_.size();
  slots_.push_back({spilled_ + buffer_.size()});
  const Id earlier = std::exchange(last_copies_[key], id);
  if (earlier == kNone) return id;
  slots_[earlier].next = id;
  return kNone;
}

Result<> CopyStore::spill() {
  if (!file_) {
    Result<TemporaryFile> file = TemporaryFile::create("");
    if (!file) return fail(file.error());
    file_.emplace(std::move(*file)).drop_name();
  }
  return file_->append(std::as_bytes(std::span(buffer_))).map([&] {
    spilled_ += buffer_.size();
    buffer_.clear();
  });
}

Result<CopyStore::Copy> CopyStore::get(Id id) const {
  const std::uint64_t start = slots_[id - 1].end;
  const std::size_t size = slots_[id].end - start;
  if (start >= spilled_) return unpack_copy(std::string_view(buffer_).substr(start - spilled_, size));
  std::string bytes(size, '\0');
  const Result<std::size_t> count = file_->read(start, std::as_writable_bytes(std::span(bytes)));
  if (!count) return fail(count.error());
  if (*count != size) return fail("{}: the temporary file was cut short", file_->path());
  return unpack_copy(bytes);
}

}  // namespace chuhe::cli
