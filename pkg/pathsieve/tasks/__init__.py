"""Running independent pieces of work: threads or a cluster, progress, cancellation and checkpoints."""

from pathsieve.tasks.runner import Progress, local_threads, run_tasks, running
from pathsieve.tasks.task import stop_flag

__all__ = ["Progress", "local_threads", "run_tasks", "running", "stop_flag"]
