"""The seeded inputs, which the programs make themselves. Each is kept until its maker is built again."""

import re
import shlex
import shutil
import tempfile
from pathlib import Path

from .processes import Failure, run

OPENINGS = Path(__file__).resolve().parents[1] / "unbalanced.txt"
MOCKS = " ".join(f"--engine 'cmd=chuhe-mock-engine seed={seed}' name=m{seed}" for seed in (1, 2))
SHORT_GAMES = "--each proto=uci depth=1 --openings {openings} --max-plies 40 -q"
REAL_GAMES = "--engine name=a depth=1 --engine name=b depth=2 --openings {openings} --max-plies 150 -j2 -q"
WHOLE_BOOK = "--min-games 1 --max-plies 30 --loss 1 -q"
SMALL_LOOP = "--games 300 --nodes 1 --match-games 2 --match-nodes 1 --epochs 1"

# By the input's file name, the shell command that writes it. In any command, {n} is the size, {games.pgn} is that input
# at this size, and {games.pgn:50} is that input at size 50.
RECIPES = {
    "games.pgn": "chuhe-random-games xiangqi {n} > games.pgn",
    "chess.pgn": "chuhe-random-games chess {n} > chess.pgn",
    "plies.txt": "chuhe-random-games plies {n} > plies.txt",
    "long.pgn": "xqftools convert {plies.txt} -q -o long.pgn",
    "gbk.pgn": "xqftools convert {games.pgn} -q --encoding gbk -o gbk.pgn",
    "folder": "xqftools convert {games.pgn} -q --split -o folder/",
    "xqf": "xqftools convert {games.pgn} -q --to xqf -o xqf/",
    "games.cbl": "xqftools convert {games.pgn} -q -o games.cbl",
    "games.json": "xqftools convert {games.pgn} -q -o games.json",
    "games.db": "xqftools index {games.pgn} -q -o games.db",
    "played.db": f"league match {REAL_GAMES} --games {{n}} --db played.db",
    "played.pgn": "league export {played.db} --bare -o played.pgn",
    "endings.fen": "fen2bmp {played.pgn} --ply -5 -o endings.fen",
    "positions.fen": "fen2bmp {games.pgn} -o positions.fen",
    "positions.epd": "league make-suite {games.pgn:50} -o all.epd && head -n {n} all.epd > positions.epd",
    "book.dat": f"bookmaker build {{games.pgn}} {WHOLE_BOOK} -o book.dat",
    "book.obk": f"bookmaker build {{games.pgn}} {WHOLE_BOOK} -o book.obk",
    "stats.db": "bookmaker build {games.pgn} -q --stats stats.db",
    "grown.db": "bookmaker grow {book.dat:500} --stats grown.db --positions {n} --nodes 200",
    "match.db": f"league match {MOCKS} {SHORT_GAMES} -j2 --games {{n}} --db match.db",
    "tree.db": "treeview record --nodes {n} -o tree.db",
    "shards": "chuhe-train selfplay --games {n} --nodes 1 --hand -o shards",
    "climb": f"chuhe-train loop {SMALL_LOOP} --generations {{n}} -o climb",
}
FIELD = re.compile(r"\{([a-z][a-z0-9.]*)(?::(\d+))?\}")


class Inputs:
    def __init__(self, cache: Path, collection: Path | None) -> None:
        self.cache = cache
        self.fixed = {"openings": OPENINGS, "collection": collection}

    def fill(self, text: str, size: int, **words: str) -> str:
        """Replaces the fields of a command, and makes the inputs that they name."""
        def value(field: re.Match[str]) -> str:
            if field[1] == "n":
                return str(size)
            return words.get(field[1]) or shlex.quote(str(self.path(field[1], int(field[2] or size))))
        return FIELD.sub(value, text)

    def path(self, name: str, size: int) -> Path:
        if fixed := self.fixed.get(name):
            return fixed
        maker = shutil.which(RECIPES[name].split()[0])
        if not maker:
            raise Failure(f"{RECIPES[name].split()[0]} is not built; run scripts/build")
        folder = self.cache / f"{name}-{size}"
        if not folder.exists() or folder.stat().st_mtime < Path(maker).stat().st_mtime:
            command = self.fill(RECIPES[name], size)
            self.cache.mkdir(parents=True, exist_ok=True)
            # An interrupted run must leave no half-made input.
            with tempfile.TemporaryDirectory(dir=self.cache) as scratch:
                made = Path(scratch, "made")
                made.mkdir()
                run(["bash", "-o", "pipefail", "-c", command], made)
                shutil.rmtree(folder, ignore_errors=True)
                made.rename(folder)
        return folder / name
