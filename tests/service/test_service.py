"""The real service, called over loopback."""

import json
import socket
from concurrent.futures import ThreadPoolExecutor

import pytest
import requests
from annif_client import AnnifClient

import superconcept as sc
from serving import served
from superconcept.service import limits
from superconcept.service.projects import Projects
from superconcept.service.server import checked_address, serve

BIRD, MAMMAL = "A gadwall on the mill pond, by the café.", "Two otters."
TOKEN = "a-secret-for-this-test"
JSON = {"Content-Type": "application/json"}


@pytest.fixture(scope="module")
def url(models, tmp_path_factory):
    home = tmp_path_factory.mktemp("unused") / "home"
    with served(*models.values(), SUPERCONCEPT_HOME=str(home)) as address:
        yield address
    assert not home.exists()  # so no database was started


@pytest.fixture
def ask(url):
    def post(route, **body):
        response = requests.post(f"{url}/v1/projects/{route}", json=body)
        assert response.status_code == 200, response.text
        return response.json()

    return post


@pytest.fixture
def annif(url):
    return AnnifClient(api_base=f"{url}/v1/")


def as_annifs(ranked):
    return [
        {"uri": one.category, "label": one.name, "notation": None, "score": pytest.approx(one.probability)}
        for one in ranked
    ]


def test_annifs_client_lists_the_projects(annif):
    assert [project["project_id"] for project in annif.projects] == ["careful", "nature", "notes", "old"]
    project = annif.get_project("nature")
    assert (project["language"], project["is_trained"], project["vocab"]["size"]) == ("en", True, 154)
    assert annif.api_info.keys() == {"title", "version"}
    with pytest.raises(ValueError, match="There is no project 'moss'"):
        annif.get_project("moss")


@pytest.mark.parametrize("project", ["notes", "nature"])
def test_annifs_client_gets_what_rank_gives(annif, models, project):
    bird, mammal = sc.load_model(models[project]).rank([BIRD, MAMMAL])
    documents = [{"text": BIRD, "document_id": "b", "metadata": {"year": "2020"}}, {"text": MAMMAL}]

    assert annif.suggest(project, BIRD) == as_annifs(bird) != []
    assert annif.suggest(project, BIRD, threshold=bird[0].probability) == as_annifs(bird[:1])
    assert annif.suggest(project, BIRD, limit=0) == []
    assert annif.suggest_batch(project, documents, limit=1) == [
        {"document_id": "b", "results": as_annifs(bird[:1])},
        {"document_id": None, "results": as_annifs(mammal[:1])},
    ]


def test_empty_text_has_no_subject_and_nothing_is_learned(annif):
    assert annif.suggest("nature", "") == []
    assert annif.suggest_batch("nature", []) == []
    with pytest.raises(requests.HTTPError, match="403"):
        annif.learn("nature", [{"text": BIRD, "subjects": []}])


def test_predict_gives_labels_scores_and_abstentions(ask, models):
    (ranked,) = sc.load_model(models["notes"]).rank([BIRD], 2)

    assert ask("notes/predict", texts=[BIRD], top=2)["results"] == [
        {"labels": ["birds"], "abstained": False, "scores": [pytest.approx(one._asdict()) for one in ranked]}
    ]
    assert ask("careful/predict", texts=["Rain."])["results"] == [
        {"labels": [], "abstained": True, "scores": []}
    ]
    assert ask("old/predict", texts=[MAMMAL])["results"] == [
        {"labels": ["mammals"], "abstained": False, "scores": None}
    ]
    assert (
        ask("nature/predict", texts=[BIRD])["results"][0]["labels"]
        == sc.load_model(models["nature"]).predict([BIRD])[0]
    )


@pytest.mark.parametrize("project", ["notes", "nature", "old"])
def test_evidence_adds_up_to_the_score(ask, project):
    result = ask(f"{project}/explain", text=BIRD, top=2)["results"][0]

    assert sum(one["contribution"] for one in result["evidence"]) + result["rest"] == pytest.approx(
        result["score"]
    )
    assert "gadwall" in [BIRD[slice(*span)] for one in result["evidence"] for span in one["spans"]]


def test_annotate_counts_code_points_and_marks_negation(ask):
    empty, found = ask("notes/annotate", texts=["", "🦆 No sign of otters."])["results"]

    assert empty == {"mentions": []}
    assert found["mentions"] == [
        {
            "ontology": "o",
            "concept": "otter",
            "name": "otter",
            "text": "otters",
            "start": 13,
            "end": 19,
            "negated": True,
        }
    ]


def test_concurrent_clients_get_their_own_answers(ask):
    batches = [[BIRD if n % 2 else MAMMAL] * (1 + n % 8) for n in range(64)]

    with ThreadPoolExecutor(16) as clients:
        answers = list(clients.map(lambda texts: ask("notes/predict", texts=texts)["results"], batches))

    labels = [[one["labels"] for one in results] for results in answers]
    assert labels == [[["birds" if text == BIRD else "mammals"] for text in texts] for texts in batches]


@pytest.mark.parametrize(
    ("route", "request_", "status", "cause"),
    [
        ("notes/predict", {"json": {"text": BIRD}}, 400, "texts: Field required"),
        ("notes/predict", {"json": {"texts": [7]}}, 400, "texts.0"),
        ("notes/predict", {"json": {"texts": ["\ud83e"]}}, 400, "texts.0"),
        ("notes/predict", {"json": {"texts": [], "top": 0}}, 400, "top"),
        ("notes/predict", {"data": '{"texts": [', "headers": JSON}, 400, "not valid JSON"),
        ("notes/predict", {"data": {"texts": BIRD}}, 400, "Content-Type: application/json"),
        ("notes/predict", {"json": {"texts": [""] * (limits.MOST_TEXTS + 1)}}, 413, "at most 1000"),
        ("notes/predict", {"json": {"texts": ["x" * (limits.MOST_CHARACTERS + 1)]}}, 413, "texts.0"),
        ("notes/predict", {"data": b" " * (limits.MOST_BYTES + 1)}, 413, "bytes"),
        ("notes/predict", {"data": iter([b" " * 1_000_000] * 6), "headers": JSON}, 413, "bytes"),
        ("notes/explain", {"json": {"text": BIRD, "categories": ["moss"]}}, 404, "no category moss"),
        ("notes.model/predict", {"json": {"texts": []}}, 404, "The projects are careful"),
        ("notes/guess", {}, 404, "/openapi.json"),
        ("notes/suggest", {"data": {"limit": 3}}, 400, "text: Field required"),
        ("notes/suggest", {"data": {"text": BIRD, "threshold": "nan"}}, 400, "threshold"),
        ("notes/suggest", {"data": {"text": BIRD, "language": "fi"}}, 400, "no labels in 'fi'"),
        ("notes/suggest", {"data": {"text": b"caf\xe9"}}, 400, "UTF-8"),
        ("notes/suggest", {"json": {"text": BIRD}}, 400, "as a form"),
        ("old/suggest", {"data": {"text": BIRD}}, 400, "retraining"),
        ("notes/suggest-batch?limit=-1", {"json": {"documents": []}}, 400, "limit"),
        ("notes/suggest-batch", {"json": {"documents": [{"text": ""}] * 33}}, 413, "at most 32"),
        ("notes/suggest", {"data": {"text": BIRD}, "headers": {"Host": "localhost.example"}}, 403, "Host"),
        ("notes/suggest", {"data": {"text": BIRD}, "headers": {"Origin": "null"}}, 403, "Another site"),
    ],
)
def test_bad_request_is_told_its_cause(url, route, request_, status, cause):
    response = requests.post(f"{url}/v1/projects/{route}", **request_)

    assert (response.status_code, response.headers["content-type"]) == (status, "application/problem+json")
    assert cause in response.json()["detail"]


def test_health_and_the_description(url):
    description = requests.get(f"{url}/openapi.json").json()

    assert requests.get(f"{url}/health").json() == {"status": "ok"}
    routes = {path.rpartition("/")[2] for path in description["paths"]}
    assert {"predict", "explain", "annotate", "suggest", "suggest-batch", "projects", "health"} <= routes
    assert '"422"' not in json.dumps(description)


def test_token_is_needed_for_all_but_the_health_check(models):
    with served(models["notes"], SUPERCONCEPT_TOKEN=TOKEN) as url:

        def status(**headers):
            return requests.get(f"{url}/v1/projects", headers=headers).status_code

        assert [status(), status(Authorization="Bearer é"), status(Authorization="Basic =x")] == [401] * 3
        assert status(Authorization=f"Bearer {TOKEN}", Host="models.example") == 200
        assert requests.get(f"{url}/health").status_code == 200
        client = AnnifClient(api_base=url.replace("//", f"//annif:{TOKEN}@") + "/v1/")
        assert client.suggest("notes", BIRD)[0]["uri"] == "birds"


def test_only_loopback_goes_without_a_token():
    assert checked_address("localhost", None).is_loopback
    assert not checked_address("192.0.2.1", TOKEN).is_loopback
    for token in None, "short":
        with pytest.raises(sc.InvalidInput, match="SUPERCONCEPT_TOKEN"):
            checked_address("192.0.2.1", token)


def test_taken_port_and_two_models_of_one_name_are_refused(models, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(sc.Unavailable, match="port="):
        serve([models["notes"]], "localhost", taken.getsockname()[1])
    with pytest.raises(sc.InvalidInput, match="would both be the project notes"):
        Projects.from_files([models["notes"], tmp_path / "notes.zip"])
