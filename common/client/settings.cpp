#include "common/client/settings.h"

#include <algorithm>

#include "common/client/scale.h"
#include "common/core/strings.h"
#include "common/system/paths.h"

namespace chuhe::client {
namespace {

constexpr std::string_view kLetterNames[] = {"NB", "HE"};
constexpr std::string_view kUnitNames[] = {"ms", "s", "auto"};
constexpr std::string_view kQianhongProtocol = "qianhong";
constexpr std::string_view kOptionPrefix = "option.";

void set_option(std::vector<protocol::SetOption>& options, std::string_view name, std::string_view value) {
  std::erase_if(options, [&](const auto& option) { return equal_ignoring_case(option.name, name); });
  options.push_back({std::string(name), std::string(value)});
}

Result<bool> set_protocol(EngineSettings& settings, std::string_view name) {
  const auto parsed = protocol::parse_protocol(name);
  settings.is_qianhong = equal_ignoring_case(name, kQianhongProtocol);
  if (!parsed && !settings.is_qianhong)
    return fail("{} is not ucci, uci, xboard or {}", in_quotes(name), kQianhongProtocol);
  settings.protocol = parsed ? std::optional(*parsed) : std::nullopt;
  return true;
}

}  // namespace

Result<bool> parse_switch(std::string_view text) {
  constexpr std::string_view kNames[] = {"false", "true", "off", "on"};
  return parse_choice<int>(text, kNames, tr("a switch")).map([](int index) { return index % 2 == 1; });
}

std::string_view key_of(std::string_view word) {
  const std::string_view key = word.substr(0, word.find('='));
  const bool named = key.starts_with(kOptionPrefix) || (!key.starts_with('-') && key.find_first_of("/ ") == key.npos);
  return key.size() < word.size() && named ? key : "";
}

Result<bool> apply_setting(EngineSettings& settings, std::string_view key, std::string_view value) {
  const auto set = [](auto& field, auto parsed) {
    return parsed.map([&](const auto& result) {
      field = result;
      return true;
    });
  };
  if (key == "cmd")
    return parse_launch(value).map([&](const Launch& launch) {
      settings.launch.program = launch.program;
      settings.launch.arguments.insert(settings.launch.arguments.begin(), launch.arguments.begin(),
                                       launch.arguments.end());
      return true;
    });
  if (key == "proto") return set_protocol(settings, value);
  if (key == "base") return set(settings.first_rank, parse_integer(value, 0, 1));
  if (key == "nice") return set(settings.launch.niceness, parse_integer(value, 0, 19));
  if (key == "scale") return set(settings.scale, parse_decimal(value, 1 / kLargestScale, kLargestScale));
  if (key == "ponder") return set(settings.ponder, parse_switch(value));
  if (key == "isready") return set(settings.answers_isready, parse_switch(value));
  if (key == "letters")
    return set(settings.letters, parse_choice<PieceLetters>(value, kLetterNames, tr("a pair of letters")));
  if (key == "clock")
    return set(settings.clock_unit, parse_choice<int>(value, kUnitNames, tr("a unit")).map([](int index) {
      return kUnitNames[index] == "auto" ? std::nullopt : std::optional(ClockUnit(index));
    }));

  const bool is_option = key.starts_with(kOptionPrefix) && key.size() > kOptionPrefix.size();
  const auto breaks_line = [](std::string_view text) { return text.find_first_of("\r\n") != std::string_view::npos; };
  if ((is_option || key == "init" || key == "variant") && (breaks_line(key) || breaks_line(value)))
    return fail("a line end cannot be sent to an engine");
  if (is_option)
    set_option(settings.options, key.substr(kOptionPrefix.size()), value);
  else if (key == "arg")
    settings.launch.arguments.emplace_back(value);
  else if (key == "dir")
    settings.launch.folder = with_slashes(std::string(value));
  else if (key == "name")
    settings.name = printable(trim(value));
  else if (key == "variant")
    settings.variant = value;
  else if (key == "init")
    settings.raw_lines.emplace_back(value);
  else
    return false;
  return true;
}

std::vector<std::string> to_words(const EngineSettings& settings) {
  std::vector<std::string> words;
  const auto add = [&](std::string_view key, const auto& value) { words.push_back(fmt::format("{}={}", key, value)); };
  if (!settings.name.empty()) add("name", settings.name);
  add("cmd", shell_quoted(settings.launch.program));
  for (const std::string& argument : settings.launch.arguments) add("arg", argument);
  if (!settings.launch.folder.empty()) add("dir", settings.launch.folder);
  if (settings.protocol) add("proto", to_string(*settings.protocol));
  if (settings.is_qianhong) add("proto", kQianhongProtocol);
  if (settings.first_rank) add("base", *settings.first_rank);
  if (settings.letters) add("letters", kLetterNames[int(*settings.letters)]);
  if (settings.clock_unit) add("clock", kUnitNames[int(*settings.clock_unit)]);
  if (settings.variant) add("variant", *settings.variant);
  if (settings.scale) add("scale", *settings.scale);
  if (settings.ponder) add("ponder", "true");
  if (!settings.answers_isready) add("isready", "false");
  if (settings.launch.niceness != 0) add("nice", settings.launch.niceness);
  for (const protocol::SetOption& option : settings.options)
    add(std::string(kOptionPrefix) + option.name, option.value);
  for (const std::string& line : settings.raw_lines) add("init", line);
  return words;
}

std::string program_name(const EngineSettings& settings) {
  const std::string& path = settings.launch.program;
  return printable(path.substr(path.rfind('/') + 1));
}

Result<Launch> parse_launch(std::string_view command) {
  if (find_program(std::string(command))) return Launch{with_slashes(std::string(command))};
  std::vector<std::string> words;
  char quote = 0;
  bool in_word = false;
  for (std::size_t i = 0; i < command.size(); ++i) {
    const char c = command[i];
    const bool separates = quote == 0 && is_space(c);
    if (!separates && !in_word) words.emplace_back();
    in_word = !separates;
    if (separates) continue;
    if (c == quote || (quote == 0 && (c == '\'' || c == '"')))
      quote = quote == 0 ? c : char(0);
    else if (c == '\\' && !kOnWindows && quote != '\'' && i + 1 < command.size() &&
             (quote == 0 || command[i + 1] == '"'))
      words.back() += command[++i];
    else
      words.back() += c;
  }
  if (quote != 0) return fail("a quote in {} is not closed", in_quotes(command));
  if (words.empty()) return fail("the command is empty");
  return Launch{with_slashes(words.front()), {words.begin() + 1, words.end()}};
}

std::string shell_quoted(std::string_view word) {
  const auto is_plain = [](char c) {
    return (c & 0x80) != 0 || is_digit(c) || to_lower(c) != to_upper(c) ||
           std::string_view("%+,-./:=@_").find(c) != std::string_view::npos;
  };
  if (!word.empty() && std::ranges::all_of(word, is_plain)) return std::string(word);
  // cmd.exe knows only double quotes.
  const char quote = kOnWindows ? '"' : '\'';
  const std::string_view inner_quote = kOnWindows ? R"("'"'")" : R"('\'')";
  std::string text(1, quote);
  for (const char c : word) text += c == quote ? inner_quote : std::string_view(&c, 1);
  return text + quote;
}

Result<EngineSettings> parse_engine(std::span<const std::string> words) {
  EngineSettings settings;
  ask_for_unscaled_scores(settings);
  for (const std::string_view word : words) {
    const std::string_view given = key_of(word);
    const std::string_view key = !given.empty() ? given : settings.launch.program.empty() ? "cmd" : "arg";
    const Result<bool> known = apply_setting(settings, key, given.empty() ? word : word.substr(given.size() + 1));
    if (!known) return fail("{}: {}", printable(key), known.error().message);
    if (!*known) return fail("{} is not an engine's key; choose one of {}", in_quotes(key), join(kEngineKeys, ", "));
  }
  if (settings.launch.program.empty()) settings.launch.program = default_engine();
  return settings;
}

}  // namespace chuhe::client
