"""Host folders as DOS drives.

Every path handed out lies inside a drive once its symbolic links are followed, and is a plain file, a
folder or not there yet. A refusal is an OSError whose `strerror` says why.
"""

import errno
import os
import re
import sys
from contextlib import suppress
from fnmatch import fnmatchcase
from pathlib import Path

from gwbasic.machine.host_files import composed

_LARGEST_DISK = 32 << 20
_BUNDLED_FOLDER = "\\BUNDLED\\"  # reaches a bundled program even when a file of the user's has its name
_DEVICE = re.compile(r"CON|PRN|AUX|NUL|CLOCK\$|CONIN\$|CONOUT\$|(COM|LPT)[0-9²]")
_FORBIDDEN = re.compile(r'[\x00-\x1f\x7f"*:<>?|]')
_SHORT_NAME = re.compile(r"[^. ]{1,8}(\.[^. ]{1,3})?")
_NO_LISTINGS = "BAS EXE COM BAT OBJ DAT DOC".split()
_SEPARATOR = re.compile(r"[\\/]")


def split_extension(name: str) -> tuple[str, str]:
    stem, dot, extension = name.rpartition(".")
    return (stem, extension) if dot else (name, "")


def last_part(name: str) -> str:
    return _SEPARATOR.split(name[2:] if name[1:2] == ":" else name)[-1]


def dos_device(name: str) -> str | None:
    """The device that DOS takes this name for, as it does in any folder and with any extension."""
    stem = last_part(name).partition(".")[0].rstrip().upper()
    return stem if _DEVICE.fullmatch(stem) else None


def free_bytes(folder: Path) -> int:
    from shutil import disk_usage

    return min(disk_usage(folder).free, _LARGEST_DISK)


def _tidy(part: str) -> str:
    """One part of a path, without the padding and the final dot that DOS ignores."""
    stem, extension = split_extension(part.strip(" "))
    stem = stem.rstrip(" ")
    return (f"{stem}.{extension}" if extension else stem).rstrip(". ")


def _entry(folder: Path, part: str) -> Path:
    """The entry of this name in any letter case, or else the one to create."""
    name = composed(_tidy(part))
    if not name or name.startswith(".") or _FORBIDDEN.search(name) or dos_device(name):
        raise OSError(errno.EINVAL, "a name can't be a device's, start with a dot or hold any of \" * : < > ? |")
    if name.encode(sys.getfilesystemencoding(), "replace").count(b"?"):
        raise OSError(errno.EILSEQ, "the host can't spell this name")
    upper = name.upper()
    new = upper if name.isascii() and _SHORT_NAME.fullmatch(name) else name
    is_there = os.path.lexists(folder / new)
    if is_there and new == name and "~" not in name and sys.platform != "win32":  # then it can be no alias
        return folder / new
    found = sorted(entry for entry in os.listdir(folder) if composed(entry).upper() == upper)
    if is_there and not found:  # GIT~1 may be .git
        raise OSError(errno.EINVAL, "it is the host's short name for another file; use the one that FILES shows")
    return folder / (name if name in found else found[0] if found else new)


def _as_prefix(path: Path | str) -> str:
    """What every path inside this one starts with. Comparing Paths would take longer than reading a small file."""
    return os.path.join(os.path.normcase(path), "")


def other_extension(missing: Path) -> str:
    """The cure, if a program that is not there is there under another extension."""
    stem, extension = split_extension(missing.name.upper())
    for name in sorted(os.listdir(missing.parent)) if extension == "BAS" else ():
        other_stem, other = split_extension(name.upper())
        if other_stem == stem and other not in _NO_LISTINGS and (missing.parent / name).is_file():
            return f'; but there is {name}, so copy that to {stem}.BAS, or ask for "{name}{"" if other else "."}"'
    return ""


def _option(start: str, folder: Path) -> str:
    """As it is to be typed in the folder that pybasic was started in."""
    try:
        path = min(os.path.relpath(folder), str(folder), key=len)
    except (OSError, ValueError):  # the current folder has gone, or is on another of the host's drives
        path = str(folder)
    return start + (path if re.fullmatch(r"[\w./\\:-]+", path) else f'"{path}"')


def _fits(text: str, pattern: str) -> bool:
    """A final ? may stand for nothing."""
    return fnmatchcase(text.upper().ljust(len(pattern.replace("*", ""))), pattern.upper().replace("[", "[[]"))


class Drives:
    def __init__(self, folders: dict[str, Path], bundled: Path) -> None:
        self.roots = {letter.upper(): Path(os.path.realpath(folder)) for letter, folder in folders.items()}
        self.bundled = bundled
        self.current = "C"
        self._directories = dict(self.roots)
        self._borrowed: dict[str, Path] = {}  # the folders on C: that CHDIR has chosen for drives that were not given

    def mount(self, letter: str, folder: Path) -> None:
        self.roots[letter] = self._directories[letter] = Path(os.path.realpath(folder))

    def unmount(self, letter: str) -> Path:
        """Gives the folder that it was."""
        if self.current == letter:
            self.current = "C"
        del self._directories[letter]
        return self.roots.pop(letter)

    def is_bundled(self, file: bytes) -> bool:
        """Whether these are the very bytes of a bundled program."""
        programs = self.bundled.glob("*.BAS")
        return any(path.stat().st_size == len(file) and path.read_bytes() == file for path in programs)

    def letter(self, name: str) -> str:
        """The drive that a name is on."""
        letter = name[0].upper() if name[1:2] == ":" else self.current
        if letter not in self.roots:
            raise OSError(errno.ENOTDIR, self.lacking(letter))
        return letter

    def lacking(self, letter: str) -> str:
        """What to say of a drive that was not given."""
        cure = f"--drive {letter}=FOLDER, or {_option(f'--drive {letter}=', self.roots['C'])} for the same as C:"
        return f"there is no drive {letter}: (add it with {cure})"

    def readable(self, name: str) -> str:
        """A name on a drive that was not given stands for the same on C:. That is for reading alone."""
        letter = name[:1].upper()
        if name[1:2] != ":" or letter in self.roots or not "A" <= letter <= "Z":
            return name
        if letter in self._borrowed and not _SEPARATOR.match(name, 2):
            return self.dos_path("C", self._borrowed[letter]).rstrip("\\") + "\\" + name[2:]
        return "C" + name[1:]

    def directory(self, letter: str) -> Path:
        """A drive's current folder."""
        return self._directories[letter]

    def dos_path(self, letter: str, folder: Path) -> str:
        return f"{letter}:\\" + composed("\\".join(folder.relative_to(self.roots[letter]).parts)).upper()

    def current_path(self, letter: str) -> str:
        """Of a drive's current folder, as DOS spells it."""
        return self.dos_path(letter, self._directories[letter])

    def folder(self, name: str) -> Path:
        """The folder that a whole name leads to."""
        letter = self.letter(name)
        try:
            return self._folder_under(self.roots[letter], letter, name)
        except NotADirectoryError as error:
            raise OSError(errno.ENOTDIR, f"{error.strerror}{self._higher_root(letter, name)}") from None

    def _folder_under(self, root: Path, letter: str, name: str, checks: bool = True) -> Path:
        name = name[2:] if name[1:2] == ":" else name
        folder = root if _SEPARATOR.match(name) else self._directories[letter]
        for part in _SEPARATOR.split(name):
            if part.strip() == "..":
                if folder == root:
                    raise OSError(errno.ENOTDIR, f"there is nothing above {letter}:\\")
                folder = folder.parent
            elif part.strip() not in ("", "."):
                folder = _entry(folder, part)
                if not (self._checked(folder) if checks else folder).is_dir():
                    raise OSError(errno.ENOTDIR, f"there is no folder {part}")
        return self._checked(folder) if checks else folder

    def _higher_root(self, letter: str, folder: str, file: str = "") -> str:
        """The cure, if this folder or a file in it would be found with the top of the drive further up."""
        for root in self.roots[letter].parents[:-1]:
            with suppress(OSError):
                found = self._folder_under(root, letter, folder, checks=False)
                if not file or _entry(found, file).is_file():
                    option = _option("--root " if letter == "C" else f"--drive {letter}=", root)
                    return f"; the program's disk starts further up, so add {option}"
        return ""

    def locate(self, name: str) -> Path:
        """The file or folder of this name, which need not exist."""
        part = last_part(name)
        folder = self.folder(name.removesuffix(part))
        if part in ("", ".", ".."):
            raise OSError(errno.EISDIR, "it names a folder, and no file in it")
        return self._checked(_entry(folder, part))

    def find(self, name: str) -> Path:
        """A file to read. Failing its own name: that name cut to DOS's length, then a bundled program."""
        if (on_c := self.readable(name)) != name:
            try:
                return self.find(on_c)
            except (FileNotFoundError, NotADirectoryError) as error:
                raise OSError(errno.ENOTDIR, f"{self.lacking(name[0].upper())}; on C:, {error.strerror}") from None
        if name.upper() == _BUNDLED_FOLDER + last_part(name).upper() and (bundled := self._bundled(name)):
            return bundled
        path = self.locate(name)
        if path.exists():
            return path
        stem, extension = split_extension(path.name)
        short = self._checked(_entry(path.parent, f"{stem[:8]}.{extension[:3]}"))
        if short.is_file():
            return short
        if name == last_part(name) and (bundled := self._bundled(name)):
            return bundled
        part = last_part(name)
        cure = other_extension(path) or self._higher_root(self.letter(name), name.removesuffix(part), part)
        raise OSError(errno.ENOENT, f"there is no such file in {path.parent}{cure}")

    def _bundled(self, name: str) -> Path | None:
        if self.bundled.is_dir() and (path := _entry(self.bundled, last_part(name))).is_file():
            return path
        return None

    def matching(self, pattern: str) -> list[Path]:
        """What a name with wildcards stands for, in order. Names that start with a dot are hidden."""
        part = last_part(pattern)
        if "*" not in part and "?" not in part:
            return [path] if (path := self.locate(pattern)).exists() else []
        wanted = split_extension(_tidy(part))
        return [
            path
            for path in sorted(self.folder(pattern.removesuffix(part)).iterdir(), key=lambda path: path.name.upper())
            if not path.name.startswith(".")
            and all(map(_fits, split_extension(composed(path.name)), wanted))
            and self.is_inside(path)
            and (path.is_file() or path.is_dir())
        ]

    def change_directory(self, name: str) -> None:
        if (on_c := self.readable(name)) != name:
            self._borrowed[name[0].upper()] = self.folder(on_c)
            return
        letter = self.letter(name)
        if name != ".." or self._directories[letter] != self.roots[letter]:
            self._directories[letter] = self.folder(name)

    def start_in(self, folder: Path) -> None:
        """Make this the current folder of C:, if it is on that drive."""
        if (real := Path(os.path.realpath(folder))).is_relative_to(self.roots["C"]):
            self._directories["C"] = real

    def is_in_use(self, folder: Path) -> bool:
        return folder in self._directories.values() or folder in self.roots.values()

    def is_inside(self, path: Path) -> bool:
        return _as_prefix(os.path.realpath(path)).startswith(tuple(map(_as_prefix, self.roots.values())))

    def _checked(self, path: Path) -> Path:
        if not self.is_inside(path):
            raise OSError(errno.EACCES, f"{path.name} is a link that leads outside the drives")
        if not (os.path.isdir(path) or os.path.isfile(path)) and path.exists():
            raise OSError(errno.EACCES, f"{path.name} is neither a plain file nor a folder")
        return path
