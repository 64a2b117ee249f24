#include "xqftools/puzzles/record_output.h"

namespace chuhe::xqftools::puzzles {

std::vector<cli::Option> RecordOutput::with_options(std::vector<cli::Option> options) {
  options.push_back({"output", "PATH", "write", 'o'});
  options.push_back({"notation", "NAME", "write"});
  return options;
}

RecordOutput::RecordOutput(cli::Arguments& arguments)
    : path_(arguments.value("output").value_or("-")),
      write_{.format = output_format_of(path_).value_or(OutputFormat::Pgn),
             .notation = arguments.get("notation", parse_notation).value_or(Notation::Chinese)} {}

Result<> RecordOutput::open(const cli::Inputs& inputs) {
  return to_one_file(path_, inputs, write_.format).map([&](auto made) { destination_ = std::move(made); });
}

Result<> RecordOutput::add(const AnyRecord& record, const Origin&, EngineBatch&) {
  return write_record(record, write_).and_then([&](const WrittenRecord& written) {
    return destination_->add({0, ++count_, "", written.bytes});
  });
}

Result<> RecordOutput::finish() { return count_ > 0 ? destination_->finish() : Result<>(); }

}  // namespace chuhe::xqftools::puzzles
