"""The view in short plain sentences, for the console, speech and the chronicle."""

import re
from collections.abc import Sequence

from game.core.view import Card, Result, Shown, Term, Thrower, Tone, View, as_one


def sum_text(terms: Sequence[Term]) -> str:
    total = sum(term.value for term in terms)
    items = ", ".join(f"{term.label} {term.value:+}" for term in terms)
    return f"{items}: total {total}" if items else f"total {total}"


def result_text(result: Result) -> str:
    throws = " ".join(_throw_text(side) for side in result.sides if side.gesture)
    sums = [f"{s.name}: {sum_text(s.terms)}." for s in result.sides if s.total is not None]
    told = (throws, *sums, sentence(result.headline), *result.lines, narration(result))
    return "\n".join(filter(None, told))


def narration(result: Result) -> str:
    many = any(side.plural for side in result.sides if side.name == result.narrator)
    phrase = "{name} narrate first." if many else "{name} narrates first."
    return phrase.format(name=result.narrator) if result.narrator else ""


def plain_result(
    sides: tuple[Shown, Shown], winner: int | None, headline: str, lines: Sequence[str], outcome: str
) -> Result:
    """Of a game in which the throw decides everything."""
    return Result(
        sides, winner, headline, tuple(lines), outcome=outcome, throw_winner=winner, throw_line=headline
    )


def tone_for(winner_is_hero: bool, loser_is_hero: bool) -> Tone:
    """Between two heroes, or two foes, there is no side to take."""
    return Tone.EVEN if winner_is_hero == loser_is_hero else Tone.GOOD if winner_is_hero else Tone.BAD


def card_text(card: Card) -> str:
    parts = [f"{card.name}, {card.role}" if card.role else card.name]
    parts.append(", ".join(f"{meter.label} {meter.value} of {meter.full}" for meter in card.meters))
    parts.append("" if card.luck is None else f"Luck {card.luck}")
    parts.append(", ".join(card.tags))
    return " ".join(sentence(part) for part in parts if part)


def state_text(view: View) -> str:
    stakes = view.stakes and f"At stake: {sentence(view.stakes)}"
    handout = f"On show: {view.handout_title or 'a picture'}." if view.handout else ""
    lines = [sentence(view.title), stakes, handout, *map(card_text, view.characters.values()), view.verdict]
    due = [(_thrower_text(a), _thrower_text(b)) for a, b in view.pairings]
    due = [(listed([a for a, _ in due]), due[0][1])] if as_one(view.pairings) else due
    lines += [f"To throw: {a} against {b}." for a, b in due]
    if not view.characters:
        lines.append("There are no characters yet.")
    return "\n".join(filter(None, (*lines, view.prompt)))


def listed(names: Sequence[str], link: str = "and") -> str:
    return f" {link} ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))


def shapes_wanted(names: Sequence[str]) -> str:
    return f"Give {'one shape each' if len(names) > 1 else 'a shape'} for {listed(names)}."


def agreeing(verb: str, plural: bool) -> str:
    """The verb is given as it goes with one: "is", "takes", "misses"."""
    if not plural:
        return verb
    return {"is": "are", "has": "have", "was": "were"}.get(verb) or re.sub("(?<=ss)es$|s$", "", verb)


def possessive(name: str, plural: bool) -> str:
    return f"{name}'" if plural and name.endswith("s") else f"{name}'s"


def sentence(text: str) -> str:
    return text if not text or text.endswith((".", "?", "!")) else f"{text}."


def _throw_text(side: Shown) -> str:
    named = side.label and side.label.casefold() != side.gesture
    return f"{side.name} {agreeing('throws', side.plural)} {side.gesture}" + (
        f" ({side.label})." if named else "."
    )


def _thrower_text(thrower: Thrower) -> str:
    notes = [] if thrower.total is None else [sum_text(thrower.terms)]
    notes += ["locked"] if thrower.locked else []
    return f"{thrower.name} ({'; '.join(notes)})" if notes else thrower.name
