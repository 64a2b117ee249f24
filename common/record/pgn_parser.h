#pragma once

#include <optional>
#include <vector>

#include "common/notation/relative_move.h"
#include "common/record/entry.h"
#include "common/record/pgn_scanner.h"

// The structure of PGN: which words are the moves of which game. What they mean is pgn_reader's job.
namespace chuhe {

/// A word in the place of a move.
struct PgnMove {
  PgnMove() = default;
  /// Keeps as much of the word as any move needs.
  PgnMove(std::string_view word, std::uint64_t line_number);

  std::string_view text() const { return {letters, size}; }

  std::uint64_t line = 0;
  std::optional<RelativeMove> relative;  ///< if it is Chinese or WXF
  std::uint8_t size = 0;
  bool ends_file = false;  ///< so it may have been cut short
  char letters[23] = {};
};

struct PgnGame {
  std::uint64_t line = 0;
  std::uint64_t fen_line = 0;
  std::vector<Tag> tags;
  MoveTree<PgnMove> tree;
  std::optional<Outcome> result;  ///< the one after the moves
  std::vector<Fault> faults;
};

/// Also reads WXF files, and moves without any header.
class PgnParser {
 public:
  PgnParser(ByteSource& source, std::optional<Encoding> encoding) : scanner_(source, encoding) {}

  /// False if there is no further game.
  bool parse(PgnGame& game);

  std::optional<Encoding> encoding() const { return scanner_.stream().encoding(); }

 private:
  bool find_game();
  void skip_rest_of_game();
  void add_labelled_tag(Tag tag);
  void parse_wxf_header();
  /// These say whether the game goes on.
  bool has_room();
  bool parse_item(std::string_view text);
  bool parse_bracket(std::string_view text);
  bool parse_word(std::string_view text);
  bool add_move(const PgnMove& move);
  bool end_game(std::optional<Outcome> result);

  bool starts_next_game(std::string_view text) const;
  bool parse_trailer(std::string_view text);
  bool parse_heading(std::string_view line);
  void parse_comment(std::string_view opener, std::string_view closer);
  void parse_glyph_sign(std::string_view text);
  void open_variation(std::string_view text);
  void close_variation();
  void add_remark(std::string_view text);
  void add_glyph(std::uint8_t glyph);
  void check_text(std::string_view text, std::uint64_t line);
  void report(Severity severity, std::uint64_t line, std::string message);

  struct Branch {
    NodeId resume;
    std::uint64_t line;
  };

  PgnScanner scanner_;
  bool after_tagged_game_ = false;

  // The state within a game.
  PgnGame* game_ = nullptr;
  std::uint64_t first_offset_ = 0;
  NodeId cursor_ = kRoot;  // the move that the next one follows
  bool line_is_empty_ = true;
  bool damage_reported_ = false;
  std::string first_label_;  // of a header without brackets: the next game starts by repeating it
  std::string preface_;
  std::vector<Branch> branches_;
};

}  // namespace chuhe
