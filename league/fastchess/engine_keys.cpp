#include "league/fastchess/engine_keys.h"

#include <algorithm>
#include <filesystem>

#include "common/client/settings.h"
#include "common/core/strings.h"
#include "common/core/translation.h"

namespace chuhe::league::fastchess {
namespace {

/// cutechess-cli's keys that the league has nothing for, and why.
constexpr std::pair<std::string_view, std::string_view> kRefusedKeys[] = {
    {"conf", msg("engines.json is not read; give cmd= and the other keys")},
    {"book", msg("the league keeps no book for an engine; give -openings, or the engine's own option")},
    {"bookdepth", msg("the league keeps no book for an engine; give -openings, or the engine's own option")},
    {"trust", msg("the referee decides every result itself")},
    {"whitepov", msg("scores must be for the side to move")},
    {"stderr", msg("-log records the standard error with the rest of the dialogue")},
    {"debug", msg("-log records the standard error with the rest of the dialogue")},
    {"tscale", msg("the times for an engine's start and its answers to `isready` are fixed")},
};

/// Any more keys override these: neither runner limits the time of a move without a clock.
constexpr std::string_view kNoTimeout = "timeout=1000000";

bool is_infinite(std::string_view word) { return word == "inf" || word == "infinite"; }

/// fastchess allows `10s+0.1s`.
std::string without_seconds_unit(std::string_view time) {
  std::string plain;
  for (const char c : time)
    if (c != 's' || plain.empty() || plain.back() < '0' || plain.back() > '9') plain += c;
  return plain;
}

Result<> add_engine_key(std::vector<std::string>& keys, std::string_view key, const std::string& value) {
  const auto add = [&](std::string_view name, std::string_view text) {
    keys.push_back(fmt::format("{}={}", name, text));
  };
  if (key == "args") {
    if (trim(value).empty()) return {};
    // The first word stands for the program.
    return client::parse_launch("- " + value).map([&](const Launch& launch) {
      for (const std::string& argument : launch.arguments) add("arg", argument);
    });
  }
  if (key == "initstr") {
    for (std::size_t begin = 0; begin < value.size();) {
      const std::size_t end = std::min(value.find("\\n", begin), value.size());
      add("init", value.substr(begin, end - begin));
      begin = end + 2;
    }
  } else if (key == "tc" && is_infinite(value)) {
    add(key, "none");
  } else if (const std::size_t slash = value.find('/');
             key == "tc" && slash != std::string_view::npos && is_infinite(value.substr(0, slash))) {
    add(key, without_seconds_unit(value.substr(slash + 1)));
  } else if (key == "tc" || key == "st") {
    add(key, without_seconds_unit(value));
  } else if (key == "restart" && value == "auto") {
    add(key, "off");
  } else {
    add(key == "plies" ? "depth" : key, value);
  }
  return {};
}

/// Both runners look for the program in its `dir` first.
std::string program_in(const std::string& folder, const std::string& command) {
  const std::string inside = (std::filesystem::path(folder) / command).string();
  return !folder.empty() && find_program(inside) ? inside : command;
}

}  // namespace

Result<std::vector<std::string>> translate_engine(std::span<const std::string> words, GameKind game,
                                                  std::vector<std::string>& names) {
  std::vector<std::string> keys{std::string(kNoTimeout)};
  std::string command;
  std::string folder;
  std::string name;
  for (const std::string& word : words) {
    const std::string key = word.substr(0, word.find('='));
    const auto* const refused =
        std::ranges::find(kRefusedKeys, key, &std::pair<std::string_view, std::string_view>::first);
    if (refused != std::end(kRefusedKeys)) return fail("{} is not supported: {}", key, translate(refused->second));
    if (key == word && key != "ponder") return fail("{} is not KEY=VALUE", in_quotes(word));
    // An OpenBench worker that has tables gives them to the engines of every test.
    if (game != GameKind::Chess && key.starts_with("option.Syzygy")) continue;
    const std::string value = key == word ? "true" : word.substr(key.size() + 1);
    if (key == "dir") folder = value;
    if (key == "cmd" || key == "name")
      (key == "cmd" ? command : name) = value;
    else if (const Result<> added = add_engine_key(keys, key, value); !added)
      return fail("{}: {}", key, added.error().message);
  }
  if (command.empty()) return fail("it needs cmd=PROGRAM");
  keys.push_back("cmd=" + program_in(folder, command));

  if (name.empty()) name = std::filesystem::path(command).stem().string();
  std::string unique = name;
  for (int copy = 2; std::ranges::count(names, unique) > 0; ++copy) unique = fmt::format("{}_{}", name, copy);
  keys.push_back("name=" + names.emplace_back(std::move(unique)));
  return keys;
}

}  // namespace chuhe::league::fastchess
