"""Strings that know where they came from."""


class Literal(bytes):
    """A string that stands in the program's text, and so takes no string space."""

    line: int | None  # an index into the program's lines; None in a direct statement
    offset: int  # of its first character in that line's body

    def __new__(cls, text: bytes, line: int | None, offset: int) -> "Literal":
        literal = super().__new__(cls, text)
        literal.line, literal.offset = line, offset
        return literal
