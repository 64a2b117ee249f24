#!/usr/bin/env python3
"""Measures `xqftools index` on seeded games or on a folder, and then queries of the last database."""

import argparse
import json
import resource
import shlex
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from records import measure

START = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w"
CENTRAL_CANNON = "rnbakab1r/9/1c4nc1/p1p1p1p1p/9/9/P1P1P1P1P/1C2C4/9/RNBAKABNR w"


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def output_of(*command: str) -> str:
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def index(xqftools: str, source: Path, database: Path) -> None:
    database.unlink(missing_ok=True)
    cost = measure([xqftools, "index", "-j1", str(source), "-o", str(database)])
    games = int(output_of(xqftools, "find", str(database), "--limit", "1").splitlines()[-1].split()[0])
    print(
        f"index: {games} games, {cost.cpu_seconds:.1f} CPU-seconds, {cost.megabytes:.0f} MB of memory, "
        f"{database.stat().st_size / games:.0f} bytes of disk a game",
        flush=True,
    )


def query(xqftools: str, database: Path, runs: int) -> None:
    hit = json.loads(output_of(xqftools, "find", str(database), "--json", "--index", "5000"))
    late_position = output_of(xqftools, "show", str(database), "--index", "5000", "--ply", "30").splitlines()[-1]
    for command, *options in (
        ["find", "--position", START],
        ["find", "--position", CENTRAL_CANNON],
        ["find", "--position", late_position],
        ["find", "--material", "R-NAA"],
        ["find", "--material", "RP*A*B*-NP*A*B*"],
        ["find", "--material", "RRNNCCAABB5P-RRNNCCAABB5P"],
        ["find", "--player", hit["red"]],
        ["find", "--player", hit["red"][0]],
        ["find", "--opening", "屏风马", "--date", "1990..1999"],
        ["find", "--sort", "date"],
        ["find", "--pieces", "Ce4,Nc8"],
        ["explore"],
        ["explore", "--moves", "h2e2 h9g7"],
        ["explore", "--player", hit["black"], "--side", "black"],
    ):
        cpu, wall = [], []
        for _ in range(runs):
            cpu_before, wall_before = children_seconds(), time.perf_counter()
            lines = output_of(xqftools, command, str(database), *options).splitlines()
            cpu.append(children_seconds() - cpu_before)
            wall.append(time.perf_counter() - wall_before)
        found = next((line.split(";")[0] for line in lines if " match" in line), f"{len(lines)} lines")
        print(
            f"{1000 * statistics.median(cpu):6.0f} ms CPU {1000 * statistics.median(wall):6.0f} ms wall  "
            f"{command} {shlex.join(options)}: {found}",
            flush=True,
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--programs", type=Path, default=Path("build/bin"))
    parser.add_argument("--games", type=int, nargs="+", default=[100_000, 1_000_000], help="counts of seeded games")
    parser.add_argument("--folder", type=Path, help="index this folder instead")
    parser.add_argument("--database", type=Path, help="only query this database")
    parser.add_argument("--runs", type=int, default=5, help="of each query")
    arguments = parser.parse_args()
    xqftools = str(arguments.programs / "xqftools")
    with tempfile.TemporaryDirectory() as scratch:
        database = arguments.database or Path(scratch, "games.db")
        if arguments.folder and not arguments.database:
            index(xqftools, arguments.folder, database)
        for count in [] if arguments.folder or arguments.database else arguments.games:
            games = Path(scratch, "games.pgn")
            with games.open("wb") as file:
                generate = [str(arguments.programs / "chuhe-random-games"), str(count), "--tagged"]
                subprocess.run(generate, stdout=file, check=True)
            index(xqftools, games, database)
        query(xqftools, database, arguments.runs)


if __name__ == "__main__":
    main()
