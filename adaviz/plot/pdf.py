"""Figures on A4 pages, as a PDF whose text can still be searched and copied."""

from collections.abc import Iterable
from contextlib import closing
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.backends.backend_pdf import Op, PdfFile, RendererPdf
from matplotlib.figure import Figure
from matplotlib.path import Path as Outline
from matplotlib.transforms import Affine2D

PAGE_WIDTH, PAGE_HEIGHT, MARGIN = (millimetres * 72 / 25.4 for millimetres in (210, 297, 12))
SIZES_PER_DOUBLING = 24  # of a marker's width: within 1.5% of the true one


class _Renderer(RendererPdf):
    """One serves all the pages, so that each text is measured and typeset only once."""

    def __init__(self, file: PdfFile) -> None:
        super().__init__(file, 72, PAGE_HEIGHT / 72, PAGE_WIDTH / 72)
        self._typeset: dict[tuple[str, int, float], list[bytes]] = {}

    def draw_text(  # type: ignore[override]
        self, gc: Any, x: float, y: float, text: str, font: Any, angle: float, **named: Any
    ) -> None:
        self.check_gc(gc, gc.get_rgb())
        if (key := (text, hash(font), angle)) not in self._typeset:
            self.file.write = self._typeset.setdefault(key, []).append
            try:
                super().draw_text(gc, 0, 0, text, font, angle, **named)
            finally:
                del self.file.write
        self.file.output(Op.gsave, 1, 0, 0, 1, x, y, Op.concat_matrix)
        self.file.write(b"".join(self._typeset[key]))
        self.file.output(Op.grestore)

    def draw_path_collection(  # type: ignore[override]
        self, gc: Any, master: Any, paths: Any, sizes: Any, offsets: Any, *rest: Any, **named: Any
    ) -> None:
        """Write a crowd's outline once for each size, where matplotlib would for each point."""
        placing, faces, edges, widths, *_ = rest  # a pen's markers share one colour and edge
        if len(paths) != 1 or len(offsets) <= 40:
            super().draw_path_collection(gc, master, paths, sizes, offsets, *rest, **named)
            return
        gc.set_linewidth(widths[0])
        if len(edges):
            gc.set_foreground(tuple(edges[0]))
        face = tuple(faces[0]) if len(faces) else None
        scales = np.resize(np.asarray(sizes)[:, 0, 0], len(offsets))
        grades = np.round(SIZES_PER_DOUBLING * np.log2(scales))
        for grade in np.unique(grades)[::-1]:
            size = Affine2D().scale(2 ** (grade / SIZES_PER_DOUBLING))
            spots = Outline(np.asarray(offsets)[grades == grade])
            self.draw_markers(gc, paths[0], size, spots, placing, face)


def write_pdf(figures: Iterable[Figure], path: Path, title: str) -> None:
    """A page for each figure, as wide as the margins allow, with room below for notes."""
    with closing(PdfFile(path, metadata={"Title": title})) as file:
        renderer = _Renderer(file)
        for figure in figures:
            scale = (PAGE_WIDTH - 2 * MARGIN) / figure.bbox.width
            bottom = PAGE_HEIGHT - MARGIN - scale * figure.bbox.height
            file.newPage(PAGE_WIDTH / 72, PAGE_HEIGHT / 72)
            file.output(float(scale), 0, 0, float(scale), MARGIN, float(bottom), Op.concat_matrix)
            file.width, file.height = figure.get_size_inches()  # marks beyond these are dropped
            renderer.gc = renderer.new_gc()
            figure.draw(renderer)
            renderer.finalize()
        file.finalize()
