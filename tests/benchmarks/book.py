#!/usr/bin/env python3
"""Measures bookmaker: its speed on a folder of games, its scaling, and whether ElephantEye reads its books alike."""

import argparse
import hashlib
import random
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from records import measure


def digest(path: Path) -> str:
    return hashlib.sha1(path.read_bytes()).hexdigest()[:12]


def speed(programs: Path, folder: Path, runs: int, scratch: Path) -> None:
    book = scratch / "book.dat"
    build = [str(programs / "bookmaker"), "build", str(folder), "-o", str(book)]
    commands = {"xqftools check": [str(programs / "xqftools"), "check", str(folder)], "bookmaker build": build}
    walls: dict[str, list[float]] = {name: [] for name in commands}
    cpus: dict[str, list[float]] = {name: [] for name in commands}
    for _ in range(runs):  # in turns, so that a change in the machine's load falls on both
        for name, command in commands.items():
            start = time.monotonic()
            cpus[name].append(measure(command).cpu_seconds)
            walls[name].append(time.monotonic() - start)
    for name in commands:
        print(f"{name}: {statistics.median(walls[name]):.2f} s, {statistics.median(cpus[name]):.2f} CPU-seconds")
    for threads in (1, 2, 7):
        measure([*build, f"-j{threads}"])
        print(f"-j{threads}: SHA-1 {digest(book)}")


def scale(programs: Path, games: int, scratch: Path) -> None:
    book, source = scratch / "book.dat", scratch / "games.pgn"
    for count, memories in ((games // 4, ["1G"]), (games, ["1G", "100M"])):
        with source.open("wb") as file:
            subprocess.run([programs / "chuhe-random-games", str(count)], stdout=file, check=True)
        for memory in memories:
            cost = measure([str(programs / "bookmaker"), "build", str(source), "--memory", memory, "-o", str(book)])
            print(
                f"{count} games, --memory {memory}: {cost.cpu_seconds:.1f} CPU-seconds, {cost.megabytes:.0f} MB, "
                f"SHA-1 {digest(book)}"
            )


def compare_with_eleeye(programs: Path, eleeye: str, book: Path, count: int) -> None:
    def probe(line: tuple[str, ...]) -> list[tuple[str, int]]:
        command = [str(programs / "bookmaker"), "probe", str(book), "--moves", " ".join(line)]
        rows = subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()
        return [(row.split()[0], int(row.split()[1])) for row in rows]

    chance = random.Random(1)
    ours: dict[tuple[str, ...], list[tuple[str, int]]] = {(): probe(())}
    listed: list[tuple[str, ...]] = [()]
    for _ in range(100 * count):
        line = chance.choice(listed)
        line += (chance.choice(ours[line])[0],)
        if line not in ours and ours.setdefault(line, probe(line)):
            listed.append(line)
        if len(listed) == count:
            break

    same = 0
    with subprocess.Popen([eleeye], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as peer:
        assert peer.stdin is not None and peer.stdout is not None
        print("ucci", f"setoption bookfiles {book.resolve()}", sep="\n", file=peer.stdin)
        for line in listed:
            print("position startpos", *(("moves", *line) if line else ()), "\ngo depth 1", file=peer.stdin, flush=True)
            theirs = []
            while (words := peer.stdout.readline().split()) and not words[0].endswith("bestmove"):
                if words[:3] == ["info", "depth", "0"]:
                    theirs.append((words[6], int(words[4])))
            if sorted(theirs) == sorted(ours[line]):
                same += 1
            else:
                print(f"after {' '.join(line)}: ours {ours[line]}, theirs {theirs}")
        print("quit", file=peer.stdin, flush=True)
    print(f"the same moves and weights in {same} of {len(listed)} positions")
    if same < len(listed):
        raise SystemExit(1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--programs", type=Path, default=Path("build/bin"))
    parser.add_argument("--folder", type=Path, help="time a build of these games beside xqftools check")
    parser.add_argument("--runs", type=int, default=5, help="the median of so many is shown")
    parser.add_argument("--games", type=int, help="build from so many random games, and from a quarter as many")
    parser.add_argument("--eleeye", help="the ElephantEye program, to compare its reading of --book with ours")
    parser.add_argument("--book", type=Path, default=Path("engine/nets/xiangqi.dat"))
    parser.add_argument("--positions", type=int, default=500)
    options = parser.parse_args()
    if not (options.folder or options.games or options.eleeye):
        parser.error("give --folder, --games or --eleeye")
    with tempfile.TemporaryDirectory() as scratch:
        if options.folder:
            speed(options.programs, options.folder, options.runs, Path(scratch))
        if options.games:
            scale(options.programs, options.games, Path(scratch))
    if options.eleeye:
        compare_with_eleeye(options.programs, options.eleeye, options.book, options.positions)


if __name__ == "__main__":
    main()
