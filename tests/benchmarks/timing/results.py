"""Runs a row at its sizes, judges its growth, and writes it as a line of a Markdown table."""

import statistics
import tempfile
from dataclasses import dataclass
from pathlib import Path

from .inputs import Inputs
from .processes import Cost
from .row import FACTOR, Row, Trial, Work

# Sorting, caches and noise may add this much to the job's own growth.
GROWTH_MARGIN = 1.6
NOISE_SECONDS = 0.03
HEADING = """\
| Work | Usual size | CPU, s | At 10 times: CPU, s | Wall, s | Memory, MB | Growth | Peer's CPU, s |
|---|---|--:|--:|--:|--:|--:|---|"""


@dataclass(frozen=True)
class Result:
    name: str
    size: int
    unit: str
    job_growth: float
    costs: list[Cost]  # at the usual size, and at ten times that if the row has sizes
    peers: dict[str, Cost]  # at the last size

    @property
    def growth(self) -> float | None:
        return self.costs[1].cpu_seconds / self.costs[0].cpu_seconds if self.size else None

    @property
    def grows_too_fast(self) -> bool:
        allowed = self.costs[0].cpu_seconds * self.job_growth * GROWTH_MARGIN + NOISE_SECONDS
        return self.costs[-1].cpu_seconds > allowed

    def line(self) -> str:
        last = self.costs[-1]
        growth = "" if self.growth is None else f"{self.growth:.1f}"
        cells = [
            self.name,
            f"{self.size:,} {self.unit}" if self.size else self.unit,
            seconds(self.costs[0].cpu_seconds),
            seconds(last.cpu_seconds) if self.size else "",
            seconds(last.wall_seconds),
            f"{last.megabytes:.0f}",
            f"**{growth}, for a job of {self.job_growth:g}**" if self.grows_too_fast else growth,
            "; ".join(f"{name} {seconds(cost.cpu_seconds)} ({cost.cpu_seconds / last.cpu_seconds:.1f} times ours)"
                      for name, cost in self.peers.items()),
        ]
        return f"| {' | '.join(cells)} |"


def seconds(time: float) -> str:
    return f"{time:.3f}" if time < 0.1 else f"{time:.2f}"


def median(costs: tuple[Cost, ...]) -> Cost:
    return Cost(statistics.median(cost.cpu_seconds for cost in costs),
                statistics.median(cost.wall_seconds for cost in costs),
                statistics.median(cost.megabytes for cost in costs))


def measure(row: Row, inputs: Inputs, peers: dict[str, str], runs: int, scale: int) -> Result:
    def once(work: Work, size: int, peer: str) -> Cost:
        with tempfile.TemporaryDirectory(prefix="chuhe-benchmark-") as folder:
            return work(Trial(inputs, size, Path(folder), peer))

    sizes = [row.size * scale, row.size * scale * FACTOR] if row.size else [0]
    rivals = [name for name in row.peers if name in peers]
    trials = [(row.work, size, "") for size in sizes] + [(row.peers[name], sizes[-1], peers[name]) for name in rivals]
    # In turns, so that a change in the machine's load falls on all.
    rounds = [[once(*trial) for trial in trials] for _ in range(max(runs, row.least_runs))]
    costs = [median(column) for column in zip(*rounds)]
    return Result(row.name, sizes[0], row.unit, row.job_growth, costs[:len(sizes)],
                  dict(zip(rivals, costs[len(sizes):])))
