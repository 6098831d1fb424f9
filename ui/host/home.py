"""Where settings, profiles and campaigns are kept."""

import os
from pathlib import Path

import platformdirs


def home() -> Path:
    """The folder may not exist yet."""
    return Path(os.environ.get("THROWDOWN_HOME") or platformdirs.user_data_dir("throwdown", appauthor=False))
