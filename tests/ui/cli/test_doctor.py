import json
import threading

from typer.testing import CliRunner

from ui.cli import doctor
from ui.cli.main import command_line


def test_every_topic_is_reported_and_every_problem_has_a_cure(home, samples, monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "absent")
    monkeypatch.setattr(doctor, "RIVALS", {"pytest": "pygame-ce"})
    monkeypatch.setattr(doctor, "TIMED_LOOKS", 1)
    home.mkdir()
    (home / "camera.json").write_text("{", encoding="utf-8")
    result = CliRunner().invoke(command_line(), ["doctor", "--json", "--source", str(samples / "duel.mp4")])
    assert result.exit_code == 0, result.exception
    lines = [json.loads(line) for line in result.stdout.splitlines()]
    last = {line["topic"]: line for line in lines}
    assert list(last) == ["Versions", "Storage", "Cameras", "Sound", "Speech", "Reading"]
    assert "Uninstall both" in last["Versions"]["cure"]
    assert "throwdown calibrate" in last["Storage"]["cure"]
    assert "30 frames a second" in last["Cameras"]["text"]
    assert "speakers" in last["Sound"]["cure"]
    assert "ms a frame" in last["Reading"]["text"]
    assert [line["ok"] for line in lines] == [not line["cure"] for line in lines]


def test_the_voice_is_opened_on_the_main_thread_and_a_stuck_one_is_given_up(monkeypatch):
    given_up, threads = threading.Event(), []

    def stuck(system_voice):
        threads.append(threading.current_thread())
        assert given_up.wait(60)

    monkeypatch.setattr(doctor, "open_voice", stuck)
    monkeypatch.setattr(doctor, "VOICE_PATIENCE_S", 0.01)
    monkeypatch.setattr(doctor.os, "_exit", lambda status: given_up.set())
    assert doctor._voice_name() == ""
    assert threads == [threading.current_thread()]
