"""The one error that vision shows to users."""


class VisionError(Exception):
    """A picture, video or camera cannot be used. The message names the cause and the cure."""
