"""GW-BASIC and PCjr cartridge BASIC."""

from importlib import import_module

TYPE_CHECKING = False
if TYPE_CHECKING:
    from gwbasic.errors import BasicError as BasicError
    from gwbasic.machine.signals import InputEnded as InputEnded
    from gwbasic.session import Session as Session

__version__ = "0.1.0"
_HOMES = {"BasicError": "errors", "InputEnded": "machine.signals", "Session": "session"}
__all__ = ["BasicError", "InputEnded", "Session"]


def __getattr__(name: str) -> object:
    """Imports on first use, so that the command can prepare for it."""
    if name not in _HOMES:
        raise AttributeError(f"module 'gwbasic' has no attribute {name!r}")
    return getattr(import_module(f"gwbasic.{_HOMES[name]}"), name)
