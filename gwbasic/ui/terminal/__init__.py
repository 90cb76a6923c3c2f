"""The machine in a text terminal."""

from gwbasic.ui.terminal.host import Terminal

__all__ = ["Terminal"]
