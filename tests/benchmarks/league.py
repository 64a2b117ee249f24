#!/usr/bin/env python3
"""Measures the league's own cost, its growth over a long run, and its recovery from kills."""

import argparse
import os
import random
import shlex
import sqlite3
import subprocess
import tempfile
import time
from contextlib import closing
from pathlib import Path


class Bench:
    def __init__(self, options: argparse.Namespace, folder: Path) -> None:
        self.league = f"{os.path.abspath(options.bin)}/league"
        self.chuhe = f"{os.path.abspath(options.bin)}/chuhe"
        self.mock = f"{os.path.abspath(options.bin)}/chuhe-mock-engine"
        self.openings: str = options.openings
        self.peer: str | None = options.peer
        self.keys: list[str] = options.key
        self.folder = folder

    def match(self, name: str, engines: list[list[str]], games: int, *more: str) -> list[str]:
        entries = [word for keys in engines for word in ("--engine", "proto=uci", *keys)]
        return [self.league, "match", *entries, "--games", str(games), "--openings", self.openings, "--quiet",
                "--db", str(self.folder / name), *more]

    def query(self, name: str, sql: str) -> list[tuple[int, ...]]:
        with closing(sqlite3.connect(self.folder / name)) as database:
            return database.execute(sql).fetchall()

    def mocks(self) -> list[list[str]]:
        return [[f"cmd={shlex.quote(self.mock)} seed={seed}", "depth=1"] for seed in (1, 2)]

    def chuhes(self) -> list[list[str]]:
        return [[f"cmd={self.chuhe}", "nodes=1000", *self.keys]] * 2

    def overhead(self) -> None:
        seconds = timed(self.match("overhead", self.mocks(), 500))
        [(moves,)] = self.query("overhead", "SELECT count(elapsed_us) FROM moves")
        print(f"overhead: {1000 * seconds / moves:.3f} ms a move over {moves} moves, the mocks' time included")

    def rate(self) -> None:
        games = 100
        # Both runners adjudicate alike.
        rules = ["--resign", "score=900", "moves=4", "--max-plies", "600"]
        seconds = timed(self.match("rate", self.chuhes(), games, "--concurrency", "2", *rules))
        [(thinking,)] = self.query("rate", "SELECT sum(elapsed_us) FROM moves")
        print(f"rate: {games / seconds:.2f} games/s at 1,000 nodes; the engines think {thinking / 2e4 / seconds:.0f} %")
        if self.peer:
            keys = [f"cmd={self.chuhe}", "proto=uci", *self.keys]
            engines = [word for name in "AB" for word in ("--engine", f"name={name}", *keys)]
            peer = timed([*shlex.split(self.peer), *engines, "--nodes", "1000", "--games", str(games),
                          "--openings", self.openings, "--concurrency", "2"])
            print(f"rate: the peer {games / peer:.2f} games/s, so ours is {peer / seconds:.1f} times that")

    def scale(self) -> None:
        command = self.match("scale", self.mocks(), 100_000, "--concurrency", "2", "--max-plies", "16")
        samples = []
        with subprocess.Popen(command, stdout=subprocess.DEVNULL) as league:
            while league.poll() is None:
                status = Path(f"/proc/{league.pid}/status").read_text()
                if "VmRSS:" in status:
                    samples.append((status.split("VmRSS:")[1].split()[0], len(os.listdir(f"/proc/{league.pid}/fd"))))
                time.sleep(0.5)
        marks = [samples[len(samples) * tenth // 10] for tenth in (1, 3, 5, 7, 9)]
        print("scale: at 10 to 90 % of the run,", ", ".join(f"{size} kB and {files} files" for size, files in marks))
        [(games,)] = self.query("scale", "SELECT count(*) FROM games")
        seconds = timed([self.league, "report", str(self.folder / "scale")])
        print(f"scale: the report of {games} games in {seconds:.2f} s")

    def kills(self) -> None:
        games, wanted = 200, 50
        short = ["--concurrency", "2", "--max-plies", "40"]
        seconds = timed(self.match("whole", self.chuhes(), games, *short))
        start = self.match("cut", self.chuhes(), games, *short)
        resume = [self.league, "resume", str(self.folder / "cut"), "--quiet"]
        chance = random.Random(1)
        kills = 0
        for attempt in range(wanted):
            command = resume if (self.folder / "cut").exists() else start
            with subprocess.Popen(command, stdout=subprocess.DEVNULL) as run:
                # A start takes a moment, and the first one longer, since it tries the engines.
                time.sleep(chance.uniform(0, 0.3 + 1.6 * seconds / wanted) + (0.1 * attempt if command is start else 0))
                kills += run.poll() is None
                run.kill()
        [(stored,)] = self.query("cut", "SELECT count(*) FROM games")
        timed(resume)
        same = all(self.query("whole", sql) == self.query("cut", sql) for sql in (
            "SELECT number, red, opening, result, reason FROM games ORDER BY number",
            "SELECT game, ply, move, score, depth, nodes FROM moves ORDER BY game, ply"))
        print(f"kills: {kills} within the first {stored} of {games} games; all the same as unbroken: {same}")


def timed(command: list[str]) -> float:
    start = time.perf_counter()
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - start


def main() -> None:
    parts = ["overhead", "rate", "scale", "kills"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("openings", help="a file of move lists")
    parser.add_argument("--only", action="append", choices=parts)
    parser.add_argument("--key", action="append", default=[], help="for Chuhe, such as option.Hash=1")
    parser.add_argument("--bin", default="build/bin")
    parser.add_argument("--peer", help="a runner that takes --engine, --nodes, --games, --openings and --concurrency")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        for part in options.only or parts:
            getattr(Bench(options, Path(folder)), part)()


if __name__ == "__main__":
    main()
