import pytest
from hypothesis import given, strategies

from game.core.errors import Refusal
from game.core.words import Words, checked_name, quote

NAMES = ("Lucky Larry", "Lucky", "O'Brien", "Zoë", 'Jim "Ace" Lee', "Whiskey Joe", "Little Joe")


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("lucky larry", "Lucky Larry"),
        ("LUCKY", "Lucky"),
        ("“Lucky  Larry”", "Lucky Larry"),
        ("'Lucky Larry'", "Lucky Larry"),
        ("larry", "Lucky Larry"),
        ("o’brien", "O'Brien"),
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


@pytest.mark.parametrize("name", ["", "  ", "x" * 61, "a\x1b[2Jb", "a\u202eb"])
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
