#include "xqftools/puzzles/solution_text.h"

#include <boost/json/array.hpp>
#include <boost/json/object.hpp>
#include <boost/json/serialize.hpp>
#include <boost/json/value.hpp>

#include "common/cli/output.h"
#include "common/core/strings.h"
#include "common/core/translation.h"
#include "common/notation/fen.h"
#include "xqftools/print/puzzle_sheet.h"
#include "xqftools/puzzles/puzzle.h"

namespace chuhe::xqftools::puzzles {
namespace {

constexpr int kSolutionsVersion = 1;

/// The solver's moves are numbered, whichever side it is. `ply` moves of the solution come before the line.
template <Game G>
std::string numbered_line(Position<G> pos, const Moves<G>& line, int ply, Notation notation) {
  std::string text;
  for (const auto move : line) {
    if (ply % 2 == 0) text += fmt::format(" {}.", ply / 2 + 1);
    text += ' ' + write_move(pos, move, notation);
    pos = pos.after(move);
    ++ply;
  }
  return text;
}

template <class Move>
boost::json::array move_names(const std::vector<Move>& line) {
  boost::json::array names;
  for (const Move move : line) names.emplace_back(move.name());
  return names;
}

template <Game G>
std::string verdict_of(const Solutions<G>& solutions) {
  const std::optional<int> within = solutions.within;
  const std::size_t count = solutions.list.size();
  if (count == 0 && solutions.complete) return within ? tr("there is no mate in {}", *within) : tr("there is no mate");
  if (count == 0)
    return within ? tr("no mate in {} was found before the nodes ran out", *within)
                  : tr("no mate was found before the nodes ran out");
  const std::string text =
      within ? tr_plural("mate in {} has {} solution", "mate in {} has {} solutions", count, *within, count)
             : tr_plural("mate has {} solution", "mate has {} solutions", count, count);
  return solutions.complete ? text : tr("{}; the nodes ran out, so there may be more", text);
}

}  // namespace

template <Game G>
std::string describe_solutions(const Position<G>& problem, const Solutions<G>& solutions, Notation notation) {
  std::string text = verdict_of(solutions) + '\n';
  for (const Solution<G>& solution : solutions.list) {
    text += fmt::format("  #{} {}\n", solution.mate, numbered_line(problem, solution.line, 0, notation));
    for (const Dual<G>& dual : solution.duals) {
      Position<G> pos = problem;
      for (const auto move : std::span(solution.line).first(dual.ply)) pos = pos.after(move);
      text += fmt::format("      {}\n", tr("or {}", numbered_line(pos, dual.line, dual.ply, notation).substr(1)));
    }
  }
  return text;
}

template <Game G>
std::string solutions_json(const Record<G>& problem, const Solutions<G>& solutions, const RecordOrigin& origin) {
  namespace json = boost::json;
  json::array list;
  for (const Solution<G>& solution : solutions.list) {
    json::array duals;
    for (const Dual<G>& dual : solution.duals)
      duals.push_back(json::object{{"ply", dual.ply}, {"moves", move_names(dual.line)}});
    list.push_back(
        json::object{{"mate", solution.mate}, {"moves", move_names(solution.line)}, {"duals", std::move(duals)}});
  }
  return json::serialize(json::object{{"version", kSolutionsVersion},
                                      {"source", printable(origin.source)},
                                      {"index", origin.index},
                                      {"title", problem.tags["Title"]},
                                      {"fen", to_fen(problem.start)},
                                      {"within", solutions.within ? json::value(*solutions.within) : json::value()},
                                      {"complete", solutions.complete},
                                      {"solutions", std::move(list)}}) +
         '\n';
}

template <Game G>
Record<G> solved_record(const Record<G>& problem, const Solutions<G>& solutions) {
  Record<G> record{.tags = problem.tags, .result = win_for(problem.start.side_to_move), .start = problem.start};
  record.tags.set(print::kTaskTag, mate_task(*solutions.within));
  const auto add_line = [&](NodeId parent, const Moves<G>& line) {
    std::vector<NodeId> nodes = {parent};
    for (const auto move : line) nodes.push_back(record.tree.add(nodes.back(), move));
    return nodes;
  };
  for (const Solution<G>& solution : solutions.list) {
    const std::vector<NodeId> nodes = add_line(kRoot, solution.line);
    for (const Dual<G>& dual : solution.duals) add_line(nodes[dual.ply], dual.line);
  }
  return record;
}

template std::string describe_solutions(const Position<Xiangqi>&, const Solutions<Xiangqi>&, Notation);
template std::string describe_solutions(const Position<Chess>&, const Solutions<Chess>&, Notation);
template std::string solutions_json(const Record<Xiangqi>&, const Solutions<Xiangqi>&, const RecordOrigin&);
template std::string solutions_json(const Record<Chess>&, const Solutions<Chess>&, const RecordOrigin&);
template Record<Xiangqi> solved_record(const Record<Xiangqi>&, const Solutions<Xiangqi>&);
template Record<Chess> solved_record(const Record<Chess>&, const Solutions<Chess>&);

}  // namespace chuhe::xqftools::puzzles
