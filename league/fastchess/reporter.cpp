#include "league/fastchess/reporter.h"

#include <filesystem>
#include <regex>

#include "common/cli/output.h"
#include "common/core/strings.h"
#include "league/fastchess/game_text.h"
#include "league/fastchess/lines.h"
#include "league/report/report.h"

namespace chuhe::league::fastchess {
namespace {

bool ends_within_line(const std::string& path) {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(path, ignored)) return false;
  const Result<FileHandle> file = open_file(path, "rbe");
  return file && std::fseek(file->get(), -1, SEEK_END) == 0 && std::fgetc(file->get()) != '\n';
}

Result<> open_game_file(FileHandle& file, const GameFileName& name) {
  if (name.path.empty()) return {};
  return open_file(name.path, name.appends ? "abe" : "wbe").map([&](FileHandle opened) {
    file = std::move(opened);
    // A fault in writing this shows when the first game is flushed.
    if (ends_within_line(name.path)) std::fputc('\n', file.get());
  });
}

Result<> append_game(const FileHandle& file, const GameFileName& name, const Result<std::string>& text) {
  if (!text) return fail(text.error());
  if (std::fwrite(text->data(), 1, text->size(), file.get()) == text->size() && std::fflush(file.get()) == 0) return {};
  return fail(system_error(name.path));
}

}  // namespace

Result<LineFilter> make_line_filter(std::span<const std::string> patterns) {
  std::vector<std::regex> expressions;
  for (const std::string& pattern : patterns) {
    try {
      expressions.emplace_back(pattern);
    } catch (const std::regex_error&) {
      return fail("match_line: {} is not a regular expression", in_quotes(pattern));
    }
  }
  return [expressions = std::move(expressions)](std::string_view line) {
    return std::ranges::any_of(expressions, [&](const std::regex& expression) {
      return std::regex_match(line.begin(), line.end(), expression);
    });
  };
}

Result<> Reporter::begin() {
  return open_game_file(pgn_, options_.pgn).and_then([&] { return open_game_file(epd_, options_.epd); });
}

void Reporter::adjust(DriverOptions& options) {
  options.pause = options_.wait;
  if (!options_.figures.empty() || !options_.line_patterns.empty()) options.keeps_line = keeps_line_;
}

void Reporter::on_game_started(const Pairing& pairing) {
  open_pairs_.try_emplace(pairing.pair);
  // If the output is broken, the line at the game's end stops the event.
  std::ignore = cli::write_output("-", started_line(settings_, pairing));
}

Result<> Reporter::write_files(const PlayedGame& game) {
  const Result<> written = pgn_ ? append_game(pgn_, options_.pgn, pgn_of(settings_, game, options_)) : Result<>();
  return written && epd_ ? append_game(epd_, options_.epd, epd_of(settings_, game)) : written;
}

void Reporter::count(const std::vector<PlayedGame>& pair) {
  if (counted_.sprt().decision != rating::Sprt::Decision::None) return;
  for (const PlayedGame& game : pair) counted_.add(game);
  if (std::ranges::count(pair, Outcome::Draw, [](const PlayedGame& game) { return game.ending.outcome; }) == 2)
    ++drawn_pairs_;
}

std::string Reporter::count_finished_pairs() {
  for (; !open_pairs_.empty() && open_pairs_.begin()->second.size() == 2; open_pairs_.erase(open_pairs_.begin()))
    count(open_pairs_.begin()->second);
  const std::int64_t interval = (options_.as_cutechess ? 1 : 2) * options_.rating_interval;
  if (interval == 0 || counted_.games() / interval == games_in_last_block_ / interval) return "";
  games_in_last_block_ = counted_.games();
  return result_block(counted_, drawn_pairs_, options_);
}

Result<> Reporter::on_game_stored(const PlayedGame& game, const Standings& standings) {
  // A script that has seen the line may look for the game in the file.
  if (Result<> written = write_files(game); !written) return written;
  open_pairs_[game.pairing.pair].push_back({game.pairing, game.ending});
  std::string text = finished_line(settings_, game);
  if (options_.score_interval > 0 && standings.games() % options_.score_interval == 0)
    text += score_line(standings, game.pairing);
  const std::string block = count_finished_pairs();
  ends_with_block_ = !block.empty();
  if (Result<> printed = cli::write_output("-", text + block); !printed) return printed;

  const Termination termination = game.ending.termination;
  if (is_fault(termination)) cli::print_message(describe(game, settings_));
  if (options_.recovers || (termination != Termination::Crash && termination != Termination::Stall)) return {};
  return fail("an engine crashed or stalled in game {}; with -recover it would be restarted", game.pairing.number + 1);
}

Result<> Reporter::end() {
  for (const auto& [number, games] : std::exchange(open_pairs_, {})) count(games);
  counted_.skip_missing_pairs();
  for (const ReportWarning& warning : report_warnings(counted_)) cli::print_message(tr("warning: {}", warning.message));
  // The output ends with the results, also if games were finished after the SPRT's decision.
  const bool is_due = counted_.games() > (ends_with_block_ ? games_in_last_block_ : 0);
  const std::string block = is_due ? result_block(counted_, drawn_pairs_, options_) : "";
  return cli::write_output("-", block + closing_lines(counted_, now() - start_));
}

}  // namespace chuhe::league::fastchess
