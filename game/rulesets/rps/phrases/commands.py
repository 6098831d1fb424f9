"""How the answers to the game's questions are typed."""

from game.core.intents import Intent
from game.rulesets.rps import intents as do

COMMANDS: dict[type[Intent], str] = {
    do.BeginConflict: "conflict {first:quoted} vs {second:quoted}{mode:? {mode}}",
    do.Rematch: "rematch",
    do.Resume: "resume {name:quoted}",
    do.Showdown: "showdown",
    do.BreakStall: "stall {choice}",
    do.Forfeit: "forfeit {gesture}",
    do.SetFate: "fate {name:quoted} {penalty:?penalty {penalty}}{penalty:!{fate}{fate:!none}}",
    do.Advance: "advance {name:quoted} {gesture}",
}
