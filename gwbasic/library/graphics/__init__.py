"""The graphics statements and functions."""

from gwbasic.library.graphics.canvas import Canvas
from gwbasic.library.graphics.circles import Circles
from gwbasic.library.graphics.images import Images
from gwbasic.library.graphics.paint import Painting
from gwbasic.library.graphics.shapes import Shapes
from gwbasic.library.graphics.turtle import Turtle
from gwbasic.library.graphics.views import Views
from gwbasic.machine.computer import Machine
from gwbasic.runtime.variables import Variables


class Graphics:
    def __init__(self, machine: Machine, variables: Variables) -> None:
        self.canvas = canvas = Canvas(machine)
        self.subjects = (
            Shapes(canvas),
            Circles(canvas),
            Painting(canvas),
            Turtle(canvas, variables),
            Images(canvas),
            Views(canvas),
        )

    def reset(self) -> None:
        """As RUN and CLEAR do: no VIEW, no WINDOW, and the last point in the middle."""
        self.canvas.reset()
