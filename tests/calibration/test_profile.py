import json
from pathlib import Path

import pytest

from calibration.profile import PlayerSeat, Profile, load_profile, save_profile
from game.core.errors import Refusal
from vision.core.seats import PictureBox, grid

SAMPLE = Path(__file__).with_name("camera-v1.json")
TEXT = SAMPLE.read_text(encoding="utf-8")


def test_version_1_opens_and_saves_again(tmp_path):
    profile = load_profile(SAMPLE)
    assert (profile.source().name, profile.quarter_turns, profile.lag_s) == ("Brio", 2, 0.12)
    assert profile.reader_seats()[0].box == PictureBox(0, 0, 0.4, 1)
    assert profile.reader_seats()[0].taught["paper"] == [[0.9, 0.8]]
    (path := tmp_path / "camera.json").write_bytes(SAMPLE.read_bytes())
    for _ in range(2):
        save_profile(path, profile)
    assert load_profile(path) == profile
    assert (tmp_path / "camera.json.v1").read_bytes() == SAMPLE.read_bytes()


def test_version_2_opens():
    profile = load_profile(SAMPLE.with_name("camera-v2.json"))
    assert profile.reader_seats()[0].habits == {"paper": [[0.7, 0.8]]}
    assert (profile.seats[0].spot, profile.seats[1].spot) == ((0.2, 0.6), (0.75, 0.5))


def test_seats_and_ways_follow_a_rename_there_and_back():
    before = load_profile(SAMPLE.with_name("camera-v2.json"))
    renamed = before.following({"p1": "Bo"})
    assert (renamed.seats[0].player, renamed.ways_of("Bo")) == ("Bo", before.ways_of("Ann"))
    assert renamed.following({"p1": "Ann"}) == before


def test_another_party_finds_last_weeks_seats_free():
    assert load_profile(SAMPLE).among(["Ann"]).seats_for(["Ann", "Imp"]) == [0, 1]


def test_a_seat_keeps_its_lag_and_a_player_their_held_shapes(tmp_path):
    profile = load_profile(SAMPLE.with_name("camera-v1-guest.json"))
    assert [(seat.lag_s, seat.takes_held) for seat in profile.reader_seats()] == [(0, True), (0.7, False)]
    moved = profile.claimed(1, "Ann")
    assert [(seat.lag_s, seat.takes_held) for seat in moved.reader_seats()] == [(0, False), (0.7, True)]
    save_profile(tmp_path / "camera.json", moved)
    assert load_profile(tmp_path / "camera.json") == moved


def test_no_file_is_two_halves(tmp_path):
    assert load_profile(tmp_path / "camera.json").reader_seats() == grid(2, 1)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_as_notepad_saves_it(tmp_path, encoding):
    (tmp_path / "camera.json").write_text(
        TEXT.replace(",", ",\r\n").replace("0.12", '"0.12"'), encoding=encoding
    )
    assert load_profile(tmp_path / "camera.json") == load_profile(SAMPLE)


def test_a_newer_file_is_refused_and_left_alone(tmp_path):
    path = tmp_path / "camera.json"
    path.write_text('{"version": 3}', encoding="utf-8")
    for attempt in (lambda: load_profile(path), lambda: save_profile(path, Profile())):
        with pytest.raises(Refusal, match="newer"):
            attempt()
    assert path.read_text(encoding="utf-8") == '{"version": 3}'


@pytest.mark.parametrize(
    "text",
    [
        "",
        "[]",
        TEXT[:90],
        TEXT.replace("0.4,1.0]", "0.0,1.0]"),
        TEXT.replace("0.12", "12"),
        TEXT.replace('"rock":[[0.1,0.2]],', ""),
        json.dumps({"version": 1, "seats": []}),
    ],
)
def test_a_damaged_file_is_refused_and_kept_when_replaced(tmp_path, text):
    path = tmp_path / "camera.json"
    path.write_text(text, encoding="utf-8")
    with pytest.raises(Refusal, match="damaged"):
        load_profile(path)
    save_profile(path, Profile())
    assert load_profile(path) == Profile()
    assert (tmp_path / "camera.json.damaged").read_text(encoding="utf-8") == text


def test_a_failed_save_leaves_the_old_file(tmp_path, monkeypatch):
    def full_disk(_handle):
        raise OSError(28, "No space left on device")

    save_profile(tmp_path / "camera.json", Profile("old"))
    monkeypatch.setattr("os.fsync", full_disk)
    with pytest.raises(Refusal, match="No space"):
        save_profile(tmp_path / "camera.json", Profile("new"))
    assert [load_profile(path).camera for path in tmp_path.iterdir()] == ["old"]


@pytest.mark.parametrize(
    ("players", "mirror", "names", "seats"),
    [
        (["", ""], True, ["Larry", "Joe"], [1, 0]),
        (["", ""], False, ["Larry", "Joe"], [0, 1]),
        (["", ""], False, ["Larry", "Joe", "Kate"], [0, 1, None]),
        (["", "larry ", "Kate"], False, ["Joe", "LARRY"], [0, 1]),
        (["GM", "Larry", ""], False, ["Larry", "Goblin"], [1, 0]),
        (["GM", ""], False, ["Larry", "Goblin"], [1, 0]),
        (["gm", "Kate"], False, ["Orc", "Goblin"], [None, 0]),
        (["Larry", "Kate"], False, ["Larry", "Larry"], [0, None]),
    ],
)
def test_who_sits_where(players, mirror, names, seats):
    row = tuple(PlayerSeat(seat.box, name) for seat, name in zip(grid(len(players), 1), players, strict=True))
    assert Profile(mirror=mirror, seats=row).seats_for(names) == seats


def test_a_player_who_changes_seats_brings_their_shapes():
    before = load_profile(SAMPLE)
    after = before.claimed(1, "zoë")
    assert [seat.player for seat in after.seats] == ["", "zoë"]
    assert [seat.taught for seat in after.reader_seats()] == [{}, before.reader_seats()[0].taught]
    assert [seat.player for seat in before.claimed(0, "GM").seats] == ["GM", "GM"]
