import dataclasses
import json
import pickle
import runpy
import subprocess
import sys
from pathlib import Path

import pytest
from distributed import Client

import lifelab
from lifelab import Pattern, search


def command(*arguments):
    return subprocess.run(
        [sys.executable, "-m", "lifelab", *arguments], capture_output=True, text=True
    )


@pytest.mark.parametrize("name", ["gosper", "pulsar", "copperhead", "r-pentomino"])
def test_identify_has_the_keys_of_the_commands_json(name):
    assert dataclasses.asdict(Pattern(name).identify()) == json.loads(
        command("identify", name, "--json").stdout
    )


def test_the_command_gives_its_exit_status():
    assert [command(*it).returncode for it in (["list"], ["info", "nothing"], ["run", "--no"])] == [
        0,
        1,
        2,
    ]


def test_census():
    census = Pattern("r-pentomino").census()
    assert (census.lifespan, census.population) == (1103, 116)
    assert (census.objects[0].name, census.objects[0].count) == ("block", 8)


def test_collisions_leave_what_they_say():
    ponds = lifelab.collide("glider", Pattern("glider"), yields="pond")
    assert ponds and all(
        Pattern(it.rle).advance(it.lifespan).identify().name == "pond" for it in ponds
    )
    with pytest.raises(ValueError, match="two or three"):
        lifelab.collide("glider")


def test_searches():
    word = Pattern("text:Hi")
    assert search.parent(word).pattern.advance(1) == word
    corner = Pattern("2o$o!")
    assert search.still(corner).pattern & corner == corner
    assert search.oscillator(2, (3, 3)).pattern.identify().name == "blinker"
    assert Pattern(search.ship(4, (1, 1), (4, 4)).rle).identify().name == "glider"
    assert search.oscillator(3, (4, 4)).result == "none"
    assert search.oscillator(19, (30, 30), time=0).result == "unknown"


def test_surveys_add_in_any_order_and_pickle():
    parts = [lifelab.survey(count, seed) for seed, count in [(50, 10), (0, 20), (20, 30)]]
    whole = lifelab.survey(60)
    assert pickle.loads(pickle.dumps(sum(parts))) == whole
    rarest = whole.objects[-1]
    assert rarest.apgcode in [
        it.apgcode for it in Pattern("soup:16x16", seed=rarest.seed).census().objects
    ]


@pytest.mark.parametrize("change", [{"rule": "HighLife"}, {"root": "a"}, {"size": (8, 8)}])
def test_surveys_of_different_soups_do_not_add(change):
    assert (lifelab.survey(1) + lifelab.survey(1, 1, rule="Life")).soups == 2
    with pytest.raises(ValueError, match="cannot add"):
        lifelab.survey(1) + lifelab.survey(1, 1, **change)


def test_a_dask_cluster_gives_the_tally_of_one_process():
    example = runpy.run_path(str(Path(__file__).parents[1] / "examples/dask_soups.py"))
    with Client(n_workers=2, threads_per_worker=1, dashboard_address=None) as client:
        assert example["search"](client, "k_test", 250, batch=60) == lifelab.survey(
            250, root="k_test"
        )
