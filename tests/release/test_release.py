"""A script that follows the last release's manual gets the same facts under the same keys.

Keys may be added, and sentences reworded.
"""

import pytest

from tests.release import recording
from tests.ui.cli.running import THROWDOWN

# Their values are for people to read, so only their type is promised.
WORDING = {
    *("text", "error", "notice", "title", "prompt", "verdict", "role", "tags"),
    *("headline", "lines", "outcome", "tone", "throw_line", "sums_line"),
}


def differences(old, new, path=""):
    if isinstance(old, dict) and isinstance(new, dict):
        if path.endswith((".characters", ".handicaps")) and list(old) != list(new):
            yield f"{path} had {list(old)}, and has {list(new)}"
        for key, value in old.items():
            if key not in new:
                yield f"{path}.{key} is gone"
            elif key not in WORDING or type(value) is not type(new[key]):
                yield from differences(value, new[key], f"{path}.{key}")
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for place, pair in enumerate(zip(old, new, strict=True)):
            yield from differences(*pair, f"{path}[{place}]")
    elif old != new:
        yield f"{path} was {old!r}, and is {new!r}"


def changed(name, answers):
    lines = zip(recording.script(name), recording.recorded(name), answers, strict=True)
    return [
        f"{n}, {line}: {each}"
        for n, (line, old, new) in enumerate(lines, 1)
        for each in differences(old, new)
    ]


@pytest.mark.parametrize("game", recording.GAMES)
def test_the_consoles_json(game):
    assert changed(game, recording.console(THROWDOWN, game)) == []


def test_the_overlays_routes():
    assert changed("routes", recording.routes(THROWDOWN)) == []


def test_a_lost_key_or_another_fact_is_noticed_and_a_new_key_or_sentence_is_not():
    old = {"text": "Ann wins.", "state": {"winner": "Ann", "throws": 1}}
    new = {"text": "Victory.", "state": {"winner": "Bo", "stakes": ""}}
    assert list(differences(old, new)) == [".state.winner was 'Ann', and is 'Bo'", ".state.throws is gone"]
