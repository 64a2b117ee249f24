// What hosts say to engines, and what engines answer.

#include <utility>

#include "common/client/options.h"
#include "common/core/strings.h"
#include "common/notation/coordinates.h"
#include "common/notation/fen.h"
#include "common/protocol/host.h"
#include "common/protocol/qianhong/engine_loop.h"
#include "common/protocol/trace.h"
#include "common/protocol/xboard.h"
#include "engine/frontend/genfens.h"
#include "tests/fuzz/harness.h"
#include "treeview/cli/commands.h"
#include "treeview/record/tree_writer.h"

namespace chuhe::fuzz {
namespace {

using protocol::Protocol;
namespace qianhong = protocol::qianhong;
namespace trace = protocol::trace;
namespace xboard = protocol::xboard;

bool read_uci_command(std::string_view line) {
  const protocol::Command command = protocol::parse_command(line);
  if (const auto* go = std::get_if<protocol::Go>(&command)) {
    for (const Error& fault : go->faults) require_message(fault.message);
    const std::string written = to_line(*go);
    require_equal(to_line(std::get<protocol::Go>(protocol::parse_command(written))), written, "go reads back");
  }
  if (const auto* position = std::get_if<protocol::SetPosition>(&command)) {
    const std::vector<std::string_view> moves(position->moves.begin(), position->moves.end());
    const auto start = position->fen ? parse_position<Xiangqi>(*position->fen) : Position<Xiangqi>::start();
    return is_sound(start.and_then([&](const auto& pos) { return play_moves(pos, moves); }));
  }
  return !std::holds_alternative<protocol::Unknown>(command);
}

Seeds uci_command_seeds() {
  return {to_line(protocol::SetPosition{.moves = {"h2e2", "h9g7"}}),
          to_line(protocol::SetPosition{to_fen(Position<Xiangqi>::start()), {"c3c4"}}),
          to_line(protocol::BanMoves{{"h2e2"}}),
          to_line(protocol::Go{.ponder = true, .depth = 3, .white = {900, 9}, .search_moves = protocol::Words{"h2e2"}}),
          to_line(protocol::Go{.nodes = 9, .moves_to_go = 2, .move_time = 50, .own = {60, 1}}),
          to_line(Protocol::Ucci, protocol::SetOption{"usebook", "false"}),
          to_line(Protocol::Uci, protocol::SetOption{"Move Limit", "9"}),
          "ponderhit draw",
          "bench 16 1 13 default depth",
          "probe startpos"};
}

bool read_xboard_command(std::string_view line) {
  const xboard::Command command = xboard::parse_command(line);
  if (const auto* ping = std::get_if<xboard::Ping>(&command)) require_message("pong " + ping->token);
  if (const auto* move = std::get_if<xboard::UserMove>(&command))
    require_message(to_line(xboard::IllegalMove{move->move}));
  if (const auto* level = std::get_if<xboard::Level>(&command))
    require(level->period.count() >= 0 && level->increment.count() >= 0, "a time control is not negative");
  const auto* malformed = std::get_if<xboard::Malformed>(&command);
  if (malformed) require_message(to_line(xboard::Refusal{malformed->fault, std::string(line)}));
  return xboard::parse_edit_step(line) || xboard::is_handshake(line) || !malformed;
}

Seeds xboard_command_seeds() {
  return {"protover 2",
          "level 40 1:30 0.5",
          "st 2.5",
          "sd 9",
          "nps 100",
          "time -5",
          "usermove h2e2",
          "e7e8q",
          "ping 1",
          "exclude all",
          "Ke0",
          "egtpath syzygy a",
          to_line(Protocol::XBoard, protocol::SetOption{"Style", "b"})};
}

/// Each line is an argument.
bool read_genfens_arguments(std::string_view text) {
  const std::string command = "genfens " + std::string(text);
  const std::vector<std::string_view> arguments = split(command, '\n');
  const Result<engine::GenfensPlan> plan = engine::parse_genfens(arguments, GameKind::Xiangqi);
  if (plan) require(plan->count >= 0 && plan->plies >= 0 && plan->nodes > 0, "a plan can be carried out");
  return is_sound(plan);
}

Seeds genfens_seeds() {
  return {"4 seed 4294967297 book None \nquit", "2 plies 6 nodes 9 maxscore 50 game chess\nbook\nmy book.epd"};
}

/// Answers at once with the first legal moves, and checks what the plug-in asks of it.
class FirstMoves : public qianhong::Backend {
 public:
  void new_game() override {}
  void ponder_hit() override { require(thought_.has_value(), "only a search can have a ponder hit"); }

  Result<> start(const qianhong::Task& task) override {
    const Position<Xiangqi>& pos = task.game.current();
    require(!thought_, "there is one search at a time");
    require(task.banned.size() < std::size_t(pos.legal_moves().size()), "a search has a move to play");
    const auto move = pos.legal_moves()[0];
    const auto replies = pos.after(move).legal_moves();
    thought_ = qianhong::SearchResult{{{move}}, replies.empty() ? qianhong::Move() : replies[0]};
    return {};
  }

  Result<qianhong::SearchResult> finish(std::chrono::milliseconds /*patience*/) override {
    require(thought_.has_value(), "only a search can be finished");
    return *std::exchange(thought_, std::nullopt);
  }

  bool is_searching() const { return thought_.has_value(); }

 private:
  std::optional<qianhong::SearchResult> thought_;
};

/// At an empty line, a search ends by itself.
bool serve_qianhong(std::string_view text) {
  bool sound = true;
  FirstMoves mind;
  qianhong::EngineLoop plugin({.levels = {{1}, {2}}}, 1, mind, [&](std::string_view lines) {
    for (const std::string_view line : split(trim(lines), '\n')) require_message(line);
    sound &= !lines.starts_with("ERROR");
  });
  for (const std::string_view line : split(text, '\n')) {
    if (plugin.is_over()) return sound;
    if (line.empty() && mind.is_searching()) plugin.on_search_done();
    plugin.on_line(line);
  }
  if (!plugin.is_over()) plugin.on_end_of_input();
  return sound;
}

Seeds qianhong_seeds() {
  using enum qianhong::Command::Verb;
  const auto move = [](std::string_view text) { return *parse_coordinates<Xiangqi>(text); };
  const std::string opening = to_text(qianhong::Command{Fen, qianhong::spell(Position<Xiangqi>::start())}) + '\n' +
                              to_text(qianhong::Command{Load, "", {move("h2e2"), move("h9g7")}}) + '\n' +
                              to_text(qianhong::Command{Ban, "", {move("e2e6")}});
  return {opening + "\nHINTS\n\nAI\nTIMEOUT\nUNDO\nSCR\nQUIT", "LEVEL 2\nBGTHINK ON\nAI\n\n\nPLAY A6-A5\nAI\nABORT"};
}

bool read_replies(std::string_view text) {
  bool sound = true;
  const std::vector<std::string_view> lines = split(text, '\n');
  if (is_sound(qianhong::parse_info(std::vector<std::string>(lines.begin(), lines.end())))) return true;
  std::vector<protocol::OptionDeclaration> options;
  for (const std::string_view line : lines) {
    bool known = treeview::parse_pophash(line) || qianhong::parse_reply(line).kind != qianhong::Reply::Kind::Other;
    for (const Protocol protocol : {Protocol::Ucci, Protocol::Uci, Protocol::XBoard}) {
      const protocol::Reply reply = protocol::parse_reply(protocol, line);
      known |= !std::holds_alternative<protocol::Unknown>(reply);
      if (const auto* option = std::get_if<protocol::OptionDeclaration>(&reply)) options.push_back(*option);
      if (const auto* features = std::get_if<protocol::Features>(&reply))
        for (const auto& [name, value] : features->pairs)
          if (const auto option = protocol::parse_xboard_option(value)) options.push_back(*option);
    }
    sound &= known;
  }
  for (const protocol::OptionDeclaration& option : options)
    is_sound(client::resolve_option(options, {option.name, option.default_value}));
  return sound;
}

Seeds reply_seeds() {
  using Type = protocol::OptionDeclaration::Type;
  Seeds seeds = {
      "feature myname=\"a b\" option=\"Hash -spin 16 1 64\" option=\"Style -combo a /// *b\" done=1\npong 1\n"
      "9. 100003 12 3456 h2e2 Hg7\noffer draw\nmove h2e2\n1-0 {Black resigns}\nIllegal move: a",
      "pophash bestmove h2e2 lowerbound 3 depth 4 upperbound 9 depth 2", "OK\nH2-E2 a\nENDHINTS\nERROR: b",
      to_text(qianhong::Info{.name = "a", .levels = {{1, "b"}}, .remarks = {"c"}})};
  for (const Protocol protocol : {Protocol::Ucci, Protocol::Uci}) {
    const protocol::SearchInfo info{.depth = 9, .line_number = 2, .nodes = 1234, .line = {"h2e2", "h9g7"}};
    std::string text = to_line(protocol, info) + '\n' + to_line(protocol, protocol::BestMove{"h2e2", "h9g7"});
    const std::vector<protocol::OptionDeclaration> options = {{"Hash", Type::Spin, "16", 1, 64},
                                                              {"Ponder", Type::Check, "false"},
                                                              {"Style", Type::Combo, "a", 0, 0, {"a", "b"}}};
    for (const std::string& line : protocol::handshake_lines(protocol, {"a", "1", "b"}, options))
      if (!line.starts_with("id ") || line.starts_with("id name")) text += '\n' + line;
    seeds.push_back(text);
  }
  return seeds;
}

/// The lines are recorded, as `treeview record` does it, and the tree is then shown.
bool record_trace(std::string_view text) {
  const std::vector<std::string_view> lines = split(trim(text), '\n');
  if (!is_sound(trace::check_header(lines[0]))) return false;
  std::vector<trace::Node> nodes(lines.size() - 1);
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    if (!is_sound(trace::parse_line(lines[i + 1], nodes[i]))) return false;
    std::string written;
    trace::append_line(written, nodes[i]);
    trace::Node again;
    require(trace::parse_line(trim(written), again) && again == nodes[i], "a node reads back");
  }
  const std::string path = free_path("recorded.db");
  const auto writer = treeview::TreeWriter::create(path).value();
  for (const trace::Node& node : nodes)
    if (!is_sound(writer->add(node))) return false;
  if (!is_sound(writer->commit({.fen = to_fen(Position<Xiangqi>::start())}))) return false;
  static const cli::Program program = treeview::program();
  return run_command(program, {"show", path, "--node", "top", "--levels", "9"}) &&
         run_command(program, {"why", path}) && run_command(program, {"stats", path});
}

Seeds trace_seeds() {
  using trace::Role, trace::Rule;
  const trace::Node nodes[] = {
      {.level = 2, .role = Role::NullMove, .move = "pass", .alpha = -9, .beta = 9, .ending = Rule::StandPat},
      {.level = 2, .role = Role::Move, .move = "h9g7", .number = 1, .alpha = -9, .beta = 9, .ending = Rule::TtCutoff},
      {.level = 1,
       .role = Role::Move,
       .move = "h2e2",
       .number = 1,
       .depth = 3,
       .alpha = -9,
       .beta = 9,
       .evaluation = 4,
       .best = "h9g7",
       .skipped = {{"b9c7", 2, Rule::Futility, -20}}},
      {.number = 1, .depth = 4, .alpha = -9, .beta = 9, .best = "h2e2"}};
  std::string text = trace::header_line() + '\n';
  for (const trace::Node& node : nodes) trace::append_line(text, node);
  return {text};
}

}  // namespace

Targets protocol_targets() {
  return {{"uci-commands", read_uci_command, uci_command_seeds},
          {"xboard-commands", read_xboard_command, xboard_command_seeds},
          {"qianhong-commands", serve_qianhong, qianhong_seeds},
          {"genfens", read_genfens_arguments, genfens_seeds},
          {"replies", read_replies, reply_seeds},
          {"trace", record_trace, trace_seeds}};
}

}  // namespace chuhe::fuzz
