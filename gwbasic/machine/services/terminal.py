"""DOS's CON: the keyboard, and the screen as a teletype."""

from gwbasic.machine.computer import Machine
from gwbasic.machine.services.screen import Screen


class Terminal:
    """A key with no character comes as two: 0, and then its code."""

    def __init__(self, machine: Machine, screen: Screen) -> None:
        self.write = screen.type
        self._keyboard = machine.keyboard
        self._rest = b""

    @property
    def has_character(self) -> bool:
        return bool(self._rest or self._keyboard.peek())

    def character(self) -> int:
        text = self._rest or self._keyboard.read().text
        self._rest = text[1:]
        return text[0]

    def flush(self) -> None:
        self._rest = b""
        self._keyboard.flush()

    def line(self, longest: int) -> bytes:
        """Typed and shown up to Enter. Backspace rubs out a character, and Esc all."""
        line = b""
        while (key := self._keyboard.read().text) != b"\r":
            if key in (b"\b", b"\x1b"):
                kept = line[:-1] if key == b"\b" else b""
                self.write(b"\b \b" * (len(line) - len(kept)))
                line = kept
            elif len(key) == 1:
                fits = len(line) < longest
                self.write(key if fits else b"\a")
                line += key if fits else b""
        self.write(b"\r")
        return line
