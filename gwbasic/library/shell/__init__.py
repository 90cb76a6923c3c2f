"""DOS as a program sees it: its environment, and SHELL."""

from gwbasic.library.shell.statements import Shell

__all__ = ["Shell"]
