"""The one line that says what the table is waiting for."""

from typing import TYPE_CHECKING

from game.core.view import Thrower
from game.core.wording import listed
from game.referee.round import Phase, Round
from ui.window.keys import CORRECT_KEYS, LOCK_KEYS, Key
from ui.window.table.call_wording import timing_remarks
from ui.window.table.choosers import WAYS_TO_CHOOSE

if TYPE_CHECKING:
    from ui.window.app import App


def caption(app: "App", *, spoken: bool = False) -> str:
    """Spoken, it also names the keys that the screen shows elsewhere."""
    if app.conductor.round:
        return _in_a_round(app, app.conductor.round)
    revealing = app.table.controls.revealing and not spoken
    remarks = timing_remarks(app.conductor.calls) if revealing else ""
    view, story = app.referee.view, "Tell what happened." * revealing
    if view.prompt:
        line = _question(app, spoken)
    elif not app.conductor.seating.pairings:
        line = "Tell how it ends." if view.verdict else story or "Choose what happens next."
    else:
        line = f"{story}\n{_before_a_round(app, spoken, revealing)}".strip()
    return f"{remarks}\n{line}".strip()


def _in_a_round(app: "App", current: Round) -> str:
    keymap = app.devices.keymap
    if app.conductor.phase is not Phase.UNREAD:
        last_word = current.countdown.words[-1].rstrip("!").lower()
        return f"Throw on “{last_word}”." if current.watched else "Everyone is locked."
    sides = {side for pairing in current.pairings for side in (0, 1) if pairing[side].name in current.missing}
    keys = " and ".join(" ".join(keymap.shape_labels(CORRECT_KEYS, side)) for side in sorted(sides))
    cure = f"{keymap.label(Key.GO)} throws again; {keys} enter what you saw."
    return f"{app.conductor.why_unread}\nNothing is lost.\n{cure}"


def _question(app: "App", spoken: bool) -> str:
    """With its answers, where the key bar does not show them."""
    offers = app.table.controls.offers().items()
    answers = "".join(f"  {app.devices.keymap.label(key)}: {item.label}." for key, item in offers)
    unshown = (app.theme.large_text or app.devices.settings.chroma) and not spoken
    return app.referee.view.prompt + answers * unshown


def _before_a_round(app: "App", spoken: bool, revealing: bool) -> str:
    conductor, waiting = app.conductor, app.conductor.waiting_for
    if app.camera.starting and conductor.seating.numbers:
        return app.camera.message
    if waiting and not spoken and (not revealing or len(waiting) > 2):
        return f"Waiting for {listed(waiting)} to lock a throw."
    if waiting:
        throwers = [(side, pairing[side]) for pairing in conductor.seating.pairings for side in (0, 1)]
        return " ".join(
            _how_to_lock(app, each, side, spoken) for side, each in throwers if each.name in waiting
        )
    if conductor.script:
        return "The video goes on to its next throw."
    fists = conductor.seating.numbers and app.devices.settings.hands_free and not conductor.scripted
    press = "Hold up your fists, or press" if fists else "Press"
    return f"{press} {app.devices.keymap.label(Key.GO)} to count down."


def _how_to_lock(app: "App", thrower: Thrower, side: int, spoken: bool) -> str:
    ways = WAYS_TO_CHOOSE.get(thrower.input) or app.devices.keymap.shape_labels(LOCK_KEYS, side)
    if spoken:
        choices = (f"{ways[shape.position]} for {thrower.labels[shape.position]}" for shape in thrower.live)
        return f"{thrower.name}: {', '.join(choices)}."
    how = f"by {thrower.input}" if thrower.input in WAYS_TO_CHOOSE else f"with {' '.join(ways)}"
    return f"{thrower.name} locks {how}."
