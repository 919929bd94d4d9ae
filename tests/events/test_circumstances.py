"""An event's time and place, whether it is negated or planned, and who claims it."""

import csv
import gzip
import io
import json
import runpy

import pytest
from written import chinese, sentence

from segcl_core import analyze
from segcl_core.events.extraction import extract_events

SANK = "Ships/NOUN/nsubj/1 sank/VERB/ROOT/1/sink/VBD "


def details(parsed):
    """For each verb, what its first block says besides the triple."""
    found = {}
    for block in extract_events(parsed):
        phrases = {"time": block.time, "place": block.place, "by": block.claimed_by}
        flags = ["negated"] * block.negated + ["planned"] * (block.stance == "planned")
        described = [f"{name}={element.text}" for name, element in phrases.items() if element] + flags
        found.setdefault(block.predicate.head.text, "; ".join(described))
    return found


ENGLISH = {
    "own clause": (
        SANK + "off/ADP/prep/1 Crete/PROPN/pobj/2 on/ADP/prep/1 Friday/PROPN/pobj/4 night/NOUN/npadvmod/1",
        [(3, 4, "LOC")],
        {"sank": "time=Friday night; place=off Crete"},
    ),
    "a year that is no entity": (SANK + "in/ADP/prep/1 1912/NUM/pobj/2", [], {"sank": "time=1912"}),
    "an age": (
        "Ann/PROPN/nsubj/4 ,/PUNCT/punct/0 43/NUM/appos/0 ,/PUNCT/punct/0 left/VERB/ROOT/4",
        [(2, 3, "DATE")],
        {"left": ""},
    ),
    "a place inside a place": (
        SANK + "in/ADP/prep/1 port/NOUN/pobj/2 at/ADP/prep/1 Hull/PROPN/pobj/4 ,/PUNCT/punct/5 England/PROPN/appos/5",
        [(5, 6, "GPE"), (7, 8, "GPE")],
        {"sank": "place=port at Hull, England"},
    ),
    "measured place": (
        SANK + "14/NUM/nummod/3 miles/NOUN/npadvmod/4/mile north/ADV/advmod/1 of/ADP/prep/4 Hull/PROPN/pobj/5",
        [(6, 7, "GPE")],
        {"sank": "place=14 miles north of Hull"},
    ),
    "a country as a party": (
        "Peru/PROPN/nsubj/1 paid/VERB/ROOT/1/pay cash/NOUN/dobj/1 to/ADP/prep/1 Chile/PROPN/pobj/3",
        [(0, 1, "GPE"), (4, 5, "GPE")],
        {"paid": ""},
    ),
    "a participle inherits": (
        "Storms/NOUN/nsubj/1 hit/VERB/ROOT/1 Oslo/PROPN/dobj/1 today/NOUN/npadvmod/1 killing/VERB/advcl/1/kill/VBG "
        "two/NUM/dobj/4",
        [(2, 3, "GPE")],
        {"hit": "time=today; place=Oslo", "killing": "time=today; place=Oslo"},
    ),
    "a coordinated verb with a time does not inherit": (
        "Ann/PROPN/nsubj/1 lived/VERB/ROOT/1/live/VBD in/ADP/prep/1 Ohio/PROPN/pobj/2 and/CCONJ/cc/1 "
        "died/VERB/conj/1/die/VBD today/NOUN/npadvmod/5",
        [(3, 4, "GPE")],
        {"lived": "place=Ohio", "died": "time=today"},
    ),
    "a report does not inherit": (
        "Police/NOUN/nsubj/1 said/VERB/ROOT/1/say/VBD today/NOUN/npadvmod/1 ships/NOUN/nsubj/4 "
        "sank/VERB/ccomp/1/sink/VBD",
        [],
        {"said": "time=today", "sank": "by=Police"},
    ),
    "time of the subject": (
        "Friday/PROPN/poss/2 's/PART/case/0 attack/NOUN/nsubj/3 killed/VERB/ROOT/3/kill two/NUM/dobj/3",
        [],
        {"killed": "time=Friday"},
    ),
    "year of the object": (
        "Judges/NOUN/nsubj/1 repealed/VERB/ROOT/1 1996/NUM/nummod/3 laws/NOUN/dobj/1",
        [(2, 3, "DATE")],
        {"repealed": ""},
    ),
    "according to": (
        SANK + "according/VERB/prep/1 to/ADP/prep/2 police/NOUN/pobj/3",
        [],
        {"sank": "by=police"},
    ),
    "will not": (
        "Ann/PROPN/nsubj/3 will/AUX/aux/3//MD not/PART/neg/3 sign/VERB/ROOT/3//VB",
        [],
        {"sign": "negated; planned"},
    ),
    "plans to": (
        "Ann/PROPN/nsubj/1 plans/VERB/ROOT/1/plan/VBZ to/PART/aux/3//TO sign/VERB/xcomp/1//VB",
        [],
        {"plans": "", "sign": "planned"},
    ),
    "refused to": (
        "Ann/PROPN/nsubj/1 refused/VERB/ROOT/1/refuse/VBD to/PART/aux/3//TO sign/VERB/xcomp/1//VB",
        [],
        {"refused": "", "sign": "negated"},
    ),
    "managed to": (
        "Ann/PROPN/nsubj/1 managed/VERB/ROOT/1/manage/VBD to/PART/aux/3//TO sign/VERB/xcomp/1//VB",
        [],
        {"sign": ""},
    ),
}


@pytest.mark.parametrize(("written", "entities", "expected"), ENGLISH.values(), ids=ENGLISH)
def test_english(written, entities, expected):
    assert details(sentence(written, entities=entities)) == expected


CHINESE = {
    "place of a happening, inherited": (
        "巧家县/NR/s/3 昨天/NT/nn/2 下午/NT/nmod:tmod/3 发生/VV/ROOT/3 地震/NN/o/3 ，/PU/p/3 "
        "房屋/NN/s/7 倒塌/VV/conj/3",
        {"发生": "time=昨天下午; place=巧家县", "倒塌": "time=昨天下午; place=巧家县"},
    ),
    "place alone": (
        "朝阳区/NR/nn/1 路口/NN/dep/4 ，/PU/p/4 两车/NN/s/4 相撞/VV/ROOT/4",
        {"相撞": "place=朝阳区路口"},
    ),
    "after a preposition": (
        "他/PN/s/4 在/P/case/2 工厂/NN/prep/4 内/LC/case/2 受伤/VV/ROOT/4",
        {"受伤": "place=工厂内"},
    ),
    "after a verb of motion": ("他/PN/s/1 赶到/VV/ROOT/1 医院/NN/o/1", {"赶到": "place=医院"}),
    "with a localiser": ("隧道/NN/dep/3 内/LC/case/0 两车/NN/s/3 相撞/VV/ROOT/3", {"相撞": "place=隧道内"}),
    "not after another verb": ("他/PN/s/1 买到/VV/ROOT/1 新房/NN/o/1", {"买到": ""}),
    "a market is no place": ("他/PN/s/3 在/P/case/2 股市/NN/prep/3 亏损/VV/ROOT/3", {"亏损": ""}),
    "points are no time": ("股指/NN/s/1 上涨/VV/ROOT/1 30/CD/nummod/3 点/M/o/1", {"上涨": ""}),
    "a name is no time": ("周一鸣/NR/s/1 辞职/VV/ROOT/1", {"辞职": ""}),
    "a report does not inherit": (
        "警方/NN/s/2 周五/NT/nmod:tmod/2 称/VV/ROOT/2 船只/NN/s/4 沉没/VV/ccomp/2",
        {"称": "time=周五", "沉没": "by=警方"},
    ),
    "据": ("据/P/case/2 警方/NN/nn/2 消息/NN/prep/5 ，/PU/p/5 船只/NN/s/5 沉没/VV/ROOT/5", {"沉没": "by=警方"}),
    "speaker after a quotation": (
        "“/PU/p/2 船只/NN/s/2 沉没/VV/ccomp/6 ，/PU/p/2 ”/PU/p/2 警方/NN/s/6 说/VV/ROOT/6",
        {"沉没": "by=警方", "说": ""},
    ),
    "negated": ("公司/NN/s/2 没有/AD/neg/2 签署/VV/ROOT/2 协议/NN/o/2", {"签署": "negated"}),
    "将 as the future": ("公司/NN/s/2 将/AD/advmod/2 裁员/VV/ROOT/2", {"裁员": "planned"}),
    "将 as 把": ("他/PN/s/3 将/BA/aux:ba/3 球/NN/dep/3 传给/VV/ROOT/3 队友/NN/o/3", {"传给": ""}),
}
CHINESE_LTP = {
    "time and place": (
        "他/r/SBV/5 昨天/nt/ADV/5 在/p/ADV/5 工厂/n/ATT/4 内/nd/POB/2 受伤/v/HED/5",
        {"受伤": "time=昨天; place=工厂内"},
    ),
    "claimed plan": (
        "警方/n/SBV/1 称/v/HED/1 工厂/n/SBV/4 将/d/ADV/4 关闭/v/VOB/1",
        {"称": "", "关闭": "by=警方; planned"},
    ),
    "将 as 把": ("他/r/SBV/3 将/p/ADV/3 球/n/POB/1 传给/v/HED/3 队友/n/VOB/3", {"传给": ""}),
}


@pytest.mark.parametrize(("written", "expected"), CHINESE.values(), ids=CHINESE)
def test_chinese(written, expected):
    assert details(chinese(written)) == expected


@pytest.mark.parametrize(("written", "expected"), CHINESE_LTP.values(), ids=CHINESE_LTP)
def test_chinese_with_ltp_labels(written, expected):
    assert details(chinese(written, "ltp")) == expected


def test_a_block_that_only_says_when_or_where_is_marked():
    written, entities, _ = ENGLISH["own clause"]
    blocks = extract_events(sentence(written, entities=entities))
    assert [(block.object.text, block.object_role) for block in blocks] == [("Crete", "place"), ("Friday", "time")]


def test_the_command_prints_the_new_fields_after_the_released_ones(segcl, tmp_path):
    corpus = tmp_path / "corpus.jsonl"
    corpus.write_text(json.dumps({"text": "Acme will not close the plant in Leeds on Friday, the union said."}))
    first = json.loads(segcl("events", corpus)[1])["events"][0]
    added = {"time": "Friday", "place": "Leeds", "subject_role": "actor", "object_role": "target"}
    added |= {"negated": True, "planned": True, "claimed_by": "the union"}
    assert first.items() >= added.items()
    columns = next(csv.reader(io.StringIO(segcl("events", corpus, "--csv")[1])))
    assert columns[1:15] == ["subject", "predicate", "object", "sentence", "start", "end", "rule", *added]


@pytest.mark.parametrize(("language", "time", "place"), [("en", 86.9, 74.7), ("zh", 89.5, 74.1)])
@pytest.mark.slow
def test_the_documented_scores_hold(language, time, place, reference_data, segcl):
    f1 = runpy.run_path(reference_data.parent / "tools" / "score_roles.py")["f1"]
    path = reference_data / "roles" / f"{language}.jsonl.gz"
    gold = [json.loads(line) for line in gzip.decompress(path.read_bytes()).splitlines()]
    found = [json.loads(line) for line in segcl("events", path, "--parser", "spacy")[1].splitlines()]
    assert f1(gold, found, "time") >= time - 1
    assert f1(gold, found, "place") >= place - 1


@pytest.mark.parametrize(
    ("text", "time"),
    [
        ("HBO announced the final season.", ""),
        ("The third quarter showed a loss.", ""),
        ("The team enjoyed a great season.", ""),
        ("The launch was delayed an additional day.", ""),
        ("Profits fell to $5 million from $8 million in 2007.", ""),
        ("Exports fell to 18 billion from 20 billion in the same month last year.", ""),
        ("Shares fell to $5 from $8 on Monday.", "Monday"),
        ("Traders bought three cargoes for June.", ""),
        ("She returned from Paris in 1986.", "1986"),
        ("He left a day later.", "a day later"),
        ("Shares jumped from their Friday price.", ""),
        ("The club signed him last season.", "last season"),
        ("He arrived the next day.", "the next day"),
        ("The firm raised its quarterly dividend.", ""),
        ("The rocket launched at 20:17 UTC.", "20:17 UTC"),
        ("The mayor resigned two days after the vote.", "two days after"),
        ("The work is suspended pending an inquiry on Monday.", ""),
        ("Shares fell ahead of a vote on Friday.", ""),
        ("Prices have doubled since the war in 2003.", ""),
        ("The bank forecast a recession in 2028.", ""),
        ("The group is planning a rally on Sunday.", ""),
        ("On Sunday the bank forecast a recession.", "Sunday"),
        ("Relatives marked the anniversary of the 2004 tsunami.", ""),
        ("The company commented on 1986 results.", ""),
        ("Israel has drawn up a plan for 1987.", ""),
        ("The state outlined its targets for 1988 on Monday.", "Monday"),
        ("Friday's winner resigned.", ""),
        ("Friday's attack killed two people.", "Friday"),
        ("She died Thursday, a week after the crash.", "Thursday"),
        ("工程师在设计190时修改了图纸。", ""),
        ("大盘击穿了1500点整数关口。", ""),
    ],
)
def test_a_time_says_when_its_event_happens(text, time):
    assert [event.time or "" for event in analyze(text).events] == [time]


def test_a_distance_from_an_event_is_not_its_time():
    events = analyze("A few weeks after the firm closed the plant, the mayor resigned.").events
    assert [event.time for event in events if event.lemma == "close"] == [""]


@pytest.mark.parametrize(
    ("text", "places"),
    [
        ("The bank intervened in the bond market.", set()),
        ("The minister criticised the war in Iraq.", set()),
        ("The senators discussed the crisis in Sudan.", set()),
        ("He was jailed for a robbery in Leeds.", set()),
        ("He was jailed in Leeds for a robbery.", {"Leeds"}),
        ("A man died after a shooting at a party in Vancouver.", set()),
        ("In Oslo, the minister condemned the attack.", {"Oslo"}),
        ("Officials warned of floods in Kent.", set()),
        ("The mayor was freed pending a trial in Leeds.", set()),
        ("The club announced a transfer to Canberra.", set()),
        ("Troops landed in Libya, US President Barack Obama has said.", {"Libya"}),
        ("用户都能从中享受到实实在在的益处。", set()),
        ("孟菲斯的灰熊众将众志成城，击败了马刺。", set()),
        ("Voters removed him from office.", set()),
        ("A bomb exploded in a market.", {"a market"}),
        ("The rocket launched at 20:17 UTC.", set()),
        ("他在下半场打进两球。", set()),
        ("曼联凭借点球在主场1-0小胜莱斯特城，取得了胜利。", set()),
        ("他在球场受伤。", {"球场"}),
    ],
)
def test_a_place_says_where_its_event_happens(text, places):
    events = analyze(text)._inspection.graph.events
    assert events
    assert {event.place for event in events if event.place} == places
