import pytest

from game.core.events import Kind
from game.core.intents import AT_THE_TABLE
from game.core.nodes import Run
from game.core.phrasebook import Phrasebook, as_typed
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


def test_an_event_carries_its_facts_and_a_name_is_never_a_format():
    say = Phrasebook({Kind.NOTE: {"met": "{names:and} met{place:? at {place}}."}})
    event = say("met", names=["{Ann}", "Bo", "Cy"], place="?{0}")
    assert (event.text, event.what, event.facts["place"]) == ("{Ann}, Bo and Cy met at ?{0}.", "met", "?{0}")
    assert say("met", names=["Ann"], place="").text == "Ann met."


@pytest.mark.parametrize("lines", QUESTIONS)
def test_each_answer_that_the_console_offers_means_what_its_button_does(lines):
    referee = playing(*lines)
    intents = [each.action.intent for each in referee.offers(AT_THE_TABLE) if isinstance(each.action, Run)]
    typed = [as_typed(intent, referee.table.ruleset.commands) for intent in intents]
    assert referee.view.prompt and typed
    assert [parse(referee, AT_THE_TABLE, line)[0] for line in typed] == intents
