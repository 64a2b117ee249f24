#include "engine/play/session/desk.h"

#include "common/core/strings.h"
#include "common/text/encoding.h"

namespace chuhe::web_play {
namespace {

AnyRecord empty_record(GameKind game) {
  return with_game(game, []<Game G>() { return AnyRecord(Record<G>()); });
}

GameKind game_of(const Call& call) { return parse_game_kind(call.parameters.text("game")).value_or(GameKind::Xiangqi); }

const std::optional<Match>& match_of(const AnySession& session) {
  return std::visit([](const auto& game) -> const std::optional<Match>& { return game.match(); }, session);
}

}  // namespace

AnyRecord line_in_view(const AnySession& session, int plies) {
  return std::visit(
      [&]<class G>(const Session<G>& game) -> AnyRecord {
        Record<G> record{.start = game.record().start};
        for (int ply = 1; ply <= std::min(plies, game.cursor().last_ply()); ++ply)
          record.tree.add(ply - 1, game.record().tree.move(game.cursor().line()[ply]));
        return record;
      },
      session);
}

Desk::Desk(const PlayConfig& config, Store& store)
    : config_(config), store_(store), library_(empty_library(config.first_game)), autosave_(store) {}

Library Desk::empty_library(GameKind game) const { return {state_of(empty_record(game)), config_.rules}; }

Result<const ReferenceGames*> Desk::database() const {
  if (!config_.database) return fail("no database is open");
  return config_.database.get();
}

std::string Desk::storage_failure() const {
  if (!entry().empty() && entry() == deleted_entry_)
    return tr("this game has been deleted from My games, and only a change will save it again");
  return autosave_.failure().empty() ? store_.late_failure() : autosave_.failure();
}

int Desk::analysis_lines() const {
  return std::visit([](const auto& game) { return game.analysis_lines(); }, library_.session());
}

bool Desk::save_changes() {
  is_blank_ &= library_.is_empty();
  return !is_blank_ && autosave_.save_changes(library_);
}

void Desk::save_place() {
  if (!is_blank_) autosave_.save_place(library_);
  deleted_entry_ = autosave_.is_entry_deleted() ? entry() : "";
}

bool Desk::may_leave(const Call& call) const {
  if (call.parameters.flag("leave")) return true;
  const std::optional<Match>& match = match_of(library_.session());
  const bool is_unsaved =
      autosave_.has_unsaved_changes(library_) || autosave_.is_entry_deleted() || !store_.late_failure().empty();
  if (!library_.is_empty() && is_unsaved)
    call.reply["confirm"] = "unsaved";
  else if (match && match->ending == MatchEnd::None && match->has_clock() && !match->paused)
    call.reply["confirm"] = "clock";
  else
    return true;
  return false;
}

void Desk::replace(Library next) {
  if (library_.is_empty())
    autosave_.discard();
  else
    save_place();
  std::visit([&](auto& game) { game.analyse(game.is_playing() ? 0 : analysis_lines()); }, next.session());
  library_ = std::move(next);
  autosave_ = Autosave(store_);
  deleted_entry_.clear();
  is_blank_ = false;
  library_number_ = new_serial_number();
}

Result<> Desk::load(std::string_view entry, const EntryIndex& index, const Call& call) {
  const auto warn = [&](const std::string& warning) { call.warn(warning); };
  return load_entry(store_, entry, index, config_.rules, warn).map([&](Library loaded) {
    replace(std::move(loaded));
    autosave_ = Autosave(store_, std::string(entry), index, library_);
    autosave_.touch(library_);
  });
}

Result<> Desk::start(const Call& call) {
  if (!is_blank_) return {};
  const std::string_view own = call.parameters.text("entry");
  const Result<std::optional<EntryIndex>> index = find_entry(store_, own);
  if (!index) return fail(index.error());
  if (*index) return load(own, **index, call);
  const Result<std::vector<ListedEntry>> list = list_entries(store_);
  if (!list) return fail(list.error());
  const auto found = call.parameters.has("last")
                         ? std::ranges::find(*list, call.parameters.text("last"), &ListedEntry::entry)
                         : list->begin();
  if (found == list->end() || !found->index) return {};
  const auto& [latest, its_index] = *found;
  if (std::ranges::count(split_words(call.parameters.text("busy")), latest) > 0) return {};
  if (config_.first_game == GameKind::Chess && !its_index->is_chess) return {};
  return load(latest, *its_index, call);
}

Result<> Desk::play(AnyRecord record, const MatchSettings& settings, const Call& call) {
  const std::string opponent =
      settings.level == kTopLevel ? config_.engine_name : fmt::format("{} L{}", config_.engine_name, settings.level);
  Library next(state_of(std::move(record)), config_.rules);
  const Result<> started = std::visit(
      [&]<class G>(Session<G>& game) -> Result<> {
        if (settings.human && std::ranges::count(config_.games, G::kName) == 0)
          return fail("{} does not play {}", config_.engine_name, G::kName);
        return game.start_match(settings, opponent);
      },
      next.session());
  if (started && may_leave(call)) replace(std::move(next));
  return started;
}

Result<> Desk::new_game(const Call& call) {
  const Parameters& given = call.parameters;
  const MatchSettings settings{
      given.text("side") == "both" ? std::nullopt : std::optional(Color(given.text("side") == "1")),
      given.number("level"), given.flag("lively"), std::chrono::seconds(given.number("time")),
      std::chrono::seconds(given.number("increment"))};
  const int ply = std::visit([](const auto& game) { return game.cursor().ply(); }, library_.session());
  return play(given.text("game") == "here" ? line_in_view(library_.session(), ply) : empty_record(game_of(call)),
              settings, call);
}

Result<> Desk::rematch(const Call& call) {
  const std::optional<Match> match = match_of(library_.session());
  if (!match) return fail("no game has been played here");
  MatchSettings settings = match->settings;
  if (settings.human) settings.human = ~*settings.human;
  std::visit([&](auto& game) { game.navigate().go_to_main_ply(match->last_ply()); }, library_.session());
  return play(line_in_view(library_.session(), match->first_ply), settings, call);
}

Result<> Desk::study(const Call& call) {
  if (may_leave(call)) replace(empty_library(game_of(call)));
  return {};
}

Result<> Desk::open(const Call& call) {
  Result<OpenedFiles> opened = read_bundle(call.body);
  if (!opened) return fail(opened.error());
  if (!may_leave(call)) return {};
  call.reply["games"] = opened->chapters.size();
  for (const std::string& fault : opened->faults) call.warn(fault);
  const std::string name = entry_name_for(call.body);
  const bool resumes = call.parameters.flag("resume");
  for (const auto& [earlier, index] : list_entries(store_).value_or(std::vector<ListedEntry>())) {
    if (!index || !earlier.starts_with(name + '-') || (index->revision == 0 && !resumes)) continue;
    if (resumes && load(earlier, *index, call)) return {};
    call.reply["changedCopy"] = earlier;
    break;
  }
  replace(Library(decode(call.parameters.text("name"), Encoding::Utf8), std::move(call.body),
                  std::move(opened->chapters), config_.rules));
  autosave_.save_opened(library_, name);
  return {};
}

Result<> Desk::set_up(const Call& call) {
  return record_from_fen(call.parameters.text("fen")).map([&](AnyRecord record) {
    if (call.name() == "setup" && may_leave(call)) replace(Library(state_of(std::move(record)), config_.rules));
  });
}

Result<> Desk::show_chapter(const Call& call) {
  const auto index = std::size_t(call.parameters.number("index"));
  if (index >= library_.size()) return fail("there is no such game");
  const int lines = analysis_lines();
  library_.show(index);
  std::visit([&](auto& game) { game.analyse(lines); }, library_.session());
  return {};
}

Result<> Desk::open_found(const Call& call) {
  const auto read = [&](const ReferenceGames* games) { return games->game(call.parameters.number("index")); };
  return database().and_then(read).map([&](AnyRecord record) {
    if (!may_leave(call)) return;
    Library next(state_of(std::move(record)), config_.rules);
    next.save_only_if_changed();
    std::visit([&](auto& game) { game.navigate().go_to_main_ply(call.parameters.number("ply")); }, next.session());
    replace(std::move(next));
  });
}

Result<> Desk::open_saved(const Call& call) {
  const std::string_view wanted = call.parameters.text("entry");
  if (wanted == entry() && !wanted.empty() && autosave_.is_entry_ours()) return {};
  const Result<std::optional<EntryIndex>> index = find_entry(store_, wanted);
  if (!index) return fail(index.error());
  if (!*index) return fail("there is no such game");
  return may_leave(call) ? load(wanted, **index, call) : Result<>();
}

Result<> Desk::delete_saved(const Call& call) {
  const std::string_view doomed = call.parameters.text("entry");
  const Result<std::optional<EntryIndex>> index = find_entry(store_, doomed);
  if (index && !*index) return fail("there is no such game");
  return store_.remove(doomed).map([&] {
    if (doomed != entry()) return;
    is_blank_ = true;  // so that nothing is saved again
    replace(empty_library(config_.first_game));
    is_blank_ = true;
  });
}

}  // namespace chuhe::web_play
