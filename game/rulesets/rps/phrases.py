"""What RPS-RPG says when something has happened, and how the answers to its questions are typed."""

from game.core.events import Kind
from game.core.intents import Intent
from game.core.phrasebook import Phrasebook
from game.rulesets.rps import intents as do

say = Phrasebook({
    Kind.NOTE: {
        "introduced": "{name} is a {role}: {scores:*, }.",
        "removed": "{name} leaves the story.",
        "genre": "The genre is {genre}: {cycle}.",
        "loaded": "Loaded.{genres:? Genres: {genres:*, }.}{added:? Characters: {added:*, }.}"
        "{kept:? Already here, and unchanged: {kept:*, }.}",
        "set_aside": "The conflict of {first:and} against {second:and} is set aside.",
        "cut_short": "The conflict of {first:and} against {second:and} ends unfinished.",
        "away": "{name} is {away:?away}{away:!back}.",
        "conceded": "{names:and} concede{plural:!s}.",
        "charged": "The GM charges both sides.{losses:? {losses:* }}",
        "broke_off": "{names:and} break off.",
        "forfeited": "{loss}",
        "penalised": "{name} has 1 less {attribute} until the night ends.",
        "joined": "{name} joins the conflict, with {ally}.",
        "left": "{name} leaves the conflict.",
        "fate": "{name} is {fate}{fate:!none the worse}.",
        "advanced": "{name} raises {attribute} to {score}.",
    },
    Kind.ASIDE: {
        "hopeless": "{warning}",
        "turn": "{name} throw{plural:!s} next.",
        "went_on": "The conflict goes on.",
        "recovered": "Everyone has recovered.",
        "counts_later": "It counts from the next conflict.",
    },
    Kind.EDIT: {
        "edited": "The GM changes {whose} from {old} to {new}.",
        "revived": "The GM brings back {name}.",
    },
    Kind.CONTEST: {
        "resumed": "Back to {first:and} against {second:and}.",
        "began": "{first:and} against {second:and}{duels:?, in separate duels}{together:?, all on one count}."
    },
    Kind.VERDICT: {"verdict": "{verdict}"},
    Kind.NIGHT: {
        "night": "Night {night} ends in {won:?success}{won:!failure}."
        "{earners:? Each living hero earns a point.}"
    },
})  # fmt: skip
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
