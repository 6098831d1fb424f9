"""The page for speech."""

from game.core.nodes import Node, menu
from ui.window.pages.choices import choice, list_of
from ui.window.shell.shell import Shell

_MODES = {"auto": "with a screen reader", "on": "on", "off": "off"}
_RATES: dict[int | None, str] = {
    None: "the voice's own",
    **{percent: f"{percent}%" for percent in range(10, 101, 10)},
}


def speech(app: Shell, state: object) -> Node:
    talk = app.devices.speech
    items = [
        choice(app, "Speech", "speech", _MODES, "F3 anywhere"),
        choice(app, "How much is said", "brief_speech", {False: "everything", True: "names and results"}),
    ]
    if talk.voice and talk.voice.is_reader:
        return menu("Speech", items, ["Your screen reader speaks, at its own rate and in its own voice."])
    items.append(list_of(app, "Rate", "speech_rate", _RATES))
    items.append(
        list_of(app, "Voice", "voice", {"": "the system's own", **{name: name for name in talk.voice_names}})
    )
    shared = "Your screen reader reads the controls. This voice gives the announcements."
    return menu("Speech", items, [shared] if talk.voice and talk.voice.reader else [])


def toggle_speech(app: Shell) -> None:
    if app.devices.speech.mode == "on":
        app.tell("Speech is off.")
        app.devices.change(speech="off")
    else:
        app.devices.change(speech="on")
        app.tell("Speech is on.")
        app.say(app.screen.introduction())
