#include "tests/fuzz/harness.h"

#include <algorithm>
#include <stdexcept>

#include "common/core/files.h"
#include "common/core/strings.h"
#include "common/store/database.h"
#include "common/text/encoding.h"
#include "tests/support/scratch.h"

namespace chuhe::fuzz {

void require(bool holds, std::string_view property) {
  if (!holds) throw std::logic_error("broken: " + printable(property));
}

void require_equal(std::string_view found, std::string_view expected, std::string_view property) {
  if (found != expected) require(false, fmt::format("{}: <{}> instead of <{}>", property, found, expected));
}

void require_message(std::string_view message) {
  require(!message.empty(), "an error has a cause");
  require_equal(message, printable(message), "a message is printable");
}

void require_utf8(std::string_view text) { require_equal(text, decode(text, Encoding::Utf8), "text is UTF-8"); }

void require_json(std::string_view text) {
  static store::Database checker = store::Database::open_unchecked("", store::Access::Create).value();
  store::Statement query = checker.prepare("SELECT json_valid(?)");
  require_utf8(text);
  if (!query.bind(text).step() || query.integer(0) != 1) require(false, fmt::format("this is JSON: {}", text));
}

std::string free_path(std::string_view name) {
  static const test::Scratch folder;
  std::string path = folder.path(name);
  std::remove(path.c_str());
  return path;
}

std::string as_file(std::string_view name, std::string_view bytes) {
  std::string path = free_path(name);
  const FileHandle file = open_file(path, "wb").value();
  require(bytes.empty() || std::fwrite(bytes.data(), bytes.size(), 1, file.get()) == 1, "the input can be written");
  return path;
}

std::string stored(std::string_view name) {
  return read_file(fmt::format("{}/tests/stored/0.1/{}", CHUHE_SOURCE_DIR, name), 1 << 20).value();
}

bool run_command(const cli::Command& command, const std::vector<std::string>& words) {
  cli::Arguments arguments = cli::parse_arguments(command, words).value();
  return is_sound(command.run(arguments));
}

bool run_command(const cli::Program& program, const std::vector<std::string>& words) {
  const auto command = std::ranges::find(program.commands, words.front(), &cli::Command::name);
  require(command != program.commands.end(), "the command exists");
  return run_command(*command, {words.begin() + 1, words.end()});
}

bool send_requests(const web::Site& site, std::string_view lines) {
  bool succeeded = true;
  for (const std::string_view line : split(lines, '\n')) {
    const std::vector<std::string_view> fields = split(line, '\t');
    const auto route = std::ranges::find(site.routes, fields[0], &web::Route::path);
    if (route == site.routes.end()) {
      succeeded = false;
      continue;
    }
    web::Request request;
    for (const std::string_view field : std::span(fields).subspan(1)) {
      const std::string name(field.substr(0, field.find('=')));
      (name == "body" ? request.body : request.query[name]) = field.substr(std::min(name.size() + 1, field.size()));
    }
    const web::Response response = route->answer(request);
    if (response.type == "application/json") require_json(response.body);
    if (response.status != 200) require_message(response.body);
    succeeded &= response.status == 200;
  }
  return succeeded;
}

}  // namespace chuhe::fuzz
