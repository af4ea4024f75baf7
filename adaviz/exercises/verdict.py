"""What the checker says, as text in a terminal and as a coloured note in a notebook."""

import re
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from adaviz.text import html_text


class Mistake(NamedTuple):
    """A mistake that people really make: its name, and what to do about it."""

    name: str
    advice: str


class Outcome(StrEnum):
    RIGHT = "right"
    WRONG = "not right yet"
    FAILED = "raised an error"
    BLANK = "not attempted yet"


# A sign as well as a colour. The colours are see-through, to suit light and dark themes alike.
LOOKS = {
    Outcome.RIGHT: ("✓", "0,158,115"),
    Outcome.WRONG: ("✗", "213,94,0"),
    Outcome.FAILED: ("!", "213,94,0"),
    Outcome.BLANK: ("○", "140,140,140"),
    None: ("→", "60,140,220"),
}


@dataclass(frozen=True, repr=False)
class Verdict:
    """A heading and some paragraphs, with `code` in backticks. A hint has no outcome."""

    heading: str
    paragraphs: tuple[str, ...] = ()
    outcome: Outcome | None = None
    mistakes: tuple[Mistake, ...] = ()  # each of these gives exactly the student's answer

    @property
    def diagnosis(self) -> str:
        return " or ".join(mistake.name for mistake in self.mistakes)

    def __bool__(self) -> bool:
        return self.outcome is Outcome.RIGHT

    def __repr__(self) -> str:
        return "\n".join([f"{LOOKS[self.outcome][0]} {self.heading}", *self.paragraphs])

    def _repr_html_(self) -> str:
        sign, colour = LOOKS[self.outcome]
        box = f"border-left:5px solid rgb({colour});background-color:rgba({colour},0.12)"
        lines = [f"<b>{sign} {_html(self.heading)}</b>", *map(_html, self.paragraphs)]
        body = "".join(f'<div style="margin:3px 0">{line}</div>' for line in lines)
        for name in (_html(mistake.name) for mistake in self.mistakes):
            body = body.replace(f": {name}.", f": <b>{name}</b>.")
        return f'<div class="adaviz-verdict" style="{box};padding:4px 12px">{body}</div>'


def _html(text: str) -> str:
    return re.sub("`([^`]+)`", r"<code>\1</code>", html_text(text))
