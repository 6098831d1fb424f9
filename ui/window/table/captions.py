"""The one line that says what the table is waiting for."""

from game.core.prose import agreeing, listed
from game.core.view import Thrower
from ui.window.shell.keys import CORRECT_KEYS, LOCK_KEYS, Key
from ui.window.shell.shell import Shell
from ui.window.table.choosers import WAYS_TO_CHOOSE
from ui.window.table.controls import Controls

_MOST_NAMED = 3


def caption(controls: Controls, *, spoken: bool = False) -> str:
    """Spoken, it also names the keys that the screen shows elsewhere."""
    app, now, view = controls.app, controls.app.referee.round, controls.app.referee.view
    if now.under_way:
        return _in_a_round(app)
    revealing = now.revealing and not spoken
    invitation = "" if view.describer or (view.result and view.result.narration) else "Tell what happened."
    void = all(result.void for result in view.reveal)
    story = "" if not revealing else "Nothing is lost." if void else invitation
    if view.prompt:
        line = _question(controls, spoken)
    elif not now.pairings:
        line = "Tell how it ends." if view.verdict and invitation else story or "Choose what happens next."
    else:
        line = f"{story}\n{_before_a_round(app, revealing)}".strip()
    return "\n".join(filter(None, (now.remarks if revealing else "", "" if spoken else now.notice, line)))


def how_to_throw(app: Shell) -> str:
    """In full, where the caption has room for only a part."""
    sharing: dict[str, list[Thrower]] = {}
    now = app.referee.round
    for thrower in (each for each in now.throwers if each.name in now.waiting_for):
        side = int(any(thrower is second for _, second in now.pairings))
        keys = " ".join(app.devices.keymap.shape_labels(LOCK_KEYS, side))
        how = f"by {thrower.input}" if thrower.input in WAYS_TO_CHOOSE else f"with {keys}"
        sharing.setdefault(how, []).append(thrower)
    locks = (
        f"{listed([each.name for each in who])} {agreeing('locks', len(who) > 1 or who[0].plural)} {how}."
        for how, who in sharing.items()
    )
    return " ".join(locks) or _how_to_count(app)


def _in_a_round(app: Shell) -> str:
    keymap, now = app.devices.keymap, app.referee.round
    if now.busy and now.notice:
        return now.notice
    if now.countdown:
        last_word = now.countdown.words[-1].rstrip("!").lower()
        return f"Throw on “{last_word}”." if now.watched or now.waiting_for else "Everyone is locked."
    keys = " and ".join(
        " ".join(keymap.shape_labels(CORRECT_KEYS, side)) for side in (0, 1) if now.unread_on(side)
    )
    if not (now.trouble or now.guesses):
        return f"{now.notice}\n{keys} enter what you saw."
    again = "Count and throw again" if now.listening_to else f"{keymap.label(Key.GO)} throws again"
    first = f"{keymap.label(Key.ACCEPT)} accepts that." if now.guesses else "Nothing is lost."
    return f"{now.notice}\n{first}\n{again}; {keys} enter what you saw."


def _question(controls: Controls, spoken: bool) -> str:
    """With its answers, where the key bar does not show them."""
    app = controls.app
    answers = [f"{app.devices.keymap.label(key)}: {offer.name}." for key, offer in controls.offers().items()]
    unshown = app.devices.settings.chroma and not spoken
    return "  ".join([app.referee.view.prompt, *(answers if unshown else [])])


def _before_a_round(app: Shell, revealing: bool) -> str:
    waiting = app.referee.round.waiting_for
    if app.camera.starting and app.watch.seating.numbers:
        return app.camera.message
    if revealing and len(waiting) > 2:
        return ""
    if waiting and not revealing:
        named = waiting if len(waiting) <= _MOST_NAMED else (*waiting[:2], f"{len(waiting) - 2} more")
        return f"Waiting for {listed(named)} to lock a throw."
    return how_to_throw(app)


def _how_to_count(app: Shell) -> str:
    now = app.referee.round
    if app.watch.script:
        return "The video goes on to its next throw."
    if now.listening_to and not app.watch.scripted:
        return "Count for yourselves: pump together, and throw."
    in_the_room = set(now.watched) - set(now.at_own_camera)
    fists = in_the_room and app.devices.settings.hands_free and not app.watch.scripted
    if app.devices.settings.switches != "off":  # the switch's user has no Space, or steps with it
        return "Hold up your fists, or choose Count down." if fists else "Choose Count down."
    press = "Hold up your fists, or press" if fists else "Press"
    return f"{press} {app.devices.keymap.label(Key.GO)} to count down."
