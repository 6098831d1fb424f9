"""The story's part of a view, and what a page's nodes can stand for in telling it."""

from msgspec import Struct


class Picture(Struct, frozen=True):
    """One of the campaign's, to be shown whole. As a node's subject, it is drawn above the node's name."""

    id: str
    caption: str = ""


class Describer(Struct, frozen=True):
    """Whose turn it is to say what the throw on show looked like. Play does not wait for them."""

    name: str  # of a character
    person: str  # who plays them
    cue: str  # the attribute or trait that decided it
    text: str  # the whole invitation, for the table
    text_for_them: str  # the same, for their own phone


class StoryLine(Struct, frozen=True):
    """A line that somebody added to the story."""

    number: int
    text: str
    speaker: str = ""  # a player's hero, or nobody for the GM


class Ending(Struct, frozen=True):
    """An adventure's last moment, on show until play goes on."""

    title: str
    text: str  # to read aloud
    picture: str = ""


class Transfer(Struct, frozen=True):
    """As a node's subject: a file that passes between a browser and the table. Only pages can offer one."""

    route: str
    accept: str = ""  # what the browser's picker offers to send; empty if the file comes from the table
