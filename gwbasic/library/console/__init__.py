"""Text: the screen as a place to print, the keys, the full-screen editor, and their statements."""

from gwbasic.library.console.asking import Asking
from gwbasic.library.console.console import Console
from gwbasic.library.console.editor import Editor
from gwbasic.library.console.keys import Keys
from gwbasic.library.console.printing import Printing
from gwbasic.library.console.text import Text

__all__ = ["Asking", "Console", "Editor", "Keys", "Printing", "Text"]
