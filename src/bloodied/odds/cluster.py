"""Sending the same batches to a Dask cluster, which plays again whatever a lost worker held."""

import logging
from collections.abc import Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from importlib.metadata import version
from importlib.util import find_spec
from typing import Any

from bloodied.model.errors import BadInput
from bloodied.odds.batches import play_batch
from bloodied.odds.workers import Batches, WorkersLost, in_order

PATIENCE = 10  # seconds, for the scheduler to answer and again for its first worker


def on_cluster(address: str, plan: bytes, shares: Iterable[range]) -> Batches:
    if find_spec("distributed") is None:
        raise BadInput(
            '--scheduler needs Dask. In bloodied\'s folder, add it with: pip install ".[cluster]"'
        )
    from distributed import KilledWorker

    with _unlogged(), _connect(address) as client:
        _check_workers(client, address)
        try:
            yield from in_order(
                lambda numbers: client.submit(play_batch, plan, numbers, pure=False),
                shares,
                lambda: max(sum(client.nthreads().values()), 1),
            )
        except (CancelledError, OSError):
            raise WorkersLost(f"The scheduler at {address} has gone away.") from None
        except KilledWorker:
            raise WorkersLost("The cluster's workers keep dying.") from None


@contextmanager
def _unlogged() -> Iterator[None]:
    """Dask logs a traceback for each fault that is reported here in a sentence."""
    logging.disable()
    try:
        yield
    finally:
        logging.disable(logging.NOTSET)


def _connect(address: str) -> Any:
    from distributed import Client
    from distributed.comm.addressing import get_address_host_port

    try:
        get_address_host_port(address, strict=False)  # a client is slow to give up on nonsense
        return Client(address, timeout=PATIENCE, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError):
        raise BadInput(
            f'no Dask scheduler answers at "{address}". `dask scheduler` prints its address, as in'
            " tcp://127.0.0.1:8786."
        ) from None


def _check_workers(client: Any, address: str) -> None:
    """Another version might fight differently, and the totals would be a mixture."""
    try:
        client.wait_for_workers(1, timeout=PATIENCE)
    except TimeoutError:
        raise BadInput(
            f"the scheduler at {address} has no workers. Start some: dask worker {address}"
        ) from None
    ours = version("bloodied")
    found = client.run(version, "bloodied", on_error="return")
    try:
        found[address] = client.run_on_scheduler(version, "bloodied")
    except ImportError:
        found[address] = None
    if others := [place for place, theirs in found.items() if theirs != ours]:
        raise BadInput(
            f"the whole cluster needs bloodied {ours}. Install it at: {', '.join(others)}"
        )
