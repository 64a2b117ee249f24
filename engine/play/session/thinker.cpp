#include "engine/play/session/thinker.h"

#include <thread>

#include "common/client/detect.h"
#include "common/client/options.h"
#include "common/core/strings.h"

namespace chuhe::web_play {
namespace {

using namespace std::chrono_literals;

constexpr milliseconds kPoll = 20ms;
constexpr milliseconds kMoveTime = 1500ms;  // without a clock
/// A reply that comes at once is hard to follow.
constexpr milliseconds kShortestReply = 450ms;
/// Some engines use all of a long clock, only to choose a weak move.
constexpr milliseconds kLongestWeakReply = 4s;
constexpr milliseconds kAdviceTime = 700ms;
/// For each position of a review: the most that its nodes may take, and the time if nodes cannot be asked for.
constexpr milliseconds kLongestReviewTime = 2s;
constexpr milliseconds kReviewTime = 300ms;
/// So that a forgotten page does not keep a processor busy.
constexpr milliseconds kAnalysisTime = 2min;
constexpr milliseconds kAnalysisRefresh = 150ms;
/// An engine that has not answered so long after its time is up has hung.
constexpr milliseconds kGrace = 10s;

/// One game's engine, started when it is first needed and again after a failure.
template <Game G>
class Thinker {
 public:
  explicit Thinker(Desk& desk) : desk_(desk) {}

  void work(const Job<G>& job) {
    ticket_ = job.ticket;
    abandoned_ = false;
    const Result<> done = prepare(job).and_then([&] { return perform(job); });
    if (done || abandoned_) return;
    engine_.reset();
    deliver([&](Session<G>& session) { session.engine_failed(done.error().message); });
  }

 private:
  using Answer = client::Answer<G>;
  using Lines = std::vector<client::Analysis<G>>;

  tl::unexpected<Error> blame(std::string_view fault) const {
    return fail("{} {}", desk_.equipment.engine_name, fault);
  }

  /// Needs the mutex.
  bool is_wanted() {
    desk_.check_clock();
    return !desk_.closing && desk_.ticket() == ticket_;
  }

  template <class Tell>
  void deliver(Tell tell) {
    const std::scoped_lock lock(desk_.mutex);
    if (!is_wanted()) return;
    tell(std::get<Session<G>>(desk_.session));
    desk_.publish();
  }

  /// The option's default, or for the opponent its value from the command line.
  std::string usual(std::string_view name, bool opponent) const {
    const auto& declared = engine_->introduction().options;
    const protocol::OptionDeclaration* option = client::find_option(declared, name);
    std::string value = option ? option->default_value : "";
    for (const protocol::SetOption& given : desk_.equipment.engine.options)
      if (opponent && option && client::find_option(declared, given.name) == option) value = given.value;
    return value;
  }

  /// The opponent and the adviser are one process, which forgets all when it changes its role.
  Result<> prepare(const Job<G>& job) {
    if (!engine_) {
      Result<client::Engine<G>> started = client::start_engine<G>(desk_.equipment.engine);
      if (!started) return fail(started.error());
      engine_.emplace(std::move(*started));
      role_.clear();
    }
    const bool opponent = job.ticket.task == Task::Move;
    const int lines = job.lines;
    const int level = opponent ? job.terms.level : kTopLevel;
    const std::string role = fmt::format("{} {} {} {}", opponent, level, job.terms.lively, lines);
    if (std::exchange(role_, role) == role) return {};
    std::vector<protocol::SetOption> options = {{"Skill Level", std::to_string(level)},
                                                {"Style", job.terms.lively ? "risky" : usual("Style", opponent)},
                                                {"Contempt", usual("Contempt", opponent)},
                                                {"OwnBook", opponent ? usual("OwnBook", true) : "false"},
                                                {"MultiPV", std::to_string(lines)}};
    if constexpr (std::same_as<G, Xiangqi>)
      if (const auto set = std::get<Xiangqi::Rules>(desk_.equipment.rules).set; set != Xiangqi::Rules().set)
        options.push_back({"Repetition Rule", std::string(to_string(set))});
    // What an engine does not offer, it goes without.
    for (const protocol::SetOption& option : options)
      if (engine_->has_option(option.name)) (void)engine_->set_option(option);
    if (const auto ready = engine_->new_game(); !ready) return blame(ready.error().message);
    return {};
  }

  Result<> perform(const Job<G>& job) {
    const auto tell = [&](auto answer) {
      return [this, answer](const Answer& found) { deliver([&](Session<G>& session) { answer(session, found); }); };
    };
    switch (job.ticket.task) {
      case Task::Move: return reply(job).map(tell([](auto& session, auto& found) { session.engine_moved(found); }));
      case Task::Draw:
        return search(job.history, {.move_time = kAdviceTime}, kAdviceTime).map(tell([](auto& session, auto& found) {
          session.engine_weighed_draw(review::assessment_of(found));
        }));
      case Task::Hint:
        return hint(job.history).map(tell([](auto& session, auto& found) { session.engine_hinted(found.move); }));
      case Task::Analysis:
        return search(job.history, {}, kAnalysisTime).map(tell([](auto& session, auto& found) {
          session.engine_analysed(found.lines, true);
        }));
      case Task::Review: return review_game(job.history);
      case Task::None: break;
    }
    return {};
  }

  Result<Answer> reply(const Job<G>& job) {
    client::Request<G> request{.clocks = job.clocks};
    if (!job.clocks) request.move_time = kMoveTime;
    if (job.terms.level < kTopLevel && !engine_->has_option("Skill Level")) request.depth = 1 + job.terms.level / 2;
    const milliseconds time = job.clocks ? (*job.clocks)[job.history.current().side_to_move()].remaining : kMoveTime;
    const TimePoint earliest = now() + (job.clocks ? std::min(kShortestReply, time / 100) : kShortestReply);
    Result<Answer> answer =
        search(job.history, request, job.terms.level < kTopLevel ? std::min(time, kLongestWeakReply) : time);
    std::this_thread::sleep_until(earliest);
    if (answer && !answer->move && answer->intent != protocol::BestMove::Intent::Resign) return blame("gave no move");
    return answer;
  }

  Result<Answer> hint(const History<G>& history) {
    Result<Answer> answer = search(history, {.move_time = kAdviceTime}, kAdviceTime);
    if (answer && !answer->move) return blame("gave no move");
    return answer;
  }

  Result<> review_game(const History<G>& game) {
    client::Request<G> request{.nodes = review::kUsualNodes};
    if (!engine_->check(request)) request = {.move_time = kReviewTime};
    int percent = 0;
    const auto assess = [&](const History<G>& history) {
      percent = std::max(percent, 100 * (game.plies() - history.plies()) / (game.plies() + 1));
      deliver([&](Session<G>& session) { session.engine_progressed(percent); });
      return search(history, request, kLongestReviewTime).map(review::assessment_of<G>);
    };
    const auto found = review::review_game<G>(game, assess, std::get<typename G::Rules>(desk_.equipment.rules));
    if (!found) return fail(found.error());
    if (game.plies() > 0 && std::ranges::count(found->losses, std::optional<double>()) == game.plies())
      return blame(fmt::format("gave no scores; does it play {}?", G::kName));
    deliver([&](Session<G>& session) { session.engine_reviewed(*found, desk_.equipment.engine_name); });
    return {};
  }

  /// Stops the engine once `time` has passed. A search without a limit shows its lines as they come.
  Result<Answer> search(const History<G>& history, const client::Request<G>& request, milliseconds time) {
    if (const auto possible = engine_->check(request); !possible)
      return blame("cannot be used: " + possible.error().message);
    Lines lines;
    bool news = false;
    const auto listen = [&](const client::Analysis<G>& line) {
      lines.resize(std::max<std::size_t>(lines.size(), line.number));
      lines[line.number - 1] = line;
      news = !request.is_limited();
    };
    engine_->go(history, request);
    const TimePoint deadline = now() + time + (request.is_limited() ? 200ms : 0ms);
    TimePoint next_news = now();
    for (bool stopped = false; now() < deadline + kGrace;) {
      auto answer = engine_->wait(now() + kPoll, listen);
      if (!answer) return blame(answer.error().message);
      if (*answer && !(*answer)->move && !(*answer)->text.empty())
        return blame("gave the illegal move " + in_quotes((*answer)->text));
      if (*answer) return std::move(**answer);
      if (abandon()) return fail("the answer is no longer wanted");
      if (now() >= deadline && !std::exchange(stopped, true)) engine_->stop();
      if (now() < next_news || !std::exchange(news, false)) continue;
      deliver([&](Session<G>& session) { session.engine_analysed(lines, false); });
      next_news = now() + kAnalysisRefresh;
    }
    return blame("does not answer");
  }

  /// Cancels a search that is no longer wanted.
  bool abandon() {
    if (const std::scoped_lock lock(desk_.mutex); is_wanted()) return false;
    if (!engine_->cancel(2s)) engine_.reset();
    return abandoned_ = true;
  }

  Desk& desk_;
  std::optional<client::Engine<G>> engine_;
  std::string role_;
  Ticket ticket_;
  bool abandoned_ = false;
};

template <Game G>
Result<> meet(Equipment& equipment) {
  return client::start_engine<G>(equipment.engine).map([&](const client::Engine<G>& engine) {
    const client::Introduction& told = engine.introduction();
    const std::string& program = equipment.engine.launch.program;
    for (const std::string& name : {program.substr(program.rfind('/') + 1), told.name, equipment.engine.name})
      if (!name.empty()) equipment.engine_name = printable(name);
    const protocol::OptionDeclaration* style = client::find_option(told.options, "Style");
    equipment.has_styles = style && std::ranges::count(style->choices, "risky") > 0;
    for (const std::string_view game : {Xiangqi::kName, Chess::kName})
      if (game == G::kName || std::ranges::count(told.variants, game) > 0) equipment.games.push_back(game);
  });
}

}  // namespace

Result<> meet_engine(Equipment& equipment, std::string_view game) {
  return game == Chess::kName ? meet<Chess>(equipment) : meet<Xiangqi>(equipment);
}

void think(Desk& desk) {
  std::tuple<Thinker<Xiangqi>, Thinker<Chess>> thinkers(desk, desk);
  std::unique_lock lock(desk.mutex);
  while (!desk.closing) {
    desk.check_clock();
    if (desk.ticket().task == Task::None) {
      desk.changed.wait_for(lock, 100ms);
      continue;
    }
    std::visit(
        [&]<class G>(const Session<G>& session) {
          const Job<G> job = session.job();
          lock.unlock();
          std::get<Thinker<G>>(thinkers).work(job);
          lock.lock();
        },
        desk.session);
  }
}

}  // namespace chuhe::web_play
