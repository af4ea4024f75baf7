"""From whatever a user hands over, a file, a DataFrame or named values, to a Sheet."""

import io
from collections.abc import Mapping
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any

import chardet
import numpy as np
import pandas as pd

from adaviz import limits
from adaviz.datasets.reading import Options
from adaviz.datasets.tables.delimited import read_text
from adaviz.datasets.tables.sheet import Sheet, check_size, make_sheet
from adaviz.datasets.tables.workbook import read_workbook
from adaviz.errors import InputError, one_of

ENCODING_ADVICE = (
    'Save the file as CSV UTF-8, or pass encoding=, such as "gbk", "shift_jis" or "cp1252".'
)


def open_sheet(source: Any, options: Options) -> Sheet:
    if options.decimal is not None:
        one_of("decimal", options.decimal, (".", ","))
    if not isinstance(options.header, bool | np.bool_ | None):
        raise InputError(f"header must be True or False, not {options.header!r}.")
    if not (isinstance(source, str | PathLike) or hasattr(type(source), "read")):
        return _from_frame(_as_frame(source), options.decimal)
    name, data = _name_and_bytes(source)
    if data.startswith(b"PK\x03\x04"):
        return read_workbook(name, data, options)
    encoding = options.encoding or _encoding(name, data)
    try:
        text = io.TextIOWrapper(io.BytesIO(data), encoding).read()  # any line end becomes \n
    except (LookupError, UnicodeError) as problem:
        raise InputError(
            f"{name} cannot be read as {encoding} ({problem}). {ENCODING_ADVICE}"
        ) from None
    del data
    sheet = read_text(name, text, options)
    if options.encoding or text.isascii() or encoding.lower().startswith("utf"):
        return sheet
    note = f"The text was read as {encoding}. Do the names look wrong? {ENCODING_ADVICE}"
    return replace(sheet, notes=(*sheet.notes, note))


def _name_and_bytes(source: Any) -> tuple[str, bytes]:
    if isinstance(source, str | PathLike):
        try:
            with Path(source).expanduser().open("rb") as file:
                return _name_and_bytes(file)
        except OSError as problem:
            raise InputError(
                f"Cannot read {source}: {problem.strerror}. Give the path of a file; "
                f"a relative path starts from {Path.cwd()}."
            ) from None
    name = Path(str(getattr(source, "name", "data"))).name
    name = name.encode(errors="surrogateescape").decode(errors="replace")  # in an ASCII locale
    if source.seekable():
        source.seek(0)  # an upload is read once for its column names and again for its data
    data = source.read(limits.FILE_BYTES + 1)
    if isinstance(data, str):
        raise InputError(f'Give the path of {name}, or open it in binary mode ("rb").')
    if len(data) > limits.FILE_BYTES:
        raise InputError(
            f"{name} is larger than {limits.FILE_BYTES // 10**6} MB, which is the limit. "
            "Use fewer rows."
        )
    return name, data


def _encoding(name: str, data: bytes) -> str:
    # All of it, since the first accent may be on the last line.
    found = chardet.detect(
        data,
        encoding_era=chardet.EncodingEra.MODERN_WEB,
        max_bytes=len(data) + 1,
        prefer_superset=True,
    )
    if found["encoding"] is None:
        raise InputError(f"{name} is neither text nor an xlsx workbook. Save it as CSV or xlsx.")
    return found["encoding"]


def _as_frame(source: Any) -> pd.DataFrame:
    if isinstance(source, pd.DataFrame):
        return source
    if isinstance(source, pd.Series):
        source = source.to_dict()
    if isinstance(source, Mapping) and not any(map(np.ndim, source.values())):
        source = [source]
    is_rows = isinstance(source, list | tuple) and all(isinstance(r, Mapping) for r in source)
    if not (is_rows or isinstance(source, Mapping)):
        raise InputError(
            f"Give the path of a file, a DataFrame or named values, not {type(source).__name__}."
        )
    try:
        return pd.DataFrame(source)
    except ValueError:
        raise InputError("The columns differ in length. Give each a value for every row.") from None


def _from_frame(frame: pd.DataFrame, decimal: str | None) -> Sheet:
    check_size("The table", frame.size, frame.shape[1])
    unnamed = list(frame.columns) == list(range(frame.shape[1]))
    rows = np.arange(1, len(frame) + 1)
    return make_sheet("data", frame, None if unnamed else frame.columns, rows, "row", decimal)
