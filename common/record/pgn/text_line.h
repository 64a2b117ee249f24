#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "common/record/record.h"

// What a line of a text record is, judged by itself. Which game it belongs to is the parser's job.
namespace chuhe {

/// How much of a line is looked at to tell what it is. A whole file may be one line.
inline constexpr std::size_t kLongestLook = 1024;
inline constexpr std::size_t kLongestTitle = 160;  ///< bytes

enum class LineKind : std::uint8_t {
  Tags,       ///< `[Event "..."]`
  WxfHeader,  ///< `FORMAT WXF` or `START{`
  Moves,
  Sign,      ///< starts with a bracket, a glyph or a result of PGN, which only movetext has
  Position,  ///< a FEN, with or without a label
  Label,     ///< `红方: 胡荣华`
  Result,    ///< 红胜 and its like, alone
  Rule,      ///< `------`
  Remark,    ///< marked as one by `#`, `%`, `;` or `//`
  Prose,
};

struct LineType {
  LineKind kind;
  std::size_t skip = 0;  ///< the bytes of a label or a marker, which come before what the line holds
};

/// `text` starts at the line's first word, and goes on past its end. `among_moves` says that moves are expected, so
/// that a damaged one is still taken for a move.
LineType classify_line(std::string_view text, bool among_moves);

/// The text from the first word of the next line that is not blank.
std::string_view next_line(std::string_view text);

/// What comes below a line, past any prose and labels.
struct NextLines {
  bool has_game = false;  ///< tags, a position or moves
  bool has_tags = false;
  bool has_moves = false;
  std::uint32_t number = 0;  ///< of the first move
};
NextLines look_ahead(std::string_view text);
/// Whether a later line of the same game starts with this move number.
bool has_line_numbered(std::string_view text, std::uint32_t number);

/// Whether the rest of a line is more than a sentence's mention of a few moves.
bool is_list_of_moves(std::string_view line);
/// Where `1.` and a move begin after other text in a line, if they do.
std::optional<std::size_t> find_first_move(std::string_view line);

/// The tag that a label or a table's heading stands for, such as Red for 红方. The moves have the name `Moves`.
std::optional<std::string_view> tag_of_label(std::string_view label);
/// The tag that a line such as `红方: 胡荣华` or `FEN: ...` stands for.
std::optional<Tag> parse_labelled_line(std::string_view line);

/// The length of the first label with its value. A line may have several.
std::size_t labelled_length(std::string_view line);

/// The side that a caption such as 黑先和 or `Black to move` names.
std::optional<Color> stated_first_side(std::string_view text);

/// The result that a text states and nothing else, with or without brackets and a full stop.
std::optional<Outcome> parse_result_line(std::string_view text);

/// What a title such as `第1局 张三 先胜 李四` says.
struct GameTitle {
  std::optional<Outcome> result;
  std::string red;
  std::string black;
  bool is_numbered = false;
};
/// None unless the line numbers a game, or gives its result.
std::optional<GameTitle> parse_title(std::string_view line);

}  // namespace chuhe
