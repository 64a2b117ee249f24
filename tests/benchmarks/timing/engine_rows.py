"""The rows of the engine and its adapters: commands, the search, and each protocol."""

from collections.abc import Callable
from pathlib import Path

from .inputs import OPENINGS
from .processes import Cost, started
from .row import Row, Trial, Work, command

START = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w"
SEARCHED = [
    "h2e2 h9g7 h0g2 i9h9 i0h0 b9c7 c3c4 g6g5",
    "h2e2 h7e7 h0g2 h9g7 i0h0 i9i8 b0c2 i8d8",
    "g0e2 h7d7 h0g2 h9g7 i0h0 i9h9 c3c4 h9h5",
    "c3c4 b7c7 h2e2 c9e7 b0a2 i9i8 a0b0 i8d8",
    "b0c2 c6c5 g3g4 b9c7 h0g2 h9g7 a0a1 g9e7",
    "h2d2 h9g7 h0g2 i9h9 i0h0 g6g5 h0h4 b9c7",
]
SEARCHED_CHESS = ["e2e4 c7c5 g1f3 d7d6", "d2d4 g8f6 c2c4 e7e6", "e2e4 e7e5 g1f3 b8c6"]

# What is sent, and a part of the line that ends the answer.
Exchange = tuple[str, str]
UCI = ("uci\nisready", "readyok")
UCCI = ("ucci\nsetoption usebook false\nisready", "readyok")


def dialogue(program: str, greeting: Exchange, exchanges: Callable[[Trial], list[Exchange]], before: str = "") -> Work:
    """Times the exchanges, without the start and the greeting."""
    def work(trial: Trial) -> Cost:
        trial.prepare(before)
        script = exchanges(trial)
        words = trial.words(program)
        # A peer looks for its network beside itself.
        with started(words, Path(words[0]).parent if trial.peer else trial.folder) as engine:
            engine.ask(*greeting)
            return engine.cost_of(lambda: [engine.ask(*exchange) for exchange in script])
    return work


def each_opening(exchanges: Callable[[str], list[Exchange]]) -> Callable[[Trial], list[Exchange]]:
    def script(trial: Trial) -> list[Exchange]:
        lines = OPENINGS.read_text().splitlines()
        return [exchange for i in range(trial.size) for exchange in exchanges(lines[i % len(lines)])]
    return script


def uci_move(moves: str, limit: str = "depth 1") -> list[Exchange]:
    return [(f"position startpos moves {moves}\ngo {limit}", "bestmove")]


def xboard_move(moves: str) -> list[Exchange]:
    played = "".join(f"usermove {move}\n" for move in moves.split())
    return [(f"new\nvariant xiangqi\nforce\n{played}sd 1\ngo", "move ")]


def qianhong_move(moves: str) -> list[Exchange]:
    listed = [f"{move[:2]}-{move[2:]}".upper() for move in moves.split()]
    return [(f"FEN {START}", "OK"), ("\n".join([f"LOAD {len(listed)}", *listed]), "OK"), ("AI", "-")]


def beside(peer: str, name: str, size: int, unit: str, program: str, script: Callable[[Trial], list[Exchange]]) -> Row:
    return Row(name, size, unit, dialogue(program, UCI, script), peers={peer: dialogue("{peer}", UCI, script)})


def searches(openings: list[str]) -> Callable[[Trial], list[Exchange]]:
    return lambda trial: [uci_move(moves, f"nodes {trial.size // len(openings)}")[0] for moves in openings]


def perft(depth: int) -> Callable[[Trial], list[Exchange]]:
    return lambda trial: [(f"position startpos\ngo perft {depth}", "Nodes searched")]


def console(trial: Trial) -> Cost:
    script = each_opening(lambda moves: [("\n".join(["new", "manual", *moves.split(), "engine play_best 1", ""]), "")])
    (trial.folder / "in").write_text("".join(sent for sent, _ in script(trial)))
    return command("chuhe", stdin="in")(trial)


ROWS = [
    Row("chuhe perft", 0, "depth 4", command("chuhe perft 4")),
    Row("chuhe bench", 0, "the default", command("chuhe bench")),
    Row("chuhe genfens", 50, "openings", command("chuhe genfens {n} seed 1 book None")),
    beside("pikafish", "chuhe: go perft", 0, "depth 5", "chuhe", perft(5)),
    beside("stockfish", "chuhe: go perft, chess", 0, "depth 6", "chuhe --game chess", perft(6)),
    beside("pikafish", "chuhe: search", 240_000, "nodes", "chuhe", searches(SEARCHED)),
    Row("chuhe: search, two threads", 240_000, "nodes", dialogue("chuhe --option Threads=2", UCI, searches(SEARCHED))),
    beside("stockfish", "chuhe: search, chess", 120_000, "nodes", "chuhe --game chess", searches(SEARCHED_CHESS)),
    beside("pikafish", "chuhe: UCI", 100, "moves", "chuhe", each_opening(uci_move)),
    beside("pikafish", "chuhe: UCI, ucinewgame", 10, "games", "chuhe",
           each_opening(lambda moves: [("ucinewgame\nisready", "readyok"), *uci_move(moves)])),
    Row("chuhe: UCI, a long game", 500, "plies",
        dialogue("chuhe", UCI, lambda trial: 10 * uci_move(trial.path("plies.txt").read_text().strip()))),
    Row("chuhe: UCCI", 100, "moves", dialogue("chuhe", UCCI, each_opening(uci_move))),
    Row("chuhe: XBoard", 10, "games", dialogue("chuhe", ("xboard\nprotover 2", "done=1"), each_opening(xboard_move))),
    Row("chuhe: console", 10, "games", console),
    Row("chuhe -plugin", 10, "games", dialogue("chuhe -plugin", ("LEVEL 0", "OK"), each_opening(qianhong_move))),
    Row("chuhe -info", 0, "once", command("chuhe -info"), least_runs=5),
    Row("ucci2qh", 20, "games", dialogue("ucci2qh --ini e.ini -plugin", ("LEVEL 0", "OK"), each_opening(qianhong_move),
                                         "printf '%s\\n' File=chuhe Level=Quick 'ThinkMode=depth 1' > e.ini")),
    Row("qh2ucci", 10, "games", dialogue("qh2ucci --ini e.ini", UCCI, each_opening(uci_move),
                                         "printf '%s\\n' 'Command=chuhe -plugin' Level=0 > e.ini")),
]
