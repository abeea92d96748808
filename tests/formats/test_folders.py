import io
import tarfile
import zipfile

import pytest

from superconcept.core.corpus import Document
from superconcept.core.errors import SuperconceptError
from superconcept.formats import limits
from superconcept.formats.corpus import containers
from superconcept.formats.corpus.reading import read_corpus


def tar_of(path, files, **options):
    with tarfile.open(path, "w:" + path.suffix[1:].replace("tar", ""), **options) as archive:
        for name, content in files.items():
            entry = content if isinstance(content, tarfile.TarInfo) else tarfile.TarInfo(name)
            content = b"" if entry is content else content.encode()
            entry.name, entry.size = name, len(content)
            archive.addfile(entry, io.BytesIO(content))
    return path


def link(kind, target):
    entry = tarfile.TarInfo()
    entry.type, entry.linkname = kind, target
    return entry


def read(path, **options):
    return sorted(read_corpus(path, **options), key=lambda document: document.id)


@pytest.fixture(params=["folder", "c.tar", "c.tar.gz", "c.tar.xz", "c.ZIP"])
def packed(request, tmp_path, file):
    def pack(files):
        path = tmp_path / request.param
        if request.param == "folder":
            for name, content in files.items():
                file(f"folder/{name}", content.encode())
        elif request.param == "c.ZIP":
            with zipfile.ZipFile(path, "w") as archive:
                for name, content in files.items():
                    archive.writestr(name, content)
        else:
            tar_of(path, files)
        return path

    return pack


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ("", "", [((), None), ((), None)]),
        ("car/", "train/", [(("car",), None), (("train",), None)]),
        ("training/", "dev/", [((), "train"), ((), "validation")]),
        ("top/data/train/x/", "top/data/test/x/y/", [(("x",), "train"), (("x/y",), "test")]),
        ("x/train/", "y/test/", [(("x",), "train"), (("y",), "test")]),
        ("news-train/x/", "news-test/x/", [(("x",), "train"), (("x",), "test")]),
        ("blood-test/", "skin-test/", [(("blood-test",), None), (("skin-test",), None)]),
    ],
)
def test_folders_give_splits_and_labels(packed, first, second, expected):
    documents = read(packed({first + "1.txt": "One\r\ntext", second + "2.txt": "two"}))

    assert [(document.id, document.text) for document in documents] == [
        ("1.txt", "One\ntext"),
        ("2.txt", "two"),
    ]
    assert [(document.labels, document.split) for document in documents] == expected


def test_files_of_one_name_are_one_document_only_if_their_text_is_the_same(packed):
    documents = read(packed({"top/a/1": "same", "top/b/1": "same", "top/a/2": "this", "top/b/2": "that"}))

    assert documents == [
        Document("1", "same", ("a", "b")),
        Document("a/2", "this", ("a",)),
        Document("b/2", "that", ("b",)),
    ]


def test_same_file_in_two_splits_stays_in_both(packed):
    assert [d.id for d in read(packed({"train/a/1": "same", "test/a/1": "same"}))] == [
        "test/a/1",
        "train/a/1",
    ]


def test_clutter_is_passed_over_and_other_files_are_reported(packed):
    notes = {}
    clutter = dict.fromkeys(["__MACOSX/a/._1", "a/.DS_Store", ".git/config", "a/Thumbs.db"], "\0")
    files = {"a/1": "one text", "b/2": "another", "README.md": "about", "b/3.pdf": "%PDF", "index.csv": "id"}

    assert [document.id for document in read(packed(clutter | files), notes=notes)] == ["1", "2"]
    assert sorted(notes["file left out"]) == ["README.md", "b/3.pdf", "index.csv"]


def test_tables_inside_are_read_as_tables(packed):
    documents = read(
        packed({"d/train.csv": "id,text\n1,a", "d/test.jsonl": '{"id": 2, "text": "b"}', "d/notes": "x"})
    )

    assert documents == [Document("1", "a", (), "train"), Document("2", "b", (), "test")]


def test_subject_files_label_the_texts_beside_them(packed):
    subjects = {
        "1.key": "ignored",
        "1.tsv": "<u:1>\tboat\r\n<u:2>\ttool",
        "2.key": "a; b\n\nc\n",
        "9.key": "x",
    }
    notes = {}

    documents = read(packed(subjects | {f"{number}.txt": "a" for number in (1, 2, 3)}), notes=notes)

    assert [(d.id, d.labels) for d in documents] == [
        ("1.txt", ("u:1", "u:2")),
        ("2.txt", ("a; b", "c")),
        ("3.txt", ()),
    ]
    assert notes == {"file left out": ["9.key"]}


def test_folders_named_like_splits_can_be_categories(packed):
    documents = read(packed({"development/1": "a", "testing/2": "b"}), splits_from_names=False)

    assert [(d.labels, d.split) for d in documents] == [(("development",), None), (("testing",), None)]


def test_folder_beside_the_splits_is_refused(packed):
    with pytest.raises(SuperconceptError, match="has the splits test, train beside the folders extra"):
        read(packed({"train/1": "a", "test/2": "b", "extra/3": "c"}))


def test_archive_too_large_to_hold_gives_the_same_documents(packed, monkeypatch):
    path = packed({f"{label}/{number}": f"text {number}" for label in "ab" for number in range(9)})
    held = list(read_corpus(path))
    monkeypatch.setattr(containers, "_HELD_BYTES", 60)

    assert list(read_corpus(path)) == held


def test_large_table_in_a_tar_archive_is_streamed(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "RECORD_BYTES", 1_000)
    table = "text\n" + "some words\n" * 20_000

    assert len(read(tar_of(tmp_path / "c.tar.gz", {"a.csv": table, "b.csv": table}))) == 40_000


@pytest.mark.parametrize("form", [tarfile.USTAR_FORMAT, tarfile.GNU_FORMAT, tarfile.PAX_FORMAT])
def test_long_and_accented_paths_are_read_from_every_kind_of_tar(tmp_path, form):
    label, name = "é" * 60, "n" * 90

    documents = read(tar_of(tmp_path / "c.tar", {f"./{label}/{name}": "a", "./b/z": "b"}, format=form))

    assert documents == [Document(name, "a", (label,)), Document("z", "b", ("b",))]


def test_links_add_labels_and_never_lead_out_of_the_archive(tmp_path, file):
    outside = str(file("outside.txt", "private"))
    links = {"b/1": link(tarfile.LNKTYPE, "a/1"), "c/1": link(tarfile.SYMTYPE, "../a/1")}
    path = tar_of(
        tmp_path / "c.tar", {"a/1": "x", **links, "a/2": link(tarfile.SYMTYPE, outside), "../a/3": "y"}
    )

    assert read(path) == [Document("1", "x", ("a", "b", "c")), Document("3", "y", ("a",))]
    assert sorted(found.name for found in tmp_path.iterdir()) == ["c.tar", "outside.txt"]


def test_folder_that_links_to_itself_is_read_once(file):
    folder = file("c/1.txt", "a").parent
    (folder / "again").symlink_to(folder)

    assert read(folder) == [Document("1.txt", "a")]


@pytest.mark.parametrize("name", ["c.tar", "c.tar.gz"])
def test_archive_that_is_cut_short_is_refused(tmp_path, name):
    path = tar_of(tmp_path / name, {str(number): "a" for number in range(40)})
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])

    with pytest.raises(SuperconceptError, match="damaged or cut short"):
        read(path)


@pytest.mark.parametrize("limit", ["RECORD_BYTES", "UNPACKED_BYTES"])
def test_extended_header_is_held_to_the_limits(tmp_path, monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 5_000)
    entry = tarfile.TarInfo()
    entry.pax_headers = {"comment": "x" * 6_000}

    with pytest.raises(SuperconceptError, match="limit of 5,000 bytes"):
        read(tar_of(tmp_path / "c.tar", {"1": "a", "2": entry}, format=tarfile.PAX_FORMAT))


@pytest.mark.parametrize("header", [0, 2])
def test_damaged_header_is_not_taken_for_the_end_of_the_archive(tmp_path, header):
    path = tar_of(tmp_path / "c.tar", dict.fromkeys("1234", "a"))
    content = bytearray(path.read_bytes())
    content[1024 * header] ^= 1
    path.write_bytes(content)

    with pytest.raises(SuperconceptError, match=r"damaged or cut short \(.*\)\. Get a new copy"):
        read(path)


@pytest.mark.parametrize("packed", ["c.tar", "c.ZIP"], indirect=True)
def test_archive_past_the_limit_is_refused(packed, monkeypatch):
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 5_000)

    with pytest.raises(SuperconceptError, match="more than the limit of 5,000 bytes"):
        read(packed({"1": "x" * 6_000}))


def test_file_in_another_encoding_is_named(file):
    folder = file("c/a/1", b"one\ncaf\xe9").parent.parent

    with pytest.raises(SuperconceptError, match=r"c/a/1, line 2: expected UTF-8"):
        read(folder)
    assert read(folder, encoding="latin-1")[0].text == "one\ncafé"
