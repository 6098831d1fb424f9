"""What Diceless says when something has happened, and how the answers to its questions are typed."""

from game.core.events import Kind
from game.core.intents import Intent
from game.core.phrasebook import Phrasebook
from game.kit import cast
from game.rulesets.diceless import intents as do

_SUMS = "{first}: {terms:sum}. {second:?{second}: {against:sum}.}{second:!To beat: {to_beat}.}"
say = Phrasebook({
    Kind.NOTE: {
        "joined": "{name} joins: {traits:*, }.",
        "drafted": "{name} has {luck} Luck to buy Characteristics with.",
        "finished": "{name} is ready, with {luck} Luck to spare.{warnings:? {warnings:* }}",
        "npc": "{name} {plural:?are}{plural:!is} {several:?NPCs}{several:!an NPC}{about:?: {about:*, }}.",
        "bought": "{name} takes {traits:and}.{paid:? {refund:?Refund}{refund:!Cost}: {price} Luck, leaving "
        "{luck}.}{warnings:? {warnings:* }}",
        "given": "{name} gets {things:*; }. {load}",
        "dropped": "{name} drops the {thing}. {load}",
        "wields": "{name} fights with a {weapon}.{shield_idle:? It takes both hands: no shield.}",
        "gear_invented": "{name}: {described}.",
        "trait_invented": "{name} {known:?is changed in}{known:!joins} the catalogue.",
        "loaded": "Loaded {names:*, }{more:? and {more} more}.{notes:?\n{notes:*\n}}",
        "ritual": "{name} begins to call lightning on {target}. It falls as round {round} ends.",
        "left": "{name} leaves the fight.",
        "came": "{name} joins the fight, against {enemy}.",
        "called_off": "The action is called off.",
        "tired": "{change}",
        "reloading": "{names:and} must spend round {round} reloading.",
        "adventure_began": "The adventure begins: {luck} Luck each. The GM has {pool}.",
        "paid": "Luck is paid.",
        "hour": "Hour {hour}: {luck} Luck each. The GM has {pool}.",
        "passed": "{length} {plural:?pass}{plural:!passes}{hospital:? in hospital}."
        "{changes:?\n{changes:*\n}}",
        "slept": "{length} of sleep for {names:*, }{names:!everyone}.{changes:?\n{changes:*\n}}",
        "harmed": "{changes:* }{changes:!{name} cannot be more {handicap}.}",
    },
    Kind.ASIDE: {
        "picked": "{name} takes {traits:and}. {budget}{warnings:? {warnings:* }}",
        "put_back": "{name} drops {trait}. {budget}",
        "sums": _SUMS,
        "ticked": "{name}: {terms:sum}.",
        "counted": "{name}: {counts}.",
        "numbers": "The table sees {on:?the sums}{on:!no numbers}.",
        "described": "{name}'s {field}: {text}{text:!not given}.",
        "bid": "The GM has bid.",
        "open_bid": f"The GM bids. {_SUMS}",
        "bids_withdrawn": "Any bid is withdrawn.",
        "difficulty": "The Difficulty is {level}.",
        "veil": "Difficulties are {on:?kept secret until the reveal}{on:!shown}.",
        "put_away": "On with the story.",
        "clock": "The clock is {paused:?paused}{paused:!running}.",
    },
    Kind.EDIT: {
        "overruled": "The GM overrules: {breaches:* }",
        "imposed": "The GM gives {name} {trait}.",
        "lifted": "The GM removes {trait} from {name}.",
        "removed": "{name} is removed.",
        "revived": "The GM brings back {name}.",
        "pool": "The GM's Luck is set to {pool}.",
        "edited": "The GM sets {name}'s {field} to {shown}.",
    },
    Kind.CONTEST: {
        "acts": "{name} act{plural:!s} {opponents:?against {opponents:and}}"
        "{opponents:!at Difficulty {difficulty}}.",
        "uses": "{name} uses {power} on {target}, at Difficulty {difficulty}.",
        "acts_veiled": "{name} act{plural:!s}.",
        "uses_veiled": "{name} uses {power} on {target}.",
        "aims_veiled": "{name} aims at {target}: {weapon}, {range} range.",
        "melee": "Melee: {pairs:*; }.",
        "aims": "{name} aims at {target}: {weapon}, {range} range, Difficulty {difficulty}.",
    },
    Kind.VERDICT: {
        "verdict": "{verdict}",
        "decided": "The GM decides. {verdict}{lines:? {lines:* }}",
        "broke_off": "The fight breaks off.",
    },
    Kind.NIGHT: {"adventure_ended": "The adventure ends. Saved Luck can now buy Characteristics."},
})  # fmt: skip
COMMANDS: dict[type[Intent], str] = {
    do.Decide: "decide {choice}",
    do.Skip: "skip",
    do.Melee: "melee {joining:?also }{groups[0][0].name:quoted} vs {groups[0][1].name:quoted}",
    do.RunClock: "adventure {order}",
    cast.End: "end",
    cast.Edit: "set {name:quoted} {field:typed} {value:typed}",
}
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")


def in_words(count: int) -> str:
    """The game keeps figures off its sheets."""
    return _NUMBERS[count - 1] if count <= len(_NUMBERS) else "many"
