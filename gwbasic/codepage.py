"""Code page 437, the PC's character set. BASIC's strings are bytes in it; Unicode is for the host alone."""

from codecs import charmap_decode

_CHARACTERS = bytes(range(256)).decode("cp437")
# What the screen shows for each byte: the control codes have pictures too.
GLYPHS = " ☺☻♥♦♣♠•◘○◙♂♀♪♫☼►◄↕‼¶§▬↨↑↓→←∟↔▲▼" + _CHARACTERS[32:127] + "⌂" + _CHARACTERS[128:]

CODES = {character: code for table in (GLYPHS, _CHARACTERS) for code, character in enumerate(table)}
# Characters that Unicode tells apart, but the PC draws alike.
CODES.update({"β": 0xE1, "\u03bc": 0xE6, "\u2126": 0xEA, "∑": 0xE4, "∈": 0xEE, "ϕ": 0xED, "∅": 0xED})


def decode(data: bytes) -> str:
    """The text, with control codes left as they are."""
    return charmap_decode(data, "strict", _CHARACTERS)[0]


def encode(text: str) -> bytes:
    """The bytes for text or glyphs, with ? for each character that the PC lacks."""
    return text.encode("ascii") if text.isascii() else bytes(CODES.get(character, 63) for character in text)
