import shutil
from pathlib import Path

import pytest

from game.core.errors import Refusal
from tests.ui.web.phones.laptop import DUEL, PARTY
from ui.web.phones.keys import MOST_KEYS_EACH, Keyring, digest_of, file_for

KEPT = Path(__file__).with_name("keys-v1.json")


def plays(laptop, key):
    answer = laptop.ask(key, "/me")
    return answer.json["characters"] if answer.status == 200 else answer.status


def test_keys_are_long_and_differ(serve):
    laptop = serve(*DUEL)
    keys = {laptop.invite("Ada") for _ in range(3)}
    assert len(keys) == 3
    assert min(map(len, keys)) >= 32


def test_a_key_outlasts_a_restart_and_an_ended_one_outlasts_undo(serve, tmp_path):
    laptop = serve(*DUEL, path=(path := tmp_path / "night.throwdown"))
    ada, bo = laptop.invite("Ada"), laptop.invite("Bo")
    laptop.run("say Later", "uninvite Bo", "undo 2")
    assert (plays(laptop, ada), plays(laptop, bo)) == (["Ada"], 401)
    laptop.close()
    laptop = serve(path=path)
    assert (plays(laptop, ada), plays(laptop, bo)) == (["Ada"], 401)


def test_a_key_is_in_no_file_text_or_state(serve, tmp_path):
    laptop = serve(*DUEL, path=tmp_path / "night.throwdown")
    heard = []
    laptop.referee.listeners.append(heard.append)
    reply = laptop.run("invite Ada")
    key = reply.link.partition("#")[2]
    told = [reply.text, reply.view, laptop.run(f"export {tmp_path / 'night.json'}", "log 99"), heard]
    laptop.close()
    files = [path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()]
    assert key not in repr(told)
    assert not any(key.encode() in data for data in files)
    assert any(digest_of(key).encode() in data for data in files)


def test_a_key_is_for_one_campaign(serve, phone, tmp_path):
    laptop = serve(*DUEL, path=tmp_path / "night.throwdown")
    ada = phone(laptop, "Ada")
    laptop.run("campaign new Other", "hero Ada 2/2/1")
    assert plays(laptop, ada.keys[0]) == 401
    assert ada.look() == {"again": True}
    laptop.run("campaign open night")
    assert plays(laptop, ada.keys[0]) == ["Ada"]


def test_a_key_follows_a_rename_and_its_undo(serve):
    laptop = serve(*PARTY)
    key = laptop.invite("Ada")
    laptop.run("rename Ada to Bea", "hero Ada 2/2/1")
    assert plays(laptop, key) == ["Bea"]
    laptop.run("undo 2")
    assert plays(laptop, key) == ["Ada"]
    laptop.run("redo")
    assert plays(laptop, key) == ["Bea"]


def test_a_correction_that_drops_steps_does_not_trouble_a_key_with_no_hero(serve):
    laptop = serve(*DUEL)
    key = laptop.invite("Bo")
    laptop.run("remove Bo", "throw rock rock", "say A pause", "correct Ada paper")
    assert plays(laptop, key) == ["Bo"]


def test_a_key_plays_all_of_its_persons_characters_and_never_a_foe(serve):
    laptop = serve(*PARTY)
    key = laptop.invite("Ada")
    laptop.run("player Sam plays Ada, Bo")
    assert plays(laptop, key) == ["Ada", "Bo"]
    laptop.run("player GM plays Ada")
    assert plays(laptop, key) == []
    laptop.run("undo 2", "remove Ada", "foe Ada 1/1/1")
    assert plays(laptop, key) == []


def test_uninviting_a_person_ends_the_keys_made_for_each_of_their_heroes(serve):
    laptop = serve(*PARTY)
    keys = [laptop.invite("Ada"), laptop.invite("Bo")]
    laptop.run("player Sam plays Ada, Bo", "uninvite Sam")
    assert [plays(laptop, key) for key in keys] == [401, 401]


@pytest.mark.parametrize("name", ["Ogre", "Nobody"])
def test_only_a_hero_or_the_gm_can_be_invited(serve, name):
    with pytest.raises(Refusal, match="no hero called"):
        serve(*PARTY).invite(name)


def test_one_key_too_many_ends_that_persons_oldest():
    keyring = Keyring(None)
    other, *keys = [keyring.issue("Bo"), *(keyring.issue("Ada") for _ in range(MOST_KEYS_EACH + 1))]
    assert list(keyring.holders) == [digest_of(key) for key in (other, *keys[1:])]


def test_the_first_format_opens(serve, tmp_path):
    kept = file_for(path := tmp_path / "night.throwdown")
    kept.parent.mkdir(parents=True)
    shutil.copy(KEPT, kept)
    assert plays(serve(*DUEL, path=path), "a sample key, for Ada") == ["Ada"]


@pytest.mark.parametrize(("text", "cause"), [("{", "damaged"), ('{"version": 2}', "newer")])
def test_a_file_that_cannot_be_read_is_named_and_left_alone(tmp_path, text, cause):
    (path := tmp_path / "keys.json").write_text(text, encoding="utf-8")
    with pytest.raises(Refusal, match=cause):
        Keyring(path)
    assert path.read_text(encoding="utf-8") == text
