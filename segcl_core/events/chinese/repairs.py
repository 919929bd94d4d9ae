"""Put a parse into the shape that the rules expect, and mend the mistakes that parsers make most often."""

from segcl_core.events.chinese.lexicon import COPULAS, NEGATORS, PIVOT_VERBS, SPEECH_VERBS
from segcl_core.events.chinese.words import NAME_LABELS, NOUN_TAGS, Word
from segcl_core.parsing.document import Span

CLAUSE_RELATIONS = ("ROOT", "conj", "ccomp")
SUBJECTS = ("nsubj", "nsubjpass", "nsubj:xsubj")
# What a clause has and a noun phrase has not.
CLAUSE_PARTS = (*SUBJECTS, "nmod:prep", "nmod:tmod", "nmod:topic", "advmod", "advmod:loc", "advcl:loc", "neg", "aux:modal")


def repair(words: list[Word], entities: tuple[Span, ...]) -> None:
    for entity in entities:
        if entity.label in NAME_LABELS:
            join_name(words[entity.start : entity.stop])
    for mend in (
        raise_copula,
        raise_buried_verb,
        retag_predicate,
        find_moved_object,
        find_agent,
        find_pivot,
        find_object,
        find_subject,
    ):
        for word in words:
            mend(word)


def join_name(name: list[Word]) -> None:
    """A word inside a name is no verb: 华 in 华能集团."""
    last = name[-1]
    for word in name:
        if word.is_verb and all(child in name or child.is_punctuation for child in word.dependents):
            word.tag = "NR"
            if last.head is word:
                last.replace(word, "compound:nn")


def raise_copula(copula: Word) -> None:
    """spaCy hangs 是 on its complement; the rules want it at the head of its clause, like any verb."""
    complement = copula.head
    if not complement or copula.index > complement.index:
        return
    if copula.relation != "cop" and not (copula.lemma in COPULAS and complement.tag in NOUN_TAGS):
        return
    if copula.relation == "case" or copula.children(*SUBJECTS, "dobj", "ccomp"):
        return
    is_clause = complement.tag in ("VV", "VE")
    if is_clause and not any(subject.index > copula.index for subject in complement.before(*SUBJECTS)):
        return  # 他是昨天来的: 是 only adds emphasis
    copula.tag = "VC"
    copula.replace(complement, "ccomp" if is_clause else "dobj")
    for child in complement.children():
        is_next_clause = child.stretch > complement.stretch and (child.is_verb or child.children("cop"))
        if child.index < copula.index or (is_next_clause and not is_clause):
            child.attach(copula, child.relation)


def raise_buried_verb(noun: Word) -> None:
    """A noun that heads a clause has swallowed its verb: 公司 收购 电池厂, with 收购 as a modifier of 电池厂."""
    if noun.tag not in NOUN_TAGS or noun.relation not in CLAUSE_RELATIONS or noun.children("dobj", "aux:asp"):
        return
    if noun.relation == "conj" and noun.head and not noun.head.is_verb:
        return
    for word in reversed(noun.subtree(lambda child: child.index < noun.index)):
        if word.tag == "VV" and word.stretch == noun.stretch and not _is_followed_by_de(word, noun):
            word.replace(noun, "dobj")
            for child in noun.children():
                if child.index < word.index or child.stretch > noun.stretch:
                    child.attach(word, child.relation)
            return


def retag_predicate(word: Word) -> None:
    """Only a verb takes an object or an aspect marker, and a bare verb as an object is a noun: 申请 贷款."""
    if word.tag in ("NN", "P") and word.relation in CLAUSE_RELATIONS and word.after("dobj", "aux:asp"):
        word.tag = "VV"
    elif word.tag == "VV" and word.relation in ("dobj", *SUBJECTS) and not word.children("dobj", "mark", *CLAUSE_PARTS):
        word.tag = "NN"


def find_moved_object(marker: Word) -> None:
    """The noun between 把 and its verb is the verb's object, whatever its label."""
    if marker.relation == "aux:ba" and marker.head and not marker.head.children("moved"):
        _relabel_noun_after(marker, marker.head, "moved")


def find_agent(marker: Word) -> None:
    """The noun between 被 and its verb is the agent, and the subject before 被 is the patient."""
    if marker.relation == "auxpass" and marker.head and not marker.head.children("agent"):
        _relabel_noun_after(marker, marker.head, "agent")


def find_pivot(verb: Word) -> None:
    """After 让 or 要求, the subject of the second verb is the object of the first."""
    if verb.lemma not in PIVOT_VERBS or not verb.is_verb:
        return
    for second in verb.after("ccomp", "conj"):
        if second.stretch != verb.stretch or not second.is_verb or verb.after("cc"):
            return
        if verb.after("dobj"):
            second.relation = "ccomp"
        elif second.relation == "ccomp" and (subjects := second.before("nsubj")):
            subjects[0].attach(verb, "dobj")


def find_object(verb: Word) -> None:
    """A bare noun or amount after a verb is its object, whatever its label."""
    if not verb.is_verb or verb.tag == "VA" or verb.after("dobj"):
        return
    for child in verb.after("dep", "nmod:range", "attr", "ccomp", "conj"):
        if child.is_nominal and child.stretch == verb.stretch and not child.children(*SUBJECTS):
            child.relation = "dobj"
            return


def find_subject(verb: Word) -> None:
    """A bare noun before a verb is its subject, whatever its label; a subject that is a date is not."""
    if not verb.is_verb:
        return
    for subject in verb.before("nsubj"):
        if subject.tag == "NT" and verb.tag != "VC":
            subject.relation = "nmod:tmod"
    if verb.before(*SUBJECTS):
        return
    for child in reversed(verb.before("dep", "nmod:topic", "compound:nn", "appos", "name", "nmod:assmod")):
        if child.tag in NOUN_TAGS and child.tag != "NT" and not child.children("case"):
            child.relation = "nsubj"
            return


def _relabel_noun_after(marker: Word, verb: Word, relation: str) -> None:
    for child in verb.before("dep", "dobj", "nmod:topic", "compound:nn", *SUBJECTS)[::-1]:
        if child.index > marker.index:
            child.relation = relation
            return


def _is_followed_by_de(word: Word, noun: Word) -> bool:
    return any(child.lemma == "的" for child in word.dependents)
