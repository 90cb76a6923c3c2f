"""ENVIRON and SHELL. Unless the user allows it, nothing of the host is seen or run: not even its environment."""

import os
from collections.abc import Callable
from typing import TYPE_CHECKING

from gwbasic.errors import BasicError, Code, illegal, in_range
from gwbasic.library.files.folders import Folders
from gwbasic.library.shell.commands import Commands
from gwbasic.machine.computer import Machine
from gwbasic.numbers.types import to_integer
from gwbasic.runtime.console.console import Console
from gwbasic.runtime.declare import STATE, WAITS, String, Value, function, statement
from gwbasic.runtime.environment import UNFOCUSED, Environment
from gwbasic.runtime.files.failures import about, quoted
from gwbasic.runtime.files.table import Files

if TYPE_CHECKING:
    from gwbasic.library.shell.batch import Batch

ROOM = 32768  # for the environment, as in DOS
_PROMPTS = b"", b"COMMAND", b"COMMAND.COM"


class Shell:
    def __init__(
        self, machine: Machine, files: Files, folders: Folders, console: Console, environment: Environment
    ) -> None:
        self._machine = machine
        self._codepage = machine.codepage
        self._files = files
        self._drives = files.drives
        self._console = console
        self._environment = environment
        self.commands = Commands(machine, files, folders, console, environment.settings)

    @statement("ENVIRON", STATE)
    def environ(self, setting: String) -> None:
        """ENVIRON "NAME=text"

        Set a name in the environment, which ENVIRON$ and SHELL see. No text, or just a semicolon, removes it.

        > ENVIRON "LEVEL=3": PRINT ENVIRON$("LEVEL")
        3
        """
        name, equals, text = setting.partition(b"=")
        if not name or not equals or b"\0" in setting:
            raise illegal('ENVIRON needs "NAME=text"')
        others = sum(
            len(key) + len(value) + 2 for key, value in self._environment.own_settings().items() if key != name
        )
        if others + len(setting) >= ROOM:
            raise BasicError(Code.OUT_OF_MEMORY, f"the environment holds {ROOM} bytes at most")
        self._environment.settings.pop(name, None)
        if text not in (b"", b";"):
            self._environment.settings[name] = text

    @function("ENVIRON$", STATE)
    def environ_text(self, which: Value) -> String:
        """ENVIRON$(name$)
        ENVIRON$(n)

        The text of a name in the environment, or its nth entry whole; empty if there is none. A name that is not there
        as written is tried in capitals. The host's environment is seen only with --allow-shell. ARG1, ARG2 and so on
        are the words after FILE on the command line, and UNFOCUSED is 1 while the window has lost the focus.

        > PRINT ENVIRON$("PATH"); " "; ENVIRON$(1)
        C:\\ COMSPEC=C:\\COMMAND.COM
        """
        if isinstance(which, bytes):
            if not which:
                raise illegal("the name is empty")
            if which == UNFOCUSED and not self._machine.focused:
                return b"1"
            settings = self._environment.settings
            return settings.get(which, settings.get(which.upper(), b""))[:255]
        entries = list(self._environment.settings.items())[in_range("the entry", to_integer(which), 1, 255) - 1 :]
        return b"=".join(entries[0])[:255] if entries else b""

    @statement("SHELL", STATE | WAITS, cost=500)
    def shell(self, command: String = b"") -> None:
        """SHELL [command$]

        Run a DOS command. The common ones (DIR, COPY, DEL, TYPE ...) and batch files work inside the drives; any other
        goes to the host's shell, which needs --allow-shell. With no command it gives a DOS prompt, until EXIT.

        > SHELL "ECHO Hello > A.TXT": SHELL "TYPE A.TXT"
        Hello
        """
        self._files.flush()
        with self._environment.lent():
            if command.strip().upper() in _PROMPTS:
                self._converse()
            else:
                self._run(self._codepage.decode(command))

    def batch(self, start_basic: Callable[[str], None]) -> "Batch":
        from gwbasic.library.shell.batch import Batch

        parts = self._machine, self._console, self._drives, self._environment, self.commands
        return Batch(*parts, start_basic, self._run_on_host)

    def _run(self, command: str) -> None:
        if self.commands.run(command):
            return
        from gwbasic.library.shell.batch import name_and_rest
        from gwbasic.library.shell.programs import why_not

        batch, (name, _) = self.batch(self._refuse_basic), name_and_rest(command)
        if batch.knows(name):
            batch.obey(command)
        elif self._environment.reaches_host:
            self._run_on_host(command)
        else:
            advice = f"SHELL has no built-in command for {quoted(command)}; running it on the host needs --allow-shell"
            self._machine.notify(reason := why_not(self._drives, name) or advice)
            raise BasicError(Code.PERMISSION_DENIED, reason)

    def _refuse_basic(self, rest: str) -> None:
        self._console.write(b"You can not SHELL to BASIC\r")

    def _converse(self) -> None:
        console, drives = self._console, self._drives
        console.start_line()
        console.write(b"Type EXIT to return to BASIC.\r")
        while True:
            console.write(self._codepage.encode_name(drives.current_path(drives.current)) + b">")
            command = self._codepage.decode(self._read_line()).strip()
            if command.upper() == "EXIT":
                return
            try:
                self._run(command)
            except BasicError as error:
                console.write(self._codepage.encode(error.reason) + b"\r")

    def _read_line(self) -> bytes:
        console, line = self._console, b""
        while (key := self._machine.keyboard.read().text) != b"\r":
            if key == b"\b" and line:
                line = line[:-1]
                console.write(b"\x1d \x1d")
            elif key[0] >= 32 and len(line) < 127:
                line += key
                console.write(key)
        console.new_line()
        return line

    def _run_on_host(self, command: str) -> None:
        """Its output goes to BASIC's screen, and it gets no input. Break ends it."""
        from gwbasic.library.shell.host_command import run_on_host

        decode, encode = self._codepage.decode, self._codepage.encode
        environment = {name: text for name, text in os.environ.items() if encode(name) in self._environment.settings}
        environment |= {decode(name): decode(text) for name, text in self._environment.own_settings().items()}
        folder = self._drives.directory(self._drives.current)
        with about(command):
            run_on_host(command.replace("\0", ""), folder, environment, self._show, self._machine.poll)

    def _show(self, output: str) -> None:
        self._console.write(self._codepage.encode(output).replace(b"\r", b""))
