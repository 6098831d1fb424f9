"""Runs an adventure's lines at a table, gathering several of the game's own commands into one step.

An adventure has the characters that it brought, and no others: it never writes over, renames or removes one
of the campaign's.
"""

import re
from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace as changed

from msgspec.structs import replace

from game.adventure.model import HERO
from game.adventure.progress import Brought
from game.core.errors import Refusal
from game.core.events import Event, Kind, Withheld
from game.core.intents import Intent, Query
from game.core.words import Words, find, fold, quote, unknown
from game.kit import cast
from game.kit.files import NoFiles
from game.kit.ruleset import Answer, Change, Context
from game.play import steps
from game.play.table import Table
from game.story import aliases
from game.story.events import Namesake

_HEROES = re.compile(r"HEROES([+-]\d\b)?")  # how many there are, so that a foe fits the party
_ONLY_ASKS = "That only asks a question. Give a command that does something."


class Trespass(Refusal):
    """The line would be refused at any table, so the adventure is refused as it begins."""


class Sitting:
    def __init__(self, table: Table, context: Context) -> None:
        self.table, self.events = table, list[Event]()
        self.brought = dict(table.story.brought) if table.story and table.bookmark else {}
        self.in_scene: list[str] = []  # the keys in `brought` of the present scene's foes
        self._context = changed(context, files=NoFiles())

    def change(self, *pictures: bytes) -> Change[Table]:
        story = self.table.story and replace(self.table.story, brought=self.brought)
        return Change(replace(self.table, story=story), self.events, pictures=pictures)

    def take(self, intent: Intent, *, aloud: bool = True) -> None:
        """How a contest ended is told in any case."""
        if isinstance(outcome := steps.step(self.table, intent, self._context), Answer):
            raise Refusal(_ONLY_ASKS)
        self.table = outcome.state
        for event in outcome.events:
            kind = (event.event if isinstance(event, Withheld) else event).kind
            self.events += [event] if aloud or kind in (Kind.VERDICT, Kind.RECORD) else []

    def do(self, line: str, hero: str = "") -> None:
        self.carry_out(self.read(line, hero), line)

    def carry_out(self, intent: Intent, line: str) -> None:
        if isinstance(intent, cast.Introduce) and intent.character.is_hero:
            self._recruit(intent, aloud=True)
        elif isinstance(intent, cast.Introduce):
            self._bring(intent, line, aloud=True)
        else:
            self.take(intent)
        if isinstance(intent, cast.Rename):  # its later lines go by the new name
            who = self.table.id_of(intent.new)
            for key, each in self.brought.items():
                if who in each.names:
                    self.brought[key] = replace(each, names=each.names | {who: intent.new})

    def read(self, line: str, hero: str = "") -> Intent:
        own = self._own(self.brought)
        *likelier, last = aliases.readings(self.table.is_hero, own, self._own(self.in_scene))
        for names in likelier:
            with suppress(Refusal):
                return self._allowed(self._read_as(line, hero, names), own)
        return self._allowed(self._read_as(line, hero, last), own)

    def party(self) -> list[str]:
        """The heroes who are here and can act."""
        cards = self.table.scene.characters
        return [name for name in self.table.heroes() if name in self.table.is_hero and not cards[name].away]

    def recruit(self, line: str) -> None:
        self._recruit(self._newcomer("hero", line), aloud=False)

    def bring(self, line: str, *, afresh: bool) -> list[str]:
        """Their names at the table. Unless `afresh`, a foe who has been brought already stays as they are."""
        intent = self._newcomer("foe", line)
        key = fold(intent.character.name)
        if afresh or not self._own([key]):
            self._bring(intent, line, aloud=False)
        self.in_scene.append(key)
        return list(self._own([key]))

    def recall(self, line: str) -> None:
        """Take a foe for one of the present scene's. One who was written in since it began is brought."""
        key = fold(self._newcomer("foe", line).character.name)
        if key in self.brought:
            self.in_scene.append(key)
        else:
            self.bring(line, afresh=False)

    def wind_up(self, keeping: Collection[str] = ()) -> None:
        """The contest is put away. The adventure's foes whom nobody has met go, but for these lines'."""
        leaving = [key for key, each in self.brought.items() if each.line not in keeping]
        table = self.table
        unmet = [
            name
            for name in self._own(leaving)
            if name in table.hidden and table.id_of(name) not in (*table.lore.met, *table.lore.about)
        ]
        for intent in (*table.ruleset.wind_up, *map(cast.Remove, unmet)):
            with suppress(Refusal):  # there was no such thing to put away
                self.take(intent, aloud=False)
        self.table = replace(self.table, reveal=(), lore=replace(self.table.lore.moved_on(), stakes=""))

    def _own(self, keys: Collection[str]) -> dict[str, str]:
        """The written name of each character that these lines brought, by their name at the table."""
        written = (self.brought[key].names.items() for key in keys if key in self.brought)
        return {
            name: as_written
            for each in written
            for who, as_written in each
            if (name := self.table.name_of(who))
        }

    def _newcomer(self, verb: str, line: str) -> cast.Introduce:  # type: ignore[type-arg]
        """It is read at a table with nobody at it, so that no name is in the way."""
        nobody = {name: f"someone{number}else" for number, name in enumerate(self.table.is_hero)}
        intent = self._parsed(f"{verb} {line}", "", aliases.relabelled(self.table.state, nobody))
        if not isinstance(intent, cast.Introduce):
            raise Refusal(f"That makes no {verb}. Write what would follow the command {verb}.")
        return intent

    def _read_as(self, line: str, hero: str, names: dict[str, str]) -> Intent:
        if fold(verb := line.partition(" ")[0]) in ("foe", "hero"):
            return self._newcomer(verb, line.partition(" ")[2])
        intent = self._parsed(line, names.get(hero, hero), aliases.relabelled(self.table.state, names))
        back: Intent = aliases.relabelled(intent, {alias: name for name, alias in names.items()})
        return back

    def _parsed(self, line: str, hero: str, state: object) -> Intent:
        ruleset, party = self.table.ruleset, len(self.party())
        line = _HEROES.sub(lambda found: str(max(1, party + int(found[1] or 0))), line)
        head, _, rest = re.sub(rf"\b{HERO}\b", lambda _: quote(hero or HERO), line).partition(" ")
        verbs = {verb.name: verb for verb in ruleset.verbs}
        if not (verb := verbs.get(fold(head))):
            raise unknown(head, verbs, "command", f"Use one of {ruleset.title}'s own.")
        words = Words(rest, verb.usage)
        intent = verb.read if isinstance(verb.read, Intent) else verb.read(words, state)
        words.end()
        return intent

    def _allowed(self, intent: Intent, own: Collection[str]) -> Intent:
        if isinstance(intent, Query | cast.AskOdds):
            raise Trespass(_ONLY_ASKS)
        if "path" in intent.__struct_fields__:
            raise Trespass("An adventure cannot read or write files. Put the characters in it instead.")
        if isinstance(intent, cast.Rename | cast.Remove) and intent.name not in own:
            raise Trespass("An adventure can rename or remove only its own foes. Leave the rest to the GM.")
        return intent

    def _recruit(self, intent: cast.Introduce, *, aloud: bool) -> None:  # type: ignore[type-arg]
        if taken := find(intent.character.name, self.table.is_hero):
            raise Refusal(f"There is already a character called {taken}.")
        self.take(intent, aloud=aloud)

    def _bring(self, intent: cast.Introduce, line: str, *, aloud: bool) -> None:  # type: ignore[type-arg]
        written, start = intent.character.name, self.table
        earlier = self._own([fold(written)])
        own = self._own(self.brought)
        for remaking in (earlier, {}) if earlier else ({},):
            self.table = start
            for name in remaking:
                self.take(cast.Remove(name), aloud=False)
            others = [name for name in self.table.is_hero if name not in own or name in earlier]
            called = aliases.free_name(written, others, start.hidden)
            called = next(iter(remaking)) if [*remaking.values()] == [written] else called
            before = self.table.is_hero
            self.take(replace(intent, character=replace(intent.character, name=called)), aloud=aloud)
            new = [name for name in self.table.is_hero if name not in before]
            if remaking.keys() <= {*new}:  # or else someone would be gone, so they come beside the earlier
                break
        ids = self.table.ids[start.game] | {name: start.id_of(name) for name in remaking}
        self.table = replace(self.table, ids=self.table.ids | {start.game: ids}, portraits=start.portraits)
        names = {self.table.id_of(name): name.replace(called, written, 1) for name in new}
        self.brought[fold(written)] = Brought(line, names)
        self.events += [Namesake(written, called)] if called != written and not remaking else []
