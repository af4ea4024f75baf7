"""Taking a run away: a web page, an animation for slides, or a printed handout."""

from collections.abc import Iterable
from itertools import islice
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from adaviz.errors import InputError, real_number
from adaviz.files import replacing
from adaviz.learn import describe
from adaviz.plot.canvas import DRAWING, Canvas, paletted
from adaviz.plot.figures import story_of
from adaviz.plot.pdf import write_pdf
from adaviz.plot.picture import Column, Picture
from adaviz.plot.player import player_page
from adaviz.plot.story import Story
from adaviz.plot.style import HEIGHT
from adaviz.progress import progress

FORMATS = (".html", ".gif", ".pdf")
USUAL_ROUNDS, MOST_ROUNDS = 60, 500


def usual_rounds(length: int) -> list[int]:
    """Every round or, of a long run, the first 20 and then ever wider steps to the last."""
    if length <= USUAL_ROUNDS:
        return list(range(1, length + 1))
    # Steps of at least 1, plus a part that grows geometrically.
    later = USUAL_ROUNDS - 20
    extra = np.geomspace(20, length - later, later + 1)[1:].round().astype(int)
    return [*range(1, 21), *(extra + np.arange(1, later + 1)).tolist()]


def format_of(path: str | PathLike[str]) -> str:
    suffix = Path(path).suffix.lower()
    if suffix not in FORMATS:
        raise InputError(
            f"Cannot export to {Path(path).name!r}: end the name in .html, .gif or .pdf. "
            "For a single round, use av.plot_round(run, 3).savefig(...)."
        )
    return suffix


def export(
    run: Any,
    path: str | PathLike[str],
    rounds: Iterable[int] | None = None,
    seconds_per_round: float = 1.0,
) -> Path:
    """Write the run as .html, .gif or .pdf, according to the suffix of `path`.

    By default it holds every round, or 60 of a longer run. `seconds_per_round` paces a GIF. If
    anything goes wrong, a file already at `path` stays as it was.
    """
    story, suffix = story_of(run), format_of(path)
    milliseconds = 1000 * real_number("seconds_per_round", seconds_per_round, 0.02, 60)
    numbers = _chosen(story, rounds)
    canvas = Canvas(2 * HEIGHT if suffix == ".pdf" else HEIGHT)
    pictures = (story.overview(number) for number in progress(numbers, "Exporting"))
    with replacing(path) as draft:
        if suffix == ".html":
            page = player_page(canvas, pictures, story.title, _note(story, numbers))
            draft.write_text(page, encoding="utf-8")
        elif suffix == ".gif":
            first, *rest = (paletted(canvas.pixels(picture)) for picture in pictures)
            pauses = [milliseconds] * len(rest) + [3 * milliseconds]
            first.save(
                draft, save_all=True, append_images=rest, duration=pauses, loop=0, optimize=False
            )
        else:
            pages = (
                Picture(overview.sentence, Column(overview.layout, story.working(number)))
                for number, overview in zip(numbers, pictures, strict=True)
            )
            with DRAWING:
                write_pdf(map(canvas.figure, pages), draft, story.title)
    canvas.warn_of_missing_font()
    return Path(path)


def _chosen(story: Story, rounds: Iterable[int] | None) -> list[int]:
    if rounds is None:
        return usual_rounds(story.checked(len(story.ensemble)))
    numbers = list(islice(rounds, MOST_ROUNDS + 1)) if np.iterable(rounds) else []
    if not 1 <= len(numbers) <= MOST_ROUNDS:
        raise InputError(
            f"rounds must be a list of 1 to {MOST_ROUNDS} numbers, such as [1, 5, 10]."
        )
    return [story.checked(number) for number in numbers]


def _note(story: Story, numbers: list[int]) -> str:
    ensemble = story.ensemble
    some = (
        f"This shows {len(numbers)} of the {len(ensemble):,} {story.unit}s: "
        f"{', '.join(map(str, numbers))}."
    )
    parts = (
        describe.classes(ensemble.train),
        some * (len(numbers) < len(ensemble)),
        ensemble.train.credit,
    )
    return " ".join(filter(None, parts))
