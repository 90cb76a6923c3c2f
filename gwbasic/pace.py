"""Makes a program take the time that it took in its day, and lets a program that only waits sleep.

Work is counted in the milliseconds that it cost on a 4.77 MHz PC. Paying for work means waiting until that much
machine time has passed since the last payment, so time that the program spent waiting by itself counts too.
"""

from gwbasic.habits import Habit, Habits
from gwbasic.library import Library
from gwbasic.machine.computer import Machine
from gwbasic.machine.signals import INPUT, TIME, InputEnded
from gwbasic.steps import Site, Step

_SPEEDS = {"pc": 1.0, "at": 4.0}  # times a PC's
_DRIVEN_SECONDS = 1e-6  # that a millisecond of work moves a driven clock
_SHORTEST_WAIT = 0.01  # seconds
_SLACK = 0.02  # seconds of oversleeping that are made up for
_LONGEST_FRAME = 1000.0  # more work than this between two visits is a calculation
_LONGEST_IDLE_TURN = 300.0
_LONGEST_DELAY_TURN = 6.0  # any more came before the loop
_CLOCK_MEMORY = 1.0  # seconds for which a wait for the clock shows that the program times itself
_PATIENCE = 20  # idle turns with no input to come before the run is given up


class Pace:
    def __init__(self, machine: Machine, library: Library, habits: Habits) -> None:
        self.rests = 0  # that we have made the program take
        self.waits = 0  # that it has taken by itself
        self._machine = machine
        self._library = library
        self._habits = habits
        self._work = 0.0
        self._paid = 0.0  # the work up to which nothing is owed
        self._due = 0.0
        self._time_sensed = -1.0  # at this much work
        self._clock_awaited = -_CLOCK_MEMORY
        self._keys = 0

    def account(self, work: float) -> None:
        self._work += work
        if speed := _SPEEDS.get(self._machine.speed):
            self._pay(work / speed)
        else:
            self._machine.clock.spend(work * _DRIVEN_SECONDS)

    def observe(self, step: Step, work: float) -> None:
        """Account for some work, and then for a step that has a habit or has sensed the world."""
        machine = self._machine
        sensed = machine.sensed
        if step.habit is Habit.DELAY and machine.speed not in _SPEEDS:
            self._pay(step.cost + min(work, _LONGEST_DELAY_TURN))
            return
        self.account(work + step.cost)
        site = step.site = step.site or Site()
        turn, before, site.work = self._work - site.work, site.work, self._work
        if sensed & TIME:
            self._time_sensed = self._work
        if sensed:
            self._sense(site, step, turn, sensed, self._time_sensed > before)
        elif step.habit is Habit.ERASE:
            site.streak = site.streak + 1 if turn < _LONGEST_FRAME else 0
            self._pay_frame(turn if site.streak > 1 else 0.0)

    def _sense(self, site: Site, step: Step, turn: float, sensed: int, follows_time: bool) -> None:
        library, keys = self._library, self._machine.keyboard.taken
        scalars = [cell.cell_contents for cell in library.variables.scalars.values()]
        state = scalars, library.generator.seed, library.control.top[1:3]
        no_key = keys == site.keys and not site.got_key
        # A loop that has waited by itself since its last turn needs no sleep from us.
        idle = keys == site.keys and state == site.state and turn < _LONGEST_IDLE_TURN and site.waits == self.waits
        site.waits = self.waits
        if no_key:
            site.frame = 0.0 if idle or turn > _LONGEST_FRAME else turn
        site.state, site.got_key, site.keys, self._keys = state, keys != self._keys, keys, keys
        if no_key and sensed & INPUT and not self._machine.host.real_time:
            self._give_up_if_hopeless(site, step)
        if idle:
            self._sleep(site, step, sensed, follows_time)
            return
        site.streak = 0
        if sensed & INPUT:
            # What a key sets off is no part of the loop's usual turn.
            self._pay_frame(min(turn, 4 * site.frame))

    def _sleep(self, site: Site, step: Step, sensed: int, follows_time: bool) -> None:
        machine = self._machine
        clock, keyboard = machine.clock, machine.keyboard
        waiting = len(keyboard.buffer)
        if sensed & INPUT and not machine.expect_input() and not follows_time:
            self._give_up_in_time(site)
        by_ticks = sensed & TIME and not self._habits.reads_port(step.plan.position)
        machine.wait(clock.next_tick() if by_ticks else clock.next_frame(), lambda: len(keyboard.buffer) != waiting)
        if sensed & TIME:
            self._clock_awaited = clock.now()
        self.rests += 1
        self._paid = self._work

    def _give_up_if_hopeless(self, site: Site, step: Step) -> None:
        """A loop may count or shuffle while it waits for a key, and still do nothing but wait."""
        if site.needs_key is None:
            site.needs_key = self._habits.only_a_key_ends(step.plan.position)
        if site.needs_key and not self._library.events.armed and not self._machine.expect_input():
            raise InputEnded

    def _give_up_in_time(self, site: Site) -> None:
        """End the run if nothing at all has changed for a while."""
        site.streak += 1
        if site.streak % _PATIENCE == 1 and not self._library.events.wait_for_time:
            arrays = [list(array.items) for array in self._library.variables.arrays.values()]
            before, site.whole_state = site.whole_state, (arrays, self._library.data.place)
            if site.streak > 1 and before == site.whole_state:
                raise InputEnded

    def _pay_frame(self, work: float) -> None:
        machine = self._machine
        if work and machine.speed == "auto" and machine.clock.now() - self._clock_awaited > _CLOCK_MEMORY:
            work, self._paid = min(work, self._work - self._paid), self._work
            if not self._habits.is_self_timed:
                self._pay(work)

    def _pay(self, work: float) -> None:
        now = self._machine.clock.now()
        self._due = max(self._due + work / 1000, now - _SLACK)
        if self._due > now + _SHORTEST_WAIT:
            self.rests += 1
            self._machine.wait(self._due)
