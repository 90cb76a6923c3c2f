"""The ways of showing the machine: a window, a terminal, or none."""


class Unavailable(Exception):
    """This user interface can't work here; the text says why."""
