"""Modes, pages and colours."""

from gwbasic.errors import BasicError, Code, illegal, in_range
from gwbasic.machine.computer import Machine
from gwbasic.machine.video.frame_buffer import WINDOW
from gwbasic.machine.video.modes import KB, Mode
from gwbasic.numbers.types import Double, Type, to_integer, to_single
from gwbasic.runtime.console.console import Console
from gwbasic.runtime.declare import ERASES, STATE, Byte, Number, Quirk, Role, SeenVariable, part, statement
from gwbasic.runtime.graphics.canvas import Canvas
from gwbasic.runtime.variables import Variables

# The mode that WIDTH leads to, by the number of columns and the mode it finds. 0 stays, and the rest can't be done.
_WIDTH_MODES = {
    20: dict.fromkeys(range(7), 3),
    40: {0: 0, 2: 1, 3: 1, 6: 5, 8: 7, 9: 1, 11: 13, 12: 13, 14: 13, 15: 13},
    80: {0: 0, 1: 2, 3: 2, 4: 2, 5: 6, 7: 8, 13: 12},
}
_UNCHANGED = -1  # in place of a colour
_ERASE_NEVER, _ERASE_IF_CHANGED, _ERASE_ALWAYS = range(3)
_WIPED_ROW_COST, _WIPED_PIXEL_COST = 0.42, 0.0004  # milliseconds on a 4.77 MHz PC


class ScreenModes:
    def __init__(self, machine: Machine, console: Console, canvas: Canvas, variables: Variables) -> None:
        self._video = machine.video
        self._console = console
        self._canvas = canvas
        self._variables = variables
        self._colour_switch = False  # as last given in this mode
        self._widened_from: int | None = None  # the mode that WIDTH last left, until the next SCREEN

    # ---- Modes and pages

    @statement("SCREEN", STATE | ERASES, cost=5, role=Role.WIPE, quirks=Quirk.LOOSE_LIST)
    def screen(
        self,
        number: Byte | None = None,
        colour_switch: Byte | None = None,
        active: Byte | None = None,
        visible: Byte | None = None,
        *more: Byte,
    ) -> None:
        """SCREEN [mode] [, [colour switch] [, [active page] [, [visible page] [, erase]]]]

        Chooses a screen mode, and the pages to write on and to show; docs/graphics.md lists them. A change of mode
        clears the screen and restores the palette; any SCREEN in text restores the colours. On a PCjr, `erase` is 0
        never to clear, and 2 always to.

        > SCREEN 9, , 1, 0: PSET (1, 1): SCREEN , , 0, 0: PRINT POINT(1, 1)
         0
        """
        video = self._video
        if number is None and colour_switch is None and active is None and visible is None and not more:
            if video.model.cartridge:
                raise illegal("SCREEN needs a mode or a page")
            raise BasicError(Code.MISSING_OPERAND, "SCREEN needs a mode or a page")
        if more and not video.model.cartridge:
            raise illegal("only a PCjr or a Tandy takes a fifth argument to SCREEN")
        if video.model.cartridge:
            in_range("the colour switch", colour_switch or 0, 0, 1)
        erase = in_range("erase", more[0], _ERASE_NEVER, _ERASE_ALWAYS) if more else _ERASE_IF_CHANGED
        mode = self._mode(video.mode.number if number is None else number, max(video.mode.columns, 40))
        is_new, names_pages = mode != video.mode, (active, visible) != (None, None)
        if active is None:
            active = video.active_number  # even in a new mode, which on a PC may then be refused for lack of that page
            if active >= video.page_count(mode) and (video.model.cartridge or mode.is_direct):
                active = 0
        visible = active if visible is None else visible
        for name, page in ("the active page", active), ("the visible page", visible):
            in_range(name, page, 0, video.page_count(mode) - 1)
        burst, self._widened_from = video.burst, None
        if number is not None or colour_switch is not None:
            burst = self._burst(mode, colour_switch)
        if is_new or burst != video.burst or erase == _ERASE_ALWAYS:
            kept = video.read(WINDOW.stop - 32 * KB, 32 * KB) if erase == _ERASE_NEVER else None
            self._start(mode, burst, active, visible)
            if kept:
                video.write(WINDOW.stop - 32 * KB, kept)
        else:
            video.set_pages(active, visible)
            if mode.is_text and not video.model.cartridge:
                video.attribute = video.first_attribute
            if not (names_pages or video.model.cartridge or video.model.adapter == "cga" or video.palette.is_direct):
                video.palette.reset()

    def _mode(self, number: int, text_columns: int) -> Mode:
        video = self._video
        if number not in video.screens:
            screens = ", ".join(map(str, video.screens))
            raise illegal(f"--machine {video.model.name} has no SCREEN {number} on this monitor, only {screens}")
        mode = video.find_mode(number, text_columns)
        if video.page_count(mode):
            return mode
        if video.model.cartridge:
            raise BasicError(Code.OUT_OF_MEMORY, f"SCREEN {number} needs CLEAR ,,,{mode.page_size} before it")
        raise illegal(f"SCREEN {number} needs more than {video.memory_size // KB} KB of video memory")

    def _burst(self, mode: Mode, colour_switch: int | None) -> bool:
        """Whether the colour signal is on. The switch works one way in text and the other in four colours."""
        if not self._video.model.cartridge:
            self._colour_switch = colour_switch != 0
        elif colour_switch is not None or mode.number != self._video.mode.number:
            self._colour_switch = bool(colour_switch)
        return self._colour_switch if mode.is_text else not (self._colour_switch and mode.number in (1, 4))

    def _start(self, mode: Mode, burst: bool, active: int = 0, visible: int = 0) -> None:
        self._video.set_mode(mode, burst)
        self._video.set_pages(active, visible)
        self._console.mode_changed()

    def set_width(self, columns: int) -> None:
        """Go to the like mode with this many columns. Text keeps its colours."""
        video = self._video
        if columns == video.mode.columns:
            return
        number = _WIDTH_MODES.get(columns, {}).get(video.mode.number)
        if number is None or number not in video.screens or video.monochrome:
            raise illegal(f"this screen can't be {columns} columns wide")
        attribute, border, self._widened_from = video.attribute, video.palette.border, video.mode.number
        self._start(self._mode(number, columns), video.burst or number != 0)
        if number == 0:
            video.attribute, video.palette.border = attribute, border
            self._console.key_line.draw()

    def set_video_memory(self, size: int) -> None:
        """Give a PCjr's screen this many bytes. If its pages no longer fit, it goes back to text."""
        video = self._video
        if not video.model.cartridge:
            raise BasicError(Code.SYNTAX_ERROR, "only a PCjr or a Tandy takes a fourth argument to CLEAR")
        in_range("the size of video memory", size, 2 * KB, 128 * KB)
        video.memory_size = size + -size % (4 * KB)  # rounded up: Tandy programs ask for 65535 and use 64 KB
        if max(video.active_number, video.visible_number) >= video.page_count(video.mode):
            self._start(video.find_mode(0, max(video.mode.columns, 40)), True)

    @statement("PCOPY", STATE | ERASES, cost=20, quirks=Quirk.CHECKS_END_FIRST)
    def pcopy(self, source: Byte, target: Byte) -> None:
        """PCOPY source, target

        Copies one page of the screen to another.

        > SCREEN 7, , 1, 0: PSET (100, 100), 5: PCOPY 1, 0: SCREEN , , 0, 0: PRINT POINT(100, 100)
         5
        """
        video = self._video
        for page in source, target:
            in_range("the page", page, 0, video.page_count(video.mode) - 1)
        video.page(target).copy(video.page(source))

    @part(STATE)
    def cls_so_far(self, what: Byte | None = None) -> None:
        in_range("CLS's argument", what or 0, 0, 2)

    @statement(
        "CLS",
        STATE | ERASES,
        cost=10,
        role=Role.WIPE,
        quirks=Quirk.LOOSE_LIST | Quirk.MAY_END_IN_COMMA,
        so_far=cls_so_far,
    )
    def cls(self, what: Byte | None = None) -> None:
        """CLS [n]

        Clears the text window, or in graphics the viewport if VIEW has set one and otherwise the screen. With n it
        clears the whole screen (0), the viewport (1) or the text window (2).

        > SCREEN 1: PSET (100, 100): CLS: PRINT POINT(100, 100)
         0
        """
        canvas, console = self._canvas, self._console
        self.cls_so_far(what)
        if what == 2:
            console.clear_window()
        elif canvas.mode.is_text:
            if what != 1:
                console.clear(whole=what == 0)
        else:
            canvas.clear_view()
            left, top, right, bottom = canvas.view
            canvas.activity.wiping = (bottom + 1 - top) * (_WIPED_ROW_COST + _WIPED_PIXEL_COST * (right + 1 - left))
            if what == 0 or not canvas.has_view:
                console.clear(whole=True)

    # ---- Colours

    @statement("COLOR", STATE, quirks=Quirk.LOOSE_LIST, role=Role.INCIDENTAL)
    def color(
        self, first: Byte | None = None, second: Byte | None = None, third: Byte | None = None, *more: Byte | None
    ) -> None:
        """COLOR [foreground] [, [background] [, border]]
        COLOR [background] [, palette]

        In text, sets the colours of what is printed next; adding 16 to the foreground makes it blink. The second form
        is SCREEN 1's, whose palettes are green, red and brown (0), or cyan, magenta and white (1). In SCREEN 3 and up
        it sets the colour of text and drawing, and the whole background. SCREEN 2 has no COLOR.

        > COLOR 14, 1: PRINT "A"; SCREEN(CSRLIN, 1, 1)
        A 30
        """
        number = self._video.mode.number
        if more or (number == 0 and first is None and second is None and third is None):
            raise illegal("COLOR takes from one to three numbers")
        if number == 0:
            self._text_colours(first, second, third)
        elif number == 1:
            self._four_colours(first, second if third is None else third)
        elif number == 2:
            if self._widened_from != 1:  # the original takes that for SCREEN 1 still
                raise illegal("COLOR can't be used in SCREEN 2")
        else:
            self._graphics_colours(first, second)

    def _text_colours(self, foreground: int | None, background: int | None, border: int | None) -> None:
        video = self._video
        attribute = video.attribute
        if foreground is not None:
            attribute = attribute & 0x70 | in_range("the foreground", foreground, 0, 31) & 15 | (foreground & 16) << 3
        if background is not None:
            attribute = attribute & 0x8F | (in_range("the background", background, 0, 15) & 7) << 4
        if border is not None:
            video.ports.select_colours(video.ports.colour_select & 0xF0 | in_range("the border", border, 0, 15))
        video.attribute = attribute

    def _four_colours(self, background: int | None, palette: int | None) -> None:
        ports = self._video.ports
        if palette is not None:
            ports.select_colours(ports.colour_select & 15 | (palette & 1) << 5)
        if background is not None:
            ports.select_background(background & 15)

    def _graphics_colours(self, foreground: int | None, background: int | None) -> None:
        video, palette = self._video, self._video.palette
        if foreground is not None:
            lowest = 0 if palette.is_direct or video.model.cartridge else 1
            in_range("the foreground", foreground, lowest, video.mode.colours - 1)
        if background is not None:
            palette.set(0, in_range("the background", background, 0, palette.choices - 1))
        if foreground is not None:
            video.attribute = self._canvas.foreground = foreground

    @part(STATE)
    def palette_so_far(self, attribute: Byte | None = 0) -> None:
        if attribute is None:
            raise BasicError(Code.SYNTAX_ERROR, "PALETTE needs an attribute before its colour")
        in_range("the attribute", attribute, 0, max(self._video.mode.colours, 16) - 1)

    @statement(
        "PALETTE", STATE | ERASES, quirks=Quirk.COMMA_NEEDS_A_VALUE | Quirk.CHECKS_END_FIRST, so_far=palette_so_far
    )
    def palette(self, attribute: Byte | None = None, colour: Number | None = None) -> None:
        """PALETTE [attribute, colour]

        Changes how one of the screen's colours looks, everywhere and at once. From SCREEN 11 on, the colour is
        65536 * blue + 256 * green + red, each from 0 to 63. Alone, it restores them all. A CGA has no palette.

        > SCREEN 13: PALETTE 1, 65536 * 63 + 20: OUT &H3C7, 1: PRINT INP(&H3C9); INP(&H3C9); INP(&H3C9)
         20  0  63
        """
        if attribute is None and colour is None:
            self._video.palette.reset()
        elif attribute is None or colour is None:
            self.palette_so_far(attribute)
            raise BasicError(Code.SYNTAX_ERROR, "PALETTE takes both an attribute and a colour, or neither")
        else:
            in_range("the attribute", attribute, 0, self._video.mode.colours - 1)
            if not self._video.palette.is_direct:
                colour = (to_integer(colour) + 1 & 0xFF) - 1  # only the low byte counts
            self._show_as({attribute: colour})

    @statement("palette_using", STATE | ERASES, cost=5)
    def palette_using(self, first: SeenVariable) -> None:
        """PALETTE USING array(index)

        Sets every colour as PALETTE does, from the elements of an array; -1 leaves one as it is. Before SCREEN 11
        the array must be of integers.

        > SCREEN 11: DIM P(1): P(1) = 256 * 63: PALETTE USING P(0): OUT &H3C7, 1: PRINT INP(&H3C9); INP(&H3C9)
         0  63
        """
        array, count = first.array, self._video.mode.colours
        if array is None:
            code = Code.SYNTAX_ERROR if first.name in self._variables.arrays else Code.ILLEGAL_FUNCTION_CALL
            raise BasicError(code, f"PALETTE USING takes the first element, such as {first.name}(0)")
        if array.type is Type.STRING or (array.type is not Type.INTEGER and not self._video.palette.is_direct):
            raise BasicError(Code.TYPE_MISMATCH, "PALETTE USING takes an array of integers")
        items = array.items[first.index : first.index + count]
        if len(items) < count:
            raise illegal(f"PALETTE USING needs {count} elements, and finds only {len(items)}")
        self._show_as(dict(enumerate(map(Double, items) if array.type is Type.DOUBLE else items)))

    def _show_as(self, colours: dict[int, Number]) -> None:
        """Set them all, or none."""
        palette = self._video.palette
        if self._video.model.adapter == "cga":
            raise illegal("a CGA's colours can't be changed by PALETTE")
        wanted = {attribute: round(to_single(colour)) for attribute, colour in colours.items()}
        changes = {attribute: colour for attribute, colour in wanted.items() if colour != _UNCHANGED}
        for colour in changes.values():
            if not palette.is_direct:
                in_range("the colour", colour, 0, palette.choices - 1)
            elif colour & ~0x3F3F3F:
                raise illegal(
                    f"the colour is {colour:.7g}, but must be 65536*blue + 256*green + red, each from 0 to 63"
                )
        for attribute, colour in changes.items():
            if palette.is_direct:
                palette.mix(attribute, (colour & 63, colour >> 8 & 63, colour >> 16))
            else:
                palette.set(attribute, colour)
