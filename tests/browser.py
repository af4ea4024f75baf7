"""Real JupyterLab in a real browser, for the browser tests and the benchmarks."""

import os
import re
import secrets
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager
from pathlib import Path

import nbformat
from playwright.sync_api import expect, sync_playwright

NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
BROWSER = next(filter(None, map(shutil.which, NAMES)), None)
PROJECTOR = {"width": 1366, "height": 768}
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
expect.set_options(timeout=30_000)


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=BROWSER, args=QUIET)
        yield browser
        browser.close()


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_for(url, process):
    for _ in range(600):
        assert process.poll() is None, "the server stopped"
        try:
            return urllib.request.urlopen(url, timeout=5).close()
        except OSError:
            time.sleep(0.1)
    raise TimeoutError(url)


class Lab:
    def __init__(self, folder, address, token):
        self.folder, self.address, self.token = folder, address, token

    def write(self, *cells):
        """A scratch notebook with these code cells."""
        notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
        notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
        name = f"scratch-{secrets.token_hex(4)}.ipynb"
        nbformat.write(notebook, self.folder / name)
        return name

    def stop_kernels(self, page):
        api, token = f"{self.address}/api/sessions", {"token": self.token}
        for session in page.request.get(api, params=token).json():
            page.request.delete(f"{api}/{session['id']}", params=token)

    def open(self, page, name, app="lab"):
        place = f"lab/workspaces/{secrets.token_hex(4)}/tree" if app == "lab" else "notebooks"
        page.goto(f"{self.address}/{place}/{name}?token={self.token}")
        page.wait_for_function(
            "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status"
            " === 'idle'",
            timeout=90_000,
        )

    def run(self, page, name, app="lab"):
        self.open(page, name, app)
        command(page, "notebook:run-all-cells")


def command(page, name, **arguments):
    script = "async ([name, args]) => { await jupyterapp.commands.execute(name, args) }"
    page.evaluate(script, [name, arguments])


@contextmanager
def jupyterlab(folder: Path, *options):
    """`adaviz lab` on loopback, with settings of its own."""
    port, token, home = free_port(), secrets.token_hex(16), folder.parent / f"{folder.name}-home"
    settings = home / "config" / "lab" / "user-settings" / "@jupyterlab"
    for plugin, text in {
        "apputils-extension/notification": '{"fetchNews": "false", "checkForUpdates": false}',
        "notebook-extension/tracker": '{"windowingMode": "none"}',
    }.items():
        file = settings / f"{plugin}.jupyterlab-settings"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text, encoding="utf-8")
    places = {"JUPYTER_CONFIG_DIR": home / "config", "JUPYTER_DATA_DIR": home / "data"}
    arguments = [
        *(sys.executable, "-m", "adaviz", "lab", folder, *options, "--no-browser"),
        *(f"--port={port}", f"--IdentityProvider.token={token}"),
        *("--LabApp.expose_app_in_browser=True", "--JupyterNotebookApp.expose_app_in_browser=True"),
        "--LabApp.extension_manager=readonly",
    ]
    with (home / "log").open("w", encoding="utf-8") as log:
        environment = os.environ | {name: str(place) for name, place in places.items()}
        server = subprocess.Popen(arguments, env=environment, stdout=log, stderr=log)
        try:
            wait_for(f"http://127.0.0.1:{port}/api", server)
            yield Lab(folder, f"http://127.0.0.1:{port}", token)
        finally:
            server.terminate()
            server.wait(60)


class OnScreen:
    """One live viewer on a page."""

    def __init__(self, page, index=0):
        self.page, self.box = page, page.locator(".adaviz-live").nth(index)
        self.sentence, self.status = self.part("sentence"), self.part("status")
        self.image = self.part("picture").locator("img")
        expect(self.image).to_have_attribute("src", re.compile("blob:"))
        self.box.evaluate("box => box.scrollIntoView({block: 'center'})")

    def part(self, name):
        return self.box.locator(f".adaviz-{name}")

    def says(self, words):
        expect(self.sentence).to_contain_text(words)

    def press(self, slider, key):
        self.part(slider).locator(".noUi-handle").press(key)

    def choose(self, menu, option):
        self.part(menu).locator("select").select_option(label=option)

    def type(self, slider, text):
        box = self.box.locator(f".adaviz-dial:has(.adaviz-{slider}) input")
        box.fill(text)
        box.press("Enter")

    def click(self, across, down):
        """Click the picture, at shares of its width and height."""
        size = self.part("picture").bounding_box()
        self.part("picture").click(
            position={"x": across * size["width"], "y": down * size["height"]}
        )
