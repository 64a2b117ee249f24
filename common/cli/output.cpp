#include "common/cli/output.h"

#include <cstdlib>
#include <filesystem>

#include "common/core/strings.h"
#include "common/core/system.h"
#include "common/core/translation.h"
#include "common/system/console.h"

namespace chuhe::cli {

std::string without_control_codes(std::string_view text) {
  const auto byte = [&](std::size_t at) { return at < text.size() ? std::uint8_t(text[at]) : 0; };
  std::string shown;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const unsigned code = byte(at);
    const bool is_tab_or_line_end = code == '\t' || code == '\n' || (code == '\r' && byte(at + 1) == '\n');
    if (code == 0xC2 && byte(at + 1) >= 0x80 && byte(at + 1) < 0xA0)  // U+0080 to U+009F
      shown += printable(text.substr(at++, 2));
    else if ((code < ' ' && !is_tab_or_line_end) || code == 0x7F)
      shown += printable(text.substr(at, 1));
    else
      shown += text[at];
  }
  return shown;
}

void print_message(std::string_view line) {
  const std::string text = without_control_codes(line) + '\n';
  write_standard_stream(stderr, text);
}

Result<Output> Output::open(const std::string& path) {
  Output output;
  output.is_terminal_ = path == "-" && output_is_terminal();
  if (path == "-") return output;
  std::error_code error;
  if (const auto folder = std::filesystem::path(path).parent_path(); !folder.empty())
    std::filesystem::create_directories(folder, error);
  if (error) return fail("{}: {}", printable(path), translate(error.message()));
  Result<AtomicFile> file = AtomicFile::create(path);
  if (!file) return fail(file.error());
  output.is_terminal_ = file->temporary_path().empty() && is_terminal_device(path);
  output.file_.emplace(std::move(*file));
  return output;
}

Result<> Output::write(std::string_view bytes) {
  return is_terminal_ ? write_unchanged(without_control_codes(bytes)) : write_unchanged(bytes);
}

Result<> Output::write_unchanged(std::string_view bytes) {
  if (file_) return file_->write(bytes);
  if (!write_standard_stream(stdout, bytes)) return fail(system_error(tr("standard output")));
  return {};
}

Result<> Output::commit() {
  if (file_) return file_->commit();
  if (std::fflush(stdout) != 0) return fail(system_error(tr("standard output")));
  return {};
}

Result<> write_output(const std::string& path, std::string_view bytes) {
  Result<Output> output = Output::open(path);
  if (!output) return fail(output.error());
  return output->write(bytes).and_then([&] { return output->commit(); });
}

Result<> write_styled_output(const std::string& path, std::string_view bytes) {
  return Output::open(path).and_then(
      [&](Output output) { return output.write_unchanged(bytes).and_then([&] { return output.commit(); }); });
}

bool output_is_terminal() { return is_terminal(stdout); }

std::string count_of(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace chuhe::cli
