"""Fights in worker processes. A compiled loop hears no signal, so a hang is ended from outside."""

import gc
import multiprocessing
import signal
from collections.abc import Callable, Iterator
from multiprocessing.connection import Connection, wait
from time import monotonic

from .playing import Result

Play = Callable[[int], Result]


class _Worker:
    def __init__(self, play: Play, numbers: range) -> None:
        self.numbers = numbers  # of the fights that have not come back
        self.results, sender = multiprocessing.Pipe(duplex=False)
        self.process = multiprocessing.Process(
            target=_work, args=(play, numbers, sender), daemon=True
        )
        self.process.start()
        sender.close()
        self.heard = monotonic()

    def end(self) -> None:
        self.process.kill()
        self.process.join()
        self.results.close()


def _work(play: Play, numbers: range, sender: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to deal with
    gc.freeze()  # or a third of the time goes on searching the compiled cards for garbage
    gc.set_threshold(50_000)
    for number in numbers:
        sender.send(play(number))


def watched(play: Play, numbers: range, count: int, patience: float) -> Iterator[Result]:
    """A result for every number. A fight that is silent for `patience` seconds has hung."""
    workers = [_Worker(play, numbers[n::count]) for n in range(min(count, len(numbers)))]
    while workers:
        ready = wait([worker.results for worker in workers], timeout=1)
        for worker in list(workers):
            number, lost = worker.numbers[0], True
            if worker.results in ready:
                try:
                    result, lost = worker.results.recv(), False
                except EOFError:
                    result = Result(number, fault="exception", account="Its process died.\n")
            elif monotonic() - worker.heard > patience:
                result = Result(number, fault="hang", account=f"No end in {patience:g} s.\n")
            else:
                continue
            worker.numbers, worker.heard = worker.numbers[1:], monotonic()
            if lost or not worker.numbers:
                worker.end()
                workers.remove(worker)
                workers += [_Worker(play, worker.numbers)] if worker.numbers else []
            yield result
