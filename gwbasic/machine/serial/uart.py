"""A serial port with its 8250's eight registers, for a program that works it with INP and OUT, or by its interrupt."""

from contextlib import suppress
from functools import partial

from gwbasic.machine.activity import INPUT
from gwbasic.machine.bus import Bus
from gwbasic.machine.serial.errors import LineError
from gwbasic.machine.serial.line import Framing
from gwbasic.machine.serial.port import Port, Surroundings
from gwbasic.machine.serial.registers import (
    DATA_READY,
    DIVISOR_ACCESS,
    LOOPBACK,
    OUT_1,
    OUT_2,
    REQUEST_TO_SEND,
    TERMINAL_READY,
    Register,
)

_TOP_SPEED = 115200  # with a divisor of 1
_PARITIES = "NONENMNS"  # by bits 3 to 5 of the line control
_TWO_STOP_BITS, _BREAK = 0x04, 0x40
_NOTHING_TO_SEND = 0x60
_ON_DATA, _ON_SENT, _ON_ERROR, _ON_SIGNAL = (1 << bit for bit in range(4))  # what may interrupt
_SIGNAL, _NO_CAUSE, _SENT, _DATA, _ERROR = 0, 1, 2, 4, 6  # and what has


class Uart(Port):
    def __init__(self, name: str, address: str, machine: Surroundings) -> None:
        super().__init__(name, address, machine)
        self._has_tried = False
        self._divisor = bytearray(2)  # while it is being set
        self._asked = self._line_extras = self._modem_extras = self._scratch = self._last_byte = 0
        self._last_signals: int | None = None
        self._owes_sent = False  # that cause is given once

    def attach(self, bus: Bus, base: int) -> None:
        bus.connect(
            {base + register: partial(self._read, register) for register in Register},
            {base + register: partial(self._write, register) for register in Register},
        )

    @property
    def interrupts(self) -> bool:
        """Whether it asks for an interrupt. On a PC's card, OUT2 connects that line."""
        return bool(self._modem_control() & OUT_2) and self._cause() != _NO_CAUSE

    def _enabled(self) -> int:
        """What the program has asked for, or else what OPEN does."""
        return self._asked or (_ON_DATA | _ON_SENT | _ON_SIGNAL if self.is_open else 0)

    def _cause(self) -> int:
        """The most urgent."""
        enabled = self._enabled()
        waiting = self.look() if enabled else 0
        if enabled & _ON_ERROR and self.errors:
            return _ERROR
        if enabled & _ON_DATA and waiting:
            return _DATA
        if self._asked & _ON_SENT and self._owes_sent and self.has_sent_all:
            return _SENT
        if self._asked & _ON_SIGNAL and self._last_signals not in (None, self._signal_bits()):
            return _SIGNAL
        return _NO_CAUSE

    def _read(self, register: Register) -> int:
        if self._line_extras & DIVISOR_ACCESS and register <= Register.INTERRUPTS:
            return self._divisor[register]
        if register in (Register.DATA, Register.LINE_STATUS, Register.MODEM_STATUS):
            self._try_to_connect()
            self._machine.activity.sensed |= INPUT
        match register:
            case Register.DATA:
                if self.look():
                    self._last_byte = self.take(1)[0]
                return self._last_byte
            case Register.INTERRUPTS:
                return self._enabled()
            case Register.CAUSE:
                if (cause := self._cause()) == _SENT:
                    self._owes_sent = False
                return cause
            case Register.LINE_CONTROL:
                return self._line_control()
            case Register.MODEM_CONTROL:
                return self._modem_control()
            case Register.LINE_STATUS:
                return _NOTHING_TO_SEND | (DATA_READY if self.look() else 0) | int(self.take_errors())
            case Register.MODEM_STATUS:
                return self._modem_status()
        return self._scratch

    def _write(self, register: Register, byte: int) -> None:
        if self._line_extras & DIVISOR_ACCESS and register <= Register.INTERRUPTS:
            self._divisor[register] = byte
            return
        match register:
            case Register.DATA:
                self._transmit(byte)
            case Register.INTERRUPTS:
                self._asked, self._owes_sent = byte & 0x0F, True
                if byte & _ON_SIGNAL and self._last_signals is None:
                    self._last_signals = self._signal_bits()
            case Register.LINE_CONTROL:
                self._set_line_control(byte)
            case Register.MODEM_CONTROL:
                self._try_to_connect()
                self._modem_extras = byte & (OUT_1 | OUT_2 | LOOPBACK)
                self.set_signals(bool(byte & TERMINAL_READY), bool(byte & REQUEST_TO_SEND))
            case Register.SCRATCH:
                self._scratch = byte

    def _transmit(self, byte: int) -> None:
        self._owes_sent = True
        if self._modem_extras & LOOPBACK:
            self.received.append(byte)
            return
        self._try_to_connect()
        with suppress(ConnectionError):  # the chip can't tell that nobody listens
            self.send(bytes([byte]))

    def _try_to_connect(self) -> None:
        """Only once, or a loop that watches a dead line would dial it for ever."""
        if not self._has_tried and not self.is_open:
            try:
                self.connect()
                self.set_framing(self.framing)
            except OSError as error:
                self._machine.notify(str(error))
        self._has_tried = True

    def _line_control(self) -> int:
        framing = self.framing
        byte = max(framing.data_bits - 5, 0) | _PARITIES.index(framing.parity) << 3
        return byte | (_TWO_STOP_BITS if framing.stop_bits > 1 else 0) | self._line_extras

    def _set_line_control(self, byte: int) -> None:
        speed, data_bits = self.framing.speed, 5 + (byte & 3)
        if self._line_extras & DIVISOR_ACCESS:
            speed = round(_TOP_SPEED / (int.from_bytes(self._divisor, "little") or 0xFFFF))
        self._divisor[:] = min(round(_TOP_SPEED / speed), 0xFFFF).to_bytes(2, "little")
        if (byte ^ self._line_extras) & _BREAK:
            self._hold_break(bool(byte & _BREAK))
        self._line_extras = byte & (_BREAK | DIVISOR_ACCESS)
        stop_bits = 1 if not byte & _TWO_STOP_BITS else 1.5 if data_bits == 5 else 2
        try:
            self.set_framing(Framing(speed, _PARITIES[byte >> 3 & 7], data_bits, stop_bits))
        except OSError as error:
            self._machine.notify(f"{self.name} refuses that speed or framing: {error}")

    def _hold_break(self, on: bool) -> None:
        if not self._modem_extras & LOOPBACK:
            self._try_to_connect()
            self.set_break(on)
        elif on:
            self.errors |= LineError.BREAK

    def _modem_control(self) -> int:
        return self.terminal_ready | self.request_to_send << 1 | self._modem_extras | (OUT_2 if self.is_open else 0)

    def _signal_bits(self) -> int:
        extras = self._modem_extras
        looped = self.request_to_send, self.terminal_ready, bool(extras & OUT_1), bool(extras & OUT_2)
        return sum(is_on << bit for bit, is_on in enumerate(looped if extras & LOOPBACK else self.signals()))

    def _modem_status(self) -> int:
        """The four signals, and below them which have changed since the last look."""
        before, signals = self._last_signals, self._signal_bits()
        self._last_signals = signals
        return signals << 4 | (0 if before is None else before ^ signals)
