import os
import subprocess
import sys
import textwrap

import pytest

from lifelab import Pattern


@pytest.fixture
def run(tmp_path):
    def run(script, *arguments, stdin="", status=0):
        (tmp_path / "script.py").write_text("import golly as g\n" + textwrap.dedent(script))
        result = subprocess.run(
            [sys.executable, "-m", "lifelab.golly", tmp_path / "script.py", *arguments],
            input=stdin,
            capture_output=True,
            text=True,
            env={**os.environ, "HOME": str(tmp_path), "USERPROFILE": str(tmp_path)},
        )
        assert result.returncode == status, result.stderr
        return result

    return run


def test_a_script_takes_a_board_a_selection_and_answers_and_leaves_a_board(run):
    script = """
        cells = g.getcells(g.getselrect())
        for n in range(1, int(g.getstring("How many?"))):
            g.putcells(cells, int(g.getstring("How far?", "10")) * n, 0)
        print("copied")
        g.show(g.getpop())
    """
    result = run(script, "-", "--select", "-1,-1,4x2", "--answer", "2", "-o", "-", stdin="3o$o!")
    assert Pattern(result.stdout) == Pattern("3o7b3o$o!")
    assert result.stderr == "copied\n7\n"


def test_counts_are_strings_and_lists_with_states_have_odd_length(run):
    run("""
        g.putcells(g.parse("3o!"), -1, 0)
        g.setbase(10); g.setstep(3); g.step(); g.run(1)
        assert (g.getgen(), g.getgen(","), g.getpop()) == ("1001", "1,001", "3")
        assert g.getcells(g.getrect()) == [0, -1, 0, 0, 0, 1]
        g.setgen("-1"); assert g.getgen() == "1000"
        g.reset(); assert (g.getgen(), g.getrect()) == ("0", [-1, 0, 3, 1])

        g.setrule("LifeHistory"); g.run(1); g.setcell(0, -1, 0)
        assert (g.numstates(), g.getpop()) == (7, "4")
        assert g.getcells(g.getrect()) == [-1, 0, 2, 0, 0, 1, 1, 0, 2, 0, 1, 1, 0]
        g.setrule("Life"); assert g.getpop() == "4"

        assert g.parse("2.A$pB!") == [2, 0, 1, 0, 1, 26, 0]
        assert g.parse('''
            .*
            *.''', 5, 0, 0, -1, 1, 0) == [5, 1, 4, 0]
        assert g.join([1, 2], [0]) == [1, 2, 1] and g.join([], [0]) == []
        assert g.evolve([0, 0], 1) == []
    """)


def test_the_selection_and_the_clipboard(run):
    run("""
        g.putcells(g.parse("3o$o!"), 1, 1)
        before = g.hash(g.getrect())
        g.select([0, 0, 9, 9]); g.cut(); assert g.empty()
        assert g.getclip() == [9, 9, 1, 1, 2, 1, 3, 1, 1, 2]
        g.paste(2, 0, "or"); g.shrink(); assert g.getselrect() == [3, 1, 3, 2]
        assert g.hash(g.getrect()) == before
        g.rotate(0); assert g.getcells(g.getselrect()) == [4, 0, 5, 0, 5, 1, 5, 2]
        g.rotate(1); g.flip(0); assert g.getcells(g.getrect()) == [3, 1, 4, 1, 5, 1, 5, 2]
        g.putcells([3, 1, 0, 0], 0, 0, 1, 0, 0, 1, "xor")
        assert (g.getcell(3, 1), g.getcell(0, 0)) == (0, 1)
        g.clear(1); assert g.getpop() == "3"
        g.advance(0, 1); assert (g.getpop(), g.getgen()) == ("4", "0")
        g.randfill(100); assert g.getpop() == "6"
    """)


def test_layers(run):
    run("""
        g.setrule("B36/S23:T20,10"); g.setcell(0, 0, 1)
        assert g.duplicate() == 1 and g.clone() == 2
        g.setcell(1, 0, 1)
        assert g.addlayer() == 3 and g.empty() and (g.getwidth(), g.getheight()) == (20, 10)
        g.setname("last"); g.movelayer(3, 0)
        populations = []
        for index in range(g.numlayers()):
            g.setlayer(index); populations.append(g.getpop())
        assert populations == ["0", "1", "2", "2"] and g.getname(0) == "last"
        g.dellayer(); assert g.getlayer() == 2
    """)


def test_files_and_rules_that_a_script_writes(run):
    run("""
        for state in (1, 2):
            with open(g.getdir("rules") + "Mine.rule", "w") as file:
                file.write("@RULE Mine\\n@TABLE\\nn_states:3\\n")
                file.write(f"neighborhood:vonNeumann\\nsymmetries:none\\n0,0,0,0,1,{state}\\n")
            g.new(""); g.setrule("Mine"); g.setcell(0, 0, 1); g.run(1)
            assert g.getcell(1, 0) == state
        g.save(g.getdir("temp") + "kept", "mc")
        g.new("other"); g.open(g.getdir("temp") + "kept")
        g.store(g.getcells(g.getrect()), "cells.txt")
        assert g.load("cells.txt") == [0, 0, 1, 1, 0, 2, 0]
    """)


def test_glife(run):
    run("""
        from glife import *
        from glife.text import make_text
        glider = pattern("bo$2bo$3o!")
        assert sorted(glider[4]) == sorted(glider(1, 1)) and len(glider + glider(9, 0, rcw)) == 20
        assert getminbox(glider(9, 0, rcw)) == [7, 0, 3, 3] and getminbox([]).empty
        assert glider(1, 2, rcw)(3, 4, flip_x) == glider(*compose((1, 2, rcw), (3, 4, flip_x)))
        make_text("Hi", "mono").display("words")
        assert rect(g.getrect()).left == 0 and validint("-1,000") and not validint("-")
    """)


def test_the_small_patterns_are_placed_so_that_they_make_a_gun(run):
    script = """
        from glife import getstring
        from glife.base import *
        half = queenbee + block(12, 2)
        (half + (queenbee[5] + block(12, 2))(-9, 2, flip_x)).put()
        g.run(60); before = int(g.getpop()); g.run(30)
        assert int(g.getpop()) == before + 5
        assert glider[4] == glider(-1, -1) and pulsar[3] == pulsar
    """
    run(script)


def test_angelinis_digits(run):
    script = """
        from glife.text import *
        rule()
        make_text("41-7 2", "EAlvetica").put()
        assert g.getrect() == [0, -5, 15, 5]
    """
    digits = "obobob3o3b3o$obobo3bo5bo$3obo3bo3b3o$2bobo3bo3bo$2bobo3bo3b3o!"
    assert Pattern(run(script, "-o", "-").stdout).at_origin() == Pattern(digits)


def test_a_rule_from_a_function(run):
    run("""
        from glife.RuleTree import *
        for neighbours, side, cell in [(4, 0, [0, 1]), (8, 1, [-1, 1])]:
            path = g.getdir("rules") + "Drift.tree"
            MakeRuleTreeFromTransitionFunction(2, neighbours, lambda it: it[side], path)
            ConvertTreeToRule("Drift", 2, [])
            g.setrule("Drift"); assert g.evolve([0, 0], 1) == cell
    """)


def test_the_algorithm_follows_the_rule_and_reset_restores_it_with_the_step(run):
    run("""
        g.setalgo("HashLife"); g.setrule("B36/S23:T9,9"); assert g.getalgo() == "HashLife"
        g.setrule("WireWorld"); assert g.getalgo() == "RuleLoader"
        g.setrule("345/2/4"); assert g.getalgo() == "Generations"
        g.setrule("B3/S23"); g.putcells(g.parse("3o!")); g.setstep(1); g.step()
        g.setrule("LifeHistory"); assert (g.getalgo(), g.getstep()) == ("Super", 0)
        g.reset(); assert (g.getalgo(), g.getbase(), g.getstep()) == ("QuickLife", 10, 1)
    """)


def test_putcells_with_states(run):
    run("""
        g.setrule("LifeHistory")
        g.putcells([0, 0, 2], mode="not"); assert g.getcell(0, 0) == 4
        g.putcells([0, 0, 3], mode="xor"); assert g.getcell(0, 0) == 4
        g.putcells([0, 0], mode="not"); assert g.empty()
    """)


def test_a_chosen_folder_ends_with_a_separator_and_load_starts_at_the_origin(run, tmp_path):
    script = """
        g.store([5, -3, 6, -2], g.opendialog("Where?", "dir") + "two.rle")
        assert g.load("two.rle") == [0, 0, 1, 1]
    """
    run(script, "--answer", tmp_path)


def test_a_script_that_sleeps_while_it_waits_is_told_once(run):
    script = """
        import time
        for now in (0, 10, 20):
            time.monotonic = lambda: now
            g.getevent()
    """
    assert run(script).stderr.count("none will come") == 1


def test_a_glife_beside_the_script_wins(run, tmp_path):
    (tmp_path / "glife.py").write_text("mine = True")
    run("from glife import mine")


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("g.overlay('create 9 9')", "no overlay"),
        ("g.getxy()", "no mouse"),
        ("while not g.getevent(): g.update()", "waits for the mouse"),
        ("while True: g.getstring('Which?')", "no --answer for: Which?"),
        ("g.clear(0)", "no selection"),
        ("g.setrule('Nowhere')", "RuntimeError: setrule"),
        ("g.exit('No \\x1b[31mpattern.')", "No  [31mpattern."),
        ("print 'old'", "SyntaxError"),
    ],
)
def test_a_failure_says_why(run, script, cause):
    assert cause in run(script, status=1).stderr


def test_the_input_is_not_replaced_by_less_than_it_held(tmp_path):
    both = "x = 1, y = 1\no!\nx = 2, y = 1\n2o!\n"
    (tmp_path / "two.rle").write_text(both)
    (tmp_path / "idle.py").write_text("")
    command = [sys.executable, "-m", "lifelab.golly", "idle.py", "two.rle", "-o", "two.rle"]
    assert subprocess.run(command, cwd=tmp_path, capture_output=True).returncode == 1
    assert (tmp_path / "two.rle").read_text() == both


def test_a_change_of_rule_keeps_the_comments(run, tmp_path):
    (tmp_path / "a.rle").write_text("#C Mine\nx = 2, y = 1, rule = LifeHistory\n2A!")
    run('g.open("a.rle"); g.setrule("Life"); assert "Mine" in g.getinfo()')
