#include "tests/common/record/reading.h"

#include <stdexcept>

namespace chuhe::test {
namespace {

template <class Move>
std::string outline_of(const MoveTree<Move>& tree) {
  const auto braced = [](const std::string& text) { return text.empty() ? "" : '{' + text + "} "; };
  const auto branches = [&](NodeId node) { return tree.next_sibling(tree.first_child(tree.parent(node))) != kNoNode; };
  std::string text = braced(tree.annotation(kRoot).comment);
  for (NodeId node = tree.next(kRoot); node != kNoNode; node = tree.next(node)) {
    const Annotation& annotation = tree.annotation(node);
    text += (branches(node) ? "[" : "") + braced(annotation.preface) + tree.move(node).name() + ' ';
    for (const int glyph : annotation.glyphs) text += fmt::format("${} ", glyph);
    text += braced(annotation.comment);
    if (tree.first_child(node) != kNoNode) continue;
    for (NodeId ended = node; ended != kRoot; ended = tree.parent(ended)) {
      if (branches(ended)) text.insert(text.size() - 1, "]");
      if (tree.next_sibling(ended) != kNoNode) break;
    }
  }
  return text.substr(0, text.size() - 1);
}

}  // namespace

const Record<Xiangqi>& Reading::record(std::size_t index) const {
  if (index >= entries.size() || !entries[index].record) throw std::runtime_error("no such game: " + faults());
  return std::get<Record<Xiangqi>>(*entries[index].record);
}

std::string Reading::outlines() const {
  std::string text;
  for (const RecordEntry& entry : entries)
    text += (entry.index > 1 ? " | " : "") + (entry.record ? outline(*entry.record) : "rejected");
  return text;
}

std::string Reading::faults() const {
  std::string text;
  for (const RecordEntry& entry : entries)
    for (const Fault& fault : entry.faults) text += describe("f", entry.index, fault) + '\n';
  return text + error;
}

Reading read(std::string bytes, std::string_view path) {
  Reading reading;
  ByteSource source(std::move(bytes));
  const auto format = read_records(source, path, {}, [&](RecordEntry&& entry) {
    reading.entries.push_back(std::move(entry));
    return true;
  });
  if (!format) reading.error = format.error().message;
  return reading;
}

WrittenRecord write(const AnyRecord& record, const WriteOptions& options) {
  const Result<WrittenRecord> written = write_record(record, options);
  if (!written) throw std::runtime_error(written.error().message);
  return *written;
}

std::string outline(const AnyRecord& record) {
  return std::visit([](const auto& game) { return outline_of(game.tree); }, record);
}

std::string main_line(const Record<Xiangqi>& record) {
  std::string text;
  for (const auto move : record.tree.main_line()) text += (text.empty() ? "" : " ") + move.name();
  return text;
}

}  // namespace chuhe::test
