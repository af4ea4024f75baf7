"""Run the benchmarks and write their tables into docs/performance.md.

python -m benchmarks              all of them
python -m benchmarks roc export   only these
"""

import os
import re
import sys
from pathlib import Path

from threadpoolctl import threadpool_limits

from benchmarks import checking, exporting, footprint, reading, sliders, training
from benchmarks.timing import Row

PAGE = Path(__file__).parents[1] / "docs" / "performance.md"
BENCHMARKS = {
    "sliders": sliders.measure,
    "boosting": training.boosting,
    "forests": training.forests,
    "roc": training.roc,
    "export": exporting.measure,
    "reading": reading.measure,
    "checking": checking.measure,
    "footprint": footprint.measure,
}


def _duration(seconds: float | None) -> str:
    if seconds is None:
        return ""
    return f"{seconds:.1f} s" if seconds >= 0.9995 else f"{1000 * seconds:.3g} ms"


def _line(row: Row) -> str:
    peer = ratio = ""
    if row.seconds and row.peer_seconds:
        times = row.peer_seconds / row.seconds
        peer, ratio = (
            f"{row.peer} {_duration(row.peer_seconds)}",
            f"{times:.{0 if times >= 20 else 1 if times >= 1 else 2}f}×",
        )
    return f"| {row.case} | {_duration(row.seconds)} | {peer} | {ratio} | {row.note} |"


def main(names: list[str]) -> None:
    os.environ["ADAVIZ_PROGRESS"] = "0"
    for name in names or BENCHMARKS:
        lines = ["| Case | adaviz | Peer | Speed-up | Notes |", "|---|--:|--:|--:|---|"]
        with threadpool_limits(1):
            for row in BENCHMARKS[name]():
                lines.append(_line(Row(*row)))
                print(lines[-1], flush=True)
        start, end = f"<!-- {name} -->", f"<!-- /{name} -->"
        before, after = re.split(f"{start}.*{end}", PAGE.read_text("utf-8"), flags=re.DOTALL)
        PAGE.write_text("\n".join([before + start, *lines, end + after]), "utf-8")


main(sys.argv[1:])
