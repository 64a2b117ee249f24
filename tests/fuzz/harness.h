#pragma once

#include "common/cli/command_line.h"
#include "common/web/server.h"
#include "tests/fuzz/targets.h"

// What the targets share.
namespace chuhe::fuzz {

/// Throws unless the property holds.
void require(bool holds, std::string_view property);
void require_equal(std::string_view found, std::string_view expected, std::string_view property);
/// A message is one line of printable text, whatever it quotes.
void require_message(std::string_view message);
void require_utf8(std::string_view text);
void require_json(std::string_view text);

/// Whether there is a value. If not, the error must be a good message.
template <class T>
bool is_sound(const Result<T>& result) {
  if (!result) require_message(result.error().message);
  return result.has_value();
}

/// The path of a file of that name in a temporary folder, where there is none now.
std::string free_path(std::string_view name);
/// For readers that take a path.
std::string as_file(std::string_view name, std::string_view bytes);

/// A file of tests/stored, as our programs wrote it.
std::string stored(std::string_view name);

/// Runs a command in this process. Unlike the programs, it lets exceptions out.
bool run_command(const cli::Command& command, const std::vector<std::string>& words);
bool run_command(const cli::Program& program, const std::vector<std::string>& words);

/// Each line is a route's path, then tabs with `NAME=VALUE`; the name `body` gives the body. True if all succeed.
bool send_requests(const web::Site& site, std::string_view lines);

inline constexpr std::string_view kLeagueRequests = "/api/state\n/api/games\tskip=1\tcount=9\n/api/game\tnumber=1";
inline constexpr std::string_view kTreeRequests = "/api/tree\n/api/node\tid=3\n/api/why\tid=1\tmoves=e1c2";

}  // namespace chuhe::fuzz
