"""Text as wires, feeds and data sets distribute it. All examples are model-written."""

import pytest

CASES = [
    ("NEW HAVEN (Wire) - Norvale Corp. &lt;NVL.N&gt; bought a bakery.", "Norvale Corp. | bought | a bakery"),
    (
        'Halden Inc. &lt;A HREF="http://example.com/q?ticker=HFD.N"&gt;HFD.N&lt;/A&gt; raised its forecast.',
        "Halden Inc. | raised | its forecast",
    ),
    ("Halden (HFD.N: Quote, Profile, Research) cut its forecast.", "Halden | cut | its forecast"),
    ("Norvale Corp. (NYSE: NVL) hired a lawyer.", "Norvale Corp. | hired | a lawyer"),
    ("Brindle Oil Co <BOC> sold <Kestrel Shipping AS>.", "Brindle Oil Co | sold | Kestrel Shipping AS"),
    ("The\\company paid \\$40 million.", "The company | paid | $40 million"),
    ("The mayor opened a bridge https://example.com/a?b=1.", "The mayor | opened | a bridge"),
    ('<p>It rained</p><p>Residents <a href="x">signed</a> a <b>petition</b>.</p>', "Residents | signed | a petition"),
    ("&amp;lt;b&amp;gt;Police&amp;lt;/b&amp;gt; arrested a man.", "Police | arrested | a man"),
    ("Carraway Steel\nCorp bought a mill.", "Carraway Steel Corp | bought | a mill"),
    (
        "The Securities and Exchange\nCommission charged the former chairman of Western\nAllied.\n    He left.",
        "The Securities and Exchange Commission | charged | the former chairman of Western Allied",
    ),
    (
        "The regulator charged the former chairman of the Western\nAllied Group.",
        "The regulator | charged | the former chairman of the Western Allied Group",
    ),
    ("-LRB- CNN -RRB- A jury did n't convict the bank 's founder .", "A jury | didn't convict | the bank's founder"),
    ("`` we found the van , '' a spokesman said .", "we | found | the van"),
    ("Union plans strike over pension cuts", "Union | plans | strike"),
    ("Workers stage walkout at car plant", "Workers | stage | walkout"),
    ("Iranian cargo plane crashes into houses", "Iranian cargo plane | crashes into | houses"),
    ("UPDATE 2-Norvale raises profit forecast", "Norvale | raises | profit forecast"),
    ("It has two parts:\n1. Police arrested two men.\n2) Courts froze assets.", "Courts | froze | assets"),
    ("1.市政府关闭了三家工厂。2.环保局处罚了两家企业。", "市政府 | 关闭了 | 三家工厂"),
    ("①警方逮捕了三名嫌疑人②法院冻结了公司资产", "法院 | 冻结了 | 公司资产"),
    ("措施包括：一、市政府关闭了工厂；（二）环保局处罚了两家企业。", "环保局 | 处罚了 | 两家企业"),
    ("某某体育讯北京时间4月2日，主队击败了卫冕冠军。", "主队 | 击败了 | 卫冕冠军"),
    ("中新网4月2日电警方逮捕了三名嫌疑人。", "警方 | 逮捕了 | 三名嫌疑人"),
    ("贵州茅台(600519,股吧)发布了年报。", "贵州茅台 | 发布了 | 年报"),
    ("李红听说弟弟受伤，立即赶到了医院。", "李红 | 立即赶到了 | 医院"),
    ("公司发布了年度报告，利润增长了两成，计划扩大投资。", "公司 | 计划扩大 | 投资"),
    ("消防员赶到现场后，火势已经蔓延，随即展开救援。", "消防员 | 展开 | 救援"),
    ("李明告诉记者公司已经破产。", "公司 | 已经破产 | "),
]


@pytest.mark.parametrize(("text", "event"), CASES, ids=range(len(CASES)))
def test_the_event_is_found_and_points_into_the_text_as_given(extraction_of, text, event):
    extraction = extraction_of(text, "en" if text.isascii() else "zh")
    assert event in [" | ".join(block.phrases) for _, block in extraction.blocks]
    words = [token for sentence in extraction.parse.sentences for token in sentence.tokens if token.text.isalnum()]
    assert [text[word.start : word.end] for word in words] == [word.text for word in words]


@pytest.mark.parametrize(
    "text",
    [
        "Write to Ann <ann@example.com> if x < 3 and y > 2.",
        "Two allies (U.S.) and (U.K.) met on May 12. The talks failed.",
        "利润是1.5亿元，一、二线城市和1、2号线都受益。",
    ],
)
def test_what_only_looks_like_residue_stays(extraction_of, text):
    sentences = extraction_of(text, "en" if text.isascii() else "zh").parse.sentences
    assert " ".join(sentence.text for sentence in sentences) == text


def test_a_headline_of_nouns_gets_no_verb(extraction_of):
    assert not extraction_of("Job cuts at Ford").blocks
