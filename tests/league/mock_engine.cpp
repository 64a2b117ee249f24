// An engine that moves at once, by a hash of the position, and misbehaves as its KEY=VALUE arguments say:
//   proto=uci|ucci  game=chess|promotion  name=TEXT  seed=N  base=1  score="cp 30"  line="h2e2 h9g7" (its moves, by
//   ply) fault=crash|hang|flood|endless|garbage|illegal|slow|none|resign|draw, from its search number at=N on
//   quit=ignore  children=true  pids=FILE (to which it and its children add their ids)  remark=TEXT (an info string)
//   early="cp 10" (a score at a lower depth)

#include <csignal>
#include <fstream>
#include <iostream>
#include <map>
#include <thread>

#include <unistd.h>

#include "common/core/random.h"
#include "common/core/strings.h"
#include "common/notation/coordinates.h"
#include "common/notation/fen.h"
#include "common/rules/games.h"

namespace chuhe {
namespace {

using Keys = std::map<std::string, std::string, std::less<>>;

#ifdef _WIN32
constexpr int kFatalSignal = SIGTERM;
#else
constexpr int kFatalSignal = SIGKILL;
#endif

void say(const std::string& lines) { std::cout << lines << std::flush; }

[[noreturn]] void sleep_for_ever() {
  for (;;) std::this_thread::sleep_for(std::chrono::hours(1));
}

template <Game G>
class Mock {
 public:
  explicit Mock(Keys keys) : keys_(std::move(keys)) {}

  int run() {
    note_process(getpid());
    for (const bool leaves_group : {false, true})
      if (keys_.contains("children")) start_child(leaves_group);
    for (std::string line; std::getline(std::cin, line) && line != "quit";) obey(line);
    if (keys_["quit"] == "ignore") sleep_for_ever();
    return 0;
  }

 private:
  void note_process(pid_t id) {
    if (keys_.contains("pids")) std::ofstream(keys_["pids"], std::ios::app) << id << '\n';
  }

  void start_child([[maybe_unused]] bool leaves_group) {
#ifndef _WIN32
    if (const pid_t child = fork(); child != 0) return note_process(child);
    if (leaves_group) setsid();
    sleep_for_ever();
#endif
  }

  void obey(std::string_view line) {
    if (line == keys_["proto"])
      say(fmt::format("id name {}\noption {}Hash type spin default 1 min 1 max 9\n{}ok\n", keys_["name"],
                      line == "uci" ? "name " : "", line));
    if (line == "isready") say("readyok\n");
    if (line.starts_with("position")) set_position(line);
    if (line.starts_with("banmoves")) banned_ = line;
    if (line.starts_with("go")) waiting_ = line.starts_with("go ponder");
    if ((line.starts_with("go") && !waiting_) ||
        ((line == "stop" || line.starts_with("ponderhit")) && std::exchange(waiting_, false)))
      search();
  }

  void set_position(std::string_view line) {
    banned_.clear();
    std::string_view moves = line;
    if (!position_line_.empty() && line.starts_with(position_line_ + ' ')) {
      moves.remove_prefix(position_line_.size());
    } else {
      const std::size_t end = std::min(line.find(" moves"), line.size());
      position_ =
          line.starts_with("position fen") ? *parse_position<G>(line.substr(13, end - 13)) : Position<G>::start();
      plies_ = 0;
      moves.remove_prefix(end);
    }
    for (const std::string_view word : split_words(moves))
      if (word != "moves") {
        position_ = position_.after(parse_legal_move(position_, word, first_rank_).value());
        ++plies_;
      }
    position_line_ = line;
  }

  std::string pick(const Position<G>& pos, std::size_t ply) {
    const std::vector<std::string_view> line = split_words(keys_["line"]);
    if (!line.empty() && banned_.find(line[ply % line.size()]) == std::string::npos)
      return std::string(line[ply % line.size()]);
    const MoveList<G> moves = pos.legal_moves();
    Random random(pos.key() + std::stoull(keys_["seed"]));
    return moves.empty() ? "" : to_coordinates<G>(moves[int(random.below(moves.size()))], first_rank_);
  }

  void search() {
    const std::string fault = ++searches_ >= std::stoi(keys_["at"]) ? keys_["fault"] : "";
    if (fault == "crash") std::raise(kFatalSignal);
    if (fault == "hang") sleep_for_ever();
    if (fault == "flood" || fault == "endless")
      for (const std::string noise = "info string " + std::string(4000, 'x') + (fault == "flood" ? "\n" : "");;)
        say(noise);
    if (fault == "slow") std::this_thread::sleep_for(std::chrono::milliseconds(300));
    if (fault == "garbage") return say(std::string("\xFF\0info depth -x score\n", 22) + "bestmove <b>\xFE\"}\n");
    if (fault == "illegal") return say("bestmove a0a5\n");
    if (fault == "none") return say("bestmove (none)\n");
    const std::string move = pick(position_, plies_);
    std::string more = fault == "resign" || fault == "draw" ? ' ' + fault : "";
    if (keys_.contains("guess"))
      more = " ponder " + pick(position_.after(*parse_legal_move(position_, move, first_rank_)), plies_ + 1);
    if (keys_.contains("early")) say("info depth 2 score " + keys_["early"] + '\n');
    if (keys_.contains("remark")) say("info string " + keys_["remark"] + '\n');
    say(fmt::format("info depth 3 score {} nodes 77 pv {}\nbestmove {}{}\n", keys_["score"], move, move, more));
  }

  Keys keys_;
  int first_rank_ = keys_.contains("base") ? std::stoi(keys_["base"]) : kFirstRank<G>;
  Position<G> position_ = Position<G>::start();
  std::string position_line_;
  std::string banned_;
  std::size_t plies_ = 0;
  int searches_ = 0;
  bool waiting_ = false;
};

}  // namespace
}  // namespace chuhe

int main(int argc, char** argv) try {
  std::ios::sync_with_stdio(false);
  chuhe::Keys keys{{"proto", "uci"}, {"name", "Mock"}, {"seed", "1"}, {"score", "cp 30"}, {"at", "1"}};
  for (const std::string word : std::span(argv + 1, argc - 1))
    keys[word.substr(0, word.find('='))] = word.substr(word.find('=') + 1);
  if (keys["game"] == "promotion") return chuhe::Mock<chuhe::Promotion>(keys).run();
  return keys["game"] == "chess" ? chuhe::Mock<chuhe::Chess>(keys).run() : chuhe::Mock<chuhe::Xiangqi>(keys).run();
} catch (...) {
  return 1;
}
