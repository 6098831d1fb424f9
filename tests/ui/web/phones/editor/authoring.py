"""A GM at the editor in a real browser, who counts what they do."""

from playwright.sync_api import expect

from tests.game.story.own_adventures import picture


class Authoring:
    """An action is a click, a choice from a list, a file picked or a field filled."""

    def __init__(self, page, pictures=None):
        self.page, self.actions = page, 0
        self._pictures = pictures or {}

    def press(self, label):
        self.page.get_by_role("button", name=label).last.click()
        self._done()

    def type(self, label, text):
        self.page.get_by_role("textbox", name=label).last.fill(text)
        self._done()

    def choose(self, label, option):
        self.page.get_by_role("combobox", name=label).last.select_option(label=option)
        self._done()

    def tick(self, label):
        self.page.get_by_role("checkbox", name=label).last.click()
        self._done()

    def pick(self, label, colour):
        file = {
            "name": "mine.png",
            "mimeType": "image/png",
            "buffer": self._pictures.get(colour) or picture(colour),
        }
        group = self.page.get_by_role("group", name=label, exact=True).last
        group.locator("input[type=file]").set_input_files(file)
        self._done()

    def _done(self):
        self.actions += 1
        expect(self.page.locator("body")).not_to_have_attribute("data-saving", "")


def three_scenes(gm):
    """In a genre of one's own, with three foes, three contests, a picture for each scene and a handout."""
    gm.press("A new one for RPS-RPG")
    gm.type("Title", "The Silent Freighter")
    gm.choose("Genre", "One of my own")
    gm.type("Its name", "Space Opera")
    for shape, attribute in (("Rock", "Grit"), ("Paper", "Charm"), ("Scissors", "Tech")):
        gm.type(f"{shape} stands for", attribute)
    gm.choose("Look", "Classic")
    gm.pick("A backdrop of your own", "black")

    gm.press("1. Scene 1")
    _scene(gm, "The airlock", "The freighter has drifted for nine days. Its lights are still on.", "navy")
    gm.type("Secret notes", "The drone obeys anyone in uniform.")
    _foe(gm, "Drone")
    gm.press("A drawn face")
    gm.press("robot")
    _contest(gm, "The party takes on foes", "get aboard")

    gm.press("Add a scene")
    _scene(gm, "The hold", "Two ways lead on: a sealed door, and a duct that breathes.", "teal")
    _foe(gm, "Sealed Door")
    _contest(gm, "One hero takes on foes", "open the door")
    gm.pick("Add a handout", "white")
    gm.type("Title", "The deck plan")

    gm.press("Add a scene")
    _scene(gm, "The bridge", "The captain's chair is turned away from you.", "maroon")
    _foe(gm, "Stowaway")
    gm.choose("Grit", "Heroes")
    gm.tick("Hidden")
    _contest(gm, "The party takes on foes", "take the bridge")


def _scene(gm, name, text, colour):
    gm.type("Name", name)
    gm.type("To read aloud", text)
    gm.pick("Picture", colour)


def _foe(gm, name):
    gm.press("Add a foe")
    gm.type("Name", name)


def _contest(gm, kind, stakes):
    gm.press(kind)
    gm.type("At stake", stakes)
