"""Fetching the server's jars from a repository on loopback that misbehaves."""

import hashlib
import threading
import time
from email.utils import formatdate
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from superconcept.core import paths
from superconcept.core.errors import InvalidInput, Unavailable
from superconcept.graph.server.jars import Release, classpath

WHOLE = (200, {}, b"whole")


class Repository(BaseHTTPRequestHandler):
    """Gives the server's answers in turn, and the last one from then on."""

    def do_GET(self):
        self.server.asked.append(self.path)
        answers = self.server.answers
        status, headers, body = answers.pop(0) if len(answers) > 1 else answers[0]
        self.send_response(status)
        for name, value in {"Content-Length": len(body), **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *arguments):
        pass


@pytest.fixture
def mirror(tmp_path, monkeypatch):
    """A mirror with a password, and an empty cache. It notes what is asked of it, and every wait."""
    monkeypatch.setattr(paths, "cache", lambda: tmp_path / "cache")
    with ThreadingHTTPServer(("127.0.0.1", 0), Repository) as http:
        http.asked, http.waits = [], []
        monkeypatch.setattr(time, "sleep", http.waits.append)
        monkeypatch.setenv("SUPERCONCEPT_MAVEN_MIRROR", f"http://me:secret@127.0.0.1:{http.server_port}/m2/")
        threading.Thread(target=http.serve_forever, args=(0.01,), daemon=True).start()
        yield http
        http.shutdown()


@pytest.fixture
def release(tmp_path):
    table = tmp_path / "jars.tsv"
    sha256 = hashlib.sha256(b"whole").hexdigest()
    table.write_text(f"group\tartifact\tversion\tclassifier\tsha256\norg.x\tone\t1\tlinux\t{sha256}\n")
    return Release("1", "Main", table)


def test_mirror_is_asked_once_and_for_nothing_but_the_jar(mirror, release):
    mirror.answers = [WHOLE]
    assert classpath(release) == classpath(release)
    assert mirror.asked == ["/m2/org/x/one/1/one-1-linux.jar"]


def test_jar_damaged_on_disk_is_fetched_again(mirror, release):
    mirror.answers = [WHOLE]
    classpath(release)[0].write_bytes(b"damaged")
    assert classpath(release)[0].read_bytes() == b"whole"


@pytest.mark.parametrize(
    ("answer", "cause", "waits"),
    [
        ((403, {}, b""), "HTTP 403 Forbidden", []),
        ((404, {}, b""), "HTTP 404", []),
        ((429, {}, b""), "HTTP 429 Too Many Requests", [1, 2, 4]),
        ((429, {"Retry-After": "soon"}, b""), "HTTP 429", [1, 2, 4]),
        ((429, {"Retry-After": "600"}, b""), "HTTP 429 .* wait 600 s", []),
        ((503, {"Retry-After": "Fri, 01 Jan 2100 00:00:00 GMT"}, b""), "HTTP 503 .* wait", []),
        ((200, {"Content-Type": "text/html"}, b"<html>Log in</html>"), "a web page", []),
        ((200, {"Content-Length": 5}, b"who"), "cut off", [1, 2, 4]),
        ((200, {}, b"other"), "wrong checksum", [1, 2, 4]),
    ],
)
def test_failed_download_is_named_and_never_kept(mirror, release, tmp_path, answer, cause, waits):
    mirror.answers = [answer]
    with pytest.raises(Unavailable, match=f"{cause}.*SUPERCONCEPT_MAVEN_MIRROR") as failure:
        classpath(release)

    assert mirror.waits == waits
    assert "secret" not in str(failure.value)
    assert not list((tmp_path / "cache").rglob("*.jar"))


def test_short_wait_is_shown_and_kept_to(mirror, release, capsys):
    in_ten_seconds = formatdate(time.time() + 10, usegmt=True)
    mirror.answers = [(429, {"Retry-After": "3"}, b""), (429, {"Retry-After": in_ten_seconds}, b""), WHOLE]

    assert classpath(release)[0].read_bytes() == b"whole"
    assert mirror.waits[0] == 3
    assert 2 <= mirror.waits[1] <= 10
    assert "HTTP 429 Too Many Requests, with a request to wait 3 s. Trying again" in capsys.readouterr().err


def test_mirror_must_be_an_address(mirror, release, monkeypatch):
    monkeypatch.setenv("SUPERCONCEPT_MAVEN_MIRROR", "/maven")
    with pytest.raises(InvalidInput, match="SUPERCONCEPT_MAVEN_MIRROR must be"):
        classpath(release)
