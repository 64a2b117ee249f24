#include "engine/play/session/tab.h"

#include "common/web/tree_json.h"
#include "engine/play/session/explorer.h"
#include "engine/play/session/exports.h"
#include "engine/play/session/lists.h"
#include "engine/play/session/state_json.h"

namespace chuhe::web_play {
namespace {

/// Stepping through a game is saved after this time, so that no step waits for the disk.
constexpr milliseconds kPlaceDelay{300};
/// How often a running clock is saved, and a failed save is tried again.
constexpr milliseconds kSaveInterval{2000};

/// The actions that leave the state as it is.
bool is_query(std::string_view action) {
  constexpr std::string_view kQueries[] = {"tree",      "list",   "find",      "explore", "check-setup",
                                           "read-move", "export", "make-book", "file"};
  return std::ranges::count(kQueries, action) > 0;
}

}  // namespace

/// What a `Tab` hides from its hosts.
class Tab::Parts {
 public:
  Parts(const PlayConfig& config, Store& store) : desk_(config, store) {}

  const Desk& desk() const { return desk_; }
  std::uint64_t version() const { return version_; }
  template <class Function>
  auto with_session(Function function) const {
    return std::visit(function, desk_.library().session());
  }

  std::string handle(Action action) {
    json::object reply{{"error", ""}, {"warnings", json::array()}, {"confirm", ""}};
    const Result<Parameters> parameters = Parameters::check(std::move(action.parameters));
    if (!parameters) {
      reply["error"] = parameters.error().message;
      return json::serialize(reply);
    }
    take_preferences(*parameters);
    const LanguageScope scope = language_scope();
    const Call call{*parameters, action.body, language_, notation_, reply};
    check_clock();
    if (call.name() == "file") return std::exchange(prepared_file_, {});
    if (call.name() == "tree") return tree_reply(reply);
    if (const Result<> done = act(call); !done) reply["error"] = done.error().message;
    if (!is_query(call.name()) && settle())
      call.warn(tr("Another tab has changed this game, so yours is saved as a copy."));
    return json::serialize(reply);
  }

  void tick() {
    const LanguageScope scope = language_scope();
    check_clock();
    if (steady_clock::now() >= next_save_) {
      desk_.save_place();
      next_save_ = steady_clock::now() + kSaveInterval;
    }
    std::pair storage(desk_.entry(), desk_.storage_failure());
    if (std::exchange(storage_, storage) != storage) ++version_;
  }

  void pause(steady_clock::time_point when) {
    if (std::visit([&](auto& game) { return game.pause(when); }, desk_.library().session())) settle();
  }

  void close() { desk_.save_place(); }

  void report(const Report& report) {
    const LanguageScope scope = language_scope();
    check_clock();
    if (report.number == 0 || report.number != with_session([](const auto& game) { return game.job_number(); })) return;
    std::visit([&](auto& game) { game.take_report(report, desk_.config().engine_name); }, desk_.library().session());
    if (report.done)
      settle();
    else
      ++version_;
  }

  std::string state() const {
    const LanguageScope scope = language_scope();
    const PlayConfig& config = desk_.config();
    const Library& library = desk_.library();
    json::object state = state_json(library.session(), config, notation_);
    state["version"] = version_;
    state["treeVersion"] = tree_version_;
    state["database"] = config.database ? config.database->name() : "";
    state["blank"] = desk_.is_blank();
    state["engine"] = json::object{{"name", config.engine_name},
                                   {"hasStyles", config.has_styles},
                                   {"games", json::array(config.games.begin(), config.games.end())}};
    state["storage"] = json::object{
        {"place", printable(desk_.store().place())}, {"entry", desk_.entry()}, {"failure", desk_.storage_failure()}};
    state["library"] = json::object{{"name", library.name()},
                                    {"chapter", library.index()},
                                    {"chapters", library.size()},
                                    {"version", desk_.library_number()}};
    return json::serialize(state);
  }

  Language language() const { return language_; }

 private:
  void take_preferences(const Parameters& parameters) {
    const std::pair before(language_, notation_);
    language_ = parse_language(parameters.text("language")).value_or(language_);
    notation_ = parse_notation(parameters.text("notation")).value_or(notation_);
    if (before == std::pair(language_, notation_)) return;
    tree_version_ = new_serial_number();
    ++version_;
  }

  /// The board shows files by number, except with the notations that name points by letter.
  LanguageScope language_scope() const {
    const bool lettered = notation_ == Notation::Iccs || notation_ == Notation::San || notation_ == Notation::FairySan;
    return LanguageScope(language_, lettered ? PointNames::Coordinates : PointNames::Files);
  }

  Result<> act(const Call& call) {
    static constexpr std::pair<std::string_view, Result<> (Desk::*)(const Call&)> kDeskActions[] = {
        {"start", &Desk::start},
        {"new", &Desk::new_game},
        {"rematch", &Desk::rematch},
        {"study", &Desk::study},
        {"open", &Desk::open},
        {"setup", &Desk::set_up},
        {"check-setup", &Desk::set_up},
        {"chapter", &Desk::show_chapter},
        {"open-found", &Desk::open_found},
        {"open-saved", &Desk::open_saved},
        {"delete-saved", &Desk::delete_saved}};
    for (const auto& [name, action] : kDeskActions)
      if (name == call.name()) return (desk_.*action)(call);
    if (call.name() == "list") return list_games(desk_, call);
    if (call.name() == "find") return find_games(desk_, call);
    if (call.name() == "explore") return explore_games(desk_, call);
    if (call.name() == "export" || call.name() == "make-book")
      return (call.name() == "export" ? export_games : export_book)(desk_, call).map([&](std::string bytes) {
        prepared_file_ = std::move(bytes);
      });
    if (call.name() == "words") {
      json::object& words = call.reply["words"].emplace_object();
      for (const auto& [english, translation] : page_words(language_)) words[english] = translation;
      return {};
    }
    return std::visit([&](auto& game) { return act_on_game(game, call); }, desk_.library().session());
  }

  /// The tree is text already, and may be long, so it is not parsed into the reply.
  std::string tree_reply(json::object& reply) const {
    reply["record"] = with_session([](const auto& game) { return game.numbering(); });
    reply["treeVersion"] = tree_version_;
    reply["review"] = review_json(desk_.library().session(), notation_);
    std::string text = json::serialize(reply);
    text.pop_back();
    const auto tree = [&](const auto& game) { return web::tree_json(game.record(), notation_); };
    return text.append(R"(,"tree":)").append(with_session(tree)).append("}");
  }

  void check_clock() {
    if (std::visit([](auto& game) { return game.check_clock(steady_clock::now()); }, desk_.library().session()))
      settle();
  }

  /// Follows up a change. Returns whether it was saved as a copy.
  bool settle() {
    std::visit([](auto& game) { game.update_jobs(); }, desk_.library().session());
    const std::uint32_t game_version = with_session([](const auto& game) { return game.version(); });
    if (std::exchange(game_version_, game_version) != game_version) tree_version_ = new_serial_number();
    next_save_ = std::min(next_save_, steady_clock::now() + kPlaceDelay);
    ++version_;
    return desk_.save_changes();
  }

  Desk desk_;
  Language language_ = Language::English;
  Notation notation_ = Notation::Chinese;
  std::uint64_t version_ = 1;
  std::uint32_t game_version_ = 0;
  std::uint32_t tree_version_ = new_serial_number();
  std::pair<std::string, std::string> storage_;  // the entry and the failure, as the last tick saw them
  steady_clock::time_point next_save_;
  std::string prepared_file_;
};

Tab::Tab(const PlayConfig& config, Store& store) : parts_(std::make_unique<Parts>(config, store)) {}
Tab::~Tab() = default;

std::string Tab::handle(Action action) { return parts_->handle(std::move(action)); }
void Tab::tick() { parts_->tick(); }
void Tab::pause(steady_clock::time_point when) { parts_->pause(when); }
void Tab::close() { parts_->close(); }
std::uint64_t Tab::version() const { return parts_->version(); }
std::string Tab::state() const { return parts_->state(); }
std::string Tab::entry() const { return parts_->desk().entry(); }
Language Tab::language() const { return parts_->language(); }
void Tab::report(const Report& report) { parts_->report(report); }

std::uint32_t Tab::job_number() const {
  return parts_->with_session([](const auto& game) { return game.job_number(); });
}

Job Tab::job() const {
  return parts_->with_session([](const auto& game) { return game.current_job(); });
}

}  // namespace chuhe::web_play
