// Books, networks, training data and bitmaps. Checksums are made right, so that the fields behind them are reached.

#include <algorithm>
#include <utility>

#include "bookmaker/cli/commands.h"
#include "bookmaker/formats/edit_log.h"
#include "common/book/book.h"
#include "common/book/eleeye.h"
#include "common/book/polyglot.h"
#include "common/book/text.h"
#include "common/core/bytes.h"
#include "common/core/checksum.h"
#include "engine/eval/evaluator.h"
#include "engine/train/data/shard.h"
#include "engine/train/nnue/wdl_fit.h"
#include "fen2bmp/formats/bmp.h"
#include "fen2bmp/formats/classic.h"
#include "tests/engine/eval/random_network.h"
#include "tests/fuzz/harness.h"
#include "tests/support/positions.h"

namespace chuhe::fuzz {
namespace {

template <Game G>
bool probe_book(std::string_view bytes) {
  const auto book = book::Book<G>::view(bytes);
  if (!is_sound(book)) return false;
  std::string written;
  for (std::size_t i = 0; i < book->size(); ++i) book::Format<G>::append(written, book->entry(i));
  require_equal(written, bytes, "a book's entries write back");
  for (const auto& first : book->probe(Position<G>::start())) {
    const Position<G> pos = Position<G>::start().after(first.move);
    for (const auto& reply : book->probe(pos)) require(pos.is_legal(reply.move), "a book move is legal");
  }
  return true;
}

bool read_book(std::string_view bytes) {
  if (!probe_book<Xiangqi>(bytes) && !probe_book<Chess>(bytes)) return false;
  const std::string path = as_file("book", bytes);
  return run_command(bookmaker::tree_command(), {path, "--depth", "4"}) &&
         run_command(bookmaker::info_command(), {path, "--gaps", "0"});
}

template <Game G>
bool probe_text_book(std::string_view bytes) {
  const auto entries = book::read_text_book<G>(bytes, "book");
  if (!is_sound(entries)) return false;
  const auto book = book::Book<G>::parse(book::to_book_bytes(*entries));
  require(book.has_value(), "a text book makes a sound one");
  for (const book::TextEntry<G>& entry : *entries)
    require(std::ranges::count(book->probe(entry.position), entry.move, &book::BookMove<G>::move) == 1,
            "a text book's move is found");
  return true;
}

bool read_book_text(std::string_view bytes) {
  const bool sound = probe_text_book<Xiangqi>(bytes) || probe_text_book<Chess>(bytes);
  return run_command(bookmaker::probe_command(), {as_file("book", bytes)}) && sound;
}

bool read_book_edits(std::string_view text) {
  using Log = bookmaker::EditLog<Xiangqi>;
  const Result<Log> log = Log::parse(text, "edits");
  if (!is_sound(log)) return false;
  const Result<Log> again = Log::parse(log->text(), "edits");
  require(again && again->size() == log->size(), "edits read back");
  bookmaker::BookFile<Xiangqi> book(book::BookKind::Dat);
  log->apply(book);
  return true;
}

Seeds book_text_seeds() {
  return {"h2e2 30 rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w - - 0 1\r\n",
          "move,weight,fen\n车九进九,5,\"4k4/9/9/9/9/9/9/9/9/R2K5 w\" # check\n", "O-O 1 4k3/8/8/8/8/8/8/4K2R w K -"};
}

Seeds book_edits_seeds() {
  return {"version 1\n# mine\na0a9 5 4k4/9/9/9/9/9/9/9/9/R2K5 w\ni0i9 removed 4k4/9/9/9/9/9/9/9/9/5K2R w\n"};
}

std::size_t network_header_size(std::string_view network) { return network.size() > 8 && network[8] == 1 ? 40 : 68; }

/// An input is a network's header, a weight, and the network's last values. The weight stands for all between them.
std::string expanded_network(std::string_view input) {
  constexpr std::size_t kDenseBytes = 17 * 32 + 16 * 7;
  ByteReader reader(input);
  std::string bytes(reader.take(network_header_size(input)));
  ByteReader shape(std::string_view(bytes).substr(std::min<std::size_t>(bytes.size(), 24)));
  const std::uint64_t inputs = shape.read<std::uint32_t>() % 65'536;
  const std::uint64_t width = shape.read<std::uint32_t>() % 256;
  const std::uint64_t buckets = shape.read<std::uint32_t>() % 256;
  shape.take(4);
  const std::uint64_t attacks = shape.read<std::uint32_t>() % 65'536;
  const std::size_t size = bytes.size() + 2 * (inputs + 1 + 2 * buckets) * width + 4 * buckets +
                           (attacks > 0 ? 64 * attacks + kDenseBytes : 0);
  const std::string_view weight = reader.take(2);
  if (reader.overran() || size > 1 << 21) return std::string(input);
  while (bytes.size() + reader.remaining() < size) bytes += weight;
  bytes += reader.take(reader.remaining());
  append_little_endian(bytes, crc32(bytes));
  return bytes;
}

template <Game G>
bool evaluate_with(std::string_view bytes) {
  Result<engine::Network> network = engine::parse_network<G>(bytes);
  if (!is_sound(network)) return false;
  static const auto positions = test::sample_positions<G>(100);
  engine::EvaluationSettings settings{.network = std::make_shared<const engine::Network>(std::move(*network))};
  for (const Position<G>& pos : {positions.front(), positions.back()}) {
    std::optional<int> first;
    for (const engine::Kernels* kernels : engine::available_kernels()) {
      settings.kernels = kernels;
      const int score = engine::evaluate(pos, settings);
      require(score == first.value_or(score), "the kernels agree");
      first = score;
    }
  }
  return true;
}

bool read_network(std::string_view input) {
  const std::string bytes = expanded_network(input);
  return evaluate_with<Xiangqi>(bytes) || evaluate_with<Chess>(bytes);
}

Seeds network_seeds() {
  constexpr std::size_t kOutputLayer = 2 * 2 * 64 + 4;
  Seeds seeds;
  for (const std::string& bytes : {stored("xiangqi.net"), stored("chess.net")})
    seeds.push_back(bytes.substr(0, network_header_size(bytes) + 2) +
                    bytes.substr(bytes.size() - 4 - kOutputLayer, kOutputLayer));
  const std::string bytes = to_bytes(*test::random_network<Xiangqi>(64, 30, true));
  seeds.push_back(bytes.substr(0, network_header_size(bytes) + 2) + bytes.substr(bytes.size() - 4 - 512, 512));
  return seeds;
}

std::string with_sound_frames(std::string_view shard) {
  constexpr std::size_t kShardHeader = 32;
  ByteReader reader(shard);
  std::string bytes(reader.take(kShardHeader));
  while (reader.remaining() > 0) {
    const auto length = reader.read<std::uint16_t>();
    reader.take(6);
    const std::string_view body = reader.take(length);
    append_little_endian(bytes, std::uint16_t(body.size()));
    append_little_endian(bytes, std::uint16_t(~body.size()));
    append_little_endian(bytes, crc32(body));
    bytes += body;
  }
  return bytes;
}

template <Game G>
bool resume_shard(std::string_view bytes) {
  const std::string path = as_file("a.shard", bytes);
  std::optional<train::ScoredGame<G>> last;
  train::WdlFit fit;
  const auto visit = [&](const train::ScoredGame<G>& game) { fit.add(last.emplace(game)); };
  const auto found = train::read_shard<G>(path, visit);
  if (!is_sound(found)) return false;
  for (const Error& damage : found->damage) require_message(damage.message);
  if (!last || !found->damage.empty()) return false;
  const train::ScoredGame<G> added = *std::exchange(last, std::nullopt);
  require(is_sound(train::ShardWriter<G>::open(path, found->settings_hash).value().append(added)), "a game is added");
  const train::ShardSummary grown = train::read_shard<G>(path, visit).value();
  require(grown.games == found->games + 1 && grown.damage.empty() && last->moves == added.moves, "a shard goes on");
  return true;
}

bool read_training_data(std::string_view input) {
  const auto resume = [](std::string_view bytes) { return resume_shard<Xiangqi>(bytes) || resume_shard<Chess>(bytes); };
  return resume(input) || resume(with_sound_frames(input));
}

constexpr int kTileWidth = 5;
constexpr int kTileHeight = 3;

bool read_tile(std::string_view bytes) {
  const auto image = fen2bmp::read_bmp(bytes, kTileWidth, kTileHeight);
  if (!is_sound(image)) return false;
  require(fen2bmp::read_bmp(fen2bmp::write_bmp(*image), kTileWidth, kTileHeight).value().pixels == image->pixels,
          "a bitmap reads back");
  return true;
}

Seeds tile_seeds() {
  const draw::Image image(kTileWidth, kTileHeight);
  return {fen2bmp::write_bmp(image), fen2bmp::write_bmp(image, fen2bmp::kClassicPalette)};
}

}  // namespace

Targets binary_targets() {
  return {{"books", read_book, [] { return Seeds{stored("xiangqi.dat"), stored("chess.bin")}; }},
          {"text-book", read_book_text, book_text_seeds},
          {"book-edits", read_book_edits, book_edits_seeds},
          {"network", read_network, network_seeds},
          {"shard", read_training_data, [] { return Seeds{stored("xiangqi.shard"), stored("chess.shard")}; }},
          {"bmp", read_tile, tile_seeds}};
}

}  // namespace chuhe::fuzz
