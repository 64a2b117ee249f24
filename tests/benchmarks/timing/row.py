"""What a row of the benchmark is, and the usual kind: one command line."""

import os
import shlex
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from .inputs import Inputs
from .processes import Cost, run

FACTOR = 10


@dataclass(frozen=True)
class Trial:
    """One run of a row, at one size, in an empty folder."""

    inputs: Inputs
    size: int
    folder: Path
    peer: str = ""  # the peer's command, when it is the peer's turn

    def fill(self, text: str) -> str:
        return self.inputs.fill(text, self.size, peer=self.peer)

    def words(self, command: str) -> list[str]:
        return shlex.split(self.fill(command))

    def path(self, name: str) -> Path:
        return self.inputs.path(name, self.size)

    def prepare(self, script: str) -> None:
        """Runs shell commands that are not timed."""
        if script:
            run(["bash", "-ec", self.fill(script)], self.folder)


Work = Callable[[Trial], Cost]


@dataclass(frozen=True)
class Row:
    name: str  # the program and its command, then perhaps a colon and what is special
    size: int  # the usual one; 0 if the job has only one size
    unit: str
    work: Work
    job_growth: float = FACTOR  # how much the job itself grows between the two sizes
    peers: dict[str, Work] = field(default_factory=dict)
    least_runs: int = 1

    @property
    def command(self) -> str:
        return self.name.partition(":")[0]


def command(line: str, before: str = "", stdin: str = os.devnull, worst: int = 0) -> Work:
    """Times a command line after the shell commands `before`. `worst` is the highest exit status that is in order."""
    def work(trial: Trial) -> Cost:
        trial.prepare(before)
        return run(trial.words(line), trial.folder, stdin, worst=worst)
    return work


def rows_of(program: str, size: int, unit: str, lines: dict[str, str], job_growth: float = FACTOR) -> list[Row]:
    """Rows of one size, from their names and the arguments that follow each one's command."""
    names = {f"{program}{'' if name.startswith(':') else ' '}{name}": arguments for name, arguments in lines.items()}
    return [Row(name, size, unit, command(f"{name.partition(':')[0]} {arguments}"), job_growth)
            for name, arguments in names.items()]
