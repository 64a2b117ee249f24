#include "engine/frontend/qianhong/session.h"

#include "common/core/strings.h"
#include "common/core/version.h"
#include "common/protocol/qianhong/engine_loop.h"
#include "engine/frontend/core/engine.h"

namespace chuhe::engine {
namespace {

namespace qianhong = protocol::qianhong;

/// An entry of Qianhong's menu of levels.
struct QianhongLevel {
  std::string_view name;
  int skill;
  Milliseconds time;  ///< at most; a lower skill needs much less
};

constexpr QianhongLevel kQianhongLevels[] = {
    {"Beginner", 0, Milliseconds(1000)},
    {"Novice", 3, Milliseconds(1000)},
    {"Casual", 6, Milliseconds(1000)},
    {"Amateur", 9, Milliseconds(1000)},
    {"Club", 12, Milliseconds(1000)},
    {"Expert", 15, Milliseconds(1000)},
    {"Master", 18, Milliseconds(1000)},
    {"Full strength, 1 second", kFullSkill, Milliseconds(1000)},
    {"Full strength, 5 seconds", kFullSkill, Milliseconds(5000)},
    {"Full strength, 1 minute", kFullSkill, Milliseconds(60'000)},
};
constexpr int kDefaultQianhongLevel = 7;
constexpr int kHintCount = 3;

qianhong::Info qianhong_info() {
  qianhong::Info info{.name = fmt::format("Chuhe {}", version()),
                      .remarks = {"A Xiangqi engine, under the MIT licence."}};
  for (const QianhongLevel& level : kQianhongLevels)
    info.levels.push_back({int(info.levels.size()), fmt::format("- {}", level.name)});
  return info;
}

std::string hint_remark(Score score) {
  if (is_mate(score))
    return fmt::format("{} in {}", score > 0 ? "mates" : "is mated", plies_to_end(score) / 2 + int(score > 0));
  if (is_decisive(score)) return score > 0 ? "wins by rule" : "loses by rule";
  return fmt::format("{:+.2f}", score / 100.0);
}

/// Answers Qianhong's requests from Chuhe's book and search.
class QianhongBackend final : public qianhong::Backend, Observer<Xiangqi> {
 public:
  explicit QianhongBackend(Inbox& inbox) : inbox_(inbox), engine_(inbox) {}

  void new_game() override { engine_.new_game(); }

  Result<> start(const qianhong::Task& task) override {
    using Purpose = qianhong::Task::Purpose;
    const QianhongLevel& level = kQianhongLevels[task.level];
    const bool hints = task.purpose == Purpose::Hints;
    Request<Xiangqi> request{.game = task.game, .limits = {.move_time = level.time}};
    if (!task.banned.empty()) {
      request.moves.emplace();
      for (const auto move : task.game.current().legal_moves())
        if (std::ranges::find(task.banned, move) == task.banned.end()) request.moves->push_back(move);
    }
    result_ = {};
    if (const auto choice = hints ? std::nullopt : engine_.book().choose(task.game, request.moves)) {
      result_ = {{{choice->line.front()}}, choice->line.size() > 1 ? choice->line[1] : Xiangqi::Move()};
      inbox_.set_search_done(true);
      return {};
    }
    return engine_.options()
        .set("Skill Level", std::to_string(hints ? kFullSkill : level.skill))
        .and_then([&] { return engine_.options().set("MultiPV", std::to_string(hints ? kHintCount : 1)); })
        .map([&] {
          engine_.start(std::move(request), task.purpose == Purpose::Ponder, *this);
          searching_ = true;
        });
  }

  void ponder_hit() override { engine_.ponder_hit(); }

  Result<qianhong::SearchResult> finish(Milliseconds time_limit) override {
    if (!std::exchange(searching_, false)) {
      inbox_.set_search_done(false);
      return result_;
    }
    inbox_.wait_for_search(time_limit);
    engine_.stop();
    const Line<Xiangqi> best = engine_.finish().best;
    if (best.moves.empty()) return qianhong::SearchResult();
    if (result_.choices.empty() || result_.choices.front().move != best.moves.front())
      result_.choices = {{best.moves.front()}};
    if (best.moves.size() > 1) result_.expected_reply = best.moves[1];
    return result_;
  }

 private:
  void on_lines(std::span<const Line<Xiangqi>> lines, const Progress& /*progress*/) override {
    result_.choices.clear();
    for (const Line<Xiangqi>& line : lines)
      if (!line.moves.empty()) result_.choices.push_back({line.moves.front(), hint_remark(line.score)});
  }

  Inbox& inbox_;
  qianhong::SearchResult result_;
  bool searching_ = false;
  Engine<Xiangqi> engine_;  // last, so that its search ends before the rest
};

}  // namespace

bool asks_for_qianhong(std::span<const std::string_view> arguments) {
  return !arguments.empty() && (arguments.front() == "-info" || arguments.front() == "-plugin");
}

Result<> run_qianhong(std::span<const std::string_view> arguments, const Output& output, const Output& trace) {
  const bool plays = arguments.front() == "-plugin";
  const bool traces = plays && arguments.size() > 1 && arguments[1] == "debug";
  if (const std::size_t known = traces ? 2 : 1; arguments.size() > known)
    return fail("{} does not go with {}; see --help", in_quotes(arguments[known]), arguments.front());
  if (!plays) {
    output(to_text(qianhong_info()));
    return {};
  }
  const std::shared_ptr<Inbox> inbox = Inbox::of_standard_input();
  QianhongBackend backend(*inbox);
  qianhong::EngineLoop loop(qianhong_info(), kDefaultQianhongLevel, backend, [&](std::string_view lines) {
    output(lines);
    if (traces) trace(fmt::format("< {}", lines));
  });
  while (!loop.is_over()) {
    const Event event = inbox->wait();
    if (traces && event.kind == Event::Kind::Line) trace(fmt::format("> {}\n", printable(event.line)));
    switch (event.kind) {
      case Event::Kind::Line: loop.on_line(event.line); break;
      case Event::Kind::OverlongLine: loop.on_overlong_line(); break;
      case Event::Kind::SearchDone: loop.on_search_done(); break;
      case Event::Kind::EndOfInput: loop.on_end_of_input(); break;
    }
  }
  return {};
}

}  // namespace chuhe::engine
