"""Small adventures and pictures for tests."""

import io

from PIL import Image


def picture(colour="red", size=(64, 48), kind="PNG"):
    Image.new("RGB", size, colour).save(data := io.BytesIO(), kind)
    return data.getvalue()


def begin(referee, folder, scenes, game="rps", heroes=None):
    heroes = heroes or {"rps": ["Ann 2/2/1", "Bo 1/3/1"], "diceless": ["Ann premade fighter"]}[game]
    path = folder / "own.toml"
    path.write_text(f'name = "Own"\ngame = "{game}"\nheroes = {heroes}\n{scenes}', encoding="utf-8")
    return referee.run(f"story {path}")


def scene(name="One", foes=(), do=(), steps=()):
    written = "".join(
        f'[[scene.step]]\nname = "Step {n}"\ndo = {[each]}\n' for n, each in enumerate(steps, 1)
    )
    return f'[[scene]]\nname = "{name}"\nfoes = {[*foes]}\ndo = {[*do]}\n{written}'
