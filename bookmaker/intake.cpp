#include "bookmaker/intake.h"

#include <algorithm>
#include <limits>

#include "common/cli/output.h"

namespace chuhe::bookmaker {
namespace {

template <Game G>
GameFacts facts_of(const Record<G>& record, std::string source, int max_ply) {
  const auto tag = [&](std::string_view name) { return std::string(record.tags[name]); };
  GameFacts facts{tag(G::color_name(Color::White)),      tag("Black"),     tag("Event"), tag("Date"),
                  std::string(to_string(record.result)), std::move(source)};
  if (!record.has_usual_start()) return facts;
  for (NodeId node = record.tree.first_child(kRoot); node != kNoNode && max_ply-- > 0;
       node = record.tree.first_child(node))
    facts.line.append(facts.line.empty() ? "" : " ").append(record.tree.move(node).name());
  return facts;
}

}  // namespace

bool PrintSet::insert(std::uint64_t print) {
  print = std::max<std::uint64_t>(print, 1);
  if (4 * size_ >= 3 * slots_.size()) {
    size_ = 0;
    for (const std::uint64_t old : std::exchange(slots_, std::vector<std::uint64_t>(2 * slots_.size())))
      if (old != 0) insert(old);
  }
  const std::size_t mask = slots_.size() - 1;
  std::size_t place = print & mask;
  while (slots_[place] != 0 && slots_[place] != print) place = (place + 1) & mask;
  if (std::exchange(slots_[place], print) == print) return false;
  ++size_;
  return true;
}

Intake::Intake(const cli::Inputs& inputs, const cli::BatchOptions& batch, const IntakeOptions& options, Sorter& sorter,
               Statistics* statistics)
    : inputs_(inputs), options_(options), batch_(inputs, batch), sorter_(sorter), statistics_(statistics) {}

Result<> Intake::run() {
  if (statistics_) {
    earlier_games_ = statistics_->games();
    statistics_->for_each_game([&](std::int64_t number, std::uint64_t print, bool has_result) {
      prints_.insert(print);
      if (!has_result) without_result_.emplace(print, std::uint32_t(number));
    });
  }
  return batch_.run(
      [this](std::size_t file, const RecordEntry& entry) {
        return options_.game == GameKind::Chess ? prepare<Chess>(file, entry) : prepare<Xiangqi>(file, entry);
      },
      [this](std::size_t /*file*/, const cli::FileReport& report) { unreadable_files_ += report.format ? 0 : 1; });
}

template <Game G>
cli::Step Intake::prepare(std::size_t file, const RecordEntry& entry) {
  if (options_.classic && entry.index > 1) return {[this] { ++later_games_; }};
  const auto* record = std::get_if<Record<G>>(&*entry.record);
  if (!record) {
    const std::string_view other = std::same_as<G, Chess> ? Xiangqi::kName : Chess::kName;
    return reject(Reason::OtherGame, file, entry, fmt::format("a game of {}, but the book is for {}", other, G::kName));
  }
  if (!options_.classic && entry.has_errors()) return reject(Reason::BrokenMoves, file, entry, "");
  if (record->tree.move_count() == 0) return {[this] { ++empty_; }};
  if (!options_.classic && !record->has_usual_start())
    if (const Result<Position<G>> start = Position<G>::from_setup(record->start); !start)
      return reject(Reason::ImpossibleStart, file, entry, "no game can start so: " + start.error().message);

  std::vector<Sighting> sightings = sightings_of(*record, options_.scope);
  const std::size_t bytes = sightings.capacity() * sizeof(Sighting);
  std::shared_ptr<const GameFacts> facts;
  if (statistics_)
    facts = std::make_shared<GameFacts>(
        facts_of(*record, describe(inputs_.files[file].display_name(), entry.place), options_.scope.max_ply));
  const std::uint64_t print = game_print(*entry.record, options_.scope);
  const Outcome result = record->result;
  return {[=, this, sightings = std::move(sightings)] { count(print, result, sightings, facts.get()); }, bytes};
}

/// Without a message, the reader has given one.
cli::Step Intake::reject(Reason reason, std::size_t file, const RecordEntry& entry, const std::string& message) {
  const auto error = std::ranges::find(entry.faults, Severity::Error, &Fault::severity);
  const FilePlace place = message.empty() ? error->place : entry.place;
  return {[this, reason, file, place, index = entry.index, message] {
    const std::string_view path = inputs_.files[file].display_name();
    if (!message.empty()) batch_.report(Severity::Error, describe(path, index, {Severity::Error, place, message}));
    if (rejects_[reason].count++ == 0) rejects_[reason].first = describe(path, place);
  }};
}

void Intake::count(std::uint64_t print, Outcome result, std::span<const Sighting> sightings, const GameFacts* facts) {
  if (!options_.keep_duplicates && !prints_.insert(print)) {
    ++duplicates_;
    if (result != Outcome::Ongoing)
      if (const auto first = without_result_.extract(print)) complete(first.mapped(), result, sightings);
    return;
  }
  const std::int64_t number = earlier_games_ + std::int64_t(++counted_);
  constexpr auto kMostGames = std::numeric_limits<decltype(Sighting::game)>::max();
  if (number > kMostGames) return batch_.stop({fmt::format("there are more than {} games", kMostGames)});
  if (result == Outcome::Ongoing && !options_.keep_duplicates) without_result_.emplace(print, std::uint32_t(number));
  if (facts) statistics_->add_game(number, print, *facts);
  if (const Result<> added = sorter_.add(sightings, std::uint32_t(number)); !added) batch_.stop(added.error());
}

void Intake::complete(std::uint32_t number, Outcome result, std::span<const Sighting> sightings) {
  if (statistics_) statistics_->set_result(number, to_string(result));
  for (const Sighting& seen : sightings) {
    if (Fate(seen.fate) == Fate::Unknown) continue;  // a variation's
    Sighting earlier = seen;
    earlier.fate = std::uint16_t(Fate::Unknown);
    const Result<> added =
        sorter_.add({&earlier, 1}, kTakenBack).and_then([&] { return sorter_.add({&seen, 1}, number); });
    if (!added) return batch_.stop(added.error());
  }
}

std::string Intake::summary() const {
  const cli::Tally& tally = batch_.tally();
  std::string text =
      fmt::format("read {} in {}\n", cli::count_of(tally.games, "game"), cli::count_of(tally.files, "file"));
  const auto add = [&](std::size_t count, std::string_view what, bool always = false) {
    if (count > 0 || always) text += fmt::format("{:>10}  {}\n", count, what);
  };
  const auto add_rejects = [&](Reason reason, std::string_view why) {
    add(rejects_[reason].count, fmt::format("rejected: {}; the first is {}", why, rejects_[reason].first));
  };
  add(counted_, "counted", true);
  add(duplicates(), "duplicates", !options_.keep_duplicates);
  add(tally.filtered_games, "filtered out");
  add(empty_, "without moves");
  add(later_games_, "not first in their file, which --classic passes over");
  add_rejects(Reason::BrokenMoves, "an illegal or unreadable move");
  add_rejects(Reason::ImpossibleStart, "an impossible start position");
  add_rejects(Reason::OtherGame, options_.game == GameKind::Chess ? "not chess" : "not Xiangqi");
  add(tally.rejected_games, "rejected: unreadable");
  if (options_.game == GameKind::Xiangqi && counted_ + duplicates() == 0 && rejects_[Reason::OtherGame].count > 0)
    text += "chess needs a .bin book, or a database started with --game chess\n";
  if (unreadable_files_ > 0) text += cli::count_of(unreadable_files_, "file") + " could not be read\n";
  if (tally.skipped_files > 0) text += "skipped " + cli::count_of(tally.skipped_files, "other file") + '\n';
  return text;
}

}  // namespace chuhe::bookmaker
