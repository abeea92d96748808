import os
import re
import shutil
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from urllib.parse import urlencode, urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

import superconcept as sc
from superconcept import sample

PATIENCE = 120_000  # milliseconds; only a failing test waits this long
QUIET = "gpu quic background-networking component-update sync"
# A user's own Streamlit settings, none of which may take effect.
CONFIG = """
server.address = "127.0.0.2"
server.baseUrlPath = "elsewhere"
browser.gatherUsageStats = true
client.toolbarMode = "developer"
theme.font = "Other:http://127.0.0.2/font.css"
"""


@pytest.fixture(scope="session")
def launch(home, tmp_path_factory):
    """Starts `superconcept dashboard` on a free port, and gives the process and its address."""
    folder = tmp_path_factory.mktemp("user")
    (folder / ".streamlit").mkdir()
    (folder / ".streamlit" / "config.toml").write_text(CONFIG)
    sc.connect().close()

    @contextmanager
    def launched(**variables):
        command = [sys.executable, "-m", "superconcept", "dashboard", "--port", "0"]
        environment = os.environ | {"STREAMLIT_SERVER_BASE_URL_PATH": "elsewhere"} | variables
        with subprocess.Popen(
            command, cwd=folder, env=environment, stdout=subprocess.PIPE, text=True
        ) as process:
            try:
                yield process, re.search(r"http://localhost:\d+", process.stdout.readline())[0]
            finally:
                process.kill()

    return launched


@pytest.fixture(scope="session")
def dashboard(launch):
    with launch() as running:
        yield running


@pytest.fixture(scope="module")
def browser():
    if not (path := shutil.which("chromium") or shutil.which("chromium-browser")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs chromium on PATH")
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        flags = ["--no-first-run", *(f"--disable-{name}" for name in QUIET.split())]
        yield playwright.chromium.launch(executable_path=path, args=flags)


class Visitor:
    def __init__(self, page, address):
        self.page, self.address, self.main = page, address, page.get_by_test_id("stMain")

    def open(self, path="", **place):
        self.page.goto(f"{self.address}/{path}?{urlencode(place)}")
        self.arrives(path.title() or "Data")

    def arrives(self, title):
        expect(self.main.get_by_role("heading", name=title, exact=True, level=2)).to_be_visible()
        self.rests()

    def rests(self):
        expect(self.page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")

    def turns_to(self, title):
        self.page.get_by_test_id("stSidebar").get_by_role("link", name=title).click()
        self.arrives(title)

    def button(self, name, role="button"):
        return self.main.get_by_role(role, name=name, exact=True).locator("visible=true").first

    def clicks(self, name, role="button"):
        self.button(name, role).click()

    def field(self, label):
        return self.main.get_by_role("textbox", name=label, exact=True).locator("visible=true").first

    def types(self, label, text, key="Enter"):
        """Without a key, the text stays uncommitted, as when a person goes straight to a button."""
        self.field(label).fill(text)
        if key:
            self.field(label).press(key)

    def opens(self, expander):
        self.main.locator("summary", has_text=expander).first.click()

    def chooses(self, label, option):
        self.main.get_by_role("combobox", name=label).click()
        self.page.get_by_role("option", name=option).first.click()

    def uploads(self, kind, path):
        self.rests()
        self.main.locator(f".st-key-{kind}_box input[type=file]").set_input_files(path)

    def stores(self, kind, path):
        self.uploads(kind, path)
        self.main.locator(f".st-key-{kind}_box").get_by_role("button", name="Store", exact=True).click()

    def complains(self, text):
        expect(self.page.locator(".sc-complaint")).to_contain_text(text)

    def sees(self, text):
        expect(self.main).to_contain_text(text)

    def downloads(self, label):
        with self.page.expect_download() as download:
            self.clicks(label)
        return download.value


@pytest.fixture
def visit(kb, browser):
    """Opens a new browser on an address. The test fails if a page so much as tries to reach another host."""
    wanted, own = [], set()

    def opened(address):
        own.add(urlsplit(address).netloc)
        context = contexts.enter_context(browser.new_context(viewport={"width": 1400, "height": 1100}))
        context.set_default_timeout(PATIENCE)
        context.route(lambda url: not url.startswith(address), lambda route: route.abort())
        page = context.new_page()
        page.on("request", lambda request: wanted.append(request.url))
        page.on("websocket", lambda socket: wanted.append(socket.url))
        page.on("console", lambda said: "Content Security Policy" in said.text and wanted.append(said.text))
        page.on("dialog", lambda dialog: (wanted.append(f"a script said {dialog.message}"), dialog.dismiss()))
        return Visitor(page, address)

    with ExitStack() as contexts:
        yield opened
    assert [url for url in wanted if urlsplit(url.removeprefix("blob:")).netloc not in own] == []


@pytest.fixture
def visitor(visit, dashboard):
    return visit(dashboard[1])


@pytest.fixture
def loaded(kb):
    """The synthetic sample, as `notes` and `nature`."""
    kb.load_corpus(sample.CORPUS)
    kb.load_ontology(sample.ONTOLOGY)
