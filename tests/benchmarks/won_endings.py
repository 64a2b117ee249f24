#!/usr/bin/env python3
"""Plays random won endings of four pieces against a defender that has the same Syzygy tables."""

import argparse
import random
import re
import sqlite3
import subprocess
import tempfile
from collections import Counter
from contextlib import closing
from pathlib import Path


def random_fen(table: str, chance: random.Random) -> str:
    """With White to move, and either side's material."""
    white, black = chance.sample(table.split("v"), 2)
    board = ["1"] * 64
    for piece, square in zip(white + black.lower(), chance.sample(range(64), 4)):
        board[square] = piece
    ranks = "/".join("".join(board[start:start + 8]) for start in range(0, 64, 8))
    return re.sub("1+", lambda run: str(len(run[0])), ranks) + " w - - 0 1"


def is_won(fen: str, options: argparse.Namespace) -> bool:
    """By the tables, whose wins Chuhe shows as 20000 less the distance. It refuses an illegal placement."""
    commands = f"uci\nsetoption name SyzygyPath value {options.tables}\nposition fen {fen}\ngo depth 1\n"
    said = subprocess.run([f"{options.bin}/chuhe-chess"], input=commands, text=True, capture_output=True).stdout
    return re.search(r"score cp 199\d\d ", said) is not None


def play(fen: str, folder: Path, options: argparse.Namespace) -> tuple[str, str, int]:
    (folder / "ending.fen").write_text(fen + "\n")
    subprocess.run([f"{options.bin}/league", "match", "--game", "chess", "--games", "1", "--quiet",
                    "--engine", f"cmd={options.bin}/chuhe-chess", "movetime=100",
                    "--engine", f"cmd={options.defender}", "movetime=10",
                    "--each", f"option.SyzygyPath={options.tables}", "--margin", "1000",
                    "--openings", str(folder / "ending.fen"), "--db", str(folder / "game.db")],
                   check=True, capture_output=True)
    with closing(sqlite3.connect(folder / "game.db")) as database:
        [(result, termination, plies)] = database.execute("SELECT result, termination, plies FROM games WHERE red = 1")
    return result, termination, plies


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", help="the folder of the tables")
    parser.add_argument("defender", help="a UCI engine with the option SyzygyPath")
    parser.add_argument("--bin", default="build/bin")
    parser.add_argument("--endings", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()

    chance = random.Random(options.seed)
    tables = sorted(path.stem for path in Path(options.tables).glob("?????.rtbw"))
    results: Counter[str] = Counter()
    while results.total() < options.endings:
        table = chance.choice(tables)
        fen = random_fen(table, chance)
        if not is_won(fen, options):
            continue
        with tempfile.TemporaryDirectory() as folder:
            result, termination, plies = play(fen, Path(folder), options)
        results[f"{result} by {termination}"] += 1
        print(f"{table} {fen}: {result} by {termination} in {plies} plies", flush=True)
    print(dict(results))


if __name__ == "__main__":
    main()
