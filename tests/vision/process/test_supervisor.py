import os
import signal
import subprocess
import sys
import time
from dataclasses import replace
from itertools import islice

import cv2
import numpy as np
import psutil
import pytest

from game.core.observations import Reason
from tests.conftest import ROOT
from tests.vision.stream_server import StreamServer, still
from vision.capture.recording import Recording
from vision.capture.source import Source
from vision.core.seats import grid
from vision.core.status import Condition
from vision.process import supervisor as supervisor_module
from vision.process.supervisor import CameraSupervisor

PATIENCE_S = 90  # only a failing test waits this long


@pytest.fixture
def watch():
    watchers = []

    def start(source, takes_held=False):
        watchers.append(CameraSupervisor(source, [replace(s, takes_held=takes_held) for s in grid(2, 1)]))
        return watchers[-1]

    yield start
    for supervisor in watchers:
        supervisor.close()


def until(supervisor, done):
    readings, deadline_s = [], time.perf_counter() + PATIENCE_S
    while not done(readings):
        assert time.perf_counter() < deadline_s, supervisor.status
        readings += supervisor.poll()
        time.sleep(0.005)
    return readings


def becomes(supervisor, condition):
    return until(supervisor, lambda _: supervisor.status.condition is condition)


def answer(supervisor):
    [reading] = until(supervisor, bool)
    return reading


def shapes(reading):
    return [call.gesture or call.reason for call in reading.calls.values()]


UNSEEN = [Reason.NO_PICTURE] * 2


@pytest.fixture(scope="module")
def two_papers(samples, tmp_path_factory):
    """Three seconds of the practice, in which both hands land as paper at 1.5 s."""
    path = str(tmp_path_factory.mktemp("clip") / "papers.avi")
    writer = cv2.VideoWriter(path, cv2.CAP_FFMPEG, cv2.VideoWriter.fourcc(*"MJPG"), 30, (640, 360))
    for frame in islice(Recording(samples / "practice.mp4").frames(lambda time_s: time_s >= 9.5), 90):
        writer.write(cv2.resize(frame.bgr, (640, 360)))
    writer.release()
    return path


def test_a_file_is_read_on_its_own_clock_and_the_clock_outlives_it(watch, two_papers):
    supervisor = watch(Source(two_papers, quarter_turns=2, lead_in_s=2, speed=50))
    assert supervisor.clock_s() == -2
    supervisor.expect(0.2)
    supervisor.cancel()
    supervisor.expect(1.5, [1])
    reading = answer(supervisor)
    assert (reading.beat_s, list(reading.calls), shapes(reading)) == (1.5, [1], ["paper"])

    assert becomes(supervisor, Condition.ENDED) == []
    picture = supervisor.picture()
    upright = np.frombuffer(picture.rgb, np.uint8).reshape(360, 640, 3)[::-1, ::-1, ::-1]
    assert cv2.absdiff(upright.copy(), still(two_papers, 2.9)).mean() < 8
    supervisor.expect(supervisor.clock_s() + 2)
    assert shapes(answer(supervisor)) == UNSEEN
    assert supervisor.sightings == {}


def test_a_crashed_or_stalled_process_costs_one_throw_and_a_loop_goes_on(watch, two_papers, monkeypatch):
    monkeypatch.setattr(supervisor_module, "RETRY_DELAYS_S", (0,))
    supervisor = watch(Source(two_papers, loop=True, speed=50))
    supervisor.expect(1.5)
    until(supervisor, lambda _: supervisor.picture())
    psutil.Process(supervisor.pid).kill()
    assert shapes(answer(supervisor)) == UNSEEN
    assert "restarting" in supervisor.status.message

    until(supervisor, lambda _: supervisor.clock_s() > 2)
    stalled = psutil.Process(supervisor.pid)
    stalled.suspend()
    with monkeypatch.context() as patch:
        patch.setattr(supervisor_module, "SILENCE_S", 0.2)
        until(supervisor, lambda _: supervisor.pid != stalled.pid)

    supervisor.expect(3 + 1.5)
    assert shapes(answer(supervisor)) == ["paper", "paper"]
    last = psutil.Process(supervisor.pid)
    supervisor.close()
    assert not psutil.wait_procs([stalled, last], PATIENCE_S)[1]


def test_a_stream_that_freezes_stalls_and_is_cut_never_gives_a_call_and_comes_back(watch, samples):
    fists, papers = still(samples / "practice.mp4", 7.5), still(samples / "practice.mp4", 11.5)
    camera = StreamServer().start()
    camera.show(fists)
    supervisor = watch(Source(camera.url), takes_held=True)  # the stream shows still pictures

    def throw_with(fault):
        becomes(supervisor, Condition.LIVE)
        supervisor.expect(supervisor.clock_s() + 1)
        fault()
        return shapes(answer(supervisor))

    try:
        assert throw_with(camera.freeze) == UNSEEN, "a picture frozen on the fists is not two rocks"
        becomes(supervisor, Condition.FROZEN)
        assert supervisor.status.size_wh == (640, 360)
        camera.show(np.zeros_like(fists))
        becomes(supervisor, Condition.BLACK)

        camera.show(fists)
        assert throw_with(camera.stall) == UNSEEN
        until(supervisor, lambda _: supervisor.status.condition in (Condition.FROZEN, Condition.LOST))

        camera.show(fists)
        assert throw_with(camera.cut) == UNSEEN
        becomes(supervisor, Condition.LOST)
        assert "keys" in supervisor.status.message

        camera.show(papers)
        camera.start()
        # A loaded machine can itself drop a throw's frames, which must give no call, never a wrong one.
        tries = (throw_with(lambda: None) for _ in range(10))
        assert next(called for called in tries if not set(called) & set(Reason)) == ["paper", "paper"]
    finally:
        camera.cut()


PARENT = """
import sys, time
from vision.capture.source import Source
from vision.process.supervisor import CameraSupervisor
supervisor = CameraSupervisor(Source("no such camera"), ())
while supervisor.status.condition != "no_camera":
    supervisor.poll()
    time.sleep(0.01)
print(supervisor.pid, sorted({"cv2", "numpy", "mediapipe"} & set(sys.modules)), flush=True)
time.sleep(600)
"""


def test_the_parent_stays_light_and_its_child_ignores_ctrl_c_but_dies_with_it():
    with subprocess.Popen(
        [sys.executable, "-c", PARENT], cwd=ROOT, stdout=subprocess.PIPE, text=True, encoding="utf-8"
    ) as parent:
        try:
            pid, heavy = parent.stdout.readline().split(maxsplit=1)
            child = psutil.Process(int(pid))
            if os.name == "posix":  # Windows cannot send it to one process
                child.send_signal(signal.SIGINT)
            time.sleep(0.3)
            assert (child.is_running(), heavy.strip()) == (True, "[]")
        finally:
            parent.kill()
    deadline_s = time.perf_counter() + PATIENCE_S
    with pytest.raises(psutil.NoSuchProcess):
        while time.perf_counter() < deadline_s:
            if child.status() == psutil.STATUS_ZOMBIE:  # a container may have nobody to reap it
                raise psutil.NoSuchProcess(child.pid)
            time.sleep(0.05)


def test_frames_come_at_their_own_size_only_while_asked_for(watch):
    supervisor = watch(Source(str(ROOT / "sample_videos" / "duel.mp4")))
    supervisor.roll(True)
    until(supervisor, lambda _: supervisor.jpeg and supervisor.picture())
    assert cv2.imdecode(np.frombuffer(supervisor.jpeg, np.uint8), cv2.IMREAD_COLOR).shape == (720, 1280, 3)
    assert supervisor.picture().size_wh == (960, 540)
    supervisor.roll(False)
    assert supervisor.jpeg is None
