"""Files that could be read without an error, and wrongly."""

import io
import json

import pyarrow
import pyarrow.parquet
import pytest
from saved_files import CASES, parse_corpus, save

from segcl_core import SEGCL, SEGCLError, analyze
from segcl_core.corpus import read_corpus
from segcl_core.corpus.articles import article_text


def test_a_stray_byte_is_refused_with_its_line():
    with pytest.raises(SEGCLError, match="line 62"):
        read_corpus(CASES / "stray-byte.csv")


@pytest.mark.parametrize(
    ("good", "bad"),
    [
        ("José paid £5 in Zürich.\n" * 3, "The café’s owner left.\n".encode("cp1252") * 20),
        ("It rained.\n" * 2 + "It’s late.\n", b"A \xff byte.\n"),
        ("台风袭击了沿海城市，政府疏散了居民。\n" * 3, "政府疏散".encode()[:-1]),
        ("台风袭击了沿海城市，政府疏散了居民。\n" * 3, "教练说我们赢了。".encode("gbk")),
    ],
)
def test_utf8_is_never_read_as_another_encoding(good, bad):
    with pytest.raises(SEGCLError, match="line 5"):
        parse_corpus(f"text\n{good}".encode() + bad, "c.csv")


def test_a_news_databases_download_has_a_text_for_each_article(segcl, tmp_path):
    file = CASES / "database_export.txt"
    documents = read_corpus(file).documents
    assert [(d.title, d.date) for d in documents] == [
        ("Port strike ends", "2025-03-03"),
        ("Ferry firm fined", "2025-03-05"),
        ("Storm damages pier", "2025-03-06"),
    ]
    body = "A storm tore forty planks from the old pier at Saltby during the night, and the town council closed the"
    assert documents[2].text == f"Storm damages pier\n\n{body} promenade."
    assert len(segcl("story", file)[1].splitlines()) == 3
    for name in ("a.txt", "b.TXT"):
        save(tmp_path / "both", name, file.read_bytes())
    assert len(read_corpus(tmp_path / "both").documents) == 6


ARTICLES = [
    ("Mill shut", "Engineers closed the old paper mill on Monday after a long inspection.", "Staff left early."),
    ("Coach hired", "The rowing club hired a new coach from a larger club in the north.", "Members cheered."),
    ("Pier opens", "The council opened the pier again after two years of costly repairs.", "Nobody came."),
]
DOWNLOADS = {
    "Nexis Uni": "{0}\nThe Eastmere Courier\nMarch 3, 2025 Monday\n\nCopyright 2025 Courier Ltd All Rights Reserved\n"
    "Section: NEWS; Pg. 4\nLength: 15 words\nByline: Ida Fenwick\nBody\n\n{1}\n{2}\n\nLoad-Date: March 9, 2025\n\n"
    "End of Document\n",
    "Factiva": "News\n{0}\nIda\n15 words\n3 March 2025\nEastmere Courier\nEASTCO\nEnglish\n(c) 2025 Courier Ltd\n\n"
    "{1}\n\n{2}\n\nDocument EASTCO0020250303el330000a\n\n",
    "ProQuest": "_" * 60 + "\n\n{0}\n\nAuthor: Fenwick, Ida\n\nAbstract: None available.\n\nFull text: {1}\n{2}\n\n"
    "Subject: Towns\n\nTitle: {0}\n\nPublication date: Mar 3, 2025\n\n",
    "rules": "Title: {0}\nDate: 2025-03-03\n\n{1}\n\n{2}\n\n" + "=" * 40 + "\n",
}


@pytest.mark.parametrize("kind", DOWNLOADS)
def test_other_databases(kind):
    corpus = parse_corpus("".join(DOWNLOADS[kind].format(*article) for article in ARTICLES), "news.txt")
    assert [(d.title, d.text, d.date, d.label) for d in corpus.documents] == [
        (article[0], "\n\n".join(article), "2025-03-03", "") for article in ARTICLES
    ]


def test_wrapped_prose_has_a_text_for_each_paragraph_and_a_list_for_each_line():
    lines = [
        "Dock workers at Eastmere accepted a new pay offer on Monday and ended a",
        "strike. It had closed the port for nine days.",
    ]
    assert parse_corpus("\n\n".join(["\n".join(lines)] * 2), "c.txt").texts == [" ".join(lines)] * 2
    lines = [article[1].lower().rstrip(".") for article in ARTICLES]
    assert parse_corpus("\n".join(lines), "c.txt").texts == lines


def test_a_json_file_for_each_article_may_lack_or_reorder_keys(tmp_path):
    assert [d.title for d in read_corpus(CASES / "json_per_article").documents] == [
        "Library reopens",
        "Bridge shut",
        "New coach",
    ]
    records = [{"title": "A", "text": "It fell."}, {"Text": "It rose.", "url": "b", "title": "B"}, {"title": "C"}]
    for name, record in zip(("a-train.json", "b.json", "c.json"), records, strict=True):
        save(tmp_path, name, json.dumps(record))
    documents = read_corpus(tmp_path).documents
    assert [(d.title, d.text, d.split) for d in documents] == [
        ("A", "It fell.", ""),
        ("B", "It rose.", ""),
        ("C", "", ""),
    ]
    save(tmp_path, "sizes.csv", "width,height\n1,2\n3,4")
    with pytest.raises(SEGCLError, match="different columns"):
        read_corpus(tmp_path)


def clashing_parquet():
    table = pyarrow.table([["It fell."], [{"k": "inner"}], ["outer"]], ["text", "meta", "meta.k"])
    pyarrow.parquet.write_table(table, file := io.BytesIO())
    return file.getvalue()


@pytest.mark.parametrize(
    ("name", "content", "values"),
    [
        ("clash.jsonl", (CASES / "clash.jsonl").read_bytes(), {"1", "2", "flat", "{'d': [1, 2]}"}),
        ("twice.json", '{"text": "It fell.", "a": "inner", "a": "outer"}', {"inner", "outer"}),
        ("split.json", '{"columns": ["text", "a", "a"], "data": [["It fell.", "inner", "outer"]]}', {"inner", "outer"}),
        ("case.json", '[{"text": "a", "URL": "x"}, {"text": "b", "url": "inner", "Url": "outer"}]', {"inner", "outer"}),
        ("nested.parquet", clashing_parquet(), {"inner", "outer"}),
    ],
    ids=lambda value: value if str(value).endswith(("json", "jsonl", "parquet")) else "",
)
def test_no_value_is_lost_where_names_meet(name, content, values):
    assert set(parse_corpus(content, name).documents[-1].columns.values()) >= values


STORY = "Engineers closed the river bridge on Monday after a lorry hit it."
OTHERS = ["Court jails an accountant", "Airline cancels thirty flights", "Police seize fake wine"]


def page(body):
    return article_text(f"<!doctype html><html><body>{body}</body></html>".encode(), "a.html")


@pytest.mark.parametrize(
    ("around", "item"),
    [
        ("<div>Trending</div><div>{}</div>", "<div><b>1</b><a href=/a><h4>{}</h4></a></div>"),
        ("<h3>Do not miss</h3>{}", "<p>1. <a href=/a>{}</a></p>"),
        ("<table>{}</table>", "<tr><td>1</td><td><a href=/a>{}</a></td></tr>"),
        ("<h3>Most read</h3><ol>{}</ol>", "<li>{}</li>"),
    ],
)
def test_a_list_of_other_articles_is_left_out(around, item):
    assert page(f"<article><p>{STORY}</p>{around.format(''.join(map(item.format, OTHERS)))}</article>") == STORY


def test_saved_pages():
    def read(name):
        return article_text((CASES / name).read_bytes(), name)

    assert read("ranking_after_article.html").endswith("市交通局表示，第二条线路明年开工。")
    assert read("short_post_with_spans.html").endswith("街道办开办了一家社区食堂。\n\n民政局提供了补贴。")
    with pytest.raises(SEGCLError, match="No article was found"):
        read("menu_only.html")
    post = '<div><i>Residents</i> <u>paid</u> on <time>Monday</time>.<span style="display:none">Share</span></div>'
    assert page(post) == "Residents paid on Monday."


def test_an_articles_own_links_and_lists_stay():
    items = "".join(f"<li>repair the <a href=/a>{part}</a> by June</li>" for part in ("deck", "rails", "road"))
    links = "<a href=/a>Ada Quill</a> met <a href=/b>Tom Reed</a> in <a href=/c>Eastmere</a>."
    text = page(f"<article><p>{STORY}</p><p>{links}</p><ul>{items}</ul></article>")
    assert "Ada Quill met Tom Reed in Eastmere." in text
    assert "repair the rails by June" in text


@pytest.mark.parametrize(
    "menu",
    [
        "<div><a href=/a>Home</a> | <a href=/b>World</a></div><div>© 2024 Example Ltd. All rights reserved.</div>",
        "<ul><li>Home</li><li>World news</li><li>Sport</li></ul><div>Sign in</div>",
        "<div>Home World Sport Business Culture Travel Weather Contact us</div>",
    ],
)
def test_a_menu_is_no_article(menu):
    with pytest.raises(SEGCLError, match="No article was found"):
        page(menu)


ENGLISH = ["Acme sued Beta.", "Jean-Pierre Raffarin sued Société Générale.", "Police arrested two men in Leeds."]
FOREIGN = [
    "警察はきのう、男をつかまえました。",
    "Полиция арестовала двух человек в Москве.",
    "Le groupe The Beatles a vendu des millions de disques cette année.",
    "Die Polizei nahm zwei Männer fest.",
]


def test_a_text_in_a_third_language_has_no_events_and_is_named(segcl, tmp_path):
    _, out, err = segcl("events", CASES / "en-with-ja-ru.csv")
    assert [bool(json.loads(line)["events"]) for line in out.splitlines()] == [True] * 6 + [False] * 2
    assert "neither English nor Chinese: 2 texts (id 6, 7)" in err

    texts, note = ENGLISH * 2 + FOREIGN, r"neither English nor Chinese: 4 texts \(id 6, 7, 8, 9\)"
    with pytest.warns(UserWarning, match=note):
        analyses = analyze(texts)
    assert set(analyses.events["id"]) == set(range(6))
    assert [analysis.events for analysis in analyses[6:]] == [[]] * 4
    model = SEGCL(epochs=0).fit(ENGLISH * 2)
    with pytest.warns(UserWarning) as warned:
        assert model.transform(texts).any(axis=1).tolist() == [True] * 6 + [False] * 4
    assert any("neither English nor Chinese: 4 texts" in str(warning.message) for warning in warned)
