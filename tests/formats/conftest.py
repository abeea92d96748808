import gzip
from textwrap import dedent

import pytest

from superconcept.formats.corpus.reading import read_corpus
from superconcept.formats.ontology.reading import read_ontology


@pytest.fixture
def file(tmp_path):
    """Write a file and return its path. Text is dedented, and a name ending in .gz is compressed."""

    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        content = dedent(content).lstrip("\n").encode() if isinstance(content, str) else content
        path.write_bytes(gzip.compress(content) if name.lower().endswith(".gz") else content)
        return path

    return write


@pytest.fixture
def ontology(file):
    return lambda name, content, **options: read_ontology(file(name, content), **options)


@pytest.fixture
def corpus(file):
    return lambda name, content, **options: list(read_corpus(file(name, content), **options))
