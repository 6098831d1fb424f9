import pytest

from game.core.events import Event, Who
from game.core.intents import AT_THE_TABLE
from game.core.nodes import Run
from game.core.phrasing import as_typed, worded
from game.text.parser import parse
from tests.game.playing import playing

FIGHT = ("hero Ann 2/2/1", "foe Imp 1/1/1", "conflict Ann vs Imp")
CAST = ("game diceless", "hero Garth premade fighter")
QUESTIONS = (
    (*FIGHT, *["throw r r"] * 5),
    (*FIGHT, "rule exhausted_throw forfeit", "set Ann 1/0/1", "throw p r"),
    (*FIGHT, "set Ann 0/0/0"),
    ("hero Ann 2/2/1", "night won"),
    (*CAST, "act Garth difficulty 0", "throw r r"),
    (*CAST, "act Garth difficulty 9"),
    (*CAST, "harm Garth wounded 3", "a day passes"),
    (*CAST, "harm Garth drained 3"),
)


class Met(Event, frozen=True):
    phrase, phrase_of_many = "{names:and} waits{place:? at {place}}.", "{names:and} meet{place:? at {place}}."
    names: tuple[Who, ...]
    place: str = ""


def test_an_event_is_worded_from_its_facts_and_a_name_is_never_a_format():
    assert worded(Met(("{Ann}", "Bo", "Cy"), "?{0}")) == "{Ann}, Bo and Cy meet at ?{0}."


def test_being_many_is_a_fact_and_no_matter_of_spelling():
    assert worded(Met(("Mephistopheles",))) == "Mephistopheles waits."
    assert worded(Met(("Sheep",)), plural=["Sheep"]) == "Sheep meet."


@pytest.mark.parametrize("lines", QUESTIONS)
def test_each_answer_that_the_console_offers_means_what_its_button_does(lines):
    referee = playing(*lines)
    intents = [each.action.intent for each in referee.offers(AT_THE_TABLE) if isinstance(each.action, Run)]
    typed = [as_typed(intent, referee.table.ruleset.commands) for intent in intents]
    assert referee.view.prompt and typed
    assert [parse(referee, AT_THE_TABLE, line)[0] for line in typed] == intents
