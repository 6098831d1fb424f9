"""The house rules: each point that the original leaves open and that a group may settle another way."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from game.kit.house_rules import HouseRules

HOUSE_RULES = HouseRules("settings")


class DicelessSettings(Struct, frozen=True, omit_defaults=True):
    creation_luck: Annotated[int, Meta(ge=0, le=200, description="Luck to build a hero with.")] = 13
    start_luck: Annotated[int, Meta(ge=0, le=20, description="Luck paid as an adventure begins.")] = 2
    hourly_luck: Annotated[int, Meta(ge=0, le=20, description="Luck paid as each hour begins.")] = 2
    luck_carryover: Annotated[bool, Meta(description="Heroes bring saved Luck to a new adventure.")] = True
    gm_luck_carryover: Annotated[bool, Meta(description="The GM keeps Luck from hour to hour.")] = True
    luck_bids: Annotated[
        Literal["hidden", "open"], Meta(description="Whether the GM's bid is seen before the reveal.")
    ] = "hidden"
    mixed_cost: Annotated[int, Meta(ge=0, le=20, description="The price of a Mixed Trait.")] = 0
    repeat_refund: Annotated[
        Literal["scaled", "flat"], Meta(description="A repeated flaw refunds 5, 10, 15, or 5 each time.")
    ] = "scaled"
    trait_split: Annotated[
        Literal["warn", "strict"], Meta(description="A new hero with over six Traits, or over six skills.")
    ] = "warn"
    implied_exclusions: Annotated[bool, Meta(description="Refuse opposites such as Tall and Short.")] = True
    optional_traits: Annotated[bool, Meta(description="Offer the sex-and-appearance Traits.")] = False
    unrealistic: Annotated[bool, Meta(description="Allow a third copy of a Characteristic.")] = False
    throw_swing: Annotated[
        Literal["one", "both"], Meta(description="Whose totals a throw moves when two characters meet.")
    ] = "one"
    auto_skip: Annotated[bool, Meta(description="Skip a throw that cannot matter, without asking.")] = False
    will_stacks: Annotated[bool, Meta(description="A doubled Will counts twice when it matters.")] = False
    tire_interval: Annotated[int, Meta(ge=1, le=20, description="Melee rounds per level of Tired.")] = 3
    bruises_clear: Annotated[bool, Meta(description="Bruises go when they become a Wound.")] = False
    overkill_kills: Annotated[bool, Meta(description="A fourth Wound kills outright.")] = False
    missile_heaviness: Annotated[
        Literal["damage", "to_total", "load_only"], Meta(description="What a heavy missile weapon adds to.")
    ] = "damage"
