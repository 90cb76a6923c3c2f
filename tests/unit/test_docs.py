"""The manual is true: its examples run as shown, its links lead somewhere, and it leaves no keyword out."""

import re
from pathlib import Path

import pytest

from gwbasic.errors import MESSAGES
from gwbasic.program.keywords import TOKENS
from tests import reference
from tests.basic import printed

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(language):
    return [
        pytest.param(block, id=f"{page.stem}-{block.splitlines()[0][:30]}")
        for page in PAGES
        for block in re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.MULTILINE | re.DOTALL)
        if language != "basic" or block.startswith("> ")
    ]


def test_the_reference_is_up_to_date():
    assert reference.PAGE.read_text("utf-8") == reference.page(), "run: python -m tests.reference"


@pytest.mark.parametrize("example", blocks("basic"))
def test_basic_example(example, session):
    lines = example.splitlines()
    output = "".join(printed(session, line[2:]) for line in lines if line.startswith("> "))
    wanted = [line.rstrip() for line in lines if not line.startswith("> ")]
    assert [line.rstrip() for line in output.rstrip("\n").splitlines()] == wanted


@pytest.mark.parametrize("example", blocks("python"))
def test_python_example(example, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert "assert " in example
    exec(example, {})


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    targets = re.findall(
        r'(?:\]\(|src=")([^)#"]+)', re.sub(r"```.*?```|`.*?`", "", page.read_text("utf-8"), flags=re.DOTALL)
    )
    assert [target for target in targets if "://" not in target and not (page.parent / target).exists()] == []


def test_every_keyword_and_error_is_described():
    text = reference.PAGE.read_text("utf-8") + (ROOT / "docs" / "language.md").read_text("utf-8")
    words = set(re.findall(r"[A-Z]+\$?", text))
    assert [name for name in TOKENS if name[0].isalpha() and name.rstrip("(") not in words] == []
    assert [message for message in MESSAGES.values() if message not in text] == []
