"""How a stage's keys are dealt to a cluster's threads."""

import math
from collections import deque
from collections.abc import Hashable, Iterable, Sequence

SEND_SECONDS = 0.005  # what one batch costs the client and the scheduler, who handle one at a time
REPORT_SECONDS = 1.0
MOST_KEYS = 500


class Batches:
    """Batches shrink towards the end, so that all finish together, but not so far that sending them dominates.

    W seconds of work in k batches take k × SEND_SECONDS to send and W / k to finish. That is least for batches
    of √(W × SEND_SECONDS) seconds, however many threads there are.
    """

    def __init__(self, keys: Iterable[Hashable]) -> None:
        self._left = deque(keys)
        self._done, self._seconds = 0, 0.0

    def __bool__(self) -> bool:
        return bool(self._left)

    def take(self, threads: int) -> tuple[list[Hashable], float]:
        """The next keys, and the seconds after which a thread returns those that it has not reached."""
        left, mean = len(self._left), self._seconds / max(self._done, 1)
        best_seconds = math.sqrt(left * mean * SEND_SECONDS)
        size = max(math.ceil(left / (2 * threads)), round(best_seconds / mean) if mean else 1)
        batch = [self._left.popleft() for _ in range(min(size, left, MOST_KEYS))]
        return batch, max(REPORT_SECONDS, best_seconds)

    def record(self, seconds: float) -> None:
        """A task has taken this long."""
        self._done += 1
        self._seconds += seconds

    def give_back(self, keys: Sequence[Hashable]) -> None:
        self._left.extendleft(reversed(keys))
