from pathlib import Path

import pytest

from game.core.errors import Refusal
from game.rulesets.diceless.rules.catalogue import built_in
from tests.game.rulesets.diceless.tables import card, run, table, totals

SAMPLE = Path(__file__).with_name("sheets-v1.toml")
TEXT = SAMPLE.read_text(encoding="utf-8")


def test_the_kept_sample_loads():
    referee = table(f"load {SAMPLE}", "hero Bo premade barkeep", "melee Karl vs Thug")
    karl = card(referee, "Karl Brühl")
    assert (karl.role, karl.luck, karl.handicaps) == (
        "male, about sixty",
        5,
        {"Bruised": 2, "Aches and Pains": 1},
    )
    assert totals(referee) == (0, 3)
    referee.run("act Karl difficulty 1 using Bartending")
    assert totals(referee) == (3, 1)


def test_sheets_come_back_as_they_were_saved(tmp_path):
    lines = (
        "hero Draft",
        'give Draft "size x2"',
        "trait Sober mental excludes Bartending",
        "buy Draft Sober",
    )
    first = table(
        f"load {SAMPLE}", *lines, 'foe "Ær ""<b>"" 侍" premade burglar', f"save all {tmp_path}/all.toml"
    )
    second = table(f"load {tmp_path}/all.toml")
    assert second.table.state.sheets == first.table.state.sheets
    assert second.table.state.own.traits == first.table.state.own.traits
    first.run(f"save Draft {tmp_path}/one.toml")
    assert list(table(f"load {tmp_path}/one.toml").table.state.own.traits) == ["Bartending", "Sober"]


@pytest.mark.parametrize(
    "data",
    [
        TEXT.encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        TEXT.replace("\n", "\r\n").encode(),
        TEXT.replace('"Stout x2"', '" stout  X2 "').replace("traits =", " Traits  =").encode(),
        TEXT.replace('"Stout x2"', '"Stout", "", "STOUT"').replace('"dagger x2"', '"2 Daggers"').encode(),
        TEXT.replace('["Bruised x2", "Aches and Pains"]', '"bruised x2, aches and pains"').encode(),
        TEXT.replace('["bung starter", "dagger x2", "apron"]', '"bung starter, dagger x2, apron"').encode(),
    ],
)
def test_a_file_as_people_type_it_loads_like_a_clean_one(tmp_path, data):
    (tmp_path / "typed.toml").write_bytes(data)
    assert table(f"load {tmp_path}/typed.toml").view == table(f"load {SAMPLE}").view


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"Intimidate"', '"Intimdate"', 'bad.toml: character "Karl Brühl": .* Did you mean Intimidate'),
        ("version = 1", "version = 2\nnew = 1", "newer Throwdown"),
        ("luck = 5", "luck = -5", "Karl Brühl.*luck: Give a whole number from 0"),
        ('"Aches and Pains"', '"Wounded x4"', "Wounded stops at 3"),
        ('"Thug"', '"karl brühl"', "already a character"),
        ('helping = ["Old"', 'helping = ["Olde"', 'trait "Bartending": .* Did you mean Old'),
        ('"Shrewd"', '"Zzz"', 'premade "barkeep"'),
        ('"dagger x2"', '"dagger x5000"', "from 1 to 999"),
        (TEXT, "", "nothing to load"),
    ],
)
def test_a_real_error_names_the_place_and_loads_nothing(tmp_path, old, new, message):
    (tmp_path / "bad.toml").write_text(TEXT.replace(old, new), encoding="utf-8")
    referee = table()
    with pytest.raises(Refusal, match=message):
        referee.run(f"load {tmp_path}/bad.toml")
    assert not referee.view.characters


def test_a_loaded_sheet_that_breaks_a_rule_is_pointed_out(tmp_path):
    (tmp_path / "odd.toml").write_text(
        '[[character]]\nname = "A"\ntraits = ["Tall", "Short"]', encoding="utf-8"
    )
    assert "Check A: Tall and Short exclude each other." in table().run(f"load {tmp_path}/odd.toml").text


def test_index_cards_keep_text_as_text(tmp_path):
    referee = table('foe "<script>x</script>" with Tall x3, Angry x2', 'give "<script>x</script>" <i>&')
    run(referee, f"cards all {tmp_path}/cards.html")
    page = (tmp_path / "cards.html").read_text(encoding="utf-8")
    assert "<script>" not in page
    assert all(part in page for part in ("&lt;script&gt;", "&lt;i&gt;&amp;", "<u>TALL</u>", "</b>ANGRY<"))


def test_the_catalogue_names_only_what_it_holds():
    book = built_in()
    links = ("excludes", "opposites", "odd_with", "helping", "hindering")
    assert {name for trait in book.traits.values() for link in links for name in getattr(trait, link)} <= set(
        book.traits
    )
    assert (len(book.traits), len(book.premades)) == (96, 5)
