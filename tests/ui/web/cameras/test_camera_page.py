"""The camera's page in real Chromium, with its built-in test picture. A stand-in plays the reader."""

import io
import shutil
from contextlib import closing

import pytest
from PIL import Image
from playwright.sync_api import expect, sync_playwright

from calibration.profile import Profile
from game.core.gestures import Gesture
from game.core.observations import Reason
from tests.ui.web.overlay.serving import until
from tests.ui.web.phones.laptop import DUEL, Laptop
from ui.host.browser_cameras import FILMED_S, BrowserCameras
from ui.host.called_hands import CalledHands
from ui.host.camera import Camera
from ui.web.cameras.routes import CameraRoutes
from ui.web.phones.service import PhoneService
from vision.core.calls import Call, RgbImage
from vision.process.messages import FootageRead

_FLAGS = ["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
_FLAGS += ["--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream"]
_NOTE_THE_MARK = """() => new MutationObserver(() => {
    window.marked ||= document.querySelector(".camera-count.shown .sending")?.textContent;
}).observe(document.body, { subtree: true, attributes: true })"""


class CallsPaper:
    can_read = True

    def __init__(self):
        self.frames, self._answers = [], []

    def read(self, footage):
        self.frames += footage.jpegs
        if footage.last or any(at_s > 0 for at_s, _ in footage.jpegs):
            call = Call(Gesture.PAPER, 1.0, Reason.SETTLED, RgbImage((2, 2), bytes(12)))
            self._answers.append(FootageRead(footage.take, call))

    def take_footage_read(self):
        taken, self._answers = self._answers, []
        return taken


@pytest.fixture
def reader():
    return CallsPaper()


@pytest.fixture
def laptop(reader, monkeypatch):
    def start(service, real=PhoneService.start):
        camera, host = Camera(Profile()), service._host
        camera.supervisor = reader
        service.extensions.append(
            CameraRoutes(BrowserCameras(host, camera, CalledHands(host.referee, camera)))
        )
        return real(service)

    monkeypatch.setattr(PhoneService, "start", start)
    with closing(Laptop(*DUEL, "lock Ogre rock")) as opened:
        yield opened


def test_a_page_counts_films_only_round_the_beat_and_shows_the_freeze_frame(laptop, reader):
    if not (chromium := shutil.which("chromium") or shutil.which("google-chrome")):
        pytest.skip("Chromium is not installed, so no page can be opened")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=_FLAGS)
        page = browser.new_page(viewport={"width": 390, "height": 720})
        page.goto(laptop.run("invite Ada").link)
        page.get_by_text("Throw at my camera").click()
        until(lambda: laptop.round.at_own_camera == ("Ada",))
        expect(page.get_by_role("button", name="Try a throw")).to_be_enabled()
        trying, dock = (page.locator(each).bounding_box() for each in ("[data-camera=try]", "#bottom"))
        assert 0 < trying["y"] < dock["y"] - trying["height"]
        page.evaluate(_NOTE_THE_MARK)
        assert reader.frames == []
        laptop.run("count")
        laptop.wait(1)
        expect(page.locator(".camera-hands img[src]")).to_have_count(1)
        assert laptop.view.reveal[0].sides[0].gesture is Gesture.PAPER
        assert page.evaluate("marked") == "Sending to the table"
        expect(page.locator(".sending")).to_have_count(0)
        page.get_by_text("Camera off").click()
        until(lambda: not laptop.round.own_cameras)
    assert reader.frames
    for at_s, jpeg in reader.frames:
        assert FILMED_S[0] <= at_s <= FILMED_S[1]
        assert Image.open(io.BytesIO(jpeg)).size == (320, 240)


@pytest.mark.parametrize("body", [b"", b"[]", b'{"take": 1, "page": "", "frames": [[0, "not base64!"]]}'])
def test_frames_need_a_key_and_the_right_form(laptop, reader, body):
    assert laptop.ask("no key", "/camera/frames", body).status == 401
    assert "Reload the page" in laptop.ask(laptop.invite("Ada"), "/camera/frames", body).body.decode()


def test_frames_that_nobody_asked_for_are_dropped_and_no_hand_is_given_before_a_reveal(laptop, reader):
    key, batch = laptop.invite("Bo"), b'{"take": 1, "page": "", "frames": [[0, "AAAA"]]}'
    assert laptop.ask(laptop.invite("Ada"), "/camera/state", b'{"on": true}').status == 200
    until(lambda: laptop.round.at_own_camera)
    laptop.run("count")
    assert (laptop.ask(key, "/camera/frames", batch).json, reader.frames) == ({"more": False}, [])
    assert b"not on show" in laptop.ask(key, "/camera/hand?name=Ada").body
