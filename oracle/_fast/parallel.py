"""Run tasks on all cores while the calling thread reports progress and hears Ctrl-C."""

import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from queue import SimpleQueue
from threading import Event

_REPORT_SECONDS = 0.1


def core_count() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def run_on_all_cores(tasks: Iterable[Iterator[int]], advance: Callable[[int], None] | None) -> None:
    """Exhaust the tasks. Each yields how much more work it has finished, and may stop there."""
    stopping = Event()
    reports: SimpleQueue[int] = SimpleQueue()

    def work(task: Iterator[int]) -> None:
        for finished in task:
            reports.put(finished)
            if stopping.is_set():
                return

    pool = ThreadPoolExecutor(core_count())
    try:
        pending = {pool.submit(work, task) for task in tasks}
        while pending:
            done, pending = wait(pending, _REPORT_SECONDS, FIRST_EXCEPTION)
            for future in done:
                future.result()
            finished = sum(reports.get() for _ in range(reports.qsize()))
            if finished and advance is not None:
                advance(finished)
    finally:
        stopping.set()
        pool.shutdown(cancel_futures=True)
