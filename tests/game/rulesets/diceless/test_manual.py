import re

from game.rulesets.diceless.rules.settings import DicelessSettings
from game.rulesets.diceless.ruleset import RULESET
from tests.conftest import ROOT
from tests.game.playing import playing

MANUAL = (ROOT / "docs" / "diceless.md").read_text(encoding="utf-8")


def blocks(language):
    return "".join(re.findall(rf"```{language}\n(.*?)```", MANUAL, re.DOTALL))


def test_its_examples_run(tmp_path):
    (tmp_path / "hilde.toml").write_text(blocks("toml"), encoding="utf-8")
    referee = playing(*blocks("throwdown").splitlines(), f"load {tmp_path}/hilde.toml")
    assert list(referee.view.characters) == ["Garth", "Wisp", "Thug", "Karl", "Richard", "Hilde"]


def test_it_names_every_command_and_house_rule():
    names = (*(verb.name for verb in RULESET.verbs), *DicelessSettings.__struct_fields__)
    assert [name for name in names if not re.search(f"`{name}[ `]", MANUAL)] == []
