"""Memory as programs see it. `Memory` declares the built-ins."""

from gwbasic.library.memory.segment import CURRENT_LINE, ERROR_LINE
from gwbasic.library.memory.statements import Memory

__all__ = ["CURRENT_LINE", "ERROR_LINE", "Memory"]
