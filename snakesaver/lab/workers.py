"""Spread work over processes that never outlive the command."""

import multiprocessing
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from itertools import islice
from typing import TypeVar

from snakesaver.errors import UserError
from snakesaver.processes import CONTEXT, children_ignoring_sigint, follow_parent

Task = TypeVar("Task")
Result = TypeVar("Result")

BATCHES_AHEAD_PER_JOB = 8


class Workers:
    """A pool of processes, or with one job this process alone. Make one with `start_workers`."""

    def __init__(self, jobs: int, pool: ProcessPoolExecutor | None) -> None:
        self.jobs, self.pool = jobs, pool

    def map(
        self, work: Callable[[Task], Result], tasks: Iterable[Task], batch: int = 1
    ) -> Iterator[Result]:
        """Yield the results in the order of `tasks`. A larger `batch` suits very short tasks."""
        if self.pool is None:
            yield from map(work, tasks)
            return
        tasks = iter(tasks)
        pending: deque[Future[list[Result]]] = deque()
        while some := list(islice(tasks, batch)):
            with children_ignoring_sigint():  # The pool starts a worker when it needs one.
                pending.append(self.pool.submit(_work_through, work, some))
            if len(pending) > BATCHES_AHEAD_PER_JOB * self.jobs:
                yield from pending.popleft().result()
        for future in pending:
            yield from future.result()


@contextmanager
def start_workers(jobs: int) -> Iterator[Workers]:
    """Yield up to `jobs` workers, and kill them on leaving."""
    if jobs == 1:
        yield Workers(1, None)
        return
    with start_pool(jobs) as pool:
        yield Workers(jobs, pool)


@contextmanager
def start_pool(
    jobs: int, prepare: Callable[..., None] | None = None, *arguments: object
) -> Iterator[ProcessPoolExecutor]:
    """Yield a pool whose processes first call `prepare(*arguments)`, and kill them on leaving."""
    others = set(multiprocessing.active_children())
    pool = ProcessPoolExecutor(jobs, CONTEXT, _begin, (prepare, arguments))
    try:
        yield pool
    except BrokenProcessPool as error:
        raise UserError("a worker process was killed; is memory short?") from error
    finally:
        for worker in set(multiprocessing.active_children()) - others:
            worker.kill()
        pool.shutdown()


def _begin(prepare: Callable[..., None] | None, arguments: tuple[object, ...]) -> None:
    follow_parent()
    if prepare:
        prepare(*arguments)


def _work_through(work: Callable[[Task], Result], tasks: list[Task]) -> list[Result]:
    return [work(task) for task in tasks]
