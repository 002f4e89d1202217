"""The decorators for compiled kernels."""

import logging
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core import event
from numba.extending import register_jitable

from pathsieve.cache import cache_folder, source_digest

Function = TypeVar("Function", bound=Callable[..., Any])
COMMON = Path(__file__), Path(__file__).with_name("scaling.py")


def kernel(**settings: Any) -> Callable[[Function], Function]:
    """Compile with numba, cached and without the GIL; ``settings`` go to ``numba.njit``.

    numba does not notice when a kernel in another file changes, so the cache is keyed by all the
    kernel files of a subpackage. A kernel may therefore call only kernels of its own subpackage,
    and those in scaling.py.
    """

    def compile_lazily(function: Function) -> Function:
        users_folder = numba.config.CACHE_DIR
        numba.config.CACHE_DIR = _kernel_folder(Path(function.__code__.co_filename).parent)
        try:
            jit = numba.njit(cache=True, nogil=True, error_model="numpy", **settings)
            compiled = jit(function)
        finally:
            numba.config.CACHE_DIR = users_folder
        if stored := getattr(compiled, "_cache", None):  # on a full disk, run without storing the kernel
            stored._guard_against_spurious_io_errors = lambda: suppress(OSError)
        return cast(Function, compiled)

    return compile_lazily


def also_in_kernels(function: Function) -> Function:
    """Let kernels call a function that Python goes on running uncompiled."""
    return cast(Function, register_jitable(function))


@cache
def _kernel_folder(package: Path) -> str:
    sources = [file for file in package.glob("*.py") if b"@kernel(" in file.read_bytes()]
    return str(cache_folder() / "kernels" / f"{package.name}-{source_digest([*sources, *COMMON])}")


class _AnnounceCompilation(event.Listener):
    announced = False

    def on_start(self, compilation: Any) -> None:
        if not self.announced and compilation.data["dispatcher"].py_func.__module__.startswith("pathsieve"):
            self.announced = True
            logging.getLogger("pathsieve").info("Compiling for this computer. This happens once.")

    def on_end(self, compilation: Any) -> None:
        pass


event.register("numba:compile", _AnnounceCompilation())
