#include "engine/play/session/exports.h"

#include "common/web/export.h"
#include "engine/play/library/make_book.h"

namespace chuhe::web_play {
namespace {

/// Every game of every entry, the oldest first. An entry that cannot be read is named in a warning.
Result<std::vector<AnyRecord>> all_saved_games(Desk& desk, const Call& call) {
  Result<std::vector<ListedEntry>> entries = list_entries(desk.store());
  if (!entries) return fail(entries.error());
  std::ranges::reverse(*entries);
  std::vector<AnyRecord> games;
  const auto add = [&](Library& library) {
    if (library.is_empty()) return;
    for (const Chapter& chapter : library.chapters()) games.push_back(chapter.record);
  };
  const auto warn = [&](const std::string& warning) { call.warn(warning); };
  const bool is_behind = desk.is_behind();
  for (const auto& [entry, index] : *entries) {
    if (entry == desk.entry() && !is_behind) continue;
    Result<Library> library = index ? load_entry(desk.store(), entry, *index, desk.config().rules, warn)
                                    : Result<Library>(fail(index.error()));
    if (library)
      add(*library);
    else
      call.warn(library.error().message);
  }
  // This one comes from memory, since saving it may have failed.
  if (!is_behind) add(desk.library());
  return games;
}

/// The line in view, with the game's tags, and with its result if that is the main line.
AnyRecord bare_line(const AnySession& session) {
  AnyRecord any = line_in_view(session, review::kMaxPlies);
  std::visit(
      [&]<class G>(const Session<G>& game) {
        const Record<G> whole = game.finished_record();
        auto& line = std::get<Record<G>>(any);
        line.tags = whole.tags;
        if (line.tree.main_line() == whole.tree.main_line()) line.result = whole.result;
      },
      session);
  return any;
}

}  // namespace

Result<std::string> export_games(Desk& desk, const Call& call) {
  const std::string_view scope = call.parameters.text("scope");
  Library& library = desk.library();
  std::vector<AnyRecord> copies;
  std::vector<const AnyRecord*> games;
  if (scope == "library") {
    for (const Chapter& chapter : library.chapters()) games.push_back(&chapter.record);
  } else if (scope == "saved") {
    Result<std::vector<AnyRecord>> saved = all_saved_games(desk, call);
    if (!saved) return fail(saved.error());
    copies = std::move(*saved);
  } else if (scope == "line") {
    copies.push_back(bare_line(library.session()));
  } else {
    games.push_back(&library.chapters()[library.index()].record);
  }
  for (const AnyRecord& copy : copies) games.push_back(&copy);
  if (games.empty()) return fail("there is no game to save");
  return web::export_games(games, call.parameters.text("format"), call.notation, call.parameters.text("language"))
      .map([&](web::ExportedFile file) {
        for (const std::string& warning : file.warnings) call.warn(warning);
        call.reply["name"] = (games.size() == 1 ? web::file_stem(*games[0]) : tr("games")) + file.extension;
        return std::move(file.bytes);
      });
}

Result<std::string> export_book(Desk& desk, const Call& call) {
  const auto make = [&]<class G>(const Session<G>&) {
    return make_book<G>(desk.library().chapters(), call.parameters.number("plies"), call.parameters.number("minGames"));
  };
  return std::visit(make, desk.library().session()).map([&](MadeBook book) {
    for (const std::string& warning : book.warnings) call.warn(warning);
    call.reply["name"] = book.name;
    call.reply["games"] = book.games;
    call.reply["moves"] = book.moves;
    return std::move(book.bytes);
  });
}

}  // namespace chuhe::web_play
