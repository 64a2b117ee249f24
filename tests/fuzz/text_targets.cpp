// Positions, moves, encodings, and the text files and settings of the tools.

#include <algorithm>
#include <filesystem>

#include "common/core/strings.h"
#include "common/language/catalogue.h"
#include "common/notation/fen.h"
#include "common/notation/move_text.h"
#include "common/record/filters/typed_search.h"
#include "common/rules/judge.h"
#include "common/text/binary_text.h"
#include "common/text/detect.h"
#include "common/text/text_stream.h"
#include "fen2bmp/edits.h"
#include "fen2bmp/fen_lines.h"
#include "league/eleeye/settings.h"
#include "league/event/openings.h"
#include "league/fastchess/flags.h"
#include "league/suite/suite_file.h"
#include "tests/fuzz/harness.h"
#include "tests/support/positions.h"

namespace chuhe::fuzz {
namespace {

template <Game G>
bool read_fen(std::string_view text) {
  const Result<Setup<G>> setup = parse_setup<G>(text);
  if (!is_sound(setup)) return false;
  require(parse_setup<G>(to_fen(*setup)).value() == *setup, "a setup reads back");
  const Result<Position<G>> pos = Position<G>::from_setup(*setup);
  if (!is_sound(pos)) return false;
  judge(History<G>(*pos), typename G::Rules());
  for (const auto move : pos->legal_moves())
    require(Position<G>::from_setup(pos->after(move).setup()).has_value(), "a legal move leaves a valid position");
  return true;
}

template <Game G>
void add_fens(Seeds& seeds) {
  const auto positions = test::sample_positions<G>(120);
  for (std::size_t i = 0; i < positions.size(); i += 15) seeds.push_back(to_fen(positions[i]));
}

Seeds fen_seeds() {
  Seeds seeds;
  add_fens<Xiangqi>(seeds);
  add_fens<Chess>(seeds);
  return seeds;
}

/// A line with a FEN, then a line for each move.
template <Game G>
bool read_moves(std::string_view text) {
  const std::vector<std::string_view> lines = split(text, '\n');
  Result<Diagram<G>> pos = parse_setup<G>(lines[0]).and_then([](const auto& setup) { return to_diagram(setup); });
  if (!pos) return false;
  bool sound = true;
  for (const std::string_view line : std::span(lines).subspan(1)) {
    const auto move = read_move(*pos, line);
    sound &= is_sound(move);
    if (!move) continue;
    require(pos->is_legal(*move), "a move that was read is legal");
    for (const Notation notation : {Notation::Iccs, Notation::Chinese, Notation::Wxf, Notation::San}) {
      const std::string written = write_move(*pos, *move, notation);
      const auto again = read_move(*pos, written);
      require_equal(again ? again->name() : again.error().message, move->name(), written);
    }
    play(*pos, *move);
  }
  return sound;
}

template <Game G>
void add_move_lists(Seeds& seeds) {
  Random random(1);
  for (const Notation notation : {Notation::Iccs, Notation::Chinese, Notation::Wxf, Notation::San}) {
    Position<G> pos = test::sample_positions<G>(1 + seeds.size() * 9).back();
    std::string& text = seeds.emplace_back(to_fen(pos));
    for (int ply = 0; ply < 8 && !pos.legal_moves().empty(); ++ply) {
      const auto move = pos.legal_moves()[random.below(pos.legal_moves().size())];
      text += '\n' + write_move(pos, move, notation);
      pos = pos.after(move);
    }
  }
}

Seeds move_seeds() {
  Seeds seeds = {"3k5/2P1P4/2P1P4/2P6/9/9/9/9/9/5K3 w\n一兵平四", "4k3/P7/8/8/8/8/8/R3K2R w KQ\nO-O\nKe7\na8=N"};
  add_move_lists<Xiangqi>(seeds);
  add_move_lists<Chess>(seeds);
  return seeds;
}

constexpr Encoding kEncodings[] = {Encoding::Utf8,    Encoding::Utf16Le, Encoding::Utf16Be,    Encoding::Gbk,
                                   Encoding::Gb18030, Encoding::Big5,    Encoding::Windows1252};

bool read_encoded(std::string_view bytes) {
  const std::string text = decode_text(bytes);
  require_utf8(text);
  ByteSource source{std::string(bytes)};
  TextStream stream(source);
  DecodedText block;
  for (; stream.append_to(block); block.text.clear()) require_utf8(block.text);
  const Encoding encoding = kEncodings[bytes.size() % std::size(kEncodings)];
  require_utf8(decode(bytes, encoding));
  if (const Encoded encoded = encode(text, encoding); encoded.missing.empty())
    require_equal(decode(encoded.bytes, encoding), text, to_string(encoding));
  require(encode(prefix_that_fits(text, 15, encoding), encoding).bytes.size() <= 15, "a prefix fits");
  is_sound(from_base64(text));
  require_equal(from_base64(to_base64(bytes)).value(), bytes, "Base64 reads back");
  return !block.damaged;
}

Seeds encoded_seeds() {
  Seeds seeds = {to_base64("楚河")};
  for (const Encoding encoding : kEncodings)
    seeds.push_back(std::string(file_prefix(encoding)) +
                    encode("[Red \"René 胡榮華\"]\n1. 炮二平五 馬８進７\n2. 馬二進三 車９平８\n", encoding).bytes);
  return seeds;
}

bool read_catalogue(std::string_view text) {
  const Catalogue catalogue(text);
  for (const std::string& fault : catalogue.faults()) require_message(fault);
  // These throw if the catalogue lets a bad format through.
  for (const std::string_view english : {"{} is {:.0f}", "a }} {}"})
    (void)fmt::format(fmt::runtime(catalogue.find({.english = english})), "text", 1.5);
  return catalogue.faults().empty();
}

Seeds catalogue_seeds() {
  return {"#: a.js\nmsgid \"{} is {:.0f}\"\nmsgstr \"{1:.0f}\"\n\"{0}\"\n\nmsgid \"a }} {}\"\nmsgstr \"{{{}\\n\"\n"};
}

bool read_ini(std::string_view bytes) {
  // A team names files, after a comma. Without slashes, they lie in the temporary folder.
  std::string text(bytes);
  std::ranges::replace(text, '\\', '_');
  if (const std::size_t comma = text.find(','); comma != std::string::npos)
    std::ranges::replace(std::span(text).subspan(comma), '/', '_');
  as_file("options.txt", "setoption usebook false\r\n");
  std::filesystem::permissions(as_file("engine.exe", ""), std::filesystem::perms::owner_all);
  const auto legacy = league::read_league_ini(as_file("league.ini", text));
  if (!is_sound(legacy)) return false;
  for (const std::string& notice : legacy->notices) require_message(notice);
  return is_sound(league::validate(legacy->settings));
}

Seeds ini_seeds() {
  const std::string text =
      "[League]\r\nEvent=热身赛\r\nSite=x\r\nRoundrobins=2\r\nInitialTime=10(分钟)\r\nIncrementalTime=3\r\n"
      "StandardCpuTime=500\r\nStoppingTime=9\r\nProcessors=9\r\nPromotion=Off\r\nRefresh=1\r\n"
      "Position=3k5/9/9/9/9/9/9/9/4R4/4K4 w - - 0 3  ;车\r\n"
      "Team=AAA,甲队,2000,20,ENGINE.EXE,options.txt\r\nTeam=B,Beta,2100,10,engine.exe,,,depth 3\r\n";
  return {text, encode(text, Encoding::Gbk).bytes};
}

template <Game G>
bool read_position_lists(const std::string& path) {
  const league::Settings settings{.game = std::same_as<G, Chess> ? GameKind::Chess : GameKind::Xiangqi};
  const auto openings = league::read_openings(path, settings, 12);
  if (is_sound(openings))
    for (const league::Opening& opening : *openings)
      require(league::history_of<G>(opening).has_value(), "an opening can be played");
  const league::Suite<G> suite = league::read_suite<G>(path).value();
  for (const Error& fault : suite.faults) require_message(fault.message);
  return openings || suite.faults.empty();
}

/// Openings and suites.
bool read_lists(std::string_view bytes) {
  const std::string path = as_file("list.txt", bytes);
  return read_position_lists<Xiangqi>(path) || read_position_lists<Chess>(path);
}

Seeds list_seeds() {
  return {stored("openings.txt"), stored("xiangqi.epd"), stored("chess.epd"),
          "1. 炮二平五 马８进７ # x\nposition startpos moves h2e2\n", "e1d1 3k5/9/9/9/9/9/9/9/4R4/4K4 w - - 0 1\n"};
}

/// A word on each line, as an option has it.
bool read_settings(std::string_view text) {
  const std::vector<std::string_view> lines = split(text, '\n');
  bool sound = false;
  league::Settings settings;
  for (const std::string_view line : lines) {
    const std::string key(line.substr(0, line.find('=')));
    const std::string value(line.substr(std::min(key.size() + 1, line.size())));
    sound |= is_sound(league::apply_setting(settings, {key, value})) || is_sound(parse_date_range(line)) ||
             is_sound(parse_ecco_ranges(line));
    parse_date(line);
  }
  std::vector<std::string> flags(lines.begin(), lines.end());
  flags.insert(flags.end(), {"-variant", "xiangqi"});  // so that no file is read
  sound |= is_sound(league::fastchess::translate_flags(flags));
  league::Settings again;
  for (const league::Setting& setting : league::to_list(settings))
    require(league::apply_setting(again, setting).has_value(), setting.key + '=' + setting.value + " reads back");
  require(league::to_list(again) == league::to_list(settings), "the settings read back");
  const auto player = league::parse_player(std::vector<std::string>(lines.begin(), lines.end()));
  if (!is_sound(player)) return sound;
  const std::vector<std::string> words = league::to_words(*player);
  const auto reread = league::parse_player(words);
  require(reread && league::to_words(*reread) == words, "a player reads back");
  return true;
}

Seeds setting_seeds() {
  const league::Settings settings{.resign = league::ScoreRule{900, 3},
                                  .draw = league::ScoreRule{9, 8, 40},
                                  .max_plies = 99,
                                  .sprt = rating::Sprt()};
  std::string event;
  for (const auto& [key, value] : league::to_list(settings)) event += fmt::format("{}={}\n", key, value);
  return {event, "2006.08.03..2007年1月\nB20-C49,D\n03/08/2006",
          "-engine\ncmd=a\nargs=-x 'y z'\n-engine\ncmd=b\ninitstr=a\\nb\n-each\ntc=1\n-rounds\n9\n-repeat\n-srand\n7\n"
          "-openings\nfile=o.epd\nstart=2\n-resign\nscore=9\n-pgnout\na.pgn\nmin\n-ping-ms\n1\n--db\nx.db",
          "cmd='my engine' \"-x\"\narg=a b\nname=甲\nproto=ucci\nbase=1\nletters=HE\nscale=1.5\nponder=on\nnice=3\n"
          "option.Hash=8\ninit=x\ntc=40/1:30+0.5\ndepth=3\nnodes=9\ntimeout=2"};
}

/// A theme, or a line with a FEN and then lines of edits and marks.
bool read_diagram_text(std::string_view bytes) {
  const std::string text = decode_text(bytes);
  if (const auto theme = draw::parse_theme(text, "theme"); is_sound(theme)) {
    require(draw::parse_theme(draw::write_theme(*theme), "theme").value() == *theme, "a theme reads back");
    return true;
  }
  fen2bmp::is_fen_list(text);
  const std::vector<std::string_view> lines = split(text, '\n');
  const auto first = fen2bmp::parse_fen_line(lines[0], text.size() % 2 == 0);
  if (!is_sound(first)) return false;
  draw::Scene scene{first->setup};
  for (const std::string_view line : std::span(lines).subspan(1)) {
    is_sound(draw::parse_arrow(line, scene.game()));
    is_sound(draw::parse_mark(line, scene.game()));
    is_sound(fen2bmp::apply_edits(scene, line));
  }
  require(parse_any_setup(scene.fen()).has_value(), "an edited position reads back");
  return true;
}

Seeds diagram_seeds() {
  return {stored("wood.theme"), "base = night\nboard = #abc ; x\n",
          "fen 3k5/9/9/9/9/9/9/9/4R4/4K4 w moves e1d1 ; 车\nput Ra0 pe6; remove e1; move a0a5\nrotate\nh2e2:red",
          "4k3/8/8/8/4P3/8/8/R3K2R b KQ e3 bm Kd7; id \"a\";\nswap-colors; mirror; clear\ne4:cross:#123456",
          "\"3k5/9/9/9/9/9/9/9/4R4/4K4 w\",\"a \"\"b\"\"\",,"};
}

/// The text as the value of each filter that has a syntax, and as a typed search.
bool read_filter(std::string_view text) {
  static const AnyRecord game = [] {
    Record<Xiangqi> record;
    record.tree.add(kRoot, test::move("h2h9"));
    return record;
  }();
  bool sound = false;
  const auto take = [&](auto parsed) {
    sound |= is_sound(parsed);
    require(!parsed || !parsed->empty(), "a filter that was read asks for something");
    return parsed.value_or(typename decltype(parsed)::value_type());
  };
  RecordFilter{.openings = take(parse_ecco_ranges(text))}.match(game);
  RecordFilter{.numbers = take(parse_number_ranges(text))}.match(game);
  RecordFilter{.placements = take(parse_placement(text))}.match(game);
  for (const MaterialPattern& pattern : take(parse_material(text)))
    require(pattern.matches(pattern.least), "the least material of a pattern matches it");
  if (const Result<RecordFilter> typed = parse_typed_search(text); is_sound(typed)) typed->match(game);
  return sound;
}

Seeds filter_seeds() {
  return {"black:R2P-RA*B*",         "红车双兵对车士象全",  "Ce4,nc8 黑马g7",
          "9/9/6n2/9/9/9/9/4C4/9/9", "中炮对屏风马,B20-C4", "1,3-5,9.."};
}

}  // namespace

Targets text_targets() {
  return {{"fen", [](auto text) { return read_fen<Xiangqi>(text) || read_fen<Chess>(text); }, fen_seeds},
          {"moves", [](auto text) { return read_moves<Xiangqi>(text) || read_moves<Chess>(text); }, move_seeds},
          {"encodings", read_encoded, encoded_seeds},
          {"catalogue", read_catalogue, catalogue_seeds},
          {"ini", read_ini, ini_seeds},
          {"lists", read_lists, list_seeds},
          {"filters", read_filter, filter_seeds},
          {"settings", read_settings, setting_seeds},
          {"diagram-text", read_diagram_text, diagram_seeds}};
}

}  // namespace chuhe::fuzz
