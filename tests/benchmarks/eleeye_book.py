#!/usr/bin/env python3
"""Checks that ElephantEye finds the same moves and weights in a book as `bookmaker probe` does."""

import argparse
import random
import subprocess
from pathlib import Path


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
    parser.add_argument("eleeye", help="the ElephantEye program")
    parser.add_argument("--programs", type=Path, default=Path("build/bin"))
    parser.add_argument("--book", type=Path, default=Path("engine/nets/xiangqi.dat"))
    parser.add_argument("--positions", type=int, default=500)
    options = parser.parse_args()
    compare_with_eleeye(options.programs, options.eleeye, options.book, options.positions)


if __name__ == "__main__":
    main()
