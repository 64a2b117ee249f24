#include "common/draw/theme.h"

#include <charconv>

#include "common/core/files.h"
#include "common/core/strings.h"
#include "common/core/translation.h"
#include "common/core/utf8.h"
#include "common/notation/characters.h"
#include "common/text/line_ends.h"

namespace chuhe::draw {
namespace {

constexpr int kVersion = 1;
constexpr std::size_t kLongestFile = 1 << 16;

constexpr Rgba rgb(std::uint32_t colour, std::uint32_t opacity = 0xFF) { return {colour << 8 | opacity}; }

// clang-format off
constexpr Theme kThemes[] = {
    {.board = rgb(0xEBC78E), .grain = rgb(0x9A5F24), .line = rgb(0x5A3716), .label = rgb(0x5A3716),
     .red_face = rgb(0xFAEBCB), .red_ink = rgb(0xB81C14), .red_rim = rgb(0x8A5A2B),
     .black_face = rgb(0xFAEBCB), .black_ink = rgb(0x1E1B18), .black_rim = rgb(0x8A5A2B),
     .light_square = rgb(0xFFF6E0, 0x90), .dark_square = rgb(0x8A4E22, 0xA0),
     .white_figure = rgb(0xFFFAEE), .black_figure = rgb(0x26201B),
     .last_move = rgb(0x1C6FB0), .last_square = rgb(0xE8D21E, 0x80),
     .arrow = rgb(0x14783C, 0xD0), .mark = rgb(0x14783C),
     .paper = rgb(0xFAF1DE), .caption = rgb(0x3A2410), .relief = true},
    {.board = rgb(0xF6F2E9), .line = rgb(0x8B8578), .label = rgb(0x6B665B),
     .red_face = rgb(0xC8372D), .red_ink = rgb(0xFFFFFF), .red_rim = rgb(0xC8372D),
     .black_face = rgb(0x2B333D), .black_ink = rgb(0xFFFFFF), .black_rim = rgb(0x2B333D),
     .light_square = rgb(0xE6EBEE), .dark_square = rgb(0x8CA5B5),
     .white_figure = rgb(0xFFFFFF), .black_figure = rgb(0x232A32),
     .last_move = rgb(0xE39A00), .last_square = rgb(0xF2B829, 0x80),
     .arrow = rgb(0x1B9462, 0xD8), .mark = rgb(0x1B9462),
     .paper = rgb(0xF6F2E9), .caption = rgb(0x2B333D)},
    {.board = rgb(0xFFFFFF), .line = rgb(0), .label = rgb(0),
     .red_face = rgb(0xFFFFFF), .red_ink = rgb(0), .red_rim = rgb(0),
     .black_face = rgb(0), .black_ink = rgb(0xFFFFFF), .black_rim = rgb(0),
     .dark_square = rgb(0), .white_figure = rgb(0xFFFFFF), .black_figure = rgb(0),
     .last_move = rgb(0), .arrow = rgb(0), .mark = rgb(0),
     .paper = rgb(0xFFFFFF), .caption = rgb(0), .hatch = true},
    {.board = rgb(0x22272E), .line = rgb(0x76818E), .label = rgb(0xA5B0BC),
     .red_face = rgb(0xC2443A), .red_ink = rgb(0xFFF4EC), .red_rim = rgb(0xC2443A),
     .black_face = rgb(0x0E1114), .black_ink = rgb(0xE9EEF3), .black_rim = rgb(0x9AA6B3),
     .light_square = rgb(0x98A4B1), .dark_square = rgb(0x5D6B7B),
     .white_figure = rgb(0xF4F6F8), .black_figure = rgb(0x14181D),
     .last_move = rgb(0xF2C14E), .last_square = rgb(0xF2C14E, 0x70),
     .arrow = rgb(0x45C98B, 0xD8), .mark = rgb(0x45C98B),
     .paper = rgb(0x22272E), .caption = rgb(0xE9EEF3)}};
// clang-format on

constexpr std::pair<std::string_view, Rgba Theme::*> kColourKeys[] = {{"board", &Theme::board},
                                                                      {"grain", &Theme::grain},
                                                                      {"line", &Theme::line},
                                                                      {"label", &Theme::label},
                                                                      {"red_face", &Theme::red_face},
                                                                      {"red_ink", &Theme::red_ink},
                                                                      {"red_rim", &Theme::red_rim},
                                                                      {"black_face", &Theme::black_face},
                                                                      {"black_ink", &Theme::black_ink},
                                                                      {"black_rim", &Theme::black_rim},
                                                                      {"light_square", &Theme::light_square},
                                                                      {"dark_square", &Theme::dark_square},
                                                                      {"white_figure", &Theme::white_figure},
                                                                      {"black_figure", &Theme::black_figure},
                                                                      {"last_move", &Theme::last_move},
                                                                      {"last_square", &Theme::last_square},
                                                                      {"arrow", &Theme::arrow},
                                                                      {"mark", &Theme::mark},
                                                                      {"paper", &Theme::paper},
                                                                      {"caption", &Theme::caption}};
constexpr std::pair<std::string_view, bool Theme::*> kSwitchKeys[] = {{"relief", &Theme::relief},
                                                                      {"hatch", &Theme::hatch}};
constexpr std::string_view kAnswers[] = {"no", "yes"};

Result<Theme> built_in(std::string_view name) {
  return parse_choice<int>(name, kThemeNames, tr("a theme")).map([](int index) { return kThemes[index]; });
}

/// Without quotes, or a remark after it.
std::string_view bare_value(std::string_view value) {
  value = trim(value);
  value = trim(value.substr(0, std::min(value.find(" #"), value.find("\t#"))));
  const bool quoted =
      value.size() >= 2 && value.front() == value.back() && (value.front() == '"' || value.front() == '\'');
  return quoted ? value.substr(1, value.size() - 2) : value;
}

Result<> set(Theme& theme, std::string_view key, std::string_view value) {
  std::vector<std::string_view> keys = {"version", "base"};
  for (const auto& [name, member] : kColourKeys) {
    if (key == name) return parse_colour(value).map([&, at = member](Rgba paint) { theme.*at = paint; });
    keys.push_back(name);
  }
  for (const auto& [name, member] : kSwitchKeys) {
    if (key == name)
      return parse_choice<bool>(value, kAnswers, tr("an answer")).map([&, at = member](bool on) { theme.*at = on; });
    keys.push_back(name);
  }
  if (key == "base") return built_in(value).map([&](const Theme& base) { theme = base; });
  if (key != "version") return fail("{} is not a key; choose one of {}", in_quotes(key), join(keys, ", "));
  const Result<std::int64_t> version = parse_integer(value, 1, INT32_MAX);
  if (!version) return fail(version.error());
  if (*version > kVersion) return fail("the theme has version {}, and this program reads up to {}", *version, kVersion);
  return {};
}

}  // namespace

Result<Rgba> parse_colour(std::string_view text) {
  constexpr std::pair<std::string_view, Rgba> kNamed[] = {{"none", {}},
                                                          {"black", rgb(0)},
                                                          {"white", rgb(0xFFFFFF)},
                                                          {"red", rgb(0xD02B20)},
                                                          {"green", rgb(0x14783C)},
                                                          {"blue", rgb(0x1C64C8)},
                                                          {"yellow", rgb(0xF0B400)}};
  for (const auto& [name, paint] : kNamed)
    if (equal_ignoring_case(text, name)) return paint;
  std::string digits(text.substr(text.starts_with('#') ? 1 : text.size()));
  if (digits.size() == 3) digits = {digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]};
  if (digits.size() == 6) digits += "ff";
  Rgba paint;
  const char* end = digits.data() + digits.size();
  if (digits.size() == 8 && std::from_chars(digits.data(), end, paint.rgba, 16).ptr == end) return paint;
  return fail("{} is not a colour; write #rgb, #rrggbb, #rrggbbaa, red, green, blue, yellow, black, white or none",
              in_quotes(text));
}

Result<Theme> parse_theme(std::string_view text, std::string_view name) {
  Theme theme = kThemes[0];
  const std::string lines = to_narrow(with_line_ends(text, "\n"));
  int number = 0;
  int settings = 0;
  for (std::string_view line : split(lines, '\n')) {
    ++number;
    line = trim(line.substr(0, line.find(';')));
    if (line.empty() || line.starts_with('#')) continue;
    const std::size_t equals = line.find('=');
    const std::string key = to_lower(trim(line.substr(0, equals)));
    Result<> done;
    if (equals == std::string_view::npos)
      done = fail("{} is not KEY = VALUE", in_quotes(line));
    else if (key == "base" && settings > 0)
      done = fail("base must come before the settings that change it");
    else
      done = set(theme, key, bare_value(line.substr(equals + 1)));
    if (!done && !is_well_formed_utf8(line)) done = fail("the line is not UTF-8; save the theme as UTF-8");
    if (!done) return fail("{}:{}: {}", printable(name), number, done.error().message);
    if (key != "version") ++settings;
  }
  if (settings == 0) return fail("{}: the theme sets nothing", printable(name));
  return theme;
}

Result<Theme> load_theme(std::string_view name_or_path) {
  Result<Theme> theme = built_in(name_or_path);
  if (theme) return theme;
  const Result<std::string> bytes = read_file(std::string(name_or_path), kLongestFile);
  if (!bytes) return fail("{}, or a theme file ({})", theme.error().message, bytes.error().message);
  return parse_theme(*bytes, name_or_path);
}

std::string write_theme(const Theme& theme) {
  std::string text = fmt::format("version = {}\n", kVersion);
  for (const auto& [name, member] : kColourKeys) {
    std::string value = fmt::format("#{:08x}", (theme.*member).rgba);
    if (value.ends_with("ff")) value.resize(7);
    text += fmt::format("{} = {}\n", name, theme.*member == Rgba() ? "none" : value);
  }
  for (const auto& [name, member] : kSwitchKeys) text += fmt::format("{} = {}\n", name, kAnswers[int(theme.*member)]);
  return text;
}

}  // namespace chuhe::draw
