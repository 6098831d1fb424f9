"""The view in short plain sentences, for the console, speech and the chronicle."""

from collections.abc import Sequence

from game.core.view import Card, Result, Shown, Term, Thrower, View


def sum_text(terms: Sequence[Term]) -> str:
    total = sum(term.value for term in terms)
    items = ", ".join(f"{term.label} {term.value:+}" for term in terms)
    return f"{items}: total {total}" if items else f"total {total}"


def result_text(result: Result) -> str:
    throws = " ".join(_throw_text(side) for side in result.sides if side.gesture)
    sums = [f"{s.name}: {sum_text(s.terms)}." for s in result.sides if s.total is not None]
    return "\n".join(filter(None, (throws, *sums, sentence(result.headline), *result.lines)))


def card_text(card: Card) -> str:
    parts = [f"{card.name}, {card.role}" if card.role else card.name]
    parts.append(", ".join(f"{meter.label} {meter.value} of {meter.full}" for meter in card.meters))
    parts.append("" if card.luck is None else f"Luck {card.luck}")
    parts.append(", ".join(card.tags))
    return " ".join(sentence(part) for part in parts if part)


def state_text(view: View) -> str:
    lines = [sentence(view.title), *map(card_text, view.characters.values()), view.verdict]
    lines += [f"To throw: {_thrower_text(a)} against {_thrower_text(b)}." for a, b in view.pairings]
    if not view.characters:
        lines.append("There are no characters yet.")
    return "\n".join(filter(None, (*lines, view.prompt)))


def listed(names: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))


def sentence(text: str) -> str:
    return text if not text or text.endswith((".", "?", "!")) else f"{text}."


def _throw_text(side: Shown) -> str:
    named = side.label and side.label.casefold() != side.gesture
    return f"{side.name} throws {side.gesture}" + (f" ({side.label})." if named else ".")


def _thrower_text(thrower: Thrower) -> str:
    notes = [] if thrower.total is None else [sum_text(thrower.terms)]
    notes += ["locked"] if thrower.locked else []
    return f"{thrower.name} ({'; '.join(notes)})" if notes else thrower.name
