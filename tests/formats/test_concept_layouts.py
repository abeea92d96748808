"""The layouts in which publishers ship tables and lists of concepts."""

import csv
import io
import tempfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from superconcept.core.errors import InvalidInput, SuperconceptError
from superconcept.formats.ontology.reading import read_ontology

CROPS = {"crop": [], "cereal": ["crop"], "oat": ["cereal"], "fruit": ["crop"]}


def parents(ontology):
    names = {concept.id: concept.name for concept in ontology.concepts}
    return {concept.name: [names[parent] for parent in concept.broader] for concept in ontology.concepts}


def test_each_line_of_a_cell_is_a_label(ontology):
    content = (
        'conceptUri,code,preferredLabel,altLabels,hiddenLabels\nu:1,7,wrench,"spanner\r\nkey, big",wrnch\n'
    )

    (wrench,) = ontology("skills.csv", content.encode()).concepts

    assert (wrench.id, wrench.synonyms) == ("u:1", ["wrench", "spanner", "key, big", "wrnch"])


def test_table_of_links_joins_the_concepts_of_other_files(file):
    files = [
        file("links.csv", "conceptType,conceptUri,broaderType,broaderUri\nSkill,u:2,Group,u:1\n"),
        file("groups.csv", "conceptUri,preferredLabel\nu:1,crop\n"),
        file("more.obo", "[Term]\nid: u:2\nname: cereal\n"),
    ]

    assert parents(read_ontology(files)) == {"crop": [], "cereal": ["crop"]}


def test_commas_divide_parents_only_where_every_part_is_one(ontology):
    loaded = ontology(
        "types.csv",
        """
        id,label,subTypeOf
        http://s.org/Place,place,
        http://s.org/Firm,"firm, small",
        http://s.org/Inn,inn,"http://s.org/Place, http://s.org/Firm, http://other.org/X"
        http://s.org/Stall,stall,"firm, small"
        http://s.org/Pub,pub,"inn, stall"
        http://s.org/Bar,bar,"inn, cheap"
        """,
    )

    assert list(parents(loaded).values())[2:] == [
        ["place", "firm, small"],
        ["firm, small"],
        ["inn", "stall"],
        [],
    ]
    assert loaded.notes["undefined parent"] == ["http://other.org/X", "inn, cheap"]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("full.csv", "Level 1,Level 2,Level 3\ncrop\ncrop,cereal\ncrop,cereal,oat\ncrop,fruit\n"),
        ("leaves.csv", "Category;Subcategory;Sub-subcategory\ncrop;cereal;oat\ncrop;fruit;\n"),
        ("outline.csv", "Tier 1,Tier 2,Tier 3\ncrop,,\n,cereal,\n,,oat\n,fruit,\n"),
        ("blanks.csv", "L1,L2,L3\ncrop,cereal,oat\n,fruit,\n"),
        ("above.csv", "name,level 1,level 2\noat,crop,cereal\nfruit,crop,\n"),
        ("codes.csv", "Level1/Code,Level2/Code,Level3/Code,Name\n1,,,crop\n,2,,cereal\n,,3,oat\n,4,,fruit\n"),
        (
            "pairs.csv",
            "L1 code,L1 name,L2 code,L2 name,L3 code,L3 name\n1,crop,2,cereal,3,oat\n1,crop,4,fruit\n",
        ),
        ("names.csv", "id,name\n1,crop\n2,crop > cereal\n3,crop>cereal>oat\n4,crop > fruit\n"),
        ("path.csv", "name,path\ncereal,crop > cereal\noat,crop > cereal > oat\nfruit,crop > fruit\n"),
        ("shop.txt", "# v1\n1 - crop\n2 - crop > cereal\n3 - crop > cereal > oat\n4 - crop > fruit\n"),
        (
            "shop",
            "gid://a/2   : crop > cereal\ngid://a/2-1 : crop > cereal > oat\ngid://a/4   : crop > fruit\n",
        ),
        ("typed.txt", "1 - crop\n2 – Crop > cereal\n3 - CROP  >  Cereal > oat\n4 - crop > fruit\n"),
        ("category.csv", "Category\ncrop > cereal > oat\ncrop > fruit\n"),
        ("plain.csv", "crop > cereal > oat\n\ncrop > fruit\n"),
    ],
)
def test_levels_and_paths_give_the_hierarchy(ontology, name, content):
    assert parents(ontology(name, content)) == CROPS


def test_column_under_two_header_rows_may_be_named_in_the_upper(ontology):
    loaded = ontology(
        "content.tsv",
        "Ids\t\t\tTiers\t\tExtension\nUnique ID\tParent\tName\tTier 1\tTier 2\t\n"
        "1\t\tcrop\tcrop\t\t\nX2\t1\tfruit\tcrop\tfruit\tSCD\n",
    )

    assert [(c.id, c.broader) for c in loaded.concepts] == [("1", []), ("X2", ["1"])]


def test_name_in_two_places_is_two_concepts(ontology):
    loaded = ontology("shop.txt", "Bikes > Parts\nBoats, Small > Parts\nBoats, Small > Oars\n")

    assert [c.id for c in loaded.concepts] == [
        "Bikes", "Bikes > Parts", "Boats, Small", "Boats, Small > Parts", "Oars",
    ]  # fmt: skip


def test_comparison_in_a_name_is_no_path(ontology):
    assert list(parents(ontology("o.csv", "name\nfever\nage > 65\ncough\n"))) == [
        "fever",
        "age > 65",
        "cough",
    ]


def test_separators_can_be_named(ontology):
    assert (
        parents(ontology("o.txt", "crop/cereal/oat\ncrop/fruit", format="paths", path_separator="/")) == CROPS
    )
    assert ontology("o.csv", "name\na\na > b", path_separator="").concepts[1].name == "a > b"
    assert ontology("o.csv", 'name,synonyms\na,"b;1, c"', separator=",").concepts[0].synonyms == [
        "a",
        "b;1",
        "c",
    ]


def test_columns_of_one_language_need_no_option_and_of_several_a_choice(ontology):
    assert ontology("o.csv", "uri,label_fi\nu:1,sato\n").language == "fi"
    regions = ontology("o.csv", "Name (de),Name (en-GB),Name (en-US)\nKino,cinema,movies\n")
    assert regions.concepts[0].synonyms == ["cinema", "movies"]
    with pytest.raises(InvalidInput, match=r"it has fi, sv\. Choose one with language="):
        ontology("o.csv", "uri,label_fi,label_sv\nu:1,sato,skörd\n")


def test_retired_rows_become_former_ids(ontology):
    loaded = ontology("o.csv", "id,name,RetiredDate,replaced by\n1,oat,,\n2 (retired),corn,2021-09-30,1\n")

    assert (loaded.former_ids, loaded.notes["obsolete"]) == ({"2": ["1"]}, ["2"])


@pytest.mark.parametrize(
    ("content", "options"),
    [
        (
            "Nr;Wort;Ober\n1;crop;\n2;fruit;1\n",
            {"id_column": "Nr", "name_column": "wort", "broader_columns": "Ober"},
        ),
        ("1;crop;\n2;fruit;1\n", {"id_column": "1", "name_column": "2", "broader_columns": ["3"]}),
        ("A;B\ncrop;fruit\n", {"level_columns": ["1", "2"], "header": True}),
        ("name;parent\ncrop;\nfruit;crop\n", {"name_column": "1"}),
        ("http://a/1\tcrop\t\nhttp://a/2\tfruit\tcrop\n", {"name_column": "2", "broader_columns": "3"}),
    ],
)
def test_columns_are_given_by_name_or_position(ontology, content, options):
    assert parents(ontology("o.csv", content, **options)) == {"crop": [], "fruit": ["crop"]}


def test_column_option_that_cannot_apply_is_refused(ontology):
    with pytest.raises(InvalidInput, match=r"no column 'Wort'; it has 'id', 'name'\. Give name_column="):
        ontology("o.csv", "id,name\n1,crop\n", name_column="Wort")
    with pytest.raises(InvalidInput, match=r"read as obo\. Leave out name_column="):
        ontology("o.obo", "[Term]\nid: T:1\n", name_column="name")


@pytest.mark.parametrize(
    "line", ["http://e.org/1\tcrop", '"<http://e.org/1>"\t"crop"', "<http://e.org/1>\tcrop\t63"]
)
def test_annif_vocabulary_may_have_bare_uris_quotes_and_notations(ontology, line):
    loaded = ontology("subjects.tsv", f"<http://e.org/2>\toat\n<http://e.org/3>\trye\n{line}\n")

    assert (loaded.concepts[2].id, loaded.concepts[2].name) == ("http://e.org/1", "crop")


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("news.csv", "text,label\nOats are up.,crop\n", "a table of documents"),
        ("news.csv", "id,tweet,label\n1,Oats up,crop\n2,Rye down,crop\n", "a table of documents"),
        ("news.csv", "id,text,category,subcategory\n1,Oats are up.,crop,oat\n", "a table of documents"),
        ("news.csv", "tweet,category\nOats up,crop\n", "no column named 'name'"),
        ("news.jsonl", '{"id": 1, "text": "Oats are up.", "labels": ["crop"]}', "documents, not concepts"),
        ("news.tsv", "Oats are up.\t<http://example.org/1>\n", "documents, not concepts"),
        ("thesaurus", b"%PDF-1.7\n\xe2\xe3\xcf\xd3\0", "this is a PDF"),
        ("thesaurus.ttl", "<!DOCTYPE html>\n<html lang='en'></html>", "a web page"),
        ("refs.txt", "TY  - JOUR\nTI  - Oats\nER  - \n", "a bibliography"),
    ],
)
def test_file_of_another_kind_is_refused_as_what_it_is(ontology, name, content, message):
    with pytest.raises(SuperconceptError, match=f"^{name}.*{message}"):
        ontology(name, content)


def test_joined_names_also_match_as_separate_words_where_they_are_the_habit(ontology):
    joined = ontology("o.csv", "label\nMovie\nMovieTheater\nTVSeries\n")
    spaced = ontology("o.csv", "label\nPubMed\n" + "".join(f"term {n}\n" for n in range(20)))

    assert [concept.synonyms[1:] for concept in joined.concepts] == [[], ["Movie Theater"], ["TV Series"]]
    assert spaced.concepts[0].synonyms == ["PubMed"]


NAMES = st.sampled_from(["oat", "Bars & Pubs", "nuts, raw", "007", "café", "a - b", '5" nails', "NA"])


def as_csv(rows):
    csv.writer(text := io.StringIO()).writerows(rows)
    return text.getvalue()


def outline(paths):
    return [[""] * (len(path) - 1) + [path[-1]] for path in paths]


LEVELS = [[f"Level {number}" for number in range(1, 5)]]
LAYOUTS = {
    "levels.csv": lambda paths: as_csv(LEVELS + paths),
    "outline.csv": lambda paths: as_csv(LEVELS + outline(paths)),
    "paths.csv": lambda paths: as_csv([["path"], *([" > ".join(path)] for path in paths)]),
    "lines.txt": lambda paths: "".join(f"{n} - {' > '.join(path)}\n" for n, path in enumerate(paths)),
}


@pytest.mark.parametrize("layout", LAYOUTS)
@given(leaves=st.lists(st.lists(NAMES, min_size=2, max_size=4), min_size=1, max_size=5))
def test_any_tree_is_read_back_from_any_layout(layout, leaves):
    paths = sorted({tuple(leaf[:depth]) for leaf in leaves for depth in range(1, len(leaf) + 1)})
    with tempfile.TemporaryDirectory() as folder:
        (file := Path(folder) / layout).write_bytes(LAYOUTS[layout](paths).encode())
        by_id = {concept.id: concept for concept in read_ontology(file).concepts}

    def path_of(concept):
        return (*(path_of(by_id[concept.broader[0]]) if concept.broader else ()), concept.name)

    assert sorted(map(path_of, by_id.values())) == paths
