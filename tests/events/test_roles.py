"""Who did what to whom. The answer must not depend on the voice of the sentence."""

import pytest
from written import chinese, sentence

from segcl_core import analyze
from segcl_core.events.extraction import extract_events
from segcl_core.graph.building import build_graph
from segcl_core.names.resolution import extract
from segcl_core.parsing.document import Parse
from segcl_core.parsing.parser import Parser
from segcl_core.pipeline.packing import pack_graph, unpack_graph

ACTIVE = "Ann/PROPN/nsubj/1 sued/VERB/ROOT/1/sue/VBD Bob/PROPN/dobj/1"
PASSIVE = "Bob/PROPN/nsubjpass/2 was/AUX/auxpass/2/be sued/VERB/ROOT/2/sue/VBN by/ADP/agent/2 Ann/PROPN/pobj/3"


def parties(parsed, verb):
    """The actors and the targets of `verb`."""
    blocks = [block for block in extract_events(parsed) if block.predicate.key.endswith(verb)]
    slots = [slot for b in blocks for slot in ((b.doer, b.doer_role), (b.object, b.object_role)) if slot[0]]
    return tuple({element.text for element, role in slots if role == wanted} for wanted in ("actor", "target"))


ANN_SUES_BOB = {
    "active": ACTIVE,
    "passive": PASSIVE,
    "by as a preposition": PASSIVE.replace("agent", "prep"),
    "reduced relative": "Bob/PROPN/nsubj/4 sued/VERB/acl/0/sue/VBN by/ADP/agent/1 Ann/PROPN/pobj/2 left/VERB/ROOT/4",
    "object relative": "Bob/PROPN/nsubj/4 whom/PRON/dobj/3//WP Ann/PROPN/nsubj/3 sued/VERB/relcl/0/sue/VBD "
    "left/VERB/ROOT/4",
    "subject cleft": "It/PRON/nsubj/1 was/AUX/ROOT/1/be Ann/PROPN/attr/1 that/PRON/nsubj/4//WDT "
    "sued/VERB/ccomp/1/sue/VBD Bob/PROPN/dobj/4",
    "object cleft": "It/PRON/nsubj/1 was/AUX/ROOT/1/be Bob/PROPN/attr/1 that/SCONJ/mark/5 Ann/PROPN/nsubj/5 "
    "sued/VERB/ccomp/1/sue/VBD",
    "shared agent": "Bob/PROPN/nsubjpass/2 was/AUX/auxpass/2/be sued/VERB/ROOT/2/sue/VBN and/CCONJ/cc/2 "
    "fired/VERB/conj/2/fire/VBN by/ADP/agent/4 Ann/PROPN/pobj/5",
}


@pytest.mark.parametrize("written", ANN_SUES_BOB.values(), ids=ANN_SUES_BOB)
def test_english_wordings_of_one_event(written):
    assert parties(sentence(written), "sue") == ({"Ann"}, {"Bob"})


@pytest.mark.parametrize(
    ("written", "verb", "actors", "targets"),
    [
        ("Bob/PROPN/nsubjpass/2 was/AUX/auxpass/2/be killed/VERB/ROOT/2/kill/VBN", "kill", "", "Bob"),
        ("Five/NUM/nsubj/1 killed/VERB/ROOT/1/kill/VBD in/ADP/prep/1 crash/NOUN/pobj/2", "kill", "", "Five"),
        ("Bob/PROPN/nsubj/2 has/AUX/aux/2/have left/VERB/ROOT/2/leave/VBN", "leave", "Bob", ""),
        ("Ann/PROPN/nsubj/1 is/AUX/ROOT/1/be mayor/NOUN/attr/1", "be", "", ""),
        ("Ann/PROPN/nsubj/1 fired/VERB/ROOT/1/fire/VBD at/ADP/prep/1 Bob/PROPN/pobj/2", "fire", "Ann", "Bob"),
        ("Ann/PROPN/nsubj/1 left/VERB/ROOT/1/leave/VBD with/ADP/prep/1 Bob/PROPN/pobj/2", "leave", "Ann", ""),
        (PASSIVE.replace("Ann", "Monday"), "sue", "", "Bob"),
        (
            "Ann/PROPN/nsubj/1 wants/VERB/ROOT/1/want/VBZ Bob/PROPN/nsubjpass/5 to/PART/aux/5//TO be/AUX/auxpass/5 "
            "sued/VERB/ccomp/1/sue/VBN",
            "sue",
            "",
            "Bob",
        ),
        (
            "Bob/PROPN/nsubjpass/2 was/AUX/auxpass/2/be/VBD shot/VERB/ROOT/2/shoot/VBN and/CCONJ/cc/2 "
            "died/VERB/conj/2/die/VBD",
            "die",
            "Bob",
            "",
        ),
    ],
)
def test_english_roles(written, verb, actors, targets):
    assert parties(sentence(written), verb) == (set(actors.split()), set(targets.split()))


UNION_SUES_COMPANY = {
    "active": "工会/NN/s/1 起诉/VV/ROOT/1 公司/NN/o/1",
    "被": "公司/NN/nsubjpass/3 被/LB/auxpass/3 工会/NN/s/3 起诉/VV/ROOT/3",
    "把": "工会/NN/s/3 把/BA/aux:ba/3 公司/NN/dep/3 起诉/VV/ROOT/3 了/AS/asp/3",
    "将, with the verb as a noun": "工会/NN/s/3 将/BA/aux:ba/3 公司/NN/nn/3 起诉/NN/ROOT/3",
    "被, with an object": "公司/NN/s/3 被/LB/auxpass/3 工会/NN/s/3 起诉/VV/ROOT/3 两次/CD/o/3",
    "被, with the agent as a verb": "公司/NN/s/2 被/LB/auxpass/2 工会/VV/ROOT/2 起诉/VV/conj/2",
    "被, as the subject's head": "公司/NN/s/1 被/LB/auxpass/3 工会/NN/s/3 起诉/VV/ROOT/3",
    "遭 and a clause": "公司/NN/s/1 遭/VV/ROOT/1 工会/NN/s/3 起诉/VV/ccomp/1",
    "遭到 and a noun": "公司/NN/s/1 遭到/VV/ROOT/1 了/AS/asp/1 工会/NN/nmod:assmod/5 的/DEG/case/3 起诉/NN/o/1",
    "遭 joined to the agent": "公司/NN/s/1 遭工会/VV/ROOT/1 起诉/NN/o/1",
    "遭 joined to the date": "公司/NN/nn/4 本/DT/det/4 周遭/NN/nn/4 工会/NN/nn/4 起诉/NN/ROOT/4",
    "于 joined to the subject": "公司于/NN/s/4 周一/NT/nmod:tmod/4 被/LB/auxpass/4 工会/NN/s/4 起诉/VV/ROOT/4",
    "为…所": "公司/NN/s/4 为/P/case/2 工会/NN/prep/4 所/MSP/dep/4 起诉/VV/ROOT/4",
    "所 joined to the agent": "公司/NN/s/3 为/P/case/2 工会所/NR/prep/3 起诉/VV/ROOT/3",
    "date under the subject": "本周/JJ/amod/1 工会/NN/s/2 起诉/VV/ROOT/2 公司/NN/o/2",
    "date as the subject's head": "公司/NN/nn/1 上周末/NN/nsubjpass/4 被/LB/auxpass/4 工会/NN/s/4 起诉/VV/ROOT/4",
    "date in two parts": "6月/NT/nn/2 12日/NT/nn/2 工会/NN/s/3 起诉/VV/ROOT/3 公司/NN/o/3",
    "date joined to the subject": "工会月/NN/advmod:loc/2 底/LC/case/0 起诉/VV/ROOT/2 公司/NN/o/2",
    "将 as an adverb": "工会/NN/s/3 将/AD/advmod/3 公司/NN/dep/3 起诉/VV/ROOT/3",
    "被 under the agent": "公司/NN/s/2 被/LB/auxpass/2 工会/NN/s/3 起诉/VV/ROOT/3",
    "only nouns": "工会/NN/nn/2 起诉/NN/nn/2 公司/NN/ROOT/2",
    "subject inside the verb": "工会/NN/compound:vc/1 起诉/VV/ROOT/1 公司/NN/o/1",
}
UNION_SUES_COMPANY_LTP = {
    "active": "工会/n/SBV/1 起诉/v/HED/1 公司/n/VOB/1",
    "被": "公司/n/FOB/3 被/p/ADV/3 工会/n/POB/1 起诉/v/HED/3",
    "将": "工会/n/SBV/3 将/p/ADV/3 公司/n/POB/1 起诉/v/HED/3",
    "遭": "公司/n/SBV/1 遭/v/HED/1 工会/n/SBV/3 起诉/v/VOB/1",
    "遭到…的": "公司/n/SBV/1 遭到/v/HED/1 了/u/RAD/1 工会/n/ATT/5 的/u/RAD/3 起诉/v/VOB/1",
}


@pytest.mark.parametrize("written", UNION_SUES_COMPANY.values(), ids=UNION_SUES_COMPANY)
def test_chinese_wordings_of_one_event(written):
    parsed = chinese(written)
    assert parties(parsed, "起诉") == ({"工会"}, {"公司"})
    tokens = {token for block in extract_events(parsed) for element in block.elements for token in element.tokens}
    assert tokens <= set(parsed.tokens)


@pytest.mark.parametrize("written", UNION_SUES_COMPANY_LTP.values(), ids=UNION_SUES_COMPANY_LTP)
def test_chinese_wordings_with_ltp_labels(written):
    assert parties(chinese(written, "ltp"), "起诉") == ({"工会"}, {"公司"})


@pytest.mark.parametrize(
    ("written", "verb", "actors", "targets"),
    [
        ("公司/NN/nsubjpass/2 被/SB/auxpass/2 起诉/VV/ROOT/2", "起诉", "", "公司"),
        ("工厂/NN/s/1 遭到/VV/ROOT/1 袭击/NN/o/1", "遭到", "", "工厂"),
        ("工厂/NN/s/1 遭受/VV/ROOT/1 财产/NN/nn/3 损失/NN/o/1", "遭受", "", "工厂"),
        ("他/PN/s/1 遭/VV/ROOT/1 歹徒/NN/s/3 持/VV/ccomp/1 刀/NN/o/3 抢劫/VV/conj/3", "抢劫", "歹徒", "他"),
        ("他/PN/s/3 把/BA/aux:ba/3 球/NN/dep/3 传给/VV/ROOT/3 队友/NN/o/3", "传给", "他", "球"),
        ("主队/AD/advmod/1 击败/VV/ROOT/1 客队/NN/o/1", "击败", "主队", "客队"),
        ("迅速/AD/advmod/1 击败/VV/ROOT/1 客队/NN/o/1", "击败", "", "客队"),
        ("警方/NN/s/3 对/P/case/2 公司/NN/prep/3 进行/VV/ROOT/3 调查/NN/o/3", "进行", "警方", "对公司"),
        ("巴黎/NR/nn/2 袭击/NN/nn/2 事件/NN/ROOT/2", "袭击", "", ""),
        ("他/PN/s/2 是/VC/cop/2 医生/NN/ROOT/2", "是", "", ""),
    ],
)
def test_chinese_roles(written, verb, actors, targets):
    assert parties(chinese(written), verb) == (set(actors.split()), set(targets.split()))


@pytest.mark.parametrize(
    ("language", "verb", "expected", "texts"),
    [
        ("en", "fine", ({"Iran"}, {"Acme"}), ["Iran fined Acme in May.", "In May, Acme was fined by Iran."]),
        (
            "zh",
            "批评",
            ({"州长"}, {"市长"}),
            ["州长昨天批评了市长。", "市长昨天被州长批评。", "市长遭州长批评。", "州长把市长批评了。"],
        ),
    ],
)
def test_through_spacy(language, verb, expected, texts):
    for parse in Parser(language, "spacy").parse_all(texts):
        assert parties(parse.sentences[0], verb) == expected, parse.text


@pytest.mark.parametrize("written", [ACTIVE, PASSIVE])
def test_edges_carry_the_roles_and_keep_them_when_packed(written):
    graph = build_graph(extract(Parse("", "en", "written", (sentence(written),))), Parser("en").vectors, 1)
    ends = {edge.role: edge.source if edge.reason == "subject" else edge.target for edge in graph.edges if edge.role}
    assert {role: graph.nodes[node].text for role, node in ends.items()} == {"actor": "Ann", "target": "Bob"}
    assert unpack_graph(pack_graph(graph), "").edges == graph.edges


@pytest.mark.parametrize("text", ["佳能D10仅售2350元。", "这款轿车秉承了梅赛德斯－奔驰一贯追求品质的态度。"])
def test_half_of_a_name_has_no_role(text):
    events = analyze(text)._inspection.graph.events
    assert events
    assert {"佳能", "梅赛德斯", "奔驰"}.isdisjoint(party for event in events for party in (event.actor, event.target))
