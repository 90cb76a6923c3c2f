"""The engine's one way to pacing.

The engine reports work with `account`. It runs between `before` and `after` each statement that has a habit or may
sense the world, and it is there that the turns of a loop are seen and judged.
"""

from gwbasic.compiler.ops import Plan
from gwbasic.machine.activity import INPUT, TIME, Wait
from gwbasic.machine.computer import Machine
from gwbasic.pacing.frames import Animation, Game, Steering, Timekeeping
from gwbasic.pacing.habits import Habit, Habits
from gwbasic.pacing.idling import Idling
from gwbasic.pacing.overdrawing import Overdrawing
from gwbasic.pacing.pictures import Holding, Show
from gwbasic.pacing.progress import Progress
from gwbasic.pacing.starving import Starving
from gwbasic.pacing.throttle import FIXED_SPEEDS, Throttle
from gwbasic.pacing.trust import Trust
from gwbasic.pacing.turns import Turn, Turns
from gwbasic.runtime.event_traps import EventTraps
from gwbasic.runtime.graphics.canvas import Canvas
from gwbasic.syntax.source import Source

_LONGEST_COUNTING_TURN = 15.0  # a loop that counts to see how fast the PC is would only get a worse answer
_LONGEST_DELAY_TURN = 6.0  # any more work came before the loop


class _Poll:
    """What is known of the loop round a statement that senses the world."""

    def __init__(self, game: Game, idling: Idling, starving: Starving, only_seeds: bool) -> None:
        self.game, self.idling, self.starving = game, idling, starving
        self.only_seeds = only_seeds  # the random numbers
        self.keyless_at: int | None = None  # how many keys had been taken at its last run, if that got none


class Site:
    """A compiled statement, as pacing knows it. With a habit, it must always run between `before` and `after`."""

    def __init__(self, plan: Plan, habit: Habit | None, turns: Turns, animation: Animation | None) -> None:
        self.plan, self.habit, self.turns, self.animation = plan, habit, turns, animation
        self.poll: _Poll | None = None  # from when it first senses something
        self.wiping = 0.0  # what its last run cleared


class Pacer:
    def __init__(
        self, machine: Machine, source: Source, progress: Progress, events: EventTraps, canvas: Canvas
    ) -> None:
        self.trust = Trust(machine)
        self._machine = machine
        self._activity = machine.activity
        self._progress = progress
        self._events = events
        self._habits = Habits(source, progress.variables)
        self._throttle = Throttle(machine)
        self._time = Timekeeping()
        self._steering = Steering(events)
        self._keys = 0  # how many had been taken when any statement last sensed the world
        self._holding = Holding(machine, self._throttle, canvas)
        self._show = Show(self._throttle)
        self._overdrawing = Overdrawing(machine, self._throttle, canvas)
        self._is_timed = False  # the program has read the clock since the last key, perhaps to see how long it takes
        self._answers = 0  # how many had been taken when the last statement ended

    @property
    def has_fixed_speed(self) -> bool:
        """Whether all work is paid for, so that faster code gains nothing."""
        return self._machine.speed in FIXED_SPEEDS

    @property
    def is_showing(self) -> bool:
        """Whether pictures are being drawn to be watched, so that work must be counted in small pieces."""
        return self._show.is_on

    @property
    def work(self) -> float:
        """That has been accounted for, apart from printing and drawing."""
        return self._throttle.work - self._throttle.drawing

    def mark(self) -> int:
        """The present, for `waited_since` and `rested_since`."""
        return self._activity.waits

    def waited_since(self, mark: int) -> bool:
        return self._activity.waits > mark

    def rested_since(self, mark: int) -> bool:
        """Whether the program has had time to spare. Sleeping until a key comes doesn't show that."""
        return self._activity.waited_since(mark, Wait.ASKED) or self._activity.waited_since(mark, Wait.FRAME)

    def site(self, plan: Plan) -> Site:
        """It holds for the present program and speed."""
        habit = self._habits.of(plan, self._machine.speed)
        animation = Animation(self._time) if habit in (Habit.ERASE, Habit.WIPE) else None
        return Site(plan, habit, Turns(self._throttle), animation)

    def account(self, work: float) -> None:
        """Count work that has been done, and wait if it is due."""
        is_steered = bool(self._events.armed) and self._machine.speed == "auto" and self._steering.by_traps
        self._throttle.count(
            work, is_frame=self._show.is_on or (is_steered and not self._habits.timing().is_self_timed)
        )
        if self._throttle.drawing >= self._overdrawing.next_look:
            self._look_at_picture()

    def _look_at_picture(self) -> None:
        if not self._shows_pictures or self._is_timed or self._habits.timing().is_self_timed:
            self._overdrawing.begin()
        elif turn := self._overdrawing.look():
            self._show.note_picture(turn)

    @property
    def _shows_pictures(self) -> bool:
        return self._machine.speed == "auto" and not self._machine.video.mode.is_text

    def before(self, site: Site, work: float) -> None:
        """The statement is about to run, and this much work is not yet accounted for."""
        self._activity.sensed, self._activity.wiping = 0, 0.0
        if site.animation:  # what it takes away must first have its time on the screen
            self._activity.drawing += site.wiping  # beforehand, or a blank screen would be held
            self.account(work + site.plan.cost)
            turn = site.turns.complete()
            self._throttle.pay_for_frame(site.animation.frame(turn, self._machine.clock.now()))
            if site.habit is Habit.WIPE and self._shows_pictures:
                self._holding.hold()
                if not turn.mostly_calculates:
                    self._show.note_picture(turn)

    def after(self, site: Site, work: float) -> float:
        """The statement has run; `work` is as for `before`. Gives the work that is now not accounted for."""
        sensed = self._activity.sensed
        if self._answers != self._machine.keyboard.taken:
            self.account(work)
            self._answers, work = self._machine.keyboard.taken, 0.0
            self._holding.begin()
            self._show.note_key()
            self._is_timed = False
        if site.habit is Habit.WIPE:
            site.wiping = self._activity.wiping
            self._holding.begin()
            self._overdrawing.begin()
        if site.animation:
            return 0.0
        if not (site.habit or sensed):
            return work + site.plan.cost
        if site.habit is Habit.DELAY and not self.has_fixed_speed:
            if work > _LONGEST_DELAY_TURN:
                self.account(work - _LONGEST_DELAY_TURN)
            self._throttle.pay(site.plan.cost + min(work, _LONGEST_DELAY_TURN))
            return 0.0
        self.account(work + site.plan.cost)
        if site.habit is Habit.DRAW_ON:
            self._show.note_picture(site.turns.complete())
        elif sensed:
            site.poll = site.poll or self._new_poll(site.plan)
            self._is_timed |= bool(sensed & TIME) and not site.poll.only_seeds
            self.trust.note_turn(site.plan.position, self._judge(site.poll, site.turns.complete(), sensed))
        return 0.0

    def _new_poll(self, plan: Plan) -> _Poll:
        machine, habits = self._machine, self._habits
        return _Poll(
            Game(habits.only_quits(plan)),
            Idling(machine, self._progress, habits.reads_port(plan)),
            Starving(machine, self._progress, self._events, habits.only_a_key_ends(plan)),
            habits.is_incidental(plan),
        )

    def _judge(self, poll: _Poll, turn: Turn, sensed: int) -> bool:
        """A turn that ends by sensing the world is idle, a frame of a game, or (True) a part of a calculation."""
        timing = self._habits.timing()
        if sensed & TIME:
            self._time.sensed = self._throttle.work
            if timing.is_self_timed:
                self._time.kept = self._throttle.work
        is_idle, is_keyless = poll.idling.is_idle(turn), self._is_keyless(poll)
        if is_keyless:
            poll.game.note_keyless_turn(turn, is_idle)
        if self._time.kept > turn.began or timing.waits_for_retrace:
            poll.game.note_time_kept()
        if is_keyless and sensed & INPUT:
            poll.starving.check_keyless_turn()
        if is_idle:
            self._sleep(poll, turn, sensed)
            return False
        poll.starving.note_busy_turn()
        frame = poll.game.frame(turn) if sensed & INPUT and self._machine.speed == "auto" else 0.0
        self._throttle.pay_for_frame(frame)
        return is_keyless and not frame and not (sensed & TIME and turn.work < _LONGEST_COUNTING_TURN)

    def _is_keyless(self, poll: _Poll) -> bool:
        """Whether no key was taken during the turn, nor at its start."""
        keys = self._machine.keyboard.taken
        is_keyless = keys == poll.keyless_at
        poll.keyless_at = keys if keys == self._keys else None
        self._keys = keys
        return is_keyless

    def _sleep(self, poll: _Poll, turn: Turn, sensed: int) -> None:
        follows_time = self._time.sensed > turn.began
        keys_waiting = len(self._machine.keyboard.buffer)  # the check may let one in
        if sensed & INPUT:
            poll.starving.check_idle_turn(follows_time)
        # It may yet be a game, whose state is all in arrays or on the screen.
        may_be_game = self._machine.speed == "auto" and poll.game.is_untimed and not follows_time
        poll.idling.sleep(sensed, min(turn.work, self._throttle.owed) if may_be_game else 0.0, keys_waiting)
        if sensed & TIME:
            self._time.slept, self._time.kept = self._machine.clock.now(), self._throttle.work
        self._throttle.settle()
