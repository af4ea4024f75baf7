import json
import re

import numpy as np
import pytest
from PIL import Image

import adaviz as av
from adaviz.plot.canvas import Canvas
from adaviz.plot.export import usual_rounds


def frames(path):
    return json.loads(re.search(r'"application/json">(.*?)</script>', path.read_text("utf-8"))[1])


@pytest.mark.parametrize("name", ["moons", "horse_colic", "spheres"])
def test_forty_rounds_of_html_are_under_4_mb(tmp_path, name):
    train, test = av.datasets.BUILT_IN[name]()
    path = av.export(av.adaboost(train, test=test), tmp_path / "run.HTML")
    assert path.stat().st_size < 4_000_000
    assert [frame["sentence"].split()[1] for frame in frames(path)] == [
        str(n) for n in range(1, 41)
    ]
    assert not re.search(r"https?://", path.read_text("utf-8"))


@pytest.mark.parametrize("train", [av.adaboost, lambda data: av.bagging(data, trees=3)])
def test_gif_and_pdf_have_a_frame_or_page_per_round(tmp_path, train):
    run = train(av.datasets.five_points())
    with Image.open(av.export(run, tmp_path / "run.gif", seconds_per_round=0.5)) as gif:
        assert (gif.n_frames, gif.info["duration"]) == (3, 500)
        assert gif.convert("RGB").getpixel((0, 0)) == (255, 255, 255)
    assert (
        len(re.findall(rb"/Type /Page\b", av.export(run, tmp_path / "run.pdf").read_bytes())) == 3
    )


def test_a_handout_is_a4_and_small(tmp_path):
    run = av.adaboost(av.datasets.moons(1000))
    handout = av.export(run, tmp_path / "run.pdf", rounds=range(1, 6)).read_bytes()
    pages = np.array(re.findall(rb"/MediaBox \[ 0 0\s+(\S+)\s+(\S+)\s+]", handout), float)
    assert (pages * 25.4 / 72).round().tolist() == [[210, 297]] * 5
    assert len(handout) < 500_000


@pytest.mark.parametrize("length", [61, 62, 100, 10_000])
def test_a_long_run_gives_60_rising_rounds_from_first_to_last(length):
    chosen = usual_rounds(length)
    assert chosen == sorted(set(chosen))
    assert (len(chosen), chosen[:20], chosen[-1]) == (60, list(range(1, 21)), length)


def test_a_choice_of_rounds_is_stated(tmp_path):
    path = av.export(av.adaboost(av.datasets.moons()), tmp_path / "some.html", rounds=[1, 40])
    assert "This shows 2 of the 40 rounds: 1, 40." in path.read_text("utf-8")


@pytest.mark.parametrize("suffix", [".html", ".gif", ".pdf"])
def test_an_interrupted_export_leaves_the_old_file(tmp_path, monkeypatch, suffix):
    path, draw = tmp_path / f"lecture{suffix}", Canvas.draw
    path.write_text("last year's")

    def interrupt_at_round_3(canvas, picture, *rest):
        if picture.sentence.startswith("Round 3"):
            raise KeyboardInterrupt
        draw(canvas, picture, *rest)

    monkeypatch.setattr(Canvas, "draw", interrupt_at_round_3)
    with pytest.raises(KeyboardInterrupt):
        av.export(av.adaboost(av.datasets.five_points()), path)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["last year's"]


@pytest.mark.parametrize(
    ("name", "keywords", "words"),
    [
        ("a.mp4", {}, ".html, .gif or .pdf"),
        ("no/a.gif", {}, "folder"),
        ("a.gif", {"rounds": [4]}, "1 to 3"),
    ],
)
def test_bad_exports_are_refused(tmp_path, name, keywords, words):
    with pytest.raises(av.InputError, match=words):
        av.export(av.adaboost(av.datasets.five_points()), tmp_path / name, **keywords)
