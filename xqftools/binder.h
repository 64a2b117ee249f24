#pragma once

#include <memory>

#include "common/cli/command_line.h"
#include "common/cli/output.h"
#include "common/record/writer.h"
#include "xqftools/print/document.h"

namespace chuhe::xqftools {

/// One game in the output format, and which input it came from.
struct ConvertedGame {
  std::size_t file;   ///< among the inputs
  std::size_t index;  ///< from 1 in that file
  std::string_view file_prefix;
  std::string_view bytes;
  std::shared_ptr<const AnyRecord> record;  ///< only if the format `needs_records`
  std::optional<Notation> notation;         ///< that it was read in
};

/// Whether a file of this format is made from its games' records, once all have arrived.
constexpr bool needs_records(OutputFormat format) { return format == OutputFormat::Cbl || format == OutputFormat::Pdf; }

/// A game's bytes. For a PDF there are none, since it is set from the records.
Result<WrittenRecord> write_for_binder(const AnyRecord& record, const WriteOptions& options,
                                       const RecordOrigin& origin);
/// What a file has before its first game.
std::string prefix_of_file(const WriteOptions& options);

/// What the files of a conversion are like.
struct Binding {
  /// Implicit, since a format says all that most conversions need.
  Binding(OutputFormat output_format) : format(output_format) {}

  OutputFormat format;
  print::Options print;     ///< its title also names a CBL library
  bool as_puzzles = false;  ///< a PDF is a puzzle sheet even if its games have no task
  std::function<void(const std::string&)> warn = cli::print_message;
};

/// From the options for PDF and CBL. One that does not suit the format is refused in `arguments`.
Binding read_binding(cli::Arguments& arguments, OutputFormat format);

/// Makes one file of the games that it is given.
class Binder {
 public:
  /// Opens `path`, or the standard output for `-`. `binding` must outlive the binder.
  static Result<std::unique_ptr<Binder>> open(const std::string& path, const Binding& binding);

  explicit Binder(cli::Output output) : output_(std::move(output)) {}
  virtual ~Binder() = default;

  virtual Result<> add(const ConvertedGame& game) = 0;
  /// Writes what was held back, and puts the file in place.
  virtual Result<> commit() { return output_.commit(); }

 protected:
  cli::Output output_;
};

}  // namespace chuhe::xqftools
