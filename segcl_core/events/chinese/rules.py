"""The rules. Each takes a clause and gives its triples, or none if the clause is not of its kind."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from segcl_core.events.chinese.clauses import Clause
from segcl_core.events.chinese.lexicon import GOAL_MARKERS, SPEECH_VERBS, VAGUE_TIMES
from segcl_core.events.chinese.phrases import Phrase, bare, noun_phrases, phrase, whole_phrase
from segcl_core.events.chinese.predicates import negator, predicate_words, verb_group
from segcl_core.events.chinese.subjects import Source, described_noun
from segcl_core.events.chinese.words import Word, length

Triple = tuple[Phrase | None, Phrase, Phrase | None]
LONGEST_REPORT = 24  # characters
MOST_PAIRS = 6


def pairs(subjects: Sequence[Phrase], predicate: Phrase, objects: Sequence[Phrase]) -> Iterator[Triple]:
    """Each subject with each object. Where both lists are long, each goes with the first of the other."""
    for row, subject in enumerate(subjects or [None]):
        for column, target in enumerate(objects or [None]):
            if (subject or target) and (row == 0 or column == 0 or len(subjects) * len(objects) <= MOST_PAIRS):
                yield subject, predicate, target


def plain_clause(clause: Clause) -> Iterator[Triple]:
    """公司没有收购工厂。 → (公司, 没有收购, 工厂)"""
    yield from pairs(clause.subjects, clause.predicate(), clause.objects)


def de_clause(clause: Clause) -> Iterator[Triple]:
    """生产鲍鱼的公司 → (公司, 生产, 鲍鱼); 双方签署的协议 → (双方, 签署, 协议)"""
    noun = described_noun(clause.verb)
    if not noun or bool(clause.subjects) == bool(clause.objects):
        return
    end = max(word.index for word in clause.verb.after() if word.lemma == "的")
    words = [word for word in noun.subtree() if end < word.index <= noun.index and word.relation != "conj"]
    described = phrase(noun, words)
    if described:
        yield from pairs(clause.subjects or [described], clause.predicate(), clause.objects or [described])


def ba_construction(clause: Clause) -> Iterator[Triple]:
    """法院把账户冻结了。 → (法院, 冻结了, 账户); 他把球传给队友。 → (他, 把球传给, 队友), (球, 传给, 队友)"""
    moved = [found for noun in clause.verb.before("moved") for found in noun_phrases(noun)]
    if not moved:
        return
    if not clause.objects:
        yield from pairs(clause.subjects, clause.predicate(), moved)
        return
    if clause.subjects:
        predicate = clause.predicate(*clause.verb.before("aux:ba"), *bare(moved[0]))
        yield from pairs(clause.subjects, predicate, clause.objects)
    yield from pairs(moved, clause.predicate(), clause.objects)


def bei_passive(clause: Clause) -> Iterator[Triple]:
    """账户被法院冻结。 → (法院, 冻结, 账户); 他被选为主席。 → (他, 被选为, 主席)"""
    markers = clause.children("auxpass")
    if not markers:
        return
    agents = [found for noun in clause.children("agent") for found in noun_phrases(noun)]
    if agents and not clause.objects and len(clause.chain) == 1:
        yield from pairs(agents, clause.predicate(without=markers), clause.subjects)
    else:
        yield from pairs(clause.subjects, clause.predicate(*(bare(agents[0]) if agents else ())), clause.objects)


def pivot(clause: Clause) -> Iterator[Triple]:
    """他叫汤姆拿外衣。 → (汤姆, 拿, 外衣), beside (他, 叫, 汤姆)"""
    if clause.source is Source.PIVOT:
        yield from plain_clause(clause)


def reported_speech(clause: Clause) -> Iterator[Triple]:
    """他认为价格太高。 → (他, 认为, 价格太高). A long report is left to its own blocks: (他, 认为, —)"""
    reports = clause.verb.after("ccomp")
    if not reports or clause.objects:
        return
    verb = reports[0]
    words = [word for word in verb.subtree() if word.index > clause.verb.index]
    report = phrase(verb, words, negator(verb, predicate_words(verb)) + verb.lemma)
    is_short = report and length(report.words) <= LONGEST_REPORT and report.words[0].stretch == report.words[-1].stretch
    yield from pairs(clause.subjects, clause.predicate(), [report] if report and is_short else [])


def copula(clause: Clause) -> Iterator[Triple]:
    """价格不是唯一的条件。 → (价格, 不是, 唯一的条件)"""
    if clause.verb.tag == "VC":
        yield from plain_clause(clause)


def verb_chain(clause: Clause) -> Iterator[Triple]:
    """专利局拒绝授予专利。 → (专利局, 拒绝授予, 专利)"""
    if len(clause.chain) > 1:
        yield from plain_clause(clause)


def serial_verb(clause: Clause) -> Iterator[Triple]:
    """他前往合肥拜访客户。 → (他, 拜访, 客户), beside (他, 前往, 合肥)"""
    if clause.source is Source.SAME_CLAUSE:
        yield from plain_clause(clause)


def dropped_subject(clause: Clause) -> Iterator[Triple]:
    """台风摧毁了房屋，切断了供电。 → (台风, 切断了, 供电)"""
    if clause.source is Source.OTHER_CLAUSE:
        yield from plain_clause(clause)


def resultative(clause: Clause) -> Iterator[Triple]:
    """台风减弱为热带风暴。 → (台风, 减弱为, 热带风暴)"""
    if clause.verb.after("advmod:rcomp"):
        yield from plain_clause(clause)


def coordination(clause: Clause) -> Iterator[Triple]:
    """公司生产电池和电机。 → (公司, 生产, 电池), (公司, 生产, 电机)"""
    if len(clause.subjects) > 1 or len(clause.objects) > 1:
        yield from plain_clause(clause)


def prepositional_object(clause: Clause, core: Triple) -> Iterator[Triple]:
    """公司向银行申请贷款。 → (公司, 申请贷款, 向银行)"""
    for noun in clause.children("nmod:prep", "advmod:loc", "advcl:loc"):
        if noun.children("case") and not any(found.head is noun for found in clause.objects):
            yield from _extended(core, [found for found in noun_phrases(noun) if length(found.words) <= 24])


def time_phrase(clause: Clause, core: Triple) -> Iterator[Triple]:
    """1972年，他发现了新元素。 → (他, 发现了新元素, 1972年)"""
    for noun in clause.children("nmod:tmod"):
        if noun.lemma not in VAGUE_TIMES:
            yield from _extended(core, noun_phrases(noun))


def _extended(core: Triple, additions: list[Phrase]) -> Iterator[Triple]:
    """The core's object moves into the predicate, to make room for a further phrase."""
    subject, predicate, target = core
    if target and (target.head.is_verb or length(bare(target)) > 12):
        return
    longer = replace(predicate, words=(*predicate.words, *(bare(target) if target else ())))
    for addition in additions:
        yield subject, longer, addition


CORE_RULES = (
    de_clause,
    ba_construction,
    bei_passive,
    reported_speech,
    pivot,
    copula,
    verb_chain,
    serial_verb,
    dropped_subject,
    resultative,
    coordination,
    plain_clause,
)
"""The first of these that gives a triple speaks for the clause."""

FURTHER_RULES = (prepositional_object, time_phrase)
