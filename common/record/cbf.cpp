#include "common/record/cbf.h"

#include <algorithm>
#include <memory>
#include <utility>

#include <expat.h>

#include "common/core/strings.h"
#include "common/notation/characters.h"
#include "common/notation/fen.h"
#include "common/record/stored_game.h"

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

/// The root, the head or the move list, and an element of that.
constexpr int kContentDepth = 3;
constexpr int kDeepestElement = 100;

class CbfReader {
 public:
  RecordEntry read(std::string_view text) && {
    XML_SetUserData(parser_.get(), this);
    XML_SetElementHandler(
        parser_.get(),
        [](void* self, const char* name, const char** attributes) {
          static_cast<CbfReader*>(self)->open(name, attributes);
        },
        [](void* self, const char* name) { static_cast<CbfReader*>(self)->close(name); });
    XML_SetCharacterDataHandler(parser_.get(), [](void* self, const char* data, int size) {
      static_cast<CbfReader*>(self)->content_.append(data, size);
    });
    // XML allows nothing before its declaration, but files that went through an editor or a forum have it.
    const std::size_t start = std::min(text.find('<'), text.size());
    first_line_ = std::ranges::count(text.substr(0, start), '\n');
    text.remove_prefix(start);

    const bool parsed = XML_Parse(parser_.get(), text.data(), int(text.size()), XML_TRUE) == XML_STATUS_OK;
    if (refusal_) return rejected_entry(refusal_->place, refusal_->message);
    if (!parsed && !ended_) {
      const std::string message =
          fmt::format("the XML is truncated or damaged: {}", XML_ErrorString(XML_GetErrorCode(parser_.get())));
      if (!has_moves_) return rejected_entry(here(), message);
      game_.error(here(), message);
    } else if (game_.tree.move_count() > 0) {
      stream_.expect_complete(here());
    }
    return std::move(game_).finish();
  }

 private:
  FilePlace here() const { return FilePlace::line(first_line_ + XML_GetCurrentLineNumber(parser_.get())); }

  void refuse(std::string message) {
    if (!refusal_) refusal_ = {Severity::Error, here(), std::move(message)};
    XML_StopParser(parser_.get(), XML_FALSE);
  }

  void open(std::string_view name, const char** attributes) {
    if (++depth_ > kDeepestElement) refuse(fmt::format("the XML nests deeper than the limit of {}", kDeepestElement));
    if (depth_ != kContentDepth) return;
    content_.clear();
    node_ = kNoNode;
    if (name != "Move") return;
    has_moves_ = true;
    if (stream_.complete()) {
      if (!std::exchange(has_surplus_, true)) game_.error(here(), "moves after the end of the tree are dropped");
      return;
    }
    const auto attribute = [&](std::string_view wanted) {
      for (const char** pair = attributes; *pair != nullptr; pair += 2)
        if (wanted == pair[0]) return std::string_view(pair[1]);
      return std::string_view();
    };
    const std::string_view value = attribute("value");  // 77-47
    const auto point = [&](std::size_t at) {
      return value.size() == 5 ? point_in_row(value[at] - '0', value[at + 1] - '0') : kOffBoard;
    };
    node_ = stream_.add({point(0), point(3)}, here(), attribute("end") != "1", attribute("branch") == "1");
  }

  void close(std::string_view name) {
    ended_ = depth_ == 1;
    if (depth_-- != kContentDepth) return;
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
      refuse(fmt::format("the game has more than the limit of {} tags", kMostTags));
    } else {
      for (const auto& [element, tag] : kRenamed)
        if (name == element) name = tag;
      game_.record.tags.set(name, value);
    }
  }

  std::unique_ptr<XML_ParserStruct, decltype(&XML_ParserFree)> parser_{XML_ParserCreate("UTF-8"), XML_ParserFree};
  StoredGame game_{FilePlace::line(1)};
  TreeStream stream_{game_};
  std::uint64_t first_line_ = 0;
  int depth_ = 0;
  std::string content_;
  NodeId node_ = kNoNode;
  std::size_t tag_count_ = 0;
  std::optional<Fault> refusal_;
  bool has_moves_ = false;
  bool has_surplus_ = false;
  bool ended_ = false;
};

}  // namespace

RecordEntry read_cbf(std::string_view text) { return CbfReader().read(text); }

}  // namespace chuhe
