"""Time the benchmark programs on pybasic and on its peers, side by side.

Line 30 of each program sets how often its work is repeated. A figure is processor time per repeat, less the time
of a run with no repeats; START is the time of a one-line program. results.tsv gives each program's group, and what
the original prints last. pybasic must print that. A peer that prints something else is still timed, and marked
with *; one that prints nothing or an error gets no figure. Needs Linux or macOS.
"""

import argparse
import re
import resource
import shlex
import shutil
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).parent
PYBASIC_FLAGS = "{} --ui none --speed max"
PC_BASIC = "pcbasic {} --interface=none --quit"
LONG_ENOUGH = 2  # seconds
MOST_REPEATS = 32766  # an integer counter overflows as it passes 32767
OVERLAYS = "OV?.BAS"  # the files that a cliff merges


class Timing(NamedTuple):
    seconds: float
    right: bool

    def __str__(self):
        return f"{1000 * self.seconds:10.2f}{' ' if self.right else '*'}" if self.seconds else f"{'none':>10} "


def execute(command, source, beside=()):
    """The processor seconds and the printed words of one run, in a folder of its own."""
    with tempfile.TemporaryDirectory() as work:
        Path(work, "B.BAS").write_bytes(source)
        for file in beside:
            shutil.copy(file, work)
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        call = shlex.split(command.replace("{}", "B.BAS"))
        done = subprocess.run(call, cwd=work, input=b"", capture_output=True, timeout=600)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
    seconds = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return seconds, " ".join(done.stdout.decode(errors="replace").split())


def starts(commands):
    """They take turns, since a shared processor changes speed from one second to the next."""
    rounds = [[execute(command, b"10 PRINT 6*7:SYSTEM\n") for command in commands] for _ in range(15)]
    return [
        Timing(statistics.median(seconds for seconds, _ in runs), runs[0][1].endswith("42"))
        for runs in zip(*rounds, strict=True)
    ]


def one_repeat(command, source, result):
    def repeated(count):
        return execute(command, source.replace("30 N=1\n", f"30 N={count}\n").encode())

    idle, count = min(repeated(0)[0] for _ in range(2)), 1
    while True:
        seconds, printed = repeated(count)
        if not re.search(r"(?<! in )\b\d+$", printed):
            return Timing(0, False)
        if seconds - idle > LONG_ENOUGH or count == MOST_REPEATS:
            return Timing((seconds - idle) / count, f" {printed}".endswith(" " + result))
        count = min(4 * count, MOST_REPEATS)


def cliff(command, program):
    """The whole run. A cliff prints nothing, so a last line shows that it came to its end."""
    source = program.read_text().replace(" END", " PRINT 42:END").replace(":END", ":PRINT 42:END")
    seconds, printed = execute(command, f"{source}65000 PRINT 42\n".encode(), program.parent.glob(OVERLAYS))
    return Timing(seconds, printed.endswith("42"))


def parser():
    parser = argparse.ArgumentParser(
        "benchmarks/run", description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("names", nargs="*", metavar="NAME", help="a program, a cliff, or START; default: all but the cliffs")
    add("--cliffs", action="store_true", help="time the whole run of each program in cliffs/")
    add("--folder", type=Path, default=HERE, help="where the programs and results.tsv are")
    add("--command", default="pybasic", help="how to start pybasic")
    add("--peer", action="append", default=[], metavar="'LABEL=COMMAND {}'", help="{} is the program's file")
    add("--against", default="PC-BASIC", metavar="LABEL", help="the baseline; default: PC-BASIC (pip install pcbasic)")
    add(
        "--at-least",
        action="append",
        default=[],
        metavar="GROUP=RATIO",
        help="fail below this; GROUP is COMPUTE (a geometric mean), SLOWEST (its lowest row) or a row's name",
    )
    return parser


def interpreters(options):
    commands = {"pybasic": f"{options.command} {PYBASIC_FLAGS}"}
    if options.against == "PC-BASIC":
        commands["PC-BASIC"] = PC_BASIC
    commands |= dict(peer.split("=", 1) for peer in options.peer)
    if options.against not in commands:
        parser().error(f"no --peer is labelled {options.against}")
    for command in commands.values():
        if not shutil.which(program := shlex.split(command)[0]):
            parser().error(f"{program} was not found")
    return commands


def main():
    options = parser().parse_args()
    commands = interpreters(options)
    table = [line.split("\t") for line in (options.folder / "results.tsv").read_text().splitlines()]
    results = {name: result for name, _, result in table}
    cliffs = {file.stem: file for file in sorted(options.folder.glob("cliffs/*.BAS")) if not file.match(OVERLAYS)}
    names = options.names or (list(cliffs) if options.cliffs else [*results, "START"])
    if unknown := set(names) - {*results, *cliffs, "START"}:
        parser().error("there is no program " + ", ".join(sorted(unknown)))

    def row(name):
        if name in results:
            source = (options.folder / f"{name}.BAS").read_text()
            return [one_repeat(command, source, results[name]) for command in commands.values()]
        if name in cliffs:
            return [cliff(command, cliffs[name]) for command in commands.values()]
        return starts(commands.values())

    print(f"{'ms':10}", *(f"{label:>11}" for label in commands), f"  times {options.against}'s speed")
    ratios = {}
    for name in names:
        timings = dict(zip(commands, row(name), strict=True))
        ours = timings["pybasic"]
        ratios[name] = timings[options.against].seconds / ours.seconds if ours.seconds and ours.right else 0
        print(f"{name:10}", *timings.values(), f"{ratios[name]:10.2f}", flush=True)
    compute = [ratios.get(name, 0) for name, group, _ in table if group == "COMPUTE"]
    if all(compute):
        ratios |= {"COMPUTE": statistics.geometric_mean(compute), "SLOWEST": min(compute)}
    bars = dict(bar.split("=") for bar in options.at_least)
    if shown := bars or [group for group in ("COMPUTE", "SLOWEST") if group in ratios]:
        print(", ".join(f"{group} {ratios.get(group, 0):.1f}x" for group in shown))
    return any(ratios.get(group, 0) < float(least) for group, least in bars.items())


if __name__ == "__main__":
    sys.exit(main())
