#include "xqftools/print/moves.h"

#include "common/core/strings.h"
#include "common/record/pgn/move_words.h"
#include "common/review/prose.h"
#include "common/review/saved_review.h"
#include "xqftools/print/flow.h"
#include "xqftools/print/note.h"

namespace chuhe::xqftools::print {
namespace {

/// Variations that nest deeper than this stand in parentheses, for lack of room to indent them.
constexpr int kDeepestLevel = 6;
/// A bare variation of a variation stands in parentheses, if it has no more plies than this.
constexpr int kShortLine = 6;

/// `!?` against the move, then signs such as `±` after a space.
std::string signs_of(std::span<const std::uint8_t> glyphs) {
  std::string on_move;
  std::string others;
  for (const std::uint8_t glyph : glyphs)
    if (glyph <= std::size(kMoveSigns) && on_move.empty())
      on_move = glyph_sign(glyph);
    else if (const std::string_view sign = glyph_sign(glyph); !sign.empty() && others.find(sign) == std::string::npos)
      others.append(" ").append(sign);
  return on_move + others;
}

/// Walks a record in the order of a book: each move, then its alternatives, then what follows it.
template <Game G>
class MoveSetter {
 public:
  MoveSetter(Pages& pages, const Record<G>& record, const DiagramChoice& diagrams)
      : pages_(pages),
        flow_(pages, std::same_as<G, Xiangqi>),
        record_(record),
        tree_(record.tree),
        diagrams_(diagrams),
        words_(pages.idiom().words()),
        wording_{review::language_of_review(tree_.annotation(kRoot).comment)
                     .value_or(pages.idiom().is_chinese() ? review::Language::Chinese : review::Language::English),
                 pages.idiom().language == Language::TraditionalChinese} {}

  void run() {
    set_introduction();
    const int first_ply = 2 * (record_.start.fullmove_number - 1) + int(record_.start.side_to_move);
    if (const auto start = to_diagram(record_.start)) tasks_.push_back({*start, tree_.first_child(kRoot), first_ply});
    while (!tasks_.empty() && !pages_.is_full()) {
      const Task task = tasks_.back();
      tasks_.pop_back();
      perform(task);
    }
    flow_.go_on(0);
    if (record_.result == Outcome::Draw)
      flow_.add_result(words_.drawn);
    else if (record_.result != Outcome::Ongoing)
      flow_.add_result(words_.wins[side_index<G>(record_.result == Outcome::BlackWins ? Color::Black : Color::White)]);
    flow_.finish();
  }

 private:
  enum class Step : std::uint8_t { GoOn, Open, Close };

  /// What is left to do of a line, from `node` on.
  struct Task {
    Diagram<G> pos;  // before the node's move
    NodeId node;
    int ply;
    Step step = Step::GoOn;
    int level = 0;           // of indentation
    bool bracketed = false;  // within its parent's paragraph
    int number = 0;          // among several alternatives
  };

  void set_introduction() {
    const Note note = read_note(tree_.annotation(kRoot).comment, wording_);
    // The pages of a book that have only text often have an empty board.
    const bool has_pieces = record_.start.board != decltype(record_.start.board)();
    if (diagrams_.of_start && has_pieces && (note.wants_diagram || !record_.has_usual_start()))
      flow_.add_diagram({record_.start, {}, draw::marks_of(note.shapes, kind())}, diagrams_.from_black,
                        words_.to_move[side_index<G>(record_.start.side_to_move)], false);
    flow_.add_comment(note.paragraphs);
  }

  void perform(Task task) {
    if (task.step == Step::Close) {
      if (task.bracketed) flow_.close_bracket();
      task.node = tree_.next_sibling(task.node);
      task.step = Step::Open;
      ++task.number;
    }
    if (task.node == kNoNode) return;
    if (task.step == Step::GoOn) {
      flow_.go_on(task.level);
    } else {
      Task closing = task;
      closing.step = Step::Close;
      tasks_.push_back(closing);
      if (task.bracketed)
        flow_.open_bracket();
      else
        flow_.open_variation(task.level, label_of(task.number));
    }
    set_line(task);
  }

  /// Goes on to the end of the line, or to the first move that has alternatives.
  void set_line(Task at) {
    for (; at.node != kNoNode; at.node = tree_.first_child(at.node), ++at.ply) {
      const Task before = at;
      play(at.pos, tree_.move(at.node));
      set_move(before, at.pos);
      const NodeId other = tree_.next_sibling(at.node);
      if (other == kNoNode || at.node != tree_.first_child(tree_.parent(at.node))) continue;
      const bool alone = tree_.next_sibling(other) == kNoNode;
      const bool bracketed = at.bracketed || at.level == kDeepestLevel || (at.level > 0 && alone && is_short(other));
      tasks_.push_back({at.pos, tree_.first_child(at.node), at.ply + 1, Step::GoOn, at.level, at.bracketed});
      tasks_.push_back({before.pos, other, at.ply, Step::Open, at.level + int(!bracketed), bracketed, int(!alone)});
      return;
    }
  }

  void set_move(const Task& at, const Diagram<G>& after) {
    const Annotation& annotation = tree_.annotation(at.node);
    const auto move = tree_.move(at.node);
    ReviewWording wording = wording_;
    wording.better_move = [&](const review::Verdict& verdict) {
      const auto better = review::better_move<G>(tree_, at.node, at.pos, verdict);
      return better ? name_of(at.pos, *better) : verdict.better;
    };
    const Note preface = read_note(annotation.preface, wording_);
    const Note note = read_note(annotation, wording);
    const std::string text = name_of(at.pos, move) + signs_of(note.glyphs);
    flow_.add_comment(preface.paragraphs);
    flow_.add_move(at.ply, text);

    const bool is_due = at.level == 0 && diagrams_.every > 0 && (at.ply + 1) % (2 * diagrams_.every) == 0;
    if (is_due || note.wants_diagram || preface.wants_diagram)
      flow_.add_diagram(
          {after.setup(), draw::Mark{.from = draw::point_of(move.from()), .to = draw::point_of(move.to())},
           draw::marks_of(note.shapes, kind())},
          diagrams_.from_black, filled(words_.after, numbered(at.ply, text)), true);
    flow_.add_comment(note.paragraphs);
  }

  std::string label_of(int number) const {
    constexpr int kLetters = 26;
    if (number == 0) return std::string(words_.variation);
    // Without a word before it, a number would be taken for a move's.
    if (words_.numbered_variation.starts_with('{') && number <= kLetters)
      return filled(words_.numbered_variation, char('a' + number - 1));
    return filled(words_.numbered_variation, number);
  }

  bool is_short(NodeId first) const {
    int plies = 0;
    for (NodeId node = first; node != kNoNode; node = tree_.first_child(node))
      if (++plies > kShortLine || !tree_.annotation(node).comment.empty() || tree_.next_sibling(node) != kNoNode)
        return false;
    return true;
  }

  std::string name_of(const Diagram<G>& pos, typename G::Move move) const {
    return write_move(pos, move, pages_.idiom().notation);
  }

  static constexpr GameKind kind() { return std::same_as<G, Chess> ? GameKind::Chess : GameKind::Xiangqi; }

  Pages& pages_;
  Flow flow_;
  const Record<G>& record_;
  const MoveTree<typename G::Move>& tree_;
  const DiagramChoice& diagrams_;
  const Words& words_;
  ReviewWording wording_;
  std::vector<Task> tasks_;
};

}  // namespace

void set_moves(Pages& pages, const AnyRecord& record, const DiagramChoice& diagrams) {
  std::visit([&]<class G>(const Record<G>& game) { MoveSetter<G>(pages, game, diagrams).run(); }, record);
}

}  // namespace chuhe::xqftools::print
