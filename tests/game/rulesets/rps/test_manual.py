import re
from pathlib import Path

from game.rulesets.rps.rules.settings import RpsSettings
from game.rulesets.rps.ruleset import RULESET
from tests.game.playing import playing
from tests.game.rulesets.rps.tables import scores

MANUAL = (Path(__file__).parents[4] / "docs" / "rps.md").read_text(encoding="utf-8")


def example(language):
    return re.search(f"```{language}\n(.*?)```", MANUAL, re.DOTALL)[1]


def test_the_example_evening_plays():
    assert scores(playing(*example("throwdown").splitlines()), "Calamity") == (3, 2, 1)


def test_the_example_file_loads(tmp_path):
    (tmp_path / "cast.toml").write_text(example("toml"), encoding="utf-8")
    assert scores(playing(f"load {tmp_path / 'cast.toml'}"), "Drone") == (4, 0, 8)


def test_every_command_and_house_rule_is_listed():
    names = [*(verb.name for verb in RULESET.verbs), *RpsSettings.__struct_fields__]
    assert [name for name in names if f"`{name}" not in MANUAL] == []
