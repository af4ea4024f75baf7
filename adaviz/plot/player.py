"""A web page that steps through pictures: one file, with no need of Python or a network."""

import json
from base64 import b64encode
from collections.abc import Iterable
from html import escape
from pathlib import Path
from string import Template

from adaviz.plot.canvas import Canvas, png
from adaviz.plot.picture import Picture
from adaviz.plot.style import HEIGHT, WIDTH
from adaviz.text import unbroken

SCALE = 1.25


def player_page(canvas: Canvas, pictures: Iterable[Picture], title: str, note: str) -> str:
    frames, layouts = [], set()
    for picture in pictures:
        image = b64encode(png(canvas.pixels(picture, SCALE, caption=False))).decode()
        frames.append(
            {"sentence": unbroken(picture.sentence), "image": f"data:image/png;base64,{image}"}
        )
        layouts.add(tuple(cell for cell, _ in picture.layout.cells(canvas.whole)))
    cells = layouts.pop() if len(layouts) == 1 else (canvas.whole,)
    widest = max(cell.width for cell in cells) / WIDTH
    columns = "".join(
        f'<div style="--left:{cell.left / WIDTH};--width:{cell.width / WIDTH};--widest:{widest}">'
        '<img alt=""></div>'
        for cell in cells
    )
    return Template(Path(__file__).with_suffix(".html").read_text(encoding="utf-8")).substitute(
        title=escape(title),
        note=escape(note),
        columns=columns,
        aspect=f"{WIDTH} / {HEIGHT}",
        frames=json.dumps(frames).replace("<", "\\u003c"),  # so no name can end the script
    )
