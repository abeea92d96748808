import os
from pathlib import Path

import pytest
from hypothesis import settings

import superconcept as sc
from superconcept.graph.server.jars import Release
from superconcept.graph.server.local import LocalServer
from superconcept.graph.store import staging

# Tests never touch a server that the environment names.
for variable in [name for name in os.environ if name.startswith("NEO4J_")]:
    del os.environ[variable]

# The servers live for minutes, too short for Java's optimising compiler to repay its work.
os.environ.setdefault("JAVA_TOOL_OPTIONS", "-XX:TieredStopAtLevel=1")

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


CALENDAR = Release(
    "2026.08.1",
    "org.neo4j.server.Neo4jCommunity",
    Path(__file__).with_name("calendar-jars.tsv"),
    # Without these it broadcasts on the local network.
    ("server.fleet_discovery.enabled=false", "dbms.fleet_manager.enabled=false"),
)


def pytest_addoption(parser):
    parser.addoption("--calendar", action="store_true", help=f"run on Neo4j {CALENDAR.version}")


@pytest.fixture(scope="session")
def data():
    """The path of a real data file. Skips the test where the file is not at hand."""
    folder = os.environ.get("SUPERCONCEPT_DATA")

    def find(name):
        if not folder or not (Path(folder) / name).exists():
            pytest.skip(f"needs {name} in SUPERCONCEPT_DATA")
        return (Path(folder) / name).absolute()

    return find


@pytest.fixture(scope="session", autouse=True)
def home(tmp_path_factory, request):
    """A throwaway home, for this process and the commands that it runs. Its server starts on demand."""
    folder = tmp_path_factory.mktemp("home")
    os.environ["SUPERCONCEPT_HOME"] = str(folder)
    if request.config.getoption("--calendar"):
        LocalServer(folder, CALENDAR).start()
    yield folder
    LocalServer(folder).stop()


@pytest.fixture
def kb(home):
    """An empty knowledge base on the throwaway server."""
    with sc.connect() as opened:
        for name in opened.corpora()["name"]:
            opened.delete_corpus(name)
        for name in opened.ontologies()["name"]:
            opened.delete_ontology(name)
        for id in opened.experiments()["id"]:
            opened.delete_experiment(id)
        for proposal in opened.versions("proposal"):
            staging.delete(opened._store.database, "proposal", proposal)
        yield opened


@pytest.fixture
def cli(kb, monkeypatch, capsys):
    """Runs a command in this process, and gives its exit status, output and messages."""
    from superconcept.cli import main

    def run(*arguments):
        capsys.readouterr()
        monkeypatch.setattr("sys.argv", ["superconcept", *map(str, arguments)])
        with pytest.raises(SystemExit) as ended:
            main()
        return (ended.value.code or 0, *capsys.readouterr())

    return run
