"""Loading genres and characters from files as people save and type them."""

from pathlib import Path

import pytest

from tests.game.playing import playing
from tests.game.rulesets.rps.tables import refusal, scores

KEPT = (Path(__file__).parents[2] / "kept" / "library-v1.toml").read_text(encoding="utf-8")


@pytest.fixture
def load(tmp_path):
    def line(text, encoding="utf-8"):
        path = tmp_path / "my cast.toml"
        path.write_bytes(text.encode(encoding))
        return f"load {path}"

    return line


def test_the_kept_sample_loads(load):
    referee = playing(load(KEPT), "genre space opera", "conflict zoe vs drone", "throw p r")
    assert referee.view.reveal[0].headline == "Raw Charm disarms Grit"
    assert [card.scores for card in referee.view.characters.values()] == [(1, 3, 1), (2, 1, 2), (3, 0, 8)]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le"])
def test_windows_files_load_alike(load, encoding):
    assert (
        playing(load(KEPT.replace("\n", "\r\n"), encoding)).table.states == playing(load(KEPT)).table.states
    )


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ("name =", "  NAME\t="),
        ('[[hero]]\nname = "C', '[[ Hero ]]\nname = "C'),
        ("[[foe]]", "[Foes]"),
        ('"Space Opera"', "“ Space  Opera ”"),
        ('"Zoë O\'Hara"', "Zoë O'Hara"),
        ('"1/3/1"', "1 / 3 / 1"),
        ("members = 4", 'Members\u00a0= "4"'),
        ('["Grit", "Raw Charm", "Tech"]', "Grit, Raw Charm, Tech"),
        ("version = 1", "```toml"),
    ],
)
def test_hasty_typing_loads_alike(load, clean, typed):
    assert clean in KEPT
    assert playing(load(KEPT.replace(clean, typed))).table.states == playing(load(KEPT)).table.states


@pytest.mark.parametrize(
    ("clean", "typed", "message"),
    [
        ('"1/3/1"', '"3/3/3"', 'my cast.toml, hero 1 ("Zoë O\'Hara"): A new hero has exactly 5 points'),
        ('"1/0/2"', '"1/0"', 'my cast.toml, foe 1 ("Drone"), scores: give exactly 3'),
        ("members = 4", "members = 400", "members: Give a whole number from 1 up to 100."),
        ("members = 4", "membres = 4", "Did you mean members?"),
        ('"Drone"', '"Drone', "my cast.toml, line 18"),
        ('"Drone"', '"captain nunez"', "twice"),
        ("version = 1", "version = 2\nweather = 3", "newer Throwdown"),
        (KEPT, "", "nothing to load"),
        ("# A", "#" * 1_000_001, "over 1 MB"),
    ],
    ids=lambda text: text[:20],
)
def test_a_real_error_names_the_place_and_loads_nothing(load, clean, typed, message):
    assert message in refusal(playing(), load(KEPT.replace(clean, typed)))


def test_loading_again_keeps_what_heroes_have_earned(load):
    referee = playing(load(KEPT), "night won", "advance zoe rock", load(KEPT.replace("= 4", "= 2")))
    assert (scores(referee, "Zoë O'Hara"), scores(referee, "Drone")) == ((2, 3, 1), (2, 0, 4))


def test_a_file_in_a_code_page_loads_once_that_is_named(load):
    line = load(KEPT, "cp1252")
    assert "UTF-8" in refusal(playing(), line)
    assert playing(f"{line} encoding windows-1252").view == playing(load(KEPT)).view
