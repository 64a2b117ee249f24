#pragma once

#include "xqftools/destination.h"

namespace chuhe::xqftools::puzzles {

/// The one file that puzzles or solved problems are written to, in any format of `convert` that holds many games.
class RecordOutput {
 public:
  static std::vector<cli::Option> with_options(std::string_view output_help, std::vector<cli::Option> options);
  /// A wrong option is recorded in `arguments`.
  explicit RecordOutput(cli::Arguments& arguments);

  const std::string& path() const { return path_; }
  Notation notation() const { return write_.effective_notation(); }
  /// The most records that the format holds.
  std::size_t capacity() const;

  Result<> open(const cli::Inputs& inputs);
  Result<> add(const AnyRecord& record) { return destination_->add_record(record, write_); }
  /// Without any record, no file is made.
  Result<> finish() { return destination_ && destination_->games() > 0 ? destination_->finish() : Result<>(); }

 private:
  Result<> check_path() const;

  std::string path_;
  WriteOptions write_;
  Binding binding_;
  std::unique_ptr<Destination> destination_;
};

}  // namespace chuhe::xqftools::puzzles
