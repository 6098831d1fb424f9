import pytest
from hypothesis import given, strategies

from game.core.errors import Refusal
from game.core.words import Words, checked_name, find, quote

NAMES = (
    "Lucky Larry",
    "Lucky",
    "O'Brien",
    "Zoë",
    'Jim "Ace" Lee',
    "Whiskey Joe",
    "Little Joe",
    "Osric, the Bold",
)


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("lucky larry", "Lucky Larry"),
        ("LUCKY", "Lucky"),
        ("“Lucky  Larry”", "Lucky Larry"),
        ("'Lucky Larry'", "Lucky Larry"),
        ("larry", "Lucky Larry"),
        ("o’brien", "O'Brien"),
        ("Osric", "Osric, the Bold"),
        ("osric, the bold", "Osric, the Bold"),
        ('"Osric,the Bold"', "Osric, the Bold"),
        ("ace", 'Jim "Ace" Lee'),
        ("zoe", "Zoë"),
        ('"Jim ""Ace"" Lee"', 'Jim "Ace" Lee'),
    ],
)
def test_a_name_is_found_however_it_is_typed(typed, name):
    words = Words(f"{typed} rock")
    assert (words.pick(NAMES, "character"), words.word("shape")) == (name, "rock")


@pytest.mark.parametrize(
    ("typed", "advice"), [("Lary", "Did you mean Lucky Larry?"), ("joe", "Whiskey Joe or Little Joe")]
)
def test_a_doubtful_name_is_never_guessed(typed, advice):
    with pytest.raises(Refusal, match=advice):
        Words(typed).pick(NAMES, "character")


@pytest.mark.parametrize("name", ["", "  ", "x" * 61, "a\x1b[2Jb", "a\u202eb", "\u200b\u200d"])
def test_a_name_that_cannot_be_shown_is_refused(name):
    with pytest.raises(Refusal):
        checked_name(name)


@given(strategies.text(strategies.sampled_from("ab ,'\"“”\\é李"), min_size=1, max_size=12).filter(str.strip))
def test_any_name_survives_quoting(text):
    name = checked_name(text)
    words = Words(f"{quote(name)} vs {quote(name)}")
    assert (words.new_name("name"), words.take("vs"), words.pick([name], "name")) == (name, True, name)


@pytest.mark.parametrize("typed", ["x", "1.5", "11", "-1", "9" * 5000, ""])
def test_a_bad_number_is_refused_with_its_range(typed):
    with pytest.raises(Refusal, match="from 0 to 10"):
        Words(typed).number("count", 0, 10)


@pytest.mark.parametrize("unseen", "\u200b\u200c\u200d\u200e\u2060\ufeff\u00ad\u3164\U000e0041", ids=ascii)
def test_an_unseen_character_is_no_part_of_a_name(unseen):
    for pasted in (f"{unseen}Lucky Larry", f"Luc{unseen}ky Larry", f"Lucky {unseen} Larry{unseen}"):
        assert checked_name(pasted) == Words(pasted).new_name("name") == "Lucky Larry"
        assert find(pasted, NAMES) == Words(pasted).pick(NAMES, "character") == "Lucky Larry"


@pytest.mark.parametrize(
    "name",
    [
        "علی\u200cرضا",
        "क्\u200dष",
        "അവന്\u200d",
        "👩🏽\u200d🚀 Ada",
        "❤\ufe0f\u200d🔥",
        "🏴\U000e0067\U000e0062\U000e007f",
    ],
    ids=ascii,
)
def test_a_script_or_an_emoji_keeps_its_joiners(name):
    assert checked_name(f"\u200d{name}\u200b") == name


@pytest.mark.parametrize(
    ("first", "second", "alike"),
    [
        ("Ann", "Ann\ufe0f", True),
        ("Ann", "\u0410nn", True),
        ("Борис", "Бориc", True),
        ("علیرضا", "علی\u200cرضا", True),
        ("Вера", "Bepa", False),
        ("👩\u200d🚀", "👩🚀", False),
    ],
    ids=ascii,
)
def test_names_that_look_alike_are_one_name(first, second, alike):
    assert (find(second, [first]) == first) == alike


def test_twins_in_an_older_campaign_can_each_be_named():
    twins = ("Ann", "Ann\u200b")
    assert tuple(Words(quote(name)).pick(twins, "character") for name in twins) == twins


@pytest.mark.parametrize(
    ("typed", "path"),
    [
        (r"My\ Game.toml", "My Game.toml"),
        (r"/home/bo/Bo\'s\ Game\ \(2\).toml ", "/home/bo/Bo's Game (2).toml"),
        (r"~/a\,b.toml", "~/a,b.toml"),
        ("'/home/bo/My Game.toml'", "/home/bo/My Game.toml"),
        ("file:///home/bo/Zo%C3%AB%20Game.toml", "/home/bo/Zoë Game.toml"),
        ("file:///C:/My%20Game.toml", "C:/My Game.toml"),
        (r"C:\Games\(old)\My Game.toml", r"C:\Games\(old)\My Game.toml"),
        (r"\\server\.games\a.toml", r"\\server\.games\a.toml"),
    ],
)
def test_a_path_is_read_as_a_terminal_or_a_file_manager_writes_it(typed, path):
    assert Words(typed).path() == path


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("my cast.toml", ("my cast.toml", "")),
        ("my cast.toml Encoding windows-1250", ("my cast.toml", "windows-1250")),
        ('"my cast.toml" encoding cp932', ("my cast.toml", "cp932")),
        ('"about encoding x.toml"', ("about encoding x.toml", "")),
    ],
)
def test_an_encoding_may_follow_a_file(typed, found):
    assert Words(typed).path_and_encoding() == found
