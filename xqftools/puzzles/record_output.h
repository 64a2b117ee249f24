#pragma once

#include "xqftools/destination.h"
#include "xqftools/puzzles/engine_batch.h"

namespace chuhe::xqftools::puzzles {

/// Where puzzles and solved problems are written.
class RecordOutput {
 public:
  static std::vector<cli::Option> with_options(std::vector<cli::Option> options);
  /// A wrong option is recorded in `arguments`.
  explicit RecordOutput(cli::Arguments& arguments);

  const std::string& path() const { return path_; }
  Notation notation() const { return write_.notation; }

  Result<> open(const cli::Inputs& inputs);
  Result<> add(const AnyRecord& record, const Origin& origin, EngineBatch& batch);
  /// Without any record, no file is made.
  Result<> finish();

 private:
  std::string path_;
  WriteOptions write_;
  std::unique_ptr<Destination> destination_;
  std::size_t count_ = 0;
};

}  // namespace chuhe::xqftools::puzzles
