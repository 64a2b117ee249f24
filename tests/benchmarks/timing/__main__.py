"""Times every command, protocol and page request, at a usual size and at ten times that.

It prints a Markdown table. Wall time and peak memory are those of the larger size. Growth is the ratio of the two CPU
times; it is in bold, and the exit status is 1, if a row grows faster than its job. The inputs are seeded, and are kept
in benchmark-inputs beside the folder of the programs. It needs Linux and GNU time.
"""

import argparse
import dataclasses
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

from . import collection_rows
from .inputs import Inputs
from .processes import Failure
from .results import HEADING, measure
from .row import Row
from .rows import ROWS

BENCHMARKS = Path(__file__).resolve().parents[1]
PEERS = sorted({name for row in ROWS + collection_rows.ROWS for name in row.peers})


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError
    return int(text)


def peer(text: str) -> tuple[str, str]:
    name, _, program = text.partition("=")
    if name not in PEERS:
        raise argparse.ArgumentTypeError(f"{name!r} is none of {', '.join(PEERS)}")
    if not (path := shutil.which(program)):
        raise argparse.ArgumentTypeError(f"there is no program {program!r}")
    return name, shlex.quote(os.path.abspath(path))


def parser() -> argparse.ArgumentParser:
    options = argparse.ArgumentParser("scripts/benchmark", description=__doc__,
                                      formatter_class=argparse.RawDescriptionHelpFormatter)
    options.add_argument("names", nargs="*", metavar="TEXT", help="only the rows with one of these texts in their name")
    options.add_argument("--list", action="store_true", help="name the rows, and run nothing")
    options.add_argument("--json", action="store_true", help="print a line of JSON for each row")
    options.add_argument("--runs", type=positive, default=1, metavar="N", help="give the medians of N runs")
    options.add_argument("--scale", type=positive, default=1, metavar="N", help="make all sizes N times as large")
    options.add_argument("--peer", type=peer, action="append", default=[], metavar="NAME=PROGRAM",
                         help=f"run a peer beside us: {', '.join(PEERS)}. eleeye is a program that reads, with "
                              "ElephantEye's reader, each file whose path is a line of its input")
    options.add_argument("--collection", type=Path, metavar="FOLDER",
                         help="run the rows for real games instead, on this folder of PGN files")
    options.add_argument("--browser", action="store_true",
                         help="time the board in Chromium instead; CHUHE_WEB_PAGE may name a chuhe.html")
    options.add_argument("--programs", type=Path, default=BENCHMARKS.parents[1] / "build/bin", metavar="FOLDER",
                         help="the programs to time (default: build/bin)")
    return options


def time_browser(inputs: Inputs, programs: Path) -> int:
    games = inputs.path("games.pgn", 50_000)
    with games.open(encoding="utf-8") as file:
        player = next(found[1] for line in file if (found := re.match(r'\[Red "(.*)"', line)))
    scripts: list[list[str | Path]] = [[BENCHMARKS / "board.js", games, player]]
    if "CHUHE_WEB_PAGE" in os.environ:
        scripts.append([BENCHMARKS / "browser.js"])
    environment = {**os.environ, "CHUHE_BIN_DIR": str(programs)}
    return max(subprocess.run(["node", *script], env=environment).returncode for script in scripts)


def time_rows(rows: list[Row], inputs: Inputs, options: argparse.Namespace) -> int:
    status = 0
    if not options.json:
        print(HEADING)
    for row in rows:
        try:
            result = measure(row, inputs, dict(options.peer), options.runs, options.scale)
        except (Failure, OSError) as failure:
            print(f"{row.name}: failed: {failure}", file=sys.stderr)
            status = 2
            continue
        status = max(status, int(result.grows_too_fast))
        judged = {**dataclasses.asdict(result), "growth": result.growth, "grows_too_fast": result.grows_too_fast}
        print(json.dumps(judged) if options.json else result.line(), flush=True)
    return status


def main() -> int:
    options = parser().parse_args()
    rows = [row for row in (collection_rows.ROWS if options.collection else ROWS)
            if any(text in row.name for text in options.names or [""])]
    if not rows:
        parser().error("no row has such a name; --list shows them")
    if options.collection and not options.collection.is_dir():
        parser().error(f"{options.collection} is no folder")
    if options.list:
        print(*(row.name for row in rows), sep="\n")
        return 0
    programs = options.programs.absolute()
    if not (programs / "chuhe-random-games").exists():
        parser().error(f"{programs} lacks chuhe-random-games; run scripts/build")
    os.environ.update(PATH=f"{programs}{os.pathsep}{os.environ['PATH']}", LC_ALL="C.UTF-8", LANGUAGE="en")
    inputs = Inputs(programs.parent / "benchmark-inputs", options.collection and options.collection.absolute())
    return time_browser(inputs, programs) if options.browser else time_rows(rows, inputs, options)


if __name__ == "__main__":
    sys.exit(main())
