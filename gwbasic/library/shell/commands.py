"""COMMAND.COM's everyday commands, inside the drives. As in DOS, a failure is a message, not a BASIC error."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path
from time import localtime

from gwbasic.errors import BasicError, Code
from gwbasic.library.files.folders import Folders
from gwbasic.library.shell.filters import FILTERS
from gwbasic.machine.computer import Machine
from gwbasic.machine.drives import free_bytes, last_part, split_extension
from gwbasic.machine.host_files import composed
from gwbasic.machine.saving import replace_file
from gwbasic.runtime.console.console import Console
from gwbasic.runtime.files.channel import END_OF_FILE
from gwbasic.runtime.files.devices import device_in
from gwbasic.runtime.files.failures import about, printable, quoted
from gwbasic.runtime.files.table import Files

LARGEST_COPY = 32 << 20
_COMMAND = re.compile(r"[\s@]*([A-Za-z]:(?=\s*$)|[A-Za-z]+(?![^\s\\/.:=]))(?!\.(?i:EXE|COM|BAT))(.*)", re.DOTALL)
REDIRECTION = re.compile(r"(>>?)\s*([^\s<>|]*)")
SOURCE = re.compile(r"<\s*([^\s<>|]*)")
_SWITCH = re.compile(r"/([A-Za-z])(?![\w.])")
_WORD = re.compile(r'"([^"]*)"|([^\s"]+)')


def _words(text: str, least: int = 1) -> list[str]:
    words = [quoted or bare for quoted, bare in _WORD.findall(_SWITCH.sub(" ", text))]
    if len(words) < least:
        raise BasicError(Code.BAD_FILE_NAME, "a name is missing from the command")
    return words


def _renamed(name: str, pattern: str) -> str:
    """The name with the pattern's letters laid over it; its wildcards keep what is there."""

    def part(old: str, new: str) -> str:
        head, star, _ = new.partition("*")
        kept = "".join(old[at : at + 1] if letter == "?" else letter for at, letter in enumerate(head))
        return kept + (old[len(head) :] if star else "")

    return ".".join(map(part, split_extension(name), split_extension(pattern)))


class Commands:
    def __init__(
        self, machine: Machine, files: Files, folders: Folders, console: Console, environment: dict[bytes, bytes]
    ) -> None:
        self._drives = files.drives
        self._files = files
        self._console = console
        self._machine = machine
        self._environment = environment
        self._output = bytearray()
        self._folders = folders
        self._codepage = machine.codepage
        encode = machine.codepage.encode_name
        self._table: dict[str, Callable[[str], object]] = {
            **dict.fromkeys(("CD", "CHDIR"), self._change_folder),
            **dict.fromkeys(("DEL", "ERASE"), lambda rest: folders.kill(encode(_words(rest)[0]))),
            **dict.fromkeys(("MD", "MKDIR"), lambda rest: folders.make_folder(encode(_words(rest)[0]))),
            **dict.fromkeys(("RD", "RMDIR"), lambda rest: folders.remove_folder(encode(_words(rest)[0]))),
            **dict.fromkeys(("REN", "RENAME"), self._rename),
            **dict.fromkeys(("REM", "EXIT"), lambda rest: None),
            "CLS": lambda rest: console.clear(whole=True),
            "COPY": self._copy,
            "DIR": self._list,
            "ECHO": lambda rest: self._say(rest[1:].rstrip()),
            "PAUSE": self._pause,
            "SET": self._set,
            "TYPE": self._type,
            "VER": lambda rest: self._say("\r\nMS-DOS Version 3.30"),
        }

    def run(self, line: str) -> bool:
        """Obey a command line; False if it is not one of these."""
        matches = [_COMMAND.match(stage) for stage in SOURCE.sub("", REDIRECTION.sub("", line)).split("|")]
        stages = [(match[1].upper(), match[2]) for match in matches if match]
        if len(stages) < len(matches):
            return not line.strip()
        source = SOURCE.search(line)
        first = ("TYPE", source[1]) if source else stages.pop(0)
        if any(name not in FILTERS for name, _ in stages):
            return False
        if first[0] not in self._table and not first[0].endswith(":"):
            return False
        self._output.clear()
        messages = self._attempt(line, lambda: self._run_stages(first, stages))
        if (redirection := REDIRECTION.search(line)) and (self._output or not messages):
            output, self._output = bytes(self._output), bytearray()
            messages += self._attempt(line, lambda: self.deliver(redirection[2], output, redirection[1] == ">>"))
        for message in messages:
            self._say(message)
        text = bytes(self._output).replace(b"\r\n", b"\r")
        for start in range(0, len(text), 1024):
            self._console.write(text[start : start + 1024])
            self._machine.poll()
        return True

    def _attempt(self, line: str, action: Callable[[], None]) -> list[str]:
        """The message, if it fails. That is for the screen, wherever the output goes."""
        try:
            with about(line):
                action()
        except BasicError as error:
            self._machine.notify(f"SHELL: {error.reason}")
            return [error.message]
        return []

    def _run_stages(self, first: tuple[str, str], filters: list[tuple[str, str]]) -> None:
        self._obey(*first)
        for name, rest in filters:
            lines, self._output = bytes(self._output).splitlines(), bytearray()
            self._output += b"".join(line + b"\r\n" for line in FILTERS[name](self._codepage.encode(rest), lines))

    def _obey(self, name: str, rest: str) -> None:
        if name.endswith(":"):
            self._drives.current = self._drives.letter(name)
        else:
            self._table[name](rest)

    def _say(self, text: str) -> None:
        self._output += self._codepage.encode_name(text) + b"\r\n"

    def deliver(self, name: str, data: bytes, append: bool = False) -> None:
        if device_in(name):
            self._files.save(self._codepage.encode(name), data)
            return
        path = self._drives.locate(name)
        self._files.refuse_if_open(path)
        old = contents(path).removesuffix(END_OF_FILE) if append and path.exists() else b""
        replace_file(path, old + data)

    def _is_folder(self, name: str) -> bool:
        if last_part(name) in ("", ".", ".."):
            return True
        return not (device_in(name) or "*" in name or "?" in name) and self._drives.locate(name).is_dir()

    def _inside(self, name: str) -> str:
        """A folder's name, ready for a file's to be added."""
        return name + "\\" if last_part(name) else name

    def _sources(self, pattern: str) -> list[Path]:
        pattern = self._drives.readable(pattern)
        if self._is_folder(pattern):
            pattern = self._inside(pattern) + "*.*"
        if paths := [path for path in self._drives.matching(pattern) if path.is_file()]:
            return paths
        raise BasicError(Code.FILE_NOT_FOUND, f"no file matches {quoted(pattern)}")

    def _change_folder(self, rest: str) -> None:
        drives, name = self._drives, rest.strip().strip('"')
        if name[2:] or (name and name[1:] != ":"):
            drives.change_directory(name)
        else:
            letter = drives.letter(name)
            self._say(drives.current_path(letter))

    def _type(self, rest: str) -> None:
        for path in self._sources(_words(rest)[0]):
            self._output += contents(path).partition(END_OF_FILE)[0]

    def _copy(self, rest: str) -> None:
        source, target = (*_words(re.sub(r"\s*\+\s*", "+", rest)), "")[:2]
        paths = [path for pattern in source.split("+") for path in self._sources(pattern)]
        if "+" in source and not target:
            target = source.partition("+")[0]
        elif self._is_folder(target):
            target = self._inside(target) + "*.*"
        pattern = last_part(target)
        if "*" in pattern or "?" in pattern:
            for path in paths:
                self.deliver(target.removesuffix(pattern) + _renamed(composed(path.name), pattern), contents(path))
        elif len(paths) == 1 or "/B" in rest.upper():
            self.deliver(target, b"".join(map(contents, paths)))
        else:
            self.deliver(target, b"".join(contents(path).partition(END_OF_FILE)[0] for path in paths) + END_OF_FILE)
        self._say(f"{len(paths) if '*' in pattern or '?' in pattern else 1:9} File(s) copied")

    def _rename(self, rest: str) -> None:
        old, new = _words(rest, 2)[:2]
        folder = old.removesuffix(last_part(old))
        for path in self._sources(old):
            name = composed(path.name)
            self._folders.rename(
                self._codepage.encode_name(folder + name),
                self._codepage.encode_name(folder + _renamed(name, last_part(new))),
            )

    def _list(self, rest: str) -> None:
        drives, switches = self._drives, "".join(_SWITCH.findall(rest)).upper()
        pattern = drives.readable((*_words(rest, 0), "")[0])
        if self._is_folder(pattern):
            pattern = self._inside(pattern) + "*"
        if "." not in last_part(pattern):
            pattern += ".*"
        letter, folder = drives.letter(pattern), drives.folder(pattern.removesuffix(last_part(pattern)))
        paths = drives.matching(pattern)
        if "B" not in switches:
            self._say(f"\r\n Volume in drive {letter} has no label")
            self._say(f" Directory of  {drives.dos_path(letter, folder)}\r\n")
        if not paths:
            raise BasicError(Code.FILE_NOT_FOUND, f"nothing matches {quoted(pattern)}")
        for line in _directory(paths, switches):
            self._say(printable(line))
        if "B" not in switches:
            self._say(f"{len(paths):9} File(s) {free_bytes(folder):9} bytes free")

    def _set(self, rest: str) -> None:
        """With a setting it does nothing: that would last only as long as the command."""
        if not rest.strip():
            for setting in self._environment.items():
                self._say(self._codepage.decode(b"=".join(setting)))

    def _pause(self, rest: str) -> None:
        self._console.write(b"Strike a key when ready . . . ")
        self._machine.keyboard.read()
        self._console.new_line()


def contents(path: Path) -> bytes:
    if path.stat().st_size > LARGEST_COPY:
        raise BasicError(Code.OUT_OF_MEMORY, f"{quoted(path.name)} is larger than 32 MB")
    return path.read_bytes()


def _directory(paths: list[Path], switches: str) -> Iterator[str]:
    wholes = [composed(path.name).upper() for path in paths]
    names = ["{:8} {:3}".format(*split_extension(whole)) for whole in wholes]
    if "B" in switches:
        yield from wholes
    elif "W" in switches:
        yield from ("    ".join(names[at : at + 5]) for at in range(0, len(names), 5))
    else:
        for name, path in zip(names, paths, strict=True):
            status = path.stat()
            year, month, day, hour, minute = localtime(status.st_mtime)[:5]
            size = " <DIR>   " if path.is_dir() else f"{status.st_size:9}"
            time = f"{(hour - 1) % 12 + 1:2}:{minute:02}{'ap'[hour // 12]}"
            yield f"{name}{size}  {month:2}-{day:02}-{year % 100:02}  {time}"
