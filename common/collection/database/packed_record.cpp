#include "common/collection/database/packed_record.h"

#include <algorithm>

#include "common/collection/database/varint.h"
#include "common/core/utf8.h"
#include "common/notation/fen.h"
#include "common/record/bounds.h"
#include "common/record/filters/board.h"

namespace chuhe::collection {
namespace {

/// A tag with one of these names is stored as its place here, from 1. The list is part of the format.
constexpr std::string_view kUsualTagNames[] = {"Event",     "Site",  "Date",    "Round",     "Red",       "White",
                                               "Black",     "Title", "RedTeam", "WhiteTeam", "BlackTeam", "ECCO",
                                               "Variation", "ECO",   "Opening", "Annotator"};

template <Game G>
const Setup<G>& usual_setup() {
  static const Setup<G> usual = Position<G>::start().setup();
  return usual;
}

template <class Move>
void pack_moves(std::string& bytes, const MoveTree<Move>& tree) {
  const auto count = NodeId(tree.move_count());
  NodeId unbranched = 0;  // these need no parent, and in most games they are all
  while (unbranched < count && tree.parent(unbranched + 1) == unbranched) ++unbranched;
  append_varint(bytes, count);
  append_varint(bytes, unbranched);
  for (NodeId node = 1; node <= count; ++node) {
    if (node > unbranched) append_varint(bytes, node - tree.parent(node));
    append_little_endian(bytes, tree.move(node).bits());
  }
}

template <Game G>
std::string pack_game(const Record<G>& record) {
  std::string bytes = {char(kGameKind<G>), char(record.result)};
  append_sized(bytes, record.start == usual_setup<G>() ? "" : to_fen(record.start));
  pack_moves(bytes, record.tree);
  append_varint(bytes, record.tags.end() - record.tags.begin());
  for (const Tag& tag : record.tags) {
    const auto* usual = std::ranges::find(kUsualTagNames, tag.name);
    append_varint(bytes, usual == std::end(kUsualTagNames) ? 0 : usual - kUsualTagNames + 1);
    if (usual == std::end(kUsualTagNames)) append_sized(bytes, tag.name);
    append_sized(bytes, tag.value);
  }
  for (NodeId node = kRoot; node <= NodeId(record.tree.move_count()); ++node) {
    if (!record.tree.is_annotated(node)) continue;
    const Annotation& annotation = record.tree.annotation(node);
    append_varint(bytes, node);
    append_sized(bytes, annotation.comment);
    append_sized(bytes, annotation.preface);
    append_sized(bytes, std::string(annotation.glyphs.begin(), annotation.glyphs.end()));
  }
  return bytes;
}

template <class Move>
bool unpack_moves(ByteReader& reader, MoveTree<Move>& tree) {
  const std::uint64_t count = read_varint(reader);
  const std::uint64_t unbranched = read_varint(reader);
  if (count > std::min(kMaxTreeMoves, reader.remaining())) return false;
  for (std::uint64_t node = 1; node <= count; ++node) {
    const std::uint64_t back = node > unbranched ? read_varint(reader) : 1;
    if (back == 0 || back > node) return false;
    tree.add(NodeId(node - back), Move::from_bits(reader.read<std::uint16_t>()));
  }
  return true;
}

template <Game G>
bool has_only_legal_moves(const Record<G>& record) {
  const auto& tree = record.tree;
  const Result<Diagram<G>> start = to_diagram(record.start);
  if (!start) return false;
  for (std::vector<std::pair<NodeId, Diagram<G>>> waiting = {{tree.first_child(kRoot), *start}}; !waiting.empty();) {
    auto [node, pos] = waiting.back();
    waiting.pop_back();
    for (; node != kNoNode; node = tree.first_child(node)) {
      if (const NodeId sibling = tree.next_sibling(node); sibling != kNoNode) waiting.emplace_back(sibling, pos);
      if (!pos.is_legal(tree.move(node))) return false;
      play(pos, tree.move(node));
    }
  }
  return true;
}

template <Game G>
bool unpack_texts(ByteReader& reader, Record<G>& record) {
  bool is_text = true;
  const auto text = [&] {
    const std::string_view bytes = read_sized(reader);
    is_text &= is_well_formed_utf8(bytes);
    return std::string(bytes);
  };
  const std::uint64_t tags = read_varint(reader);
  if (tags > reader.remaining()) return false;
  for (std::uint64_t tag = 0; tag < tags; ++tag) {
    const std::uint64_t usual = read_varint(reader);
    if (usual > std::size(kUsualTagNames)) return false;
    record.tags.add({usual == 0 ? text() : std::string(kUsualTagNames[usual - 1]), text()});
  }
  while (reader.remaining() > 0) {
    const std::uint64_t node = read_varint(reader);
    if (node > record.tree.move_count()) return false;
    Annotation& annotation = record.tree.annotate(NodeId(node));
    annotation = {text(), text()};
    const std::string_view glyphs = read_sized(reader);
    annotation.glyphs.assign(glyphs.begin(), glyphs.end());
  }
  return is_text;
}

template <Game G>
std::optional<AnyRecord> unpack_game(ByteReader& reader, Parts parts) {
  const auto result = reader.read<std::uint8_t>();
  const std::string_view fen = read_sized(reader);
  const Result<Setup<G>> start = fen.empty() ? usual_setup<G>() : parse_setup<G>(fen);
  if (!start || result > int(Outcome::Draw)) return std::nullopt;
  Record<G> record{.result = Outcome(result), .start = *start};
  if (!unpack_moves(reader, record.tree) || !has_only_legal_moves(record) ||
      (parts == Parts::All && !unpack_texts(reader, record)) || reader.overran())
    return std::nullopt;
  return record;
}

}  // namespace

std::string pack_record(const AnyRecord& record) {
  return std::visit([](const auto& game) { return pack_game(game); }, record);
}

std::optional<AnyRecord> unpack_record(std::string_view bytes, Parts parts) {
  ByteReader reader(bytes);
  const auto kind = reader.read<std::uint8_t>();
  if (kind > int(GameKind::Chess)) return std::nullopt;
  return with_game(GameKind(kind), [&]<Game G>() { return unpack_game<G>(reader, parts); });
}

}  // namespace chuhe::collection
