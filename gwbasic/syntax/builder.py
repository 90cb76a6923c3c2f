"""Turns the grammar's rules into nodes, as the parser reduces them."""

from typing import Any

from lark import Token, Transformer, v_args

from gwbasic.syntax.nodes import (
    Action,
    Apply,
    Binary,
    Bracket,
    Constant,
    Expression,
    Fault,
    Name,
    Point,
    Unary,
    UserFunction,
    Word,
)


def _plain(children: Any) -> tuple[Any, ...]:
    return tuple(child.value if isinstance(child, Token) else child for child in children)


def _without_last_comma(arguments: tuple[Any, ...] | None) -> tuple[Any, ...]:
    return arguments[:-1] if arguments and arguments[-1] is None else arguments or ()


@v_args(inline=True)
class Builder(Transformer[Token, Any]):
    def __default__(self, rule: str, children: list[Any], meta: Any) -> Any:
        if rule.startswith("_"):
            return super().__default__(rule, children, meta)
        return Action(rule.rstrip("_").replace("_", " ").upper(), _plain(children))

    def steps(self, *children: Action | list[Action]) -> list[Action]:
        return [step for child in children for step in (child if isinstance(child, list) else [child])]

    def plain(self, keyword: Word, arguments: tuple[Any, ...] | None) -> Action:
        return Action(str(keyword), arguments or ())

    def locate(self, arguments: tuple[Any, ...] | None) -> Action:
        return Action("LOCATE", _without_last_comma(arguments))

    def width(self, arguments: tuple[Any, ...] | None) -> Action:
        return Action("WIDTH", _without_last_comma(arguments))

    def group(self, *children: Any) -> tuple[Any, ...]:
        return _plain(children)

    arguments = group

    def omitted(self) -> None:
        return None

    def flag(self) -> bool:
        return True

    def word(self, *tokens: Token) -> Word:
        return Word(" ".join(token.value for token in tokens), tokens[0].start_pos or 0)

    def current_line(self) -> str:
        return "."

    def single_line(self, line: Any) -> tuple[Any, ...]:
        return _plain((line, line))

    def point(self, relative: bool | None, x: Expression, y: Expression) -> Point:
        return Point(bool(relative), x, y)

    def constant(self, token: Token) -> Constant:
        return Constant(token.value, token.start_pos or 0)

    def line_constant(self, token: Token) -> Constant:
        # A number after ERL is stored as a line number, so that RENUM finds it.
        return Constant(float(token.value), token.start_pos or 0)

    def fault(self, token: Token) -> Fault:
        fault: Fault = token.value
        return fault

    def scalar(self, name: Token) -> Name:
        return Name(self.word(name))

    def element(self, name: Token, *subscripts: Expression) -> Name:
        return Name(self.word(name), subscripts)

    def bracket(self, inner: Expression) -> Bracket:
        return Bracket(inner)

    def unary(self, operator: Word, operand: Expression) -> Unary:
        return Unary(operator, operand)

    def binary(self, left: Expression, operator: Word, right: Expression) -> Binary:
        return Binary(left, operator, right)

    def apply(self, name: Word, arguments: tuple[Expression, ...] | None = None) -> Apply:
        return Apply(name, arguments or ())

    def user_function(self, name: Token, arguments: tuple[Expression, ...] | None) -> UserFunction:
        return UserFunction(self.word(name), arguments or ())

    def special_function(self, name: Word, *arguments: Any) -> Apply:
        return Apply(name, _plain(arguments))

    def varptr_file(self, name: Word, number: Expression) -> Apply:
        return Apply(Word("VARPTR FILE", name.at), (number,))
