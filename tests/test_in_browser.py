"""The product in real JupyterLab, as a teacher would use it."""

import base64
import io

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

import adaviz as av
from adaviz.cli import main
from adaviz.plot.canvas import Canvas
from adaviz.plot.story import BoostingStory
from adaviz.plot.style import HEIGHT, WIDTH
from tests.browser import OnScreen, command

pytestmark = pytest.mark.browser

PIXELS = """async image => {
    // At rest, the frame is replaced by one that is sharp on a 2x screen.
    for (let tries = 0; tries < 600 && !(image.complete && image.naturalWidth === 1920); tries++)
        await new Promise(later => setTimeout(later, 50));
    const canvas = new OffscreenCanvas(image.naturalWidth, image.naturalHeight);
    canvas.getContext("2d").drawImage(image, 0, 0);
    const reader = new FileReader();
    reader.readAsDataURL(await canvas.convertToBlob());
    return new Promise(done => reader.onload = () => done(reader.result.split(",")[1]));
}"""
ADDRESSES = "elements => elements.map(each => each.href || each.src)"


def shows_round(viewer, run, number):
    """The sentence says so, and of the nearby rounds' pictures this one is on the screen."""
    viewer.says(f"Round {number} of {len(run)}:")
    shown = Image.open(io.BytesIO(base64.b64decode(viewer.image.evaluate(PIXELS)))).convert("RGB")
    story, canvas = BoostingStory(run), Canvas()
    gaps = {
        n: np.abs(np.asarray(canvas.pixels(story.overview(n), 2, False), int) - shown).mean()
        for n in range(max(1, number - 1), min(len(run), number + 1) + 1)
    }
    assert min(gaps, key=gaps.get) == number
    assert gaps[number] < 2  # of 255: JPEG's own blur


def click_at(viewer, twin, panel, x, y):
    """Click at data coordinates, found from a `twin` of the viewer in this process."""
    across, up = twin.figure.axes[panel].transData.transform((x, y))
    viewer.click(across / WIDTH, 1 - up / HEIGHT)


def fits_the_screen(viewer):
    notebook = viewer.page.locator(".jp-Notebook")
    return viewer.box.bounding_box()["height"] < notebook.bounding_box()["height"]


def test_the_first_picture_needs_no_scrolling(lab, page):
    lab.run(page, "00_start_here.ipynb")
    viewer = OnScreen(page)
    OnScreen(page, 1)
    page.locator(".jp-WindowedPanel-outer").evaluate("notebook => notebook.scrollTop = 0")
    expect(viewer.image).to_be_in_viewport(ratio=1)


def test_the_horse_colic_lesson(lab, page):
    train, test = av.datasets.horse_colic()
    lab.run(page, "04_horse_colic.ipynb")
    viewer, run = OnScreen(page), av.adaboost(train, test=test, iterations=50)
    shows_round(viewer, run, 1)
    place = viewer.image.bounding_box()
    assert fits_the_screen(viewer)

    for _ in range(3):
        viewer.press("step", "ArrowRight")
    shows_round(viewer, run, 4)
    viewer.part("next").click()
    shows_round(viewer, run, 5)
    viewer.part("previous").click()
    shows_round(viewer, run, 4)
    expect(viewer.box.get_by_role("img", name="total_protein ≤ 62.3")).to_be_visible()

    viewer.press("numsteps", "End")
    expect(viewer.part("typed").first.locator("input")).to_have_value("exact")
    shows_round(viewer, av.adaboost(train, test=test, iterations=50, num_steps=None), 4)
    viewer.type("numsteps", "33")
    viewer.press("iterations", "ArrowLeft")
    run = av.adaboost(train, test=test, iterations=40, num_steps=33)
    shows_round(viewer, run, 4)

    viewer.choose("speed", "10 a second")
    viewer.part("play").click()
    shows_round(viewer, run, 40)
    viewer.type("iterations", "lots")
    expect(viewer.status).to_contain_text("iterations must be a whole number")
    assert viewer.image.bounding_box() == place  # nothing has jumped
    expect(page.locator(".jp-RenderedImage img:visible")).to_have_count(0)


def test_stages_clicks_and_going_on(lab, page):
    lab.run(page, lab.write("import adaviz as av\nav.explore()"))
    viewer = OnScreen(page)
    viewer.choose("view", "step by step")
    for stage in ["search", "mistakes and error", "alpha", "reweighting", "the vote"]:
        viewer.says(f"of 5: {stage}.")
        viewer.part("next").click()
    viewer.says("Round 2 of 3, stage 1")
    viewer.choose("view", "follow a point")
    viewer.says("point 1,")
    click_at(viewer, av.explore(), 0, 1.3, 1.0)
    viewer.says("point 3, of class −1, has weight 0.125")
    click_at(viewer, av.explore(), 0, 1.6, 1.7)
    viewer.says("the new point")
    old_slider = viewer.part("step").element_handle()
    viewer.part("go-on-past-zero-error").locator("input").check()
    viewer.says("of 40")
    old_slider.wait_for_element_state("hidden")  # it is drawn afresh just after the sentence
    viewer.press("step", "End")  # past the 3 rounds that the slider first had
    viewer.says("Round 40 of 40")
    viewer.type("iterations", "90")
    expect(viewer.part("step").locator(".noUi-handle")).to_have_attribute("aria-valuenow", "90.0")
    viewer.choose("data", "problem 8.1")
    expect(viewer.status).to_contain_text("+1 means qualified")


def test_the_sandbox(lab, page):
    lab.run(page, lab.write("import adaviz as av\nav.sandbox('empty')"))
    viewer, twin = OnScreen(page), av.sandbox()

    def use(tool, x, y):
        viewer.box.get_by_role("button", name=tool, exact=True).click()
        click_at(viewer, twin, 0, x, y)

    use("add −1", 2, 2)
    use("add +1", 8, 7)
    use("add +1", 5, 9)
    viewer.says("0 of 3 training points")
    use("relabel", 8, 7)
    use("remove", 5, 9)
    viewer.says("needs both classes")
    viewer.part("undo").click()
    viewer.part("save-csv").click()
    expect(viewer.status).to_contain_text("Saved as my_points_1.csv")
    saved = av.read_table(lab.folder / "my_points_1.csv")
    assert pytest.approx(np.array([[2, 2], [8, 7], [5, 9]]), abs=0.11) == saved.X
    assert saved.y.tolist() == [-1, -1, 1]

    command(page, "notebook:run-all-cells")
    expect(viewer.status).to_contain_text("Undo brings back")
    viewer.part("undo").click()
    viewer.says("0 of 3 training points")


def test_moving_the_threshold(lab, page):
    lab.run(page, "05_imbalance_and_roc.ipynb")
    viewer = OnScreen(page)
    viewer.says("TP 37, FN 10, FP 6, TN 14")
    viewer.press("step", "Home")
    viewer.says("TP 47, FN 0, FP 20, TN 0")
    viewer.press("step", "End")
    viewer.says("Precision undefined")
    viewer.choose("jump", "from the costs")
    viewer.says("TP 46, FN 1, FP 18, TN 2")
    assert fits_the_screen(viewer)


def test_uploading_a_table(lab, page):
    lab.run(page, lab.write("import adaviz as av\nav.upload()"))

    def upload(text):
        with page.expect_file_chooser() as chooser:
            page.locator(".adaviz-file").click()
        chooser.value.set_files({"name": "瓜.csv", "mimeType": "text/csv", "buffer": text.encode()})

    upload(
        "<i>$重量$</i>,好瓜\n"
        + "".join(f"{n * 7 % 20}.5,{'是否'[n * 7 % 20 < 9]}\n" for n in range(20))
    )
    expect(page.locator(".adaviz-summary")).to_contain_text("Features: <i>$重量$</i>")
    for view, words in [("AdaBoost", "if <i>$重量$</i> ≤"), ("ROC and costs", "On the test data")]:
        page.get_by_role("button", name=view).click()
        OnScreen(page, 1).says(words)
        assert fits_the_screen(OnScreen(page))
    upload("size,ok\n" + f"1.{'5' * 60},no\n2.{'5' * 60},yes\n" * 90_000)  # past Tornado's 10 MB
    expect(page.locator(".adaviz-summary")).to_contain_text("180,000 rows")


def test_with_no_kernel_there_are_pictures(lab, page):
    name = lab.write("import adaviz as av\nav.explore()")
    lab.run(page, name)
    OnScreen(page)
    expect(page.locator(".jp-RenderedImage img")).to_be_attached()
    command(page, "docmanager:save")
    lab.stop_kernels(page)
    for saved in (name, "00_start_here.ipynb"):
        lab.open(page, saved)
        expect(page.locator(".jp-RenderedImage img").first).to_be_visible()
        expect(page.get_by_text("model not found").filter(visible=True)).to_have_count(0)


def test_notebook_7(lab, page):
    lab.run(page, lab.write("import adaviz as av\nav.explore()"), app="notebook")
    viewer = OnScreen(page)
    viewer.part("count").locator("input").press("ArrowUp")
    shows_round(viewer, av.adaboost(av.datasets.five_points()), 2)


def offline(page, path):
    """Open a file with the network off. Returns the list that any request would be added to."""
    requests = []
    page.context.set_offline(True)
    page.on("request", lambda r: r.url.startswith(("file:", "data:")) or requests.append(r.url))
    page.goto(path.as_uri())
    return requests


def test_the_exported_page_works_offline_and_on_a_phone(page, tmp_path):
    name = "</script><img src=x>$title"
    data = av.datasets.five_points().replace(feature_names=[name, "b"], name="<b>mine</b>")
    requests = offline(page, av.export(av.adaboost(data), tmp_path / "run.html"))
    sentence, image = page.locator("#sentence"), page.locator("img").first
    expect(page.locator("h1")).to_have_text("AdaBoost on <b>mine</b>")
    expect(sentence).to_contain_text(name)
    first = image.get_attribute("src")
    page.keyboard.press("ArrowRight")
    expect(sentence).to_contain_text("Round 2")
    assert image.get_attribute("src") != first
    page.locator("#round").fill("0")
    page.locator("#speed").select_option("10")
    page.locator("#play").click()
    expect(sentence).to_contain_text("Round 3")
    page.set_viewport_size({"width": 375, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    assert page.locator("#picture div").first.bounding_box()["width"] > 340
    assert requests == []


def test_the_static_site_works_offline(page, tmp_path):
    assert main(["site", str(tmp_path / "站 site")]) == 0
    requests = offline(page, tmp_path / "站 site" / "index.html")
    page.get_by_role("link", name="4. Horse colic").click()
    page.locator("iframe").first.scroll_into_view_if_needed()
    player = page.frame_locator("iframe").first
    player.locator("#next").click()
    expect(player.locator("#sentence")).to_contain_text("Round 2 of 50")
    pages = [path for path in (tmp_path / "站 site").rglob("*.html") if "players" not in path.parts]
    assert len(pages) == 1 + 10 + 5
    targets = set()
    for path in pages:
        page.goto(path.as_uri())
        for unwanted in ("$", "\\alpha", "not attempted yet", "<adaviz "):
            assert unwanted not in page.inner_text("body")
        targets |= {*page.locator("a:visible, iframe").evaluate_all(ADDRESSES)}
    for target in sorted(target for target in targets if target.startswith("file:")):
        page.goto(target)  # raises if there is no such file
        assert page.evaluate("!/^#\\D/.test(location.hash) || !!document.querySelector(':target')")
    assert requests == []
    assert main(["site", str(tmp_path / "站 site")]) == 2
