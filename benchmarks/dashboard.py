"""How long each page of the dashboard takes to answer in Chromium, from the click to the finished page."""

import re
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from statistics import median
from urllib.parse import urlencode

import psutil
from playwright.sync_api import Page, sync_playwright
from superconcept.dashboards import setups

import superconcept as sc
from measure import Row, Timing, data, main
from superconcept import sample

QUIET = "gpu quic background-networking component-update sync"
# Each page, with something that is there only once it has its content.
PAGES = {
    "Data": "text=Run the comparison",
    "Label": "text=/Make the model|this page takes/",
    "Compare": "[data-testid=stVegaLiteChart]",
    "Model": "text=/Train the model|Score it on/",
    "Search": "text=Count negated mentions",
    "Documents": ".sc-text",
    "Hierarchy": "svg .focus",
    "Cypher": "text=The query, ready for",
    "Workbench": "text=All suggestions",
    "Releases": "text=Newer release",
}
LABELS = 20
VISITS = 3
_HAS_MOVED_ON = "id => ![id, undefined].includes(document.querySelector('[data-document]')?.dataset.document)"


def visit(page: Page, title: str) -> float:
    start = time.perf_counter()
    page.get_by_test_id("stSidebar").get_by_role("link", name=title).click()
    page.get_by_role("heading", name=title, exact=True, level=2).wait_for()
    page.locator(PAGES[title]).first.wait_for()
    page.locator("[data-test-script-state=notRunning]").wait_for()
    return time.perf_counter() - start


def search(page: Page, query: str) -> float:
    box = page.get_by_role("textbox", name="Query")
    box.fill("")
    box.press("Enter")
    page.get_by_text("Name concepts").wait_for()
    box.fill(query)
    start = time.perf_counter()
    box.press("Enter")
    page.locator(".sc-hit").first.wait_for()
    return time.perf_counter() - start


def label(page: Page) -> float:
    """From a key until the next document is on screen."""
    shown = page.locator("[data-document]").get_attribute("data-document")
    start = time.perf_counter()
    page.keyboard.press("1")
    page.wait_for_function(_HAS_MOVED_ON, arg=shown)
    return time.perf_counter() - start


def run() -> Iterator[Row]:
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        sys.exit("This benchmark needs chromium on PATH.")
    with sc.connect() as kb:
        if "mesh" not in kb.versions("ontology"):
            kb.load_ontology(data("desc2024.xml.gz"), "mesh")
        if "pubmed" not in kb.versions("corpus"):
            kb.load_corpus(data("pubmed20n0014.xml.gz"), "pubmed")
        kb.annotate("pubmed", "mesh")
        kb.load_corpus([sc.Document(one.id, one.text) for one in kb.documents("pubmed")], "to label")
        setups.keep("to label", "categories", "Neoplasms\nCardiovascular Diseases\nInfections")
        notes, nature = kb.load_corpus(sample.CORPUS).name, kb.load_ontology(sample.ONTOLOGY).name
        result = kb.compare(notes, [nature]).id
    places = {
        "the synthetic sample": {"corpus": notes, "ontology": nature, "concept": "wader"},
        "MeSH, 30,000 PubMed citations": {"corpus": "pubmed", "ontology": "mesh", "concept": "D006331"},
    }
    command = [sys.executable, "-m", "superconcept", "dashboard", "--port", "0"]
    flags = ["--no-first-run", *(f"--disable-{name}" for name in QUIET.split())]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server, sync_playwright() as driver:
        try:
            address = re.search(r"http://localhost:\d+", server.stdout.readline())[0]
            page = driver.chromium.launch(executable_path=chromium, args=flags).new_page()
            page.set_default_timeout(300_000)
            for name, place in places.items():
                page.goto(f"{address}/cypher?{urlencode(place | {'experiment': result})}")
                page.locator(PAGES["Cypher"]).wait_for()
                rounds = [[visit(page, title) for title in PAGES] for _ in range(1 + VISITS)]
                memory = psutil.Process(server.pid).memory_info().rss / 1e6
                for title, (first, *later) in zip(PAGES, zip(*rounds, strict=True), strict=True):
                    note = f"first visit {first:.1f} s" + "; shows the sample's result" * (title == "Compare")
                    yield Row(f"{title} page", "dashboard", name, Timing(min(later), memory), note=note)
            visit(page, "Search")
            seconds = min(search(page, 'Neoplasms AND NOT "Breast Neoplasms"') for _ in range(VISITS))
            yield Row("a search", "dashboard", name, Timing(seconds, memory))
            page.goto(f"{address}/label?{urlencode({'corpus': 'to label', 'ontology': 'mesh'})}")
            waits = [label(page) for _ in range(LABELS)]
            note = f"median of {LABELS}, while models are trained; slowest {max(waits):.1f} s"
            yield Row(
                "the next document to label", "dashboard", name, Timing(median(waits), memory), note=note
            )
        finally:
            server.terminate()


if __name__ == "__main__":
    main(run)
