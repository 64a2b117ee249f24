"""Checks the benchmark without timing anything. CHUHE_BUILD names the build folder."""

import os
import unittest
from pathlib import Path

from .processes import Cost
from .results import Result
from .rows import ROWS, without_a_row


def installed_programs() -> list[Path]:
    """A link is another name for a command."""
    build = Path(os.environ["CHUHE_BUILD"])
    programs = [build / "bin" / page.stem for page in build.glob("man/man1/*.1")]
    return [program for program in programs if not program.is_symlink()]


def result(job_growth: float, *seconds: float) -> Result:
    return Result("x", 5 if len(seconds) > 1 else 0, "games", job_growth, [Cost(time, 1, 8) for time in seconds], {})


class RowsTest(unittest.TestCase):
    def test_every_command_has_a_row(self) -> None:
        self.assertEqual(without_a_row(installed_programs(), ROWS), set(), "add rows in tests/benchmarks/timing")

    def test_a_command_without_a_row_is_found(self) -> None:
        dropped = {"xqftools codec", "chuhe perft", "chuhe-shards merge", "fen2bmp"}
        rows = [row for row in ROWS if row.command not in dropped or row.name.endswith("start-up")]
        self.assertLessEqual(dropped, without_a_row(installed_programs(), rows))

    def test_names_differ(self) -> None:
        self.assertEqual(len({row.name for row in ROWS}), len(ROWS))

    def test_only_growth_beyond_the_job_and_the_noise_is_flagged(self) -> None:
        self.assertEqual(result(10, 0.1, 1.2).line(), "| x | 5 games | 0.10 | 1.20 | 1.00 | 8 | 12.0 |  |")
        self.assertIn("**67.4, for a job of 10**", result(10, 0.43, 29).line())
        self.assertTrue(result(1, 0.1, 0.5).grows_too_fast)
        self.assertFalse(result(1, 0.002, 0.01).grows_too_fast)
        self.assertFalse(result(10, 3).grows_too_fast)
