import doctest
import multiprocessing
import pickle
import re
import signal
import sys
import threading
import time
import warnings
from pathlib import Path

import numpy as np
import pytest

import lifelab
from lifelab import Pattern

GLIDER = Pattern("bo$2bo$3o!")
RULE_FILE = (
    "@RULE Creep\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n0,0,0,0,2,2\n"
)


def test_the_examples_in_the_docs_run(tmp_path, monkeypatch):
    assert doctest.testmod(lifelab).failed == 0
    monkeypatch.chdir(tmp_path)
    page = (Path(__file__).parents[2] / "docs/python.md").read_text(encoding="utf-8")
    exec(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1], {})
    assert (tmp_path / "eaten.gif").exists()


def test_a_pattern_comes_from_a_name_a_path_or_its_text(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("acorn").write_text(GLIDER.rle())
    for source in [Path("acorn"), GLIDER.rle(), ".O.\n..O\nOOO", "[[0,1,0],[0,0,1],[1,1,1]]"]:
        assert Pattern(source) == GLIDER
    assert Pattern("gosper").population == 36
    assert Pattern("xq4_153").identify().name == "glider"
    assert Pattern("soup:8x8", seed=1) == Pattern("soup:8x8", seed=1) != Pattern("soup:8x8", seed=2)
    assert Pattern(GLIDER, "highlife").rule == Pattern("glider", rule="b36s23").rule == "B36/S23"
    assert not Pattern() and Pattern().bounds is None


def test_the_algebra_is_that_of_sets():
    a, b = (Pattern("soup:70x9", seed=seed).shift(-5, 3 * seed) for seed in (1, 2))
    left, right = set(a.cells()), set(b.cells())
    assert set((a | b).cells()) == left | right
    assert set((a & b).cells()) == left & right
    assert set((a ^ b).cells()) == left ^ right
    assert set((a - b).cells()) == left - right
    assert a.flip_x() == Pattern.from_cells((-x, y) for x, y in left)
    assert a.flip_y() == Pattern.from_cells((x, -y) for x, y in left)
    assert a.rotate(1) == a.rotate(-3) == Pattern.from_cells((-y, x) for x, y in left)
    assert a.crop(0, 0, 4, 99) == Pattern.from_cells((x, y) for x, y in left if 0 <= x < 4)


def test_time_goes_both_ways_and_numbers_are_exact():
    far = GLIDER.advance(4 * 10**30)
    assert far.bounds == (10**30, 10**30, 3, 3) and far.generation == 4 * 10**30
    assert GLIDER.advance(-8) == GLIDER.shift(-2, -2)
    assert len({GLIDER, far.at_origin()}) == 1
    gun = Pattern("gosper")
    assert gun.advance(30 * 2**70).population == 36 + 5 * 2**70


@pytest.mark.parametrize(
    "pattern",
    [
        Pattern(),
        Pattern("gosper").shift(-77, 10**25).advance(2**50),
        Pattern("soup:20x20", rule="B3/S23:T30,25", seed=1).advance(3),
        Pattern.from_states({(0, 0): 2, (5, -1): 4}, "LifeHistory"),
        Pattern(f"x = 2, y = 1, rule = Creep\nAB!\n{RULE_FILE}").advance(2),
    ],
)
def test_a_pickle_holds_the_whole_pattern(pattern):
    copy = pickle.loads(pickle.dumps(pattern))
    assert (copy, hash(copy), copy.generation, copy.name) == (
        pattern,
        hash(pattern),
        pattern.generation,
        pattern.name,
    )


@pytest.mark.parametrize(("rule", "states"), [("Life", 2), ("LifeHistory", 7), ("/2/200", 200)])
def test_arrays_go_in_and_out(rule, states):
    array = np.random.default_rng(1).integers(0, states, (70, 131))
    pattern = Pattern.from_numpy(array, rule)
    assert pattern.states() == {(x, y): state for (y, x), state in np.ndenumerate(array) if state}
    assert np.array_equal(pattern.shift(-100, 7).to_numpy(), array)
    assert np.array_equal(
        Pattern.from_numpy(array.T, rule).to_numpy((1, 2, 3, 4)), array.T[2:6, 1:4]
    )


def test_an_array_fills_a_torus_of_its_size():
    assert Pattern.from_numpy(np.ones((5, 8), dtype=bool), "B3/S23:T8,5").population == 40
    assert Pattern().to_numpy().shape == (0, 0)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: Pattern("gospr"), "Did you mean"),
        (lambda: Pattern("x = 1, y = 1\n3o$2?o!"), "the text:2: unexpected"),
        (lambda: Pattern("glider", rule="B9"), "B9"),
        (lambda: Pattern("soup:8x8", density=7), "density"),
        (lambda: Pattern.from_cells([(2**200, 0)]), "out of range"),
        (lambda: Pattern.from_states({(0, 0): 2}), "no state 2"),
        (lambda: Pattern.from_numpy([[0.5]]), "whole numbers"),
        (lambda: Pattern.from_numpy([[257]]), "whole numbers"),
        (lambda: Pattern.from_numpy([1]), "two dimensions"),
        (lambda: GLIDER.advance(10**36), "10\\^35"),
        (lambda: GLIDER.shift(2**120 - 1, 0), "2\\^120"),
        (lambda: (GLIDER | GLIDER.shift(10**9, 10**9)).to_numpy(), "memory"),
        (lambda: Pattern("gosper").advance(2**60).cells(), "cannot be listed"),
        (lambda: Pattern("gosper").census(), "keeps growing"),
        (lambda: GLIDER.save("/no/such/folder/a.rle"), "folder"),
        (lambda: GLIDER.play(theme="beige"), "no theme"),
    ],
)
def test_bad_input_is_a_value_error_that_names_the_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


def test_files_and_pictures(tmp_path):
    gun = Pattern("gosper")
    gun.save(tmp_path / "gun.mc.gz")
    assert Pattern(tmp_path / "gun.mc.gz") == gun
    with pytest.warns(UserWarning, match="rule"):
        Pattern(gun, "HighLife").save(tmp_path / "gun.cells")
    gun.render(tmp_path / "gun.gif", 30)
    assert (tmp_path / "gun.gif").read_bytes().startswith(b"GIF")
    assert gun._repr_png_().startswith(b"\x89PNG") and Pattern()._repr_png_()
    assert "data:image/gif" in gun.play(30)._repr_html_()


@pytest.mark.parametrize(
    "call",
    [
        lambda: Pattern("soup:512x512", rule="B34/S34:T512,512").advance(10**15),
        lambda: lifelab.survey(10**12),
        lambda: lifelab.search.oscillator(19, (30, 30)),
    ],
)
def test_other_threads_run_meanwhile_and_ctrl_c_stops_it(call):
    def interrupt():
        time.sleep(0.2)
        signal.raise_signal(signal.SIGINT)

    # A shell starts a background job with SIGINT ignored, and then the call would never end.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        threading.Thread(target=interrupt).start()
        call()


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks safely")
@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_a_forked_process_does_not_wait_for_its_parents_threads():
    expected = lifelab.survey(20)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply(lifelab.survey, (20,)) == expected


def test_a_soups_choices_need_a_soup():
    assert Pattern("soup", seed=3) == Pattern("soup:256x256", seed=3)
    for source in ("glider", "3o!", "hashsoup:a", Pattern("glider")):
        with pytest.raises(ValueError, match="needs a soup"):
            Pattern(source, seed=3)


def test_cells_outside_the_grid_are_warned_of():
    torus = "B3/S23:T4,4"
    with pytest.warns(UserWarning, match="outside"):
        assert Pattern.from_cells([(0, 0), (9, 0)], torus).population == 1
    with pytest.warns(UserWarning, match="outside"):
        assert Pattern.from_numpy([[1] * 6], torus).population == 4
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        assert Pattern.from_states({(0, 0): 1, (9, 0): 0}, torus).population == 1
        assert Pattern.from_numpy([[0, 1, 1, 1, 1, 0]], torus).population == 4
