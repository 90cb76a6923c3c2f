"""The window. Importing this package imports pygame."""

import os

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

from gwbasic.ui.window.host import Window

__all__ = ["Window"]
