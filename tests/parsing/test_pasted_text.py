import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from segcl_core.corpus.samples import sample_articles
from segcl_core.errors import SEGCLError
from segcl_core.parsing.choice import language_of
from segcl_core.parsing.languages import detect_language
from segcl_core.parsing.segments import LONGEST_SEGMENT, split_segments

ARTICLES = list(sample_articles().values())


def split(text):
    return split_segments(text, lambda left, right: left + right == "government")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Acme buys Beta\nAcme bought Beta on Monday.", ["Acme buys Beta", "Acme bought Beta on Monday."]),
        ("Acme has bought\nits rival. Shares fell.", ["Acme has bought its rival.", "Shares fell."]),
        ("Acme was sued by\r\nBeta.", ["Acme was sued by Beta."]),
        ("The govern-\nment is well-\nknown.", ["The government is well-known."]),
        ("Mr. Li met Dr. J. Kay in the U.S. Senate.", ["Mr. Li met Dr. J. Kay in the U.S. Senate."]),
        ("“We won.” She left.", ["“We won.”", "She left."]),
        ("AT&amp;T&#39;s&nbsp;ﬁrst bid", ["AT&T's first bid"]),
        ("Acme #39;s R&D; unit", ["Acme's R&D; unit"]),
        ("\ufeffzero\u200bwidth\u00a0 and\tsoft\u00adhyphen", ["zerowidth and softhyphen"]),
        ("\u3000\u3000公司盈利。&nbsp股价上涨！", ["公司盈利。", "股价上涨！"]),
        ("公司周一宣布，\n将收购对手。", ["公司周一宣布，将收购对手。"]),
    ],
)
def test_segments(text, expected):
    assert [segment.text for segment in split(text)] == expected


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("Acme buys Beta\nBy Ana Ruiz and Li Wei\n\nAcme paid.", ["headline", "byline", "body"]),
        ("LONDON (Reuters) - Acme paid.", ["byline", "body"]),
        ("By Monday the talks had failed.", ["body"]),
        ("本报讯（记者 李明）公司盈利。", ["byline", "body"]),
        ("新华社北京5月8日电 公司盈利。", ["byline", "body"]),
        ("腾讯（深圳）发布了新游戏。", ["body"]),
        ("公司昨日电告客户。", ["body"]),
        ("旅行社电梯发生故障。", ["body"]),
        ("国家电网5月8日停电两小时。", ["body"]),
        ("警方通报消息：三人被捕。", ["body"]),
        ("据新华网消息，三人被捕。", ["body"]),
        ("家属接受了本报记者的采访报道。", ["body"]),
    ],
)
def test_headlines_and_bylines(text, parts):
    assert [segment.part for segment in split(text)] == parts


@pytest.mark.parametrize(
    "credit",
    [
        *("本报讯 (记者李明)", "某某体育讯", "某某娱乐讯北京时间4月2日消息，", "新华网北京７月２６日电", "江南晚報訊"),
        *("本报记者 李明 北京报道", "导语：", "据新华社电（记者李明）", "本报讯 记者李明报道："),
    ],
)
@pytest.mark.parametrize("headline", ["", "主队未必能夺冠 教练很乐观"])
def test_a_dateline_parts_a_headline_from_its_text(headline, credit):
    found = [(segment.part, segment.text) for segment in split(f"{headline}{credit}主队击败了客队。")]
    assert found == [("headline", headline)] * bool(headline) + [("byline", credit), ("body", "主队击败了客队。")]


@given(st.text())
def test_any_text_splits_with_offsets_in_order(text):
    spans = [span for segment in split(text) for span in segment.spans]
    assert spans == sorted(spans)
    assert all(0 <= start < end <= len(text) for start, end in spans)


def test_an_endless_sentence_is_cut_and_nothing_is_lost():
    segments = split("word " * 1000)
    assert max(len(segment.text) for segment in segments) <= LONGEST_SEGMENT
    assert sum(len(segment.text.split()) for segment in segments) == 1000


@pytest.mark.parametrize("article", ARTICLES, ids=range(len(ARTICLES)))
@pytest.mark.parametrize(("width", "between"), [(72, "\n\n"), (45, "\n\n"), (95, "\n")])
def test_hard_wrapping_changes_no_sentence(article, width, between):
    headline, *paragraphs = article.strip().split("\n\n")
    columns = width if article.isascii() or detect_language(article) == "en" else width // 2
    wrapped = headline + "\n\n" + between.join(textwrap.fill(paragraph, columns) for paragraph in paragraphs)
    clean = split_segments(article, lambda *_: False)
    assert [s.text for s in split_segments(wrapped, lambda *_: False)] == [s.text for s in clean]


@pytest.mark.parametrize(
    ("article", "language", "width"), [(ARTICLES[0], "en", 60), (ARTICLES[-1], "zh", 28)], ids=[0, 1]
)
def test_a_hard_wrapped_article_gives_the_same_events(extraction_of, article, language, width):
    wrapped = "\n".join(textwrap.fill(line, width) for line in article.splitlines())
    clean, rewrapped = ([block.phrases for _, block in extraction_of(t, language).blocks] for t in (article, wrapped))
    assert len(clean) > 30
    assert rewrapped == clean


def test_offsets_point_into_the_text_as_pasted(extraction_of):
    text = "😀\u3000The govern-\nment didn’t sue AT&amp;T at all."
    extraction = extraction_of(text)
    pasted = {token.text: text[token.start : token.end] for token in extraction.parse.sentences[0].tokens}
    assert (pasted["government"], pasted["AT&T"]) == ("govern-\nment", "AT&amp;T")
    assert extraction.blocks[0][1].phrases[2] == "AT&T"


def test_traditional_characters_are_parsed_as_simplified_and_shown_as_written(extraction_of):
    ((_, block),) = extraction_of("這家公司發布了新產品。", "zh").blocks
    assert block.phrases == ("這家公司", "發布了", "新產品")
    assert block.predicate.key == "发布"


def test_each_sentence_of_a_mixed_text_gets_its_own_parser(extraction_of):
    extraction = extraction_of("公司发布了新产品。\nThe council approved the plan.", "zh")
    assert [block.predicate.text for _, block in extraction.blocks] == ["发布了", "approved"]


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("Peter eats apples", "en"),
        ("Manchester United sack manager", "en"),
        ("The firm, known in China as 华为, denied it.", "en"),
        ("苹果公司发布了 iPhone 15 Pro。", "zh"),
        ("颱風登陸臺灣", "zh"),
    ],
)
def test_language(text, language):
    assert detect_language(text) == language


@pytest.mark.parametrize(
    "text",
    [
        "Le gouvernement a annoncé mardi une nouvelle réforme des retraites.",
        "Die Regierung hat am Dienstag eine neue Reform angekündigt.",
        "Правительство объявило о новой реформе.",
        "政府は火曜日に新しい年金改革を発表した。",
        "정부는 화요일 새로운 개혁을 발표했다.",
    ],
)
def test_a_third_language_is_refused(text):
    with pytest.raises(SEGCLError, match="only English and Chinese"):
        detect_language(text)


def test_a_corpus_has_the_language_of_most_of_its_texts():
    assert language_of(["", "Le chat est sur la table.", "公司发布了新产品。", "球队赢得了比赛。"]) == "zh"
