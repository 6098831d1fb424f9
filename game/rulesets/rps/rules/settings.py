"""The house rules: each is a point that the original game leaves open."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from game.kit.house_rules import HouseRules

HOUSE_RULES = HouseRules("rules")
PartyMode = Literal["rotate", "pooled", "duels", "together"]


class RpsSettings(Struct, frozen=True):
    party_mode: Annotated[PartyMode, Meta(description="How several heroes fight.")] = "rotate"
    locked_tie: Annotated[
        Literal["both_lose", "gm_decides"], Meta(description="A tie that neither side could break.")
    ] = "both_lose"
    stall_prompt: Annotated[
        int, Meta(ge=0, le=99, description="Free ties running before the GM is asked; 0 is off.")
    ] = 5
    exhausted_throw: Annotated[
        Literal["void", "forfeit"], Meta(description="Throwing an exhausted attribute.")
    ] = "void"
    advance_cap: Annotated[
        Literal["lowest", "second_highest"],
        Meta(description="Which score the highest must stay within 2 of."),
    ] = "lowest"
    genre_mapping: Annotated[
        Literal["corrected", "as_printed"],
        Meta(description="Fantasy and Superhero names: fitted to their verbs, or as printed."),
    ] = "corrected"
