"""Publishers' own files give the counts that are known for them."""

import tarfile
from collections import Counter
from dataclasses import replace

import pytest

from superconcept.formats import datasets
from superconcept.formats.corpus.judgements import read_judgements
from superconcept.formats.corpus.reading import read_corpus
from superconcept.formats.ontology.reading import read_ontology, write_ontology


def by_id(things):
    return {thing.id: thing for thing in things}


def splits(documents):
    return Counter(document.split for document in documents)


def test_mesh_has_every_descriptor_term_and_tree_number(data):
    data("desc2024.xml.gz")
    mesh = read_ontology(datasets.files("mesh"))

    assert len(mesh.concepts) == 30_764
    assert sum(len(concept.synonyms) for concept in mesh.concepts) == 263_936 - 5  # five stand twice
    assert sum(len(concept.tree_numbers) for concept in mesh.concepts) == 64_457
    assert mesh.notes == {"cycle": ["D013285", "D015835"]}


def test_descriptors_nested_in_a_mesh_record_lend_it_nothing(data):
    concepts = by_id(read_ontology(data("formats/desc-samples.xml.gz")).concepts)

    assert len(concepts) == 43
    assert concepts["D000001"].name == "Calcimycin"
    assert "A-23187" in concepts["D000001"].synonyms
    assert not {"Anti-Bacterial Agents", "blood"} & set(concepts["D000001"].synonyms)


def test_mesh_ascii_gives_entry_terms_without_their_codes(data):
    concepts = by_id(read_ontology(data("formats/d-ascii-sample.bin.gz")).concepts)

    assert len(concepts) == 11
    assert concepts["D008288"].synonyms[:2] == ["Malaria", "Marsh Fever"]


def test_mesh_tree_file_has_headings_as_ids(data):
    concepts = by_id(read_ontology(data("formats/mtrees2022.bin.gz")).concepts)

    assert len(concepts) == 30_192
    assert concepts["Nipples"].broader == ["Breast"]


def test_hpo_leaves_out_its_obsolete_terms(data):
    hpo = read_ontology(data("hp.obo.gz"))

    assert (len(hpo.concepts), len(hpo.notes["obsolete"])) == (19_484 - 450, 450)


@pytest.mark.parametrize(
    ("language", "name"), [("en", "Small open economy"), ("de", "Kleine offene Volkswirtschaft")]
)
def test_stw_has_its_live_descriptors_in_either_language(data, language, name):
    concepts = by_id(read_ontology(data("stw-skos.ttl.gz"), language=language).concepts)

    assert Counter(key.split("/")[-2] for key in concepts) == {"descriptor": 5_746, "thsys": 497}
    assert concepts["http://zbw.eu/stw/descriptor/10043-4"].name.lower() == name.lower()


def test_disease_ontology_is_the_same_from_obo_and_from_owl(data):
    obo, owl = (read_ontology(data(f"formats/DO_cancer_slim.{suffix}.gz")) for suffix in ("obo", "owl"))

    def content(ontology):
        return {c.id: (c.name, set(c.synonyms), set(c.broader)) for c in ontology.concepts}

    assert len(obo.concepts) + len(obo.notes["obsolete"]) == 730
    assert content(obo) == content(owl)
    assert obo.notes == owl.notes


def test_annif_subjects_are_the_ids_of_its_vocabulary(data):
    concepts = by_id(read_ontology(data("formats/yso-archaeology.rdf.gz"), language="fi").concepts)
    documents = list(read_corpus(data("formats/yso-archaeology-documents.tsv.gz")))

    assert (len(concepts), len(documents)) == (130, 6_404)
    assert all(document.labels for document in documents)
    assert concepts[documents[0].labels[0]].synonyms


@pytest.mark.parametrize("name", ["annif-documents.csv.gz", "annif-documents.jsonl.gz"])
def test_annif_documents_have_the_same_subjects_in_every_format(data, name):
    subjects = [document.labels for document in read_corpus(data(f"formats/{name}"))]

    assert (len(subjects), len(set().union(*subjects))) == (6_404, 126)
    assert list(map(set, subjects)) == [
        set(document.labels) for document in read_corpus(data("formats/yso-archaeology-documents.tsv.gz"))
    ]


def test_annif_full_texts_have_the_subjects_beside_them(data):
    documents = list(read_corpus(data("formats/annif-fulltext.tar.gz")))

    assert len(documents) == 28
    assert all(document.labels[0].startswith("http://www.yso.fi/") for document in documents)


@pytest.mark.parametrize("suffix", ["ttl", "yaml", "graphml"])
@pytest.mark.parametrize("name", ["DO_cancer_slim.owl.gz", "desc-samples.xml.gz", "yso-archaeology.rdf.gz"])
def test_published_ontology_survives_export(data, tmp_path, name, suffix):
    ontology = read_ontology(data(f"formats/{name}"))
    write_ontology(ontology, tmp_path / f"out.{suffix}")

    assert read_ontology(tmp_path / f"out.{suffix}") == replace(ontology, notes={})


@pytest.mark.parametrize(
    ("name", "archive", "train", "test", "categories"),
    [
        ("ohsumed", "ohsumed-first-20000-docs.tar.gz", 6_286, 7_643, 23),
        ("ohsumed-23", "ohsumed-first-20000-docs.tar.gz", 3_357, 4_043, 23),
        ("reuters", "reuters21578.tar.gz", 7_770, 3_019, 90),
        ("reuters-lewis", "reuters21578.tar.gz", 13_625, 6_188, 118),
    ],
)
def test_named_corpus_is_the_standard_one(data, name, archive, train, test, categories):
    data(archive)
    documents = list(datasets.read_named_corpus(name))

    assert splits(documents) == {"train": train, "test": test}
    assert len({label for document in documents for label in document.labels}) == categories


def test_reuters_archive_gives_every_record_with_modapte_where_it_applies(data):
    documents = list(read_corpus(data("reuters21578.tar.gz")))
    positives = Counter((label, document.split) for document in documents for label in document.labels)

    assert splits(documents) == {"train": 9_603, "test": 3_299, None: 21_578 - 9_603 - 3_299}
    expected = {"cocoa": (55, 18), "copper": (47, 18), "cotton": (39, 20), "nat-gas": (75, 30)}
    assert {topic: (positives[topic, "train"], positives[topic, "test"]) for topic in expected} == expected
    assert not any("&#" in d.text or "&lt;" in d.text or "\x03" in d.text for d in documents)


def test_pubmed_baseline_file_has_its_headings_and_abstracts(data):
    counts = Counter()
    for document in read_corpus(data("pubmed20n0014.xml.gz")):
        counts.update(all=1, labelled=bool(document.labels), abstract=not document.text.endswith("\n"))

    assert counts == {"all": 30_000, "labelled": 29_998, "abstract": 14_832}


@pytest.mark.parametrize(
    ("name", "size", "first"),
    [
        ("ohsumed-unlabelled.jsonl.gz", 15_000, "0020005"),
        ("CDR_TrainingSet.PubTator.txt.gz", 500, "227508"),
        ("CDR_DevelopmentSet.PubTator.txt.gz", 500, "6794356"),
        ("formats/ohsumed.87.sample.gz", 444, "87049087"),
        ("formats/medline-format-sample.txt.gz", 284, "28422961"),
    ],
)
def test_published_corpus_has_all_its_documents(data, name, size, first):
    documents = list(read_corpus(data(name)))

    assert (len(documents), documents[0].id) == (size, first)
    assert all(document.title for document in documents)


def test_trec_judgements_name_ohsumed_documents(data, tmp_path):
    with tarfile.open(data("formats/ohsumed-queries-qrels.tar.gz")) as archive:
        (tmp_path / "qrels").write_bytes(
            archive.extractfile("ohsumed-queries-qrels/qrels.ohsu.batch.87").read()
        )

    relevant = read_judgements(tmp_path / "qrels")

    assert len(relevant) == 63
    assert {"87316326", "87157536"} <= relevant["OHSU1"]


def test_smart_stop_list_has_its_distinct_words(data):
    data("english.stop")

    assert len(datasets.stop_words()) == 570
