import configparser
import shlex
import sys
import sysconfig
from pathlib import Path

import pytest
from PIL import Image

from game.core.errors import Refusal
from ui.cli.launcher import launcher


@pytest.fixture
def program(tmp_path, monkeypatch):
    """Installed for a user with a space in their name, whose desktop and menu are under `tmp_path`."""
    import pyshortcuts

    path = tmp_path / "Zoe Smith" / f"throwdown-window{sysconfig.get_config_var('EXE')}"
    path.parent.mkdir()
    path.touch(0o755)
    monkeypatch.setattr(sysconfig, "get_path", lambda name: str(path.parent))
    system = sys.modules[pyshortcuts.make_shortcut.__module__]
    monkeypatch.setattr(system, "get_desktop", lambda public: str(tmp_path / "desktop"))
    monkeypatch.setattr(system, "get_startmenu", lambda public: str(tmp_path / "menu"))
    if sys.platform == "win32":  # Wine insists on the icon's number in its file, which Windows takes as 0
        module = sys.modules["pyshortcuts.shortcut"]
        describe = module.shortcut

        def numbered(*arguments, **options):
            shortcut = describe(*arguments, **options)
            return shortcut._replace(icon=f"{shortcut.icon},0")

        monkeypatch.setattr(module, "shortcut", numbered)
    return path


def command_and_icon(shortcut):
    if shortcut.suffix == ".lnk":
        import pythoncom
        from win32com.shell import shell

        link = pythoncom.CoCreateInstance(
            shell.CLSID_ShellLink, None, pythoncom.CLSCTX_ALL, shell.IID_IShellLink
        )
        link.QueryInterface(pythoncom.IID_IPersistFile).Load(str(shortcut))
        return [link.GetPath(0)[0], *link.GetArguments().split()], link.GetIconLocation()[0]
    if shortcut.suffix == ".app":
        script = (shortcut / "Contents/MacOS/Throwdown").read_text(encoding="utf-8")
        return shlex.split(shlex.split(script)[-3]), shortcut / "Contents/Resources/Throwdown.icns"
    entry = configparser.ConfigParser()
    entry.read(shortcut, encoding="utf-8")
    return shlex.split(entry["Desktop Entry"]["Exec"]), entry["Desktop Entry"]["Icon"]


def test_the_icon_runs_the_installed_program_and_can_be_removed(program, tmp_path, capsys):
    launcher(keyboard=True)
    (shortcut,) = (tmp_path / "desktop").iterdir()
    (path, *arguments), icon = command_and_icon(shortcut)
    assert (Path(path), arguments) == (program, ["play", "--keyboard"])
    with Image.open(icon) as picture:
        assert picture.width >= 256
    assert f"Added {shortcut}" in capsys.readouterr().out
    launcher(remove=True)
    assert list(tmp_path.glob("*/Throwdown.*")) == []


def test_a_desktop_that_cannot_be_written_is_named(program, tmp_path):
    (tmp_path / "desktop").touch()
    with pytest.raises(Refusal, match="desktop"):
        launcher()
