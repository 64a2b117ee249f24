"""Starts programs, and finds what they cost. It needs Linux and GNU time."""

import os
import shlex
import subprocess
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

LONGEST_DIALOGUE_SECONDS = 600


class Failure(Exception):
    """A program did not do the work, so its time means nothing."""


@dataclass(frozen=True)
class Cost:
    cpu_seconds: float
    wall_seconds: float
    megabytes: float


def run(command: list[str], folder: Path, stdin: str = os.devnull, stdout: str = os.devnull, worst: int = 0) -> Cost:
    """The time includes that of the command's children, and the memory is that of the largest process."""
    with (
        open(folder / stdin, "rb") as source,
        open(folder / stdout, "wb") as sink,
        tempfile.TemporaryFile() as errors,
        tempfile.NamedTemporaryFile("r") as peak,
    ):
        # A child forked from here would count this process's memory as its own, so GNU time starts it.
        timed = ["time", "--quiet", "--format=%M", f"--output={peak.name}", *command]
        start = time.perf_counter()
        with subprocess.Popen(timed, cwd=folder, stdin=source, stdout=sink, stderr=errors) as process:
            _, status, usage = os.wait4(process.pid, 0)
            process.returncode = os.waitstatus_to_exitcode(status)
        wall = time.perf_counter() - start
        if not 0 <= process.returncode <= worst:
            errors.seek(0)
            said = " ".join(errors.read().decode(errors="replace").splitlines()[-2:])
            raise Failure(f"{shlex.join(command)[:200]}: status {process.returncode}: {said}")
        return Cost(usage.ru_utime + usage.ru_stime, wall, int(peak.read()) / 1024)


class Running:
    """An engine or a server, of whose life only a part is timed."""

    def __init__(self, process: "subprocess.Popen[str]") -> None:
        self.process = process

    def ask(self, lines: str, answer: str) -> str:
        """Sends the lines, and gives the next line that holds `answer`."""
        assert self.process.stdin and self.process.stdout
        if lines:
            os.write(self.process.stdin.fileno(), f"{lines}\n".encode())
        for line in self.process.stdout:
            if answer in line:
                return line
        raise Failure(f"{self.process.args!r} ended before it said {answer!r}")

    def cost_of(self, work: Callable[[], object]) -> Cost:
        """The time and the memory are this process's own, without those of its children."""
        clock = ~self.process.pid << 3 | 2  # what clock_getcpuclockid gives, which Python lacks
        cpu, wall = time.clock_gettime(clock), time.perf_counter()
        work()
        cpu, wall = time.clock_gettime(clock) - cpu, time.perf_counter() - wall
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return Cost(cpu, wall, int(status.partition("VmHWM:")[2].split()[0]) / 1024)


@contextmanager
def started(command: list[str], folder: Path) -> Iterator[Running]:
    with subprocess.Popen(command, cwd=folder, stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                          stderr=subprocess.STDOUT, encoding="utf-8", errors="replace") as process:
        watchdog = threading.Timer(LONGEST_DIALOGUE_SECONDS, process.kill)
        watchdog.start()
        try:
            yield Running(process)
        finally:
            watchdog.cancel()
            process.terminate()
