"""How long each page of the dashboard takes to answer in Chromium, from the click to the finished page."""

import re
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from urllib.parse import urlencode

import psutil
from playwright.sync_api import Page, sync_playwright

import superconcept as sc
from measure import Row, Timing, data, main
from superconcept import sample

QUIET = "gpu quic background-networking component-update sync"
# Each page, with something that is there only once it has its content.
PAGES = {
    "Data": "text=Run the comparison",
    "Compare": "[data-testid=stVegaLiteChart]",
    "Hierarchy": "svg .focus",
    "Documents": ".sc-text",
    "Workbench": "text=All suggestions",
    "Cypher": "text=The query, ready for",
}
VISITS = 3


def visit(page: Page, title: str) -> float:
    start = time.perf_counter()
    page.get_by_test_id("stSidebar").get_by_role("link", name=title).click()
    page.get_by_role("heading", name=title, exact=True, level=2).wait_for()
    page.locator(PAGES[title]).first.wait_for()
    page.locator("[data-test-script-state=notRunning]").wait_for()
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
        finally:
            server.terminate()


if __name__ == "__main__":
    main(run)
