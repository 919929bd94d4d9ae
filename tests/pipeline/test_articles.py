"""An article from a file, and the samples' stored analyses."""

import json
from dataclasses import replace
from email.message import EmailMessage

import pytest
from saved_files import as_zip, save

from segcl_core.config import Config
from segcl_core.corpus.articles import article_text
from segcl_core.corpus.samples import sample_articles
from segcl_core.errors import SEGCLError
from segcl_core.pipeline.article import inspect
from segcl_core.pipeline.article_graphs import inspect_graph, loosest_graph, stored_sample
from segcl_core.runs.run import built_in_run

ENGLISH = [
    "A storm closed the port of Vigo on Monday. The storm sank two trawlers and damaged a crane worth €2 million.",
    "Harbour master Inés Cabral did not reopen the port’s gates on Tuesday. Cabral ordered an inspection of the quay.",
    "The city council promised help to the crews, and the insurers sent their experts from Madrid on Wednesday.",
]
CHINESE = [
    "华岳集团周一收购了一家电池公司。华岳集团将在合肥建设工厂，并计划在明年招聘三千名工人。",
    "董事长李明表示，华岳集团不会裁员。监管机构已经批准了这项交易，股东将在下个月举行会议。",
]


def page(paragraphs, charset="utf-8"):
    return f"""<!DOCTYPE html><html><head><meta charset="{charset}"><script>track("The script ran.")</script></head>
    <body><nav><a href="/">Readers love our home page</a></nav><article><p>{"</p><p>".join(paragraphs)}</p></article>
    <footer>We use cookies.</footer></body></html>"""


def single_file_page(paragraphs):
    message = EmailMessage()
    message.add_related(page(paragraphs), "html", cte="quoted-printable")
    return bytes(message)


def legacy(paragraphs):
    return "gbk" if paragraphs is CHINESE else "cp1252"


WAYS = {
    "notepad.txt": lambda text: "\r\n\r\n".join(text).encode("utf-8-sig"),
    "UNICODE.TXT": lambda text: "\r\n\r\n".join(text).encode("utf-16"),
    "ansi.txt": lambda text: "\r\n\r\n".join(text).encode(legacy(text)),
    "old-mac.txt": "\r\r".join,
    "no-ending": lambda text: "\n\n" + "\n\n\n".join(text) + " \n",
    "notes.md": lambda text: (
        f"---\ntitle: x\n---\n**{text[0][:7]}**{text[0][7:]}![A crane fell](i.png)\n\n> "
        + "\n\n- ".join(f"[{paragraph}](other.html)" for paragraph in text[1:])
    ),
    "saved.html": page,
    "ansi.htm": lambda text: page(text, legacy(text)).encode(legacy(text)),
    "entities.html": lambda text: page(text).encode("ascii", "xmlcharrefreplace"),
    "page.txt": page,
    "single-file.mhtml": single_file_page,
}


@pytest.mark.parametrize("name", WAYS)
@pytest.mark.parametrize("text", [ENGLISH, CHINESE], ids=["en", "zh"])
def test_however_it_was_saved_an_article_gives_the_same_graph(segcl, tmp_path, name, text):
    clean, saved = (
        json.loads(segcl("inspect", path, "--json")[1])
        for path in (save(tmp_path, "clean.txt", "\n\n".join(text)), save(tmp_path, name, WAYS[name](text)))
    )
    assert len(clean["events"]) > 3
    assert (saved["nodes"], saved["edges"]) == (clean["nodes"], clean["edges"])


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.docx", as_zip({"word/document.xml": ""}), "Save it as .txt"),
        ("a.html", "<html><body><script>draw()</script></body></html>", "No article was found"),
        ("a.txt", "a " * 100_001, "the limit is 200,000"),
        ("a.txt", b" " * 20_000_001, "limit of 20 MB"),
    ],
    ids=["Word", "scripts only", "long", "large"],
)
def test_an_unusable_article_names_the_cause(segcl, tmp_path, name, content, cause):
    status, _, err = segcl("inspect", save(tmp_path, name, content))
    assert status == 1
    assert cause in err


@pytest.mark.parametrize(
    "notice",
    [
        "<noscript>You need to enable JavaScript to run this app.</noscript>",
        "<noscript><strong>The reader doesn't work properly without JavaScript enabled.</strong></noscript>",
        "<h1>JavaScript is not available.</h1><p>Switch to a supported browser to continue. See our Help Center.</p>",
        "<p>Please enable JS and disable any ad blocker</p>",
        "<noscript>请启用 JavaScript 后继续访问本站。</noscript>",
    ],
)
def test_a_notice_about_scripts_is_no_article(notice):
    with pytest.raises(SEGCLError, match="Copy the text from your browser"):
        article_text(f"<html><body>{notice}<div id=root></div><script>draw()</script></body></html>".encode(), "a.html")


def test_an_article_may_be_about_javascript_or_have_a_notice():
    about = ["The council rewrote its website in JavaScript. The work took two years."]
    assert article_text(page(about).encode(), "a.html") == about[0]
    noticed = page([*ENGLISH, "Voters must enable JavaScript to see the results.", *(f"Also: {p}" for p in ENGLISH)])
    assert ENGLISH[0] in article_text(noticed.encode(), "a.html")


@pytest.mark.parametrize("text", sample_articles().values(), ids=range(len(sample_articles())))
@pytest.mark.slow
def test_a_stored_sample_is_what_a_fresh_analysis_gives(extraction_of, text):
    """If not: python -m scripts.samples"""
    extraction, graph = stored_sample(text)
    fresh, run = extraction_of(text, extraction.parse.language), built_in_run(extraction.parse.language)
    assert (extraction, graph) == (fresh, loosest_graph(fresh, Config()))
    for y in (0.5, 0.8, 1):
        config = replace(run.manifest.config, y=y)
        assert inspect_graph(extraction, graph, run.library, config) == inspect(fresh, run.library, config)
