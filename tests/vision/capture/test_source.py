import pytest

from vision.capture.source import Source, SourceKind
from vision.core.errors import VisionError


@pytest.mark.parametrize(
    ("name", "kind", "label"),
    [
        ("", SourceKind.CAMERA, "The camera"),
        ("2", SourceKind.CAMERA, "Camera 2"),
        ("USB2.0 HD UVC WebCam", SourceKind.CAMERA, "USB2.0 HD UVC WebCam"),
        ("Cam A/V Link 4.0", SourceKind.CAMERA, "Cam A/V Link 4.0"),
        ("/dev/video2", SourceKind.CAMERA, "/dev/video2"),
        ("films/duel.MOV", SourceKind.FILE, "duel.MOV"),
        ("file:///films/my%20duel.mp4", SourceKind.FILE, "my duel.mp4"),
        ("rtsp://me:p@ss@127.0.0.1:8554/live?token=secret", SourceKind.STREAM, "127.0.0.1:8554"),
    ],
)
def test_kinds_and_labels(name, kind, label):
    assert (Source(name).kind, Source(name).label) == (kind, label)


@pytest.mark.parametrize(
    ("name", "complaint"),
    [("gone.mp4", "There is no file"), (__file__, "not a video"), ("97", "no camera 97")],
)
def test_check(name, complaint):
    with pytest.raises(VisionError, match=complaint):
        Source(name).check()
