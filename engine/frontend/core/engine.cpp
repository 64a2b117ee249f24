#include "engine/frontend/core/engine.h"

#include "common/core/strings.h"
#include "common/notation/coordinates.h"

namespace chuhe::engine {
namespace {

using Audience = Option::Audience;

constexpr int kMostThreads = 512;
constexpr int kLargestTable = 1 << 20;     // megabytes
constexpr int kMostContempt = 500;         // centipawns
constexpr int kLongestMoveLimit = 10'000;  // plies

protocol::Words four_levels() { return {"none", "small", "medium", "large"}; }

Option number(std::string name, int& field, int min, int max) {
  return Option::spin(std::move(name), field, min, max, [&field](int value) {
    field = value;
    return Result<>();
  });
}

}  // namespace

template <Game G>
Engine<G>::Engine(Inbox& inbox) : inbox_(inbox), random_(now().time_since_epoch().count()), book_(random_.next()) {
  manners_.first_rank = kFirstRank<G>;
  declare_manners();
  declare_resources();
  declare_strength();
  declare_play();
  declare_rules();
  book_.declare(options_);
  thinking_.declare(options_);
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
void Engine<G>::declare_manners() {
  options_.add(Option::check("usemillisec", manners_.milliseconds).only_for(Audience::Ucci));
  options_.add(Option::check("batch", manners_.batch).only_for(Audience::Ucci));
  options_.add(Option::check("debug", manners_.debug).only_for(Audience::Ucci));
  options_.add(Option::check("trace", settings_.traced).only_for(Audience::Ucci));
  options_.add(Option::check("resign", manners_.resigns).only_for(Audience::Ucci));
  options_.add(Option::check("UCI_ShowWDL", manners_.shows_wdl).only_for(Audience::Uci));
  options_.add(Option::check("Scale Score", manners_.scales_score).only_for(Audience::Uci));
  if constexpr (OnXiangqiBoard<G>)
    options_.add(number("First Rank", manners_.first_rank, 0, 1).only_for(Audience::Uci));
}

template <Game G>
void Engine<G>::declare_resources() {
  // For both, 0 leaves the choice to the engine.
  options_.add(Option::spin("Threads", 1, 0, kMostThreads, [this](int count) {
    return searcher_.set_threads(count > 0 ? count
                                           : std::clamp(int(std::thread::hardware_concurrency() / 2), 1, kMostThreads));
  }));
  options_.add(Option::spin("Hash", TranspositionTable::kDefaultMegabytes, 0, kLargestTable, [this](int megabytes) {
                 return searcher_.set_table_size(megabytes > 0 ? megabytes : TranspositionTable::kDefaultMegabytes);
               }).in_ucci("hashsize"));
  options_.add(Option::button("Clear Hash", [this] { new_game(); }).in_ucci("newgame"));
  options_.add(Option::check("usehash", settings_.table_cutoffs).only_for(Audience::Ucci));
  options_.add(Option::combo("idle", four_levels(), 0, [this](int level) {
                 settings_.idle_percent = 25 * level;
               }).only_for(Audience::Ucci));
  options_.add(Option::check("Ponder", settings_.expects_pondering));
  options_.add(Option::spin("Move Overhead", int(settings_.move_overhead.count()), 0, 5000, [this](int milliseconds) {
    settings_.move_overhead = Milliseconds(milliseconds);
    return Result<>();
  }));
}

template <Game G>
void Engine<G>::declare_strength() {
  options_.add(number("Skill Level", settings_.skill, 0, kFullSkill));
  options_.add(Option::check("UCI_LimitStrength", limits_strength_).only_for(Audience::Uci));
  // Hosts send the ratings of other engines' scales too, which get the nearest level.
  constexpr int kAnyElo = 10'000;
  Option elo = number("UCI_Elo", elo_, 0, kAnyElo);
  elo.declaration.min = kLowestElo;
  elo.declaration.max = kHighestElo;
  options_.add(std::move(elo).only_for(Audience::Uci));
}

template <Game G>
void Engine<G>::declare_play() {
  options_.add(number("MultiPV", settings_.lines, 1, int(G::kMaxMoves)));
  options_.add(number("Contempt", settings_.contempt, -kMostContempt, kMostContempt));
  options_.add(Option::combo("Style", {"solid", "normal", "risky"}, int(Style::Normal),
                             [this](int style) { settings_.style = Style(style); }));
  options_.add(Option::combo("pruning", four_levels(), 3, [this](int level) {
                 settings_.pruning = Pruning(level);
               }).only_for(Audience::Ucci));
  options_.add(Option::combo("randomness", {"none", "tiny", "small", "medium", "large", "huge"}, 0, [this](int level) {
                 settings_.noise = 5 * ((1 << level) - 1);
               }).only_for(Audience::Ucci));
}

template <Game G>
void Engine<G>::declare_rules() {
  options_.add(number("Move Limit", settings_.rules.move_limit, 0, kLongestMoveLimit));
  if constexpr (OnXiangqiBoard<G>) {
    options_.add(Option::combo("Repetition Rule", {"asian", "computer", "eleeye"}, 0,
                               [this](int set) { settings_.rules.set = xiangqi::RuleSet(set); }));
    options_.add(Option::check("Sixty Move Rule", sixty_move_rule_).only_for(Audience::Uci));
    options_.add(number("Rule60MaxPly", sixty_move_plies_, 0, kLongestMoveLimit).only_for(Audience::Uci));
  }
  options_.add(Option::text("UCI_Chess960", [](std::string_view value) -> Result<> {
                 if (!equal_ignoring_case(value, "false")) return fail("Chuhe does not play Chess960");
                 return {};
               }).only_for(Audience::Nobody));
}

/// Some hosts send every option's default back, so an option at its default leaves the limit to the others.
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
  thinking_.apply(settings);
  return settings;
}

template <Game G>
std::vector<std::string> Engine<G>::take_notices() {
  std::vector<std::string> notices = book_.take_notices();
  for (std::string& notice : thinking_.take_notices()) notices.push_back(std::move(notice));
  return notices;
}

template <Game G>
void Engine<G>::start(Request<G> request, bool pondering, Observer<G>& observer) {
  request.settings = settings();
  request.settings.noise_seed = random_.next();
  // What the table holds was true of the settings that it was searched with.
  EvaluationSettings own = request.settings.evaluation;
  own.plugin = nullptr;  // or it would stay loaded
  const Meaning meaning{own, request.settings.rules, settings_.pruning, settings_.noise, thinking_.files_loaded()};
  if (last_meaning_ && meaning != *last_meaning_) searcher_.clear();
  last_meaning_ = meaning;

  control_ = std::make_unique<Control>(pondering);
  thread_ = std::thread([this, &observer, request = std::move(request)] {
    result_ = searcher_.search(request, *control_, observer);
    inbox_.set_search_done(true);
  });
}

template <Game G>
SearchResult<G> Engine<G>::finish() {
  thread_.join();
  inbox_.set_search_done(false);
  return result_;
}

template class Engine<Xiangqi>;
template class Engine<Chess>;
template class Engine<Promotion>;

}  // namespace chuhe::engine
