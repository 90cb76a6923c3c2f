"""Game controllers as the PC's two joysticks. They may be plugged in and out at any time."""

from contextlib import suppress

import pygame

from gwbasic.machine.controls import Joystick

_CENTRE, _REACH = 128, 127
_DEAD_ZONE = 0.15
_STICKS = 2


class Controllers:
    def __init__(self, joystick: Joystick) -> None:
        self._joystick = joystick
        self._sticks: dict[int, tuple[int, pygame.joystick.JoystickType]] = {}  # by SDL's instance number
        with suppress(pygame.error):
            pygame.joystick.init()

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.JOYDEVICEADDED:
            self._attach(event.device_index)
            return
        if (instance := getattr(event, "instance_id", None)) not in self._sticks:
            return
        stick, axes = self._sticks[instance][0], self._joystick.axes
        if event.type == pygame.JOYAXISMOTION and event.axis < 2:
            axes[2 * stick + event.axis] = _position(event.value)
        elif event.type == pygame.JOYHATMOTION:
            axes[2 * stick : 2 * stick + 2] = _position(event.value[0]), _position(-event.value[1])
        elif event.type in (pygame.JOYBUTTONDOWN, pygame.JOYBUTTONUP):
            self._joystick.set_button(stick + 2 * (event.button % 2), event.type == pygame.JOYBUTTONDOWN)
        elif event.type == pygame.JOYDEVICEREMOVED:
            del self._sticks[instance]
            axes[2 * stick : 2 * stick + 2] = 0, 0
            for button in (stick, stick + 2):
                self._joystick.set_button(button, down=False)

    def _attach(self, index: int) -> None:
        free = set(range(_STICKS)) - {stick for stick, _ in self._sticks.values()}
        with suppress(pygame.error):
            device = pygame.joystick.Joystick(index)
            if free and device.get_instance_id() not in self._sticks:
                stick = min(free)
                self._sticks[device.get_instance_id()] = stick, device
                self._joystick.axes[2 * stick : 2 * stick + 2] = _CENTRE, _CENTRE


def _position(value: float) -> int:
    return _CENTRE if abs(value) < _DEAD_ZONE else _CENTRE + round(_REACH * min(max(value, -1), 1))
