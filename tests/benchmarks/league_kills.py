#!/usr/bin/env python3
"""Kills a match at random moments, resumes it each time, and compares its games with those of an unbroken run."""

import argparse
import random
import sqlite3
import subprocess
import tempfile
import time
from contextlib import closing
from pathlib import Path

GAMES = 200
KILLS = 50
CONTENTS = (
    "SELECT number, red, opening, result, reason FROM games ORDER BY number",
    "SELECT game, ply, move, score, depth, nodes FROM moves ORDER BY game, ply",
)


def query(database: Path, sql: str) -> list[tuple[int, ...]]:
    with closing(sqlite3.connect(database)) as connection:
        return connection.execute(sql).fetchall()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("openings", help="a file of move lists")
    parser.add_argument("--league", default="build/bin/league")
    options = parser.parse_args()
    match = [options.league, "match", "--engine", "name=A", "--engine", "name=B", "--each", "proto=uci", "nodes=1000",
             "--games", str(GAMES), "--openings", options.openings, "--quiet", "-j2", "--max-plies", "40", "--db"]
    with tempfile.TemporaryDirectory() as folder:
        whole, cut = Path(folder, "whole"), Path(folder, "cut")
        began = time.perf_counter()
        subprocess.run([*match, str(whole)], stdout=subprocess.DEVNULL, check=True)
        seconds = time.perf_counter() - began
        start, resume = [*match, str(cut)], [options.league, "resume", str(cut), "--quiet"]
        chance = random.Random(1)
        kills = 0
        for attempt in range(KILLS):
            command = resume if cut.exists() else start
            with subprocess.Popen(command, stdout=subprocess.DEVNULL) as run:
                # A start takes a moment, and the first one longer, since it tries the engines.
                time.sleep(chance.uniform(0, 0.3 + 1.6 * seconds / KILLS) + (0.1 * attempt if command is start else 0))
                kills += run.poll() is None
                run.kill()
        [(stored,)] = query(cut, "SELECT count(*) FROM games")
        subprocess.run(resume, stdout=subprocess.DEVNULL, check=True)
        same = all(query(whole, sql) == query(cut, sql) for sql in CONTENTS)
    print(f"{kills} kills within the first {stored} of {GAMES} games; all the same as unbroken: {same}")
    raise SystemExit(0 if same else 1)


if __name__ == "__main__":
    main()
