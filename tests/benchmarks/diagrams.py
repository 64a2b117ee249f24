#!/usr/bin/env python3
"""Measures how fast fen2bmp draws one diagram, a batch and an animation."""

import argparse
import itertools
import os
import shlex
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

BATCH = 1000
GIF_PLIES = 200


def timed(command: list[str], runs: int) -> tuple[float, float]:
    """The medians of the wall-clock time and of the processor time, in seconds."""
    walls, processor = [], []
    for _ in range(runs):
        start = time.perf_counter()
        _, status, usage = os.wait4(os.posix_spawnp(command[0], command, os.environ), 0)
        walls.append(time.perf_counter() - start)
        processor.append(usage.ru_utime + usage.ru_stime)
        if status != 0:
            raise SystemExit(f"{shlex.join(command)} failed")
    return statistics.median(walls), statistics.median(processor)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", help=f"a record whose first game has {GIF_PLIES} plies or more")
    parser.add_argument("--fen2bmp", default="build/bin/fen2bmp")
    parser.add_argument("--peer", help="another program's command that draws one diagram")
    parser.add_argument("--runs", type=int, default=3, help="the median of so many is shown; ten times as many for one")
    options = parser.parse_args()
    program = options.fen2bmp
    game = [program, options.game, "--index", "1", "--ply", str(GIF_PLIES)]
    listed = subprocess.run([*game, "--every-move", "--to", "fen"], stdout=subprocess.PIPE, text=True, check=True)

    with tempfile.TemporaryDirectory() as folder:
        single = [program, "start", "-o", f"{folder}/one.png"]
        singles = {"one PNG": single, "one PNG with a caption": [*single, "--caption", "红先 Red to move"]}
        if options.peer:
            singles["peer"] = shlex.split(options.peer)
        for name, command in singles.items():
            wall, processor = timed(command, 10 * options.runs)
            print(f"{name}: {1000 * wall:.1f} ms ({1000 * processor:.1f} ms of CPU)")

        fens = Path(folder, "batch.fen")
        fens.write_text("\n".join(itertools.islice(itertools.cycle(listed.stdout.splitlines()), BATCH)))
        wall, processor = timed([program, str(fens), "-j1", "-o", f"{folder}/batch.png"], options.runs)
        print(f"{BATCH} PNGs on one thread: {BATCH / wall:.0f} a second ({BATCH / processor:.0f} a CPU-second)")

        gif = Path(folder, "game.gif")
        for name, caption in (("GIF", ""), ("GIF with captions", "{move}")):
            wall, processor = timed([*game, "--caption", caption, "-o", str(gif)], options.runs)
            print(f"{name}, {GIF_PLIES} plies: {wall:.2f} s ({processor:.2f} s of CPU), {gif.stat().st_size} bytes")


if __name__ == "__main__":
    main()
