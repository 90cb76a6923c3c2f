"""COMMAND.COM's batch language: labels, GOTO, IF, FOR, CALL, SET and parameters."""

import re
import sys
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from gwbasic.errors import BasicError, Code
from gwbasic.library.shell.commands import REDIRECTION, SOURCE, Commands, contents
from gwbasic.library.shell.programs import BASIC, find_program, why_not
from gwbasic.machine.computer import Machine
from gwbasic.machine.drives import Drives, dos_device, last_part
from gwbasic.machine.host_files import composed
from gwbasic.program.text_files import encoding_of
from gwbasic.runtime.console.console import Console
from gwbasic.runtime.environment import Environment
from gwbasic.runtime.files.failures import about, printable, quoted

_LONGEST_LINE = 1024
_DEEPEST = 50  # of CALL, IF and FOR within each other
_MOST_MISSES = 50
_LABEL_LENGTH = 8  # the characters that count
_COMMAND = re.compile(r"([^\s/=,;<>|]*)(.*)", re.DOTALL)
_PARAMETER = re.compile(r"%%|%(\d)|%([^%]*)%|%")
_IF = re.compile(r"(?i)\s*(NOT\s+)?(?:EXIST\s+(\S+)|ERRORLEVEL[\s=]+(\d{1,3})|(\S*?)\s*==\s*(\S+))\s+(\S.*)")
_FOR = re.compile(r"(?i)\s*(%\S)\s+IN\s*\(([^)]*)\)\s*DO\s+(\S.*)")
_ANSI_CODE = re.compile(r"\x1b\[[\d;=]*[A-Za-z]")
# These set up a PC in ways that make no difference here.
_NEEDLESS = "ATTRIB BREAK GRAFTABL GRAPHICS KEYB MODE MOUSE PATH PROMPT SHARE VERIFY".split()


def _words(text: str) -> list[str]:
    """DOS redirects nothing for a batch file, and leaves that out of its words."""
    return re.findall(r"[^\s,;=]+", SOURCE.sub(" ", REDIRECTION.sub(" ", text)))


def name_and_rest(line: str) -> tuple[str, str]:
    name, rest = _COMMAND.findall(line.lstrip("@ \t\xa0"))[0]
    return name, rest


def _keyword(name: str) -> str:
    return re.sub(r"\.(COM|EXE)$", "", last_part(name).upper())


class _Script:
    """A batch file that is running."""

    def __init__(self, lines: list[str], words: Sequence[str]) -> None:
        self.name = words[0]
        self.lines = lines
        self.words = list(words)  # from %0 on
        self.done = 0  # how many lines it has passed


class Batch:
    def __init__(
        self,
        machine: Machine,
        console: Console,
        drives: Drives,
        environment: Environment,
        commands: Commands,
        start_basic: Callable[[str], None],
        run_on_host: Callable[[str], None],
    ) -> None:
        """`start_basic` is given what follows GWBASIC on a line, and `run_on_host` a whole line."""
        self._machine = machine
        self._console = console
        self._codepage = machine.codepage
        self._drives = drives
        self._environment = environment
        self._commands = commands
        self._start_basic = start_basic
        self._run_on_host = run_on_host
        self._scripts: list[_Script] = []  # each has called the next
        self._depth = 0
        self._echoes = True
        self._error_level = 0
        self._misses: Counter[tuple[int, str]] = Counter()  # of each program, since a key was last taken
        self.has_failed = False
        self._table: dict[str, Callable[[str], object]] = {
            **dict.fromkeys(_NEEDLESS, lambda rest: None),
            **dict.fromkeys(("LH", "LOADHIGH"), self._obey),
            "ASSIGN": self._assign,
            "CALL": lambda rest: self._obey(rest, returns=True),
            "CHOICE": self._choose,
            "COMMAND": lambda rest: self._obey(re.sub(r"(?i)^.*?(/C|$)", "", rest, count=1), returns=True),
            "EXIT": self._exit,
            "FOR": self._for,
            "GOTO": self._go_to,
            "IF": self._if,
            "SHIFT": self._shift,
            "SUBST": lambda rest: self._substitute(*[*rest.split(), "", ""][:2]),
        }

    def run(self, path: Path, words: Sequence[str]) -> None:
        with self._ending_at_a_mistake():
            self._call(path, words)

    def knows(self, name: str) -> bool:
        """Whether SHELL should give this command to `obey`. The host's shell has an IF and a FOR of its own."""
        if self._environment.reaches_host:
            return sys.platform != "win32" and self._batch_file(name) is not None
        return bool(_keyword(name) in self._table or BASIC.fullmatch(last_part(name)) or self._batch_file(name))

    def obey(self, line: str) -> None:
        """One that is in no file."""
        self._scripts = [_Script([], ["SHELL"])]
        with self._ending_at_a_mistake():
            self._obey(line)
            self._go_on()

    @contextmanager
    def _ending_at_a_mistake(self) -> Iterator[None]:
        try:
            yield
        except BasicError as error:
            self._fail("The batch file can't go on", error.reason)

    def _fail(self, message: str, reason: str) -> None:
        self.has_failed = True
        self._console.start_line()
        self._say(message)
        self._machine.notify(printable(reason))

    def _call(self, path: Path, words: Sequence[str]) -> None:
        self._scripts.append(self._read(path, words))
        try:
            self._go_on()
        finally:
            self._scripts.pop()

    def _go_on(self) -> None:
        """To the end of this file, or of one that takes its place. A mistake is a BasicError that names the line."""
        while (script := self._scripts[-1]).done < len(script.lines):
            script.done += 1
            self._machine.poll()
            self._run_line(script)

    def _read(self, path: Path, words: Sequence[str]) -> _Script:
        with about(path.name):
            data = contents(path)
        encoding = encoding_of(data, self._codepage)
        text = composed(data.decode(encoding, "replace")) if encoding else self._codepage.decode(data)
        text = _ANSI_CODE.sub("", text.lstrip("\ufeff").partition("\x1a")[0]).replace("\0", "")
        return _Script([line.lstrip() for line in re.split(r"\r\n?|\n", text)], [path.name, *words])

    def _run_line(self, script: _Script) -> None:
        line, number = script.lines[script.done - 1], script.done
        if not line or line.startswith(":"):
            return
        line = _PARAMETER.sub(self._parameter, line[:_LONGEST_LINE])[:_LONGEST_LINE]
        if self._echoes and not line.startswith("@"):
            drives = self._drives
            self._console.start_line()
            self._say(f"{drives.current_path(drives.current)}>{line}")
        try:
            self._obey(line)
        except BasicError as error:
            if not error.listing:  # or a file that this one called has said where
                error.listing, error.reason = line, f"{script.name}, line {number}: {error.reason}"
            raise

    def _parameter(self, match: re.Match[str]) -> str:
        if match[1]:
            return "".join(self._scripts[-1].words[int(match[1]) :][:1])
        if match[2]:
            return self._codepage.decode(self._environment.settings.get(self._codepage.encode(match[2].upper()), b""))
        return "%" if match[0] == "%%" else ""

    def _obey(self, line: str, returns: bool = False) -> None:
        if self._depth >= _DEEPEST:
            raise BasicError(Code.OUT_OF_MEMORY, f"commands are nested more than {_DEEPEST} deep")
        self._depth += 1
        try:
            self._dispatch(line, returns)
        finally:
            self._depth -= 1

    def _dispatch(self, line: str, returns: bool) -> None:
        name, rest = name_and_rest(line)
        command = _keyword(name)
        if name.upper() == "REM" or not name + rest:
            return
        if command == "ECHO" and rest.strip().upper() in ("", "ON", "OFF"):
            self._echo(rest.strip().upper())
        elif command == "SET" and "=" in rest:
            setting, _, text = rest.lstrip().partition("=")
            self._environment.set({setting: text})
        elif BASIC.fullmatch(last_part(name)):
            self._run_basic(rest)
        elif command in self._table and (command not in _NEEDLESS or not self._batch_file(name)):
            self._table[command](rest)
        elif self._commands.run(name + rest):
            return
        elif (path := self._batch_file(name)) is None:
            self._run_program(name, rest)
        elif returns:
            self._call(path, _words(rest))
        else:
            self._scripts[-1] = self._read(path, _words(rest))

    def _batch_file(self, name: str) -> Path | None:
        return find_program(self._drives, name, [".BAT"])

    def _run_basic(self, rest: str) -> None:
        self._error_level = 0
        try:
            self._start_basic(rest)
        except BasicError as error:
            self._fail(error.message, error.reason)

    def _run_program(self, name: str, rest: str) -> None:
        if (reason := why_not(self._drives, name)) is None and self._environment.reaches_host:
            self._run_on_host(name + rest)
            return
        self._fail("Bad command or file name", reason or f"{name} is neither on the disk nor built in")
        self._misses[self._machine.keyboard.taken, name] += 1
        if self._misses[self._machine.keyboard.taken, name] > _MOST_MISSES:  # as in a menu that it reads a key for
            raise BasicError(Code.FILE_NOT_FOUND, f"it goes round and round without {name}")

    def _say(self, text: str) -> None:
        self._console.write(self._codepage.encode_name(text) + b"\r")

    def _echo(self, word: str) -> None:
        if word:
            self._echoes = word == "ON"
        else:
            self._say("ECHO is on" if self._echoes else "ECHO is off")

    def _exit(self, rest: str) -> None:
        for script in self._scripts:
            script.done = len(script.lines)

    def _shift(self, rest: str) -> None:
        del self._scripts[-1].words[:1]

    def _assign(self, rest: str) -> None:
        for letter, other in re.findall(r"([A-Za-z]):?\s*=\s*([A-Za-z])", rest):
            self._substitute(letter + ":", other + ":\\")

    def _substitute(self, drive: str, folder: str) -> None:
        """A folder of the drives becomes one more. A drive that the user has given stays as it is."""
        if re.fullmatch("[A-Z]:", drive.upper()) and drive[0].upper() not in self._drives.roots and folder[:1] != "/":
            try:
                self._drives.mount(drive[0].upper(), self._drives.folder(folder))
            except OSError as error:
                self._complain(f"{quoted(folder)}: {error.strerror}", "Path not found")

    def _go_to(self, rest: str) -> None:
        script = self._scripts[-1]
        for number, line in enumerate(script.lines):
            if line.startswith(":") and _label(line) == _label(rest):
                script.done = number + 1
                return
        raise BasicError(Code.UNDEFINED_LINE_NUMBER, f"there is no label {quoted(rest.strip())}")

    def _if(self, rest: str) -> None:
        if not (match := _IF.fullmatch(rest)):
            self._complain("IF needs EXIST file, ERRORLEVEL number or word==word, and then a command")
            return
        negated, name, level, left, right, command = match.groups()
        holds = self._exists(name) if name else self._error_level >= int(level) if level else left == right
        if holds != bool(negated):
            self._obey(command)

    def _exists(self, name: str) -> bool:
        """BASIC is in every folder, since pybasic stands in for it; and so is NUL, by which a folder is tested."""
        name, part = self._drives.readable(name.strip('"')), last_part(name.strip('"'))
        with suppress(OSError):
            self._drives.folder(name.removesuffix(part))
            return bool(dos_device(part) or ("." in part and BASIC.fullmatch(part)) or self._files_like(name))
        return False

    def _files_like(self, pattern: str) -> list[str]:
        with suppress(OSError):
            paths = self._drives.matching(self._drives.readable(pattern))
            folder = pattern.removesuffix(last_part(pattern))
            return [folder + composed(path.name).upper() for path in paths if path.is_file()]
        return []

    def _for(self, rest: str) -> None:
        if not (match := _FOR.fullmatch(rest)):
            self._complain("FOR needs %%letter IN (words) DO command")
            return
        variable, items, command = match.groups()
        script = self._scripts[-1]
        place = script.done
        for item in _words(items):
            for word in self._files_like(item) if "*" in item or "?" in item else [item]:
                self._machine.poll()
                self._obey(command.replace(variable, word)[:_LONGEST_LINE])
                if self._scripts[-1] is not script or script.done != place:
                    return

    def _choose(self, rest: str) -> None:
        """CHOICE [/C:keys] [/N] [text], which sets the error level to the key's place."""
        given = re.search(r"(?i)/C:?([^\s/]+)", rest)
        choices = given[1].upper() if given else "YN"
        text = re.sub(r"(?i)/([CT]:?[^\s/]+|[NS]\b)", "", rest).strip().strip('"')
        self._console.write(self._codepage.encode(text if "/N" in rest.upper() else f"{text}[{','.join(choices)}]?"))
        while (key := self._codepage.decode(self._machine.keyboard.read().text).upper()) not in choices:
            pass
        self._say(key)
        self._error_level = choices.index(key) + 1

    def _complain(self, reason: str, message: str = "Syntax error") -> None:
        """As in DOS, the file goes on after such a line."""
        script = self._scripts[-1]
        self._say(message)
        self._machine.notify(f"{script.name}, line {script.done or 1}: {reason}")


def _label(text: str) -> str:
    return "".join(_words(text.strip().lstrip(":"))[:1]).upper()[:_LABEL_LENGTH]
