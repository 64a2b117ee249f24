#include "common/cli/output.h"

#include <cstdlib>
#include <filesystem>

#include <unistd.h>

#include "common/core/strings.h"

namespace chuhe::cli {

void print_message(std::string_view line) {
  const std::string text = std::string(line) + '\n';
  std::fwrite(text.data(), 1, text.size(), stderr);
}

Result<Output> Output::open(const std::string& path) {
  Output output;
  if (path == "-") return output;
  std::error_code error;
  if (const auto folder = std::filesystem::path(path).parent_path(); !folder.empty())
    std::filesystem::create_directories(folder, error);
  if (error) return fail("{}: {}", printable(path), error.message());
  Result<AtomicFile> file = AtomicFile::create(path);
  if (!file) return fail(file.error());
  output.file_.emplace(std::move(*file));
  return output;
}

Result<> Output::write(std::string_view bytes) {
  if (file_) return file_->write(bytes);
  if (!bytes.empty() && std::fwrite(bytes.data(), 1, bytes.size(), stdout) != bytes.size())
    return fail(system_error("standard output"));
  return {};
}

Result<> Output::commit() {
  if (file_) return file_->commit();
  if (std::fflush(stdout) != 0) return fail(system_error("standard output"));
  return {};
}

Result<> write_output(const std::string& path, std::string_view bytes) {
  Result<Output> output = Output::open(path);
  if (!output) return fail(output.error());
  return output->write(bytes).and_then([&] { return output->commit(); });
}

bool output_is_terminal() { return isatty(STDOUT_FILENO) != 0; }

std::string count_of(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace chuhe::cli
