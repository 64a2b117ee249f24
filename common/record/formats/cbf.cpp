#include "common/record/formats/cbf.h"

#include <algorithm>
#include <utility>

#include "common/core/strings.h"
#include "common/notation/characters.h"
#include "common/notation/fen.h"
#include "common/record/formats/stored_game.h"
#include "common/record/formats/xml_reader.h"

namespace chuhe {
namespace {

/// The elements of the head whose tag has another name. The rest keep theirs.
constexpr std::pair<std::string_view, std::string_view> kRenamed[] = {{"Name", "Title"},
                                                                      {"URL", "Category"},
                                                                      {"From", "Source"},
                                                                      {"ContestType", "EventType"},
                                                                      {"Contest", "Event"},
                                                                      {"TimeRule", "TimeControl"},
                                                                      {"RedRating", "RedElo"},
                                                                      {"BlackRating", "BlackElo"},
                                                                      {"Commentator", "Annotator"},
                                                                      {"Creator", "Author"},
                                                                      {"DateCreated", "Created"},
                                                                      {"DateModified", "Modified"}};

/// The depth of tags and moves: they lie in the head or the move list, and those in the root.
constexpr int kContentDepth = 3;
constexpr int kDeepestElement = 100;

/// Builds a game from a CBF file's elements: the head's become tags, and each `Move` a node.
class CbfReader : XmlReader {
 public:
  RecordEntry read(std::string_view text) && {
    const std::optional<Fault> damage = parse(text);
    if (refusal()) return rejected_entry(refusal()->place, refusal()->message);
    if (damage && !has_moves_) return rejected_entry(damage->place, damage->message);
    if (damage)
      game_.error(damage->place, damage->message);
    else if (game_.tree.move_count() > 0)
      builder_.expect_complete(here());
    return std::move(game_).finish();
  }

 private:
  void add_text(std::string_view text) override { content_ += text; }

  void open(std::string_view name, std::span<const XmlAttribute> attributes) override {
    if (depth() > kDeepestElement) refuse(tr("the XML nests deeper than the limit of {}", kDeepestElement));
    if (depth() != kContentDepth) return;
    content_.clear();
    node_ = kNoNode;
    if (name != "Move") return;
    has_moves_ = true;
    if (builder_.complete()) {
      if (!std::exchange(reported_surplus_, true))
        game_.error(here(), tr("moves after the end of the tree are dropped"));
      return;
    }
    const auto attribute = [&](std::string_view wanted) { return value_of(attributes, wanted); };
    const std::string_view value = attribute("value");  // 77-47
    const auto point = [&](std::size_t at) {
      return value.size() == 5 ? point_in_row(value[at] - '0', value[at + 1] - '0') : kOffBoard;
    };
    node_ = builder_.add({point(0), point(3)}, here(), attribute("end") != "1", attribute("branch") == "1");
  }

  void close(std::string_view name) override {
    if (depth() != kContentDepth) return;
    if (name != "Move")
      read_head_field(name, trim(content_));
    else if (node_ != kNoNode)
      add_comment(game_.tree, node_, content_);
  }

  void read_head_field(std::string_view name, std::string_view value) {
    if (value.empty() || name == "RecordType") return;
    if (name == "RecordResult") {
      game_.record.result = numbered_outcome(parse_integer(value, 0, 3).value_or(0));
    } else if (name == "FEN") {
      if (const auto setup = parse_setup<Xiangqi>(to_narrow(value)))
        game_.record.start = *setup;
      else
        refuse(setup.error().message);
    } else if (++tag_count_ > kMostTags) {
      refuse(tr("the game has more than the limit of {} tags", kMostTags));
    } else {
      for (const auto& [element, tag] : kRenamed)
        if (name == element) name = tag;
      game_.record.tags.set(to_tag_name(name), value);
    }
  }

  StoredGame game_{FilePlace::line(1)};
  PreorderBuilder builder_{game_};
  std::string content_;
  NodeId node_ = kNoNode;
  std::size_t tag_count_ = 0;
  bool has_moves_ = false;
  bool reported_surplus_ = false;
};

}  // namespace

RecordEntry read_cbf(std::string_view text) { return CbfReader().read(text); }

}  // namespace chuhe
