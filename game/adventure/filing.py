"""Adventures from files and back: typed TOML, archives, and those that come with a game."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from importlib import resources
from importlib.resources.abc import Traversable
from typing import NamedTuple

import msgspec
import tomli_w
from msgspec.structs import replace

from game.adventure import archive
from game.adventure.model import FORMAT_VERSION, Adventure, Use, pictures_in, with_pictures
from game.core.errors import Refusal
from game.core.words import find, unknown
from game.kit import datafile, pictures
from game.kit.decoding import decode
from game.kit.files import MAX_FILE_BYTES
from game.rulesets import games

SUFFIXES = (".zip", ".toml")
MOST_PICTURES = 100
MOST_MEGAPIXELS = 400  # in all: a hundred as they are kept, or thirty photographs


class Bundle(NamedTuple):
    adventure: Adventure
    pictures: Mapping[str, bytes]  # by id


def read(data: bytes, name: str, encoding: str = "") -> Bundle:
    """From the bytes of an archive or of a typed file."""
    if archive.is_archive(data, name):
        zipped = archive.Archive(data, name)
        return _unpacked(_typed(decode(zipped.toml(), name, encoding), name), zipped, name)
    if len(data) > MAX_FILE_BYTES:
        raise Refusal(f"{name} is over {MAX_FILE_BYTES // 1_000_000} MB. Check that it is the right file.")
    adventure = _typed(decode(data, name, encoding), name)
    if pictures_in(adventure):
        raise Refusal(
            f"{name} names pictures, and an adventure reads no other file. Zip it together with them, "
            "and open the zip."
        )
    return Bundle(adventure, {})


def zipped(adventure: Adventure, picture: Callable[[str], bytes | None]) -> bytes:
    """`picture` gives one by its id."""
    kept = {each: data for each in pictures_in(adventure) if (data := picture(each.picture))}
    names = {each: f"pictures/{number}.webp" for number, each in enumerate(kept, 1)}
    named = replace(with_pictures(adventure, lambda each: names.get(each, "")), version=FORMAT_VERSION)
    toml = tomli_w.dumps(msgspec.to_builtins(named))
    return archive.packed(toml, {names[each]: data for each, data in kept.items()})


def data_file(game: str, *path: str) -> Traversable:
    return resources.files(f"game.rulesets.{game}").joinpath("data", *path)


# The games that come with an adventure.
SHIPPED = [game for game in reversed(games.GAMES) if data_file(game, archive.TOML_NAME).is_file()]


@cache
def shipped(game: str) -> Bundle:
    adventure = _typed(data_file(game, archive.TOML_NAME).read_text(encoding="utf-8"), archive.TOML_NAME)
    return _bundled(
        adventure, {use: data_file(game, use.picture).read_bytes() for use in pictures_in(adventure)}
    )


def _typed(text: str, name: str) -> Adventure:
    data = datafile.load_toml(text, name)
    datafile.check_version(data, FORMAT_VERSION, name)
    adventure = datafile.convert(data, Adventure, name)
    if not (game := find(adventure.game, games.GAMES)):
        raise Refusal(f"{name}, game: {unknown(adventure.game, games.GAMES, 'game')}")
    if not adventure.scene:
        raise Refusal(f"{name} has no scene. Start each one with [[scene]].")
    return replace(adventure, game=game)


def _unpacked(adventure: Adventure, zipped: archive.Archive, name: str) -> Bundle:
    """Every header is read before any picture is, so that too much is refused quickly."""
    if len(named := pictures_in(adventure)) > MOST_PICTURES:
        raise Refusal(f"{name} has over {MOST_PICTURES} pictures. Split it into two adventures.")
    files, megapixels, size = {}, 0.0, 0
    for each in named:
        files[each] = zipped.picture(each.picture)
        with _about(name, each.picture):
            megapixels, size = megapixels + pictures.megapixels(files[each]), size + len(files[each])
        if megapixels > MOST_MEGAPIXELS or size > archive.MOST_BYTES:
            raise Refusal(f"The pictures in {name} are too large in all. Scale them down to 1920 pixels.")
    for each in named:
        with _about(name, each.picture):
            files[each] = (pictures.portrait if each.is_face else pictures.whole)(files[each])
    return _bundled(adventure, files)


def _bundled(adventure: Adventure, files: Mapping[Use, bytes]) -> Bundle:
    ids = {use: pictures.picture_id(data) for use, data in files.items()}
    return Bundle(with_pictures(adventure, ids.__getitem__), {ids[use]: files[use] for use in files})


@contextmanager
def _about(name: str, picture: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"{name}, {picture[:80]}: {refusal}") from refusal
