"""The story's part of a view. Of an adventure it has the present scene's name, words and picture alone."""

from collections.abc import Callable

from msgspec.structs import replace

from game.adventure.progress import Bookmark
from game.core.contests import Contest
from game.core.story import Describer
from game.core.view import GM, Report, StoryView, Tone, View
from game.play import lore as telling
from game.play.lore import Lore
from game.play.stakes import upshot


def of_adventure(here: Bookmark, tip: str) -> StoryView:
    adventure, scene = here.adventure, here.scene
    return StoryView(
        adventure.name, scene.name, here.number, len(adventure.scene), here.text, tip, scene.picture
    )


def with_lore(view: View, lore: Lore, contest: Contest | None, name_of: Callable[[str], str]) -> View:
    """`contest` is the present one, and `name_of` gives a character's name by their id."""
    on_show = contest if contest and (view.result or not contest.conclusion) else None
    settled, describer = upshot(on_show), _describer(view, lore, contest, name_of)
    report = view.result and replace(view.result, narration=describer.text if describer else "")
    return replace(
        view,
        stakes=lore.stakes or (on_show.stakes if on_show else ""),
        outcome=settled if settled and view.reveal and view.tone is not Tone.GRAVE else view.outcome,
        result=_led_by(settled, report) if report and settled else report,
        handout=lore.handout.id if lore.handout else None,
        handout_title=lore.handout.caption if lore.handout else "",
        describer=describer,
        lines=lore.lines,
        ending=lore.ending,
    )


def _led_by(settled: str, report: Report) -> Report:
    """A death outranks the stakes."""
    if report.tone is Tone.GRAVE:
        return replace(report, detail=f"{settled}.")
    return replace(
        report, headline=settled, detail=report.detail or (report.headline if len(report.pairs) != 1 else "")
    )


def _describer(
    view: View, lore: Lore, contest: Contest | None, name_of: Callable[[str], str]
) -> Describer | None:
    """Heroes come first. Where none took part, it is whomever the rules name."""
    results = telling.heroes_in(view.reveal, view, contest)
    waiting = [name for name in map(name_of, lore.to_describe) if name in results]
    if not results:
        results = {each.narrator: each for each in view.reveal if each.narrator and not each.void}
        waiting = [*results][:1]
    if not waiting:
        return None
    name, after, *_ = *waiting, ""
    card = view.characters.get(name)
    return telling.describer(name, (card and card.player) or GM, results[name], after)
