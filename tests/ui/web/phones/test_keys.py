import shutil
from contextlib import closing, suppress
from pathlib import Path

import pytest

from game.core.errors import Refusal
from tests.conftest import ROOT
from tests.game.playing import playing
from tests.ui.web.phones.laptop import DUEL, PARTY
from ui.host.host import Host
from ui.web.phones.keys import MOST_KEYS_EACH, Keyring, digest_of, first_formats_file
from ui.web.phones.service import PhoneService

HERE = Path(__file__).parent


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


@pytest.mark.parametrize("name", ["GM", "gm"])
def test_a_hero_who_is_renamed_gm_does_not_make_their_player_the_gm(serve, name):
    laptop = serve(*PARTY, "foe Assassin 1/1/1 hidden")
    key = laptop.invite("Ada")
    with suppress(Refusal):
        laptop.run(f"rename Ada to {name}")
    for _ in range(2):
        me = laptop.ask(key, "/me")
        assert (me.json["role"], b"Assassin" in me.body) == ("player", False)
        assert laptop.command(key, "notes").status in (403, 422)
        laptop.run("undo")


def test_a_key_plays_all_of_its_persons_characters_and_never_a_foe(serve):
    laptop = serve(*PARTY, "player Sam plays Ada")
    key = laptop.invite("Ada")
    laptop.run("player Sam plays Ada, Bo")
    assert plays(laptop, key) == ["Ada", "Bo"]
    laptop.run("player GM plays Ada", "remove Bo", "foe Sam 1/1/1")
    assert plays(laptop, key) == []


def test_minding_somebodys_hero_does_not_give_them_your_seat(serve):
    laptop = serve(*PARTY, "conflict Bo vs Ogre")
    ada, bo = laptop.invite("Ada"), laptop.invite("Bo")
    laptop.run("player Bo plays Bo, Ada", "lock Bo rock")
    assert laptop.ask(ada, "/me").json["state"]["locks"] == {}
    assert laptop.command(ada, "lock Bo paper").status == 403
    laptop.run("uninvite Ada")
    assert (plays(laptop, ada), plays(laptop, bo)) == (401, ["Ada", "Bo"])
    laptop.run("hero Cy 2/2/1", "player Bo plays Bo, Ada, Cy")
    with pytest.raises(Refusal, match="uninvite Bo"):
        laptop.run("uninvite Cy")


def test_someone_who_leaves_the_table_has_no_phone_unless_that_is_undone(serve, phone):
    laptop = serve(*PARTY, "player Sam plays Ada")
    sam = phone(laptop, "Sam")
    laptop.run("player Sam leaves")
    assert (plays(laptop, *sam.keys), "state" in sam.look()) == (401, False)
    laptop.run("undo")
    assert sam.look()["me"]["characters"] == ["Ada"]
    assert "state" not in sam.tap("Leave the table", "Leave")
    assert (plays(laptop, *sam.keys), plays(laptop, laptop.invite("Ada"))) == (401, ["Ada"])


def test_a_rename_in_one_game_leaves_the_phone_its_hero_in_the_other(serve):
    laptop = serve(*PARTY, "game diceless", "hero Ada premade fighter")
    key = laptop.invite("Ada")
    laptop.run("rename Ada to Bea")
    assert plays(laptop, key) == ["Bea"]
    laptop.run("game rps")
    assert plays(laptop, key) == ["Ada"]


def test_keys_go_with_a_campaign_and_not_with_its_files_name(serve, tmp_path):
    laptop = serve(*PARTY, path=(path := tmp_path / "night.throwdown"))
    gm, ada = laptop.invite("gm"), laptop.invite("Ada")
    laptop.close()
    kept = path.rename(tmp_path / "night (kept).throwdown")
    assert plays(serve(path=kept), ada) == ["Ada"]
    assert plays(serve(*PARTY, path=path), gm) == 401


def test_the_gms_screen_outlasts_a_restart_and_is_given_up_with_phones_off(serve, tmp_path):
    laptop = serve(*PARTY, path=(path := tmp_path / "night.throwdown"))
    laptop.ask(gm := laptop.invite("gm"), "/me")
    laptop.close()
    with closing(playing(path=path)) as referee:
        PhoneService(Host(referee), print)
        assert referee.gm_screen
        referee.run("uninvite gm")
        assert not referee.gm_screen
    assert plays(serve(path=path), gm) == 401


@pytest.mark.parametrize("name", ["Ogre", "Nobody"])
def test_only_a_hero_or_the_gm_can_be_invited(serve, name):
    with pytest.raises(Refusal, match="no hero called"):
        serve(*PARTY).invite(name)


def test_one_key_too_many_ends_that_persons_oldest():
    keyring = Keyring(None)
    other, *keys = [keyring.issue("Bo"), *(keyring.issue("Ada") for _ in range(MOST_KEYS_EACH + 1))]
    assert list(keyring.holders) == [digest_of(key) for key in (other, *keys[1:])]


def test_opening_the_editor_gives_the_gm_no_screen_and_costs_their_phone_no_key(serve):
    laptop = serve(*PARTY)
    key = laptop.invite("gm")
    link, _, editors = laptop.do(lambda: laptop.door.gms_link_here("/editor/")).partition("#")
    assert link == f"http://127.0.0.1:{laptop.port}/editor/"
    assert (laptop.ask(editors, "/editor/leaf").status, laptop.referee.gm_screen) == (200, False)
    for _ in range(MOST_KEYS_EACH):
        assert plays(laptop, key) == []
        laptop.do(laptop.door.gms_link_here)


def with_old_keys(path):
    (old := first_formats_file(path)).parent.mkdir(parents=True)
    shutil.copy(HERE / "keys-v1.json", old)
    return old


@pytest.mark.parametrize(("version", "hero"), [(1, "Zoë"), (2, "Vega")])
def test_phones_of_an_older_campaign_keep_their_seats(serve, tmp_path, version, hero):
    path = tmp_path / "night.throwdown"
    shutil.copy(ROOT / "tests" / "game" / "kept" / f"campaign-v{version}.throwdown", path)
    old = with_old_keys(path)
    old.write_bytes(written := old.read_bytes().replace(b"Ada", hero.encode()))
    for _ in range(2):
        with closing(serve(path=path)) as laptop:
            assert plays(laptop, "a sample key, for Ada") == [hero]
            assert laptop.do(lambda: laptop.door.is_invited("GM") and laptop.referee.gm_screen)
    assert old.with_suffix(".format-1.json").read_bytes() == written


def test_an_older_campaigns_keys_do_not_open_a_new_one_of_its_name(serve, tmp_path):
    with_old_keys(path := tmp_path / "night.throwdown")
    assert plays(serve(*DUEL, path=path), "a sample key, for Ada") == 401


def test_the_second_format_opens():
    assert Keyring(HERE / "keys-v2.json").holders[digest_of("a sample key, for Ada")] == "5f0c1d9e7a3b2c48"


@pytest.mark.parametrize(("text", "cause"), [("{", "damaged"), ('{"version": 3}', "newer")])
def test_a_file_that_cannot_be_read_is_named_and_left_alone(tmp_path, text, cause):
    (path := tmp_path / "keys.json").write_text(text, encoding="utf-8")
    with pytest.raises(Refusal, match=cause):
        Keyring(path)
    assert path.read_text(encoding="utf-8") == text
