"""All rows, and the commands that lack one."""

import os
import re
import subprocess
from pathlib import Path

from . import engine_rows, league_rows, page_rows, tool_rows
from .row import Row, command

PROGRAMS = ["chuhe", "chuhe-play", "chuhe-train", "bookmaker", "fen2bmp", "league", "treeview", "xqftools"]
# It needs a cluster, and only hands `play` to it.
UNTIMED = {"chuhe-shards slurm"}

ROWS = [
    *(Row(f"{program}: start-up", 0, "--version", command(f"{program} --version"), least_runs=9)
      for program in PROGRAMS),
    *engine_rows.ROWS,
    *tool_rows.XQFTOOLS,
    *tool_rows.BOOKMAKER,
    *tool_rows.FEN2BMP,
    *league_rows.ROWS,
    *tool_rows.TREEVIEW,
    *tool_rows.TRAINER,
    *page_rows.ROWS,
]


def commands_of(program: Path) -> list[str]:
    """Those that its help lists, or else the program itself."""
    text = subprocess.run([program, "--help"], capture_output=True, encoding="utf-8", check=True,
                          env={"PATH": os.environ["PATH"], "LC_ALL": "C"}).stdout
    listed = re.findall(r"^  ([a-z-]+)", text.partition("\nCommands:\n")[2].partition("\n\n")[0], re.M)
    usage = text.partition("Usage:\n")[2].partition("\n\n")[0]
    used = re.findall(rf"^  {program.name} (-?[a-z][a-z-]*)", usage, re.M)
    return [f"{program.name} {name}" for name in listed + used] or [program.name]


def without_a_row(programs: list[Path], rows: list[Row]) -> set[str]:
    timed = {row.command for row in rows if not row.name.endswith(": start-up")}
    return {name for program in programs for name in commands_of(program)} - timed - UNTIMED
