"""What a reveal means is decided once, in the view."""

import pytest

from tests.game.playing import playing

HEROES = ("Ann", "Bo", "Cy", "Dee", "Ed")
PARTY = (*(f"hero {name} 2/2/1" for name in HEROES), "foe Ogre 9/9/9", "conflict party vs Ogre together")
ACTING = ("game diceless", "hero Ann premade fighter")


@pytest.mark.parametrize(
    ("shapes", "headline", "tone"),
    [
        ("p p p p p r", "Everyone beats Ogre", "good"),
        ("p p p s r r", "3 of 5 beat Ogre", "good"),
        ("p s s s s r", "Ogre beats 4 of 5", "bad"),
        ("s s s s s r", "Ogre beats everyone", "bad"),
        ("p s r r r r", "Ann beats Ogre. Ogre beats Bo", "even"),
    ],
)
def test_a_party_gets_a_short_headline_and_a_line_each(shapes, headline, tone):
    result = playing(*PARTY, f"throw {shapes}").view.result
    assert (result.headline, result.tone) == (headline, tone)
    assert [name in pair.outcome for name, pair in zip(HEROES, result.pairs, strict=True)] == [True] * 5


@pytest.mark.parametrize(
    ("lines", "sounds"),
    [
        ((*ACTING, "act Ann difficulty 4", "throw s r"), ["reveal"]),
        (
            ("hero Ann 2/2/1", "foe Imp 0/0/1", "conflict Ann vs Imp", "throw r s"),
            ["reveal", "break", "victory"],
        ),
        (("hero Ann 2/2/1", "foe Imp 1/1/1", "conflict Ann vs Imp", "concede Ann"), ["defeat"]),
    ],
    ids=["a failed action", "a won conflict", "a concession"],
)
def test_only_a_win_sounds_like_one(lines, sounds):
    result = playing(*lines).view.result
    assert ([each.cue for each in result.sounds], result.triumph) == (sounds, "victory" in sounds)
