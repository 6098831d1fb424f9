"""A fault in one step or page must not take the table down."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from game.core.errors import Refusal

log = logging.getLogger("throwdown")


@contextmanager
def contained() -> Iterator[None]:
    """Turns an unexpected error into a refusal, and logs it. The work must have saved nothing yet."""
    try:
        yield
    except Refusal:
        raise
    except Exception as error:
        log.exception("A step was refused after an unexpected error.")
        raise Refusal(
            "Throwdown met a fault, so that was not done and nothing has changed. "
            "Try another way, and send errors.log with a bug report."
        ) from error
