"""What the first release answered to scripts, it still answers. Keys and help lines may be added."""

import json

import pytest

from tests.release import recording
from tests.ui.cli.running import THROWDOWN

FIGHTER = "Strong Upper Body +1, Angry +1, Whoop-Ass +1, longsword -1, Tall -1, Strong Willed +1"
REWORDED = {
    "act NAME|party difficulty": "act NAME difficulty",
    '\\"nonsense\\". Did you mean scene?': '\\"nonsense\\". Type help to list them.',  # a new command
    # A pair who joined a melee were given the sums of the first pair.
    "Karl: shield +1, Angry +1, sword -1, Tall -1, Old -1, Encumbered -1: total -2. "
    f"Brigand: {FIGHTER}: total 2.": f"Garth: {FIGHTER}, Luck +1: total 3. Thug: Base +3: total 3.",
    ", overlay-hide, overlay-show, overlay-toggle": "",  # new buttons
    "Give a shape for": "Give one shape each for",  # of one thrower
    "Rat and Ogre throw ": "Rat and Ogre throws ",
    "(duels, pooled, rotate, together)": "(duels, pooled, rotate)",  # a new choice of a house rule
}


def as_far_as(old, new):
    """`new`, without the keys that `old` lacks."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: as_far_as(value, new[key]) for key, value in old.items() if key in new}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return list(map(as_far_as, old, new))
    return new


def as_released(answers):
    """With the few sentences that have been reworded put back."""
    text = json.dumps(answers, ensure_ascii=False)
    for now, then in REWORDED.items():
        text = text.replace(now, then)
    return json.loads(text)


def without_new_verbs(old, new):
    verbs = {line.partition(":")[0] for line in old}
    return [
        line
        for line in new
        if not (verb := line.partition(": ")[0]).isalpha() or verb[0].isupper() or verb in verbs
    ]


@pytest.mark.parametrize("game", recording.GAMES)
def test_json_lines(game):
    answers = as_released(recording.console(THROWDOWN, game, "--json"))
    for line, old, new in zip(recording.script(game), recording.recorded(game)["json"], answers, strict=True):
        if line == "help":
            new["text"] = "\n".join(without_new_verbs(old["text"].splitlines(), new["text"].splitlines()))
        if old.get("text", "").startswith(("The GM has bid.", "Redone: bid")):
            old["state"]["prompt"] = ""  # it offered to skip a throw that the hidden bid could swing
        assert as_far_as(old, new) == old, line
        assert list(new.get("state", {}).get("characters", ())) == list(
            old.get("state", {}).get("characters", ())
        )


@pytest.mark.parametrize("game", recording.GAMES)
def test_plain_lines(game):
    old = recording.recorded(game)["text"]
    if "Redone: bid (hidden)" in old:  # the same offer to skip
        del old[old.index("Redone: bid (hidden)") + 1 : old.index("The Difficulty is 4.")]
    assert without_new_verbs(old, as_released(recording.console(THROWDOWN, game))) == old


def test_routes():
    answers = as_released(recording.routes(THROWDOWN))
    for line, old, new in zip(recording.script("routes"), recording.recorded("routes"), answers, strict=True):
        assert as_far_as(old, new) == old, line
