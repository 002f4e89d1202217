"""Call R functions on arrays, through rpy2.

R is single-threaded, takes over signals and keeps global state, so each calling thread gets a worker
process with an R of its own. That also leaves alone a user's R session that is calling pathsieve.
"""

import logging
import os
import pickle
import subprocess
import sys
import threading
import weakref
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from pathsieve.errors import InputError, SolverError

GET_R = "Install R (https://www.r-project.org) and put it on PATH, or set R_HOME."
GET_RPY2 = "Run: pip install rpy2"
_this_thread = threading.local()


def call_r(source: str, *arguments: Any, packages: tuple[str, ...] = ()) -> dict[str, Any]:
    """Call the R function that ``source`` evaluates to, which must return a named list of arrays.

    Raises one InputError that says what to install when rpy2, R or any of ``packages`` is missing.
    """
    # Put back only once it has answered; by process, as a forked child must not share its parent's.
    idle = vars(_this_thread)
    worker = idle.pop(str(os.getpid()), None) or _Worker(_find_r(packages))
    answer: dict[str, Any] | Exception = worker.ask((source, arguments, packages))
    idle[str(os.getpid())] = worker
    if isinstance(answer, Exception):
        raise answer
    return answer


def not_ready(cause: str, packages: tuple[str, ...], *steps: str) -> InputError:
    installs = [f'In R, run: install.packages("{name}")' for name in packages]
    remedy = "".join(f"\n  {step}" for step in (*steps, *installs))
    return InputError(f"This comparison runs in R, but {cause}. To set it up:{remedy}")


def silence_rpy2() -> None:
    """It logs what it then raises, and which of its bindings it fell back on."""
    logging.getLogger("rpy2").setLevel(logging.CRITICAL)


def _find_r(packages: tuple[str, ...]) -> Path:
    if find_spec("rpy2") is None:
        raise not_ready("the Python package rpy2 is not installed", packages, GET_R, GET_RPY2)
    from rpy2.situation import get_r_home

    silence_rpy2()
    home = get_r_home()
    if not home or not Path(home).is_dir():
        raise not_ready("R was not found", packages, GET_R)
    return Path(home)


class _Worker:
    """It ends when its input closes, so it cannot outlive a caller that is killed, or R as it quits."""

    def __init__(self, home: Path) -> None:
        environment = os.environ | {"R_HOME": str(home), "OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
        # An R from conda needs its own C++ library, not the older one that numpy would load first.
        if (library := home.parent / "libstdc++.so.6").exists():
            environment["LD_PRELOAD"] = str(library)
        self.process: Any = subprocess.Popen(
            [sys.executable, "-P", "-m", "pathsieve.reference.worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=environment,
            start_new_session=True,  # Ctrl-C is for the caller
        )
        weakref.finalize(self, self.process.communicate)

    def ask(self, request: object) -> Any:
        try:
            pickle.dump(request, self.process.stdin)
            self.process.stdin.flush()
            return pickle.load(self.process.stdout)
        except (BrokenPipeError, EOFError):
            raise SolverError(f"R ended unexpectedly, with status {self.process.wait()}.") from None
