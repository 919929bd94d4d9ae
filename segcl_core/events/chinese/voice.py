"""Repair 被, 遭 and 把 sentences, so that the rules find who did what to whom."""

from itertools import takewhile

from segcl_core.events.chinese.lexicon import MEANS_VERBS, NOT_ACTIONS, NOT_AGENTS, SUFFERING_VERBS
from segcl_core.events.chinese.words import NOUN_TAGS, SUBJECTS, Word

_AFTER_VERB = ("AS", "SP")  # the tags of 了
_CLAUSE_ENDS = ("后", "之后", "以后", "时", "而", "并")


def repair_voice(words: list[Word]) -> None:
    for repair in (
        jiang_as_ba,
        bei_in_modifier,
        verb_after_marker,
        suffering_as_passive,
        literary_passive,
        clear_marker,
    ):
        for word in words:
            repair(word)


def suffering_as_passive(marker: Word) -> None:
    """Example: 工厂遭到黑客(的)攻击 is read as 工厂被黑客攻击. Without an agent (遭到攻击), 遭到 stays the verb."""
    if marker.lemma not in SUFFERING_VERBS or marker.has_de:
        return
    rest = list(takewhile(lambda word: word.lemma not in _CLAUSE_ENDS, _rest_of_section(marker)))
    verbs = [word for word in rest[1:] if word.lemma == "影响" or (word.tag == "VV" and not word.has_de)]
    action = next((verb for verb in verbs if verb.lemma not in MEANS_VERBS), rest[-1] if rest else marker)
    before = [word for word in rest if word.index < min([action, *verbs], key=lambda verb: verb.index).index]
    agents = [word for word in before if word.tag in NOUN_TAGS and word.lemma not in NOT_AGENTS]
    if not agents or action.tag not in ("NN", "VV") or action.lemma in NOT_ACTIONS:
        return
    if any(word.tag in ("VC", "VE", "CC") for word in before):
        return
    _make_clause(marker, action, [word for word in before if word.index <= agents[-1].index])
    for word in marker.sentence[marker.index + 1 : action.index]:
        if word.tag in _AFTER_VERB or word.index > agents[-1].index:
            word.attach(action, "advmod" if word.tag in ("AD", "JJ", "VA") else "mark")


def literary_passive(marker: Word) -> None:
    """Example: 公司为黑客所攻击 is read as 公司被黑客攻击. So is the spoken 公司叫黑客给攻击了."""
    second = {"为": "所", "叫": "给", "让": "给"}.get(marker.lemma)
    rest = _rest_of_section(marker) if second else []
    if len(rest) > 2 and rest[-2].lemma == second and rest[-1].is_verb and all(w.is_nominal for w in rest[:-2]):
        _make_clause(marker, rest[-1], rest[:-2])
        rest[-2].attach(rest[-1], "mark")


def jiang_as_ba(marker: Word) -> None:
    """将 before a noun and a final verb means 把, not "will". Example: 学校将教授开除."""
    if marker.lemma != "将" or marker.tag != "AD" or not marker.head or not marker.head.before(*SUBJECTS):
        return
    *nouns, verb = _rest_of_section(marker) or [marker]
    if nouns and verb is marker.head and all(word.tag in ("NN", "NR") for word in nouns):
        marker.tag = "BA"
        _make_clause(marker, verb, nouns)


def bei_in_modifier(marker: Word) -> None:
    """In 被公司解雇的员工起诉了经理, 被 belongs to 解雇, since 起诉 has its object and no subject before 被."""
    main, own = marker.head, marker.next_verb() if marker.tag == "LB" and marker is marker.clause[0] else None
    if main and own and own.has_de and own.before(*SUBJECTS) and not own.after("dobj") and main.after("dobj"):
        marker.attach(own, "auxpass")


def verb_after_marker(marker: Word) -> None:
    """A noun and then a verb must follow 把 and a long 被. Example: 被张伟解雇, with 张伟 tagged as the verb."""
    if marker.tag not in ("LB", "BA"):
        return
    rest = _rest_of_section(marker)
    if len(rest) < 2:
        return
    verbs = [word for word in rest if word.is_verb]
    is_noun_missing = len(rest) == 2 and rest[0].is_verb
    if is_noun_missing or (not verbs and rest[-1].tag == "NN"):
        _make_clause(marker, rest[-1], rest[:-1])


def clear_marker(marker: Word) -> None:
    """被 and 把 have no dependents. Example: the subject of 他在法庭上被处罚, attached to 被, moves to 处罚."""
    if marker.relation in ("auxpass", "aux:ba") and (noun := marker.head) and noun.is_nominal and noun.head:
        for child in noun.before(*SUBJECTS):  # the subject and the marker were attached to the agent
            if child.index < marker.index and noun.head.is_verb:
                child.attach(noun.head, child.relation)
    if marker.relation in ("auxpass", "aux:ba") and marker.head:
        for child in marker.children(*SUBJECTS, "nmod:prep", "nmod:tmod", "advmod:loc"):
            child.attach(marker.head, child.relation)


def _rest_of_section(marker: Word) -> list[Word]:
    """The words from `marker` to the next comma, without 了 and punctuation."""
    return [word for word in marker.later if not word.is_punctuation and word.tag not in _AFTER_VERB]


def _make_clause(marker: Word, verb: Word, noun: list[Word]) -> None:
    """Make `verb` the head of the words from `marker` on, with `noun` as its agent or, after 把, its object."""
    span = marker.sentence[marker.index : verb.index + 1]
    top = min(span, key=lambda word: len(list(word.ancestors())))
    if top is not verb:
        verb.replace(top, "dep")
    verb.tag = "VV"
    for word in span[:-1]:
        for child in word.children():
            if child not in span:
                child.attach(verb, child.relation)
    head = noun[-1]
    head.tag = head.tag if head.tag in NOUN_TAGS else "NN"
    is_ba = marker.tag == "BA"
    marker.tag = "BA" if is_ba else "LB"
    marker.attach(verb, "aux:ba" if is_ba else "auxpass")
    head.attach(verb, "moved" if is_ba else "compound:vc" if head.lemma in NOT_AGENTS else "agent")
    for word in noun[:-1]:
        if word.head not in noun:
            word.attach(head, "compound:nn")
