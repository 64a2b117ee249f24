"""The requests that the pages of chuhe-play, league and treeview make. Their time is the server's own."""

import http.client
import json
import random
from collections.abc import Callable
from typing import Any
from urllib.parse import urlencode, urlsplit

from .processes import Cost, Failure, started
from .row import FACTOR, Row, Trial, Work

REQUESTS = 50


class Page:
    def __init__(self, url: str, trial: Trial) -> None:
        self.host = urlsplit(url).netloc
        self.trial = trial

    def request(self, method: str, path: str, query: dict[str, object], body: bytes | None = None) -> bytes:
        connection = http.client.HTTPConnection(self.host)
        try:
            connection.request(method, f"{path}?{urlencode(query)}", body, {"Content-Type": "application/octet-stream"})
            response = connection.getresponse()
            answer = response.read()
        finally:
            connection.close()
        if response.status != 200:
            raise Failure(f"{path} {query}: status {response.status}: {answer[:200]!r}")
        return answer

    def get(self, path: str, **query: object) -> Any:
        return json.loads(self.request("GET", path, query))

    def act(self, action: str, body: bytes = b"", **query: object) -> Any:
        """An action of the board, as engine/play/page/protocol.d.ts describes it."""
        reply = json.loads(self.request("POST", "/api/act", {"tab": "t", "action": action, **query}, body))
        if reply["error"]:
            raise Failure(f"{action}: {reply['error']}")
        return reply

    def state(self) -> Any:
        return self.get("/api/state", tab="t", after=0)

    def open(self, name: str) -> None:
        content = self.trial.path(name).read_bytes()
        self.act("open", json.dumps([[name, len(content)]]).encode() + b"\n" + content, name=name)


Steps = Callable[[Page], object]


def served(server: str, timed: Steps, before: Steps = lambda page: None) -> Work:
    def work(trial: Trial) -> Cost:
        with started(trial.words(f"{server} --port 0"), trial.folder) as running:
            page = Page("http://" + running.ask("", "http://").partition("http://")[2].split()[0], trial)
            before(page)
            return running.cost_of(lambda: timed(page))
    return work


def repeated(step: Callable[[Page, int], object], times: int = REQUESTS) -> Steps:
    return lambda page: [step(page, i) for i in range(times)]


def board(name: str, size: int, opened: str, timed: Steps, job_growth: float = FACTOR) -> Row:
    """`opened` is the input that the board has open beforehand, or has as its database."""
    def start(page: Page) -> None:
        page.act("start")
        page.trial.path("games.pgn")  # so that it is not made while the clock runs
        if opened.endswith(".pgn"):
            page.open(opened)
    server = "chuhe-play --games saved" + (" {games.db}" if opened == "games.db" else "")
    unit = "plies" if "long game" in name else "games"
    return Row(f"chuhe-play: {name}", size, unit, served(server, timed, start), job_growth)


def edit(page: Page, number: int) -> None:
    page.act("comment", f"note {number}".encode(), record=page.state()["record"], node=number + 1)
    page.act("tree")


def step(page: Page, _: int) -> None:
    page.act("step", by=-1)
    page.state()


def play(page: Page) -> None:
    chance = random.Random(1)
    for _ in range(page.trial.size):
        page.act("new", game="xiangqi", side="both", level=0, time=0, increment=0, leave="true")
        for _ in range(20):
            state = page.state()
            page.act("move", record=state["record"], node=state["node"], playing="true",
                     move=chance.choice(state["moves"]))
            page.act("tree")
    page.act("list", list="saved", count=200)


def open_nodes(page: Page) -> None:
    top = page.get("/api/tree")["top"]["id"]
    # Most nodes are leaves, so the widest one is added.
    for node in [top, *random.Random(1).sample(range(1, top), REQUESTS)]:
        page.get("/api/node", id=node)


LEAGUE = "league serve {match.db}"
TREEVIEW = "treeview serve {tree.db}"

ROWS = [
    board("open", 2000, "", lambda page: page.open("games.pgn")),
    board("list, 50 searches", 2000, "games.pgn", repeated(lambda page, i: page.act(
        "list", list="library", text=chr(0x4E00 + i), count=200))),
    board("chapter, 50 times", 2000, "games.pgn", repeated(lambda page, i: (
        page.act("chapter", index=i), page.state(), page.act("tree"))), job_growth=1),
    board("comment, 10 times", 2000, "games.pgn", repeated(edit, 10), job_growth=1),
    board("explore, 10 times", 2000, "games.pgn", repeated(lambda page, i: (
        page.act("goto-main", ply=i), page.act("explore", source="library")), 10)),
    board("export", 2000, "games.pgn", lambda page: page.act("export", scope="library", format="pgn")),
    board("make-book", 2000, "games.pgn", lambda page: page.act("make-book", plies=40, minGames=0)),
    board("find in a database, 10 times", 2000, "games.db", repeated(lambda page, i: page.act(
        "find", here="true", count=50), 10)),
    board("explore a database, 10 times", 2000, "games.db", repeated(lambda page, i: page.act(
        "explore", source="database"), 10)),
    board("play 20 plies of each game", 2, "", play),
    board("50 steps at the end of a long game", 500, "long.pgn", lambda page: (
        page.act("goto-end"), repeated(step)(page))),
    board("10 comments in a long game", 500, "long.pgn", repeated(edit, 10)),
    Row("league serve: the first state", 200, "games", served(LEAGUE, lambda page: page.get("/api/state"))),
    Row("league serve: 50 states, lists and games", 200, "games", served(LEAGUE, repeated(lambda page, i: (
        page.get("/api/state"), page.get("/api/games", skip=page.trial.size - 100, count=100),
        page.get("/api/game", number=i + 1))), lambda page: page.get("/api/state")), job_growth=1),
    Row("treeview serve: 50 nodes", 20_000, "nodes", served(TREEVIEW, open_nodes), job_growth=2),
    Row("treeview serve: why, 10 times", 20_000, "nodes", served(TREEVIEW, repeated(
        lambda page, i: page.get("/api/why", id=page.get("/api/tree")["top"]["id"], moves="h2e2"), 10))),
]
