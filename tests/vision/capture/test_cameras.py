"""The system's list of cameras, and macOS itself, are stood in for."""

import sys
from types import SimpleNamespace

import cv2
import pytest

from vision.capture import backends, cameras
from vision.core.errors import VisionError
from vision.core.status import Condition


def connect(monkeypatch, **by_backend):
    listed = {
        getattr(cv2, f"CAP_{backend.upper()}"): [
            SimpleNamespace(index=index, name=name, path=name) for index, name in names.items()
        ]
        for backend, names in by_backend.items()
    }
    monkeypatch.setattr(backends, "offered", lambda: tuple(by_backend))
    monkeypatch.setattr(cameras, "enumerate_cameras", listed.get)


@pytest.fixture
def plugged_in(monkeypatch):
    connect(monkeypatch, v4l2={4: "Brio", 0: "Brio 500", 2: "Brio"})


@pytest.mark.parametrize(("name", "number"), [("", 0), ("4", 4), ("brio", 2), ("Brio (2)", 4), ("o 5", 0)])
def test_a_camera_is_found_by_number_or_name(plugged_in, name, number):
    assert cameras.find_camera(name).number == number


def test_a_missing_camera_lists_the_others(plugged_in):
    with pytest.raises(VisionError, match=r"no camera 1.*0 \(Brio 500\), 2 \(Brio\)"):
        cameras.find_camera("1")


def test_windows_finds_the_virtual_camera_that_only_directshow_has(monkeypatch):
    connect(monkeypatch, msmf={0: "Webcam"}, dshow={0: "OBS Virtual Camera", 1: "Webcam"})
    opened = []
    monkeypatch.setattr(cv2, "VideoCapture", lambda *how: opened.append(how) or SimpleNamespace(set=max))
    for name in ("", "obs", "1"):
        cameras.open_camera(cameras.find_camera(name))
    assert opened == [(0, cv2.CAP_MSMF), (0, cv2.CAP_DSHOW), (0, cv2.CAP_DSHOW)]
    assert [camera.name for camera in cameras.list_cameras("dshow")] == ["OBS Virtual Camera", "Webcam"]


def on_a_mac(monkeypatch, *, lid_closed=False, permission=3):
    transports = {"iPhone": b"othr", "OBS": b"virt", "Brio": b"usb ", "FaceTime": b"bltn"}

    def device(name):
        return SimpleNamespace(
            isContinuityCamera=lambda: name == "iPhone",
            isSuspended=lambda: lid_closed and name == "FaceTime",
            transportType=lambda: int.from_bytes(transports[name]),
        )

    devices = SimpleNamespace(
        deviceWithUniqueID_=device, authorizationStatusForMediaType_=lambda _: permission
    )
    monkeypatch.setitem(
        sys.modules, "AVFoundation", SimpleNamespace(AVCaptureDevice=devices, AVMediaTypeVideo="")
    )
    connect(monkeypatch, avfoundation=dict(enumerate(transports)))


@pytest.mark.parametrize(
    ("lid_closed", "numbers"), [(False, [3, 2, 1, 0]), (True, [2, 1, 0, 3])], ids=["open", "closed"]
)
def test_a_mac_prefers_its_own_camera_to_a_nearby_phone(monkeypatch, lid_closed, numbers):
    on_a_mac(monkeypatch, lid_closed=lid_closed)
    assert [camera.number for camera in cameras.list_cameras()] == numbers
    assert (cameras.find_camera("").index, cameras.find_camera("0").name) == (numbers[0], "iPhone")


@pytest.mark.parametrize(
    ("permission", "condition", "cure"),
    [
        (0, Condition.NOT_ALLOWED, "Choose Allow"),
        (1, Condition.NOT_ALLOWED, "administrator"),
        (2, Condition.NOT_ALLOWED, "Privacy & Security"),
        (3, Condition.BUSY, "Close the program"),
    ],
)
def test_a_mac_tells_a_question_from_a_refusal_and_a_busy_camera(monkeypatch, permission, condition, cure):
    on_a_mac(monkeypatch, permission=permission)
    found, message = cameras.why_refused(cameras.find_camera(""))
    assert found is condition
    assert cure in message
