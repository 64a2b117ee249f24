#include "treeview/server/json.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <utility>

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

/// Appends to JSON text. An export has millions of nodes, and a `json::object` for each would take most of its time.
/// Each `lead` is the text before a value, such as `,"depth":`.
class JsonAppender {
 public:
  explicit JsonAppender(std::string& text) : text_(text) {}

  [[gnu::always_inline]] JsonAppender& raw(std::string_view text) {
    if (text.size() > pending_.size() - length_) return flush(text);
    std::ranges::copy(text, pending_.begin() + length_);
    length_ += text.size();
    return *this;
  }
  [[gnu::always_inline]] JsonAppender& number(std::string_view lead, std::optional<std::int64_t> value) {
    return value ? raw(lead).digits(*value) : raw(lead).raw("null");
  }
  /// For a string that cannot hold a quote, a backslash or a control character.
  [[gnu::always_inline]] JsonAppender& word(std::string_view lead, std::string_view value) {
    return raw(lead).raw("\"").raw(value).raw("\"");
  }
  JsonAppender& string(std::string_view lead, std::string_view value) {
    unsigned char special = 0;
    for (const unsigned char byte : value) special |= int(byte < ' ') | int(byte == '"') | int(byte == '\\');
    return special == 0 ? word(lead, value) : raw(lead).raw(json::serialize(json::value(value)));
  }
  /// Moves what is pending into the text, and then `more`.
  JsonAppender& flush(std::string_view more) {
    text_.append(pending_.data(), std::exchange(length_, 0)).append(more);
    return *this;
  }
  JsonAppender& id(std::string_view lead, Id value) {
    return number(lead, value != 0 ? std::optional(value) : std::nullopt);
  }
  JsonAppender& move(std::string_view lead, std::string_view value) {
    return value.empty() ? raw(lead).raw("null") : string(lead, value);
  }
  JsonAppender& bound(std::string_view lead, const TtEntry::Bound& value) {
    if (value.depth < 0) return raw(lead).raw("null");
    return raw(lead).number(R"({"score":)", value.score).number(R"(,"depth":)", value.depth).raw("}");
  }

 private:
  JsonAppender& digits(std::int64_t value) {
    constexpr std::size_t kLongestNumber = 20;
    if (kLongestNumber > pending_.size() - length_) flush("");
    char* const first = pending_.data() + length_;
    length_ += std::size_t(std::to_chars(first, first + kLongestNumber, value).ptr - first);
    return *this;
  }

  std::string& text_;
  std::array<char, 512> pending_{};  // copying into this is inlined, which appending to a string is not
  std::size_t length_ = 0;
};

void append_trace(JsonAppender& out, const TreeNode& node) {
  out.word(R"(,"trace":{"role":)", to_string(node.role))
      .number(R"(,"number":)", node.number)
      .number(R"(,"depth":)", node.depth)
      .number(R"(,"extension":)", node.extension)
      .word(R"(,"extended_by":)", to_string(node.extended_by))
      .number(R"(,"reduction":)", node.reduction)
      .number(R"(,"shortened":)", node.shortened)
      .number(R"(,"alpha":)", node.alpha)
      .number(R"(,"beta":)", node.beta)
      .number(R"(,"static":)", node.evaluation)
      .number(R"(,"score":)", node.score)
      .word(R"(,"ending":)", to_string(node.ending))
      .number(R"(,"measure":)", node.measure)
      .number(R"(,"last_quiet":)", node.last_quiet)
      .raw("}");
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
                                {"text", describe_search(tree)},
                                {"unit", describe_unit(tree)}});
}

void append_node_json(std::string& text, const TreeNode& node, const TreeNode* parent) {
  const NodeSummary row = summarize(node);
  JsonAppender out(text);
  out.id(R"({"id":)", node.id)
      .id(R"(,"parent":)", parent != nullptr ? parent->id : 0)
      .move(R"(,"move":)", node.move)
      .move(R"(,"best":)", node.best)
      .word(R"(,"fen":)", node.position.fen())
      .number(R"(,"nodes":)", node.nodes)
      .raw(node.has_children() ? R"(,"has_children":true)" : R"(,"has_children":false)")
      .word(R"(,"kind":)", to_string(row.kind))
      .string(R"(,"text":{"title":)", row.title)
      .word(R"(,"label":)", row.label)
      .word(R"(,"window":)", row.window)
      .word(R"(,"static":)", row.evaluation)
      .string(R"(,"notes":)", row.notes)
      .string(R"(,"ending":)", describe_ending(node, parent))
      .raw("}");
  if (node.origin == Origin::Traced) append_trace(out, node);
  if (node.origin == Origin::Skipped)
    out.number(R"(,"skip":{"number":)", node.number)
        .word(R"(,"rule":)", to_string(node.ending))
        .number(R"(,"measure":)", node.measure)
        .raw("}");
  if (node.origin == Origin::Probed)
    out.bound(R"(,"probe":{"lower":)", node.entry.lower)
        .bound(R"(,"upper":)", node.entry.upper)
        .id(R"(,"twin":)", node.transposition)
        .raw("}");
  out.flush("}");
}

std::string explanation_json(const Explanation& explanation) {
  json::array paragraphs;
  for (const std::string& paragraph : explanation.paragraphs) paragraphs.emplace_back(paragraph);
  return serialize(json::object{{"place", explanation.place},
                                {"verdict", explanation.verdict},
                                {"paragraphs", std::move(paragraphs)},
                                {"reached", explanation.reached},
                                {"skipped", or_null(explanation.skipped)}});
}

}  // namespace chuhe::treeview
