#!/usr/bin/env python3
"""Times a UCI engine on a suite of mates, whose lines are `FEN ; dm N ; id NAME`, among other fields."""

import argparse
import re
import subprocess
import time
from pathlib import Path

MATE = re.compile(r"\bscore mate (\d+)\b(?! upperbound)")


def solve(engine: str, fen: str, distance: int, milliseconds: int | None) -> tuple[int, float] | None:
    """The first mate within the distance that a fresh engine reports, and the seconds until then."""
    found = None
    with subprocess.Popen([engine], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        assert process.stdin and process.stdout
        print("uci", f"position fen {fen}", "isready", sep="\n", file=process.stdin, flush=True)
        next(line for line in process.stdout if line.startswith("readyok"))
        start = time.monotonic()
        print(f"go movetime {milliseconds}" if milliseconds else f"go mate {distance}", file=process.stdin, flush=True)
        for line in process.stdout:
            if (mate := MATE.search(line)) and int(mate[1]) <= distance:
                found = int(mate[1]), time.monotonic() - start
            if found or line.startswith("bestmove"):
                break
        process.communicate("stop\nquit\n")
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suite", type=Path)
    parser.add_argument("--engine", default="build/bin/chuhe")
    parser.add_argument("--having", default="", help="only the lines with this text")
    parser.add_argument("--movetime", type=int, help="milliseconds of ordinary search, in place of `go mate N`")
    options = parser.parse_args()

    problems = [(line.partition(";")[0], int(stated[1])) for line in options.suite.read_text().splitlines()
                if options.having in line and (stated := re.search(r"; dm (\d+)", line))]
    times, exact = [], 0
    for fen, distance in problems:
        if found := solve(options.engine, fen, distance, options.movetime):
            exact += found[0] == distance
            times.append(found[1])
        else:
            print(f"missed a mate in {distance}: {fen}", flush=True)
    print(f"{len(times)} of {len(problems)} solved, {exact} at the stated distance; "
          f"{sum(times):.2f} s together, the slowest {max(times, default=0):.2f} s")


if __name__ == "__main__":
    main()
