#include "common/protocol/trace.h"

#include <algorithm>
#include <charconv>
#include <limits>
#include <span>

#include "common/core/strings.h"

namespace chuhe::protocol::trace {
namespace {

constexpr std::string_view kHeader = "trace version ";
constexpr std::string_view kAbsent = "-";
constexpr int kMost = std::numeric_limits<int>::max();
constexpr int kMostPlies = 1000;
constexpr int kMostMoves = 1000;
constexpr std::size_t kLongestMove = 5;

/// Appends a line's fields, each after a space.
class FieldWriter {
 public:
  explicit FieldWriter(std::string& text) : text_(text) {}

  void number(std::string_view /*name*/, int value, int /*low*/, int /*high*/) {
    char word[12] = {' '};
    text_.append(word, std::size_t(std::to_chars(word + 1, std::end(word), value).ptr - word));
  }
  void score(std::string_view name, std::optional<int> value) {
    if (value)
      number(name, *value, 0, 0);
    else
      put(kAbsent);
  }
  void move(std::string_view /*name*/, std::string_view value) { put(value.empty() ? kAbsent : value); }
  void choice(std::string_view /*name*/, auto value, std::span<const std::string_view> names) {
    put(names[int(value)]);
  }

 private:
  void put(std::string_view word) { (text_ += ' ') += word; }

  std::string& text_;
};

/// Reads a line's fields. It remembers the first fault, so that one check serves the whole line.
class FieldReader {
 public:
  explicit FieldReader(std::string_view text) : rest_(text) {}

  void number(std::string_view name, int& value, int low, int high) { convert(name, take(), value, low, high); }
  void score(std::string_view name, int& value) { number(name, value, -kInfinite, kInfinite); }
  void score(std::string_view name, std::optional<int>& value) {
    value.reset();
    if (const std::string_view word = take(); word != kAbsent)
      convert(name, word, value.emplace(), -kInfinite, kInfinite);
  }
  void move(std::string_view name, std::string& value) {
    const std::string_view word = take();
    value = word == kAbsent ? std::string_view() : word;
    const auto plain = [](char c) { return is_digit(c) || (c >= 'a' && c <= 'z'); };
    if (word.empty() || word.size() > kLongestMove || !std::all_of(value.begin(), value.end(), plain))
      refuse(name, word);
  }
  template <class Enum>
  void choice(std::string_view name, Enum& value, std::span<const std::string_view> names) {
    const std::string_view word = take();
    const auto found = std::find(names.begin(), names.end(), word);
    if (found == names.end())
      refuse(name, word);
    else
      value = Enum(found - names.begin());
  }

  bool has_more() const { return !fault_ && !trim(rest_).empty(); }
  Result<> status() const { return fault_ ? Result<>(fail(*fault_)) : Result<>(); }

 private:
  std::string_view take() {
    std::size_t start = 0;
    while (start < rest_.size() && is_space(rest_[start])) ++start;
    std::size_t end = start;
    while (end < rest_.size() && !is_space(rest_[end])) ++end;
    const std::string_view word = rest_.substr(start, end - start);
    rest_.remove_prefix(end);
    return word;
  }
  void convert(std::string_view name, std::string_view word, int& value, int low, int high) {
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), value);
    if (error != std::errc() || end != word.data() + word.size() || value < low || value > high) refuse(name, word);
  }
  void refuse(std::string_view name, std::string_view word) {
    if (fault_) return;
    fault_ = Error{word.empty() ? fmt::format("the {} is missing", name)
                                : fmt::format("{} is no valid {}", in_quotes(word), name)};
  }

  std::string_view rest_;
  std::optional<Error> fault_;
};

/// The order of the fields, for reading and writing alike.
void node_fields(auto& fields, auto& node) {
  fields.number("level", node.level, 0, kDeepestLevel);
  fields.choice("role", node.role, kRoleNames);
  fields.move("move", node.move);
  fields.number("move number", node.number, 0, kMostMoves);
  fields.number("depth", node.depth, 0, kMostPlies);
  fields.number("extension", node.extension, -kMostPlies, kMostPlies);
  fields.choice("rule of extension", node.extended_by, kRuleNames);
  fields.number("reduction", node.reduction, -kMostPlies, kMostPlies);
  fields.number("shortening", node.shortened, -kMostPlies, kMostPlies);
  fields.score("alpha", node.alpha);
  fields.score("beta", node.beta);
  fields.score("static score", node.evaluation);
  fields.score("score", node.score);
  fields.choice("ending", node.ending, kRuleNames);
  fields.number("measure", node.measure, -kMost, kMost);
  fields.move("best move", node.best);
  fields.number("last quiet move", node.last_quiet, 0, kMostMoves);
  fields.number("hash", node.hash, 0, kMost);
}

void skip_fields(auto& fields, auto& skip) {
  fields.move("skipped move", skip.move);
  fields.number("move number", skip.number, 0, kMostMoves);
  fields.choice("pruning rule", skip.rule, kRuleNames);
  fields.number("measure", skip.measure, -kMost, kMost);
}

Result<> read_skips(FieldReader& reader, std::vector<Skip>& skips) {
  skips.clear();
  while (reader.has_more()) skip_fields(reader, skips.emplace_back());
  return reader.status();
}

}  // namespace

std::string header_line() { return fmt::format("{}{}", kHeader, kVersion); }

Result<> check_header(std::string_view line) {
  const auto version = parse_integer(line.starts_with(kHeader) ? trim(line.substr(kHeader.size())) : "", 1, kMost);
  if (!version) return fail("the trace does not start with its version");
  if (*version > kVersion)
    return fail("the trace has version {}, and the newest that this program knows is {}", *version, kVersion);
  return {};
}

void append_line(std::string& text, const Node& node) {
  text += "trace";
  FieldWriter writer(text);
  node_fields(writer, node);
  append_skips(text, node.skipped);
  text += '\n';
}

Result<> parse_line(std::string_view line, Node& node) {
  if (!is_trace(line)) return fail("it is no line of a trace");
  FieldReader reader(line.substr(line.find(' ')));
  node_fields(reader, node);
  if (node.counted() < 0) return fail("the solver's count is negative");
  return read_skips(reader, node.skipped);
}

void append_skips(std::string& text, const std::vector<Skip>& skips) {
  FieldWriter writer(text);
  for (const Skip& skip : skips) skip_fields(writer, skip);
}

Result<std::vector<Skip>> parse_skips(std::string_view text) {
  FieldReader reader(text);
  std::vector<Skip> skips;
  return read_skips(reader, skips).map([&] { return std::move(skips); });
}

}  // namespace chuhe::protocol::trace
