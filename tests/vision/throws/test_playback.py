from types import SimpleNamespace

import pytest

from vision.throws import playback


def test_a_camera_gives_no_frame_early_and_drops_those_that_were_replaced(monkeypatch):
    clock = SimpleNamespace(now_s=50.0)
    clock.perf_counter = lambda: clock.now_s
    clock.sleep = lambda span_s: setattr(clock, "now_s", clock.now_s + span_s)
    monkeypatch.setattr(playback, "time", clock)
    pace = playback.CameraPace(fps=10)
    assert pace.wait_for(0.0) and pace.wait_for(0.1)
    assert pace.elapsed_s() == pytest.approx(0.1)
    clock.sleep(0.25)
    assert [pace.wait_for(time_s) for time_s in (0.2, 0.3, 0.4)] == [False, True, True]
    assert pace.elapsed_s() == pytest.approx(0.4)
