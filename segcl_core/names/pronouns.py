"""Find the entity that a third-person pronoun stands for. Where two entities fit equally well, choose neither."""

from collections.abc import Mapping, Sequence
from itertools import groupby

from segcl_core.events.chinese.lexicon import ORGANISATION_ENDINGS
from segcl_core.events.english.lexicon import ASKING_VERBS, IMPERSONAL_VERBS, SAYING_VERBS
from segcl_core.events.mentions import Entity
from segcl_core.names.chinese_names import is_foreign
from segcl_core.names.noun_phrases import MODIFIERS, SUBJECTS, NounPhrase
from segcl_core.parsing.document import Token

_REACH = 2  # sentences before the pronoun
_DEEPEST_PRONOUN = 12  # steps up the dependency tree to a verb whose subject counts
_OBJECTS = ("dobj", "dative", "pobj", "nmod:prep", "VOB", "POB", "IOB")


def is_possessive(pronoun: NounPhrase) -> bool:
    """Whether the pronoun is one such as "her" in "her plan". 他 before 的 is not, because 的 is a separate word."""
    token = pronoun.head
    if not pronoun.is_chinese:
        return token.relation == "poss" or token.text.lower() in ("his", "its", "their", "my", "our")
    following = pronoun.tree.tokens[token.index + 1 : token.index + 2]
    modifies = token.relation in (*MODIFIERS, "nmod:poss", "det") and token.head > token.index
    return modifies and following[0].pos == "NOUN"


def person_meant(pronoun: NounPhrase, earlier: Sequence[NounPhrase], genders: Mapping[Entity, str]) -> Entity | None:
    """Who "he" or "she" is: in the nearest sentence with a person who fits, the only such person or the subject."""
    people = _fitting_people(pronoun, earlier, genders)
    by_sentence = [list(group) for _, group in groupby(people, key=lambda phrase: phrase.sentence)]
    if not by_sentence:
        return None
    nearest = by_sentence[-1]
    if pronoun.quotation and not any(p.quotation == pronoun.quotation or p.tree is pronoun.tree for p in nearest):
        return None  # a quoted speaker does not refer to the reporter's earlier sentences
    if _only_comment(nearest, pronoun):
        return None
    is_in_passing = not any(phrase.is_subject or phrase.form == "pronoun" for phrase in nearest)
    if len(by_sentence) > 1 and (is_in_passing or _is_object(pronoun)):
        nearest = [phrase for phrase in by_sentence[-2] if phrase.is_subject] + nearest  # still the text's topic
        entity = _only(nearest)
    else:
        entity = _only(nearest) or _most_prominent(nearest, pronoun)
    is_listed = any(
        p.is_subject and p.form != "pronoun" and _is_in_list(p) and _is_after_verb(pronoun, p) for p in nearest
    )
    return entity if entity and entity.type == "PERSON" and not is_listed else None


def _is_object(pronoun: NounPhrase) -> bool:
    """Parsers make a subject of the "him" of "disliked him leaving"."""
    return pronoun.head.relation in _OBJECTS or pronoun.head.text == "him"


def _is_after_verb(pronoun: NounPhrase, subject: NounPhrase) -> bool:
    """True in "Ruiz and Li left. She ...", but not in "Ruiz and her aide left"."""
    return pronoun.sentence > subject.sentence or pronoun.head.index > subject.verb.index


def _fitting_people(
    pronoun: NounPhrase, earlier: Sequence[NounPhrase], genders: Mapping[Entity, str]
) -> list[NounPhrase]:
    """The people nearby, named or not, whose gender fits. A pronoun outside quotations ignores the people in them."""
    excluded = _excluded_people(pronoun, earlier)
    excluded_entities = {phrase.entity for phrase in excluded if phrase.entity}
    return [
        phrase
        for phrase in earlier
        if (phrase.category == "person" or _may_be_mistyped(phrase))
        and pronoun.sentence - phrase.sentence <= _REACH + (pronoun.is_speaking and phrase.is_speaking)
        and phrase not in excluded
        and phrase.entity not in excluded_entities
        and (pronoun.quotation or not phrase.quotation)
        and _agree(pronoun.gender, phrase.gender or (genders.get(phrase.entity, "") if phrase.entity else ""))
    ]


def _may_be_mistyped(phrase: NounPhrase) -> bool:
    """The Chinese parser takes many foreign people for organisations. No pronoun passes over such a subject."""
    entity = phrase.entity
    return entity is not None and entity.type == "ORG" and phrase.is_subject and is_foreign(entity.name[1:])


def _only_comment(people: Sequence[NounPhrase], pronoun: NounPhrase) -> bool:
    """Whether these people are only a source: "Quill died. The mayor, Bo Li, confirmed the death. He was 76"."""
    if pronoun.is_speaking or pronoun.is_chinese or people[0].sentence == pronoun.sentence:
        return False
    return all(phrase.form == "name" and phrase.is_speaking and phrase.nouns for phrase in people)


def _most_prominent(people: Sequence[NounPhrase], pronoun: NounPhrase) -> Entity | None:
    """Among several people of one sentence, the subject, unless a pronoun there stands for somebody else."""
    subjects = [phrase for phrase in people if phrase.is_subject]
    if not subjects or _is_object(pronoun):
        return None
    if pronoun.is_speaking:
        subjects = [phrase for phrase in subjects if phrase.is_speaking] or subjects
    elif pronoun.is_chinese:  # long Chinese sentences often change their topic
        subjects.append(people[-1])
    elif people[0].sentence < pronoun.sentence:  # after "Ruiz praised Li", "she" may be either
        subjects += [phrase for phrase in people if phrase.head.relation == "dobj"]
    elif people[-1].form == "name":  # and so may "her" in "Ruiz spoke about Li and her plan"
        subjects.append(people[-1])
    return _only(subjects + [phrase for phrase in people if phrase.form == "pronoun"])


def _agree(gender: str, other: str) -> bool:
    return not gender or not other or gender == other


def _only(phrases: Sequence[NounPhrase]) -> Entity | None:
    """The entity that all the phrases stand for, if there is one."""
    entities = {phrase.entity for phrase in phrases}
    return entities.pop() if len(entities) == 1 else None


def _is_in_list(phrase: NounPhrase) -> bool:
    return any(word.pos in ("NOUN", "PROPN") for word in phrase.tree.children(phrase.head, "conj", "COO"))


def _excluded_people(pronoun: NounPhrase, earlier: Sequence[NounPhrase]) -> list[NounPhrase]:
    """In "Ruiz thanked her" and in "Ruiz said: 'She won'", the pronoun is not Ruiz."""
    excluded = []
    if pronoun.head.relation in _OBJECTS or _follows_ba(pronoun):
        clause = pronoun.verb if pronoun.head.relation != "pobj" else pronoun.tree.head(pronoun.verb)
        described = [p for p in earlier if p.tree is pronoun.tree and p.head.index == clause.head]
        excluded += described if clause.relation in ("relcl", "acl") else _subjects_above(pronoun, earlier)[:1]
    if pronoun.quotation:
        outside = [p for p in earlier if p.is_subject and not p.quotation and pronoun.sentence - p.sentence <= 1]
        excluded += [p for p in outside if p.is_speaking or (p.tree is pronoun.tree and _is_main_subject(p))]
    return excluded


def _follows_ba(pronoun: NounPhrase) -> bool:
    index = pronoun.head.index
    return index > 0 and pronoun.tree.tokens[index - 1].lemma in ("把", "将", "被") and not is_possessive(pronoun)


def _subjects_above(pronoun: NounPhrase, earlier: Sequence[NounPhrase]) -> list[NounPhrase]:
    """The subjects, before the pronoun, of the verbs that it depends on. The nearest verb comes first."""
    subjects = {p.head.head: p for p in earlier if p.sentence == pronoun.sentence and p.is_subject}
    found, token = [], pronoun.head
    for _ in range(_DEEPEST_PRONOUN):
        if token.head == token.index:
            break
        token = pronoun.tree.head(token)
        if token.index in subjects:
            found.append(subjects[token.index])
    return found


def thing_meant(pronoun: NounPhrase, earlier: Sequence[NounPhrase]) -> Entity | None:
    """What "it", "they" or 其 is: the subject in "Acme sold its ship" and in "Acme said it would appeal"."""
    possessive = is_possessive(pronoun)
    if not possessive and not (pronoun.is_subject and _has_real_subject(pronoun)):
        return None
    subject = _asked_to_act(pronoun, earlier) or next(iter(_subjects_above(pronoun, earlier)), None)
    if subject is None and pronoun.is_subject and (pronoun.is_speaking or pronoun.category == "plural"):
        subject = _main_subject_before(pronoun, earlier)
    if subject is None or subject.quotation != pronoun.quotation:
        return None
    if pronoun.is_chinese and subject.entity and not _has_reliable_type(subject.entity):
        return None
    between = earlier[earlier.index(subject) + 1 :]
    if pronoun.category == "plural":
        before = [p for p in earlier[: earlier.index(subject)] if p.tree is subject.tree]
        is_first = not any(p.category == "plural" or (p.form == "name" and p.entity != subject.entity) for p in before)
        return _group_meant(pronoun, subject, between) if is_first or _is_in_list(subject) else None
    entity = subject.entity
    if not entity or _is_in_list(subject):
        return None
    types = ("ORG", "PERSON") if pronoun.head.lemma == "其" else ("ORG", "PLACE", "NAME")
    if subject.sentence != pronoun.sentence:
        return entity if entity.type == "ORG" else None
    rivals = [p for p in between if p.entity != entity and _could_be_it(p, pronoun) and not _is_part_of(p, subject)]
    return entity if entity.type in types and not rivals else None


def _has_reliable_type(entity: Entity) -> bool:
    """The Chinese parser labels many common words as organisations, so only a name's ending shows that it is one."""
    return entity.type == "PERSON" or entity.name.endswith((*ORGANISATION_ENDINGS, "队", "部", "局"))


def _asked_to_act(pronoun: NounPhrase, earlier: Sequence[NounPhrase]) -> NounPhrase | None:
    """The "Acme" of "The court told Acme to close its plant"."""
    verb = pronoun.tree.head(pronoun.verb)
    if verb.relation not in ("xcomp", "advcl") or not pronoun.tree.child(verb, "aux"):
        return None
    objects = (p for p in earlier if p.tree is pronoun.tree and p.head.relation == "dobj" and p.head.head == verb.head)
    return next(objects, None) if pronoun.tree.head(verb).lemma in ASKING_VERBS else None


def _has_real_subject(pronoun: NounPhrase) -> bool:
    """Whether a subject pronoun stands for an actor, unlike the "it" of "it is clear" or "it was stolen"."""
    if pronoun.category == "plural" or pronoun.is_chinese:
        return True
    verb = pronoun.verb
    return pronoun.head.relation == "nsubj" and verb.pos == "VERB" and verb.lemma not in IMPERSONAL_VERBS


def _main_subject_before(pronoun: NounPhrase, earlier: Sequence[NounPhrase]) -> NounPhrase | None:
    return next((p for p in earlier if p.sentence == pronoun.sentence - 1 and _is_main_subject(p)), None)


def _is_main_subject(phrase: NounPhrase) -> bool:
    return phrase.is_subject and phrase.verb.head == phrase.verb.index


def _could_be_it(phrase: NounPhrase, pronoun: NounPhrase) -> bool:
    if pronoun.is_chinese:
        return phrase.is_subject or phrase.form == "name" or phrase.category == "person"
    is_time = any(
        s.label in ("DATE", "TIME") and s.start <= phrase.head.index < s.stop for s in phrase.tree.sentence.entities
    )
    is_setting = phrase.head.relation in MODIFIERS or _is_medium(phrase)
    return phrase.category == "thing" and not is_time and not is_setting


def _is_medium(phrase: NounPhrase) -> bool:
    """Whether a phrase only says where words were spoken: "said in a statement", "wrote on its website"."""
    verb = phrase.tree.head(phrase.tree.head(phrase.head))
    return phrase.head.relation == "pobj" and verb.lemma in SAYING_VERBS


def _is_part_of(phrase: NounPhrase, subject: NounPhrase) -> bool:
    """Whether a phrase lies between a subject and its verb, as "Oslo" does in "Acme, based in Oslo, sold"."""
    return not phrase.is_chinese and phrase.head.index < subject.verb.index


def _group_meant(pronoun: NounPhrase, subject: NounPhrase, between: Sequence[NounPhrase]) -> Entity | None:
    """ "They" is a subject such as "Ruiz and Okafor" or "the Taliban", if no other plural comes in between."""
    if any(p.category == "plural" and (not p.entity or p.entity != subject.entity) for p in between):
        return None
    if _is_in_list(subject):
        return _listed_people(subject, between)
    entity = subject.entity
    if not entity or any(p.is_subject for p in between if p.entity != entity):
        return None
    is_whole_group = (
        entity.type == "GROUP" and subject.category == "plural" and not subject.tree.child(subject.head, "nummod")
    )
    if (entity.type != "ORG" and not is_whole_group) or (pronoun.is_chinese and not entity.name.endswith("队")):
        return None
    is_near = subject.sentence == pronoun.sentence or subject.form == "pronoun"
    return entity if is_near and not any(p.category == "person" for p in between) else None


def _listed_people(subject: NounPhrase, between: Sequence[NounPhrase]) -> Entity | None:
    """Two named people as one group."""
    members: list[Token] = subject.tree.subtree(subject.head, lambda word: word.relation in ("conj", "COO"))
    people = [subject, *(p for p in between if p.sentence == subject.sentence and p.head in members)]
    names = [p.entity.name for p in people if p.entity and p.category == "person"]
    if len(members) != 2 or len(set(names)) != 2 or subject.head.relation not in SUBJECTS:
        return None
    return Entity(("和" if subject.is_chinese else " and ").join(names), "GROUP")
