"""A GM who cannot see plays both games by ear. Every step waits to hear what it should, and hears it once."""

import json
import re
import tempfile
import time
from collections import Counter
from pathlib import Path

from tools.orca.desktop import Desktop, Said

_LEAST_PHRASE_CHARS = 12  # shorter things, such as the echo of a key, may be said again
_SETTLE_S = 5.0  # the page that was left is still in the tree for a moment
# Run by the system's Python, which has the library that screen readers use.
_INSPECT = """
import json, sys, pyatspi
(app,) = (each for each in pyatspi.Registry.getDesktop(0) if each.childCount and each[0].name == "Throwdown")
page = app[0][app[0].childCount - 1]
node = pyatspi.findDescendant(page, lambda each: each.name == sys.argv[1])
print(json.dumps([node.getRoleName(), *node.queryComponent().getExtents(pyatspi.DESKTOP_COORDS)]))
if sys.argv[2:]:
    node.queryAction().doAction(0)
"""


class Player:
    def __init__(self, desktop: Desktop) -> None:
        self.desktop = desktop
        self.steps = 0

    def press(self, key: str, *expected: str) -> list[Said]:
        print(key)
        self.desktop.run("xdotool", "key", key)
        return self.hear(*expected)

    def type(self, text: str, *expected: str) -> list[Said]:
        print(f'"{text}"')
        self.desktop.run("xdotool", "type", "--delay", "200", text)
        return self.hear(*expected)

    def choose(self, name: str, *expected: str) -> None:
        """Down a menu's list, until Orca names it."""
        for _ in range(40):
            if any(each.by_orca and each.text.startswith(name) for each in self.press("Down", "button|box")):
                self.press("Return", *expected)
                return
        raise SystemExit(f"No choice was called {name}")

    def search(self, name: str, *expected: str) -> None:
        self.type(name[:-1].lower(), f"{name}.* push button")
        self.press("Return", *expected)

    def hear(self, *expected: str) -> list[Said]:
        said, self.steps = self.desktop.listen(*expected), self.steps + 1
        phrases = Counter(
            phrase
            for each in said
            for phrase in set(re.split(r"(?<=[.!?]) ", each.text))
            if len(phrase) >= _LEAST_PHRASE_CHARS
        )
        if twice := [phrase for phrase, count in phrases.items() if count > 1]:
            raise SystemExit(f"Said twice: {twice}")
        return said

    def lock(self, key: str, name: str) -> None:
        told = " ".join(each.text for each in self.press(key, f"{name} is locked") if not each.by_orca)
        if re.search(rf"{name}\b[^.]*(rock|paper|scissors)", told):
            raise SystemExit(f"A lock was given away: {told}")


def rps(player: Player) -> None:
    player.choose("Choose a game", "Games.* panel", "RPS-RPG push button")
    player.press("Return", "Learn it by playing push button")
    player.choose("With your own characters", "Choose what happens next", r"\d: New hero")
    player.press("m", "RPS-RPG.* panel")
    player.search("New hero", "The hero's name entry")
    player.type("Kimx", "i m x")
    player.press("BackSpace", "backspace x")
    player.press("Left", "^m$")
    player.press("Return", "Kim's five points", "Rock 3, Paper 1, Scissors 1 push button")
    player.press("Return", "Kim is a hero", "Play push button")
    player.search("New foe", "The foe's name entry")
    player.type("Imp", "m p")
    player.press("Return", "How tough is Imp", "Minion push button")
    player.press("Return", "Imp is a foe")
    player.search("Genre:", "panel")
    player.choose("Western", "genre is Western")
    player.press("Escape", "RPS-RPG.* panel")
    player.search("Face Imp", "Kim against Imp", "Kim: Aim is rock, key A", "Speed is scissors, key L")
    for hero, foe, result in (("a", "l", "Aim outguns Speed"), ("s", "j", "Imp loses 1 Aim")):
        player.lock(hero, "Kim")
        player.lock(foe, "Imp")
        player.press("space", "One.*Shoot", result, "Kim locks with A S D")
    player.press("h", r"The rules: [^.]+\. \w.* panel")
    player.press("Escape", "to lock a throw")
    player.press("z", "Undone")
    player.press("y", "Redone")
    player.lock("d", "Kim")
    player.press("space", "Kim wins")


def diceless(player: Player) -> None:
    player.press("m", "RPS-RPG.* panel")
    player.search("Change game", "Games.* panel")
    player.choose("Diceless", "Learn it by playing")
    player.choose("With your own characters", "The game is Diceless")
    for kind, name, ready_made in (("hero", "Bo", "Fighter"), ("NPC", "Thug", "Burglar")):
        player.press("m", "Diceless.* panel")
        player.search(f"New {kind}", f"The {kind}'s name entry")
        player.type(name, name[-1])
        player.press("Return", f"Who is {name}")
        player.choose(ready_made, f"{name} (joins|is an NPC)")
    player.press("m", "Diceless.* panel")
    player.search("Melee", "Who fights", "Bo push button")
    player.press("Return", "Bo fights whom", "Thug push button")
    player.press("Return", "Melee: Bo against Thug", "Bo: rock, key A")
    player.press("3", "Bid .* password text")
    if told := [each.text for each in player.type("7") if "7" in each.text]:
        raise SystemExit(f"A secret bid was spoken: {told}")
    player.press("Escape", "to lock a throw")
    player.lock("a", "Bo")
    player.lock("l", "Thug")
    player.press("space", "Bo throws rock", "Bo wins the fight", "panel")


def by_the_tree(player: Player) -> None:
    """Orca's review of the screen, a click where the tree says a button is, and the tree's own action."""
    desktop = player.desktop
    player.press("Tab", "push button")
    time.sleep(_SETTLE_S)
    player.press("KP_Up", "Melee")
    role, left, top, width, height = json.loads(desktop.run("/usr/bin/python3", "-c", _INSPECT, "Menu"))
    desktop.run("xdotool", "mousemove", str(left + width // 2), str(top + height // 2), "click", "1")
    player.hear("Diceless.* panel", role)
    player.press("Escape", "happens next|how it ends")
    desktop.run("/usr/bin/python3", "-c", _INSPECT, "Undo", "press")
    player.hear("Undone")


def story(player: Player) -> None:
    """A scene, its notes, a picture, a line, the journal, the recap, a list of files and a vain search."""
    player.press("slash", "Command entry")
    player.type("story rps", "s")
    player.press("Return", "The ferry fair", "fair day")
    player.press("m", "RPS-RPG.* panel")
    player.type("zq", "Nothing matches")
    player.press("Return", "Play push button")
    player.search("Skip the lesson", "The silent bell", "At dusk")
    player.press("7", "At dusk")
    player.press("Escape", "happens next")
    player.press("8", "look away.* panel", "Not now push button")
    player.press("2", "The GM's notes.* panel")
    player.press("Escape", "happens next")
    player.press("m", "RPS-RPG.* panel")
    player.search("Show a picture", "map push button")
    player.choose("From a file", "The picture's file.* panel")
    player.press("Escape", "From a file push button")
    player.choose("Show: ", "On show", "Space: Put it away")
    player.press("space", "put away")
    player.press("n", "What happened.* entry")
    player.type("Rain", "n")
    player.press("Return", "Rain")
    player.press("9", "Journal", "map push button")
    player.press("Down", r"Imp \(defeated\)")
    player.press("Escape", "happens next")
    player.press("m", "RPS-RPG.* panel")
    player.search("Recap", "Previously, 1 of", "Next push button")
    player.press("space", "Previously, 2 of")
    player.press("Escape", "RPS-RPG.* panel")


def tonight_and_the_end(player: Player) -> None:
    player.search("Who is here", "Who is here tonight.* panel", "Back to the table push button")
    player.choose("Kim", "Away tonight")
    player.press("Escape", "Who is here tonight")
    player.press("Escape", "RPS-RPG.* panel")
    player.press("Escape", "happens next")
    player.press("slash", "Command entry")
    player.type("story end", "d")
    player.press("Return", "So ends The Bell")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, Desktop(Path(folder)) as desktop:
        desktop.open()
        desktop.start_orca()
        desktop.start_throwdown()
        player = Player(desktop)
        player.hear("Throwdown frame", "Quick start push button")
        for part in (rps, diceless, by_the_tree, story, tonight_and_the_end):
            part(player)
    print(f"All {player.steps} steps were spoken as they should be, and nothing twice.")


if __name__ == "__main__":
    main()
