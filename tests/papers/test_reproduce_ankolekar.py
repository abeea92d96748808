import json


def test_reproduction_is_stored_written_and_found_again(cli, kb, data, tmp_path):
    data("reuters21578.tar.gz"), data("english.stop")

    status, output, _ = cli("reproduce", "ankolekar", "--output", tmp_path, "--repeats", 1, "--json")

    result = json.loads(output)
    assert status == 0
    sizes = [(row["training"], row["test"]) for row in result["categories"]]
    assert sizes == [(55, 18), (47, 18), (39, 20), (75, 30)]
    assert result["table_1"][0]["chi2"] == "cocoa"
    assert len(list(tmp_path.glob("figure-*.png"))) == 10
    assert set(kb.ontologies()["name"]) == {"cocoa", "copper", "cotton", "nat-gas"}
    runs = {run.name: run for run in kb.experiment(result["id"]).runs}
    assert len(runs["cocoa: KDB, ontology, 20 features"].dependencies) == 1 + 2 * 18

    _, output, messages = cli("reproduce", "ankolekar", "--output", tmp_path, "--repeats", 1)
    assert f"Nothing has changed since experiment {result['id']}" in messages
    assert result["sentence"] in output
