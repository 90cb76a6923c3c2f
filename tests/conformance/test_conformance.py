"""Programs whose results were recorded on the original. A recording is never edited."""

import shutil
from pathlib import Path

import pytest

HERE = Path(__file__).parent
AS_RECORDED = ("--machine", "ega", "--timeout", "100")


def name(path):
    return path.relative_to(HERE).as_posix()


@pytest.mark.parametrize("case", sorted(found.parent for found in HERE.glob("*/*/expected")), ids=name)
def test_case(case, pybasic, tmp_path):
    shutil.copytree(case, tmp_path, ignore=shutil.ignore_patterns("expected"), dirs_exist_ok=True)
    _, output, _ = pybasic("TEST.BAS", *AS_RECORDED)
    for expected in (case / "expected").iterdir():
        if expected.name == "CONSOLE":
            assert output.split() == expected.read_text("utf-8").split()
        else:
            assert (tmp_path / expected.name).read_bytes().split(b"\n") == expected.read_bytes().split(b"\n")


@pytest.mark.parametrize("program", sorted(HERE.glob("keywords/*/*.bas")), ids=name)
def test_keywords(program, pybasic, tmp_path):
    shutil.copy(program, tmp_path / "TEST.BAS")
    pybasic("TEST.BAS", *AS_RECORDED)
    assert (tmp_path / "OUT.TXT").read_bytes().split(b"\n") == program.with_suffix(".out").read_bytes().split(b"\n")
