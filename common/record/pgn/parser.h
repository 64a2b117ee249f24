#pragma once

#include <optional>
#include <vector>

#include "common/record/pgn/dialect.h"
#include "common/record/pgn/scanner.h"
#include "common/record/pgn/text_line.h"

// The structure of PGN and other text records: which words are the moves of which game. What they mean is reader.cpp's
// job. Every line becomes a tag, a position, moves, a result or a comment.
namespace chuhe {

struct PgnGame {
  std::uint64_t line = 0;
  std::uint64_t fen_line = 0;
  std::vector<Tag> tags;
  MoveTree<PgnMove> tree;
  std::optional<Outcome> result;  ///< the one that no tag states
  std::vector<Fault> faults;
  bool has_pgn_tags = false;  ///< or WXF's header
  bool is_rejected = false;   ///< it is only text, with moves that could not be read
};

class PgnParser {
 public:
  PgnParser(ByteSource& source, const ReadOptions& options, std::uint64_t first_line = 1)
      : PgnParser(PgnScanner(source, options.encoding, first_line), options) {}
  PgnParser(PgnScanner scanner, const ReadOptions& options) : scanner_(std::move(scanner)), options_(options) {}

  /// False if there is no further game. `game` then has only the text that was found, as its introduction.
  bool parse(PgnGame& game);

  std::optional<Encoding> encoding() const { return scanner_.encoding(); }
  std::uint64_t line() const { return scanner_.line(); }
  std::uint64_t offset() const { return scanner_.offset(); }

  /// A line that is not movetext.
  struct LooseLine {
    LineKind kind;
    std::string text;
    std::uint64_t number;
    bool after_break;  ///< a blank line or a rule is above it

    bool operator==(const LooseLine&) const = default;
  };

  /// All that the later games depend on, besides the text, once a game has been found. `PgnParts` relies on that:
  /// whatever the parser keeps from one game to the next belongs here.
  struct Context {
    std::size_t text_ahead;          ///< in the scanner's window
    std::vector<LooseLine> heading;  ///< numbered from the present line
    std::uint64_t line_ends_since_word;
    bool game_per_line;
    bool damaged;

    bool operator==(const Context&) const = default;
  };
  /// Between two games.
  Context context();

 private:
  /// What follows a run of loose lines.
  struct GapEnd {
    enum Kind : std::uint8_t { kSameGame, kEndOfFile, kNextHeader, kNextTags, kNextMoves };
    Kind kind = kEndOfFile;
    bool after_break = false;
  };
  struct Branch {
    NodeId resume;
    std::uint64_t line;
  };
  struct Quote {
    std::uint64_t line;
    std::string text;
  };

  // Functions that return a bool say whether the game goes on, unless their name asks something else.

  // parser.cpp: tags and movetext.
  bool has_room();
  void skip_rest_of_game();
  bool finish_game();
  void name_players();
  bool parse_plain_moves();
  bool parse_next(std::string_view text);
  bool parse_line(std::string_view text);
  void parse_wxf_header();
  bool parse_item(std::string_view text);
  bool parse_bracket(std::string_view text);
  bool parse_number(std::string_view text, MoveNumber number);
  bool parse_word(std::string_view text);
  bool add_move(PgnMove& move);
  void count_main_move(const PgnMove& move);
  bool end_game(Outcome result);
  bool close_game();
  void order_moves();
  std::string take_comment(std::string_view opener, std::string_view closer);
  void parse_comment(std::string_view opener, std::string_view closer);
  void parse_glyph_sign(std::string_view text);
  void open_variation(std::string_view text);
  void close_variation();
  void add_tag(Tag tag, std::uint64_t line);
  void add_remark(std::string_view text);
  void add_glyph(std::uint8_t glyph);
  void check_text(std::string_view text, std::uint64_t line);
  void report(Severity severity, std::uint64_t line, std::string message);

  // loose_text.cpp: headings, remarks and footers.
  LineType line_type(std::string_view text) const;
  bool parse_heading_line(std::string_view text, LineType type);
  void parse_position_line(std::string_view text, LineType type);
  bool parse_remark(std::string_view text, bool marked);
  bool parse_gap(std::optional<LineType> first = {});
  std::optional<GapEnd::Kind> end_of_gap(std::string_view text, LineType& type, bool after_break, bool after_prose);
  std::size_t loose_length(std::string_view text);
  LooseLine take_loose_line(LineType type);
  std::size_t lines_of_this_game(std::span<const LooseLine> lines, GapEnd end) const;
  void add_loose_line(const LooseLine& line);
  bool add_title(std::string_view text);
  void add_prose(std::string_view text, std::uint64_t line);
  void turn_heading_into_comment();

  // boundaries.cpp: where a game without tags starts.
  bool starts_next_header(std::string_view text, LineKind kind, bool after_break);
  bool starts_next_game(std::string_view text, bool after_break);
  bool restarts_numbers(std::string_view text, MoveNumber number);
  bool starts_unnumbered_game(std::string_view text, bool after_break);
  bool starts_game_after_result(std::string_view text);
  bool is_quoted_variation(std::string_view text, bool after_prose);
  bool continues_numbers(std::uint32_t number) const;
  const MoveProbe& probe();
  std::size_t count_legal_from_start(std::span<const PgnMove> moves);

  bool has_moves() const { return game_->tree.move_count() > 0; }
  const Tag* find_tag(std::string_view name) const;
  bool is_game() const;

  /// What is known within one game.
  struct State {
    std::uint64_t first_offset = 0;
    NodeId cursor = kRoot;  // the move that the next one follows
    std::vector<Branch> branches;
    bool line_is_empty = true;
    std::string preface;
    MoveNumber number;  // of the next move
    bool ended = false;
    bool damage_reported = false;
    bool tag_limit_reported = false;
    bool late_moves_reported = false;

    // Of the main line.
    std::size_t plies = 0;
    std::size_t lines = 0;
    std::uint64_t last_move_line = 0;
    std::uint32_t first_number = 0;
    std::uint32_t last_number = 0;
    std::uint32_t highest_number = 0;
    std::uint32_t numbers = 0;
    int plies_under_number = 0;
    bool out_of_order = false;
    bool quotes_variation = false;  // since the last move
    std::optional<MoveProbe> probe;
    NodeId probed = kRoot;

    std::string heading;  // all text above the game, which is a comment after all if tags follow
    bool has_heading_prose = false;
    bool heading_is_one_line = false;
    bool has_title_line = false;
    bool has_position_line = false;
    bool moves_follow_text = false;  // on their first line
    GameTitle title;
    std::optional<Outcome> remark_result;  // a remark after the last move states it
    std::optional<Quote> quoted_moves;     // in the heading
    std::optional<Quote> doubtful_moves;   // in a remark, though they may be the game's next ones
  };

  PgnScanner scanner_;
  ReadOptions options_;
  std::vector<LooseLine> next_heading_;
  bool found_game_ = false;
  bool game_per_line_ = false;  // so the lines so far have shown
  PgnGame* game_ = nullptr;
  State at_;
};

}  // namespace chuhe
