import gzip
import io
import tarfile
import threading
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from superconcept.core import progress
from superconcept.core.errors import InvalidInput, NotFound, Unavailable
from superconcept.formats import datasets

MESH = gzip.compress(
    b"<DescriptorRecordSet><DescriptorRecord><DescriptorUI>D1</DescriptorUI>"
    b"<DescriptorName><String>Eye</String></DescriptorName></DescriptorRecord></DescriptorRecordSet>"
)
WORDS = "".join(f"word{number}\n" for number in range(570)).encode()
XHTML = b'<?xml version="1.0"?>\n<!DOCTYPE html PUBLIC "x" "y">\n<html xmlns="z"><p>Moved</p></html>'


def archive():
    content = io.BytesIO()
    with tarfile.open(fileobj=content, mode="w:gz") as tar:
        tar.addfile(tarfile.TarInfo("a/1"))
    return content.getvalue()


SOUND = {"mesh": MESH, "smart": WORDS, "ohsumed": archive()}


class Publisher(BaseHTTPRequestHandler):
    """An answer is a status, a body, or a body and the length that is claimed for it."""

    def do_GET(self):
        answer = self.server.answers[int(self.path[1:])]
        if isinstance(answer, int):
            self.send_error(answer)
            return
        body, length = answer if isinstance(answer, tuple) else (answer, len(answer))
        self.send_response(200)
        self.send_header("Content-Length", str(length))
        self.end_headers()
        self.wfile.write(body)


@pytest.fixture
def publish(tmp_path, monkeypatch):
    """Move a data set to a loopback server, with an address for each answer."""
    monkeypatch.setenv("SUPERCONCEPT_DATA", str(tmp_path / "data"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    server = ThreadingHTTPServer(("127.0.0.1", 0), Publisher)
    threading.Thread(target=server.serve_forever, args=(0.01,)).start()

    def offer(name, *answers):
        server.answers = answers
        addresses = tuple(f"http://127.0.0.1:{server.server_port}/{n}" for n in range(len(answers)))
        moved = replace(datasets.PUBLICATIONS[name], file="file", addresses=addresses, terms="Terms.")
        monkeypatch.setitem(datasets.PUBLICATIONS, name, moved)
        return addresses[0]

    yield offer
    server.shutdown()
    server.server_close()


@pytest.mark.parametrize("name", SOUND)
def test_data_set_is_downloaded_once_from_the_first_address_that_has_it(publish, name):
    sound = SOUND[name]
    publish(name, 403, 429, XHTML, b'{"error": 1}', b"Not found", b"", (sound[:40], 9_999), sound[:-9], sound)
    assert datasets.files(name)[0].read_bytes() == sound

    publish(name, 404)
    assert datasets.files(name)[0].read_bytes() == sound


def test_terms_of_use_are_shown(kb, publish):
    publish("mesh", MESH)
    listener, said = progress.Listener(), []
    listener.said = said.append

    with progress.listening(listener):
        kb.load_ontology("mesh")

    assert said == ["Terms."]


@pytest.mark.parametrize(
    ("answers", "cause"),
    [
        ([403, 429], "HTTP status 403.*HTTP status 429"),
        ([MESH[:-6]], "damaged"),
        ([(MESH[:9], 99)], "broke off"),
        ([XHTML], "a web page"),
    ],
    ids=["refused", "damaged", "cut off", "web page"],
)
def test_failed_download_says_which_file_to_put_where_and_leaves_nothing(publish, tmp_path, answers, cause):
    address = publish("mesh", *answers)

    with pytest.raises(Unavailable, match=cause) as raised:
        datasets.files("mesh")

    assert f"Get it from {address} and put it at {tmp_path / 'data' / 'file'}" in str(raised.value)
    assert not list((tmp_path / "data").iterdir())


def test_web_page_that_was_kept_earlier_is_not_used_as_the_stop_list(publish, file):
    publish("smart", 404)
    file("data/file", XHTML)

    with pytest.raises(InvalidInput, match="not a list of words"):
        datasets.stop_words()


def test_unknown_name_is_refused_with_the_choices():
    with pytest.raises(NotFound, match="ohsumed, ohsumed-23, reuters, reuters-lewis"):
        datasets.read_named_corpus("mesh")


def test_named_corpus_names_its_coded_categories():
    assert sorted(datasets.category_names("ohsumed-23")) == [f"C{number:02}" for number in range(1, 24)]
    assert datasets.category_names("reuters")["acq"] == "Mergers and acquisitions"
    assert datasets.category_names("my own corpus") == {}
