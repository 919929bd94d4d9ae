"""The Chinese event rules. Each rule takes a clause and gives its triples, or none if the clause is not of its kind."""

from collections.abc import Callable, Iterator

from segcl_core.events.chinese.clauses import Clause, Triple, pairs, read_clause, with_object
from segcl_core.events.chinese.lexicon import PREVENTIVES
from segcl_core.events.chinese.ltp_roles import role_phrases
from segcl_core.events.chinese.phrases import Phrase, noun_phrases, phrase, shortened, whole_phrase
from segcl_core.events.chinese.predicates import denies, governor, negator, predicate_words
from segcl_core.events.chinese.subjects import Source, described_noun, pivot_of
from segcl_core.events.chinese.words import Word, in_order, length

LONGEST_REPORT = 24  # characters


def negated_pivot(clause: Clause) -> Iterator[Triple]:
    """政府禁止企业排放废水。 → (政府, 禁止企业排放, 废水), and never (企业, 排放, 废水)"""
    second = clause.chain[-1]
    second = (
        second.head if second.relation == "conj" and second.head and second.head.section == second.section else second
    )
    shared = pivot_of(second)
    if not shared or not second.head:
        return
    first = read_clause(second.head)
    negation = negator(first.verb, first.words) + (first.verb.lemma if first.verb.lemma in PREVENTIVES else "")
    if negation:
        words = in_order([*first.words, *whole_phrase(shared).core(), *clause.words])
        predicate = Phrase(clause.verb, tuple(words), negation + clause.verb.lemma)
        yield from pairs(first.subjects or ([] if clause.objects else first.objects), predicate, clause.objects)


def semantic_roles(clause: Clause) -> Iterator[Triple]:
    """[A0 汤姆] 去拿 [A1 外衣] → (汤姆, 去拿, 外衣). Only LTP gives roles."""
    agents, themes, goals = (role_phrases(clause.verb, clause.roles, label) for label in ("A0", "A1", "A2"))
    if not agents or not themes:
        return
    if themes[0].head.index < clause.verb.index and clause.objects and clause.children("aux:ba", "auxpass"):
        return  # 把球传给队友: the theme cannot follow this verb
    predicate = clause.predicate(without=clause.children("auxpass"))
    yield from pairs(agents, predicate, themes)
    if goals and goals[0].head.index < themes[0].head.index:
        themes, goals = goals, themes
    if goals:
        yield from pairs(agents[:1], with_object(predicate, themes[0]), goals)


def de_clause(clause: Clause) -> Iterator[Triple]:
    """生产鲍鱼的公司 → (公司, 生产, 鲍鱼); 双方签署的协议 → (双方, 签署, 协议)"""
    noun = described_noun(clause.chain[-1])
    if not noun or noun.is_punctuation or clause.verb.before("moved"):
        return
    de = max(word.index for word in clause.chain[-1].after() if word.lemma == "的")
    words = noun.subtree(lambda word: word.relation not in ("conj", "cc"))
    described = [phrase(noun, shortened(noun, [word for word in words if de < word.index <= noun.index]))]
    agents = noun_phrases(*clause.children("agent"))
    if agents and not clause.objects:
        yield from pairs(agents, clause.predicate(without=clause.children("auxpass")), described)
    elif bool(clause.subjects) != bool(clause.objects):
        yield from pairs(clause.subjects or described, clause.predicate(), clause.objects or described)


def ba_construction(clause: Clause) -> Iterator[Triple]:
    """法院把账户冻结了。 → (法院, 冻结了, 账户); 他把球传给队友。 → (他, 把球传给, 队友), (球, 传给, 队友)"""
    heads = clause.verb.before("moved")
    if not (moved := noun_phrases(*heads)):
        return
    if not clause.objects:
        yield from pairs(clause.subjects, clause.predicate(), moved)
        return
    predicate = clause.predicate(*clause.verb.before("aux:ba"), *whole_phrase(heads[0]).core())
    yield from pairs(clause.subjects, predicate, clause.objects)
    is_plain = clause.words[0] is clause.verb  # 想 or 没有 is said of the subject alone
    if is_plain and clause.verb.token.pos != "ADP":
        yield from pairs(moved, clause.predicate(), clause.objects)


def bei_passive(clause: Clause) -> Iterator[Triple]:
    """账户被法院冻结。 → (法院, 冻结, 账户); 他被选为主席。 → (他, 被选为, 主席)

    With both an agent and an object, a second triple names the agent: 他被警方拘留十天 → (警方, 拘留十天, 他)
    """
    markers, agents = clause.children("auxpass"), clause.children("agent")
    if not markers:
        return
    if agents and not clause.objects and all(agent.head is clause.verb for agent in agents):
        yield from pairs(noun_phrases(*agents), clause.predicate(without=markers), clause.subjects)
    else:
        agent = whole_phrase(agents[0]).core() if agents else ()
        yield from pairs(clause.subjects, clause.predicate(*agent), clause.objects)
        if agents and agents[0].head is clause.verb and clause.objects:
            active = with_object(clause.predicate(without=markers), clause.objects[0])
            yield from pairs(noun_phrases(*agents), active, clause.subjects)


def reported_speech(clause: Clause) -> Iterator[Triple]:
    """他认为价格太高。 → (他, 认为, 价格太高). A long report is not used as an object: (他, 认为, —)"""
    reports = clause.verb.after("ccomp")
    if reports and governor(reports[0]):  # 拒绝 in 拒绝发放
        return
    if reports and not clause.objects and clause.verb.tag != "VC":
        yield from pairs(clause.subjects, clause.predicate(), _short_clause(reports[0], clause.verb))


def copula(clause: Clause) -> Iterator[Triple]:
    """价格不是唯一的条件。 → (价格, 不是, 唯一的条件)"""
    if clause.verb.tag == "VC":
        clauses = [found for verb in clause.verb.after("ccomp")[:1] for found in _short_clause(verb, clause.verb)]
        yield from pairs(clause.subjects, clause.predicate(), clause.objects or clauses)


def double_object(clause: Clause) -> Iterator[Triple]:
    """他们给了我一条命。 → (他们, 给了, 我), (他们, 给了我, 一条命)"""
    heads = [head for head in clause.verb.after("dobj") if head.section == clause.verb.section]
    if len(heads) > 1 and clause.objects and (second := noun_phrases(heads[1])):
        yield from clause.triples()
        yield from pairs(clause.subjects[:1], with_object(clause.predicate(), clause.objects[0]), second)


def plain(holds: Callable[[Clause], object]) -> Callable[[Clause], Iterator[Triple]]:
    """A rule that only gives a name to the clause's own triples. docs/rules.md has an example of each."""
    return lambda clause: clause.triples() if holds(clause) else iter(())


def _short_clause(verb: Word, above: Word) -> list[Phrase]:
    """A clause as an object, if it is short. A denied clause gets no separate blocks, so it is used at any length."""
    words = [word for word in verb.subtree() if word.index > above.index and not word.is_punctuation]
    if verb.is_punctuation:
        return []
    if denies(above):
        words = shortened(verb, words)
    elif length(words) > LONGEST_REPORT or words[0].section != words[-1].section:
        return []
    return [phrase(verb, words, negator(verb, predicate_words(verb)) + verb.lemma)]


CLAUSE_RULES = {
    "negated_pivot": negated_pivot,
    "semantic_roles": semantic_roles,
    "de_clause": de_clause,
    "ba_construction": ba_construction,
    "bei_passive": bei_passive,
    "reported_speech": reported_speech,
    "copula": copula,
    "double_object": double_object,
    "pivot": plain(lambda clause: clause.source is Source.PIVOT),
    "verb_chain": plain(lambda clause: len(clause.chain) > 1),
    "serial_verb": plain(lambda clause: clause.source is Source.SAME_CLAUSE),
    "dropped_subject": plain(lambda clause: clause.source is Source.OTHER_CLAUSE),
    "resultative": plain(lambda clause: clause.verb.after("advmod:rcomp")),
    "coordination": plain(lambda clause: len(clause.subjects) > 1 or len(clause.objects) > 1),
    "plain_clause": Clause.triples,
}
"""The rules are tried in this order. The first rule that gives a triple makes the clause's blocks."""
