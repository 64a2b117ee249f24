"""The rows for a real collection: a folder of PGN files, some of them faulty."""

from .inputs import WHOLE_BOOK
from .row import Row, Work, command

PATHS = "find {collection} -name '*.pgn' | sort > paths"
# One file of UTF-8. Some files lack their last line end.
JOINED = f"{PATHS}; xargs -d '\\n' sed -s '$a\\\\' < paths | xqftools codec - -o all.pgn || [[ $? == 1 ]]"
BOOK = f"bookmaker build {{collection}} {WHOLE_BOOK} -o all.dat || [[ $? == 1 ]]"


def real(line: str, before: str = "", **peers: Work) -> Row:
    words = line.split()
    name = " ".join(words[:1] if words[0] == "fen2bmp" else words[:2])
    shown = line.removeprefix(name).replace("{collection}", "FOLDER")
    return Row(f"{name}:{shown}", 0, "the collection", command(line, before, worst=1), peers=peers)


ROWS = [
    real("xqftools check {collection}"),
    real("xqftools check {collection} -j1", eleeye=command("{peer}", PATHS, stdin="paths")),
    real("xqftools check all.pgn", JOINED),
    real("xqftools check all.pgn -j1", JOINED),
    real("xqftools convert all.pgn -o out.pgn", JOINED),
    real("xqftools convert all.pgn -o out.pgn -j1", JOINED),
    real("xqftools index all.pgn -o out.db", JOINED),
    real("xqftools index all.pgn -o out.db -j1", JOINED),
    real("xqftools codec all.pgn --script simplified -o out.pgn", JOINED),
    real("bookmaker build all.pgn -o out.dat", JOINED),
    real("bookmaker build all.pgn -o out.dat -j1", JOINED),
    real("bookmaker info all.dat", BOOK),
    real("bookmaker convert all.dat -o out.obk", BOOK),
    real("fen2bmp all.pgn -o out.fen", JOINED),
]
