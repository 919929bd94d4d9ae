"""Give each verb its subject and objects, where the parser has mislabelled or misplaced them.

Three relations are added to spaCy's: `moved`, the noun after 把; `agent`, the noun after 被 or 由; and
`fronted`, an object that stands before its verb.
"""

from itertools import pairwise

from segcl_core.events.chinese.lexicon import (
    GIVING_VERBS,
    LEARNING,
    NOT_AGENTS,
    PIVOT_VERBS,
    QUESTION_WORDS,
    SPEECH_VERBS,
    TELLING,
)
from segcl_core.events.chinese.words import CLAUSE_PARTS, NOUN_MODIFIERS, NOUN_TAGS, SUBJECTS, Word, in_order, is_party


def repair_arguments(words: list[Word], dates: list[list[Word]]) -> None:
    for date in dates:
        if "".join(word.lemma for word in date).startswith(("北京时间", "当地时间")):  # parsed as a place and a noun
            for word in date[:2]:
                word.tag = "NT"
    for repair in (
        find_listener,
        find_informant,
        move_to_next_verb,
        find_moved_object,
        find_agent,
        find_pivot,
        find_object,
        join_object,
        check_subjects,
        find_subject,
        find_mistagged_subject,
    ):
        for word in words:
            repair(word)
    for date in dates:
        detach_date(date)


def find_listener(verb: Word) -> None:
    """In 告诉记者公司已经破产, 记者 is told, and 公司 is the subject of what is told."""
    listener = verb.next
    if verb.lemma not in TELLING or not listener or not is_party(listener) or listener.relation != "compound:nn":
        return
    noun = listener.head
    if noun and noun.head is verb and (told := noun.next_verb()) and told.head is verb and not told.before(*SUBJECTS):
        listener.attach(verb, "dobj")
        noun.attach(told, "nsubj")
        told.relation = "ccomp"


def find_informant(verb: Word) -> None:
    """In 记者从警方获悉, the words from 从 on say where the news comes from. Those before it are the subject."""
    before = verb.earlier if verb.lemma in LEARNING else []
    marker = next((word for word in before[:-1] if word.lemma == "从"), None)
    if marker and (noun := before[-1]).is_nominal:
        noun.attach(verb, "nmod:prep")
        for word in before[before.index(marker) : -1]:
            word.attach(noun, "case" if word is marker else "compound:nn")
        for word in [word for word in before[: before.index(marker)] if word.tag in ("NN", "NR", "PN")][-1:]:
            word.attach(verb, "nsubj")


def move_to_next_verb(word: Word) -> None:
    """A subject, 把 or 被 whose head is not a verb belongs to the next verb."""
    if word.relation not in (*SUBJECTS, "aux:ba", "auxpass") or not word.head or word.head.is_verb:
        return
    verb = word.next_verb()
    if not verb or verb.has_de or verb.before(word.relation):
        return
    last = verb.previous
    word.attach(verb, word.relation)
    if word.relation not in SUBJECTS and last and last.tag in NOUN_TAGS and last.head is not verb:
        last.attach(verb, "dep")


def find_moved_object(marker: Word) -> None:
    """The noun between 把 and its verb is the verb's object, whatever its label."""
    if marker.relation == "aux:ba" and marker.head and not marker.head.children("moved"):
        _relabel_noun_after(marker, marker.head, "moved")


def find_agent(marker: Word) -> None:
    """The noun between 被 and its verb is the agent. So is the noun after 由, if the verb has no object."""
    head = marker.head
    if head and marker.relation == "auxpass" and not head.children("agent"):
        _relabel_noun_after(marker, head, "agent")
    elif head and marker.lemma == "由" and head.relation == "nmod:prep" and head.is_nominal:
        verb = head.head
        if verb and verb.index > head.index and not verb.after("dobj", "advmod:rcomp", "nmod:prep", "nmod:range"):
            head.relation = "agent"
            marker.attach(verb, "auxpass")
            for patient in verb.before("fronted"):
                patient.relation = "nsubjpass"


def find_pivot(verb: Word) -> None:
    """After 让 or 要求, the subject of the second verb is the object of the first. After 称 or 认为, it is not."""
    is_saying = verb.lemma in SPEECH_VERBS and verb.lemma not in PIVOT_VERBS | TELLING
    if not (is_saying or verb.lemma in PIVOT_VERBS) or not verb.is_verb:
        return
    for second in verb.after("ccomp", "conj"):
        if second.section != verb.section or not second.is_verb or verb.after("cc"):
            return
        if is_saying:
            _give_subject(verb, second)
        elif verb.after("dobj"):
            second.relation = second.relation if verb.lemma == "有" else "ccomp"
        elif second.relation == "ccomp" and (subjects := second.before("nsubj")):
            subjects[0].attach(verb, "dobj")


def _give_subject(saying: Word, said: Word) -> None:
    noun = next(iter(saying.after("dobj")), None)
    if noun and is_party(noun) and noun.index < said.index and said.tag == "VV" and not said.before(*SUBJECTS):
        noun.attach(said, "nsubj")
        said.relation = "ccomp"


def find_object(verb: Word) -> None:
    """A bare noun or amount after a verb is its object, whatever its label. So is the 批准 of 获得部门批准."""
    if not verb.is_verb or verb.tag == "VA":
        return
    if objects := verb.after("dobj"):
        action = objects[-1].next
        is_bare = action and action in verb.after("ccomp") and not action.children(*CLAUSE_PARTS, "ccomp", "dep")
        if action and is_bare and verb.lemma not in PIVOT_VERBS | SPEECH_VERBS:  # 获得 监管部门 批准
            action.tag, action.relation = "NN", "dobj"
            objects[-1].attach(action, "compound:nn")
        return
    for child in verb.after("dep", "nmod:range", "nmod:prep", "advmod:loc", "attr", "ccomp", "conj"):
        if child.is_nominal and child.section == verb.section and not child.before("case", *SUBJECTS):
            child.relation = "dobj"
            return


def join_object(verb: Word) -> None:
    """Unless the verb takes two objects, the nouns and numbers between it and its last one are a single phrase."""
    objects = [noun for noun in verb.after("dobj") if noun.section == verb.section]
    if not objects:
        return
    for part in reversed(verb.after("dobj", "dep", "advmod", "nummod", "nmod:range")):
        if part.index > objects[-1].index or part is objects[-1] or part.is_verb:
            continue
        is_second = part.relation == "dobj" and (verb.lemma in GIVING_VERBS or part.token.relation == "IOB")
        if not is_second and part.subtree()[-1].index + 1 == objects[-1].subtree()[0].index:
            part.attach(objects[-1], "compound:nn")


def check_subjects(verb: Word) -> None:
    """A date, a prepositional phrase or a second noun is seldom a subject, even if the parser says so."""
    for subject in verb.before(*SUBJECTS):
        if subject.preposition and verb.after("case"):  # 在 他 离开 后
            subject.preposition.attach(verb, "case")
        elif subject.preposition:
            subject.relation = "nmod:prep"
        elif subject.tag == "NT" and verb.tag != "VC":
            subject.relation = "nmod:tmod"
        else:
            for date in subject.before("conj"):
                if date.tag == "NT" != subject.tag:
                    date.attach(verb, "nmod:tmod")
    for first, second in pairwise(verb.before(*SUBJECTS)):
        if second.lemma in QUESTION_WORDS:  # 我什么都没做
            second.relation = "fronted"
        elif first.subtree()[-1].index + 1 == second.subtree()[0].index and first.section == second.section:
            first.attach(second, "compound:nn")


def find_subject(verb: Word) -> None:
    """A bare noun before a verb is its subject, even if it is labelled otherwise or joined to a date."""
    if not verb.is_verb or verb.before(*SUBJECTS):
        return
    nouns = verb.before("dep", "nmod:topic", *NOUN_MODIFIERS)
    nouns += [noun for date in verb.before("nmod:tmod") for noun in date.before(*NOUN_MODIFIERS)]
    for noun in reversed(nouns):
        if noun.tag in NOUN_TAGS and noun.tag != "NT" and not noun.children("case"):
            date = noun.head
            noun.attach(verb, "nsubj")
            for modifier in date.before(*NOUN_MODIFIERS) if date and date is not verb else []:
                if modifier.index < noun.index:
                    modifier.attach(noun, modifier.relation)
            return


def find_mistagged_subject(verb: Word) -> None:
    """A word for people before a verb is its subject, even if it is tagged as an adverb: 主队 in 主队击败了客队."""
    if not verb.is_verb or verb.head or verb.before(*SUBJECTS):
        return
    for word in verb.before("advmod", "compound:vc", "nmod:prep", "dep", "xcomp"):
        is_noun = word.tag in ("NN", "NR") and word.relation in ("compound:vc", "nmod:prep", "advmod")
        if (is_noun or is_party(word)) and word.section == verb.section and not word.children():
            word.tag, word.relation = "NN", "nsubj"
            return


def detach_date(date: list[Word]) -> None:
    """A date at either end of a subject says when the event happens: 6月12日工会起诉了公司, 公司上周末被起诉."""
    subject = next((word for word in (date[0], *date[0].ancestors()) if word.relation in SUBJECTS), None)
    verb = subject.head if subject else None
    if not subject or not verb or verb.tag == "VC":
        return
    words = in_order([*subject.subtree(), *date])
    rest = [word for word in words if word not in date]
    is_at_end = date in (words[: len(date)], words[-len(date) :])
    if not is_at_end or not rest or not all(word.tag in ("NN", "NR", "PN") for word in rest):
        return
    noun = rest[-1] if subject in date else subject
    noun.attach(verb, subject.relation)
    date[-1].attach(verb, "nmod:tmod")
    for word in date[:-1]:
        word.attach(date[-1], "compound:nn")
    for word in rest:
        if word.head in date:
            word.attach(noun, "compound:nn")


def _relabel_noun_after(marker: Word, verb: Word, relation: str) -> None:
    for child in reversed(verb.before("dep", "dobj", "nmod:topic", "compound:nn", *SUBJECTS)):
        if child.index > marker.index:
            child.relation = "compound:vc" if child.lemma in NOT_AGENTS and relation == "agent" else relation
            return
