"""Writes the static site.

All but index.html and the service worker lies in folders whose names change with their contents, so a browser may keep
those for ever, and never mixes two versions.
"""

import hashlib
import html
import io
import json
import zipfile
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path, PurePosixPath
from string import Template
from typing import Any, NamedTuple

from gwbasic.machine.saving import replace_file
from gwbasic.session import BUNDLED
from gwbasic.syntax import generator
from gwbasic.web import gallery

PYODIDE_VERSION = "314.0.8"
PYODIDE_ORIGIN = "https://cdn.jsdelivr.net"
PYODIDE_ADDRESS = f"{PYODIDE_ORIGIN}/pyodide/v{PYODIDE_VERSION}/full/"
# With their sizes, roughly, for the progress bar.
PYODIDE_FILES = {
    "pyodide.mjs": 18_000,
    "pyodide.asm.mjs": 1_250_000,
    "pyodide.asm.wasm": 9_600_000,
    "python_stdlib.zip": 2_550_000,
    "pyodide-lock.json": 120_000,
}
RECORD = ".pybasic-site"  # names the files that were written, which alone are ever replaced or deleted

_RECORD_TITLE = "pybasic site 1"
_PACKAGE = Path(__file__).parents[1]
_PAGE = Path(__file__).with_name("page")
_SERVICE_WORKER = "service-worker.js"  # which serves only its own folder, so it lies at the top
_FOR_THE_DESKTOP = (
    "__main__.py check cli editors engine/pausing.py machine/printing programs ui/terminal ui/window "
    "web/page web/preview.py web/site.py"
).split()

Files = dict[str, bytes]  # by their paths


class Unfit(Exception):
    """A folder can't be used as asked; the text says why."""


class Publication(NamedTuple):
    program: str | None  # the one of `files` that runs
    files: Files  # for drive C:
    words: Sequence[str]
    options: Mapping[str, Any]  # for the session


def contents(publication: Publication, runtime: Path | None) -> Files:
    """`runtime` holds a Pyodide to put into the site."""
    ours = {path.name: path.read_bytes() for path in sorted(_PAGE.iterdir()) if path.suffix in (".js", ".css", ".svg")}
    worker = ours.pop(_SERVICE_WORKER)
    ours["pybasic.bin"] = _archive()
    # Numbered, since hosts are choosy about names and endings.
    drive = {name: f"drive/{number}.bin" for number, name in enumerate(publication.files, 1)}
    ours |= {drive[name]: data for name, data in publication.files.items()}
    entries = {} if publication.program else gallery.entries()
    ours |= {f"{name}.jpg": (gallery.FOLDER / f"{name}.jpg").read_bytes() for name in entries}
    app = f"app-{_digest(ours)}/"
    site = {app + name: data for name, data in ours.items()}
    downloads = {name: len(data) for name, data in site.items()}
    if runtime:
        copies = _runtime(runtime)
        folder = f"pyodide-{_digest(copies)}/"
        # Many hosts don't know that .mjs is JavaScript.
        addresses = {name: folder + name.replace(".mjs", ".js") for name in copies}
        site |= {addresses[name]: data for name, data in copies.items()}
    else:
        addresses = {name: PYODIDE_ADDRESS + name for name in PYODIDE_FILES}
    settings = {
        "app": app,
        "pyodide": addresses,
        "downloads": downloads | {addresses[name]: size for name, size in PYODIDE_FILES.items()},
        "drive": drive,
        "program": publication.program,
        "words": list(publication.words),
        "options": publication.options,
        "gallery": [{"name": name, **entry} for name, entry in entries.items()],
    }
    page = Template((_PAGE / "index.html").read_text("utf-8")).substitute(
        app=app,
        title=html.escape(_title(publication.program)),
        origins="'self'" if runtime else f"'self' {PYODIDE_ORIGIN}",
        settings=json.dumps(settings).replace("<", "\\u003c"),
    )
    return site | {_SERVICE_WORKER: worker, "index.html": page.encode(errors="replace")}


def _title(program: str | None) -> str:
    return PurePosixPath(program).stem if program else "pybasic"


def _package() -> Iterator[tuple[str, bytes]]:
    """Ourselves, as a wheel would have us, less what a browser has no use for."""
    parser = f"syntax/{generator.module_name()}.py"
    if not (_PACKAGE / parser).exists():
        yield f"gwbasic/{parser}", generator.module_source().encode()
    for path in sorted(_PACKAGE.rglob("*")):
        name = PurePosixPath(path.relative_to(_PACKAGE).as_posix())
        if path.is_file() and "__pycache__" not in name.parts and not any(map(name.is_relative_to, _FOR_THE_DESKTOP)):
            yield f"gwbasic/{name}", path.read_bytes()
    for path in (*sorted(BUNDLED.glob("*.BAS")), gallery.INDEX):
        yield f"gwbasic/programs/{path.relative_to(BUNDLED).as_posix()}", path.read_bytes()


@cache
def _archive() -> bytes:
    """A ZIP file, compressed as a whole, which is a fifth smaller than file by file."""
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        for name, data in _package():
            archive.writestr(zipfile.ZipInfo(name), data)  # undated, so that it repeats
    return zlib.compress(stream.getvalue(), 9)


def _digest(files: Files) -> str:
    digest = hashlib.sha256()
    for name, data in files.items():
        digest.update(b"%s %d %s" % (name.encode(), len(data), data))
    return digest.hexdigest()[:10]


def _runtime(folder: Path) -> Files:
    advice = f"npm install pyodide@{PYODIDE_VERSION} puts one in node_modules/pyodide"
    for name in PYODIDE_FILES:
        if not (folder / name).is_file():
            raise Unfit(f"{folder} is not a copy of Pyodide, as it has no {name}; {advice}")
    files = {name: (folder / name).read_bytes() for name in PYODIDE_FILES}
    if f'"{PYODIDE_VERSION}"'.encode() not in files["pyodide.mjs"]:
        raise Unfit(f"{folder} is not Pyodide {PYODIDE_VERSION}; {advice}")
    return files


def write(folder: Path, site: Files) -> None:
    """Into a new or empty folder, or over an earlier site. Files that the user has added there stay."""
    old = _recorded(folder)
    for name in site:
        if name not in old and (folder / name).exists():
            raise Unfit(f"{folder / name} is in the way, and pybasic did not write it")
    folder.mkdir(parents=True, exist_ok=True)
    _record(folder, old | site.keys())  # first, so that a write that fails can be tried again
    for name, data in site.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        replace_file(folder / name, data)
    for name in old - site.keys():
        (folder / name).unlink(missing_ok=True)
        with suppress(OSError):
            for parent in PurePosixPath(name).parents:
                (folder / parent).rmdir()
    _record(folder, set(site))


def _record(folder: Path, names: set[str]) -> None:
    replace_file(folder / RECORD, "\n".join([_RECORD_TITLE, *sorted(names), ""]).encode())


def _recorded(folder: Path) -> set[str]:
    if folder.exists() and not folder.is_dir():
        raise Unfit(f"{folder} is a file, not a folder")
    if not folder.exists() or not any(folder.iterdir()):
        return set()
    record = folder / RECORD
    lines = record.read_text("utf-8", "replace").splitlines() if record.is_file() else []
    if lines[:1] != [_RECORD_TITLE]:
        raise Unfit(f"{folder} has files in it, and is not a site that pybasic made; name a new folder")
    return {name for name in lines[1:] if folder.resolve() in (folder / name).resolve().parents}
