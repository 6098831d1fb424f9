"""What a file that is dropped on the window does."""

from pathlib import Path

from game.core.errors import Refusal
from game.core.nodes import Ask, Do, Run, Then, button, menu, numbered
from game.core.words import quote
from game.kit import pictures
from game.kit.cast import Load
from game.story.intents import BeginStory, LoadHandout
from ui.window.shell.shell import Shell


def drop(app: Shell, file: str) -> None:
    """A page that asks for such a file gets it. Otherwise a picture is shown, and an adventure offered."""
    path = Path(file)
    suffix = path.suffix.lower()
    asks = (control.action for control in app.screen.buttons if isinstance(control.action, Ask))
    if ask := next((each for each in asks if suffix in each.files and not each.initial), None):
        app.perform(ask.answer(quote(file)))
    elif suffix in pictures.SUFFIXES:
        app.perform(Run(LoadHandout(file)))
    elif suffix in (".zip", ".toml"):
        choices = [button("Begin it as an adventure", Run(BeginStory(file)))]
        if suffix == ".toml":
            choices.append(button("Load its genres and characters", Run(Load(file))))
        app.show(lambda state: menu(path.name, numbered([*choices, button("Leave it", Do(then=Then.BACK))])))
    else:
        raise Refusal(f"{path.name} is of no use here. Drop a picture, or an adventure's .zip or .toml file.")
