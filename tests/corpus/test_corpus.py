import csv
import gzip
import json
from types import SimpleNamespace

import pandas
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from saved_files import CHINESE, ENGLISH, HEADER, WAYS, as_csv, as_tar, as_xlsx, as_zip, parse_corpus, save

from segcl_core.corpus import Layout, read_corpus
from segcl_core.corpus.articles import article_text
from segcl_core.errors import SEGCLError


def rows_of(corpus, *fields):
    return [tuple(getattr(document, field) for field in fields or HEADER) for document in corpus.documents]


@pytest.mark.parametrize("name", WAYS)
@pytest.mark.parametrize("rows", [ENGLISH, CHINESE], ids=["en", "zh"])
@pytest.mark.slow
def test_however_it_was_saved_a_file_gives_the_same_rows_and_events(segcl, tmp_path, name, rows):
    path = save(tmp_path, name, WAYS[name](rows))
    assert rows_of(read_corpus(path)) == rows
    status, out, _ = segcl("events", path)
    assert (status, out) == segcl("events", save(tmp_path, "plain.csv", as_csv(rows)))[:2]
    assert all(json.loads(line)["events"] for line in out.splitlines())


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("rare", ["Nestlé said so.", "The company’s plan failed.", "São Paulo paid €3."])
def test_one_accent_in_a_long_file_is_read_right(stories, encoding, rare):
    texts = [story.text.encode("ascii", "ignore").decode() for story in stories]
    texts.insert(7, rare)
    assert parse_corpus(as_csv([[text] for text in texts], ["text"]).encode(encoding), "c.csv").texts == texts


@pytest.mark.parametrize(
    ("name", "content", "texts"),
    [
        (
            "c.csv",
            "text\nRain fell, and the river rose.\nThe dam held.",
            ["Rain fell, and the river rose.", "The dam held."],
        ),
        ("c.txt", 'Rain fell, it said.\n"Go," he said, and left.', ["Rain fell, it said.", '"Go," he said, and left.']),
        ("c.csv", 'text\nThe dam held.\n""\nRain fell.', ["The dam held.", "", "Rain fell."]),
        ("c.jsonl", '{"text": "a\u2028b"}\n{"text": null}\n{"id": 3}\n{"text": 5}', ["a\u2028b", "", "", "5"]),
        ("c.json", '["Rain fell.", "Half \\ud83d"]', ["Rain fell.", "Half \ufffd"]),
        ("c.xlsx", as_xlsx([("text", "label"), (2024, 1), (None, 2), ("Rain fell.", 1.0)]), ["2024", "", "Rain fell."]),
    ],
    ids=["bare commas", "a text a line", "empty text", "odd values", "strings", "numbers"],
)
def test_no_row_is_dropped_or_cut(name, content, texts):
    assert parse_corpus(content, name).texts == texts


def test_chinese_with_many_symbols_and_latin_names_is_ordinary():
    texts = [
        "★本店推荐★这款手机今天降价了，销量很好，许多顾客在门口排队购买。",
        "Nokia 发布 N95 Music Edition 和 Sony Ericsson W910i 竞争。",
    ]
    assert parse_corpus(f"text\n{texts[0]}".encode("gbk"), "c.csv").texts == texts[:1]
    assert "Two languages" not in str(parse_corpus(json.dumps(texts), "c.json").notes)


def test_ag_news_as_distributed(tmp_path):
    rows = [(3, "Oil soars", "Reuters - Prices\\rose to \\$50."), (2, "Rovers win cup", 'Fans cheered, "at last".')]
    for split in ("train", "test"):
        save(tmp_path, f"ag_news_csv/{split}.csv", as_csv(rows, None, quoting=csv.QUOTE_ALL))
    save(tmp_path, "ag_news_csv/classes.txt", "World\nSports")
    save(tmp_path, "ag_news_csv/readme.txt", "AG's News")
    one, both = read_corpus(tmp_path / "ag_news_csv/train.csv"), read_corpus(tmp_path / "ag_news_csv")
    assert rows_of(one, "label", "title", "text")[0] == ("3", "Oil soars", "Oil soars\nReuters - Prices rose to $50.")
    assert (both.texts, both.training_rows()) == (one.texts * 2, [2, 3])


@pytest.mark.parametrize("name", ["train.tsv", "cnews.train.txt"])
@pytest.mark.parametrize(
    "rows", [ENGLISH, CHINESE, [("", '"An open quote runs on.', "0"), ("", 'It ends here."', "0")]]
)
def test_label_tab_text(name, rows):
    expected = [(label, text.replace("\n", " ")) for _, text, label in rows]
    assert rows_of(parse_corpus("\n".join(map("\t".join, expected)), name), "label", "text") == expected


POST = "From: a@example.org\nSubject: Launch\n\nAndré saw the launch."
TREES = {
    "20 Newsgroups": (
        {
            f"20news-bydate-{split}/{group}/61{len(group)}": POST.encode("latin-1")
            for split in ("test", "train")
            for group in ("rec.autos", "sci.med")
        },
        [(POST, group, split) for split in ("test", "train") for group in ("rec.autos", "sci.med")],
    ),
    "THUCNews": (
        {
            "THUCNews/体育/10.txt": CHINESE[0][1].encode(),
            "THUCNews/体育/2.txt": CHINESE[1][1].encode(),
            "THUCNews/财经/0.txt": b"",
        },
        [(CHINESE[1][1], "体育", ""), (CHINESE[0][1], "体育", ""), ("", "财经", "")],
    ),
    "Sogou": (
        {f"SogouC.reduced/Reduced/C00000{i}/10.txt": row[1].encode("gbk") for i, row in enumerate(CHINESE)}
        | {"SogouC.reduced/ClassList.txt": b"C000008"},
        [(row[1], f"C00000{i}", "") for i, row in enumerate(CHINESE)],
    ),
    "no classes": (
        {"a.txt": b"Rain fell.", "b.TXT": b"The dam held."},
        [("Rain fell.", "", ""), ("The dam held.", "", "")],
    ),
}


@pytest.mark.parametrize("tree", TREES)
def test_a_folder_tree_gives_the_same_as_its_zip_and_its_tar(tmp_path, tree):
    files, expected = TREES[tree]
    files = files | {f"__MACOSX/._{next(iter(files))}": b"\0\5\26\7", ".DS_Store": b"\0", "Thumbs.db": b"\0"}
    for name, content in files.items():
        save(tmp_path / "tree", name, content)
    for path in (tmp_path / "tree", save(tmp_path, "t.zip", as_zip(files)), save(tmp_path, "t.tar.gz", as_tar(files))):
        assert rows_of(read_corpus(path), "text", "label", "split") == expected


def test_a_zip_from_chinese_windows_keeps_its_class_names():
    packed = as_zip({f"{'AB'[i % 2] * 8}\\{i}.txt": CHINESE[i][1] for i in range(3)})
    packed = packed.replace(b"A" * 8, "体育新闻".encode("gbk")).replace(b"B" * 8, "财经新闻".encode("gbk"))
    assert rows_of(parse_corpus(packed, "c.zip"), "label") == [("体育新闻",), ("体育新闻",), ("财经新闻",)]


def test_the_guesses_can_be_overruled(segcl, tmp_path):
    path = save(tmp_path, "c.xlsx", as_xlsx([HEADER, *ENGLISH], [("x",), ("a", "b", "c"), ("Rain", "It fell.", "wet")]))
    flags = ["--sheet", "Sheet 2", "--header-row", 2, "--text-column", "A", "--text-column", 2, "--label-column", "c"]
    first = json.loads(segcl("corpus", path, *flags)[1].splitlines()[-1])
    assert (first["text"], first["label"]) == ("Rain\nIt fell.", "wet")
    assert rows_of(read_corpus(path, Layout(label="none")), "label") == [("",)] * 4
    assert "no column 'z', only: id, text, label" in segcl("events", path, "--text-column", "z")[2]


@pytest.mark.parametrize(
    ("rows", "note"),
    [
        ([*ENGLISH, ("e", " ", "trade")], "Empty: 1 text (id e)"),
        ([*ENGLISH, ("d", ENGLISH[0][1], "trade")], "Duplicates of an earlier text: 1 text (id d)"),
        ([*ENGLISH, ("n", "Apples, oranges and pears.", "trade")], "No event was found in 1 text (id n)"),
        (ENGLISH, "A class with one member cannot be both learned and tested in scoring: politics, NA"),
        ([(*row[:2], "news") for row in ENGLISH], "a single class, “news”"),
        (ENGLISH[:3], "has 3 texts with words"),
        ([*ENGLISH, ("z", *CHINESE[0][1:])], "Two languages: 1 text (id z) in Chinese"),
        ([*ENGLISH, ("f", "Le gouvernement a annoncé une nouvelle réforme.", "")], "nor Chinese: 1 text (id f)"),
        ([*ENGLISH[:2], (), *ENGLISH[2:]], "Skipped 1 blank row (row 5)"),
    ],
)
def test_an_awkward_corpus_is_reported_and_trained_on_row_for_row(segcl, tmp_path, rows, note):
    path, ids = save(tmp_path, "c.csv", as_csv(rows)), [row[0] for row in rows if row]
    _, out, err = segcl("events", path)
    assert note in err
    assert [json.loads(line)["id"] for line in out.splitlines()] == ids
    assert segcl("train", path, "--out", tmp_path / "run", "--epochs", 1, "--dimensions", 8)[0] == 0
    assert segcl("export", tmp_path / "run", "embeddings.csv", "--out", tmp_path)[0] == 0
    table = pandas.read_csv(tmp_path / "embeddings.csv")
    assert table["id"].tolist() == ids
    assert table.filter(regex=r"e\d").notna().all(axis=None)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("c.jsonl", b"", "holds no texts"),
        ("c.csv", b"text,label\n", "holds no texts"),
        ("c.jsonl", b'{"text": "a"}\n{"text": ', "line 2: not valid JSON"),
        ("c.csv", b"x,y\n1,2\n3,4\n", "none that holds sentences, only: x, y"),
        ("c.csv", b"text,label\nhello, world,x\n", "line 2: more cells"),
        ("c.csv", b'text\n"never closed\nnext\n', "line 2: not valid CSV"),
        ("c.csv", bytes(range(128, 256)) * 3 + b"\x81", "is not text in UTF-8"),
        ("c.csv", b"<!doctype html><p>Sign in", "a web page"),
        ("c.csv.gz", gzip.compress(b"text\nplain")[:-9], "cut short"),
        ("c.xlsx", as_xlsx(ENGLISH)[:-99], "cut short"),
        ("c.pdf", b"%PDF", "not a corpus file"),
        ("c.zip", as_zip({"a.png": b"x"}), "neither .txt files nor a table"),
        ("c.zip", as_zip({"../a.txt": b"x"}), "points outside its folder"),
        ("c.zip", as_zip({"a.txt": b"a" * 1_100_000}), "more than the limit of 1 MB"),
        ("c.csv.gz", gzip.compress(b"a" * 1_100_000), "more than the limit of 1 MB"),
        ("c.jsonl", b'{"text": "%b"}' % (b"a " * 500_001), "the limit is 1,000,000"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_names_the_cause(monkeypatch, name, content, cause):
    monkeypatch.setattr("segcl_core.corpus.archives.UNPACKED_MB", 1)
    with pytest.raises(SEGCLError, match=cause):
        parse_corpus(content, name)


def test_training_rows():
    assert parse_corpus("text\na\nb", "c.csv").training_rows() == [0, 1]
    assert parse_corpus("text,split\na,test\nb,Train\nc,", "c.csv").training_rows() == [1]
    with pytest.raises(SEGCLError, match="no row says 'train'"):
        parse_corpus("text,split\na,test", "c.csv").training_rows()


def test_the_public_corpora_are_fetched_once_and_a_failure_says_what_to_do(segcl, tmp_path, monkeypatch):
    def offline(*_, **__):
        raise OSError("no network")

    def hub(repository, file, repo_type):
        return save(tmp_path, file, pandas.DataFrame({"text": ["Oil rose to \\$5."], "label": [2]}).to_parquet())

    def newsgroups(subset, **_):
        return SimpleNamespace(data=[POST], target=[1], target_names=["alt", "sci.space"], filenames=["/x/61"])

    monkeypatch.setenv("SEGCL_CACHE", str(tmp_path))
    monkeypatch.setattr("huggingface_hub.get_hf_file_metadata", lambda _: SimpleNamespace(etag=None))
    for name, client, stand_in, advice, row in [
        ("ag_news", "huggingface_hub.hf_hub_download", hub, "train.csv", ("Oil rose to $5.", "Business")),
        ("20newsgroups", "sklearn.datasets.fetch_20newsgroups", newsgroups, "bydate.tar.gz", (POST, "sci.space")),
    ]:
        monkeypatch.setattr(client, offline)
        status, _, err = segcl("fetch", name)
        assert (status, advice in err, "no network" in err) == (1, True, True)
        monkeypatch.setattr(client, stand_in)
        segcl("fetch", name)
        monkeypatch.setattr(client, offline)
        corpus = read_corpus(tmp_path / segcl("fetch", name)[1].strip())
        assert rows_of(corpus, "text", "label", "split") == [(*row, "train"), (*row, "test")]


FILES = {name: way(ENGLISH) for name, way in WAYS.items()} | {"t.tar.gz": as_tar(TREES["Sogou"][0])}
PIECES = [
    *',;\t"\n\r{}[]:',
    "text",
    "label",
    "id",
    '"text"',
    "1",
    "null",
    "a b c.",
    "中文",
    "sep=",
    "<html>",
    "<p>",
    "# ",
]


@st.composite
def any_file(draw):
    """Noise, scraps of the formats' syntax, or a good file with a part replaced."""
    name = draw(st.sampled_from([*FILES, "a.md", "a.html", "a.mhtml"]))
    good = FILES.get(name, "")
    good = good.encode() if isinstance(good, str) else good
    noise = draw(st.binary() | st.lists(st.sampled_from(PIECES), max_size=40).map(lambda own: "".join(own).encode()))
    start = draw(st.integers(0, len(good)))
    return name, draw(st.sampled_from([noise, good[:start] + noise, good[:start] + noise + good[start + len(noise) :]]))


@pytest.mark.parametrize("reader", [lambda *file: parse_corpus(*file).texts, lambda *file: [article_text(*file)]])
@settings(max_examples=600)
@given(file=any_file())
@pytest.mark.slow
def test_any_bytes_give_texts_or_a_clear_error(reader, file):
    name, content = file
    try:
        texts = reader(content, name)
    except SEGCLError as error:
        assert name in str(error) or ".txt" in str(error) or "c.csv" in str(error)
    else:
        assert texts
        assert "".join(texts).encode().decode() == "".join(texts)
