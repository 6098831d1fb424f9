"""The first screen of a game night: who is here, under the quickest way to a throw."""

from functools import partial

from game.adventure import filing
from game.core.intents import AT_THE_TABLE
from game.core.nodes import Node, Open, Run, button
from game.core.prose import listed
from game.core.view import Input
from game.pages import adventures, memories, shared
from game.play.intents import SetInput
from game.story.intents import BeginStory
from ui.host.settings import Settings
from ui.window.pages import lobby, menus, settings_menus
from ui.window.pages.tonight import TonightScreen
from ui.window.shell.shell import Leaving, Shell, doing

_SWITCH_OFFER = "Using a switch? Hold it, or press it five times."


class StartScreen(TonightScreen):
    def __init__(self, app: Shell) -> None:
        super().__init__(app)
        self._at_launch = app.devices.settings
        self._is_new = not app.referee.info.steps

    def ways_on(self) -> list[Node]:
        app, view = self.app, self.app.referee.view
        titles = listed([filing.shipped(game).adventure.name for game in filing.SHIPPED], "or")
        choosing = Open(partial(adventures.chooser, app.referee))
        others = [
            button("Play an adventure", choosing, titles),
            button(
                "Choose a game", Open(partial(shared.games, app.referee, partial(menus.quick_start, app)))
            ),
        ]
        go_on = partial(_continue, app, self._at_launch)
        if not self._is_new:
            return [doing("Continue", go_on, f"{app.referee.info.name}, with this table"), *others]
        heroes = sum(card.hero for card in view.characters.values())
        if not heroes:
            by = "Ready-made characters" if app.camera.live or app.camera.starting else "By keyboard"
            return [button("Quick start", Run(menus.quick_start(app, view.game)), by), *others]
        if view.story or view.pairings or view.game not in filing.SHIPPED:
            return [doing("Go to the table", go_on), *others]
        begin = button("Begin", Run(BeginStory(view.game, heroes)), filing.shipped(view.game).adventure.name)
        return [begin, doing("Go to the table", go_on, "With no adventure"), *others]

    def others(self) -> list[Node]:
        def watch_demo() -> None:
            app.leaving = Leaving.DEMO

        app = self.app
        access = Open(partial(settings_menus.access, app))
        return [
            lobby.editor_button(app),
            button("Campaigns", Open(partial(menus.campaigns, app))),
            button("Access and settings", access, "F3 turns speech on or off"),
            menus.camera_button(app),
            lobby.lobby_button(app),
            doing("Watch the demo", watch_demo, "A rendered duel"),
            menus.quit_button(),
        ]

    def remarks(self) -> list[str]:
        no_camera = [] if self.app.camera.supervisor else ["Playing without a camera."]
        return no_camera + ([] if self.app.devices.settings.switches == "scan" else [_SWITCH_OFFER])


def _continue(app: Shell, at_launch: Settings) -> None:
    """With a quick start's inputs. A table that already has one is left alone, unless it was just set."""
    chosen, view = app.devices.settings, app.referee.view
    heroes = [name for name, card in view.characters.items() if card.hero]
    foes = [name for name in view.characters if name not in heroes]
    me, rival = [each.name for each in view.pairings[0]] if view.pairings else (_first(heroes), _first(foes))
    used = {Input.HAND, *(each.input for each in view.people), *(t.input for t in app.referee.round.throwers)}
    theirs = Input.COMPUTER if chosen.against_computer else Input.HAND
    wishes = (
        (me, Input(chosen.my_input), chosen.my_input != at_launch.my_input),
        (rival, theirs, chosen.against_computer != at_launch.against_computer),
    )
    for name, method, just_set in wishes:
        if name and (just_set or method not in used):
            app.referee.submit(AT_THE_TABLE, SetInput(name, method))
    app.to_table()
    if app.referee.view.throws or app.referee.view.story:
        app.show(partial(memories.previously, app.referee))


def _first(names: list[str]) -> str:
    return names[0] if names else ""
