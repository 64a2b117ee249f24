#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/notation/move_text.h"
#include "common/record/record.h"
#include "common/text/encoding.h"

// Writes a game in any output format.
namespace chuhe {

/// A kind of file that games can be written to. HTML is PGN as a page's text, to which common/web/game_page.h adds a
/// board. The games of a CBL file are put together by `CblWriter`. Only xqftools sets a PDF.
enum class OutputFormat : std::uint8_t { Pgn, Xqf, DhtmlXq, Json, Html, Cbr, Cbl, Fen, Epd, Pdf };

std::string_view to_string(OutputFormat format);
Result<OutputFormat> parse_output_format(std::string_view name);
/// What messages call the format, such as `DhtmlXQ`.
std::string_view display_name(OutputFormat format);
bool is_text(OutputFormat format);
/// The format's usual extension, with its dot.
std::string_view extension_of(OutputFormat format);
/// The format that a file of this name should have, if its extension tells.
std::optional<OutputFormat> output_format_of(std::string_view path);

/// The format, notation and encoding of the output.
struct WriteOptions {
  OutputFormat format = OutputFormat::Pgn;
  Notation notation = Notation::Chinese;  ///< of PGN. In Big5, Chinese is traditional
  std::optional<Encoding> encoding;       ///< by default GBK for XQF and legacy PGN, and otherwise UTF-8
  bool legacy = false;                    ///< PGN as ElephantEye and XQWizard read it

  Encoding effective_encoding() const;
  Notation effective_notation() const;
  /// Whether the format's readers take more than one game from a file.
  bool holds_many_games() const { return format != OutputFormat::Xqf && format != OutputFormat::Cbr && !legacy; }
  /// Whether the format's readers show a comment's `[%commands]` as they stand.
  bool shows_commands() const;
  /// Refuses choices that do not go together.
  Result<> validate() const;
};

/// Something of a record that the format cannot hold.
struct FormatLoss {
  /// What is lost. Tools limit their warnings for each kind.
  enum class Kind : std::uint8_t { Tags, Text, Characters, Annotations, Moves };
  static constexpr std::size_t kKinds = 5;

  Kind kind;
  std::string message;
};

/// One game in an output format, and what that format lost of it.
struct WrittenRecord {
  std::string bytes;  ///< a file of text is the encoding's `file_prefix`, then these bytes for each game
  std::vector<FormatLoss> losses;
};

/// Where a record came from, which JSON states.
struct RecordOrigin {
  std::string_view source;
  std::size_t index = 1;
};

/// Fails if the format cannot hold the game at all.
Result<WrittenRecord> write_record(const AnyRecord& record, const WriteOptions& options = {},
                                   const RecordOrigin& origin = {});

}  // namespace chuhe
