"""The rows of the league and of chuhe-shards. Mock engines answer at once, so most rows show the league's own cost."""

from .inputs import MOCKS, SHORT_GAMES
from .row import Row, command, rows_of

THIRD = "--engine 'cmd=chuhe-mock-engine seed=3' name=m3"
MATCH = f"league match {MOCKS} {SHORT_GAMES}"
SHARDS = f"for k in 1 2; do {MATCH} --games {{n}} --shard $k/2 --db $k.db; done"
PLAN = f"chuhe-shards plan run 2 {MATCH} --games {{n}}"
MANY_SHARDS = f"chuhe-shards plan run {{n}} {MATCH} --games 10000"
LOSSES = ("league match --engine name=strong nodes=500 --engine cmd=chuhe-mock-engine proto=uci name=weak depth=1 "
          "--openings {openings} --games {n} --db lost.db")
INI = ("ln -s $(command -v chuhe) e; printf '%s\\n' 'Team=A,a,2000,10,e,,,depth 1' 'Team=B,b,2000,10,e,,,depth 1' "
       "InitialTime=1 Roundrobins={n} > event.ini")

ROWS = [
    *rows_of("league", 20, "games", {
        "match": f"{MOCKS} {SHORT_GAMES} --games {{n}}",
        "tune": "--engine cmd=chuhe-mock-engine proto=uci depth=1 --vary Hash=5,1,9 --openings {openings} "
                "--max-plies 40 --games {n} --db out.db",
    }),
    *rows_of("league", 10, "pairs", {
        "fastchess": "-engine cmd=chuhe-mock-engine name=a -engine cmd=chuhe-mock-engine args=seed=2 name=b "
                     "-each proto=uci depth=1 -openings file={openings} -rounds {n} -repeat -maxmoves 20",
    }),
    *rows_of("league", 2, "games", {
        "match: Chuhe at 500 nodes": "--engine name=a --engine name=b --each nodes=500 --openings {openings} "
                                     "--max-plies 120 --games {n} -q",
    }),
    *rows_of("league", 6, "games a pairing", {
        "gauntlet": f"{MOCKS} {THIRD} {SHORT_GAMES} --games {{n}}",
        "round-robin": f"{MOCKS} {THIRD} {SHORT_GAMES} --games {{n}}",
    }),
    Row("league run", 1, "round robins", command("league run event.ini -q", INI)),
    Row("league resume", 200, "games", command("league resume match.db -q", "cp {match.db} .")),
    Row("league merge", 20, "games", command("league merge 1.db 2.db -o out.db", SHARDS)),
    *rows_of("league", 200, "games", {
        "report": "{match.db}",
        "report: --html": "{match.db} --html -o site",
        "export": "{match.db} --notation chinese",
        "games": "{match.db} --engine 1 --outcome draw",
    }),
    Row("league review", 2, "games", command("league review lost.db --engine weak --nodes 1000", LOSSES)),
    *rows_of("league", 500, "games", {"make-suite": "{games.pgn}"}),
    *rows_of("league", 50, "positions", {"suite": "{positions.epd} --engine cmd=chuhe depth=1"}),
    Row("league probe", 0, "Chuhe", command("league probe chuhe")),
    Row("league talk", 1000, "lines",
        command("league talk chuhe", "{ echo uci; yes isready | head -n {n}; echo quit; } > in", stdin="in")),
    Row("chuhe-shards plan", 20, "shards", command(MANY_SHARDS)),
    Row("chuhe-shards missing", 20, "shards", command("chuhe-shards missing run", MANY_SHARDS)),
    Row("chuhe-shards play", 20, "games", command("chuhe-shards play run 1", PLAN)),
    Row("chuhe-shards merge", 20, "games",
        command("chuhe-shards merge run out.db", f"{PLAN}; chuhe-shards play run 1; chuhe-shards play run 2")),
]
