"""Each event is quoted in the text's own words, with all that governs it."""

import pytest

from segcl_core import analyze
from segcl_core.corpus.samples import sample_articles


def whole(text):
    """The quotes that can be in the story."""
    return [event for event in analyze(text)._inspection.graph.statements if not event.told.flaw]


def drawn(event):
    return "".join(f"[{mark} {words}]" if mark else words for words, mark, _ in event.parts)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "However, the union did not sign the contract.",
            "[actor the union] [action did not sign] [target the contract]",
        ),
        ("The bank plans to cut 200 jobs.", "[actor The bank] plans [action to cut] [target 200 jobs]"),
        ("The bank refused to cut jobs.", "[actor The bank] [action refused] to cut jobs"),
        (
            "Police said two men were arrested in Leeds on Monday.",
            "[source Police] said [target two men] [action were arrested] in [place Leeds] on [time Monday]",
        ),
        ("The ship sank, the navy said.", "[actor The ship] [action sank], [source the navy] said"),
        ("If talks fail, the union will strike.", "If talks fail, [actor the union] [action will strike]"),
        ("Ann denied that she stole the car.", "[source Ann] denied that [actor she] [action stole] [target the car]"),
        (
            "A bomb destroyed the market, killing five people.",
            "[actor A bomb] [action destroyed] [target the market], killing five people",
        ),
        ("Acme bought the mill, which is very old.", "[actor Acme] [action bought] [target the mill]"),
        ("一辆客车撞上了货车，造成1,200人受伤。", "[actor 一辆客车][action 撞上了][target 货车]，造成1,200人受伤"),
        ("地震发生后，当地政府启动了应急预案。", "[actor 当地政府][action 启动了][target 应急预案]"),
        ("据警方介绍，司机没有携带驾驶证。", "据[source 警方]介绍，[actor 司机][action 没有携带][target 驾驶证]"),
        ("新华网北京5月12日电（记者王明）地震局启动了应急预案。", "[actor 地震局][action 启动了][target 应急预案]"),
    ],
)
def test_the_quote_and_its_marks(text, expected):
    assert [drawn(event) for event in whole(text)] == [expected]


def test_a_chinese_result_is_quoted_with_its_condition():
    text = "如果公司收购这家工厂，工人就会失去工作。"
    assert {(event.quote, event.stance) for event in analyze(text).events} == {(text[:-1], "supposed")}


@pytest.mark.parametrize("text", sample_articles().values(), ids=range(len(sample_articles())))
def test_a_quote_is_a_stretch_of_the_text_and_each_block_has_one(text):
    found = analyze(text)._inspection
    for event in found.graph.events:
        assert event.quote == text[event.start : event.end] == "".join(words for words, *_ in event.parts)
    blocks = sorted(block for event in found.graph.statements for block in event.told.blocks)
    assert blocks == [*range(len(found.extraction.blocks))]
    assert found.story[0].event.sentence_number <= 3


@pytest.mark.parametrize(
    "text",
    [
        *("Smith tweeted.", "It closed the port.", "Will the bank cut jobs?", "Police told reporters."),
        *("The company did not respond to a request for comment.", "Readers can click here for our newsletter."),
        "本文版权归新华社所有。",
        "本公司及董事会全体成员保证公告内容的真实、准确和完整。",
        "公司董事对公告的虚假记载、误导性陈述承担责任。",
    ],
)
def test_what_has_no_news_or_cannot_stand_alone_stays_out(text):
    assert whole(text) == []


def test_the_slots_divide_the_quote_and_name_the_actor():
    *_, last = whole("Ada Quill visited the port. She sold wheat and rice to the army on Monday, the union said.")
    assert last.told.shown == ("Ada Quill", "sold", "wheat and rice to the army", "Monday", "")
    assert (last.told.written.subject, last.claimed_by) == ("She", "the union")
    assert last.line == "She [Ada Quill] sold wheat and rice to the army on Monday, the union said"


def test_a_quotation_of_several_sentences_has_its_speaker_throughout():
    events = analyze(
        '"The dam failed. The flood destroyed the mill," Ann Reed said.\n"The army blocked the road."'
    ).events
    assert {event.lemma: (event.claimed_by, event.stance) for event in events if event.lemma != "say"} == {
        "fail": ("Ann Reed", ""),
        "destroy": ("Ann Reed", ""),
        "block": ("", "unconfirmed"),
    }


@pytest.mark.parametrize(
    ("text", "times"),
    [
        ("Leeds beat York 20-13.", [""]),
        ("观众批评了《后天》。", [""]),
        ("销量较去年增长了一成。", [""]),
        ("警方正在调查4月3日在北京发生的事故的原因。", [""]),
        ("The firm has signed four agreements since 1981.", ["since 1981"]),
        ("Seasonal outlays offset the earnings.", [""]),
        ("The club held its annual dinner.", [""]),
        ("A judge sentenced the clerk to five years.", [""]),
        ("Acme will pay a premium of 31 percent over Friday's closing price.", [""]),
        ("Two people died in Friday's storm.", ["Friday"]),
        ("Ann founded Acme in 1991 and has designed bridges.", ["1991", ""]),
        ("The board agreed on Monday to sell the mill.", ["Monday", ""]),
    ],
)
def test_a_time_is_a_time_and_belongs_to_its_own_verb(text, times):
    assert [event.time for event in analyze(text).events] == times


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("他在工厂已经工作了8年。", "8年"),
        ("黄金周期间将加开两对客车。", "期间"),
        ("学生每天学习10多个小时。", "小时"),
        ("富士J35采用金属材质。", "富士"),
        ("关键是改变旧的思维。", "关键"),
        ("政府拨给大学18亿元人民币的特别经费。", "大学"),
        ("以及优秀的人力资源管理能力使他的成功天经地义。", "成功"),
        ("油料输送跨越江河行动获得成功。", "油料"),
    ],
)
def test_no_chinese_party_is_a_time_or_a_wrongly_cut_phrase(text, words):
    assert (events := analyze(text)._inspection.graph.events)
    assert not any(words in slot for event in events for slot in (event.actor, event.target))


@pytest.mark.parametrize(
    ("text", "places"),
    [
        ("He was sentenced to life in prison on Friday.", []),
        ("Militants fired at Israel.", []),
        ("Congress imposed tariffs on China.", []),
        ("克莱斯勒在中国的合作伙伴是北汽。", []),
        ("这些故事都或多或少真实地发生过。", []),
        ("最高人民法院今天召开新闻发布会。", []),
        ("发生在日惹市附近的地震造成309人死亡。", ["日惹市附近"]),
    ],
)
def test_a_place_is_where_the_event_happens(text, places):
    assert (events := analyze(text)._inspection.graph.events)
    assert [*{event.place for event in events} - {""}] == places


def test_what_a_dash_adds_to_an_object_is_not_the_actor():
    [event] = whole("该公司昨天与全球最大的零售商——沃尔玛签署了协议。")
    assert event.quote.startswith("该公司")
    assert "沃尔玛" not in event.actor


@pytest.mark.parametrize(
    ("text", "target"),
    [
        ("Rebels killed the army's commander-in-chief.", "the army's commander-in-chief"),
        ("She thanked her mother-in-law.", "her mother-in-law"),
        ("Tom Reed mocked Bill Hale. Reed says he survived an air strike targeting him.", "Tom Reed"),
    ],
)
def test_a_target_is_whole_and_is_the_right_person(text, target):
    assert analyze(text).events[-1].target == target


def test_a_hedge_after_its_clause_is_quoted():
    assert analyze("The minister took a bribe from the builder, allegedly.").events[0].quote.endswith("allegedly")


@pytest.mark.parametrize("text", ["只有外语系学生参加了考试", "理论上，这种病毒感染所有哺乳动物"])
def test_a_quote_keeps_the_words_that_limit_it(text):
    assert analyze(text + "。").events[0].quote == text


def test_a_concession_is_not_told_without_its_main_clause():
    events = analyze("央视尽管对地方广电有足够的号召力，但各方的利益分配是个问题。")._inspection.graph.statements
    assert [event.told.flaw for event in events if event.quote.endswith("号召力")] == ["fragment"]


@pytest.mark.parametrize(
    "text", ["阿尔卡特和朗讯昨天签署了协议。", "警方经讯问查明了真相。", "公司的信息部门修复了故障。"]
)
def test_a_word_that_looks_like_a_dateline_cuts_no_quote(text):
    assert [event.quote for event in whole(text)] == [text[:-1]]


def test_a_headlines_doubt_does_not_reach_past_the_dateline():
    events = analyze("主队未必能夺冠某某体育讯主队昨天击败了客队。").events
    assert [(event.quote, event.stance) for event in events if event.lemma == "击败"] == [("主队昨天击败了客队", "")]


@pytest.mark.parametrize(
    "text",
    [
        "Acme Corp said it told the SEC it does not intend to seek control of Zenith.",
        "The firm closed the plant, Quill told reporters.",
    ],
)
def test_a_report_to_a_listener_is_quoted_whole(text):
    assert [event.quote for event in whole(text)] == [text[:-1]]


def test_a_players_notice_is_no_news():
    assert whole("Media playback is not supported on this device.") == []
    assert whole("Acme sold this device to hospitals.")
