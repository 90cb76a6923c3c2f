"""Long calculations, on pybasic and its peers: python -m benchmarks.long_calculations --peer 'C=PATH {}' [CORPUS]

Five are programs of robhagemans/hoard-of-gwbasic, and the sixth is the bundled ray tracer. Lines are replaced only to
answer their questions and to repeat their work TURNS times. A figure is the time of one turn, as in benchmarks/run.
"""

import argparse
import re
import statistics
from itertools import groupby
from operator import itemgetter
from pathlib import Path

from benchmarks.interpreters import PC_BASIC, one_repeat
from benchmarks.real_programs import PYBASIC
from gwbasic.program.keywords import TOKENS
from gwbasic.session import BUNDLED
from tests.conformance.scoring import outside, say_skipped

# `one_repeat` sets N in a line that ends like this one. Printing 42 shows that a run came to its end.
FRAME = ("1 GOTO 30030", "30030 N=1", "30031 TURNS=N:N=0:IF TURNS THEN 2", "30040 PRINT:PRINT 42:SYSTEM", "2 REM")
AGAIN = "TURNS=TURNS-1:IF TURNS=0 THEN 30040"
CORPUS_RUNS = {
    "KindlyRat/FACTOR.BAS": ("110 N=9999991", f"540 {AGAIN} ELSE 100"),
    "SkyAndTelescope/difpat.bas": ("80 H=TURNS", "170 GOTO 30040"),
    "SkyAndTelescope/rainbow.bas": ("20 GOSUB 160", f"150 RAY=(RAY+1) MOD 100:IF RAY THEN 30 ELSE {AGAIN} ELSE 30"),
    "SkyAndTelescope/ronchi.bas": (
        *("30 D=6", "40 R=96", "50 F=100", "90 DL=.2", "170 FOR I=1 TO 1000*TURNS", "400 GOTO 30040"),
    ),
    "EricTchong/graphics/MANDELX1.BAS": ("90 N1=14:N2=11", "180 NEXT:CLS", f"390 {AGAIN} ELSE 210"),
}
# Neither peer has SCREEN 15, and GW-BASIC 2026 finds this DATA only after a RESTORE.
RAY_TRACER = (
    *("200 DEFINT C,H-K,W:WIDE=12:HIGH=9:BOUNCES=5", f"260 {AGAIN} ELSE 220", "1010 SCREEN 9", "1050 NEXT"),
    "1070 MOST(0)=5:MOST(1)=6:MOST(2)=5:RESTORE 9010:READ COUNT",
    "6070 NEXT:PSET (I,J),INK AND 15:RETURN",
)


def source(path, new_lines):
    listing = path.read_bytes().partition(b"\x1a")[0].decode("cp437").splitlines()
    lines = {int(line.split()[0]): line for line in (*listing, *new_lines, *FRAME) if line.strip()}
    return "".join(f"{lines[number]}\n" for number in sorted(lines))


def with_short_names(text):
    """GW-BASIC 2026 tells names apart by two letters, so each longer one becomes its first letter and a digit."""
    code = re.sub(r'"[^"]*"|REM.*', "", text)
    names = sorted(set(re.findall(r"\b[A-Z]{3,}\b(?!\$)", code)) - set(TOKENS))
    short = {
        name: f"{first}{digit}" for first, alike in groupby(names, itemgetter(0)) for digit, name in enumerate(alike)
    }
    return re.sub(r"\b[A-Z]{3,}\b", lambda word: short.get(word[0], word[0]), text)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpus", nargs="?", type=Path, default=outside("BASIC_CORPUS"), help="default: $BASIC_CORPUS")
    parser.add_argument("--peer", action="append", default=[], metavar="'LABEL=COMMAND {}'")
    options = parser.parse_args()
    if not options.corpus:
        say_skipped("BASIC_CORPUS")
    runs = {options.corpus / name: lines for name, lines in CORPUS_RUNS.items()} if options.corpus else {}
    peers = {"PC-BASIC": PC_BASIC, **dict(peer.split("=", 1) for peer in options.peer)}
    ratios = {label: [] for label in peers}
    print(f"{'':10}{'ms a turn':>11}", *(f"{'times ' + label:>16}" for label in peers))
    texts = {path: source(path, new_lines) for path, new_lines in runs.items()}
    texts[BUNDLED / "RAYTRACE.BAS"] = with_short_names(source(BUNDLED / "RAYTRACE.BAS", RAY_TRACER))
    for path, text in texts.items():
        ours = one_repeat(PYBASIC, text, "42")
        if not ours.right:
            raise SystemExit(f"{path.name} did not come to its end")
        cells = []
        for label, command in peers.items():
            theirs = one_repeat(command, text, "42")
            if theirs.right:
                ratios[label].append(theirs.seconds / ours.seconds)
            cells.append(f"{ratios[label][-1]:16.1f}" if theirs.right else f"{'fails':>16}")
        print(f"{path.stem.lower():10}{ours}", *cells, flush=True)
    print(f"{'mean':21}", *(f"{statistics.geometric_mean(found):16.1f}" for found in ratios.values() if found))


if __name__ == "__main__":
    main()
