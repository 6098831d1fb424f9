"""The left of the opening screen: the camera's picture with its seats and raised hands, over the QR code."""

from pygame import Rect, Surface

from game.core.gestures import Gesture
from ui.window.drawing import art, canvas
from ui.window.drawing.theme import Theme, Type
from ui.window.pages import lobby
from ui.window.setup.marks import HandMark, Marks, SeatMark, render_marks
from ui.window.shell.shell import Shell

_WIDTH_SHARE = (0.5, 0.3)  # at normal and at large text
_PICTURE_SHARE = 0.58  # of the height at most, where there is a QR code too
_TAGLINE = "Count down together. Throw real hands.\nTell the story."


def draw_poster(app: Shell, surface: Surface, area: Rect, asked: int = 0) -> Rect:
    """`asked` is the number of the hand to pick out. Returns the area that is left."""
    theme, phones = app.theme, app.phones.running
    if theme.large_text and not (phones or app.camera.picture()):
        return area
    width = round(area.width * _WIDTH_SHARE[theme.large_text])
    height = round(area.height * (_PICTURE_SHARE if phones else 1))
    parts = [_picture(app, (width, height), asked) or _title(theme, width)]
    if phones:
        room_wh = (width, area.height - parts[0].get_height() - 2 * theme.gap)
        parts.append(lobby.joining(theme, phones.door, room_wh))
    poster = canvas.stack(parts, 2 * theme.gap, canvas.CENTRE)
    surface.blit(poster, poster.get_rect(center=(area.left + width // 2, area.centery)))
    left = width + theme.margin
    return Rect(area.left + left, area.top, area.width - left, area.height)


def _picture(app: Shell, room_wh: tuple[int, int], asked: int) -> Surface | None:
    picture, supervisor, usher = app.camera.picture(), app.camera.supervisor, app.watch.usher
    if not (picture and supervisor):
        return None
    profile = app.camera.profile.among(usher.party)
    seats = (
        SeatMark(profile.shown(seat.box), seat.player, False, False, profile.shown_at(seat.spot)[0])
        for seat in profile.seats
        if seat.player
    )
    hands = (
        HandMark(profile.shown(each.seen.box), str(each.number), chosen=each.number == asked)
        for each in usher.free_hands
    )
    image = art.photo(picture, room_wh, profile.mirror).copy()
    image.blit(render_marks(app.theme, Marks(tuple(seats), tuple(hands)), image.get_size()))
    return image


def _title(theme: Theme, width: int) -> Surface:
    colours = theme.colours
    fills, size_px = (colours.sides[0], colours.good, colours.sides[1]), min(theme.px(130), width // 4)
    hands = [art.hand_on_disc(shape, size_px, fill) for shape, fill in zip(Gesture, fills, strict=True)]
    if theme.large_text:
        return canvas.row(hands, theme.gap)
    name = canvas.text(theme, "Throwdown", Type.POSTER)
    tagline = canvas.text(theme, _TAGLINE, Type.BODY, colours.muted, width, canvas.CENTRE)
    return canvas.stack([canvas.row(hands, theme.margin), name, tagline], theme.gap, canvas.CENTRE)
