"""Statements on files that are not open, and on folders."""

from pathlib import Path

from gwbasic.codepage import CodePage
from gwbasic.errors import BasicError, Code
from gwbasic.machine.drives import free_bytes, last_part, split_extension
from gwbasic.machine.host_files import composed, patiently
from gwbasic.machine.saving import refuse_if_read_only
from gwbasic.runtime.console.console import Console
from gwbasic.runtime.declare import STATE, String, part, statement
from gwbasic.runtime.files.devices import BASIC_DEVICES
from gwbasic.runtime.files.failures import about, failure, printable, quoted
from gwbasic.runtime.files.table import Files

CELL = 18


def _cell(path: Path, codepage: CodePage) -> bytes:
    """An entry of FILES. A long name is shown whole, across as many cells as it needs."""
    whole = composed(path.name)
    stem, extension = split_extension(whole)
    is_short = len(stem) <= 8 and len(extension) <= 3
    name = f"{stem:8}{'.' if extension else ''}{extension}".upper().ljust(12) if is_short else whole
    text = codepage.encode_name(printable(name)) + (b"<DIR>" if path.is_dir() else b"")
    return text.ljust(len(text) // CELL * CELL + CELL)


class Folders:
    def __init__(self, files: Files, console: Console) -> None:
        self._files = files
        self._drives = files.drives
        self._console = console
        self._codepage = files.codepage

    def _named(self, name: bytes) -> str:
        if not name.strip():
            raise BasicError(Code.BAD_FILE_NAME, "the name is empty")
        return self._codepage.decode(name)

    def _on_disk(self, name: bytes) -> str:
        device, colon, _ = (text := self._named(name)).partition(":")
        if colon and device.upper() in BASIC_DEVICES:
            raise BasicError(Code.DEVICE_UNAVAILABLE, f"{quoted(text)} is a device, which holds no files")
        return text

    @statement("FILES", STATE, cost=200)
    def list_files(self, pattern: String = b"*.*") -> None:
        """FILES [pattern$]

        List the files that match, or all in the current folder. In a pattern, ? is any character and * any
        number of them.

        > SAVE "GAME": FILES "*.BAS"
        C:\\
        GAME    .BAS
         33554432 Bytes free
        """
        drives, console, text = self._drives, self._console, self._on_disk(pattern)
        text = drives.readable(text)
        if last_part(text) in (".", ".."):
            text += "\\"
        if not last_part(text):
            text += "*.*"
        try:
            letter = drives.letter(text)
            console.write(self._codepage.encode_name(printable(drives.current_path(letter))))
            console.new_line()
            cells = [_cell(path, self._codepage) for path in drives.matching(text)]
            folder = drives.folder(text.removesuffix(last_part(text)))
            free = free_bytes(folder)
        except OSError as error:
            raise failure(error, text, Code.FILE_NOT_FOUND) from None
        if folder != drives.roots[letter] and last_part(text) in ("*", "*.*"):
            cells[:0] = [b"        .   <DIR> ", b"        ..  <DIR> "]
        if not cells:
            raise BasicError(Code.FILE_NOT_FOUND, f"nothing in {folder} matches {quoted(text)}")
        for cell in cells:
            if console.column > 1 and console.column + len(cell) > console.width:
                console.new_line()
            console.write(cell)
        console.new_line()
        console.write(b" %d Bytes free" % free)
        console.new_line()
        console.new_line()

    @statement("KILL", STATE, cost=50)
    def kill(self, pattern: String) -> None:
        """KILL pattern$

        Delete the files that match. None of them may be open.

        > SAVE "A": SAVE "B": KILL "A.*": FILES
        C:\\
        B       .BAS
         33554432 Bytes free
        """
        text = self._on_disk(pattern)
        with about(text):
            try:
                paths = [path for path in self._drives.matching(text) if path.is_file()]
            except (NotADirectoryError, IsADirectoryError) as error:
                raise failure(error, text, Code.FILE_NOT_FOUND) from None
            if not paths:
                raise BasicError(Code.FILE_NOT_FOUND, f"no file matches {quoted(text)}")
            for path in paths:
                refuse_if_read_only(path)
                self._files.refuse_if_open(path)
            for path in paths:
                patiently(Path.unlink, path)

    @part(STATE)
    def rename_so_far(self, old: String | None = None) -> None:
        if old is not None:
            self._renamable(self._on_disk(old))

    @statement("NAME", STATE, cost=50, so_far=rename_so_far)
    def rename(self, old: String, new: String) -> None:
        """NAME old$ AS new$

        Rename a file, or move it to another folder on its drive. It never replaces another file.

        > SAVE "A": NAME "A.BAS" AS "B.BAS": FILES
        C:\\
        B       .BAS
         33554432 Bytes free
        """
        drives, source = self._drives, self._renamable(old_name := self._on_disk(old))
        new_name = self._on_disk(new)
        with about(new_name):
            if (new_name[0].upper() if new_name[1:2] == ":" else drives.current) != drives.letter(old_name):
                raise BasicError(Code.RENAME_ACROSS_DISKS, "both names must be on one drive")
            try:
                target = drives.locate(new_name)
            except NotADirectoryError as error:
                raise failure(error, new_name, Code.PATH_FILE_ACCESS_ERROR) from None
            self._files.refuse_if_open(target)
            if target.exists():
                raise BasicError(Code.FILE_ALREADY_EXISTS, f"{quoted(new_name)} is there already")
            patiently(Path.rename, source, target)

    def _renamable(self, name: str) -> Path:
        with about(name):
            path = self._drives.locate(name)
            if not path.exists():
                raise BasicError(Code.FILE_NOT_FOUND, f"there is no file {quoted(name)}")
            if path.is_dir():
                raise BasicError(Code.PATH_FILE_ACCESS_ERROR, f"{quoted(name)} is a folder")
            self._files.refuse_if_open(path)
        return path

    @statement("MKDIR", STATE, cost=50)
    def make_folder(self, name: String) -> None:
        """MKDIR name$

        Make a folder.

        > MKDIR "GAMES": FILES
        C:\\
        GAMES       <DIR>
         33554432 Bytes free
        """
        with about(text := self._named(name)):
            self._drives.locate(text).mkdir()

    @statement("CHDIR", STATE, cost=20)
    def change_folder(self, name: String) -> None:
        """CHDIR name$

        Change a drive's current folder.

        > MKDIR "GAMES": CHDIR "GAMES": SAVE "A": FILES "A.BAS"
        C:\\GAMES
        A       .BAS
         33554432 Bytes free
        """
        with about(text := self._named(name)):
            self._drives.change_directory(text)

    @statement("RMDIR", STATE, cost=50)
    def remove_folder(self, name: String) -> None:
        """RMDIR name$

        Remove a folder, which must be empty and not the current one.

        > MKDIR "OLD": MKDIR "NEW": RMDIR "OLD": FILES
        C:\\
        NEW         <DIR>
         33554432 Bytes free
        """
        with about(text := self._named(name)):
            folder = self._drives.folder(text)
            if self._drives.is_in_use(folder):
                raise BasicError(Code.PATH_NOT_FOUND, f"{quoted(text)} is a drive's current folder")
            folder.rmdir()
