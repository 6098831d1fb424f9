"""`throwdown launcher`: an icon that opens the table, so that game night needs no terminal."""

import contextlib
import io
import shutil
import sys
import sysconfig
from pathlib import Path
from typing import Annotated

import typer

from game.core.errors import Refusal
from ui.host.home import home

NAME = "Throwdown"
ICON = Path(__file__).parents[1] / "assets" / "icon.png"
_PROGRAM = "throwdown-window"
_ICON_ENDINGS = {"win32": "ico", "darwin": "icns"}
if sys.platform == "win32":
    from pywintypes import com_error

    _WRITE_ERRORS = (OSError, com_error)  # the shell writes the shortcut
else:
    _WRITE_ERRORS = (OSError,)


def launcher(
    keyboard: Annotated[bool, typer.Option("--keyboard", help="The icon plays without a camera.")] = False,
    remove: Annotated[bool, typer.Option("--remove", help="Take the icon away again.")] = False,
) -> None:
    """Put an icon that opens the table on the desktop and in the system's menu."""
    with contextlib.redirect_stdout(io.StringIO()):  # on Windows it remarks on conda
        import pyshortcuts

    folders = pyshortcuts.get_folders()
    places = [
        Path(each, f"{NAME}.{pyshortcuts.scut_ext}") for each in (folders.desktop, folders.startmenu) if each
    ]
    try:
        if remove:
            print("\n".join(f"Removed {place}" for place in places if _remove(place)) or "There is no icon.")
            return
        pyshortcuts.make_shortcut(
            "play --keyboard" if keyboard else "play",
            executable=_program(),
            name=NAME,
            description="Rock-paper-scissors for role-playing games",
            icon=str(_icon_file()),
            # macOS gives the camera only to an app that may ask for it, which Terminal may.
            terminal=sys.platform == "darwin",
        )
    except _WRITE_ERRORS as error:
        where = " or ".join(str(place.parent) for place in places)
        raise Refusal(f"The icon cannot be changed in {where}. Check that you may write there.") from error
    print("\n".join(f"Added {place}" for place in places))


def _program() -> str:
    """The installed script, as the system's launcher wants it written."""
    path = shutil.which(_PROGRAM, path=sysconfig.get_path("scripts"))
    if path is None:
        raise Refusal(
            f"There is no {_PROGRAM} beside this Python. Install Throwdown again, as the README says."
        )
    return path if sys.platform == "win32" else f'"{path}"'  # pyshortcuts quotes it only on Windows


def _icon_file() -> Path:
    """Kept with the settings, in this system's format, so that it outlasts an upgrade."""
    from PIL import Image

    path = home() / f"icon.{_ICON_ENDINGS.get(sys.platform, 'png')}"
    path.parent.mkdir(parents=True, exist_ok=True)
    with Image.open(ICON) as icon:
        icon.save(path)
    return path


def _remove(place: Path) -> bool:
    if not place.exists():
        return False
    if place.is_dir():  # a Mac's app
        shutil.rmtree(place)
    else:
        place.unlink()
    return True
