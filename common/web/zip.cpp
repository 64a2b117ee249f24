// The layout is that of PKWARE's APPNOTE.TXT, section 4.3.
#include "common/web/zip.h"

#include <algorithm>

#include <zlib.h>

#include "common/core/bytes.h"

namespace chuhe::web {
namespace {

using std::uint16_t;
using std::uint32_t;
using std::uint64_t;

constexpr uint64_t kLargestArchive = 2'000'000'000;
constexpr uint16_t kDeflateVersion = 20;
constexpr uint16_t kZip64Version = 45;
constexpr uint16_t kUtf8Names = 1 << 11;
/// 1980-01-01, the first day that ZIP has. So the same games give the same bytes.
constexpr uint32_t kTimeAndDate = 0x21 << 16;
constexpr uint16_t kMostPlainEntries = 0xFFFF;

template <class... Fields>
void append_fields(std::string& bytes, Fields... fields) {
  (append_little_endian(bytes, fields), ...);
}

const Bytef* zlib_bytes(std::string_view bytes) { return reinterpret_cast<const Bytef*>(bytes.data()); }

Result<std::string> deflated(std::string_view bytes) {
  uLongf size = compressBound(bytes.size());
  std::string packed(size, '\0');
  if (compress(reinterpret_cast<Bytef*>(packed.data()), &size, zlib_bytes(bytes), bytes.size()) != Z_OK)
    return fail("there is not enough memory");
  // ZIP has the stream without zlib's header and checksum.
  return packed.substr(2, size - 6);
}

}  // namespace

Result<> ZipWriter::add(std::string_view name, std::string_view bytes) {
  if (uint64_t(files_.size()) + directory_.size() + bytes.size() > kLargestArchive)
    return fail("the ZIP archive would be larger than 2 GB; save fewer games at a time");
  const Result<std::string> packed = deflated(bytes);
  if (!packed) return fail(packed.error());
  std::string header;
  append_fields(header, kDeflateVersion, kUtf8Names, uint16_t(Z_DEFLATED), kTimeAndDate,
                uint32_t(crc32(0, zlib_bytes(bytes), uInt(bytes.size()))), uint32_t(packed->size()),
                uint32_t(bytes.size()), uint16_t(name.size()), uint16_t(0));

  directory_ += "PK\1\2";
  append_fields(directory_, kDeflateVersion);
  directory_ += header;
  // No comment, the first disk, no attributes, and where the file starts.
  append_fields(directory_, uint16_t(0), uint16_t(0), uint16_t(0), uint32_t(0), uint32_t(files_.size()));
  directory_ += name;
  files_.append("PK\3\4").append(header).append(name).append(*packed);
  ++count_;
  return {};
}

std::string ZipWriter::finish() && {
  const uint64_t start = files_.size();
  const uint64_t size = directory_.size();
  std::string archive = std::move(files_) + directory_;
  if (count_ >= kMostPlainEntries) {
    constexpr uint64_t kRestOfRecord = 44;
    archive += "PK\6\6";
    append_fields(archive, kRestOfRecord, kZip64Version, kZip64Version, uint32_t(0), uint32_t(0), count_, count_, size,
                  start);
    archive += "PK\6\7";
    append_fields(archive, uint32_t(0), start + size, uint32_t(1));
  }
  const auto count = uint16_t(std::min<uint64_t>(count_, kMostPlainEntries));
  archive += "PK\5\6";
  append_fields(archive, uint16_t(0), uint16_t(0), count, count, uint32_t(size), uint32_t(start), uint16_t(0));
  return archive;
}

}  // namespace chuhe::web
