#include "engine/frontend/engine.h"

#include "common/notation/coordinates.h"

namespace chuhe::engine {
namespace {

using Audience = Option::Audience;

constexpr int kMostThreads = 512;
constexpr int kLargestTable = 1 << 20;  // megabytes
constexpr int kMostContempt = 500;      // centipawns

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
  declare_play();
  book_.declare(options_);
  thinking_.declare(options_);
  options_.ignore({"loadbook", "guiname", "repetition", "drawmoves", "selectivity", "UCI_Opponent"});
  if constexpr (!OnXiangqiBoard<G>) options_.ignore({"First Rank", "Repetition Rule"});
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
  options_.add(Option::check("UCI_ShowWDL", manners_.shows_chances).only_for(Audience::Uci));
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
void Engine<G>::declare_play() {
  options_.add(number("MultiPV", settings_.lines, 1, int(G::kMaxMoves)));
  options_.add(number("Skill Level", settings_.skill, 0, kFullSkill));
  options_.add(number("Contempt", settings_.contempt, -kMostContempt, kMostContempt));
  options_.add(Option::combo("Style", {"solid", "normal", "risky"}, int(Style::Normal),
                             [this](int style) { settings_.style = Style(style); }));
  if constexpr (OnXiangqiBoard<G>)
    options_.add(Option::combo("Repetition Rule", {"asian", "computer", "eleeye"}, 0,
                               [this](int set) { settings_.rules.set = xiangqi::RuleSet(set); }));
  options_.add(number("Move Limit", settings_.rules.move_limit, 0, 10'000));
  options_.add(Option::combo("pruning", four_levels(), 3, [this](int level) {
                 settings_.pruning = Pruning(level);
               }).only_for(Audience::Ucci));
  options_.add(Option::combo("randomness", {"none", "tiny", "small", "medium", "large", "huge"}, 0, [this](int level) {
                 settings_.noise = 5 * ((1 << level) - 1);
               }).only_for(Audience::Ucci));
}

template <Game G>
Settings<G> Engine<G>::settings() const {
  Settings<G> settings = settings_;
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
  const Meaning meaning{own, settings_.rules, settings_.pruning, settings_.noise, thinking_.files_loaded()};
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
