"""Benchmarks are too slow to run here, but a move of the source must not leave them unable to start."""

import subprocess
import sys
from importlib import import_module

from tests.support.servers import MANAGE


def test_every_benchmark_loads_before_django_is_set_up():
    names = [f"benchmarks.{path.stem}" for path in MANAGE.parent.glob("benchmarks/[a-z]*.py")]
    # `limits` loads its parts once it has set Django up.
    for part in [name for name in names if name.startswith("benchmarks.limits_")]:
        names.remove(import_module(part).__name__)
    command = [sys.executable, "-c", f"import {', '.join(names)}"]
    done = subprocess.run(command, cwd=MANAGE.parent, capture_output=True, text=True, check=False)
    assert (done.returncode, done.stderr) == (0, "")
