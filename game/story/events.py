"""What can happen in the story, and how it is said."""

from game.adventure.progress import Bookmark
from game.core.events import Audience, Event, Kind, Who


class StoryBegan(Event, frozen=True):
    audience = Audience.TABLE
    phrase = "The adventure is {title}."
    title: str


class StoryEnded(Event, frozen=True):
    kind, audience = Kind.STORY, Audience.TABLE
    phrase = "{text}{text:? }So ends {title}."
    title: str
    text: str = ""


class SceneOpened(Event, frozen=True):
    kind, audience = Kind.CONTEST, Audience.TABLE
    phrase = "Scene {number}: {title}."
    number: int
    title: str
    picture: str = ""
    adventure: str = ""


class SceneReworded(Event, frozen=True):
    """How a scene that was edited in play stood when the table left it. The recap tells it so."""

    kind, audience = Kind.RECORD, Audience.TABLE
    phrase = "The recap has the new words of {title}."
    title: str
    text: str
    picture: str

    @classmethod
    def of(cls, here: Bookmark | None) -> "list[SceneReworded]":
        """None, or one."""
        return (
            [cls(here.scene.name, here.scene.text, here.scene.picture)] if here and here.is_reworded else []
        )


class ReadAloud(Event, frozen=True):
    kind, audience = Kind.STORY, Audience.TABLE
    phrase = "{text}"
    text: str
    sets_the_scene: bool = False


class Stepped(Event, frozen=True):
    audience = Audience.BACKSTAGE
    phrase = "{title}."
    title: str


class PassedOver(Event, frozen=True):
    """It says no more in public, since the line or the reason may name someone hidden."""

    kind, audience = Kind.ASIDE, Audience.BACKSTAGE
    phrase = "A line of this scene could not be done just now, and was passed over."


class LineFailed(Event, frozen=True):
    phrase = 'The scene\'s line "{line}" was passed over. {why}'
    line: str
    why: str


class Namesake(Event, frozen=True):
    phrase = "The campaign has its own {written}, so the adventure's is called {name}."
    written: str
    name: str


class StakesSet(Event, frozen=True):
    kind, audience = Kind.ASIDE, Audience.TABLE
    phrase = "{text:?At stake: }{text}{text:!Nothing is said to be at stake.}"
    text: str


class HandoutShown(Event, frozen=True):
    kind, audience = Kind.STORY, Audience.TABLE
    phrase = "On show: {title}."
    title: str
    picture: str


class HandoutPutAway(Event, frozen=True):
    kind, audience = Kind.ASIDE, Audience.TABLE
    phrase = "The picture is put away."


class Narrated(Event, frozen=True):
    kind, audience = Kind.STORY, Audience.TABLE
    phrase = "{speaker}{speaker:?: }{text}"
    text: str
    number: int = 0
    speaker: Who = ""  # a player's hero


class LineStruck(Event, frozen=True):
    kind, audience = Kind.ASIDE, Audience.TABLE
    phrase = "The GM strikes a line."


class LinesStreamed(Event, frozen=True):
    kind, audience = Kind.ASIDE, Audience.TABLE
    phrase = "Players' lines {on:?go on}{on:!stay off} the stream."
    on: bool


class Jotted(Event, frozen=True):
    kind = Kind.JOT
    phrase = "GM's note: {text}"
    text: str


class NotedAbout(Event, frozen=True):
    phrase = "GM's note on {name}: {text}{text:!none}"
    name: Who
    text: str


class CarriedOn(Event, frozen=True):
    kind, audience = Kind.ASIDE, Audience.TABLE
    phrase = "Back to the table."
