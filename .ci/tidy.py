#!/usr/bin/python3
"""Runs clang-tidy on every C++ file, in the units that the build compiles.

A unit that has passed is not linted again while clang-tidy, its settings, the unit's flags and every file that it
includes stay the same. The passes are noted in $XDG_CACHE_HOME/chuhe/tidy, which may be deleted at any time.
"""

import functools
import hashlib
import json
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / "build"
PASSES = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "chuhe" / "tidy"
TIDY = ["clang-tidy-19", "--quiet", "--config-file", ".clang-tidy"]
# GCC checks for deprecations and shadows. Clang finds some in GCC 12's own headers, and between a unit's files.
# Leaving the libraries' unused templates unparsed saves a third of the time.
FLAGS = ["-Wno-unknown-warning-option", "-Wno-deprecated-declarations", "-Wno-shadow", "-fdelayed-template-parsing",
         "-Wno-delayed-template-parsing-in-cxx20"]
NEON = "engine/eval/kernels/neon.cpp"
# These need the headers of Windows or of Emscripten.
FOREIGN = [":!*_windows.cpp", ":!*/windows/*.cpp", ":!engine/eval/kernels/simd128.cpp",
           ":!engine/play/wasm/*_module.cpp"]


def output_of(*command: str) -> str:
    return subprocess.run(command, cwd=ROOT, check=True, capture_output=True, text=True).stdout


def without_root(text: bytes) -> bytes:
    """So that a fresh clone finds the passes of another."""
    return text.replace(bytes(ROOT), b"")


@functools.cache
def digest_of(path: str) -> bytes:
    return hashlib.sha256(without_root((BUILD / path).read_bytes())).digest()


def included_files() -> dict[str, list[str]]:
    """What each object was compiled from, as Ninja has recorded it. An object that is out of date has no entry."""
    blocks = (block.split("\n") for block in output_of("ninja", "-C", str(BUILD), "-t", "deps").split("\n\n"))
    return {head.partition(":")[0]: [file.strip() for file in files if file]
            for head, *files in blocks if head.endswith("(VALID)")}


def pass_notes(commands: dict[str, str]) -> dict[str, Path]:
    """For each compiled source, the file that says that it has passed as it is now."""
    settings = output_of(TIDY[0], "--version").encode() + digest_of(str(ROOT / ".clang-tidy")) + digest_of(__file__)
    includes = included_files()
    notes = {}
    for source, command in commands.items():
        files = includes.get(command.partition(" -o ")[2].partition(" ")[0])
        if files:
            key = hashlib.sha256(settings + without_root(command.encode()) + b"".join(map(digest_of, files)))
            notes[source] = PASSES / key.hexdigest()
    return notes


def lint(source: str, note: Path | None) -> bool:
    if note and note.exists():
        return True
    arguments = ["-p", str(BUILD), *(f"--extra-arg={flag}" for flag in FLAGS)]
    if source.endswith(NEON):
        arguments = ["--", "--target=aarch64-linux-gnu", "-std=c++20", "-I."]
    run = subprocess.run([*TIDY, source, *arguments], cwd=ROOT, capture_output=True, text=True)
    print(run.stdout + re.sub(r"(?m)^\d+ warnings? generated\.\n", "", run.stderr), end="", flush=True)
    if run.returncode == 0 and note:
        note.touch()
    return run.returncode == 0


def main() -> int:
    # The notes rest on Ninja's record of what is included, so the build has to be up to date.
    output_of("ninja", "-C", str(BUILD))
    commands = {entry["file"]: entry["command"] for entry in json.loads((BUILD / "compile_commands.json").read_text())}
    units = sorted((file for file in commands if "/Unity/" in file), key=os.path.getsize, reverse=True)
    in_units = {file for unit in units for file in re.findall(r'#include "(.*)"', Path(unit).read_text())}
    tracked = [str(ROOT / file) for file in output_of("git", "ls-files", "*.cpp", *FOREIGN).splitlines()]
    sources = units + [file for file in tracked if file not in in_units]
    notes = pass_notes(commands)
    PASSES.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        return 0 if all(list(pool.map(lambda source: lint(source, notes.get(source)), sources))) else 1


if __name__ == "__main__":
    sys.exit(main())
