"""The serial ports that the user gave, by number. With none, nothing of them is imported."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from gwbasic.machine.serial.port import Surroundings
    from gwbasic.machine.serial.uart import Uart

ADDRESSES = {1: 0x3F8, 2: 0x2F8}  # of their UARTs


def make_uarts(lines: Mapping[int, str], machine: "Surroundings") -> "dict[int, Uart]":
    """No line is reached yet. Raises ValueError."""
    if not lines:
        return {}
    try:
        from gwbasic.machine.serial.uart import Uart
    except ImportError:
        raise ValueError("serial ports need the package pyserial, which this Python lacks") from None

    uarts = {number: Uart(f"COM{number}", line, machine) for number, line in lines.items()}
    for number, uart in uarts.items():
        uart.attach(machine.bus, ADDRESSES[number])
    return uarts
