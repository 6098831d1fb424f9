"""A look as the style of an exported page, which has to carry its typeface and backdrop inside it."""

import base64

from game.core.looks import LookSpec
from ui.looks import files
from ui.looks.look import ASSETS, look_for
from ui.looks.pages import variables


def look_css(spec: LookSpec) -> str:
    look = look_for(spec)
    values = " ".join(f"{name}: {value};" for name, value in variables(look).items() if "url(" not in value)
    if drawing := files.read(look.backdrop):
        values += (
            f" --backdrop: url(data:{drawing.media_type};base64,{base64.b64encode(drawing.data).decode()});"
        )
    font = base64.b64encode((ASSETS / "fonts" / f"{look.display_font}.ttf").read_bytes()).decode()
    return f":root {{ {values} }}\n@font-face {{ font-family: big; src: url(data:font/ttf;base64,{font}); }}"
