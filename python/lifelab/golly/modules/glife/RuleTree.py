"""Writes a rule from a function."""

import re
from collections.abc import Callable
from pathlib import Path

from lifelab import golly

_TREE_SECTION = re.compile(r"^@TREE.*?(?=^@|\Z)", re.MULTILINE | re.DOTALL)


def MakeRuleTreeFromTransitionFunction(
    states: int, neighbours: int, function: Callable[[list[int]], int], filename: str
) -> None:
    """Writes a tree. `function` takes NW, NE, SW, SE (with 8 neighbours), N, W, E, S and centre."""
    lines: dict[str, int] = {}

    def branch(known: list[int]) -> int:
        if len(known) > neighbours:
            return int(function(known))
        below = [branch([*known, state]) for state in range(states)]
        line = " ".join(map(str, [neighbours + 1 - len(known), *below]))
        return lines.setdefault(line, len(lines))

    branch([])
    header = [f"num_states={states}", f"num_neighbors={neighbours}", f"num_nodes={len(lines)}"]
    Path(filename).write_text("\n".join([*header, *lines, ""]), encoding="utf-8")


def ConvertTreeToRule(name: str, _states: int, _icons: object) -> None:
    """Moves NAME.tree into NAME.rule, whose other sections stay. It writes no icons."""
    tree, rule = (Path(golly.getdir("rules"), f"{name}.{kind}") for kind in ("tree", "rule"))
    section = f"@TREE\n{tree.read_text(encoding='utf-8')}"
    before = rule.read_text(encoding="utf-8") if rule.is_file() else f"@RULE {name}\n"
    after, replaced = _TREE_SECTION.subn(lambda _: section, before)
    rule.write_text(after if replaced else f"{before}\n{section}", encoding="utf-8")
    tree.unlink()
