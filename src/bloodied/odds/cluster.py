"""Sending the same batches to a Dask cluster, which plays again whatever a lost worker held."""

import logging
from collections.abc import Iterable
from concurrent.futures import CancelledError
from importlib.metadata import version
from importlib.util import find_spec
from typing import Any

from bloodied.model.errors import BadInput
from bloodied.odds.batches import Batch, play_batch
from bloodied.odds.workers import Batches, WorkersLost, in_order

PATIENCE = 10  # seconds, for the scheduler to answer and again for its first worker


def on_cluster(address: str, plan: bytes, shares: Iterable[range]) -> Batches:
    client = _connect(address)
    from distributed import KilledWorker

    with client:
        try:
            client.wait_for_workers(1, timeout=PATIENCE)
        except TimeoutError:
            raise BadInput(
                f"the scheduler at {address} has no workers. Start some: dask worker {address}"
            ) from None
        ours = version("bloodied")
        try:
            yield from in_order(
                lambda numbers: client.submit(_play, ours, plan, numbers, pure=False),
                shares,
                lambda: max(sum(client.nthreads().values()), 1),
            )
        except (CancelledError, OSError):
            raise WorkersLost(f"The scheduler at {address} has gone away.") from None
        except KilledWorker:
            raise WorkersLost("The cluster's workers keep dying.") from None
        except (ImportError, RuntimeError) as error:
            raise WorkersLost(
                f"The cluster cannot play the fights. Its scheduler and each worker need bloodied"
                f" {ours} and the same Python. It says: {str(error).strip().splitlines()[0]}"
            ) from None


def _connect(address: str) -> Any:
    if find_spec("distributed") is None:
        raise BadInput(
            '--scheduler needs Dask. In bloodied\'s folder, add it with: pip install ".[cluster]"'
        )
    from distributed import Client

    logging.getLogger("distributed").setLevel(logging.CRITICAL)  # its faults are reported here
    try:
        return Client(address, timeout=PATIENCE, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError):
        raise BadInput(
            f'no Dask scheduler answers at "{address}". `dask scheduler` prints its address, as in'
            " tcp://127.0.0.1:8786."
        ) from None


def _play(wanted: str, plan: bytes, numbers: range) -> list[Batch]:
    """Another version might fight differently, and the totals would be a mixture."""
    if version("bloodied") != wanted:
        raise RuntimeError(f"a worker has bloodied {version('bloodied')}")
    return play_batch(plan, numbers)
