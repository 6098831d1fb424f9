"""The first screen. Its first choice is the quickest way to a throw."""

from functools import partial

from pygame import Rect, Surface

from game.core.gestures import Gesture
from game.core.intents import AT_THE_TABLE
from game.core.nodes import Node, Open, Run, button, menu
from game.core.prose import listed
from game.core.view import Input
from game.pages import shared
from game.play import adventure
from game.play.intents import SetInput
from game.referee.intents import Recap
from ui.host.settings import Settings
from ui.window.drawing import art, canvas
from ui.window.drawing.theme import Type
from ui.window.drawing.widgets import draw_title
from ui.window.pages import lobby, menus, settings_menus
from ui.window.screens.menu_screen import MenuScreen
from ui.window.shell.shell import Leaving, Shell, doing

_TAGLINE = "Count down together. Throw real hands.\nTell the story."
_SWITCH_OFFER = "Using a switch? Hold it, or press it five times."


class StartScreen(MenuScreen):
    def __init__(self, app: Shell) -> None:
        super().__init__(app, partial(_page, app, app.devices.settings))

    def draw(self, surface: Surface, area: Rect) -> None:
        theme, colours = self.app.theme, self.app.theme.colours
        if theme.large_text:
            self.draw_choices(surface, draw_title(theme, self.page.name, surface, area))
            return
        half = area.width // 2
        fills = (colours.sides[0], colours.good, colours.sides[1])
        hands = [
            art.hand_on_disc(shape, theme.px(150), fill) for shape, fill in zip(Gesture, fills, strict=True)
        ]
        name = canvas.text(theme, self.page.name, Type.POSTER)
        tagline = canvas.text(theme, _TAGLINE, Type.BODY, colours.muted, half, canvas.CENTRE)
        poster = canvas.stack([canvas.row(hands, theme.margin), name, tagline], theme.gap, canvas.CENTRE)
        surface.blit(poster, poster.get_rect(center=(area.left + half // 2, area.centery)))
        choices = Rect(area.left + half + theme.margin, 0, half - 2 * theme.margin, 0)
        choices.height = min(area.height, theme.px(theme.text_scale * (52 * len(self._whole.controls) + 140)))
        choices.centery = area.centery
        self.draw_choices(surface, choices)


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
    app.perform(Run(Recap()))


def _first(names: list[str]) -> str:
    return names[0] if names else ""


def _page(app: Shell, at_launch: Settings, state: object) -> Node:
    def watch_demo() -> None:
        app.leaving = Leaving.DEMO

    camera, campaign = app.camera, app.referee.info
    by = "Ready-made characters" if camera.live or camera.starting else "By keyboard"
    resume = doing("Continue", partial(_continue, app, at_launch), campaign.name)
    quick = button("Quick start", Run(menus.quick_start(app, app.referee.view.game)), by)
    titles = listed([adventure.shipped(game).name for game in adventure.SHIPPED], "or")
    items = (
        resume if campaign.steps else quick,
        button("Play an adventure", Open(partial(shared.adventures, app.referee)), titles),
        button("Choose a game", Open(partial(shared.games, app.referee, partial(menus.quick_start, app)))),
        button("Campaigns", Open(partial(menus.campaigns, app))),
        button("Access and settings", Open(partial(settings_menus.access, app)), "F3 turns speech on or off"),
        menus.camera_button(app),
        lobby.lobby_button(app),
        doing("Watch the demo", watch_demo, "A rendered duel"),
        menus.quit_button(),
    )
    ready = f"{camera.supervisor.status.name} is ready." if camera.supervisor else "Playing without a camera."
    offer = [] if app.devices.settings.switches == "scan" else [_SWITCH_OFFER]
    return menu("Throwdown", items, (camera.message or ready, *offer))
