"""The camera's calls in words: why a hand was not read, and facts about timing for the GM to judge."""

from collections.abc import Iterable, Mapping

from vision.core.calls import Call, Reason

_WHY_UNREAD = {
    Reason.NO_HAND: "No hand was seen for {}.",
    Reason.NO_THROW: "{}'s hand was not rock, paper or scissors.",
    Reason.UNCLEAR: "{}'s hand was too unclear to call.",
    Reason.MOVING: "{}'s hand was still moving.",
    Reason.NO_PICTURE: "The camera gave no picture of {}'s hand.",
}


def why_unread(names: Iterable[str], calls: Mapping[str, Call]) -> str:
    reasons = {name: calls[name].reason if name in calls else Reason.NO_PICTURE for name in names}
    return " ".join(_WHY_UNREAD[reason].format(name) for name, reason in reasons.items())


def timing_remarks(calls: Mapping[str, Call]) -> str:
    remarks = []
    for name, call in calls.items():
        if call.late_by_s:
            remarks.append(f"{name} landed {call.late_by_s:.1f} s after the rest.")
        if call.changed_from:
            remarks.append(f"{name} first showed {call.changed_from}.")
    return " ".join(remarks)
