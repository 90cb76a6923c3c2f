"""Files and devices. `Files` is the table of those that are open; its `subjects` declare the built-ins."""

from gwbasic.library.files.table import Files

__all__ = ["Files"]
