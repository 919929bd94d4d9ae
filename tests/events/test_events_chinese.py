"""The Chinese rules, on written-out parses in both label sets and on a few real ones."""

import random

import pytest
from written import SHORT
from written import chinese as parsed

from segcl_core.events.chinese import extract
from segcl_core.events.chinese.adjuncts import ADJUNCT_RULES
from segcl_core.events.chinese.ltp_labels import RELATIONS, TAGS
from segcl_core.events.chinese.rules import CLAUSE_RULES
from segcl_core.events.extraction import extract_events
from segcl_core.parsing.document import Frame, Span
from segcl_core.parsing.ltp_output import single_tree
from segcl_core.parsing.parser import Parser


def triples(parse):
    return ["|".join(block.phrases) for block in extract_events(parse)]


# A rule's name, a parse with spaCy's labels, and all its blocks. The rule makes the last of them.
RULES = [
    ("plain_clause", "公司/NN/s/2 没有/AD/neg/2 收购/VV/ROOT/2 工厂/NN/o/2 。/PU/p/2", "公司|没有收购|工厂"),
    ("plain_clause", "公司/NN/s/3 不/AD/neg/3 会/VV/aux:modal/3 裁员/VV/ROOT/3", "公司|不会裁员|"),
    ("plain_clause", "关闭/VV/ROOT/0 工厂/NN/o/0", "|关闭|工厂"),
    ("plain_clause", "他/PN/s/1 出生/VV/ROOT/1 在/P/case/3 北京/NR/prep/1", "他|出生在|北京"),
    ("plain_clause", "但/AD/advmod/4 他/PN/s/4 也/AD/advmod/4 已/AD/advmod/4 辞职/VV/ROOT/4", "他|已辞职|"),
    ("ba_construction", "法院/NN/s/3 把/BA/aux:ba/3 账户/NN/dep/3 冻结/VV/ROOT/3 了/AS/asp/3", "法院|冻结了|账户"),
    (
        "ba_construction",
        "他/PN/s/3 把/BA/aux:ba/3 球/NN/dep/3 传给/VV/ROOT/3 队友/NN/o/3",
        "他|把球传给|队友 球|传给|队友",
    ),
    (
        "ba_construction",
        "他/PN/s/4 没/AD/neg/4 把/BA/aux:ba/4 书/NN/dep/4 放/VV/ROOT/4 在/P/case/6 桌上/NN/prep/4",
        "他|没把书放在|桌上",
    ),
    ("bei_passive", "账户/NN/nsubjpass/3 被/LB/auxpass/3 法院/NN/s/3 冻结/VV/ROOT/3", "法院|冻结|账户"),
    ("bei_passive", "提案/NN/s/4 未/AD/neg/4 被/LB/auxpass/4 议会/NN/s/4 通过/VV/ROOT/4", "议会|未通过|提案"),
    ("bei_passive", "比赛/NN/nsubjpass/2 被/SB/auxpass/2 取消/VV/ROOT/2", "比赛|被取消|"),
    (
        "bei_passive",
        "他/PN/s/3 被/LB/auxpass/3 大家/PN/s/3 选为/VV/ROOT/3 主席/NN/o/3",
        "他|被大家选为|主席 大家|选为主席|他",
    ),
    ("bei_passive", "电影/NN/s/3 由/P/case/2 李明/NR/prep/3 执导/VV/ROOT/3", "李明|执导|电影"),
    ("pivot", "他/PN/s/1 叫/VV/ROOT/1 汤姆/NR/o/1 拿/VV/ccomp/1 外衣/NN/o/3", "他|叫|汤姆 汤姆|拿|外衣"),
    ("pivot", "他/PN/s/1 叫/VV/ROOT/1 汤姆/NR/s/3 拿/VV/ccomp/1 外衣/NN/o/3", "他|叫|汤姆 汤姆|拿|外衣"),
    (
        "negated_pivot",
        "政府/NN/s/1 禁止/VV/ROOT/1 企业/NN/o/1 排放/VV/ccomp/1 废水/NN/o/3",
        "政府|禁止|企业 政府|禁止企业排放|废水",
    ),
    (
        "negated_pivot",
        "经理/NN/s/2 没有/AD/neg/2 让/VV/ROOT/2 员工/NN/o/2 加班/VV/ccomp/2",
        "经理|没有让|员工 经理|没有让员工加班|",
    ),
    ("serial_verb", "他/PN/s/1 前往/VV/ROOT/1 合肥/NR/o/1 拜访/VV/conj/1 客户/NN/o/3", "他|前往|合肥 他|拜访|客户"),
    (
        "serial_verb",
        "公司/NN/s/2 没有/AD/neg/2 收购/VV/ROOT/2 或/CC/cc/2 出售/VV/conj/2 工厂/NN/o/4",
        "公司|没有收购|工厂 公司|没有出售|工厂",
    ),
    (
        "dropped_subject",
        "台风/NN/s/1 登陆/VV/ROOT/1 ，/PU/p/1 机场/NN/s/4 关闭/VV/conj/1 ，/PU/p/1 取消/VV/conj/1 航班/NN/o/6",
        "台风|登陆| 机场|关闭| 机场|取消|航班",
    ),
    (
        "dropped_subject",
        "他/PN/s/1 看完/VV/advcl:loc/5 演示/NN/o/1 后/LC/case/1 ，/PU/p/5 签署/VV/ROOT/5 合同/NN/o/5",
        "他|看完|演示 他|签署|合同",
    ),
    ("de_clause", "生产/VV/acl/3 鲍鱼/NN/o/0 的/DEC/mark/0 公司/NN/ROOT/3", "公司|生产|鲍鱼"),
    ("de_clause", "双方/PN/s/1 签署/VV/acl/3 的/DEC/mark/1 协议/NN/ROOT/3", "双方|签署|协议"),
    ("de_clause", "被/LB/auxpass/2 洪水/NN/s/2 冲毁/VV/acl/4 的/DEC/mark/2 桥/NN/ROOT/4", "洪水|冲毁|桥"),
    ("plain_clause", "公司/NN/s/1 裁员/VV/acl/3 的/DEC/mark/1 消息/NN/ROOT/3", "公司|裁员|"),
    ("resultative", "台风/NN/s/1 减弱/VV/ROOT/1 为/VC/advmod:rcomp/1 风暴/NN/o/1", "台风|减弱为|风暴"),
    ("resultative", "他/PN/s/1 听/VV/ROOT/1 不/AD/dep/1 懂/VV/dep/1 英语/NN/o/1", "他|听不懂|英语"),
    ("copula", "北京/NR/s/4 是/VC/cop/4 中国/NR/nmod:assmod/4 的/DEG/case/2 首都/NN/ROOT/4", "北京|是|中国的首都"),
    ("copula", "他/PN/s/3 不/AD/neg/3 是/VC/cop/3 医生/NN/ROOT/3", "他|不是|医生"),
    (
        "coordination",
        "公司/NN/s/1 生产/VV/ROOT/1 小型/JJ/amod/6 的/DEG/case/2 电池/NN/conj/6 和/CC/cc/6 电机/NN/o/1",
        "公司|生产|小型的电池 公司|生产|小型的电机",
    ),
    ("verb_chain", "银行/NN/s/1 拒绝/VV/ROOT/1 发放/VV/ccomp/1 贷款/NN/o/2", "银行|拒绝| 银行|拒绝发放|贷款"),
    ("double_object", "他/PN/s/1 给/VV/ROOT/1 我/PN/o/1 钥匙/NN/o/1", "他|给|我 他|给我|钥匙"),
    ("reported_speech", "他/PN/s/1 否认/VV/ROOT/1 工厂/NN/s/3 停产/VV/ccomp/1", "他|否认|工厂停产"),
    ("reported_speech", "他/PN/s/2 不/AD/neg/2 认为/VV/ROOT/2 价格/NN/s/4 高/VA/ccomp/2", "他|不认为|价格高"),
    ("plain_clause", "他/PN/s/1 说/VV/ROOT/1 ，/PU/p/1 工厂/NN/s/4 停产/VV/ccomp/1", "他|说|工厂停产 工厂|停产|"),
    (
        "plain_clause",
        "他/PN/s/1 说/VV/ROOT/1 工厂/NN/s/3 停产/VV/ccomp/1 ，/PU/p/3 工人/NN/s/6 放假/VV/conj/3",
        "他|说| 工厂|停产| 工人|放假|",
    ),
    (
        "prepositional_object",
        "公司/NN/s/3 向/P/case/2 银行/NN/prep/3 申请/VV/ROOT/3 贷款/NN/o/3",
        "公司|申请|贷款 公司|申请贷款|向银行",
    ),
    ("prepositional_object", "他/PN/s/4 在/P/case/2 巡查/VV/prep/4 时/LC/case/2 受伤/VV/ROOT/4", "他|受伤|在巡查时"),
    ("time_phrase", "公司/NN/s/2 周二/NT/nmod:tmod/2 发布/VV/ROOT/2 产品/NN/o/2", "公司|发布|产品 公司|发布产品|周二"),
]

# Mistakes that spaCy makes.
MISPARSES = {
    "verb under its object": ("公司/NN/s/2 收购/VV/nn/2 工厂/NN/ROOT/2", "公司|收购|工厂"),
    "verb tagged as a noun": (
        "该国/NR/nmod/4 对/P/case/2 钢材/NN/prep/3 加征/NN/nn/4 关税/NN/ROOT/4",
        "该国|加征|关税 该国|加征关税|对钢材",
    ),
    "name tagged as a verb": (
        "澜峤/VV/dep/3/PROPN 科技/NN/o/0 将/AD/advmod/3 获得/VV/ROOT/3 专利/NN/o/3",
        "澜峤科技|将获得|专利",
    ),
    "verb in a title": ("他/PN/s/1 读/VV/ROOT/1 《/PU/p/3 寻找/VV/ccomp/1 春天/NN/o/3 》/PU/p/3", "他|读|《寻找春天》"),
    "subject joined to a date": ("台风/NN/nn/1 今晚/NT/nmod:tmod/2 登陆/VV/ROOT/2", "台风|登陆|"),
    "subject on an adverb": ("球队/NN/s/1 再次/AD/advmod/2 夺冠/VV/ROOT/2", "球队|再次夺冠|"),
    "negator on the subject": ("公司/NN/s/2 未/AD/dep/0 收购/VV/ROOT/2 工厂/NN/o/2", "公司|未收购|工厂"),
    "object in two pieces": ("他/PN/s/1 建/VV/ROOT/1 一座/CD/dep/1 桥/NN/o/1", "他|建|一座桥"),
    "number in pieces": ("利润/NN/s/1 达/VV/ROOT/1 5/CD/dep/1 ,/PU/p/1 600万/CD/dep/1", "利润|达|5,600万"),
    "modal as a clause": ("他/PN/s/1 有/VE/ROOT/1 可能/NN/o/1 辞职/VV/conj/1", "他|有可能辞职|"),
    "foreign name in pieces": ("乔/NR/dep/3 -/PU/p/3 约翰逊/NR/s/3 得分/VV/ROOT/3", "乔-约翰逊|得分|"),
    "question word as subject": ("我/PN/s/3 什么/PN/s/3 没/AD/neg/3 做/VV/ROOT/3", "我|没做|什么"),
}

# LTP's labels. The first two parses are from its documentation.
TOM = "他/r/SBV/1 叫/v/HED/1 汤姆/nh/DBL/1 去/v/ADV/4 拿/v/VOB/1 外衣/n/VOB/4 。/wp/WP/1"
LTP_PARSES = [
    (TOM, "他|叫|汤姆 汤姆|拿|外衣"),
    (
        "我们/r/SBV/6 即将/d/ADV/6 以/p/ADV/6 昂扬/a/ATT/5 的/u/RAD/3 斗志/n/POB/2 迎来/v/HED/6 新/a/ATT/10 的/u/RAD/7"
        " 一/m/ATT/10 年/q/VOB/6 。/wp/WP/6",
        "我们|即将迎来|新的一年 我们|即将迎来一年|以昂扬的斗志",
    ),
    ("公司/n/SBV/2 没有/d/ADV/2 收购/v/HED/2 工厂/n/VOB/2", "公司|没有收购|工厂"),
    ("公司/n/SBV/3 不/d/ADV/2 会/v/ADV/3 裁员/v/HED/3", "公司|不会裁员|"),
    ("他/r/SBV/2 不/d/ADV/2 是/v/HED/2 医生/n/VOB/2", "他|不是|医生"),
    ("法院/n/SBV/3 把/p/ADV/3 账户/n/POB/1 冻结/v/HED/3 了/u/RAD/3", "法院|冻结了|账户"),
    (
        "他/r/SBV/3 把/p/ADV/3 书/n/POB/1 放/v/HED/3 在/p/CMP/3 桌子/n/ATT/6 上/nd/POB/4",
        "他|把书放在|桌子上 书|放在|桌子上",
    ),
    ("账户/n/FOB/3 被/p/ADV/3 法院/n/POB/1 冻结/v/HED/3", "法院|冻结|账户"),
    ("比赛/v/FOB/2 被/p/ADV/2 取消/v/HED/2", "比赛|被取消|"),
    ("电影/n/FOB/3 由/p/ADV/3 李明/nh/POB/1 执导/v/HED/3", "李明|执导|电影"),
    ("他/r/SBV/1 听/v/HED/1 不/d/ADV/3 懂/v/CMP/1 英语/nz/VOB/1", "他|听不懂|英语"),
    ("他/r/SBV/1 赶/v/HED/1 到/v/CMP/1 医院/n/POB/2", "他|赶到|医院"),
    ("他/r/SBV/1 送/v/HED/1 我/r/IOB/1 花/n/VOB/1", "他|送|我 他|送我|花"),
    ("公司/n/SBV/1 生产/v/HED/1 电池/n/VOB/1 和/c/LAD/4 电机/n/COO/2", "公司|生产|电池 公司|生产|电机"),
    (
        "张三/nh/SBV/4 和/c/LAD/2 李四/nh/COO/0 将/d/ADV/4 访问/v/HED/4 北京/ns/VOB/4",
        "张三|将访问|北京 李四|将访问|北京",
    ),
    ("他/r/SBV/1 辞职/v/HED/1 ，/wp/WP/1 并/c/ADV/4 离开/v/COO/1 北京/ns/VOB/4", "他|辞职| 他|离开|北京"),
    ("双方/n/SBV/1 签署/v/ATT/3 的/u/RAD/1 协议/n/SBV/4 生效/v/HED/4", "双方|签署|协议 双方签署的协议|生效|"),
    ("他/r/SBV/4 在/p/ADV/4 会议/n/ATT/3 上/nd/POB/1 发言/v/HED/4", "他|发言|在会议上"),
    ("他/r/SBV/4 在/p/ADV/4 巡查/v/ATT/3 时/n/POB/1 受伤/v/HED/4", "他|受伤|在巡查时"),
    ("他/r/SBV/1 说/v/HED/1 工厂/n/SBV/3 停产/v/VOB/1", "他|说|工厂停产 工厂|停产|"),
    ("银行/n/SBV/1 拒绝/v/HED/1 发放/v/VOB/1 贷款/n/VOB/2", "银行|拒绝| 银行|拒绝发放|贷款"),
]

# A parse, each predicate's roles as (first word, last word, label), and the blocks that roles make.
FRAMES = [
    (TOM, {1: [(0, 0, "A0"), (2, 2, "A1"), (3, 5, "A2")], 4: [(2, 2, "A0"), (5, 5, "A1")]}, "他|叫|汤姆 汤姆|拿|外衣"),
    (
        "工厂/n/SBV/3 公司/n/SBV/3 没有/d/ADV/3 收购/v/HED/3",
        {3: [(0, 0, "A1"), (1, 1, "A0"), (2, 2, "ARGM-ADV")]},
        "公司|没有收购|工厂",
    ),
    ("账户/n/FOB/3 被/p/ADV/3 法院/n/POB/1 冻结/v/HED/3", {3: [(0, 0, "A1"), (1, 2, "A0")]}, "法院|冻结|账户"),
    ("法院/n/SBV/3 把/p/ADV/3 账户/n/POB/1 冻结/v/HED/3", {3: [(0, 0, "A0"), (1, 2, "A1")]}, "法院|冻结|账户"),
    (
        "银行/n/SBV/1 拒绝/v/HED/1 发放/v/VOB/1 贷款/n/VOB/2",
        {1: [(0, 0, "A0"), (2, 3, "A1")], 2: [(0, 0, "A0"), (3, 3, "A1")]},
        "银行|拒绝| 银行|拒绝发放|贷款",
    ),
    (
        "他/r/SBV/1 送/v/HED/1 我/r/IOB/1 花/n/VOB/1",
        {1: [(0, 0, "A0"), (2, 2, "A2"), (3, 3, "A1")]},
        "他|送|花 他|送我|花",
    ),
    (
        "公司/n/SBV/1 生产/v/HED/1 电池/n/VOB/1 和/c/LAD/4 电机/n/COO/2",
        {1: [(0, 0, "A0"), (2, 4, "A1")]},
        "公司|生产|电池 公司|生产|电机",
    ),
]


@pytest.mark.parametrize(("rule", "written", "expected"), RULES, ids=[f"{row[0]}-{i}" for i, row in enumerate(RULES)])
def test_rule(rule, written, expected):
    parse = parsed(written)
    assert triples(parse) == expected.split()
    assert extract_events(parse)[-1].rule == rule


def test_every_rule_is_tested():
    names = {*CLAUSE_RULES, *ADJUNCT_RULES}
    assert names == {rule for rule, _, _ in RULES} | {"semantic_roles"}


@pytest.mark.parametrize(("written", "expected"), MISPARSES.values(), ids=MISPARSES)
def test_misparse_is_mended(written, expected):
    assert triples(parsed(written)) == expected.split()


@pytest.mark.parametrize(("written", "expected"), LTP_PARSES, ids=range(len(LTP_PARSES)))
def test_ltp_dependencies(written, expected):
    assert triples(parsed(written, "ltp")) == expected.split()


@pytest.mark.parametrize(("written", "roles", "expected"), FRAMES, ids=range(len(FRAMES)))
def test_semantic_roles_come_first(written, roles, expected):
    frames = [Frame(verb, tuple(Span(a, b + 1, label) for a, b, label in own)) for verb, own in roles.items()]
    parse = parsed(written, "ltp", frames=frames)
    assert triples(parse) == expected.split()
    assert {block.rule for block in extract_events(parse) if block.object} == {"semantic_roles"}


@pytest.mark.parametrize(
    ("written", "keys"),
    [
        ("这家/DT/det/1 公司/NN/s/3 已/AD/advmod/3 收购/VV/ROOT/3 了/AS/asp/3 工厂/NN/o/3", "公司 收购 工厂"),
        ("公司/NN/s/2 没有/AD/neg/2 收购/VV/ROOT/2 工厂/NN/o/2", "公司 没有收购 工厂"),
        ("双方/PN/s/2 未能/AD/advmod/2 达成/VV/ROOT/2 协议/NN/o/2", "双方 未能达成 协议"),
        ("公司/NN/s/2 不断/AD/advmod/2 收购/VV/ROOT/2 工厂/NN/o/2", "公司 收购 工厂"),
        ("银行/NN/s/1 拒绝/VV/ROOT/1 发放/VV/ccomp/1 贷款/NN/o/2", "银行 拒绝发放 贷款"),
        ("他/PN/s/1 听/VV/ROOT/1 不/AD/dep/1 懂/VV/dep/1 英语/NN/o/1", "他 不听 英语"),
    ],
)
def test_keys(written, keys):
    *_, block = extract_events(parsed(written))
    assert [block.subject.key, block.predicate.key, block.object.key] == keys.split()


def test_long_lists_give_few_blocks():
    names = [f"名{i}/NR/conj/{i + 1}" for i in range(299)] + ["名/NR/s/300", "参观/VV/ROOT/300"]
    names += ["城/NR/o/300"] + [f"城{i}/NR/conj/{301 + i}" for i in range(299)]
    assert 10 < len(list(extract(parsed(" ".join(names))))) < 30


@pytest.mark.parametrize("relation", ["conj", "ccomp", "dep", "acl"])
def test_deep_trees_do_not_overflow(relation):
    words = ["他/PN/s/1", "走/VV/ROOT/1"] + [f"走/VV/{relation}/{i}" for i in range(1, 1100)]
    assert len(list(extract(parsed(" ".join(words))))) <= len(words)


@pytest.mark.parametrize("scheme", ["spacy-zh", "ltp"])
def test_random_trees_give_well_formed_blocks(scheme):
    vocabulary = [*"他书的把被由不是为让说给和在上了、，“”《》(5.", "没有", "可能", "禁止", "否认", "什么", "收购"]
    vocabulary += ["遭", "遭工会", "周遭", "本", "公司于", "工会所", "所", "昨天", "医院", "发生", "据", "）"]
    tags, labels = list(TAGS), list(RELATIONS)
    if scheme == "spacy-zh":
        tags = ["VV", "VV", "VV", "VC", "VE", "VA", "NN", "NN", "NR", "NT", "P", "LC", "AD", "CD", "CC", "DEC", "LB"]
        tags += ["BA"]
        labels = [*SHORT, "conj", "ccomp", "acl", "cop", "case", "dep", "cc", "neg", "aux:ba", "auxpass", "nmod:tmod"]
    pick = random.Random(0)
    for _ in range(3000):
        size = pick.randint(1, 14)
        arcs = single_tree(pick.choices(range(size), k=size), pick.choices(labels, k=size))
        items = [
            f"{pick.choice(vocabulary)}/{pick.choice(tags)}/{label}/{head}/{pick.choice(['X', 'X', 'PROPN'])}"
            for head, label in arcs
        ]
        spans = tuple(Span(*sorted(pick.sample(range(size + 1), 2)), label) for label in ("A0", "A1", "A2", "ORG"))
        frames = [Frame(verb, spans) for verb in range(0, size if scheme == "ltp" else 0, 2)]
        parse = parsed(" ".join(items), scheme, frames=frames, entities=[(spans[3].start, spans[3].stop, "ORG")])
        for block in extract(parse):
            assert block.subject or block.object
            for element in filter(None, (block.subject, block.predicate, block.object)):
                assert element.text == element.text.strip("，、") != "", items
                assert element.head in element.tokens, items
                assert set(element.tokens) <= set(parse.tokens)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("公司没有收购这家工厂。", "公司|没有收购|这家工厂"),
        ("這家公司沒有收購工廠。", "這家公司|沒有收購|工廠"),
        ("小偷被警察抓住了。", "警察|抓住了|小偷"),
        ("他把窗户打破了。", "他|打破了|窗户"),
        ("老师让学生写作业。", "老师|让|学生 学生|写|作业"),
        ("张三打开电脑，写了一封信。", "张三|打开|电脑 张三|写了|一封信"),
    ],
)
def test_through_spacy(text, expected):
    [parse] = Parser("zh", "spacy").parse(text).sentences
    assert triples(parse) == expected.split()
