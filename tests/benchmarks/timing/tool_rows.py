"""The rows of xqftools, bookmaker, fen2bmp, treeview and chuhe-train."""

from .inputs import SMALL_LOOP, WHOLE_BOOK
from .row import Row, command, rows_of

CENTRAL_CANNON = "'rnbakab1r/9/1c4nc1/p1p1p1p1p/9/9/P1P1P1P1P/1C2C4/9/RNBAKABNR w'"

XQFTOOLS = [
    *rows_of("xqftools", 5000, "games", {
        "check": "{games.pgn}",
        "check: one thread": "{games.pgn} -j1",
        "convert": "{games.pgn} -o out.pgn",
    }),
    Row("xqftools check: chess, one thread", 2000, "games", command("xqftools check {chess.pgn} -j1"),
        peers={"pgn-extract": command("{peer} -s -r {chess.pgn}")}),
    Row("xqftools convert: chess, one thread", 2000, "games", command("xqftools convert {chess.pgn} -j1 -o out.pgn"),
        peers={"pgn-extract": command("{peer} -s -o out.pgn {chess.pgn}")}),
    *rows_of("xqftools", 2000, "games", {
        "codec": "{games.pgn} --script traditional -o out.pgn",
        "check: GBK": "{gbk.pgn}",
        "convert: --ecco --unique": "{games.pgn} --ecco --unique -o out.pgn",
        "convert: to JSON": "{games.pgn} -o out.json",
        "judge": "{games.pgn}",
        "index": "{games.pgn} -o out.db",
        "show": "{games.pgn} --index {n}",
        "find: in a PGN": "{games.pgn} --material R-NAA",
        "explore: a PGN": "{games.pgn} --levels 3",
        "find: position": f"{{games.db}} --position {CENTRAL_CANNON}",
        "find: material": "{games.db} --material RP*A*B*-NP*A*B*",
        "find: pieces": "{games.db} --pieces Ce2,ng7",
        "find: player": "{games.db} --player 一",
        "find: opening, by date": "{games.db} --opening 屏风马 --sort date",
        "explore": "{games.db} --moves 'h2e2 h9g7'",
    }),
    *rows_of("xqftools", 500, "games", {
        "check: a file each": "{folder}",
        "check: XQF": "{xqf}",
        "check: CBL": "{games.cbl}",
        "check: JSON": "{games.json}",
        "convert: to XQF": "{games.pgn} -q --to xqf -o out/",
        "convert: to CBL": "{games.pgn} -q -o out.cbl",
        "convert: to DhtmlXQ": "{games.pgn} -q --to dhtmlxq",
        "convert: to FEN": "{games.pgn} -q --to fen",
    }),
    *rows_of("xqftools", 50, "games", {
        "convert: to HTML": "{games.pgn} -o out.html",
        "convert: to PDF": "{games.pgn} -o out.pdf",
    }),
    *rows_of("xqftools", 2, "games", {"annotate": "{games.pgn} --nodes 500 -o out.pgn"}),
    *rows_of("xqftools", 500, "plies", {
        "annotate: a long game": "{long.pgn} --depth 1 -o out.pgn",
        "convert: a long game": "{long.pgn} -o out.html",
        "show: a long game": "{long.pgn}",
    }),
    *rows_of("xqftools", 2, "games", {"puzzles": "{played.pgn} --nodes 2000"}),
    Row("xqftools solve", 2, "positions", command("xqftools solve {endings.fen} --mate 3 --nodes 20000", worst=1)),
]

BOOKMAKER = [
    *rows_of("bookmaker", 5000, "games", {"build": "{games.pgn} -o out.dat"}),
    Row("bookmaker build: chess, one thread", 2000, "games",
        command("bookmaker build {chess.pgn} --max-plies 40 -j1 -o out.bin"),
        peers={"polyglot": command("{peer} make-book -pgn {chess.pgn} -bin out.bin -max-ply 40")}),
    *rows_of("bookmaker", 2000, "games", {
        "build: --stats": "{games.pgn} --stats out.db",
        "build: from --stats": "--stats {stats.db} -o out.dat",
    }),
    *rows_of("bookmaker", 500, "games", {
        "build: OBK": f"{{games.pgn}} {WHOLE_BOOK} -o out.obk",
        "info": "{book.dat}",
        "convert": "{book.dat} -o out.obk",
        "convert: from OBK": "{book.obk} -o out.dat",
        "merge": "{book.dat} {book.dat} -o out.dat",
        "edit": "{book.dat} --moves h2e2 --set h9g7=900 -o out.dat",
        "tree": "{book.dat} --levels 30",
        "probe": "{book.dat} --moves h2e2",
    }),
    *rows_of("bookmaker", 2000, "games", {"explore": "{stats.db} --moves h2e2"}, job_growth=1),
    *rows_of("bookmaker", 5, "games", {
        "verify": "{book.dat} --max-plies 12 --nodes 200",
        "verify: Hash=256": "{book.dat} --max-plies 12 --nodes 200 --engine option.Hash=256",
    }),
    *rows_of("bookmaker", 200, "positions", {
        "grow": "{book.dat:500} --stats out.db --positions {n} --nodes 200",
        "holes": "{book.dat:500} --stats {grown.db}",
        "build: with scores": "--stats {grown.db} -o out.obk",
        "merge: scores": "{grown.db} {grown.db} -o out.db",
    }),
    *rows_of("bookmaker", 100, "games", {"build: --learn": "--learn {match.db} -o out.dat"}),
    *rows_of("bookmaker", 50, "lines", {"openings": "{book.dat:5000} --nodes 200 --count {n}"}),
]

FEN2BMP = [
    *rows_of("fen2bmp", 5000, "games", {": to FEN": "{games.pgn} -o out.fen"}),
    *rows_of("fen2bmp", 500, "positions", {": to text": "{positions.fen}"}),
    *rows_of("fen2bmp", 5, "diagrams", {
        ": PNG": "{positions.fen} -o out.png",
        ": PNG with captions": "{positions.fen} -o out.png --caption '{turn-zh}'",
        ": BMP": "{positions.fen} -o out.bmp",
        ": --classic": "{positions.fen} --classic -o out.bmp",
        ": SVG": "{positions.fen} -o out.svg",
        ": PDF": "{positions.fen} -o out.pdf",
    }),
    *rows_of("fen2bmp", 20, "plies", {": GIF": "{long.pgn} -o out.gif"}),
]

TREEVIEW = rows_of("treeview", 20_000, "nodes", {
    "record": "--nodes {n} -o out.db",
    "show": "{tree.db} --levels 99",
    "why": "{tree.db} h2e2",
    "stats": "{tree.db}",
    "diff": "{tree.db} {tree.db}",
    "export": "{tree.db} --node top --levels 99 -o out.json",
    "export: to PGN": "{tree.db} --levels 99 -o out.pgn",
})

TRAINER = [
    *rows_of("chuhe-train", 2, "games", {
        "selfplay": "--games {n} --nodes 500 -o out",
        "policy": "--games {n} --nodes 500 -o out.policy",
    }),
    *rows_of("chuhe-train", 200, "games", {
        "train": "{shards} --epochs 1 -o out.net",
        "tune": "{shards} --epochs 2",
        "chances": "{shards}",
        "export": "{shards}",
    }),
    *rows_of("chuhe-train", 2000, "lines", {"distil": "{games.pgn:500} --lines {n} -o out"}),
    *rows_of("chuhe-train", 0, "a generation", {
        "loop": f"{SMALL_LOOP} --generations 1 -o out",
        "plot": "{climb:1} -o out.svg",
    }),
]
