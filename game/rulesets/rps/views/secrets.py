"""What RPS-RPG keeps from the public: hidden foes, private notes, and the scores of foes at rest."""

from msgspec.structs import replace

from game.kit.ruleset import Sight
from game.rulesets.rps.rules.characters import Character
from game.rulesets.rps.rules.scores import NOTHING
from game.rulesets.rps.state import RpsState


def public(state: RpsState, sight: Sight) -> RpsState:
    """A foe in a conflict shows what they have left, which is the fighter's and not the character's."""

    def seen(who: Character) -> Character:
        if sight.gm_screen and not who.is_hero:
            return Character(who.name, False, NOTHING, fate=who.fate, plural_name=who.plural, veiled=True)
        return replace(who, profile=who.profile.seen(by_their_player=who.name in sight.own))

    return replace(
        state, characters={name: seen(each) for name, each in state.characters.items() if not each.hidden}
    )


def on_stage(state: RpsState) -> RpsState:
    """Whoever is in the conflict is hidden no longer, and it takes the place of those who were only shown."""
    if not (conflict := state.conflict):
        return state
    sprung = (each for each in state.characters.values() if each.hidden and conflict.involves(each.name))
    after = state.with_characters(*(replace(each, hidden=False) for each in sprung))
    return replace(after, present=() if state.running else state.present)
