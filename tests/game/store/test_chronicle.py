import json
from pathlib import Path

import pytest

from tests.game.playing import playing
from tests.game.rulesets.rps.tables import refusal

NIGHT = (
    "showdown",
    "lock joe paper",
    "throw scissors",
    "say Larry draws first.",
    "set joe aim 2",
    "concede joe",
)


def exported(path, *lines, which=""):
    playing(*lines).run(f"export {which} {path}")
    return path.read_text(encoding="utf-8")


def test_markdown_tells_the_night_in_order_without_its_asides(tmp_path):
    blocks = exported(tmp_path / "night.md", *NIGHT).split("\n\n")
    assert blocks[1] == "## Lucky Larry against Whiskey Joe"
    assert blocks[2].startswith("- Lucky Larry throws scissors (Speed). Whiskey Joe throws paper (Cool).")
    assert blocks[3:7] == [
        "> Larry draws first.",
        "*The GM changes Whiskey Joe's scores from 1/0/2 to 2/0/2.*",
        "Whiskey Joe concedes.",
        "**Lucky Larry wins the conflict.**",
    ]


def test_json_still_holds_what_the_kept_sample_holds(tmp_path):
    kept = json.loads((Path(__file__).parents[1] / "kept" / "chronicle-v1.json").read_text(encoding="utf-8"))
    now = json.loads(exported(tmp_path / "night.JSON", *NIGHT))
    assert (now["version"], now["stats"]) == (kept["version"], kept["stats"])
    assert [event["kind"] for event in now["events"]] == [event["kind"] for event in kept["events"]]
    assert kept["state"].keys() <= now["state"].keys()
    assert now["state"]["winner"] == kept["state"]["winner"] == "Lucky Larry"


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("<b>*bang*</b> [a](b)", r"\<b\>\*bang\*\</b\> \[a\](b)"),
        ("1876. A year", r"1876\. A year"),
        ("# - x", r"\# - x"),
    ],
)
def test_typed_text_stays_text(tmp_path, typed, written):
    assert f"> {written}\n" in exported(tmp_path / "night.md", f"say {typed}")


@pytest.mark.parametrize(
    ("later", "which", "told"),
    [
        (("say second",), "", ["first", "second"]),
        (("rematch", "say second"), "", ["second"]),
        (("say second", "night lost"), "", ["second"]),
        (("rematch", "say second"), "all", ["first", "second"]),
        (("rematch", "say second", "undo 2"), "all", ["first"]),
    ],
)
def test_which_night_is_exported(tmp_path, later, which, told):
    text = exported(tmp_path / "night.md", "showdown", "say first", "night won", *later, which=which)
    assert [line[2:] for line in text.splitlines() if line.startswith("> ")] == told


def test_an_export_never_writes_over_a_file(tmp_path):
    (tmp_path / "night.md").write_text("mine", encoding="utf-8")
    assert "already exists" in refusal(playing(*NIGHT), f"export {tmp_path / 'night.md'}")
    assert (tmp_path / "night.md").read_text(encoding="utf-8") == "mine"
