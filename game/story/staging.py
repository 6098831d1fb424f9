"""Sets a table up for an adventure, and for each of its scenes. Play and rehearsals go the same way."""

from collections.abc import Callable, Collection
from contextlib import suppress

from msgspec.structs import replace

from game.adventure.model import Adventure, WrittenScene
from game.core.errors import Refusal
from game.core.words import fold, quote
from game.kit import cast
from game.story.sitting import Sitting

# It is told what kind of line could not be done ("hero", "foe", "do" or "genre"), the line, and why.
Slipped = Callable[[str, str, Refusal], None]


def recruit(sitting: Sitting, adventure: Adventure, players: int) -> None:
    """The table's own heroes play, made up to this number with the adventure's."""
    wanted = players or len(sitting.table.heroes()) or len(adventure.heroes)
    for line in adventure.heroes:
        if len(sitting.table.heroes()) < wanted:
            with suppress(Refusal):  # the name is taken
                sitting.recruit(line)


def set_genre(sitting: Sitting, adventure: Adventure, slipped: Slipped) -> None:
    if not (genre := adventure.genre):
        return
    try:
        if genre.attributes:
            sitting.take(cast.AdoptGenre(genre.name, genre.attributes, genre.verbs, genre.look), aloud=False)
        else:
            sitting.take(sitting.read(f"genre {quote(genre.name)}"), aloud=False)
    except Refusal as refusal:
        slipped("genre", genre.name, refusal)


def set_scene(sitting: Sitting, scene: WrittenScene, slipped: Slipped, kept: Collection[str] = ()) -> None:
    """Its foes come first, since its commands may be about them. The `kept` lines' stay as they are."""
    sitting.in_scene = []
    waiting = _bring(sitting, scene, scene.foes, kept)
    for line in scene.do:
        try:
            sitting.do(line, next(iter(sitting.party()), ""))
        except Refusal as refusal:
            slipped("do", line, refusal)
        waiting = _bring(sitting, scene, waiting, kept)  # a foe's scores may be in a genre that it chose
    for line, why in waiting.items():
        slipped("foe", line, why)


def give_faces(sitting: Sitting, scene: WrittenScene) -> None:
    """A portrait that the GM has given a foe stays."""
    faces = {
        who: face.picture or face.drawn
        for face in scene.face
        if (brought := sitting.brought.get(fold(face.name))) and (face.picture or face.drawn)
        for who in brought.names
        if sitting.table.name_of(who)
    }
    sitting.table = replace(sitting.table, portraits=faces | sitting.table.portraits)


def _bring(
    sitting: Sitting, scene: WrittenScene, lines: Collection[str], kept: Collection[str]
) -> dict[str, Refusal]:
    """Gives those that could not be brought."""
    refused = {}
    for line in lines:
        try:
            names = sitting.bring(line, afresh=line not in kept)
        except Refusal as refusal:
            refused[line] = refusal
            continue
        for name in (name for name in names if name not in sitting.table.hidden):
            with suppress(Refusal):  # in a game that has no stage to put them on
                sitting.take(cast.Show(name), aloud=False)
    give_faces(sitting, scene)
    return refused
