#include "treeview/server/json.h"

#include <boost/json/serialize.hpp>
#include <boost/json/value.hpp>

#include "treeview/query/words.h"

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

json::value bound_json(const HashEntry::Bound& bound) {
  return bound.depth < 0 ? json::value() : json::object{{"score", bound.score}, {"depth", bound.depth}};
}

json::object trace_json(const Spot& spot) {
  return {{"role", to_string(spot.role)},
          {"number", spot.number},
          {"depth", spot.depth},
          {"extension", spot.extension},
          {"extended_by", to_string(spot.extended_by)},
          {"reduction", spot.reduction},
          {"shortened", spot.shortened},
          {"alpha", spot.alpha},
          {"beta", spot.beta},
          {"static", or_null(spot.evaluation)},
          {"score", spot.score},
          {"ending", to_string(spot.ending)},
          {"measure", spot.measure},
          {"last_quiet", spot.last_quiet}};
}

}  // namespace

std::string search_json(const Tree& tree) {
  const SearchFacts& facts = tree.facts();
  return serialize(json::object{{"method", to_string(facts.method)},
                                {"engine", facts.engine},
                                {"fen", tree.top().place.fen()},
                                {"go", facts.limit},
                                {"best", or_null(tree.top().best)},
                                {"nodes", facts.nodes},
                                {"reported_nodes", or_null(facts.reported_nodes)},
                                {"text", tell_search(tree)}});
}

std::string node_json(const Spot& spot, const Spot* parent) {
  const Summary row = summarize(spot);
  json::object node{{"id", or_null(spot.id)},
                    {"parent", or_null(parent != nullptr ? parent->id : 0)},
                    {"move", or_null(spot.move)},
                    {"best", or_null(spot.best)},
                    {"fen", spot.place.fen()},
                    {"nodes", spot.nodes},
                    {"has_children", spot.has_children()},
                    {"kind", to_string(row.kind)}};
  node["text"] = json::object{{"title", row.title},       {"label", row.label}, {"window", row.window},
                              {"static", row.evaluation}, {"notes", row.notes}, {"ending", tell_ending(spot, parent)}};
  if (spot.origin == Origin::Traced) node["trace"] = trace_json(spot);
  if (spot.origin == Origin::Skipped)
    node["skip"] = json::object{{"number", spot.number}, {"rule", to_string(spot.ending)}, {"measure", spot.measure}};
  if (spot.origin == Origin::Probed)
    node["probe"] = json::object{
        {"lower", bound_json(spot.entry.lower)}, {"upper", bound_json(spot.entry.upper)}, {"twin", or_null(spot.twin)}};
  return serialize(node);
}

std::string explanation_json(const Explanation& explanation) {
  json::array paragraphs;
  for (const std::string& paragraph : explanation.paragraphs) paragraphs.emplace_back(paragraph);
  return serialize(json::object{{"paragraphs", std::move(paragraphs)}, {"reached", explanation.reached}});
}

}  // namespace chuhe::treeview
