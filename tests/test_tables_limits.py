"""Past a limit the refusal comes before the memory is spent."""

import io
import os
import subprocess
import sys
import zipfile

import openpyxl
import pytest

import adaviz as av
from adaviz import limits

# Any of these tables would take gigabytes if it were built.
READ_UNDER_A_CAP = """
import resource, sys
import openpyxl
import adaviz as av
from adaviz.datasets.tables import read_table

in_use = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (in_use + 400_000_000,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (60, 60))
for path in sys.argv[1:]:
    try:
        print(len(read_table(path)))
    except av.InputError as refusal:
        print(refusal)
"""


def huge_file(path):
    with path.open("wb") as file:
        file.truncate(limits.FILE_BYTES + 1)


def many_cells(path):
    path.write_bytes(b"1,2,3,4,5,6,7,8,9,0\n" * (limits.CELLS // 10 + 1))


def one_long_line(path):
    path.write_bytes(b"10," * 10_000_000)


def many_categories(path):
    path.write_text("town,y\n" + "".join(f"t{i % 9000},{i % 2}\n" for i in range(45_000)))


def far_corner(path):
    book = openpyxl.Workbook()
    for row in range(1, 3000):
        book.active.cell(row, 1, row)
    book.active.cell(3000, 16_384, 1)
    book.save(path)


def packed_workbook(path):
    with (
        zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as book,
        book.open("xl/sharedStrings.xml", "w") as part,
    ):
        for _ in range(101):
            part.write(bytes(limits.FILE_BYTES // 100))


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces this cap on memory")
def test_refusals_under_a_cap_on_memory(tmp_path):
    cases = {
        huge_file: "larger than 100 MB",
        many_cells: "more than 20,000,000 cells",
        one_long_line: "columns, and the limit is 50,000",
        many_categories: "'town' alone becomes 9,000 features",
        far_corner: "more than 20,000,000 cells",
        packed_workbook: "unpacks to 101,000,000 bytes",
    }
    paths = [tmp_path / write.__name__ for write in cases]
    for write, path in zip(cases, paths, strict=True):
        write(path)
    result = subprocess.run(
        [sys.executable, "-c", READ_UNDER_A_CAP, *paths],
        capture_output=True,
        text=True,
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
    )
    for path in paths:
        path.unlink()
    assert result.returncode == 0, result.stderr
    for expected, refusal in zip(cases.values(), result.stdout.splitlines(), strict=True):
        assert expected in refusal


def test_an_upload_is_held_to_the_same_size(monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 10)
    with pytest.raises(av.InputError, match="is the limit"):
        av.read_table(io.BytesIO(b"a,y\n1,no\n2,yes\n"))


def test_the_most_classes():
    def table(classes):
        return io.BytesIO("".join(f"{i / 7},{i % classes}\n" for i in range(100)).encode())

    assert len(av.read_table(table(limits.CLASSES)).classes) == limits.CLASSES
    with pytest.raises(av.InputError, match="21 different values"):
        av.read_table(table(limits.CLASSES + 1))
