#include "common/cli/copy_store.h"

#include <cstring>
#include <utility>

#include "common/collection/database/packed_record.h"

namespace chuhe::cli {
namespace {

constexpr std::size_t kMostBytesBuffered = 4 << 20;

/// What is packed in front of a game: where it was read, and how it was written. It never outlives the process, so it
/// is packed as it lies in memory.
struct CopyOrigin {
  std::size_t file;
  FilePlace place;
  std::size_t index;
  std::optional<Notation> notation;
  std::optional<Encoding> encoding;
};
static_assert(std::is_trivially_copyable_v<CopyOrigin>);

Result<CopyStore::Copy> unpack_copy(std::string_view bytes) {
  CopyOrigin origin{};
  std::memcpy(static_cast<void*>(&origin), bytes.data(), sizeof origin);
  std::optional<AnyRecord> record = collection::unpack_record(bytes.substr(sizeof origin));
  if (!record) return fail("game {} came back damaged from the temporary file", origin.index);
  return CopyStore::Copy{origin.file,
                         {std::move(record), {}, origin.place, origin.index, origin.notation, origin.encoding}};
}

}  // namespace

std::string CopyStore::pack(std::size_t file, const RecordEntry& entry) {
  const CopyOrigin origin{file, entry.place, entry.index, entry.notation, entry.encoding};
  return std::string(reinterpret_cast<const char*>(&origin), sizeof origin) + collection::pack_record(*entry.record);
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
