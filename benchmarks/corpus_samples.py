"""The same references written in each format that a corpus can have, for the readers' benchmark."""

import csv
import json
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from superconcept.core.corpus import Document

Writer = Callable[[Path, Sequence[Document]], None]


def parts(document: Document) -> tuple[str, str]:
    """The title and the body, each on one line and without what BibTeX would take for markup."""
    title, _, body = document.text.translate(dict.fromkeys(map(ord, "{}\\@"))).partition("\n")
    return title, " ".join(body.split())


def categories(documents: Sequence[Document]) -> list[str]:
    return sorted({label for document in documents for label in document.labels})


def write_rows(path: Path, header: list[str], rows: Iterable[list[object]]) -> None:
    with path.open("w", encoding="utf-8", newline="") as stream:
        csv.writer(stream).writerows([header, *rows])


def records(write: Callable[[str, str, str, Sequence[str]], str]) -> Writer:
    """A writer of text, from a function of a document's id, title, body and labels."""

    def writer(path: Path, documents: Sequence[Document]) -> None:
        path.write_text("".join(write(d.id, *parts(d), d.labels) for d in documents), encoding="utf-8")

    return writer


@records
def ris(id: str, title: str, body: str, labels: Sequence[str]) -> str:
    keywords = "".join(f"KW  - {label}\n" for label in labels)
    return f"TY  - JOUR\nID  - {id}\nTI  - {title}\nAB  - {body}\n{keywords}ER  - \n\n"


@records
def web_of_science(id: str, title: str, body: str, labels: Sequence[str]) -> str:
    return f"PT J\nTI {title}\nDE {'; '.join(labels)}\nAB {body}\nUT {id}\nER\n\n"


@records
def bibtex(id: str, title: str, body: str, labels: Sequence[str]) -> str:
    fields = {"title": title, "abstract": body, "keywords": ", ".join(labels)}
    return f"@article{{{id},\n" + "".join(f"{name} = {{{text}}},\n" for name, text in fields.items()) + "}\n"


@records
def fasttext(id: str, title: str, body: str, labels: Sequence[str]) -> str:
    return "".join(f"__label__{label} " for label in labels) + f"{title} {body}\n"


@records
def annif_json(id: str, title: str, body: str, labels: Sequence[str]) -> str:
    return json.dumps({"text": body, "subjects": [{"uri": f"urn:{label}"} for label in labels]}) + "\n"


def flag_columns(path: Path, documents: Sequence[Document]) -> None:
    names = categories(documents)
    write_rows(path, ["text", *names], ([d.text, *(int(n in d.labels) for n in names)] for d in documents))


def vectors(path: Path, documents: Sequence[Document]) -> None:
    names = categories(documents)
    write_rows(path, ["text", "labels"], ([d.text, [int(n in d.labels) for n in names]] for d in documents))


def hash_labels(path: Path, documents: Sequence[Document]) -> None:
    """Each category also stands alone once, which bears out the separator."""
    rows: list[list[object]] = [[name, name] for name in categories(documents)]
    write_rows(path, ["text", "labels"], rows + [[d.text, "#".join(d.labels)] for d in documents])


def partitions(path: Path, documents: Sequence[Document]) -> None:
    import pandas as pd

    frame = pd.DataFrame([(d.text, d.labels[0]) for d in documents], columns=["text", "label"])
    frame.to_parquet(path, partition_cols=["label"])


def subject_files(path: Path, documents: Sequence[Document]) -> None:
    path.mkdir()
    for document in documents:
        (path / f"{document.id}.txt").write_text(document.text, encoding="utf-8")
        (path / f"{document.id}.key").write_text("\n".join(document.labels), encoding="utf-8")
