"""Put the right word at the head of each clause, repairing the mistakes that parsers make most often."""

from segcl_core.events.chinese.lexicon import (
    ACCORDING,
    ACCUSING,
    BEFORE_VERB,
    COPULAS,
    EVENT_NOUNS,
    MODAL_NOUNS,
    NEGATORS,
    NOUN_LIKE_VERBS,
    PLANS,
    POTENTIAL_COMPLEMENTS,
    SPEECH_VERBS,
)
from segcl_core.events.chinese.voice import repair_voice
from segcl_core.events.chinese.words import CLAUSE_PARTS, NOUN_MODIFIERS, NOUN_TAGS, SUBJECTS, Word, is_party
from segcl_core.parsing.document import Span

NAME_LABELS = frozenset({"PERSON", "ORG", "GPE", "LOC", "FAC"})
CLAUSE_RELATIONS = ("ROOT", "conj", "ccomp")
VERB_SIGNS = ("nmod:prep", "neg", "aux:modal", "aux:asp", "aux:ba", "auxpass")
LONGEST_TITLE = 30  # words


def repair_verbs(words: list[Word], entities: tuple[Span, ...]) -> None:
    for entity in entities:
        if entity.label in NAME_LABELS:
            join_name(words[entity.start : entity.stop])
    repair_voice(words)
    for repair in (
        join_title,
        demote_name,
        raise_copula,
        find_verb,
        find_verb_among_nouns,
        raise_verb_above_object,
        retag,
        join_modal,
        join_potential,
    ):
        for word in words:
            repair(word)


def join_name(name: list[Word]) -> None:
    """A word inside a name is not a verb: 建设 in 中国建设银行."""
    for word in name:
        if word.is_verb and all(child in name or child.is_punctuation for child in word.dependents):
            word.tag = "NR"
            if name[-1].head is word:
                name[-1].replace(word, "compound:nn")


def join_title(opener: Word) -> None:
    """A title is one name, whatever its words: 《让子弹飞》."""
    following = opener.sentence[opener.index + 1 : opener.index + LONGEST_TITLE] if opener.lemma == "《" else []
    title = following[: next((place for place, word in enumerate(following) if word.lemma == "》"), 0)]
    if not title:
        return
    top = min(title, key=lambda word: len(list(word.ancestors())))
    for word in title:
        word.tag = "NR"
        if word is not top:
            word.attach(top, "compound:nn")


def demote_name(name: Word) -> None:
    """A name that was parsed as a verb goes with the noun after it, and the next verb takes its place."""
    if not name.is_verb or name.token.pos != "PROPN":
        return
    name.tag = "NR"
    noun = next(iter(name.after("dobj")), name)
    if noun is not name:
        noun.replace(name, "compound:nn")
        for child in name.children():
            if child.relation not in NOUN_MODIFIERS:
                child.attach(noun, child.relation)
    verb = noun.next_verb()
    if verb is None or noun.relation not in (*CLAUSE_RELATIONS, "dep"):
        return
    if noun in verb.ancestors():
        verb.replace(noun, "nsubj")
        for child in noun.children():
            if child.index > noun.index or child.section != noun.section:
                child.attach(verb, child.relation)
    else:
        noun.attach(verb, "nsubj")
    for child in noun.before("nsubjpass", "auxpass"):
        child.attach(verb, child.relation)


def raise_copula(copula: Word) -> None:
    """spaCy makes 是 depend on its complement. The rules need 是 at the head of its clause, like any verb."""
    complement = copula.head
    if copula.lemma in COPULAS and complement and complement.relation == "nsubj" and complement.index < copula.index:
        complement = complement.head
    if not complement or copula.index > complement.index:
        return
    fits = complement.tag in NOUN_TAGS or (complement.tag == "VV" and copula.lemma in NEGATORS)  # 不是所有人都来了
    if copula.relation != "cop" and not (copula.lemma in COPULAS and fits):
        return
    if copula.relation == "case" or copula.children(*SUBJECTS, "dobj", "ccomp"):
        return
    is_clause = complement.tag in ("VV", "VE")
    if is_clause and not any(subject.index > copula.index for subject in complement.before(*SUBJECTS)):
        return  # 他是昨天来的: 是 only adds emphasis
    copula.tag = "VC"
    copula.replace(complement, "ccomp" if is_clause else "dobj")
    for child in complement.children():
        is_next_clause = child.section > complement.section and (child.is_verb or child.children("cop"))
        if child.index < copula.index or (is_next_clause and not is_clause):
            child.attach(copula, child.relation)


def find_verb(word: Word) -> None:
    """If a clause has no verb, retag the word that has the dependents of a verb: 对商品 加征 关税."""
    if word.tag not in ("NN", "P") or not word.children(*VERB_SIGNS) or word.has_de:
        return
    is_clause_head = word.relation in CLAUSE_RELATIONS
    is_below_head = word.relation == "compound:nn" and word.head is not None and word.head.relation in CLAUSE_RELATIONS
    if (is_clause_head or is_below_head) and not any(w.is_verb and w.section == word.section for w in word.sentence):
        word.tag = "VV"


def find_verb_among_nouns(word: Word) -> None:
    """Between two parties, a word such as 指控 is a verb. So is any word in a sentence that would have none."""
    before, after = word.previous, word.next
    if word.tag != "NN" or word.relation != "compound:nn" or not before or not after or len(word.lemma) != 2:
        return
    is_between = word.lemma in NOUN_LIKE_VERBS or (is_party(before) and not is_party(word))
    if not is_between or not word.head or word.head.lemma in EVENT_NOUNS:
        return
    has_only_nouns = all(other.tag in NOUN_TAGS or other.is_punctuation for other in word.sentence)
    is_verbless = has_only_nouns and word.head.head is None
    if is_verbless and (word.sentence[-1].lemma == "。" or word.lemma in NOUN_LIKE_VERBS):
        word.tag = "VV"
    elif (
        (word.lemma in ACCUSING or (word.lemma in BEFORE_VERB and is_party(word.head)))
        and is_party(before)
        and after.is_nominal
        and (second := word.head.head)
        and word.head.relation == "nsubj"
    ):
        word.tag = "VV"
        word.replace(second, "ccomp")
        before.attach(word, "nsubj")


def raise_verb_above_object(noun: Word) -> None:
    """If a noun heads a clause, its verb was parsed as a modifier: 收购 under 电池厂 in 公司收购电池厂."""
    if noun.tag not in NOUN_TAGS or noun.relation not in CLAUSE_RELATIONS:
        return
    if (noun.tag != "NR" and noun.children("dobj", "aux:asp")) or (noun.head and not noun.head.is_verb):
        return
    for word in reversed(noun.subtree(lambda child: child.index < noun.index)):
        if word.tag == "VV" and word.section == noun.section and not word.has_de:
            word.replace(noun, "dobj")
            for child in noun.children():
                if child.index < word.index or child.section > noun.section:
                    child.attach(word, child.relation)
            return


def retag(word: Word) -> None:
    """Only a verb takes an object or an aspect marker, and a bare verb as an object is a noun: 申请 贷款, 依据 规划."""
    is_cited = word.lemma in PLANS and word.previous is not None and word.previous.lemma in ACCORDING
    if word.tag in ("NN", "P") and word.relation in CLAUSE_RELATIONS and word.after("dobj", "aux:asp"):
        word.tag = "VV"
    elif word.tag == "VV" and (is_cited or (word.relation in ("dobj", *SUBJECTS) and not word.children(*CLAUSE_PARTS))):
        word.tag = "NN"


def join_modal(have: Word) -> None:
    """有可能 and 没有权利 are modals of the next verb, not clauses."""
    noun = have.next
    if have.tag != "VE" or not noun or noun.lemma not in MODAL_NOUNS or not (verb := noun.next_verb()):
        return
    if verb.has_de or have not in verb.ancestors():
        return
    verb.replace(have, "aux:modal")
    for child in have.children():
        child.attach(verb, child.relation)
    noun.attach(have, "aux:modal")


def join_potential(verb: Word) -> None:
    """The complement after 不 is part of the verb: 听不懂, 找不到."""
    negation, complement = verb.next, verb.next and verb.next.next
    if verb.tag != "VV" or not negation or negation.lemma != "不" or not complement or len(complement.lemma) > 2:
        return
    is_complement = complement.relation in ("dep", "advmod:rcomp") or complement.lemma in POTENTIAL_COMPLEMENTS
    if is_complement and complement.head is verb and verb.lemma not in SPEECH_VERBS - {"说"}:
        negation.attach(verb, "neg")
        complement.relation = "advmod:rcomp"
        for child in complement.after():
            child.attach(verb, child.relation)
