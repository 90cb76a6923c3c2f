"""The PC's character sets. BASIC's strings are bytes in one of them; Unicode is for the host alone."""

from codecs import charmap_decode

NUMBERS = (437, 737, 775, 850, 852, 855, 857, 858, 860, 861, 862, 863, 865, 866, 869)
_PICTURES = " ☺☻♥♦♣♠•◘○◙♂♀♪♫☼►◄↕‼¶§▬↨↑↓→←∟↔▲▼"  # of the control codes
# Characters that Unicode tells apart, but the PC draws alike.
_ALIKE = ("ßβ", "\u00b5\u03bc", "\u03a9\u2126", "Σ∑", "ε∈", "φϕ∅")
_PRIVATE = 0xF700  # plus its code, stands for a byte that the page leaves undefined, so that none is lost


class CodePage:
    """It never changes. Every page has ASCII, and the same pictures for the control codes."""

    def __init__(self, number: int) -> None:
        if number not in NUMBERS:
            raise ValueError(f"the code page must be one of {', '.join(map(str, NUMBERS))}, not {number!r}")
        self.number = number
        known = bytes(range(256)).decode(f"cp{number}", "replace")
        self._characters = "".join(chr(_PRIVATE + code) if it == "\ufffd" else it for code, it in enumerate(known))
        # What the screen shows for each byte.
        self.glyphs = _PICTURES + known[32:127] + "⌂" + known[128:].replace("\ufffd", " ").replace("\xad", "-")
        self.codes = {it: code for table in (self.glyphs, self._characters) for code, it in enumerate(table)}
        for alike in _ALIKE:
            if had := [self.codes[it] for it in alike if it in self.codes]:
                self.codes = dict.fromkeys(alike, had[0]) | self.codes

    def __eq__(self, other: object) -> bool:
        return isinstance(other, CodePage) and other.number == self.number

    def __hash__(self) -> int:
        return self.number

    def decode(self, data: bytes) -> str:
        """The text, with control codes left as they are."""
        return charmap_decode(data, "strict", self._characters)[0]

    def shown(self, data: bytes) -> str:
        """The text, with the screen's pictures for control codes."""
        return charmap_decode(data, "strict", self.glyphs)[0]

    def encode(self, text: str) -> bytes:
        """The bytes for text or glyphs, with ? for each character that the page lacks."""
        return text.encode("ascii") if text.isascii() else bytes(self.codes.get(it, 63) for it in text)

    def encode_name(self, name: str) -> bytes:
        """A file's name is shown in capitals. One that the page lacks stays small, so that the name can be used."""
        return self.encode("".join(it if it in self.codes else it.lower() for it in name))

    def lacks(self, text: str) -> list[str]:
        return [character for character in text if character not in self.codes]


CP437 = CodePage(437)
