"""The scripts that the Cypher page and ``--print`` give, in Neo4j's own cypher-shell."""

import csv
import os
import shutil
import subprocess

import pytest

import superconcept as sc
from oracle import ontology_of
from superconcept.graph.server.jars import LONG_TERM
from superconcept.graph.server.local import LocalServer

POM = f"""<project><modelVersion>4.0.0</modelVersion>
<groupId>test</groupId><artifactId>shell</artifactId><version>1</version>
<dependencies><dependency>
<groupId>org.neo4j</groupId><artifactId>cypher-shell</artifactId><version>{LONG_TERM.version}</version>
</dependency></dependencies></project>"""


@pytest.fixture
def shell(home, tmp_path):
    """Runs a script, and gives the first cell of each row."""
    if not (maven := shutil.which("mvn")) or not (java := shutil.which("java")):
        pytest.skip("needs mvn and java on PATH, to fetch and run cypher-shell")
    (tmp_path / "pom.xml").write_text(POM)
    fetch = [maven, "-q", "-B", "dependency:copy-dependencies", "-DoutputDirectory=lib"]
    subprocess.run(fetch, cwd=tmp_path, check=True)
    server = LocalServer(home).start()
    login = {
        "NEO4J_ADDRESS": server.uri,
        "NEO4J_USERNAME": server.username,
        "NEO4J_PASSWORD": server.password,
    }
    command = [java, f"-Duser.home={tmp_path}", "-cp", tmp_path / "lib" / "*", "org.neo4j.shell.Main"]

    def run(script):
        ended = subprocess.run(command, input=script, env=os.environ | login, text=True, capture_output=True)
        assert ended.returncode == 0, ended.stderr
        return [row[0] for row in csv.reader(ended.stdout.splitlines()[1:])]

    return run


def test_printed_queries_give_the_same_rows_in_cypher_shell(cli, kb, shell):
    odd = 'it\'s a "wader"; Käfer \\'
    kb.load_ontology(ontology_of({"snipe": [odd], odd: ["bird"]}), "birds")
    kb.load_corpus([sc.Document("a", "A snipe."), sc.Document("b", "A bird.")], "days")

    _, library, _ = cli("cypher", "subconcepts", "ontology=birds", f"concept={odd}", "--print")
    _, search, _ = cli("search", "days", "bird AND NOT snipe", "-o", "birds", "--print")

    assert shell(library) == ["snipe"]
    assert shell(search) == ["b"]
