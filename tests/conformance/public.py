"""Runs PC-BASIC's public cases, which are GPL and so live elsewhere, and fails if one that used to pass does not.

python -m tests.conformance.public FOLDER, where FOLDER holds the script `run` and the folder `public`.
"""

import re
import subprocess
import sys
from pathlib import Path

KNOWN = re.findall(
    r"`(\w+/[^`]+)`",
    (Path(__file__).parents[2] / "docs" / "conformance.md")
    .read_text()
    .split("## Cases that fail")[1]
    .split("\n## ")[0],
)
TRIES = 3  # a few cases time music by the host's clock


def failures(folder, cases):
    call = [sys.executable, folder / "run", *(folder / "public" / case for case in cases)]
    report = subprocess.run(call, stdout=subprocess.PIPE, text=True).stdout
    if "cases match the original" not in report:
        sys.exit("the cases could not be run")
    print(report.splitlines()[-1])
    return [case for case in re.findall(r"^FAIL (\S+):", report, re.MULTILINE) if case not in KNOWN]


def main(folder):
    cases = ["."]
    for _ in range(TRIES):
        if not (cases := failures(folder, cases)):
            return
    sys.exit("these used to pass: " + " ".join(cases))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
