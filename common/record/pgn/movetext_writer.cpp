#include "common/record/pgn/movetext_writer.h"

#include <charconv>
#include <span>
#include <utility>

#include "common/core/strings.h"
#include "common/notation/coordinates.h"
#include "common/record/pgn/syntax.h"

namespace chuhe {
namespace {

constexpr std::size_t kLineWidth = 80;

/// Fills lines with words.
class Paragraph {
 public:
  explicit Paragraph(std::string& text) : text_(text) {}

  /// The next word follows this without a space.
  void open(char c) {
    add({&c, 1});
    glued_ = true;
  }
  void close(char c) {
    text_ += c;
    ++column_;
  }

  void add(std::string_view word) {
    make_room(width_of(first_line(word)));
    text_ += word;
    const std::size_t line_end = word.rfind('\n');
    column_ = line_end == std::string_view::npos ? column_ + width_of(word) : width_of(word.substr(line_end + 1));
  }

  /// A move, after the number of its ply unless that is negative. Most of a game is written here.
  [[gnu::flatten]] void add_move(int ply, std::string_view move) {
    char number[16];
    char* end = number;
    if (ply >= 0) {
      end = std::to_chars(number, number + 12, ply / 2 + 1).ptr;
      for (int dots = ply % 2 == 0 ? 1 : 3; dots > 0; --dots) *end++ = '.';
      *end++ = ' ';
    }
    const std::size_t width = (end - number) + width_of(move);
    make_room(width);
    for (const char c : std::span(number, end)) text_ += c;
    text_ += move;
    column_ += width;
  }

 private:
  /// Adds a space, or a line end if a word of this width would not fit after that.
  void make_room(std::size_t width) {
    if (column_ == 0 || std::exchange(glued_, false)) return;
    const bool fits = column_ + 1 + width <= kLineWidth;
    text_ += fits ? ' ' : '\n';
    column_ = fits ? column_ + 1 : 0;
  }

  /// Characters of three bytes are nearly all two columns wide.
  static std::size_t width_of(std::string_view word) {
    std::size_t width = 0;
    for (const char c : word) width += std::uint8_t(c) >= 0xE0 ? 2 : (c & 0xC0) == 0x80 ? 0 : 1;
    return width;
  }

  std::string& text_;
  std::size_t column_ = 0;
  bool glued_ = false;
};

}  // namespace

std::string to_pgn_iccs(std::string_view move) { return {to_upper(move[0]), move[1], '-', to_upper(move[2]), move[3]}; }

/// Writes each move, then its alternatives in parentheses, then what follows it.
template <Game G>
class Movetext<G>::Writer {
 public:
  enum Kind : std::uint8_t { kResume, kOpen, kClose };
  struct Task {
    Diagram<G> pos;  // before the node's move
    NodeId node;
    int ply;
    Kind kind;
  };

  Writer(const Movetext& movetext, std::string& text)
      : movetext_(movetext), tree_(movetext.record_.tree), paragraph_(text) {}

  void add_word(std::string_view word) { paragraph_.add(word); }
  void add_comment(std::string_view comment) {
    if (!comment.empty()) add_word('{' + movetext_.style_.escape(comment) + '}');
  }

  void perform(const Task& first) {
    for (tasks_.push_back(first); !tasks_.empty();) {
      Task task = tasks_.back();
      tasks_.pop_back();
      if (task.kind == kClose) {
        paragraph_.close(')');
        task.node = tree_.next_sibling(task.node);
        task.kind = kOpen;
      }
      if (task.node == kNoNode) continue;
      if (task.kind == kOpen) {
        tasks_.push_back({task.pos, task.node, task.ply, kClose});
        paragraph_.open('(');
      }
      write_line(task);
    }
  }

 private:
  /// Goes on to the end of the line, or to the first move that has alternatives.
  void write_line(Task at) {
    for (bool numbered = true; at.node != kNoNode; at.node = tree_.first_child(at.node), ++at.ply) {
      const Annotation& annotation = tree_.annotation(at.node);
      add_comment(annotation.preface);
      paragraph_.add_move(at.ply % 2 == 0 || numbered ? at.ply : -1, movetext_.move(at.node, at.pos));
      add_comment(annotation.comment);
      numbered = !annotation.comment.empty();

      const NodeId sibling = tree_.next_sibling(at.node);
      if (sibling != kNoNode && at.node == tree_.first_child(tree_.parent(at.node))) {
        const Task alternatives{at.pos, sibling, at.ply, kOpen};
        play(at.pos, tree_.move(at.node));
        tasks_.push_back({at.pos, tree_.first_child(at.node), at.ply + 1, kResume});
        tasks_.push_back(alternatives);
        return;
      }
      play(at.pos, tree_.move(at.node));
    }
  }

  const Movetext& movetext_;
  const MoveTree<typename G::Move>& tree_;
  Paragraph paragraph_;
  std::vector<Task> tasks_;
};

template <Game G>
Movetext<G>::Movetext(const Record<G>& record, const MovetextStyle& style)
    : record_(record), style_(style), playable_(record.has_usual_start() || Position<G>::from_setup(record.start)) {}

template <Game G>
std::string Movetext<G>::whole_game() const {
  constexpr std::size_t kUsualMoveBytes = 16;
  std::string text;
  text.reserve(kUsualMoveBytes * (record_.tree.move_count() + 1));
  Writer writer(*this, text);
  writer.add_comment(record_.tree.annotation(kRoot).comment);
  if (const auto start = to_diagram(record_.start))
    writer.perform({*start, record_.tree.first_child(kRoot), first_ply(), Writer::kResume});
  writer.add_word(to_string(record_.result));
  return text;
}

template <Game G>
std::string Movetext<G>::alternatives(NodeId node, const Diagram<G>& pos, int ply) const {
  std::string text;
  Writer(*this, text).perform({pos, record_.tree.next_sibling(node), ply, Writer::kOpen});
  return text;
}

template <Game G>
std::string Movetext<G>::move(NodeId node, const Diagram<G>& pos) const {
  const auto played = record_.tree.move(node);
  std::string word = write_move(pos, played, style_.notation);
  if (!playable_ && style_.notation != Notation::Vietnamese) {  // whose writer sees to that
    // With surplus or misplaced pieces a notation may have no clear name for a move. Coordinates always do.
    const int first_rank = style_.notation == Notation::FairySan ? 1 : kFirstRank<G>;
    const Candidates<G> fitting = match_move<G>(pos, word, first_rank);
    if (fitting.size() != 1 || fitting[0] != played) word = to_coordinates<G>(played, first_rank);
  }
  if (std::same_as<G, Xiangqi> && style_.notation == Notation::Iccs) word = to_pgn_iccs(word);
  for (const std::uint8_t glyph : record_.tree.annotation(node).glyphs) word += fmt::format(" ${}", glyph);
  return word;
}

template class Movetext<Xiangqi>;
template class Movetext<Chess>;

}  // namespace chuhe
