#!/usr/bin/env python3
"""Finds puzzles in shuffled games, and checks each of the solver's moves by a search ten times as long.

A puzzle is confirmed if each of those moves wins and no other does, if a mate has its stated length and lists all last
moves, and if a win of material ends ahead. The finder searches the best move and the others apart, and this check
uses MultiPV from an empty table.
"""

import argparse
import json
import random
import re
import subprocess
import sys
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Any

WINNING = 300  # expects 77 % of the points
FORCED = 30000
VALUES: dict[str, dict[str, float]] = {
    "xiangqi": dict(p=1, a=2, b=2, n=4, c=4.5, r=9, k=0), "chess": dict(p=1, n=3, b=3, r=5, q=9, k=0)}
LINE = re.compile(r"info depth (\d+) .*multipv (\d+) score (cp|mate) (-?\d+) .* pv (\S+)")


@dataclass
class Line:
    move: str
    score: int
    mate: int


class Engine:
    def __init__(self, program: str) -> None:
        self.process = subprocess.Popen([program], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        self.ask("uci\nsetoption name Scale Score value false", "uciok")

    def ask(self, commands: str, last: str) -> list[str]:
        assert self.process.stdin and self.process.stdout
        print(commands, file=self.process.stdin, flush=True)
        answer = []
        for line in self.process.stdout:
            answer.append(line)
            if line.startswith(last):
                return answer
        sys.exit("the engine has ended")

    def search(self, position: str, count: int, limit: str) -> list[Line]:
        lines = {}
        for text in self.ask(f"setoption name MultiPV value {count}\n{position}\ngo {limit}", "bestmove"):
            if found := LINE.match(text):
                value, is_mate = int(found[4]), found[3] == "mate"
                score = (FORCED if value > 0 else -FORCED) if is_mate else value
                lines[int(found[2])] = Line(found[5], score, value if is_mate else 0)
        return [lines[number] for number in sorted(lines)]

    def lead(self, position: str, game: str, red: bool) -> float:
        fen = self.ask(f"{position}\nd\nisready", "readyok")
        board = next(word for word in " ".join(fen).split() if word.count("/") >= 7)
        return sum(VALUES[game][c.lower()] * (1 if c.isupper() == red else -1) for c in board if c.isalpha())


def fault_of(puzzle: dict[str, Any], engine: Engine, nodes: int, verbose: bool) -> str | None:
    game, moves, nodes_of_tree = puzzle["game"], puzzle["moves"], puzzle["nodes"]
    stated = re.fullmatch(r"Mate in (\d+)", puzzle["tags"]["Task"])
    engine.ask(f"setoption name UCI_Variant value {game}\nucinewgame\nisready", "readyok")

    def position(plies: int) -> str:
        return f"position fen {puzzle['fen']} moves {' '.join(moves[:plies])}"

    if len(moves) % 2 == 0 or (stated and len(moves) != 2 * int(stated[1]) - 1):
        return "the solution has the wrong length"
    for ply in range(0, len(moves), 2):
        left = (len(moves) - ply + 1) // 2
        listed = {moves[ply]}
        if stated and left == 1:
            listed = {node["move"] for node in nodes_of_tree[ply:]}
            mates = {line.move for line in engine.search(position(ply), len(listed) + 1, "mate 1") if line.mate == 1}
            if mates != listed:
                return f"the last move may be {sorted(mates)}"
            if ply > 0:
                break
        lines = engine.search(position(ply), len(listed) + 1, f"nodes {nodes}")
        if verbose:
            print(f"  move {ply // 2 + 1}:", *(f"{line.move} {line.score}" for line in lines))
        if {line.move for line in lines if line.score >= WINNING} != listed:
            return f"move {ply // 2 + 1} is {moves[ply]}, but " + ", ".join(f"{x.move} has {x.score}" for x in lines)
        if stated and lines[0].mate != left:
            return f"move {ply // 2 + 1} mates in {lines[0].mate}, not in {left}"
    red = puzzle["fen"].split()[1] == "w"
    if not stated and engine.lead(position(len(moves)), game, red) < max(engine.lead(position(0), game, red), 0) + 2:
        return "it wins less than two soldiers"
    return None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=Path)
    parser.add_argument("--skip", type=int, default=0, help="so many of the shuffled games, such as those tuned on")
    parser.add_argument("--count", type=int, default=300)
    parser.add_argument("--nodes", type=int, default=400_000, help="the finder's, for each move")
    parser.add_argument("--engine", default="build/bin/chuhe")
    parser.add_argument("--xqftools", default="build/bin/xqftools")
    parser.add_argument("--keep", type=Path, help="write the puzzles to this file, as JSON")
    parser.add_argument("--verbose", action="store_true", help="show every score")
    options = parser.parse_args()

    games = subprocess.run([options.xqftools, "convert", "--to", "json", options.games],
                           stdout=subprocess.PIPE).stdout.splitlines()
    random.Random(1).shuffle(games)
    found = subprocess.run([options.xqftools, "puzzles", "--to", "json", "-j", "1", f"--engine={options.engine}",
                            f"--count={options.count}", f"--nodes={options.nodes}"],
                           input=b"\n".join(games[options.skip:]), stdout=subprocess.PIPE).stdout
    if options.keep:
        options.keep.write_bytes(found)
    puzzles = [json.loads(line) for line in found.splitlines()]
    engine = Engine(options.engine)
    confirmed = 0
    for number, puzzle in enumerate(puzzles, 1):
        if options.verbose:
            print(number, puzzle["tags"]["Task"], puzzle["fen"], flush=True)
        if fault := fault_of(puzzle, engine, 10 * options.nodes, options.verbose):
            print(f"puzzle {number}, {puzzle['fen']}: {fault}", flush=True)
        else:
            confirmed += 1
    engine.process.communicate("quit\n")
    for tag in "Task", "Grade":
        print(f"{tag}:", dict(sorted(Counter(puzzle["tags"][tag] for puzzle in puzzles).items())))
    print(sum(", if " in puzzle["tags"]["Source"] for puzzle in puzzles), "come from traps")
    print(f"{confirmed} of {len(puzzles)} confirmed")


if __name__ == "__main__":
    main()
