"""Errors that players see. Each message names the cause and the cure."""


class Refusal(Exception):
    """An intent or a file was refused, and nothing changed."""


class Forbidden(Refusal):
    """It is not this actor's to do."""


class Unmatched(Refusal):
    """A typed name fits nothing, or several things. The message may suggest some."""


class Overrulable(Refusal):
    """A rule stands in the way, and would not if the GM sent the same intent with `overrule`."""
