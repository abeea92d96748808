"""Reading each layout of ontology at two sizes, beside a parser that only takes the file apart.

The files are generated. MeSH's supplementary records are built in NLM's layout from a table of them.
"""

import csv
import gzip
import json
import tempfile
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice
from pathlib import Path
from xml.sax.saxutils import escape

from measure import Row, data, main, timed
from readers import with_element_tree
from superconcept.formats.ontology.reading import read_ontology

SIZE = 10_000
SUPPLEMENTARY_RECORDS = 32_330  # a tenth of them
CHILDREN = 10
PURL = "http://purl.obolibrary.org/obo/T_"


def parent(number: int) -> int:
    return (number - 1) // CHILDREN


def path(number: int) -> list[str]:
    return [*(path(parent(number)) if number else []), f"topic {number}"]


def write_rows(file: Path, rows: Iterable[Iterable[object]]) -> None:
    with file.open("w", encoding="utf-8", newline="") as stream:
        csv.writer(stream).writerows(rows)


def write_labels(file: Path, size: int) -> None:
    rows = ([n, f"topic {n}", f"theme {n}\nsubject {n}", parent(n) if n else ""] for n in range(size))
    write_rows(file, [["conceptUri", "preferredLabel", "altLabels", "broaderUri"], *rows])


def write_levels(file: Path, size: int) -> None:
    write_rows(file, [[f"Level {n}" for n in range(1, 8)], *map(path, range(size))])


def write_paths(file: Path, size: int) -> None:
    file.write_text("".join(f"{n} - {' > '.join(path(n))}\n" for n in range(size)))


def write_obo_graph(file: Path, size: int) -> None:
    nodes = [{"id": f"{PURL}{n}", "lbl": f"topic {n}", "type": "CLASS"} for n in range(size)]
    edges = [{"sub": f"{PURL}{n}", "pred": "is_a", "obj": f"{PURL}{parent(n)}"} for n in range(1, size)]
    file.write_text(json.dumps({"graphs": [{"nodes": nodes, "edges": edges}]}))


def write_iptc(file: Path, size: int) -> None:
    concepts = [
        {"uri": f"t:{n}", "prefLabel": {"en-GB": f"topic {n}"}, "broader": [f"t:{parent(n)}"] if n else []}
        for n in range(size)
    ]
    file.write_text(json.dumps({"conceptSet": concepts}))


def write_supplementary_records(file: Path, size: int | None = None) -> None:
    """The first records of the table, or all of them, as gzipped XML in NLM's layout."""
    table = data("mesh-supp-2024.tsv.gz")
    with gzip.open(table, "rt", encoding="utf-8") as lines, gzip.open(file, "wt", 1, "utf-8") as xml:
        xml.write('<SupplementalRecordSet LanguageCode="eng">\n')
        for cells in islice(csv.reader(lines, delimiter="\t"), size):
            key, name, synonyms, headings = map(escape, cells)
            mapped = "".join(
                f"<HeadingMappedTo><DescriptorReferredTo><DescriptorUI>*{heading}</DescriptorUI>"
                "</DescriptorReferredTo></HeadingMappedTo>"
                for heading in headings.split(",")
                if heading
            )
            terms = "".join(f"<Term><String>{t}</String></Term>" for t in (name, *synonyms.split("|")) if t)
            xml.write(
                f"<SupplementalRecord><SupplementalRecordUI>{key}</SupplementalRecordUI>"
                f"<SupplementalRecordName><String>{name}</String></SupplementalRecordName>"
                f"<HeadingMappedToList>{mapped}</HeadingMappedToList><ConceptList><Concept>"
                f"<TermList>{terms}</TermList></Concept></ConceptList></SupplementalRecord>\n"
            )
        xml.write("</SupplementalRecordSet>\n")


def with_pandas(file: Path) -> None:
    import pandas as pd

    pd.read_csv(file, dtype=str)


def with_json(file: Path) -> None:
    json.loads(file.read_bytes())


def with_split(file: Path) -> list[list[str]]:
    return [line.split(" > ") for line in file.read_text().splitlines()]


def rows(label: str, file: Path, write: Callable, size: int, peer: str, theirs: Callable) -> Iterator[Row]:
    timings = []
    for records in size, 10 * size:
        write(file, records)
        timings.append(ours := timed(lambda: len(read_ontology(file).concepts), repeats=2))
        note = f"{ours.seconds / timings[0].seconds:.1f} times as long" if records > size else ""
        peers = timed(partial(theirs, file), repeats=2)
        yield Row(f"Read {label}", "Python", f"{ours.result:,} concepts", ours, peer, peers, note)


def run() -> Iterator[Row]:
    fields = "SupplementalRecordUI", "HeadingMappedToList/*/*/DescriptorUI", "ConceptList/*/TermList/*/String"
    records = partial(with_element_tree, record="SupplementalRecord", fields=fields)
    cases = [
        ("a label on each line of a cell", "labels.csv", write_labels, SIZE, "pandas", with_pandas),
        ("a column for each level", "levels.csv", write_levels, SIZE, "pandas", with_pandas),
        ("lines of paths", "paths.txt", write_paths, SIZE, "str.split", with_split),
        ("OBO Graphs", "graph.json", write_obo_graph, SIZE, "json", with_json),
        ("the IPTC's JSON", "topics.json", write_iptc, SIZE, "json", with_json),
        (
            "MeSH's supplementary records",
            "supp.xml.gz",
            write_supplementary_records,
            SUPPLEMENTARY_RECORDS,
            "ElementTree",
            records,
        ),
    ]
    with tempfile.TemporaryDirectory() as folder:
        for label, name, *case in cases:
            yield from rows(label, Path(folder) / name, *case)


if __name__ == "__main__":
    main(run)
