"""Remakes screenshots/ from real runs: python -m tests.screenshots"""

import pkgutil
from importlib import import_module
from pathlib import Path

HERE = Path(__file__).parent

for module in pkgutil.iter_modules([str(HERE)]):
    if module.name != "__main__":
        import_module(f"{__package__}.{module.name}").capture(HERE.parents[1] / "screenshots")
