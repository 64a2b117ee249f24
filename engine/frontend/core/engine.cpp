#include "engine/frontend/core/engine.h"

#include "common/core/strings.h"
#include "common/core/system.h"
#include "common/notation/coordinates.h"
#include "engine/frontend/core/eleeye_options.h"

namespace chuhe::engine {
namespace {

constexpr int kMaxThreads = 512;
constexpr int kMaxHash = 1 << 20;      // megabytes
constexpr int kMaxContempt = 500;      // centipawns
constexpr int kMaxMoveLimit = 10'000;  // plies

Option spin_option(std::string name, int& field, int min, int max) {
  return Option::spin(std::move(name), field, min, max, [&field](int value) {
    field = value;
    return Result<>();
  });
}

}  // namespace

template <Game G>
Engine<G>::Engine(Inbox& inbox) : inbox_(inbox), random_(now().time_since_epoch().count()), book_(random_.next()) {
  protocol_settings_.first_rank = kFirstRank<G>;
  declare_protocol();
  declare_resources();
  declare_strength();
  declare_play();
  declare_rules();
  book_.declare(options_);
  search_options_.declare(options_);
  options_.ignore({"loadbook", "guiname", "repetition", "drawmoves", "selectivity", "UCI_Opponent"});
  if constexpr (!OnXiangqiBoard<G>)
    options_.ignore({"First Rank", "Repetition Rule", "Sixty Move Rule", "Rule60MaxPly"});
}

template <Game G>
Engine<G>::~Engine() {
  if (!thread_.joinable()) return;
  stop();
  thread_.join();
}

template <Game G>
void Engine<G>::declare_protocol() {
  options_.add(Option::check("usemillisec", protocol_settings_.milliseconds).ucci_only());
  options_.add(Option::check("batch", protocol_settings_.batch).ucci_only());
  options_.add(Option::check("debug", protocol_settings_.debug).ucci_only());
  options_.add(Option::check("trace", settings_.traced).ucci_only());
  options_.add(Option::check("resign", protocol_settings_.resigns).ucci_only());
  options_.add(Option::check("UCI_ShowWDL", protocol_settings_.show_wdl).uci_only());
  options_.add(Option::check("Scale Score", protocol_settings_.scale_score).uci_only());
  if constexpr (OnXiangqiBoard<G>)
    options_.add(spin_option("First Rank", protocol_settings_.first_rank, 0, 1).uci_only());
}

template <Game G>
void Engine<G>::declare_resources() {
  // For Threads and Hash, 0 leaves the choice to the engine.
  options_.add(Option::spin("Threads", 1, 0, kMaxThreads, [this](int count) {
    return searcher_.set_threads(count > 0 ? count : std::clamp(int(usable_processors() / 2), 1, kMaxThreads));
  }));
  options_.add(Option::spin("Hash", TranspositionTable::kDefaultMegabytes, 0, kMaxHash, [this](int megabytes) {
                 return searcher_.set_hash_size(megabytes > 0 ? megabytes : TranspositionTable::kDefaultMegabytes);
               }).with_ucci_name("hashsize"));
  options_.add(Option::button("Clear Hash", [this] { new_game(); }).with_ucci_name("newgame"));
  options_.add(eleeye_options::use_hash(settings_));
  options_.add(eleeye_options::idle(settings_));
  options_.add(Option::check("Ponder", settings_.expects_pondering));
  options_.add(Option::spin("Move Overhead", int(settings_.move_overhead.count()), 0, 5000, [this](int milliseconds) {
    settings_.move_overhead = Milliseconds(milliseconds);
    return Result<>();
  }));
}

template <Game G>
void Engine<G>::declare_strength() {
  options_.add(spin_option("Skill Level", settings_.skill, 0, kFullSkill));
  options_.add(Option::check("UCI_LimitStrength", limits_strength_).uci_only());
  // Some hosts send ratings outside the advertised range. Those get the nearest level.
  constexpr int kAnyElo = 10'000;
  Option elo = spin_option("UCI_Elo", elo_, 0, kAnyElo);
  elo.declaration.min = kLowestElo;
  elo.declaration.max = kHighestElo;
  options_.add(std::move(elo).uci_only());
}

template <Game G>
void Engine<G>::declare_play() {
  options_.add(spin_option("MultiPV", settings_.lines, 1, int(G::kMaxMoves)));
  options_.add(spin_option("Contempt", settings_.contempt, -kMaxContempt, kMaxContempt));
  options_.add(Option::combo("Style", {"solid", "normal", "risky"}, int(Style::Normal),
                             [this](int style) { settings_.style = Style(style); }));
  options_.add(eleeye_options::pruning(settings_));
  options_.add(eleeye_options::randomness(settings_));
}

template <Game G>
void Engine<G>::declare_rules() {
  options_.add(spin_option("Move Limit", settings_.rules.move_limit, 0, kMaxMoveLimit));
  if constexpr (OnXiangqiBoard<G>) {
    options_.add(Option::combo("Repetition Rule", {"asian", "computer", "eleeye"}, 0,
                               [this](int set) { settings_.rules.set = xiangqi::RuleSet(set); }));
    options_.add(Option::check("Sixty Move Rule", sixty_move_rule_).uci_only());
    options_.add(spin_option("Rule60MaxPly", sixty_move_plies_, 0, kMaxMoveLimit).uci_only());
  }
  options_.add(Option::text("UCI_Chess960", [](std::string_view value) -> Result<> {
                 if (!equal_ignoring_case(value, "false")) return fail("Chuhe does not play Chess960");
                 return {};
               }).hidden());
}

/// Combines the three options that set the move limit. One that has its default value is ignored, because some hosts
/// send every default back.
template <Game G>
typename G::Rules Engine<G>::rules() const {
  typename G::Rules rules = settings_.rules;
  if (!sixty_move_rule_ || sixty_move_plies_ == 0)
    rules.move_limit = kNoMoveLimit;
  else if (rules.move_limit == 0 && sixty_move_plies_ != Xiangqi::Rules().limit())
    rules.move_limit = sixty_move_plies_;
  return rules;
}

template <Game G>
Settings<G> Engine<G>::settings() const {
  Settings<G> settings = settings_;
  settings.rules = rules();
  if (limits_strength_) settings.skill = skill_at_elo(elo_);
  search_options_.apply(settings);
  return settings;
}

template <Game G>
std::vector<std::string> Engine<G>::take_notices() {
  std::vector<std::string> notices = book_.take_notices();
  for (std::string& notice : search_options_.take_notices()) notices.push_back(std::move(notice));
  return notices;
}

template <Game G>
void Engine<G>::prepare(Request<G>& request) {
  request.settings = settings();
  request.settings.noise_seed = random_.next();
  // The scores in the transposition table hold only for the settings that they were searched with.
  ScoringSettings scoring{request.settings.evaluation, request.settings.rules, settings_.pruning, settings_.noise,
                          search_options_.files_loaded()};
  scoring.evaluation.plugin = nullptr;  // a copy would keep the evaluation plug-in loaded
  if (last_scoring_ && scoring != *last_scoring_) searcher_.clear();
  last_scoring_ = scoring;
}

template <Game G>
SearchResult<G> Engine<G>::search(Request<G> request, const Control& control, Observer<G>& observer) {
  prepare(request);
  return searcher_.search(request, control, observer);
}

template <Game G>
void Engine<G>::start(Request<G> request, bool pondering, Observer<G>& observer) {
  prepare(request);
  control_ = std::make_unique<Control>(pondering);
  // A plug-in may take any time for a node, and so must be stoppable.
  const bool runs_here = is_brief(request.limits, pondering) && !request.settings.evaluation.plugin;
  inbox_.set_reads_ahead(!runs_here);
  auto run = [this, &observer, request = std::move(request)] {
    result_ = searcher_.search(request, *control_, observer);
    inbox_.set_search_done(true);
  };
  if (runs_here)
    run();
  else
    thread_ = std::thread(std::move(run));
}

template <Game G>
SearchResult<G> Engine<G>::finish() {
  if (thread_.joinable()) thread_.join();
  inbox_.set_search_done(false);
  return result_;
}

template class Engine<Xiangqi>;
template class Engine<Chess>;
template class Engine<Promotion>;

}  // namespace chuhe::engine
