#include "common/record/formats/json.h"

#include <boost/json/array.hpp>
#include <boost/json/object.hpp>
#include <boost/json/serialize.hpp>
#include <boost/json/value.hpp>

#include "common/notation/fen.h"

namespace chuhe {
namespace {

namespace json = boost::json;

/// JSON has no repeated names, so the values of a repeated tag become lines of one.
json::object to_json(const Tags& tags) {
  json::object object;
  for (const Tag& tag : tags) {
    const auto [member, added] = object.emplace(tag.name, tag.value);
    if (json::string& value = member->value().as_string(); !added && value != tag.value)
      value.append("\n").append(tag.value);
  }
  return object;
}

/// Each node is serialised by itself: as one value, a large tree would take ten times the memory.
template <class Move>
void append_nodes(std::string& line, const MoveTree<Move>& tree) {
  std::vector<std::int64_t> indexes(tree.move_count() + 1);
  std::int64_t count = 0;
  for (NodeId node = tree.next(kRoot); node != kNoNode; node = tree.next(node)) {
    const Annotation& annotation = tree.annotation(node);
    const NodeId parent = tree.parent(node);
    line += fmt::format(R"({}{{"parent":{},"move":"{}","comment":{})", count > 0 ? "," : "",
                        parent == kRoot ? "null" : std::to_string(indexes[parent]), tree.move(node).name(),
                        annotation.comment.empty() ? R"("")" : json::serialize(json::string_view(annotation.comment)));
    if (!annotation.preface.empty()) line += R"(,"preface":)" + json::serialize(json::string_view(annotation.preface));
    if (!annotation.glyphs.empty())
      line += R"(,"glyphs":)" + json::serialize(json::array(annotation.glyphs.begin(), annotation.glyphs.end()));
    line += '}';
    indexes[node] = count++;
  }
}

}  // namespace

template <Game G>
std::string write_json(const Record<G>& record, const RecordOrigin& origin) {
  json::object game;
  game["version"] = kJsonRecordVersion;
  game["source"] = decode(origin.source, Encoding::Utf8);  // a file's name can be any bytes
  game["index"] = origin.index;
  game["game"] = G::kName;
  game["fen"] = to_fen(record.start);
  game["result"] = to_string(record.result);
  game["tags"] = to_json(record.tags);
  game["comment"] = record.tree.annotation(kRoot).comment;
  json::array& moves = game["moves"].emplace_array();
  for (const auto move : record.tree.main_line()) moves.emplace_back(move.name());

  std::string line = json::serialize(game);
  line.pop_back();
  line += R"(,"nodes":[)";
  append_nodes(line, record.tree);
  return line + "]}\n";
}

template std::string write_json(const Record<Xiangqi>&, const RecordOrigin&);
template std::string write_json(const Record<Chess>&, const RecordOrigin&);

}  // namespace chuhe
