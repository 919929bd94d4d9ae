"""Pronouns and descriptions, and how they are shown and drawn, on parses that are written out and on real ones."""

import sys

import numpy as np
import pytest
from written import sentence

from segcl_core.events.resolved_text import resolved_text
from segcl_core.events.tree import element
from segcl_core.graph.building import build_graph
from segcl_core.names.resolution import extract
from segcl_core.parsing.document import Parse, spell
from segcl_core.parsing.languages import HAN

LABELS = {
    **dict.fromkeys(["Ruiz", "Okafor", "王健", "李明"], "PERSON"),
    **dict.fromkeys(["Acme", "Beta", "FAA", "万科集团", "恒大", "北京大学"], "ORG"),
    **dict.fromkeys(["Samoa", "Tonga", "阳山县"], "GPE"),
}
PARTS_OF_SPEECH = {
    **dict.fromkeys(["he", "him", "she", "her", "it", "its", "they", "I", "we", "他", "她", "我", "其"], "PRON"),
    **dict.fromkeys(["the", "a", "该"], "DET"),
    **dict.fromkeys(["said", "won", "praised", "sold", "seemed", "说", "获胜", "批评", "出售"], "VERB"),
    **dict.fromkeys("“”,-", "PUNCT"),
    **dict.fromkeys(LABELS, "PROPN"),
    **{"and": "CCONJ", "of": "ADP", "former": "ADJ", "old": "ADJ", "45": "NUM"},
}


def written(text):
    """A sentence from `word/relation/head` items. A word that the tables above do not list is a noun."""
    items = [item.split("/") for item in text.split()]
    more = {"said": "/say", "seemed": "/seem", "workers": "/worker/NNS"}  # the lemma and the tag
    words = " ".join(
        f"{word}/{PARTS_OF_SPEECH.get(word, 'NOUN')}/{relation}/{head}{more.get(word, '')}"
        for word, relation, head in items
    )
    spans = [(i, i + 1, LABELS[word]) for i, (word, _, _) in enumerate(items) if word in LABELS]
    return sentence(words, "spacy-zh" if HAN.search(text) else "spacy-en", spans)


def parse_of(*texts):
    return Parse("", "en", "written", tuple(map(written, texts)))


def resolved(parse):
    return " ".join(f"{spell(m.tokens)}={m.entity.name}" for m in extract(parse).mentions if m.kind != "name")


def won(subject):
    """ "<subject> won", where the last word of the subject is its head."""
    *before, head = subject.split()
    modifiers = [f"{word}/{'det' if word in ('the', 'a', '该') else 'compound'}/{len(before)}" for word in before]
    verb = len(before) + 1
    return " ".join([*modifiers, f"{head}/nsubj/{verb}", f"{'获胜' if HAN.search(subject) else 'won'}/ROOT/{verb}"])


def praised(subject, target):
    return f"{subject}/nsubj/1 {'批评' if HAN.search(subject) else 'praised'}/ROOT/1 {target}/dobj/1"


def said(speaker, subject, verb="won"):
    return f"{speaker}/nsubj/1 said/ROOT/1 {subject}/nsubj/3 {verb}/ccomp/1"


def quoted(speaker, subject):
    return f"“/punct/2 {subject}/nsubj/2 won/ccomp/5 ”/punct/2 {speaker}/nsubj/5 said/ROOT/5"


SOLD_ITS_SHIP = "Acme/nsubj/1 sold/ROOT/1 its/poss/3 ship/dobj/1"
BOTH_WON = "Ruiz/nsubj/3 and/cc/0 Okafor/conj/0 won/ROOT/3"


@pytest.mark.parametrize(
    ("texts", "expected"),
    [
        ([praised("Ruiz", "Acme"), won("she"), won("she")], "she=Ruiz she=Ruiz"),
        ([won("Ruiz"), won("Acme"), won("she")], "she=Ruiz"),
        ([won("Ruiz"), won("she"), won("he")], "she=Ruiz"),
        ([praised("Ruiz", "husband"), won("she")], "she=Ruiz"),
        ([won("Okafor"), said("Ruiz", "she")], "she=Ruiz"),
        ([said("Acme", "it")], "it=Acme"),
        ([SOLD_ITS_SHIP], "its=Acme"),
        ([said("Acme", "they")], "they=Acme"),
        ([BOTH_WON, won("they")], "they=Ruiz and Okafor"),
        ([quoted("Ruiz", "I")], "I=Ruiz"),
        ([won("Ruiz"), quoted("she", "I")], "I=Ruiz she=Ruiz"),
        ([quoted("Acme", "we")], "we=Acme"),
        ([won("王健"), won("他")], "他=王健"),
        (["王健/nsubj/1 说/ROOT/1 “/punct/4 我/nsubj/4 获胜/ccomp/1 ”/punct/4"], "我=王健"),
        (["万科集团/nsubj/1 出售/ROOT/1 其/nmod:assmod/3 股份/dobj/1"], "其=万科集团"),
        ([won("Acme"), won("the company")], "the company=Acme"),
        ([won("Ruiz"), won("the minister")], "the minister=Ruiz"),
        (
            [won("Ruiz"), "the/det/5 45/nummod/3 -/punct/3 year/npadvmod/5 -/punct/5 old/nsubj/6 won/ROOT/6"],
            "the 45 - year - old=Ruiz",
        ),
        ([won("coach Ruiz"), won("Okafor"), won("the coach")], "the coach=Ruiz"),
        ([won("Samoa"), won("the nation")], "the nation=Samoa"),
        ([won("万科集团"), won("该 公司")], "该公司=万科集团"),
        ([won("北京大学"), won("该校")], "该校=北京大学"),
        ([won("阳山县"), won("该 县")], "该县=阳山县"),
    ],
)
def test_a_clear_mention_is_resolved(texts, expected):
    assert resolved(parse_of(*texts)) == expected


@pytest.mark.parametrize(
    "texts",
    [
        [praised("Ruiz", "Okafor"), won("she")],
        [praised("Ruiz", "pilot"), won("she")],
        [praised("Ruiz", "her")],
        [BOTH_WON, won("she")],
        [won("Ruiz"), won("Acme"), won("Acme"), won("she")],  # too far away
        [won("Ruiz"), quoted("Okafor", "she")],  # the speaker may mean somebody else
        [won("Acme"), won("it")],
        [said("Acme", "it", "seemed")],
        ["Acme/nsubj/1 praised/ROOT/1 Beta/dobj/1 and/cc/2 its/poss/5 ship/conj/2"],
        ["Acme/nsubj/1 said/ROOT/1 workers/nsubj/3 said/ccomp/1 they/nsubj/5 won/ccomp/3"],
        [won("Ruiz"), won("I")],
        [quoted("Ruiz", "we")],
        [praised("Acme", "Beta"), won("the company")],
        [won("Acme"), won("a company"), won("the company")],
        ["Acme/nsubj/1 sold/ROOT/1 the/det/3 company/dobj/1"],
        [won("Ruiz"), won("the judge")],
        [won("former coach Ruiz"), won("the coach")],
        [won("coach Ruiz"), won("the new coach")],
        [won("coach Ruiz"), "the/det/1 coach/nsubj/4 of/prep/1 Tonga/pobj/2 won/ROOT/4"],
        [praised("Samoa", "Tonga"), won("the country")],
        [praised("王健", "李明"), won("他")],
        [won("王健"), won("小刘"), won("他")],
        [won("万科集团"), won("恒大"), won("该 集团")],
        [won("北京大学"), won("某 中学"), won("该校")],
    ],
)
def test_a_doubtful_mention_is_left_unresolved(texts):
    assert resolved(parse_of(*texts)) == ""


@pytest.mark.parametrize("pos", ["ADJ", "NOUN", "VERB"])
@pytest.mark.parametrize(
    ("word", "expected"), [("扎克-兰多夫", ""), ("安娜·伊万诺娃", ""), ("斯科拉", ""), ("当时", "他=王健")]
)
def test_a_pronoun_does_not_pass_over_a_foreign_name_that_the_parser_missed(word, expected, pos):
    words = f"{word}/{pos}/dep/1 受伤/VERB/ROOT/1 ，/PUNCT/punct/1 他/PRON/nsubj/4 获胜/VERB/conj/1"
    assert resolved(Parse("", "zh", "written", (written(won("王健")), sentence(words, "spacy-zh", [])))) == expected


@pytest.mark.parametrize(("name", "expected"), [("钱德勒", ""), ("斯科拉", ""), ("北京大学", "他=王健")])
def test_a_pronoun_does_not_pass_over_a_foreign_name_that_the_parser_took_for_an_organisation(name, expected):
    words = f"{name}/PROPN/nsubj/1 受伤/VERB/ROOT/1 ，/PUNCT/punct/1 他/PRON/nsubj/4 获胜/VERB/conj/1"
    sentences = (written(won("王健")), sentence(words, "spacy-zh", [(0, 1, "ORG")]))
    assert resolved(Parse("", "zh", "written", sentences)) == expected


@pytest.mark.parametrize(
    ("texts", "shown"),
    [
        ([SOLD_ITS_SHIP, "Acme/nsubj/1 said/ROOT/1 it/nsubj/3 won/ccomp/1"], "Acme said it won"),  # named once
        ([won("Ruiz"), "her/poss/1 ship/nsubj/2 won/ROOT/2"], "Ruiz's ship won"),
        ([won("Acme"), won("the company")], "Acme won"),
        ([won("the FAA"), said("it", "Ruiz")], "the FAA said Ruiz won"),
        ([won("王健"), "其他/det/1 选手/nsubj/2 获胜/ROOT/2"], "其他选手获胜"),
        ([won("王健"), "他/nmod:assmod/1 公司/nsubj/2 获胜/ROOT/2"], "王健的公司获胜"),
    ],
)
def test_a_phrase_is_shown_with_names(texts, shown):
    parse = parse_of(*texts)
    tokens = parse.sentences[-1].tokens
    assert resolved_text(extract(parse).mentions, len(texts) - 1, element(tokens[0], tokens)) == shown


def test_him_is_an_object_even_where_it_is_parsed_as_a_subject():
    disliked = "Okafor/nsubj/1 won/ROOT/1 workers/nsubj/3 praised/conj/1 him/nsubj/5 sold/ccomp/3"
    assert resolved(Parse("", "en", "written", (written(won("Ruiz")), written(disliked), written(won("he"))))) == ""


def test_a_name_is_not_doubled_where_the_parser_found_only_a_part_of_it():
    full = sentence("John/PROPN/compound/2 de/X/compound/2 Graaf/PROPN/ROOT/2", entities=[(0, 3, "PERSON")])
    part = sentence("de/X/compound/1 Graaf/PROPN/ROOT/1", entities=[(1, 2, "PERSON")])
    mentions = extract(Parse("", "en", "written", (full, part))).mentions
    assert [mention.entity.name for mention in mentions] == ["John de Graaf"] * 2
    assert resolved_text(mentions, 1, element(part.tokens[1], part.tokens)) == "de Graaf"


class NoVectors:
    def lookup(self, words):
        return np.zeros((len(words), 2), dtype=np.float32)


def test_a_description_joins_its_entity_and_keeps_its_words():
    extraction = extract(parse_of(won("Acme"), won("the company")))
    graph = build_graph(extraction, NoVectors(), 0.9)
    (node,) = [node for node in graph.nodes if node.kind != "predicate"]
    assert (node.text, node.sentences, node.words) == ("Acme", (0, 1), ("acme", "company"))
    assert [block.subject.text for _, block in extraction.blocks] == ["Acme", "the company"]


def test_the_work_grows_in_proportion_to_the_text():
    def calls(repeats):
        texts = [won("coach Ruiz"), won("she"), won("the coach"), said("Acme", "it"), won("the company")] * repeats
        names = [
            sentence(f"Ann{i}/PROPN/compound/1 Ruiz/PROPN/ROOT/1", entities=[(0, 2, "PERSON")])
            for i in range(5 * repeats)
        ]
        parse = Parse("", "en", "written", (*names, *map(written, texts)))
        events = []
        sys.setprofile(lambda *_: events.append(None))
        try:
            extract(parse)
        finally:
            sys.setprofile(None)
        return len(events)

    assert calls(400) < 4.4 * calls(100)


@pytest.mark.parametrize(
    ("text", "language", "actors"),
    [
        (
            "Ada Quill opened the bridge. Quill thanked the builders. Mme Quill left on Monday. She praised the town.",
            "en",
            {"Ada Quill"},
        ),
        ("Halden Foods Inc. cut 200 jobs. The company said it would close its plant.", "en", {"Halden Foods Inc."}),
        ("北京大学发布了新的招生计划。该校增加了三个专业。", "zh", {"北京大学"}),
    ],
)
def test_real_parses(extraction_of, text, language, actors):
    extraction = extraction_of(text, language)
    subjects = [(i, block.subject) for i, block in extraction.blocks if block.subject]
    assert len({subject.text for _, subject in subjects}) > 1
    assert {resolved_text(extraction.mentions, i, subject) for i, subject in subjects} == actors
