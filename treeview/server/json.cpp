#include "treeview/server/json.h"

#include <boost/json/serialize.hpp>
#include <boost/json/value.hpp>

#include "treeview/query/describe.h"

namespace chuhe::treeview {
namespace {

namespace json = boost::json;
using Origin = StoredNode::Origin;

template <class T>
json::value or_null(const std::optional<T>& value) {
  return value ? json::value(*value) : json::value();
}

json::value or_null(std::string_view text) { return text.empty() ? json::value() : json::value(text); }
json::value or_null(Id id) { return id == 0 ? json::value() : json::value(id); }

json::value bound_json(const TtEntry::Bound& bound) {
  return bound.depth < 0 ? json::value() : json::object{{"score", bound.score}, {"depth", bound.depth}};
}

json::object trace_json(const TreeNode& node) {
  return {{"role", to_string(node.role)},
          {"number", node.number},
          {"depth", node.depth},
          {"extension", node.extension},
          {"extended_by", to_string(node.extended_by)},
          {"reduction", node.reduction},
          {"shortened", node.shortened},
          {"alpha", node.alpha},
          {"beta", node.beta},
          {"static", or_null(node.evaluation)},
          {"score", node.score},
          {"ending", to_string(node.ending)},
          {"measure", node.measure},
          {"last_quiet", node.last_quiet}};
}

}  // namespace

std::string search_json(const Tree& tree) {
  const SearchFacts& facts = tree.facts();
  return serialize(json::object{{"method", to_string(facts.method)},
                                {"engine", facts.engine},
                                {"fen", tree.top().position.fen()},
                                {"go", facts.limit},
                                {"best", or_null(tree.top().best)},
                                {"nodes", facts.nodes},
                                {"reported_nodes", or_null(facts.reported_nodes)},
                                {"text", describe_search(tree)}});
}

std::string node_json(const TreeNode& node, const TreeNode* parent) {
  const NodeSummary row = summarize(node);
  json::object object{{"id", or_null(node.id)},
                      {"parent", or_null(parent != nullptr ? parent->id : 0)},
                      {"move", or_null(node.move)},
                      {"best", or_null(node.best)},
                      {"fen", node.position.fen()},
                      {"nodes", node.nodes},
                      {"has_children", node.has_children()},
                      {"kind", to_string(row.kind)}};
  object["text"] =
      json::object{{"title", row.title},       {"label", row.label}, {"window", row.window},
                   {"static", row.evaluation}, {"notes", row.notes}, {"ending", describe_ending(node, parent)}};
  if (node.origin == Origin::Traced) object["trace"] = trace_json(node);
  if (node.origin == Origin::Skipped)
    object["skip"] = json::object{{"number", node.number}, {"rule", to_string(node.ending)}, {"measure", node.measure}};
  if (node.origin == Origin::Probed)
    object["probe"] = json::object{{"lower", bound_json(node.entry.lower)},
                                   {"upper", bound_json(node.entry.upper)},
                                   {"twin", or_null(node.transposition)}};
  return serialize(object);
}

std::string explanation_json(const Explanation& explanation) {
  json::array paragraphs;
  for (const std::string& paragraph : explanation.paragraphs) paragraphs.emplace_back(paragraph);
  return serialize(json::object{{"paragraphs", std::move(paragraphs)}, {"reached", explanation.reached}});
}

}  // namespace chuhe::treeview
