"""Frames as a page sends them, through the real camera process, at a table with no webcam."""

from contextlib import closing

import cv2
import pytest

from calibration.profile import Profile
from game.referee.round_phases import Phase
from tests.conftest import ROOT
from tests.game.playing import playing
from tests.ui.web.overlay.serving import until
from ui.host.browser_cameras import FILMED_S, GONE_S, BrowserCameras
from ui.host.called_hands import CalledHands
from ui.host.camera import Camera
from ui.host.host import Host
from vision.capture.recording import Recording

BEAT_S = 3.0  # in duel.mp4, where paper meets scissors


class Evening:
    def __init__(self):
        self.referee = playing("hero Ann 2/2/1", "hero Bo 2/2/1", "conflict Ann vs Bo")
        self.host, camera = Host(self.referee, self.referee.clock), Camera(Profile())
        self.cameras = BrowserCameras(self.host, camera, CalledHands(self.referee, camera))
        self.film = {"Ann": [], "Bo": []}
        video = Recording(ROOT / "sample_videos" / "duel.mp4")
        for frame in video.frames(lambda at_s: at_s >= BEAT_S + FILMED_S[0]):
            if frame.time_s > BEAT_S + FILMED_S[1]:
                break
            small = cv2.resize(frame.bgr, (520, 292), interpolation=cv2.INTER_AREA)
            for name, half in (("Ann", small[:, :260]), ("Bo", small[:, 260:])):
                jpeg = cv2.imencode(".jpg", half, (cv2.IMWRITE_JPEG_QUALITY, 50))[1].tobytes()
                self.film[name].append((frame.time_s - BEAT_S, jpeg))

    def until(self, done):
        until(done, self.host.step)

    def switch_on(self):
        for name in self.film:
            self.cameras.switch(name, on=True)
        self.until(lambda: len(self.referee.round.at_own_camera) == 2)

    def count(self):
        self.switch_on()
        self.referee.run("count")
        self.wait(2.2)

    def wait(self, seconds):
        self.referee.clock.now_s += seconds
        self.host.step()

    def send(self, name, frames, last=False, page="first"):
        return self.cameras.receive(name, self.cameras.panel(name).count.take, page, frames, last)

    @property
    def shapes(self):
        return [side.gesture for result in self.referee.view.reveal for side in result.sides]

    def close(self):
        self.cameras.close()


@pytest.fixture(scope="module")
def running():
    with closing(Evening()) as evening:
        yield evening


@pytest.fixture
def evening(running):
    yield running
    running.referee.run("conflict Ann vs Bo")


def test_a_slow_link_that_resends_delays_the_reveal_and_changes_no_call(evening):
    evening.count()
    evening.send("Ann", evening.film["Ann"], last=True)
    evening.until(lambda: not evening.cameras.panel("Ann").count)
    for end in (10, 30):  # each batch starts from the first frame again
        evening.send("Bo", evening.film["Bo"][:end])
        evening.wait(GONE_S - 1)
    assert not evening.send("Bo", evening.film["Ann"], page="second")
    assert (evening.shapes, evening.cameras.freeze_frames) == ([], {})
    evening.send("Bo", evening.film["Bo"], last=True)
    evening.until(lambda: evening.shapes)
    assert (evening.shapes, list(evening.cameras.freeze_frames)) == (["paper", "scissors"], ["Ann", "Bo"])


def test_a_page_that_drops_out_on_the_pump_costs_nothing_and_can_tap(evening):
    evening.count()
    evening.send("Ann", evening.film["Ann"], last=True)
    evening.until(lambda: not evening.cameras.panel("Ann").count)
    evening.send("Bo", evening.film["Bo"][:40])
    evening.wait(GONE_S + 1)
    now = evening.referee.round
    assert (now.phase, now.notice) == (Phase.UNREAD, "The camera gave no picture of Bo's hand.")
    evening.referee.run("lock Bo rock")
    evening.cameras.switch("Ann", on=True)
    evening.host.step()
    evening.referee.run("count")
    evening.wait(2.2)
    evening.send("Ann", evening.film["Ann"], last=True)
    evening.until(lambda: evening.shapes)
    assert evening.shapes == ["paper", "rock"]


@pytest.mark.parametrize(
    ("broken", "said"), [(False, "That was read as paper."), (True, "No picture arrived.")]
)
def test_a_try_is_answered_to_its_thrower_and_is_no_throw(evening, broken, said):
    evening.cameras.switch("Ann", on=True)
    evening.until(lambda: evening.cameras.panel("Ann").ready)
    evening.cameras.try_out("Ann")
    evening.send(
        "Ann", [(at_s, jpeg[:200] if broken else jpeg) for at_s, jpeg in evening.film["Ann"]], last=True
    )
    evening.until(lambda: not evening.cameras.panel("Ann").count)
    assert evening.cameras.panel("Ann").said.startswith(said)
    assert (evening.cameras.panel("Bo").said, evening.shapes) == ("", [])
