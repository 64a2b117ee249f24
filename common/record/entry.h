#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "common/notation/move_text.h"
#include "common/record/record.h"
#include "common/text/encoding.h"

// What a reader hands over for each game of a file.
namespace chuhe {

/// Where something is in a file.
struct FilePlace {
  enum class Unit : std::uint8_t { File, Line, Offset };

  Unit unit = Unit::File;
  std::uint64_t number = 0;

  static FilePlace line(std::uint64_t number) { return {Unit::Line, number}; }
  static FilePlace offset(std::uint64_t number) { return {Unit::Offset, number}; }
};

/// Whether a fault loses any of the input.
enum class Severity : std::uint8_t {
  Warning,  ///< something is odd, but all of the input is kept
  Error,    ///< some of the input is rejected
};

/// Something wrong with a game, and where in its file.
struct Fault {
  Severity severity = Severity::Error;
  FilePlace place;
  std::string message;
};

/// One game as it was read: its record, its faults and its place.
struct RecordEntry {
  std::optional<AnyRecord> record;  ///< the part of the game that could be read; none if it is rejected
  std::vector<Fault> faults;
  FilePlace place;
  std::size_t index = 0;             ///< from 1 in its file
  std::optional<Notation> notation;  ///< set only for PGN that has moves
  std::optional<Encoding> encoding;  ///< set only for PGN, once its file has had text beyond ASCII

  bool has_errors() const;
  std::size_t move_count() const;
};

/// Takes each entry as it is read, and returns whether to go on.
using RecordSink = std::function<bool(RecordEntry&&)>;

/// `path:12`, `path: offset 1024` or `path`, safe to print.
std::string describe(std::string_view path, FilePlace place);
/// `path:12: error: game 3: what is wrong`.
std::string describe(std::string_view path, std::size_t game, const Fault& fault);

}  // namespace chuhe
