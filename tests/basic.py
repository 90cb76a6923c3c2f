"""Runs a little BASIC for a test."""

from gwbasic import BasicError, Session

CLOCK = "1986-10-01 12:00:00"


def printed(basic, text):
    """What these lines print, with an untrapped error's message at the end."""
    parts = []
    basic.library.console.transcript = parts.append
    try:
        basic.execute(text)
    except BasicError as error:
        basic.library.console.start_line()
        parts.append(f"{error}\n")
    return "".join(parts)


def run(program, **options):
    """What a program prints, with runs of spaces and line ends folded to one space."""
    with Session(clock=CLOCK, **options) as basic:
        return " ".join(printed(basic, program + "\nRUN").split())
