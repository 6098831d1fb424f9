import platform

import pytest

from vision.core.native_libraries import why_unloadable

UNLOADABLE = ImportError("DLL load failed while importing _framework_bindings.\nMore")


@pytest.mark.parametrize(
    ("system", "macos", "error", "cure"),
    [
        ("Windows", "", UNLOADABLE, "Visual C++"),
        ("Windows", "", ModuleNotFoundError("No module named 'cv2'"), "Install Throwdown again"),
        ("Darwin", "14.4.1", UNLOADABLE, "macOS 14.5"),
        ("Darwin", "14.5", UNLOADABLE, "Install Throwdown again"),
        ("Linux", "", UNLOADABLE, "libgl1"),
    ],
)
def test_the_cure_suits_the_system(monkeypatch, system, macos, error, cure):
    monkeypatch.setattr(platform, "system", lambda: system)
    monkeypatch.setattr(platform, "mac_ver", lambda: (macos, (), ""))
    (line,) = why_unloadable(error).splitlines()
    assert cure in line
