#!/usr/bin/env python3
"""Measures how fast, and in how much memory, xqftools reads a collection of PGN files."""

import argparse
import os
import shlex
import statistics
import subprocess
import tempfile
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from itertools import repeat
from pathlib import Path


@dataclass
class Cost:
    cpu_seconds: float
    megabytes: float


def measure(command: list[str], chunks: Iterable[bytes] = ()) -> Cost:
    """Runs a command with `chunks` as its input. Status 1 only says that some game was faulty."""
    # A child forked from here would count this process's memory as its own, so GNU time starts it.
    with tempfile.NamedTemporaryFile("r") as report:
        timed = ["time", "--quiet", "--format=%U %S %M", f"--output={report.name}", *command]
        with (
            suppress(BrokenPipeError),
            subprocess.Popen(timed, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as run,
        ):
            assert run.stdin is not None
            run.stdin.writelines(chunks)
        if run.returncode not in (0, 1):
            raise SystemExit(f"{shlex.join(command)} failed with status {run.returncode}")
        user, system, kilobytes = map(float, report.read().split())
    return Cost(user + system, kilobytes / 1024)


def compare_speed(xqftools: str, folder: Path, files: list[Path], peer: str | None, runs: int) -> None:
    readers: dict[str, tuple[list[str], list[bytes]]] = {
        "xqftools check": ([xqftools, "check", "-j1", str(folder)], [])
    }
    if peer:
        readers["peer"] = (shlex.split(peer), [os.fsencode(file) + b"\n" for file in files])
    # In turns, so that a change in the machine's load falls on both.
    rounds = [{name: measure(*reader).cpu_seconds for name, reader in readers.items()} for _ in range(runs)]
    for name in readers:
        seconds = statistics.median(times[name] for times in rounds)
        print(
            f"{name}: {len(files)} files in {seconds:.2f} CPU-seconds, {len(files) / max(seconds, 0.01):.0f} a second"
        )


def stream(xqftools: str, files: list[Path], gigabytes: float) -> None:
    joined = b"\n".join(file.read_bytes() for file in files) + b"\n"
    most = int(gigabytes * 1e9 / len(joined)) + 1
    for command in ("check", "convert"):
        for copies in (max(most // 4, 1), most):
            cost = measure([xqftools, command, "-"], repeat(joined, copies))
            size = copies * len(joined) / 1e6
            print(
                f"{command}: one PGN of {size:.0f} MB in {cost.cpu_seconds:.1f} CPU-seconds and {cost.megabytes:.0f} MB"
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="PGN files of one game each")
    parser.add_argument("--xqftools", default="build/bin/xqftools")
    parser.add_argument(
        "--peer", help="another reader: a command that reads each file whose path is a line of its input"
    )
    parser.add_argument("--runs", type=int, default=5, help="the median of so many is shown")
    parser.add_argument("--gigabytes", type=float, default=0, help="also stream the files as one PGN of this size")
    options = parser.parse_args()
    files = sorted(options.folder.rglob("*.pgn"))
    if not files:
        parser.error(f"{options.folder} has no PGN files")
    compare_speed(options.xqftools, options.folder, files, options.peer, options.runs)
    if options.gigabytes > 0:
        stream(options.xqftools, files, options.gigabytes)


if __name__ == "__main__":
    main()
