#include "engine/train/data/shard.h"

#include <filesystem>

#include "common/core/checksum.h"
#include "common/core/translation.h"
#include "common/notation/fen.h"
#include "common/system/file_system.h"
#include "engine/eval/nnue/file_header.h"

namespace chuhe::train {
namespace {

constexpr engine::FileFormat kShardFile{"CHUHEDAT", msg("shard"), 2};
constexpr std::size_t kMaxShardBytes = 1 << 30;

template <Game G>
std::string to_record(const ScoredGame<G>& game) {
  const std::string fen = to_fen(game.start);
  std::string body = {char(game.outcome), char(fen.size())};
  body += fen;
  for (const ScoredMove<G>& scored : game.moves) {
    append_little_endian(body, scored.move.bits());
    append_little_endian(body, scored.score);
  }
  std::string record;
  append_little_endian(record, std::uint16_t(body.size()));
  append_little_endian(record, std::uint16_t(~body.size()));
  append_little_endian(record, crc32(body));
  return record + body;
}

template <Game G>
Result<ScoredGame<G>> parse_game(std::string_view body, std::uint32_t checksum) {
  if (crc32(body) != checksum) return fail("its checksum is wrong");
  ByteReader reader(body);
  const auto outcome = reader.read<std::uint8_t>();
  const Result<Position<G>> start = parse_position<G>(reader.take(reader.read<std::uint8_t>()));
  if (!start) return fail(start.error());
  if (outcome > int(Outcome::Draw) || reader.remaining() % 4 != 0) return fail("it is malformed");

  ScoredGame<G> game{*start, Outcome(outcome)};
  for (Position<G> pos = *start; reader.remaining() > 0;) {
    const auto move = G::Move::from_bits(reader.read<std::uint16_t>());
    if (!pos.is_legal(move)) return fail("its move {} is illegal", game.moves.size() + 1);
    game.moves.push_back({move, reader.read<std::int16_t>()});
    pos = pos.after(move);
  }
  return game;
}

}  // namespace

template <Game G>
Result<ShardSummary> read_shard(const std::string& path, const std::function<void(const ScoredGame<G>&)>& visit) {
  const Result<std::string> bytes = read_file(path, kMaxShardBytes);
  if (!bytes) return fail(bytes.error());
  ShardSummary summary;
  for (engine::FileFormat format = kShardFile; format.version > 0; --format.version)
    if (file_header(format, G::kName).starts_with(*bytes)) return summary;  // cut short in its header
  ByteReader reader(*bytes);
  if (const auto header = read_file_header(reader, kShardFile, G::kName); !header)
    return fail("{}: {}", printable(path), header.error().message);
  summary.settings_hash = reader.read<std::uint64_t>();

  while (!reader.overran()) {
    const std::size_t offset = summary.whole_bytes = bytes->size() - reader.remaining();
    const auto note = [&](std::string_view what) {
      summary.damage.push_back({tr("{}: the game at byte {} is damaged: {}", printable(path), offset, what)});
    };
    const auto length = reader.read<std::uint16_t>();
    const auto complement = reader.read<std::uint16_t>();
    const auto checksum = reader.read<std::uint32_t>();
    if (bytes->find_first_not_of('\0', offset) == std::string::npos) break;  // as a power cut leaves a file
    if (!reader.overran() && (length ^ complement) != 0xFFFF) {
      note(tr("its length is wrong, so the rest of the file is lost"));
      break;
    }
    const std::string_view body = reader.take(length);
    if (reader.overran()) break;
    if (const Result<ScoredGame<G>> game = parse_game<G>(body, checksum)) {
      visit(*game);
      ++summary.games;
    } else {
      note(game.error().message);
    }
  }
  return summary;
}

template <Game G>
Result<ShardWriter<G>> ShardWriter<G>::open(const std::string& path, std::uint64_t settings_hash) {
  Result<FileHandle> file = open_file(path, "ab");
  if (!file) return fail(file.error());
  if (!try_lock_file(file->get()))
    return fail("{}: another process is writing it; choose another seed", printable(path));
  const Result<ShardSummary> found = read_shard<G>(path, [](const ScoredGame<G>&) {});
  if (!found) return fail(found.error());
  if (!found->damage.empty())
    return fail("{}; move the file away to have it played again", found->damage.front().message);
  if (found->games > 0 && found->settings_hash != settings_hash)
    return fail("{}: made with other settings or another network; choose another seed or folder", printable(path));
  std::error_code error;
  std::filesystem::resize_file(path, found->games > 0 ? found->whole_bytes : 0, error);
  if (error) return fail("{}: {}", printable(path), translate(error.message()));

  ShardWriter writer(path, *std::move(file));
  writer.games_ = found->games;
  if (found->games > 0) return writer;
  std::string header = file_header(kShardFile, G::kName);
  append_little_endian(header, settings_hash);
  if (const Result<> written = writer.write(header); !written) return fail(written.error());
  return writer;
}

template <Game G>
Result<> ShardWriter<G>::append(const ScoredGame<G>& game) {
  return write(to_record(game)).map([&] { ++games_; });
}

template <Game G>
Result<> ShardWriter<G>::write(std::string_view bytes) {
  if (std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) != bytes.size() || std::fflush(file_.get()) != 0)
    return fail(system_error(path_));
  if (is_deleted(file_.get()))
    return fail("{}: it was deleted or replaced while it was being written", printable(path_));
  return {};
}

template Result<ShardSummary> read_shard<Xiangqi>(const std::string&,
                                                  const std::function<void(const ScoredGame<Xiangqi>&)>&);
template Result<ShardSummary> read_shard<Chess>(const std::string&,
                                                const std::function<void(const ScoredGame<Chess>&)>&);
template class ShardWriter<Xiangqi>;
template class ShardWriter<Chess>;

}  // namespace chuhe::train
