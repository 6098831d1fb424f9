"""The one line that says what the table is waiting for."""

from typing import TYPE_CHECKING

from game.round import Phase
from game.view import Thrower
from game.wording import listed
from ui.window.keys import CORRECT_KEYS, LOCK_KEYS, Key
from ui.window.table.choosers import WAYS_TO_CHOOSE

if TYPE_CHECKING:
    from ui.window.app import App


def caption(app: "App", *, spoken: bool = False) -> str:
    """Spoken, it also names the keys that the screen shows elsewhere."""
    conductor, view, keymap = app.conductor, app.referee.view, app.desk.keymap
    go = keymap.label(Key.GO)
    if conductor.round and conductor.phase is Phase.UNREAD:
        missing = conductor.round.missing
        sides = {side for p in conductor.round.pairings for side in (0, 1) if p[side].name in missing}
        keys = " and ".join(" ".join(keymap.shape_labels(CORRECT_KEYS, side)) for side in sorted(sides))
        return f"{conductor.why_unread} Nothing is lost.\n{go} throws again; {keys} enter what you saw."
    if conductor.round:
        words = conductor.round.countdown.words
        return (
            f"Throw on “{words[-1].rstrip('!').lower()}”."
            if conductor.round.watched
            else "Everyone is locked."
        )
    revealing = app.table.controls.revealing and not spoken
    remarks = f"{conductor.remarks}\n" if revealing and conductor.remarks else ""
    if view.prompt:
        offers = app.table.controls.offers().items()
        answers = "".join(f"  {keymap.label(key)}: {item.label}." for key, item in offers)
        return (
            remarks
            + view.prompt
            + (answers if (app.theme.large_text or app.desk.settings.chroma) and not spoken else "")
        )
    story = "Tell what happened. " if revealing else ""
    if not conductor.seating.pairings:
        return remarks + ("Tell how it ends." if view.verdict else story or "Choose what happens next.")
    if app.camera.starting and conductor.seating.numbers:
        return f"{story}{app.camera.message}"
    if waiting := conductor.waiting_for:
        if not spoken and not revealing:
            return f"Waiting for {listed(waiting)} to lock a throw."
        if not spoken and len(waiting) > 2:
            return f"{remarks}{story}Then lock the next throws."
        throwers = [(side, p[side]) for p in conductor.seating.pairings for side in (0, 1)]
        ways = " ".join(_how_to_lock(app, t, side, spoken) for side, t in throwers if t.name in waiting)
        return f"{remarks}{story}\n{ways}".strip()
    if conductor.script:
        return f"{remarks}{story}The video goes on to its next throw."
    fists = conductor.seating.numbers and app.desk.settings.hands_free and not conductor.scripted
    return f"{remarks}{story}{'Hold up your fists, or press' if fists else 'Press'} {go} to count down."


def _how_to_lock(app: "App", thrower: Thrower, side: int, spoken: bool) -> str:
    ways = WAYS_TO_CHOOSE.get(thrower.input) or app.desk.keymap.shape_labels(LOCK_KEYS, side)
    if spoken:
        choices = (f"{ways[shape.position]} for {thrower.labels[shape.position]}" for shape in thrower.live)
        return f"{thrower.name}: {', '.join(choices)}."
    how = f"by {thrower.input}" if thrower.input in WAYS_TO_CHOOSE else f"with {' '.join(ways)}"
    return f"{thrower.name} locks {how}."
