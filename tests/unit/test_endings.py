"""However a run ends, its open file and its unsaved program are whole."""

import os
import shutil
import signal
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager

import pytest

from tests.unit.test_terminal import PATIENCE, Remote

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs signals and terminals")

COMMAND = [sys.executable, "-m", "gwbasic"]
WAITING, BUSY = "A$=INPUT$(1)", "WHILE 1:X=X+1:WEND"


def listing(ending):
    return f'10 OPEN "O",1,"LOG":PRINT#1,"kept":MKDIR "READY":{ending}'


def keys(ending):
    return ["--keys", listing(ending) + r"\rRUN\r", "--timeout", str(PATIENCE)]


def wait_until(done):
    deadline = time.monotonic() + PATIENCE
    while not done():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def is_on_disk(folder, data_folder):
    """Whether the run has come to its last statement, and has had the chance to keep both."""
    return (folder / "READY").exists() and (folder / "LOG").read_bytes() and any(data_folder.glob("recovery/*.bas"))


@contextmanager
def started(folder, *arguments, on_hangup=signal.SIG_DFL, **options):
    # An ignored signal is inherited, and the tests may themselves run under nohup.
    options["preexec_fn"] = lambda: signal.signal(signal.SIGHUP, on_hangup)
    with subprocess.Popen([*COMMAND, *arguments], cwd=folder, stdin=subprocess.DEVNULL, **options) as process:
        try:
            yield process
        finally:
            process.kill()


@pytest.fixture
def check_both_whole(tmp_path, data_folder, pybasic):
    def check(ending):
        assert (tmp_path / "LOG").read_bytes().removesuffix(b"\x1a") == b"kept\r\n"
        assert "RECOVER.BAS" in pybasic()[2]
        assert [path.read_bytes() for path in tmp_path.glob("REC*")] == [listing(ending).encode() + b"\r\n\x1a"]
        assert not list(data_folder.iterdir()) and pybasic()[2] == ""

    return check


@pytest.mark.parametrize("ending", [WAITING, BUSY])
def test_sigkill(ending, tmp_path, data_folder, pybasic, check_both_whole):
    with started(tmp_path, "--ui", "window", *keys(ending)):
        wait_until(lambda: is_on_disk(tmp_path, data_folder))
        assert pybasic()[2] == ""  # its program is its own while it lives
    check_both_whole(ending)


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"])
def test_a_signal_and_many_more(name, tmp_path, check_both_whole):
    """The screen's text goes into a pipe, where the shutdown stands still until the signals have been sent."""
    number = getattr(signal, name)
    os.mkfifo(tmp_path / "text")
    with started(tmp_path, "--ui", "window", "--screen-text", "text", *keys(BUSY)) as process:
        wait_until((tmp_path / "READY").exists)
        while not (tmp_path / "RECOVER.BAS").exists() and process.poll() is None:
            process.send_signal(number)
            time.sleep(0.001)
        for _ in range(20):
            process.send_signal(number)
            time.sleep(0.002)
        assert process.poll() is None and "MKDIR" in (tmp_path / "text").read_text()
        assert process.wait() == 128 + number
    check_both_whole(BUSY)


def test_a_run_under_nohup_outlives_a_hangup(tmp_path):
    ending = 'WHILE SIZE=0:OPEN "I",2,"GO":SIZE=LOF(2):CLOSE 2:WEND:SYSTEM'
    (tmp_path / "GO").touch()
    with started(tmp_path, "--ui", "window", *keys(ending), on_hangup=signal.SIG_IGN) as process:
        wait_until((tmp_path / "READY").exists)
        process.send_signal(signal.SIGHUP)
        (tmp_path / "GO").write_text("!")
        assert process.wait(PATIENCE) == 0


def test_a_closed_terminal(tmp_path, check_both_whole):
    with Remote(tmp_path, "--screenshot", "last.png") as remote:
        remote.expect("Ok")
        remote.send(listing(WAITING) + "\rRUN\r")
        remote.until((tmp_path / "READY").exists)
        with open(os.devnull) as nothing:
            os.dup2(nothing.fileno(), remote.master)
        assert remote.process.wait(PATIENCE) == 129
    assert (tmp_path / "last.png").exists()
    check_both_whole(WAITING)


@pytest.mark.skipif(not shutil.which("Xvfb"), reason="needs Xvfb")
def test_a_lost_display(tmp_path, data_folder, check_both_whole):
    with ExitStack() as stack:
        server = stack.enter_context(subprocess.Popen(["Xvfb", "-displayfd", "1"], stdout=subprocess.PIPE, text=True))
        stack.callback(server.terminate)
        environment = os.environ | {"DISPLAY": f":{int(server.stdout.readline())}", "SDL_VIDEODRIVER": "x11"}
        process = stack.enter_context(started(tmp_path, "--ui", "window", *keys(BUSY), env=environment))
        wait_until(lambda: is_on_disk(tmp_path, data_folder))
        server.terminate()
        assert process.wait(PATIENCE) != 124
    check_both_whole(BUSY)


def test_a_file_is_written_when_a_script_waits_for_its_input(tmp_path):
    call = [*COMMAND, "--ui", "none", "--exec", 'OPEN "R",1,"A",4:PUT 1:LPRINT "half";:INPUT A']
    with subprocess.Popen(call, cwd=tmp_path, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        assert process.stdout.read(2) == b"? "
        wait_until(lambda: (tmp_path / "PRINTER.TXT").read_bytes() == b"half")
        assert (tmp_path / "A").read_bytes() == bytes(4)


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
@pytest.mark.parametrize(
    ("redirection", "status", "message"),
    [
        (">&- 2>&- <&-", 1, ""),
        (">/dev/full", 2, "standard output can't be written: No space"),
        (">/dev/null 2>/dev/full", 1, ""),
        ("| true", 0, ""),
    ],
)
def test_standard_streams_that_fail(redirection, status, message, tmp_path):
    ending = "ERROR 5" if status == 1 else "WHILE 1:PRINT 1:WEND"
    call = [*COMMAND, "--ui", "none", "--screen-text", "text", "--exec", listing("PRINT 1:" + ending) + "\nRUN"]
    done = subprocess.run(
        ["sh", "-c", f'"$@" {redirection}', "sh", *call], cwd=tmp_path, capture_output=True, text=True, timeout=PATIENCE
    )
    assert done.returncode == status and done.stderr.count("\n") == bool(message) and message in done.stderr
    assert (tmp_path / "LOG").read_bytes() == b"kept\r\n\x1a" and "Internal" not in (tmp_path / "text").read_text()


def test_listing_a_file_onto_itself_is_refused(tmp_path):
    (tmp_path / "A.BAS").write_text("10 END\n")
    with (tmp_path / "A.BAS").open("a") as output:
        done = subprocess.run([*COMMAND, "A", "--list"], cwd=tmp_path, stdout=output, stderr=subprocess.PIPE)
    assert done.returncode == 2 and b"--convert text" in done.stderr
    assert (tmp_path / "A.BAS").read_text() == "10 END\n"
