"""Compiled statements, kept by their inputs. So they outlive CLEAR, DEF FN, and a POKE or MERGE of other lines."""

from collections.abc import Callable, Hashable, Iterator, MutableMapping
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from gwbasic.compiler.analysis.speculation import Profile
from gwbasic.compiler.compile import Compiler, HotCode
from gwbasic.compiler.lowering.inputs import Inputs, of_statement, outline
from gwbasic.compiler.ops import Plan
from gwbasic.engine.jumps import jump_at
from gwbasic.errors import BasicError, Code
from gwbasic.pacing import Site
from gwbasic.runtime.variables import Variables
from gwbasic.syntax.nodes import LineNumber
from gwbasic.syntax.source import Source

if TYPE_CHECKING:
    from gwbasic.engine.native.region import NativeRegion

_MOST_PROGRAMS = 8
_MOST_STATEMENTS = 30000  # of one program, counting each version of a statement

Entry = TypeVar("Entry")


class KeptRegion(NamedTuple):
    code: HotCode
    members: list[Plan]


class Compiled:
    """One statement's code, and what has been learnt from running it."""

    def __init__(self, inputs: Inputs, plan: Plan, run: Callable[[], int], jump: LineNumber | None) -> None:
        self.inputs = inputs
        self.plan = plan
        self.run = run
        self.jump = jump  # the original marks it when it first runs, and an edit takes the mark away
        self.sites: dict[str, Site] = {}  # by speed
        self.regions: list[KeptRegion] = []  # that start here
        self.is_in_large_region = False
        self.profile: Profile | None = None
        self.failures = 0  # of the guards of its regions
        # For `promotion.py`.
        self.natives: list[NativeRegion] = []  # that can be entered here, the newest first
        self.work = 0.0  # that Python has done from here since it was last looked at
        self.setbacks = 0
        self.is_often_rare = False


class CodeCache:
    def __init__(self, compiler: Compiler, source: Source, variables: Variables) -> None:
        self._compiler = compiler
        self._source = source
        self._variables = variables
        self._programs: dict[Hashable, dict[Inputs, Compiled]] = {}
        self._statements: dict[Inputs, Compiled] = {}
        self._outline: tuple[int, Hashable] = -1, None  # with the version of the program that has it
        self._unseen: Iterator[int] = iter(())

    def refresh(self) -> Hashable:
        """Follow a change of the program or the default types. Gives what all statements read of those."""
        program = self._source.program
        if self._outline[0] != program.version:
            self._outline = program.version, outline(program)
            self._unseen = self._source.forwards(0)
        key = self._outline[1], tuple(self._variables.default_types)
        statements = recently_used(self._programs, key, {}, _MOST_PROGRAMS)
        if statements is not self._statements:
            self._statements, self._unseen = statements, self._source.forwards(0)
        return key

    def forget_sites(self) -> None:
        """A statement's pace also depends on its neighbours, which the user may have edited."""
        for statements in self._programs.values():
            for compiled in statements.values():
                compiled.sites.clear()

    def statement(self, position: int) -> Compiled:
        key = of_statement(position, self._source, self._variables)
        if key not in self._statements:
            if len(self._statements) > _MOST_STATEMENTS:
                self._statements.clear()
            try:
                plan = self._compiler.plan(position)
                run = self._compiler.statement(plan)
            except RecursionError:
                raise BasicError(Code.OUT_OF_MEMORY, "the expression is nested too deeply") from None
            self._statements[key] = Compiled(key, plan, run, jump_at(position, self._source))
        return self._statements[key]

    def inherit(self, other: "CodeCache") -> None:
        """A plan belongs to no session, but its code does, so that is written again."""
        for key, statements in other._programs.items():
            self._programs[key] = {
                inputs: Compiled(inputs, old.plan, self._compiler.statement(old.plan), old.jump)
                for inputs, old in statements.items()
            }

    def compile_ahead(self) -> bool:
        """Compile one more statement, so that reaching it will cause no pause. False if none is left."""
        position = next(self._unseen, None)
        if position is None or not self._source.exists(position):
            return False
        with suppress(BasicError):  # it is an error only if the program gets there
            self.statement(position)
        return True


def recently_used(entries: MutableMapping[Hashable, Entry], key: Hashable, fresh: Entry, most: int) -> Entry:
    """The entry for this key, or else the fresh one. With too many, the one that was used longest ago is dropped."""
    entry = entries[key] = entries.pop(key, fresh)
    if len(entries) > most:
        del entries[next(iter(entries))]
    return entry
