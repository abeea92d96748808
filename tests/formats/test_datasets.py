import gzip
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from superconcept.core import progress
from superconcept.core.errors import SuperconceptError
from superconcept.formats import datasets

TREES = gzip.compress(b"Eye;A01\n")


@pytest.fixture
def publish(tmp_path, monkeypatch):
    """Offer MeSH at a loopback server's addresses, each with the given bytes or, for None, nothing."""
    (site := tmp_path / "site").mkdir()
    monkeypatch.setenv("SUPERCONCEPT_DATA", str(tmp_path / "data"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=site))
    threading.Thread(target=server.serve_forever, args=(0.01,)).start()

    def offer(*contents):
        for number, content in enumerate(contents):
            if content is not None:
                (site / str(number)).write_bytes(content)
        addresses = tuple(f"http://127.0.0.1:{server.server_port}/{n}" for n in range(len(contents)))
        monkeypatch.setitem(
            datasets.PUBLICATIONS, "mesh", datasets.Publication("mesh.gz", addresses, "Terms.")
        )
        return addresses[0]

    yield offer
    server.shutdown()
    server.server_close()


def test_data_set_is_downloaded_once_from_the_first_address_that_has_it(publish, tmp_path):
    publish(None, TREES)
    assert datasets.read_named_ontology("mesh").concepts[0].name == "Eye"

    publish(None)
    assert datasets.files("mesh") == [tmp_path / "data" / "mesh.gz"]


def test_terms_of_use_are_shown(publish):
    publish(TREES)
    listener, said = progress.Listener(), []
    listener.said = said.append

    with progress.listening(listener):
        datasets.read_named_ontology("mesh")

    assert said == ["Terms."]


@pytest.mark.parametrize(
    ("content", "cause"),
    [(None, "HTTP status 404"), (TREES[:-6], "damaged"), (b"<!DOCTYPE html><p>Sign in", "a web page")],
    ids=["absent", "cut short", "web page"],
)
def test_failed_download_says_which_file_to_put_where_and_leaves_nothing(publish, tmp_path, content, cause):
    address = publish(content)

    with pytest.raises(SuperconceptError, match=cause) as raised:
        datasets.files("mesh")

    assert f"Get it from {address} and put it at {tmp_path / 'data' / 'mesh.gz'}" in str(raised.value)
    assert not list((tmp_path / "data").iterdir())


def test_unknown_name_is_refused_with_the_choices():
    with pytest.raises(SuperconceptError, match="ohsumed, ohsumed-23, reuters, reuters-lewis"):
        datasets.read_named_corpus("mesh")
