"""Sheets as TOML that `load` reads back, with the group's own traits and gear that they use."""

from collections.abc import Iterable, Sequence

import msgspec
import tomli_w
from msgspec.structs import asdict

from game.rulesets.diceless.rules.catalogue import (
    COUNTED,
)
from game.rulesets.diceless.rules.sheet import MAX_NUMBER, Sheet
from game.rulesets.diceless.state import DicelessState
from game.rulesets.diceless.steps.sheet_files import FORMAT_VERSION, LINKS, SheetEntry


def as_toml(state: DicelessState, sheets: Sequence[Sheet]) -> str:
    own = state.own
    used = {name for sheet in sheets for name in sheet.traits}
    while (
        linked := {
            n for name in used & own.traits.keys() for link in LINKS for n in getattr(own.traits[name], link)
        }
        - used
    ):
        used |= linked
    tables = {
        "character": [_written(sheet) for sheet in sheets],
        "trait": [trait for name, trait in own.traits.items() if name in used],
        "gear": [
            thing
            for name, thing in own.gear.items()
            if any(name in (*each.gear, each.wields) for each in sheets)
        ],
    }
    blocks = [
        f"[[{heading}]]\n{tomli_w.dumps(entry)}"
        for heading, entries in tables.items()
        for entry in msgspec.to_builtins(entries)
    ]
    return "\n".join((f"version = {FORMAT_VERSION}\n", *blocks))


def _written(sheet: Sheet) -> SheetEntry:
    def entries(counts: Iterable[tuple[str, int]]) -> tuple[str, ...]:
        # A name that itself ends like a count is given one, so that it reads back whole.
        return tuple(f"{name} x{n}" if n > 1 or COUNTED.fullmatch(name) else str(name) for name, n in counts)

    return SheetEntry(
        sheet.name,
        npc=sheet.npc,
        gender=sheet.gender,
        age=sheet.age,
        luck=min(sheet.luck, MAX_NUMBER),
        total=sheet.total,
        traits=entries(sheet.traits.items()),
        gear=entries(sheet.gear.items()),
        wields=sheet.wields,
        handicaps=entries(sheet.health.levels.items()),
        unfinished=sheet.draft,
        dead=sheet.health.dead,
        hidden=sheet.hidden,
        plural=sheet.plural,
        **asdict(sheet.profile),
    )
