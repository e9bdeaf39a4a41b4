"""Spreads a search of Catagolue's soups over a Dask cluster.

    python dask_soups.py ROOT SOUPS [SCHEDULER]

Without a scheduler's address, it starts a cluster on this machine.
"""

import sys

from distributed import Client

import lifelab


def search(client: Client, root: str, soups: int, batch: int = 10_000) -> lifelab.Survey:
    """The tally of the first soups of `root`, just as one process would give it."""
    parts = [
        # Dask runs a task on each core, so each task keeps to one thread.
        client.submit(lifelab.survey, min(batch, soups - seed), seed, root=root, threads=1)
        for seed in range(0, soups, batch)
    ]
    return sum((part.result() for part in parts), lifelab.Survey())


if __name__ == "__main__":
    root, soups, *scheduler = sys.argv[1:]
    with Client(*scheduler) as client:
        for find in search(client, root, int(soups)).objects:
            print(f"{find.count:>12,}  {find.name or find.apgcode}  hashsoup:{root}{find.seed}")
