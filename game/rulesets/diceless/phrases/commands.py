"""How the answers to the game's questions are typed."""

from game.core.intents import Intent
from game.kit import cast
from game.rulesets.diceless import intents as do

COMMANDS: dict[type[Intent], str] = {
    do.Decide: "decide {choice}",
    do.Skip: "skip",
    do.Melee: "melee {joining:?also }{groups[0][0].name:quoted} vs {groups[0][1].name:quoted}",
    do.RunClock: "adventure {order}",
    cast.End: "end",
    cast.Edit: "set {name:quoted} {field:typed} {value:typed}",
}
