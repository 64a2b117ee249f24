#include "common/record/formats/pfc.h"

#include "common/core/strings.h"
#include "common/notation/coordinates.h"
#include "common/notation/fen.h"
#include "common/notation/fen_line.h"
#include "common/record/formats/stored_game.h"
#include "common/record/formats/xml_reader.h"
#include "common/record/pgn/text_line.h"

namespace chuhe {
namespace {

/// A line of moves is as deep as it is long, and Expat keeps memory for each level.
constexpr int kLongestPfcLine = 100'000;

/// Where the root starts. A forum post has other text, and a comment's opener, before it.
std::size_t find_pfc_root(std::string_view text) {
  for (std::size_t at = text.find("<n"); at != std::string_view::npos; at = text.find("<n", at + 1)) {
    const std::string_view element = text.substr(at + 2, 4096);
    const std::size_t fen = element.substr(0, element.find("<n")).find(" m=\"");
    if (fen != std::string_view::npos && is_space(element[0]) && starts_with_board(element.substr(fen + 4))) return at;
  }
  return std::string_view::npos;
}

/// XML makes a space of a line end in an attribute, which is where this format has its comments. Other writers leave
/// `<` and `&` there as they are.
std::string with_escaped_values(std::string_view text) {
  std::string xml;
  bool quoted = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (c == '"') quoted = !quoted;
    const std::string_view rest = text.substr(at);
    const bool is_bare = c == '&' && !rest.starts_with("&#") && !rest.starts_with("&quot;") &&
                         !rest.starts_with("&amp;") && !rest.starts_with("&lt;") && !rest.starts_with("&gt;") &&
                         !rest.starts_with("&apos;");
    if (quoted && (c == '\n' || c == '\r' || c == '<' || is_bare))
      xml += fmt::format("&#{};", int(c));
    else
      xml += c;
  }
  return xml;
}

/// The text around a game, without what wraps the game in a post.
std::string without_wrappers(std::string_view around) {
  std::string text(around);
  if (const std::size_t at = text.find("<?xml"); at != text.npos) text.erase(at, text.find('>', at) + 1 - at);
  for (const std::string_view wrapper : {"[pfchessrecord]", "[/pfchessrecord]", "<!--", "-->"})
    if (const std::size_t at = text.find(wrapper); at != text.npos) text.erase(at, wrapper.size());
  return std::string(trim(text));
}

/// Builds one game from its nested `n` elements.
class PfcReader : XmlReader {
 public:
  /// `xml` starts at the root, on the line after `lines_above`.
  RecordEntry read(std::string_view xml, std::uint64_t lines_above, std::string_view around) && {
    game_.place = FilePlace::line(lines_above + 1);
    add_comment(game_.tree, kRoot, around);
    const std::optional<Fault> damage = parse(with_escaped_values(xml), lines_above);
    if (refusal()) return rejected_entry(refusal()->place, refusal()->message);
    if (damage && elements_.empty()) return rejected_entry(damage->place, damage->message);
    if (damage) game_.error(damage->place, damage->message);
    add_moves();
    return std::move(game_).finish();
  }

 private:
  /// One `n` element. The tree is built at the end, because a later child may be marked as the main one.
  struct Element {
    StoredMove stored;
    std::string comment;
    std::vector<std::size_t> children;  // the main one first
  };

  void open(std::string_view /*name*/, std::span<const XmlAttribute> attributes) override {
    if (depth() > kLongestPfcLine) return refuse(tr("a line is longer than the limit of {} plies", kLongestPfcLine));
    if (elements_.size() > kMaxTreeMoves)
      return refuse(tr("the game has more than the limit of {} moves", kMaxTreeMoves));
    if (path_.empty()) {
      read_root(attributes);
    } else {
      std::vector<std::size_t>& siblings = elements_[path_.back()].children;
      siblings.push_back(elements_.size());
      if (value_of(attributes, "default") == "true") std::rotate(siblings.begin(), siblings.end() - 1, siblings.end());
    }
    const auto move = parse_coordinates<Xiangqi>(value_of(attributes, "m"));
    path_.push_back(elements_.size());
    elements_.push_back(
        {{move.value_or(Xiangqi::Move(kOffBoard, kOffBoard)), here()}, std::string(value_of(attributes, "c"))});
  }

  void close(std::string_view /*name*/) override {
    if (!path_.empty()) path_.pop_back();
  }

  void add_text(std::string_view text) override {
    if (!path_.empty()) append_comment(elements_[path_.back()].comment, text);
  }

  void read_root(std::span<const XmlAttribute> attributes) {
    if (attributes.size() > kMostTags) return refuse(tr("the game has more than the limit of {} tags", kMostTags));
    const auto setup = parse_setup<Xiangqi>(value_of(attributes, "m"));
    if (!setup) return refuse(setup.error().message);
    Record<Xiangqi>& record = game_.record;
    record.start = *setup;
    for (const auto& [name, value] : attributes) {
      if (name == "m" || name == "c" || name == "version") continue;
      const std::string_view tag = name == "create-time" ? "Date"
                                   : name == "win"       ? "Result"
                                                         : tag_of_label(name).value_or(name);
      const std::optional<Outcome> result = tag == "Result" ? parse_outcome(value) : std::nullopt;
      if (result && record.result == Outcome::Ongoing) record.result = *result;
      if (!result) record.tags.set(to_tag_name(tag), value);
    }
  }

  void add_moves() {
    for (std::vector<std::pair<std::size_t, NodeId>> waiting = {{0, kRoot}}; !waiting.empty();) {
      const auto [index, node] = waiting.back();
      waiting.pop_back();
      add_comment(game_.tree, node, elements_[index].comment);
      for (const std::size_t child : elements_[index].children)
        waiting.emplace_back(child, game_.tree.add(node, elements_[child].stored));
    }
  }

  StoredGame game_{FilePlace::line(1)};
  std::vector<Element> elements_;
  std::vector<std::size_t> path_;  // the open ones
};

}  // namespace

bool is_pfc(std::string_view head) { return find_pfc_root(head) != std::string_view::npos; }

void read_pfc(std::string_view text, const RecordSink& sink) {
  std::uint64_t lines = 0;
  for (std::size_t root = std::min(find_pfc_root(text), text.size()); !text.empty();) {
    const std::string_view rest = text.substr(root);
    const std::size_t next = rest.empty() ? rest.npos : find_pfc_root(rest.substr(1));
    std::string_view xml = rest.substr(0, next == rest.npos ? next : next + 1);
    const std::size_t closer = xml.rfind("</n>");
    const std::size_t end = closer != xml.npos           ? closer + 4
                            : xml.find("/>") != xml.npos ? xml.rfind("/>") + 2
                                                         : xml.size();
    // What is left of a game that was cut short is not prose.
    if (xml.find("<n", end) == xml.npos) xml = xml.substr(0, end);
    std::string around = without_wrappers(text.substr(0, root));
    if (next == rest.npos) append_comment(around, without_wrappers(rest.substr(xml.size())));
    lines += std::ranges::count(text.substr(0, root), '\n');
    if (!sink(PfcReader().read(xml, lines, around)) || next == rest.npos) return;
    lines += std::ranges::count(xml, '\n');
    text = rest.substr(xml.size());
    root = next + 1 - xml.size();
  }
}

}  // namespace chuhe
