#include "common/record/pgn/parts.h"

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <deque>
#include <mutex>

#include "common/record/pgn/reader.h"

namespace chuhe {
namespace {

/// A guess that needs more blocks is dropped. Otherwise each part of a huge game would be parsed to the game's end.
constexpr std::size_t kMostGuessedBlocks = 6;

/// The blocks of a text that some parser may still need. Each is decoded by the first thread that asks for it.
class SharedBlocks {
 public:
  struct Block {
    TextBlock raw;
    std::once_flag decoding;
    DecodedText decoded;
  };

  SharedBlocks(ByteSource& source, std::optional<Encoding> encoding) : stream_(source, encoding) {}

  /// Null if the text ends before the block, or if it has been dropped.
  std::shared_ptr<const Block> get(std::size_t index) {
    const std::shared_ptr<Block> block = find(index);
    if (block) std::call_once(block->decoding, [&] { std::exchange(block->raw, {}).append_to(block->decoded); });
    return block;
  }

  bool is_dropped(std::size_t index) const { return index < first_; }

  void drop_before(std::size_t index) {
    const std::lock_guard lock(mutex_);
    for (; first_ < index && !blocks_.empty(); ++first_) blocks_.pop_front();
  }

 private:
  std::shared_ptr<Block> find(std::size_t index) {
    const std::lock_guard lock(mutex_);
    while (first_ + blocks_.size() <= index) {
      std::optional<TextBlock> raw = stream_.next_block();
      if (!raw) return nullptr;
      blocks_.emplace_back(std::make_shared<Block>())->raw = std::move(*raw);
    }
    return is_dropped(index) ? nullptr : blocks_[index - first_];
  }

  std::mutex mutex_;
  TextStream stream_;
  std::deque<std::shared_ptr<Block>> blocks_;
  std::atomic<std::size_t> first_ = 0;  // changes only under the mutex
};

/// Where a part is in the text: it is the `index`th of the `count` that its block has.
struct PartPlace {
  std::size_t block;
  std::size_t index;
  std::size_t count;
};

/// A parser's state between two games. Two parsers in the same one go on to read the same games.
struct GameStart {
  std::size_t next_block;
  PgnParser::Context context;
  std::uint64_t line;  ///< by the parser's own count

  /// It grows along the text.
  std::pair<std::size_t, std::int64_t> position() const { return {next_block, -std::int64_t(context.text_ahead)}; }
};

struct PartGame {
  RecordEntry entry;
  bool has_tags;
};

/// A parser that starts at some part of the text. It only guesses, until it is told to lead.
class PartParser {
 public:
  PartParser(SharedBlocks& blocks, const ReadOptions& options, PartPlace start, bool follows_damage)
      : blocks_(blocks),
        options_(options),
        start_(start),
        follows_damage_(follows_damage),
        parser_(PgnScanner([this](DecodedText& window) { return supply(window); }), options) {}

  /// From now on its games count, and its lines are off by `line_shift`.
  void lead(std::uint64_t line_shift) {
    leads_ = true;
    line_shift_ = line_shift;
  }
  std::uint64_t line_shift() const { return line_shift_; }

  bool has_ended() const { return has_ended_; }
  /// Whether it was refused some of the text, which spoils a guess.
  bool was_cut_off() const { return was_cut_off_; }
  bool is_past(PartPlace part) const {
    const std::size_t block = part.block - start_.block;
    if (block + 1 >= block_starts_.size()) return false;
    const std::int64_t size = block_starts_[block + 1] - block_starts_[block];
    return std::int64_t(parser_.offset()) >
           block_starts_[block] + size * std::int64_t(part.index + 1) / std::int64_t(part.count);
  }

  GameStart game_start() {
    PgnParser::Context context = parser_.context();
    return {next_block(), std::move(context), parser_.line()};
  }

  void skip_game() {
    PgnGame game;
    has_ended_ = !parser_.parse(game);
  }
  void read_game(std::vector<PartGame>& games) {
    PgnGame game;
    has_ended_ = !parser_.parse(game);
    if (has_ended_) return;
    games.push_back({to_entry(game, options_), game.has_pgn_tags});
    games.back().entry.encoding = parser_.encoding();
  }

 private:
  std::size_t next_block() const { return start_.block + block_starts_.size() - 1; }

  bool supply(DecodedText& window) {
    const std::size_t index = next_block();
    if (leads_ && index > kMostGuessedBlocks) blocks_.drop_before(index - kMostGuessedBlocks);
    const bool is_too_far = !leads_ && index >= start_.block + kMostGuessedBlocks;
    const auto block = is_too_far ? nullptr : blocks_.get(index);
    if (!block) {
      was_cut_off_ = is_too_far || blocks_.is_dropped(index);
      return false;
    }
    const std::string_view text = block->decoded.text;
    std::size_t skipped = 0;
    if (index == start_.block) {
      skipped = text.size() * start_.index / start_.count;
      while (skipped < text.size() && (text[skipped] & 0xC0) == 0x80) ++skipped;
      block_starts_[0] = -std::int64_t(skipped);
      window.damaged = follows_damage_;
    }
    block_starts_.push_back(block_starts_.back() + std::int64_t(text.size()));
    window.text += text.substr(skipped);
    window.encoding = block->decoded.encoding;
    window.damaged |= block->decoded.damaged;
    return true;
  }

  SharedBlocks& blocks_;
  const ReadOptions& options_;
  PartPlace start_;
  bool follows_damage_;
  PgnParser parser_;
  std::vector<std::int64_t> block_starts_ = {0};  // as the parser's offsets, of the blocks taken and of the next
  std::uint64_t line_shift_ = 0;
  bool leads_ = false;
  bool has_ended_ = false;
  bool was_cut_off_ = false;
};

/// What a part has, if its parser is right.
struct PartGuess {
  std::unique_ptr<PartParser> parser;
  std::vector<GameStart> starts;  ///< of each game, and of the text's end
  std::vector<PartGame> games;

  std::optional<std::size_t> find(const GameStart& start) const {
    const auto found = std::ranges::lower_bound(starts, start.position(), {}, &GameStart::position);
    if (found == starts.end() || found->next_block != start.next_block || found->context != start.context) return {};
    return found - starts.begin();
  }
};

void shift_line(FilePlace& place, std::uint64_t shift) {
  if (place.number != 0) place.number += shift;
}

}  // namespace

class PgnParts::Reading {
 public:
  Reading(ByteSource& source, const ReadOptions& options, std::size_t parts_per_block)
      : source_(source),
        options_(options),
        parts_per_block_(parts_per_block),
        blocks_(source, options.encoding),
        leader_(std::make_unique<PartParser>(blocks_, options_, place_of(0), false)) {
    leader_->lead(0);
  }

  std::optional<std::vector<RecordEntry>> read(std::size_t part, unsigned threads) {
    // Neighbouring parts share a block. Unless it is decoded beforehand, their threads wait for each other.
    blocks_.get(place_of(part + threads).block + 1);
    PartGuess guess = part == 0 ? PartGuess() : guess_at(place_of(part));
    std::unique_lock lock(mutex_);
    turn_changed_.wait(lock, [&] { return turn_ == part || is_over_; });
    if (is_over_) return std::nullopt;
    std::vector<RecordEntry> entries = settle(place_of(part), guess);
    is_over_ = leader_->has_ended();
    ++turn_;
    lock.unlock();
    turn_changed_.notify_all();
    return entries;
  }

  /// Lets go of the threads that wait for a part that will never be read.
  void abandon() {
    const std::lock_guard lock(mutex_);
    is_over_ = true;
    turn_changed_.notify_all();
  }

  Result<RecordFormat> format(std::string_view path) const {
    return check_end_of_text(source_, games_ > 0).map([&] { return format_of_text(has_tags_, path); });
  }

 private:
  PartPlace place_of(std::size_t part) const {
    return {part / parts_per_block_, part % parts_per_block_, parts_per_block_};
  }

  PartGuess guess_at(PartPlace part) {
    PartGuess guess{std::make_unique<PartParser>(blocks_, options_, part, has_damage_)};
    PartParser& parser = *guess.parser;
    parser.skip_game();
    while (!parser.has_ended() && !parser.is_past(part)) {
      guess.starts.push_back(parser.game_start());
      parser.read_game(guess.games);
    }
    if (parser.was_cut_off()) return {};
    return guess;
  }

  std::vector<RecordEntry> settle(PartPlace part, PartGuess& guess) {
    blocks_.drop_before(part.block);
    std::vector<RecordEntry> entries;
    entries.reserve(guess.games.size() + 1);
    while (!leader_->has_ended() && !leader_->is_past(part)) {
      const GameStart start = leader_->game_start();
      if (start.context.damaged) has_damage_ = true;
      if (const std::optional<std::size_t> first = guess.find(start)) {
        guess.parser->lead(start.line + leader_->line_shift() - guess.starts[*first].line);
        std::swap(leader_, guess.parser);
        accept(std::span(guess.games).subspan(*first), entries);
        break;
      }
      std::vector<PartGame> games;
      leader_->read_game(games);
      accept(games, entries);
    }
    return entries;
  }

  /// Gives the leader's games their places in the whole text.
  void accept(std::span<PartGame> games, std::vector<RecordEntry>& entries) {
    for (PartGame& game : games) {
      RecordEntry& entry = entries.emplace_back(std::move(game.entry));
      entry.index = ++games_;
      shift_line(entry.place, leader_->line_shift());
      for (Fault& fault : entry.faults) shift_line(fault.place, leader_->line_shift());
      has_tags_ |= game.has_tags;
    }
  }

  const ByteSource& source_;
  const ReadOptions options_;
  const std::size_t parts_per_block_;
  SharedBlocks blocks_;
  std::atomic<bool> has_damage_ = false;

  // The rest belongs to the part whose turn it is.
  std::mutex mutex_;
  std::condition_variable turn_changed_;
  std::size_t turn_ = 0;
  bool is_over_ = false;
  std::unique_ptr<PartParser> leader_;
  std::size_t games_ = 0;
  bool has_tags_ = false;
};

PgnParts::PgnParts(ByteSource& source, const ReadOptions& options, std::size_t parts_per_block)
    : reading_(std::make_unique<Reading>(source, options, parts_per_block)) {}

PgnParts::~PgnParts() = default;

std::optional<std::vector<RecordEntry>> PgnParts::read(std::size_t part, unsigned threads) {
  try {
    return reading_->read(part, threads);
  } catch (...) {
    reading_->abandon();
    throw;
  }
}

Result<RecordFormat> PgnParts::format(std::string_view path) const { return reading_->format(path); }

}  // namespace chuhe
