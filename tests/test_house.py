"""Rules of the house that no linter knows."""

import ast
from collections import defaultdict
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
BEHIND_THE_REFEREE = {"table", "ledger", "rounds", "campaign"}


def sources(*packages):
    paths = (path for package in packages for path in sorted((ROOT / package).rglob("*.py")))
    return {path.relative_to(ROOT).as_posix(): ast.parse(path.read_text(encoding="utf-8")) for path in paths}


def reaches_past_the_referee(tree):
    return [
        node.lineno
        for node in ast.walk(tree)
        if isinstance(node, ast.Attribute)
        and node.attr in BEHIND_THE_REFEREE
        and ast.unparse(node.value).endswith("referee")
    ]


@pytest.mark.parametrize(
    "line", ["referee.table.locks", "self._referee.ledger", "app.referee.rounds.pace = 1"]
)
def test_the_check_knows_a_reach(line):
    assert reaches_past_the_referee(ast.parse(line))


def test_no_surface_reaches_past_the_referee():
    found = {path: reaches_past_the_referee(tree) for path, tree in sources("ui", "calibration").items()}
    assert {path: lines for path, lines in found.items() if lines} == {}


def test_a_class_name_means_one_thing():
    homes = defaultdict(list)
    for path, tree in sources("game", "vision", "calibration", "ui").items():
        for node in tree.body:
            if isinstance(node, ast.ClassDef):
                homes[node.name].append(path)
    assert {name: paths for name, paths in homes.items() if len(paths) > 1} == {}
