#include "league/suite/make_suite.h"

#include "common/cli/output.h"
#include "common/core/strings.h"
#include "common/core/translation.h"
#include "common/notation/fen.h"
#include "common/text/name_key.h"

namespace chuhe::league {
namespace {

SideResult result_for(Color color, Outcome outcome) {
  if (outcome == Outcome::Ongoing) return SideResult::Unknown;
  if (outcome == Outcome::Draw) return SideResult::Draw;
  return outcome == win_for(color) ? SideResult::Win : SideResult::Loss;
}

bool takes_moves_of(const MakeSuiteJob& job, std::string_view name, SideResult result) {
  const std::string key = name_key(name);
  const auto starts_key = [&](const std::string& start) { return key.starts_with(start); };
  return job.results[int(result)] && (job.players.empty() || std::ranges::any_of(job.players, starts_key));
}

/// A game from a start that breaks the rules gives nothing, since no engine could be asked.
template <Game G>
ChosenPositions choose_positions(const MakeSuiteJob& job, const Record<G>& record) {
  ChosenPositions chosen{.players = {record.tags[G::color_name(Color::White)], record.tags["Black"]},
                         .result = record.result};
  for (const Color color : kColors)
    chosen.is_chosen[color] = takes_moves_of(job, chosen.players[color], result_for(color, record.result));
  const bool uses_san = std::same_as<G, Chess> && job.format.uses_san_in_chess;
  Result<Position<G>> pos = Position<G>::from_setup(record.start);
  const std::vector<typename G::Move> moves = record.tree.main_line();
  for (int ply = 0; pos && ply < std::ssize(moves) - job.skip_tail && pos->is_legal(moves[ply]); ++ply) {
    const auto move = moves[ply];
    if (ply >= job.skip_head && chosen.is_chosen[pos->side_to_move()])
      chosen.entries.push_back({ply + 1, to_fen(*pos), uses_san ? write_move(*pos, move, Notation::San) : move.name()});
    pos = pos->after(move);
  }
  return chosen;
}

}  // namespace

std::string epd_lines(const ChosenPositions& chosen) {
  std::string file = chosen.file;
  std::ranges::replace(file, '"', '\'');
  std::string lines;
  for (const auto& [ply, fen, move] : chosen.entries) {
    const std::vector<std::string_view> fields = split_words(fen);
    lines += fmt::format("{} bm {}; id \"{} game {} ply {}\";\n", join(std::span(fields).first(4), " "), move, file,
                         chosen.game, ply);
  }
  return lines;
}

Result<int> make_suite(const MakeSuiteJob& job, const cli::BatchOptions& options) {
  cli::Inputs inputs = cli::find_inputs(job.paths);
  for (const cli::InputFile& file : inputs.files)
    if (const Result<> spared = cli::check_output_is_not_input(job.output, file.path);
        !spared && (file.named || has_record_extension(file.path)))
      return fail(spared.error());
  std::erase_if(inputs.files,
                [](const cli::InputFile& file) { return !file.named && !has_record_extension(file.path); });
  Result<cli::Output> output = cli::Output::open(job.output);
  if (!output) return fail(output.error());

  cli::RecordBatch batch(inputs, options);
  std::size_t positions = 0;
  const Result<> read = batch.run([&](std::size_t file, const RecordEntry& entry) {
    ChosenPositions chosen =
        std::visit([&](const auto& record) { return choose_positions(job, record); }, *entry.record);
    chosen.file = printable(inputs.files[file].relative());
    chosen.game = entry.index;
    std::string lines = job.format.write(chosen);
    const std::size_t size = lines.size();
    const auto write = [&, count = chosen.entries.size(), lines = std::move(lines)] {
      positions += count;
      if (const Result<> written = output->write(lines); !written) batch.stop(written.error());
    };
    return cli::Step{write, size};
  });
  if (!read) return fail(read.error());
  if (positions == 0) return fail("no position was chosen from {}", batch.summary());
  if (!options.quiet)
    cli::print_message(tr_plural("{} position from {}", "{} positions from {}", positions, positions, batch.summary()));
  return output->commit().map([&] { return batch.exit_status(); });
}

}  // namespace chuhe::league
