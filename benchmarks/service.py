"""The service beside ``annif run``: requests a second, and sixteen clients for a minute.

``python service.py`` serves the PubMed indexing model, and ``python service.py yso 5`` a small one, with a
load of five seconds. Annif's projects are those of indexing.py, trained once and then kept.
"""

import http.client
import json
import socket
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from dataclasses import dataclass
from itertools import cycle, islice
from pathlib import Path
from urllib.parse import urlencode

import psutil

import annif_peer
import indexing
import superconcept as sc
from measure import Row, Timing, main

CLIENTS, REQUESTS, LOAD_SECONDS = 16, 400, 60
STARTING_SECONDS = 300
FORM = {"Content-Type": "application/x-www-form-urlencoded"}


@dataclass(frozen=True)
class Server:
    process: psutil.Process
    port: int
    project: str

    @property
    def megabytes(self) -> float:
        return sum(one.memory_info().rss for one in [self.process, *self.process.children(True)]) / 1e6

    def ask(self, forms: Iterator[str], until: float = float("inf")) -> Counter[bool]:
        """As one client, post each form to suggest, and count by whether suggestions came back."""
        outcomes: Counter[bool] = Counter()
        with closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=120)) as connection:
            for form in forms:
                try:
                    connection.request("POST", f"/v1/projects/{self.project}/suggest", form.encode(), FORM)
                    outcomes["results" in json.load(connection.getresponse())] += 1
                except (OSError, ValueError, http.client.HTTPException):
                    outcomes[False] += 1
                    connection.close()
                if time.perf_counter() > until:
                    break
        return outcomes


@contextmanager
def started(line: list[object], project: str, environment: dict[str, str] | None = None) -> Iterator[Server]:
    """Run a server's command with a free port, and wait until it answers."""
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([*map(str, line), "--port", str(port)], env=environment, **quiet) as child:
        server, deadline = Server(psutil.Process(child.pid), port, project), time.time() + STARTING_SECONDS
        try:
            while not server.ask(iter(["text=start"]))[True]:
                if child.poll() is not None or time.time() > deadline:
                    sys.exit(f"{line} did not start.")
                time.sleep(0.5)
            yield server
        finally:
            child.terminate()


def throughput(server: Server, forms: list[str], clients: int) -> Timing:
    """The time for ``REQUESTS`` requests, shared among some clients."""
    shares = [islice(cycle(forms), first, REQUESTS, clients) for first in range(clients)]
    start = time.perf_counter()
    with ThreadPoolExecutor(clients) as pool:
        outcomes = sum(pool.map(server.ask, shares), Counter())
    if outcomes[False]:
        sys.exit(f"{outcomes[False]} requests to {server.project} failed.")
    return Timing(time.perf_counter() - start, server.megabytes)


def under_load(server: Server, forms: list[str], label: str, seconds: float) -> Row:
    """Memory is compared with that after one pass over the texts, which fills the caches of words."""
    server.ask(iter(forms))
    before, start = server.megabytes, time.perf_counter()
    shares = [islice(cycle(forms), first, None, CLIENTS) for first in range(CLIENTS)]
    with ThreadPoolExecutor(CLIENTS) as pool:
        outcomes = sum(pool.map(lambda share: server.ask(share, start + seconds), shares), Counter())
    after = server.megabytes
    note = f"{outcomes.total():,} requests, {outcomes[False]:,} errors; "
    note += f"{before:,.0f} MB before, {after:,.0f} after"
    return Row(
        f"{CLIENTS} clients without pause",
        "HTTP",
        label,
        Timing(time.perf_counter() - start, after),
        note=note,
    )


def run() -> Iterator[Row]:
    is_small = sys.argv[1:2] == ["yso"]
    seconds = float(sys.argv[2]) if len(sys.argv) > 2 else LOAD_SECONDS
    with tempfile.TemporaryDirectory() as folder:
        model = Path(folder) / "indexer.model"
        with sc.connect() as kb:
            collection = indexing.yso(kb) if is_small else indexing.pubmed(kb)
            kb.train_indexer(collection.name, collection.store(kb)).save(model)
        projects = collection.annif(indexing.finnish_projects() if is_small else indexing.PUBMED_PROJECTS)
        peers = ["bonsai-snowball"] if is_small else ["ensemble", "bonsai"]
        forms = [urlencode({"text": document.text}) for document in collection.test]
        label = f"{collection.name}, {REQUESTS} requests of one text"

        with started([sys.executable, "-m", "superconcept", "serve", model], model.stem) as server:
            ours = {clients: throughput(server, forms, clients) for clients in (1, CLIENTS)}
            load = under_load(server, forms, collection.name, seconds)
    for peer in peers:
        line = [annif_peer.PROGRAMS / "annif", "run", "--host", "127.0.0.1"]
        with started(line, peer, projects.environment) as server:
            for clients, own in ours.items():
                theirs = throughput(server, forms, clients)
                note = f"{REQUESTS / own.seconds:,.0f} a second; Annif: {REQUESTS / theirs.seconds:,.0f}"
                feature = "suggest, one client" if clients == 1 else f"suggest, {clients} clients"
                yield Row(feature, "HTTP", label, own, f"annif run, {peer}", theirs, note)
    yield load


if __name__ == "__main__":
    main(run)
