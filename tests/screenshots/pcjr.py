"""The PCjr demonstration, in its third verse."""

from pathlib import Path

from gwbasic import Session


def capture(folder: Path) -> None:
    with Session(clock="1986-10-01 12:00:00", speed="max") as basic:
        basic.start("PCJR.BAS")
        basic.advance(seconds=18.9)
        basic.screen.save(folder / "pcjr-demo.png")
