"""What a short run must not pay for."""

import subprocess
import sys

SLOW_IMPORTS = {"inspect", "dataclasses", "logging", "lark", "json", "tempfile", "subprocess", "threading", "pygame"}


def test_a_short_run_leaves_the_slow_modules_alone(tmp_path):
    code = "import sys; from gwbasic.cli import main; main(['A', '--ui', 'none']); print(*sys.modules)"
    (tmp_path / "A.BAS").write_text("10 PRINT 6*7")
    loaded = subprocess.run([sys.executable, "-c", code], cwd=tmp_path, capture_output=True, text=True).stdout.split()
    assert loaded[0] == "42"
    assert not SLOW_IMPORTS & set(loaded)
