"""Two evenings that differ only in secrets send a player the very same bytes."""

import pytest

from tests.ui.web.phones.handset import walk

QUESTIONS = (
    "state",
    "log 99",
    "stats",
    "help",
    "odds",
    "sheet Assassin",
    "sheet Asasin",
    "lock Assassin rock",
)
# Each step is one line, or one for each evening. An empty line is a step that one evening does not have.
RPS = (
    *("hero Ada 2/2/1", "hero Bo 1/2/2", "foe Ogre 2/2/2", "conflict Bo vs Ogre"),
    ("foe Assassin 3/3/3 hidden", ""),
    ("lock Bo rock", "lock Bo paper"),
    ("set Assassin full 1/2/3", "foe Dragon 9/9/9 hidden"),
    ("lock Ogre scissors", "lock Ogre rock"),
    ("note The butler did it", ""),
    *("end", "conflict Ada vs Ogre"),
    ("lock Ogre paper", "lock Ogre rock"),
    ("remove Assassin", "rename Dragon to Wyrm"),
    "count",
)
DICELESS = (
    *("game diceless", "hero Ada premade fighter", "hero Bo premade fighter", "foe Thug total 2"),
    ("foe Assassin premade fighter hidden", ""),
    *("adventure start", "melee Ada vs Thug"),
    ("bid 2", "bid 1"),
    ("", "foe Dragon total 9 hidden"),
    ("lock Thug rock", "lock Thug scissors"),
    ("bid 0", "bid 2"),
    "count",
)


def sent_to(name, steps, evening, serve, phone):
    lines = [step if isinstance(step, str) else step[evening] for step in steps]
    laptop = serve(*lines[:2])
    phone(laptop, "gm")
    page, answers = phone(laptop, name), []
    for line in lines[2:]:
        if line:
            laptop.run(line)
        leading_on = [part["id"] for part in walk(page.look()["page"]) if part.get("leads_on")]
        for control in leading_on if name != "gm" else ():
            page.press(control)
            page.look()
            page.tap("home")
        answers.append(laptop.ask(page.keys[0], "/me").body)
    laptop.run("say A pause")
    for question in QUESTIONS:
        answer = laptop.command(page.keys[0], question)
        answers.append(
            (answer.status, [each for each in answer.headers.items() if each[0] != "Date"], answer.body)
        )
    return page.heard, answers


@pytest.mark.parametrize("steps", [RPS, DICELESS], ids=["rps", "diceless"])
def test_a_player_is_sent_the_same_bytes_whatever_the_secrets(steps, serve, phone):
    first, second = (sent_to("Ada", steps, evening, serve, phone) for evening in (0, 1))
    assert first == second
    assert len(first[0]) > 6


@pytest.mark.parametrize("steps", [RPS, DICELESS], ids=["rps", "diceless"])
def test_the_gm_is_sent_the_secrets(steps, serve, phone):
    heard, _ = sent_to("gm", steps, 0, serve, phone)
    assert b"Assassin" in b"".join(heard)
