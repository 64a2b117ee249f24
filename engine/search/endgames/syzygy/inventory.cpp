#include "engine/search/endgames/syzygy/inventory.h"

#include <algorithm>
#include <filesystem>
#include <set>

#include "common/core/files.h"
#include "common/core/strings.h"
#include "common/notation/fen.h"
#include "engine/search/endgames/syzygy/checksum.h"

namespace chuhe::engine::syzygy {
namespace {

namespace fs = std::filesystem;
using chess::PieceType;

/// Checksums are verified up to this total, smallest tables first. Reading more would keep the host waiting.
constexpr std::uintmax_t kMostSummedBytes = 128 << 20;

/// An .rtbw (WDL) or .rtbz (DTZ) file.
struct TableFile {
  std::string path;
  Material material;
  bool is_dtz;
  std::uintmax_t size;
};

std::string to_utf8(const fs::path& path) {
  const std::u8string text = path.u8string();
  return {text.begin(), text.end()};
}

/// Like Fathom, it takes the first file of each name.
Result<> list_tables(const std::string& folder, std::set<fs::path>& names, std::vector<TableFile>& files) {
  std::error_code error;
  for (fs::directory_iterator entry(std::u8string(folder.begin(), folder.end()), error), end; !error && entry != end;
       entry.increment(error)) {
    const fs::path& path = entry->path();
    const bool is_dtz = path.extension() == ".rtbz";
    const std::optional<Material> material = Material::parse(to_utf8(path.stem()));
    if (!material || (!is_dtz && path.extension() != ".rtbw") || !names.insert(path.filename()).second) continue;
    std::error_code unknown;
    const std::uintmax_t size = entry->file_size(unknown);
    files.push_back({to_utf8(path), *material, is_dtz, unknown ? 0 : size});
  }
  if (error) return fail("{}: {}", printable(folder), error.message());
  return {};
}

/// After the magic come a byte of flags, one of order (two if both sides have pawns), and a piece in each low nibble.
bool describes(std::string_view header, const Material& material) {
  const auto pawns = [&](Color color) { return material.counts[color][PieceType::Pawn] > 0; };
  Material stored;
  for (const char byte : header.substr(pawns(Color::White) && pawns(Color::Black) ? 7 : 6, material.pieces()))
    ++stored.counts[Color(byte >> 3 & 1)][PieceType(byte & 7)];
  return (header[4] >> 4 & 15) == material.pieces() &&
         std::ranges::is_permutation(stored.counts.items, material.counts.items);
}

Result<> check_table(const TableFile& table, bool sum) {
  const std::string name = printable(table.path);
  if (table.size % 64 != kChecksumBytes) return fail("{}: incomplete, or not a Syzygy table", name);
  const Result<FileHandle> file = open_file(table.path, "rb");
  if (!file) return fail(file.error());
  std::string bytes(sum ? table.size : 16, '\0');
  if (std::fread(bytes.data(), 1, bytes.size(), file->get()) != bytes.size()) return fail(system_error(table.path));
  if (!bytes.starts_with(table.is_dtz ? "\xD7\x66\x0C\xA5" : "\x71\xE8\x23\x5D"))
    return fail("{}: not a Syzygy table", name);
  if (!describes(bytes, table.material)) return fail("{}: damaged, or the table of another ending", name);
  if (sum && !has_right_checksum(bytes)) return fail("{}: damaged: its checksum is wrong", name);
  return {};
}

bool side_may_become(const chess::ByType<int>& from, const chess::ByType<int>& to) {
  int spare_pawns = from[PieceType::Pawn] - to[PieceType::Pawn];
  for (const PieceType type : {PieceType::Knight, PieceType::Bishop, PieceType::Rook, PieceType::Queen})
    spare_pawns -= std::max(to[type] - from[type], 0);
  return spare_pawns >= 0;
}

}  // namespace

std::optional<Material> Material::parse(std::string_view name) {
  const std::vector<std::string_view> sides = split(name, 'v');
  if (sides.size() != 2 || name.size() > kMostTablePieces + 1) return std::nullopt;
  Material material;
  for (const Color color : kColors) {
    for (const char letter : sides[int(color)]) {
      const chess::Piece piece = piece_from_fen_letter<Chess>(letter);
      if (!piece || piece.color() != Color::White) return std::nullopt;
      ++material.counts[color][piece.type()];
    }
    if (material.counts[color][PieceType::King] != 1) return std::nullopt;
  }
  return material;
}

Material Material::of(const Position<Chess>& pos) {
  Material material;
  for (const chess::Square square : chess::Squares{pos.occupied()})
    ++material.counts[pos.piece_on(square).color()][pos.piece_on(square).type()];
  return material;
}

int Material::pieces() const {
  int total = 0;
  for (const auto& side : counts.items)
    for (const int count : side.items) total += count;
  return total;
}

bool Material::may_become(const Material& other) const {
  return std::ranges::any_of(kColors, [&](Color color) {
    return side_may_become(counts[Color::White], other.counts[color]) &&
           side_may_become(counts[Color::Black], other.counts[~color]);
  });
}

Inventory take_inventory(std::string_view folders) {
  Inventory inventory;
  std::string list(folders);
  std::ranges::replace(list, ';', kFolderSeparator);
  std::set<fs::path> names;
  std::vector<TableFile> files;
  for (std::string_view folder : split(list, kFolderSeparator)) {
    folder = without_quotes(trim(folder));
    if (folder.empty()) continue;
    if (const Result<> listed = list_tables(std::string(folder), names, files); listed)
      inventory.folders.emplace_back(folder);
    else
      inventory.faults.push_back(listed.error());
  }

  std::ranges::sort(files, {}, [](const TableFile& table) { return std::tie(table.size, table.path); });
  std::uintmax_t bytes = 0;
  for (const TableFile& table : files) {
    bytes += table.size;
    if (const Result<> sound = check_table(table, table.size <= kLargestSummedFile && bytes <= kMostSummedBytes);
        !sound) {
      inventory.faults.push_back(sound.error());
      (table.is_dtz ? inventory.damaged_dtz_tables : inventory.damaged_wdl_tables).push_back(table.material);
    } else if (table.is_dtz) {
      ++inventory.dtz_count;
    } else {
      inventory.wdl_tables.push_back(table.material);
    }
  }
  return inventory;
}

}  // namespace chuhe::engine::syzygy
