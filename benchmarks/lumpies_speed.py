"""What a step in Lumpies costs, and what waiting for a key does: python -m benchmarks.lumpies_speed"""

import gc
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time

from gwbasic.collector import calm_collector
from tests.games.lumpies_player import Attendant, Bot, Game, session

GAMES = 3
BETWEEN_KEYS = 0.2  # seconds


class Player(Attendant):
    """Has time to spare between keys, as a window does. Its sleeps take none, so the clock must be moved for them."""

    real_time = True

    def __init__(self, machine):
        self.clock = machine.clock
        self.asked_at = self.pumped_at = self.longest_chore = 0.0

    def ask_for_key(self):
        if not self.asked:
            self.asked_at = time.process_time()
        return super().ask_for_key()

    def pump(self):
        self.pumped_at = time.process_time()

    def sleep(self, seconds):
        if self.asked:
            self.longest_chore = max(self.longest_chore, time.process_time() - max(self.pumped_at, self.asked_at))
        self.clock.jump_to(self.clock.now() + seconds)


class TimedGame(Game):
    """Keeps the 3-D view on, and notes the processor time from each step's key until the game asks for the next."""

    def __init__(self, basic):
        self.times = []
        super().__init__(basic)

    def press(self, keys):
        for key in re.findall(r"{\w+}|[^x]", keys):
            start = time.process_time()
            super().press(key)
            if key == "{UP}":
                self.times.append((self.basic.machine.host.asked_at - start) * 1000)
            self.basic.advance(seconds=BETWEEN_KEYS)


def play(folder, machine):
    """The milliseconds of each step, and of the longest compiling between two keys."""
    gc.collect()  # the last game's session, which this one should not pay for
    with session(folder, machine, host=Player) as basic:
        game = TimedGame(basic)
        basic.advance(seconds=3)  # the player looks at the title
        Bot(game, careful=True).play()
    return game.times, basic.machine.host.longest_chore * 1000


def steps(folder, machine):
    """The same game is played several times, since a shared processor may run at half speed for a moment."""
    games, chores = zip(*(play(folder, machine) for _ in range(GAMES)), strict=True)
    for name, times in [*enumerate(games, 1), ("best", [min(step) for step in zip(*games, strict=True)])]:
        times = sorted(times)
        print(
            f"{machine:5}{name:>5}: {len(times)} steps, median {statistics.median(times):.1f} ms, 95% under"
            f" {times[len(times) * 95 // 100]:.1f}, slowest {times[-1]:.1f}; {sum(each > 30 for each in times)} over 30"
        )
    print(f"the longest compiling between keys: {max(chores):.0f} ms", flush=True)


def processor_seconds(folder, seconds):
    """Of a game that is left at its first square, in a window that needs no display."""
    before = os.times()
    subprocess.run(
        [sys.executable, "-m", "gwbasic", "LUMPIES.BAS", "--ui", "window", "--keys", f" {{WAIT {seconds}}}{{QUIT}}"],
        cwd=folder,
        env=os.environ | {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"},
        check=True,
    )
    after = os.times()
    return after.children_user + after.children_system - before.children_user - before.children_system


def main():
    calm_collector()
    with tempfile.TemporaryDirectory() as folder:
        for machine in ["pcjr", "cga"]:
            steps(folder, machine)
        extra = processor_seconds(folder, 35) - processor_seconds(folder, 5)
        print(f"waiting for a key: {extra / 30:.1%} of a core")


if __name__ == "__main__":
    main()
