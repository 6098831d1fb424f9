"""What a click on the table opens: a character's page, a throw told in full, the whole of a long passage."""

from collections.abc import Sequence
from dataclasses import replace

from game.core.nodes import Action, Do, Node, Open, Place, Then, button, menu
from game.core.prose import card_text
from game.core.view import Card, Result
from ui.window.screens.text_screens import ReadingScreen
from ui.window.table import key_bar
from ui.window.table.controls import Controls


def clickable(controls: Controls, node: Node) -> Node:
    return replace(
        node,
        action=_action(controls, node),
        children=tuple(clickable(controls, each) for each in node.children),
    )


def _action(controls: Controls, node: Node) -> Action | None:
    match node.subject:
        case Card():
            return _to_read(_character(controls, node.subject))
        case Result():
            duel = controls.app.referee.view.reveal.index(node.subject)
            return _to_read(
                lambda state: menu(node.name, key_bar.corrections(controls, [duel]), [node.value])
            )
        case str():
            return Do(lambda: controls.app.open(ReadingScreen(controls.app, node.subject)))
        case tuple():
            return Open(lambda state: _cards(controls, node.subject))
    return None


def _to_read(place: Place) -> Open:
    """It was opened to be read, so the Space or Enter that follows must change nothing."""

    def page(state: object) -> Node:
        whole = place(state)
        return replace(whole, children=(button("Back to the table", Do(then=Then.CLOSE)), *whole.children))

    return Open(page)


def _character(controls: Controls, card: Card) -> Place:
    """A side that is several characters summed has a card, but no page of its own."""
    page = controls.app.referee.character_page(card.name)

    def place(state: object) -> Node:
        try:
            return page(state) if page else menu(card.name, (), card=card.name)
        except LookupError:
            return menu(card.name, (), card=card.name)

    return place


def _cards(controls: Controls, cards: Sequence[Card]) -> Node:
    return menu(
        "Also here",
        (button(card.name, _to_read(_character(controls, card)), card_text(card)) for card in cards),
    )
