#include "league/event/engine_check.h"

#include <cmath>
#include <filesystem>

#include <zlib.h>

#include "common/client/detect.h"
#include "common/client/scale.h"
#include "common/core/files.h"
#include "common/core/strings.h"
#include "common/notation/coordinates.h"
#include "common/notation/fen.h"
#include "common/system/paths.h"

namespace chuhe::league {
namespace {

/// Whether the pieces alone tell the position: no en passant, and each king and rook at home may castle.
bool follows_from_placement(const std::string& fen) {
  const Result<Setup<Chess>> setup = parse_setup<Chess>(fen);
  if (!setup) return true;
  const auto holds = [&](std::string_view square, char letter) {
    return setup->board[*parse_square<Chess>(square)] == piece_from_fen_letter<Chess>(letter);
  };
  const std::vector<std::string_view> fields = split_words(fen);
  const auto is_lost = [&](char right) { return fields.at(2).find(right) == std::string_view::npos; };
  return fields.at(3) == "-" &&
         !(holds("e1", 'K') && ((holds("h1", 'R') && is_lost('K')) || (holds("a1", 'R') && is_lost('Q')))) &&
         !(holds("e8", 'k') && ((holds("h8", 'r') && is_lost('k')) || (holds("a8", 'r') && is_lost('q'))));
}

/// Refuses an engine whose first move shows a misunderstanding. Any other fault is for the games to count.
template <Game G>
Result<> check_first_move(client::Engine<G>& engine, const Player& player) {
  if (!engine.new_game()) return {};
  engine.go(History<G>(), {.depth = 2});
  const auto answer = engine.wait(now() + std::chrono::seconds(1));
  if (!answer || !*answer || (*answer)->move) return {};
  const std::string& text = (*answer)->text;
  const auto opens = [&](const auto& start, int rank) { return parse_legal_move(start, text, rank).has_value(); };
  const Position<Xiangqi> xiangqi = Position<Xiangqi>::start();
  const int other_base = 1 - player.engine.first_rank.value_or(0);
  std::vector<std::string> causes;
  if (std::same_as<G, Xiangqi> && opens(Position<Chess>::start(), 1)) causes.push_back(tr("it plays chess"));
  if (std::same_as<G, Xiangqi> && opens(xiangqi, other_base)) causes.push_back(tr("it needs base={}", other_base));
  if (std::same_as<G, Chess> && (opens(xiangqi, 0) || opens(xiangqi, 1))) causes.push_back(tr("it plays Xiangqi"));
  if (causes.empty()) return {};
  if (causes.size() == 1) return fail("its first move, {}, is not legal: {}", in_quotes(text), causes[0]);
  return fail("its first move, {}, is not legal: {}, or {}", in_quotes(text), causes[0], causes[1]);
}

}  // namespace

Result<> locate(Launch& launch) {
  std::error_code ignored;
  launch.folder = absolute_path(launch.folder);
  const Result<std::string> program = find_program(launch.program);
  const Result<std::string> in_folder = find_program(launch.folder + '/' + launch.program);
  const bool is_path = launch.program.find('/') != std::string::npos;
  if (!program && !(is_path && in_folder)) return fail("cmd: {}", program.error().message);
  launch.program = program ? *program : *in_folder;
  if (!std::filesystem::is_directory(launch.folder, ignored))
    return fail("dir: {} is not a folder", printable(launch.folder));
  return {};
}

std::string checksum_of(const std::string& program) {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(program, ignored)) return "";
  const Result<FileHandle> file = open_file(program, "rbe");
  if (!file) return "";
  // In blocks, since a program with its network inside can be large.
  std::vector<Bytef> block(1 << 16);
  uLong sum = 0;
  while (const std::size_t size = std::fread(block.data(), 1, block.size(), file->get()))
    sum = crc32_z(sum, block.data(), size);
  return std::ferror(file->get()) == 0 ? fmt::format("{:08x}", sum) : "";
}

Result<bool> declares_promotion(const Player& player, const ProcessOptions& process_options) {
  const auto engine = client::Engine<Promotion>::start(player.engine, process_options);
  if (!engine) return fail("{}", engine.error().message);
  return engine->has_option("promotion");
}

void measure_scale_for_adjudication(Player& player, const Settings& settings, const ProcessOptions& process_options) {
  if (settings.conventions->takes_scores_as_given) player.engine.scale = player.engine.scale.value_or(1);
  if (player.engine.scale || (!settings.resign && !settings.draw)) return;
  const std::optional<double> scale =
      with_game(settings.game, [&]<Game G>() { return client::measure_scale<G>(player.engine, process_options); });
  if (scale) player.engine.scale = std::round(*scale * 1000) / 1000;
}

template <Game G>
Result<> check_player(Player& player, std::span<const Opening> openings, const ProcessOptions& process_options) {
  Result<client::EngineSettings> detected = locate(player.engine.launch).and_then([&] {
    return client::detect<G>(player.engine, client::Detection::AsNeeded, process_options);
  });
  if (!detected) return fail(detected.error());
  player.engine = std::move(*detected);
  player.checksum = checksum_of(player.engine.launch.program);

  auto engine = client::Engine<G>::start(player.engine, process_options);
  if (!engine) return fail("{}", engine.error().message);
  if (const auto possible = engine->check(player.request<G>()); !possible) return fail("{}", possible.error().message);
  if (std::same_as<G, Chess> && !engine->info().takes_any_position)
    for (const Opening& opening : openings)
      if (!follows_from_placement(opening.fen))
        return fail("it lacks setboard, and so cannot be told the castling or en passant of {}", opening.fen);
  return check_first_move(*engine, player);
}

template Result<> check_player<Xiangqi>(Player&, std::span<const Opening>, const ProcessOptions&);
template Result<> check_player<Chess>(Player&, std::span<const Opening>, const ProcessOptions&);

}  // namespace chuhe::league
