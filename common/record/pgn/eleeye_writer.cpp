// PGN for ElephantEye and XQWizard. Their reader looks at bytes, knows no escapes, and takes parentheses and braces
// for one kind of bracket. So a variation is safe, and shows as a comment, as long as all brackets balance.

#include <algorithm>

#include "common/core/strings.h"
#include "common/notation/fen.h"
#include "common/record/pgn/movetext_writer.h"
#include "common/record/pgn/writer.h"
#include "common/text/line_ends.h"

namespace chuhe {
namespace {

constexpr std::string_view kTagOrder[] = {"Event",  "Round",  "Date",      "Site",     "RedTeam",
                                          "Red",    "RedElo", "BlackTeam", "Black",    "BlackElo",
                                          "Result", "ECCO",   "Opening",   "Variation"};

// The limits of that reader.
constexpr std::size_t kTagBytes = 240;  // of name and value: the rest of a longer line would be read as moves
constexpr std::size_t kCommentBytes = 4095;
constexpr std::size_t kPlies = 1998;

/// Braces, and parentheses without a partner, become their full-width forms.
std::string with_safe_brackets(std::string_view comment) {
  std::vector<std::size_t> open;
  std::vector<bool> paired(comment.size());
  for (std::size_t at = 0; at < comment.size(); ++at) {
    if (comment[at] == '(') open.push_back(at);
    if (comment[at] != ')' || open.empty()) continue;
    paired[at] = paired[open.back()] = true;
    open.pop_back();
  }
  constexpr std::string_view kWide[] = {"\uFF5B", "\uFF5D", "\uFF08", "\uFF09"};
  std::string safe;
  for (std::size_t at = 0; at < comment.size(); ++at) {
    const std::size_t bracket = paired[at] ? std::string_view::npos : std::string_view("{}()").find(comment[at]);
    safe += bracket == std::string_view::npos ? comment.substr(at, 1) : kWide[bracket];
  }
  return safe;
}

/// The second byte of a character can be that of a brace. Parentheses around the comment make up for those.
std::string with_balanced_bytes(const std::string& comment, Encoding encoding) {
  int depth = 0;
  int lowest = 0;
  for (const char byte : encode(comment, encoding).bytes) {
    depth += byte == '{' || byte == '(' ? 1 : byte == '}' || byte == ')' ? -1 : 0;
    lowest = std::min(lowest, depth);
  }
  return std::string(-lowest, '(') + comment + std::string(depth - lowest, ')');
}

class LegacyWriter {
 public:
  LegacyWriter(const Record<Xiangqi>& record, const WriteOptions& options, std::vector<FormatLoss>& losses)
      : record_(record),
        encoding_(options.effective_encoding()),
        style_{options.effective_notation(), [this](std::string_view comment) { return escape(comment); }},
        losses_(losses) {}

  std::string write() && {
    add_tags();
    add_moves();
    const auto report = [&](bool happened, FormatLoss::Kind kind, std::string message) {
      if (happened) losses_.push_back({kind, std::move(message)});
    };
    report(changed_comments_ > 0, FormatLoss::Kind::Characters,
           tr("legacy PGN needs balanced brackets, even among a character's bytes; brackets are widened or "
              "added in {} of the comments",
              changed_comments_));
    report(has_long_comment_, FormatLoss::Kind::Text,
           tr("all text is written, but ElephantEye shows only {} bytes of a comment", kCommentBytes));
    report(has_variations_, FormatLoss::Kind::Annotations,
           tr("all variations are written, but ElephantEye and XQWizard show them as comments"));
    report(record_.tree.main_line().size() > kPlies, FormatLoss::Kind::Moves,
           tr("all moves are written, but ElephantEye reads only {} plies", kPlies));
    return with_line_ends(text_, "\r\n");
  }

 private:
  std::string escape(std::string_view comment) {
    std::string safe = with_balanced_bytes(with_safe_brackets(comment), encoding_);
    changed_comments_ += safe != comment ? 1 : 0;
    has_long_comment_ |= safe.size() > kCommentBytes && encode(safe, encoding_).bytes.size() > kCommentBytes;
    return safe;
  }

  void add_tag(std::string_view name, std::string_view value) {
    std::string safe;
    bool quoted = false;
    for (const char c : value) safe += c != '"' ? std::string(1, c) : (quoted = !quoted) ? "“" : "”";
    safe.resize(prefix_that_fits(safe, kTagBytes - std::min(kTagBytes, name.size()), encoding_).size());
    if (safe != value)
      losses_.push_back({FormatLoss::Kind::Text, tr("legacy PGN cannot hold the tag {} as it is, and has {}",
                                                    printable(name), in_quotes(safe))});
    if (!safe.empty()) text_ += fmt::format("[{} \"{}\"]\n", name, safe);
  }

  void add_tags() {
    add_tag("Game", "Chinese Chess");
    for (const std::string_view name : kTagOrder)
      add_tag(name, name == "Result" ? to_string(record_.result) : record_.tags[name]);
    if (!record_.has_usual_start()) add_tag("FEN", to_fen(record_.start));
    add_tag("Format", format_tag(style_.notation));
    for (const Tag& tag : record_.tags)  // that reader passes over the rest
      if (std::ranges::find(kTagOrder, tag.name) == std::end(kTagOrder)) add_tag(tag.name, tag.value);
  }

  void add_own_lines(std::string_view text) {
    if (!text.empty()) text_.append(text_.ends_with('\n') ? "" : "\n").append(text).append("\n");
  }
  void add_comment(std::string_view comment) { add_own_lines(comment.empty() ? "" : '{' + escape(comment) + '}'); }

  void add_moves() {
    const auto& tree = record_.tree;
    const Movetext<Xiangqi> movetext(record_, style_);
    const std::size_t move_width = style_.notation == Notation::Iccs ? 5 : style_.notation == Notation::Wxf ? 4 : 8;
    add_comment(tree.annotation(kRoot).comment);
    xiangqi::Diagram pos(record_.start);
    int ply = record_.has_usual_start() ? 0 : movetext.first_ply();
    for (NodeId node = tree.first_child(kRoot); node != kNoNode; node = tree.first_child(node), ++ply) {
      const bool black = ply % 2 == 1;
      add_comment(tree.annotation(node).preface);
      if (text_.ends_with('\n'))
        text_ += fmt::format("{:3}.{}", ply / 2 + 1, std::string(black ? move_width + 1 : 0, ' '));
      text_.append(" ").append(movetext.move(node, pos)).append(black ? "\n" : "");
      add_comment(tree.annotation(node).comment);
      add_own_lines(movetext.alternatives(node, pos, ply));
      has_variations_ |= tree.next_sibling(node) != kNoNode;
      pos.play(tree.move(node));
    }
    text_ += fmt::format(" {}\n", to_string(record_.result));
  }

  const Record<Xiangqi>& record_;
  Encoding encoding_;
  MovetextStyle style_;
  std::vector<FormatLoss>& losses_;
  std::string text_;
  std::size_t changed_comments_ = 0;
  bool has_long_comment_ = false;
  bool has_variations_ = false;
};

}  // namespace

std::string write_legacy_pgn(const Record<Xiangqi>& record, const WriteOptions& options,
                             std::vector<FormatLoss>& losses) {
  return LegacyWriter(record, options, losses).write();
}

}  // namespace chuhe
