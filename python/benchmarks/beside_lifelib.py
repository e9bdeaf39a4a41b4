"""Times a loop of small patterns beside python-lifelib, and arrays going in and out.

pip install python-lifelib numpy
"""

import timeit
from collections.abc import Callable

import lifelib
import numpy as np

import lifelab

GLIDER, R_PENTOMINO = "bo$2bo$3o!", "b2o$2o$bo!"
PLACES = [(x, y) for x in range(-30, -10) for y in range(-30, -10)]


def best_time(work: Callable[[], object]) -> float:
    return min(timeit.repeat(work, number=1, repeat=7))


def with_lifelab() -> list[int]:
    glider, target = lifelab.Pattern(GLIDER), lifelab.Pattern(R_PENTOMINO)
    return [(target | glider.shift(x, y)).advance(100).population for x, y in PLACES]


def with_lifelib() -> tuple[list[int], float]:
    """lifelib remembers what it has stepped, so each round gets a new tree, which is not timed."""
    rules, times = lifelib.load_rules("b3s23"), []
    for _ in range(7):
        tree = rules.lifetree(n_layers=1)
        glider, target = tree.pattern(GLIDER), tree.pattern(R_PENTOMINO)
        start = timeit.default_timer()
        populations = [(target + glider.shift(x, y))[100].population for x, y in PLACES]
        times.append(timeit.default_timer() - start)
    return populations, min(times)


def main() -> None:
    populations, theirs = with_lifelib()
    assert with_lifelab() == populations
    ours = best_time(with_lifelab)
    each = 1e6 / len(PLACES)
    print(f"join, advance, count: {ours * each:.1f} µs; lifelib: {theirs * each:.1f} µs")

    array = np.random.default_rng(1).integers(0, 2, (4096, 4096), dtype=np.uint8)
    pattern = lifelab.Pattern.from_numpy(array)
    print(f"4096² array in: {best_time(lambda: lifelab.Pattern.from_numpy(array)) * 1e3:.0f} ms")
    print(f"4096² array out: {best_time(pattern.to_numpy) * 1e3:.0f} ms")


if __name__ == "__main__":
    main()
