#include "engine/play/library/bundle.h"

#include "common/core/strings.h"
#include "common/notation/coordinates.h"
#include "common/notation/fen_line.h"
#include "common/record/filter.h"
#include "common/record/reader.h"
#include "engine/play/library/json_members.h"

namespace chuhe::web_play {
namespace {

constexpr std::size_t kMaxFaults = 5;

/// Reads the files of a bundle, one after another.
class BundleReader {
 public:
  explicit BundleReader(bool has_many_files) : has_many_files_(has_many_files) {}

  bool is_full() const { return is_full_; }

  void read(const std::string& path, std::string_view bytes) {
    const std::string label = path.empty() ? tr("the pasted text") : printable(path);
    const std::string file_name = has_many_files_ ? printable(path.substr(path.rfind('/') + 1)) : "";
    const std::size_t before = opened_.chapters.size() + fault_count_;
    ByteSource source{std::string(bytes)};
    const Result<RecordFormat> format = read_records(source, path, {}, [&](RecordEntry&& entry) {
      is_full_ = opened_.chapters.size() == kMaxGames;
      if (is_full_) return false;
      for (const Fault& fault : entry.faults) note([&] { return describe(label, entry.index, fault); });
      // A copy drops the room that the reader reserved, which is half of the memory.
      if (entry.record) opened_.chapters.push_back({*entry.record, file_name, entry.has_errors()});
      return true;
    });
    if (!format)
      note([&] { return fmt::format("{}: {}", label, format.error().message); });
    else if (!is_full_ && opened_.chapters.size() + fault_count_ == before)
      note([&] { return tr("{}: it holds no game", label); });
  }

  Result<OpenedFiles> finish() {
    if (opened_.chapters.empty())
      return opened_.faults.empty() ? fail("there is no file to open") : fail(Error{opened_.faults[0]});
    if (fault_count_ > kMaxFaults) opened_.faults.push_back(tr("further faults: {}", fault_count_ - kMaxFaults));
    if (is_full_) opened_.faults.insert(opened_.faults.begin(), tr("only the first {} games are opened", kMaxGames));
    return std::move(opened_);
  }

 private:
  template <class Describe>
  void note(Describe describe_fault) {
    if (++fault_count_ <= kMaxFaults) opened_.faults.push_back(describe_fault());
  }

  bool has_many_files_;
  bool is_full_ = false;
  std::size_t fault_count_ = 0;
  OpenedFiles opened_;
};

template <Game G>
Result<AnyRecord> record_of(const Setup<G>& setup, std::span<const std::string_view> moves) {
  return Position<G>::from_setup(setup)
      .and_then([&](const Position<G>& start) { return play_moves(start, moves); })
      .map([&](const History<G>& game) {
        Record<G> record{.start = setup};
        for (int ply = 1; ply <= game.plies(); ++ply) record.tree.add(ply - 1, game.at(ply).last_move());
        return AnyRecord(std::move(record));
      });
}

}  // namespace

Result<OpenedFiles> read_bundle(std::string_view bundle) {
  const std::size_t line_end = std::min(bundle.find('\n'), bundle.size());
  const json::value files = parse_json(bundle.substr(0, line_end));
  bundle.remove_prefix(std::min(line_end + 1, bundle.size()));
  BundleReader reader(array_of(files).size() > 1);
  for (const json::value& file : array_of(files)) {
    const std::string path = text_of(element_of(file, 0));
    const auto size = std::size_t(number_of(element_of(file, 1), std::ssize(bundle) + 1));
    if (size > bundle.size()) return fail("{}: the file is cut short", printable(path));
    if (!reader.is_full()) reader.read(path, bundle.substr(0, size));
    bundle.remove_prefix(size);
  }
  return reader.finish();
}

std::string bundle_of(std::string_view name, std::string_view bytes) {
  json::array files;
  files.emplace_back(json::array{printable(name), bytes.size()});
  return json::serialize(files).append("\n").append(bytes);
}

Result<AnyRecord> record_from_fen(std::string_view text) {
  const FenLine line = find_fen_line(text).value_or(FenLine{.fen = text});
  return parse_any_setup(line.fen).and_then([&](const AnySetup& any) {
    return std::visit([&](const auto& setup) { return record_of(setup, split_words(line.after)); }, any);
  });
}

}  // namespace chuhe::web_play
