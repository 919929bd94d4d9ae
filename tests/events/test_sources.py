"""Whose words or claim an event stands in, on model-written sentences."""

import pytest
from written import sentence

from segcl_core import analyze
from segcl_core.events.extraction import extract_events


@pytest.mark.parametrize(
    ("text", "lemma", "source", "stance"),
    [
        ("医院一度表示伤者已经脱险，不过他当晚去世了。", "脱险", "医院", ""),
        ("医院一度表示伤者已经脱险，不过他当晚去世了。", "去世", "", ""),
        ("虽然公司声称产品安全，但是监管部门召回了这批产品。", "召回", "", ""),
        ("他称自己没有参与，但警方在现场发现了他的指纹。", "发现", "", "unconfirmed"),
        ("发言人表示，公司去年盈利，但今年出现了亏损。", "出现", "发言人", ""),
        ("央行此前表示，经济保持增长，但通胀压力上升了。", "上升", "", "unconfirmed"),
        ("专家曾指出，这种药可以缓解压力，但一项研究推翻了这个结论。", "推翻", "", "unconfirmed"),
        ("教练曾说：“我们输了比赛，但我们赢得了尊重。”", "赢得", "教练", ""),
        ("胡塞武装声称袭击了油轮，美军驳斥了这一说法。", "驳斥", "", ""),
        ("工会称公司拖欠工资，公司对此未作回应。", "作", "", ""),
        ("俄方表示，已击落两架无人机，乌方对此予以否认。", "予以", "", "unconfirmed"),
        ("警方表示，嫌疑人否认了全部指控。", "否认", "警方", ""),
        ("台风预计周一登陆福建。", "登陆", "", "planned"),
        ("据警方初步调查，司机撞倒了行人。", "撞倒", "警方", ""),
        ("据知情人士爆料，该公司拖欠工资。", "拖欠", "知情人士", ""),
        ("据民航总局8日的最新数据，民航运送了旅客305万人次。", "运送", "民航总局", ""),
        ("据初步统计，地震造成三人死亡。", "造成", "", ""),
        ("10日下午4点，美国财政部将就其主要贸易伙伴的外汇政策发布半年度报告。", "发布", "", "planned"),
        ("易趣网的代理律师辩称，易趣网未实施侵权交易。", "实施", "易趣网的代理律师", ""),
        ("嫌疑人供称，他偷了三辆车。", "偷", "嫌疑人", ""),
        ("按照设计，火箭把货物送入太空轨道。", "送入", "", "planned"),
        ("卫生部门的目标是消灭疟疾。", "消灭", "", "unconfirmed"),
        ("他的愿望就是夺得冠军。", "夺得", "", "unconfirmed"),
        ("正所谓君子报仇十年不晚，老鹰战胜了魔术。", "战胜", "", ""),
        ("今年的产量比去年要增加三成。", "增加", "", ""),
        ("政府打算为灾民修建住房。", "修建", "", "planned"),
        ("政府研究提高最低工资。", "提高", "", "unconfirmed"),
        ("市政府批准建设新机场。", "建设", "", "unconfirmed"),
        ("他们要不在客场赢下第六场，要不回到洛杉矶准备第七场。", "回到", "", "supposed"),
        ("HP Monday announced it has signed an agreement.", "sign", "HP", ""),
        ("Quill said: 'The club sold the player. The owners hid the money.'", "hide", "Quill", ""),
        ("Quill said: ‘The players’ union isn’t happy. The owners hid the money.’", "hide", "Quill", ""),
        ("Quill said: 'The owners hid the money.' The club sold the ground.", "sell", "", ""),
        ("The coach called them 'winners'. The club sold the ground.", "sell", "", ""),
        ("He loved the '90s. The club sold the ground.", "sell", "", ""),
        ("公司预计亏损两亿元。", "亏损", "公司", "planned"),
        ("The union said the firm withheld wages, a claim the firm denies.", "deny", "", ""),
        ("The rebels said they seized the town, although the army disputed this.", "dispute", "", ""),
        ("Four people boarded the plane; according to investigators, one died.", "board", "", ""),
        ("Police said they arrested the driver, who denied the charge.", "deny", "Police", ""),
    ],
)
def test_a_source_reaches_only_as_far_as_its_report(text, lemma, source, stance):
    [event] = [event for event in analyze(text)._inspection.graph.events if event.lemma == lemma]
    assert (event.claimed_by or "", event.stance) == (source, stance)


def test_someone_whom_a_quotation_cites_is_not_its_speaker():
    events = analyze('A letter came. "The firm closed the plant. Police said the boss stole the money."').events
    assert {event.lemma: event.claimed_by for event in events if event.lemma in ("close", "steal")} == {
        "close": "",
        "steal": "Police",
    }


@pytest.mark.parametrize(
    ("verb", "source", "stance"),
    [("stated/VERB/ROOT/1/state", "Lee", ""), ("denied/VERB/ROOT/1/deny", "Lee", "denied")],
)
def test_a_report_that_the_parser_took_for_an_adverbial_keeps_its_source(verb, source, stance):
    words = f"Lee/PROPN/nsubj/1 {verb}/VBD that/SCONJ/mark/4 ships/NOUN/nsubj/4 sank/VERB/advcl/1/sink/VBD"
    sank = extract_events(sentence(words))[-1]
    assert (sank.claimed_by.text, sank.stance, sank.stretch.first.text) == (source, stance, "Lee")


def test_so_does_such_a_report_without_that():
    parsed = sentence("Lee/PROPN/nsubj/1 said/VERB/ROOT/1/say/VBD ships/NOUN/nsubj/3 sank/VERB/advcl/1/sink/VBD")
    assert extract_events(parsed)[-1].claimed_by.text == "Lee"


def test_a_past_verb_may_go_on_from_a_reported_perfect():
    parsed = sentence(
        "Lee/PROPN/nsubj/1 said/VERB/ROOT/1/say/VBD it/PRON/nsubj/5 may/AUX/aux/5//MD have/AUX/aux/5//VB "
        "turned/VERB/ccomp/1/turn/VBN and/CCONJ/cc/5 landed/VERB/conj/5/land/VBD"
    )
    landed = extract_events(parsed)[-1]
    assert (landed.phrases[0], landed.claimed_by.text) == ("it", "Lee")


def test_a_senators_party_and_state_are_no_part_of_the_source():
    events = analyze("Sen. Ada Quill, D-Ark., said the firm withheld wages.").events
    assert [event.claimed_by for event in events if event.lemma == "withhold"] == ["Sen. Ada Quill"]
