"""The English event rules. A block is written as `rule: subject | predicate | object [(stance) its verb's key]`."""

import random

import pytest
from written import sentence

from segcl_core.events.english import BLOCKS_PER_TOKEN, lexicon
from segcl_core.events.extraction import extract_events
from segcl_core.events.stance import marked
from segcl_core.parsing.parser import Parser

CONSTRUCTIONS = [
    (
        "Ann/PROPN/nsubj/3 and/CCONJ/cc/0 Bob/PROPN/conj/0 bought/VERB/ROOT/3/buy/VBD ships/NOUN/dobj/3/ship "
        "and/CCONJ/cc/4 cars/NOUN/conj/4/car",
        [
            "direct_object: Ann | bought | ships [buy]",
            "direct_object: Ann | bought | cars [buy]",
            "direct_object: Bob | bought | ships [buy]",
            "direct_object: Bob | bought | cars [buy]",
        ],
    ),
    (
        "Ann/PROPN/nsubj/1 is/AUX/ROOT/1/be/VBZ a/DET/det/3 pilot/NOUN/attr/1",
        ["copula: Ann | is | a pilot [be]"],
    ),
    (
        "Ann/PROPN/nsubj/1 is/AUX/ROOT/1/be/VBZ responsible/ADJ/acomp/1 for/ADP/prep/2 safety/NOUN/pobj/3",
        ["phrase_after_object: Ann | is responsible for | safety [be]"],
    ),
    (
        "Ann/PROPN/nsubj/1 builds/VERB/ROOT/1/build/VBZ and/CCONJ/cc/1 sells/VERB/conj/1/sell/VBZ "
        "ships/NOUN/dobj/3/ship",
        ["shared_object: Ann | builds | ships [build]", "coordinated_verb: Ann | sells | ships [sell]"],
    ),
    (
        "The/DET/det/1 ship/NOUN/nsubj/5 that/PRON/dobj/4//WDT Ann/PROPN/nsubj/4 bought/VERB/relcl/1/buy/VBD "
        "sank/VERB/ROOT/5/sink/VBD",
        ["relative_clause: Ann | bought | The ship [buy]", "subject_only: The ship | sank | [sink]"],
    ),
    (
        "The/DET/det/1 ship/NOUN/nsubjpass/3 was/AUX/auxpass/3/be/VBD bought/VERB/ROOT/3/buy/VBN by/ADP/agent/3 "
        "Ann/PROPN/pobj/4",
        ["passive_agent: The ship | was bought by | Ann [buy]"],
    ),
    (
        "Ann/PROPN/nsubj/1 sold/VERB/ROOT/1/sell/VBD the/DET/det/3 ship/NOUN/dobj/1 to/ADP/dative/1 Bob/PROPN/pobj/4",
        ["direct_object: Ann | sold | the ship [sell]", "prepositional_object: Ann | sold the ship to | Bob [sell]"],
    ),
    (
        "Acme/PROPN/nsubj/1 took/VERB/ROOT/1/take/VBD over/ADP/prt/1 Zenith/PROPN/dobj/1",
        ["direct_object: Acme | took over | Zenith [take over]"],
    ),
    (
        "Ann/PROPN/nsubj/1 said/VERB/ROOT/1/say/VBD that/SCONJ/mark/5 the/DET/det/4 ship/NOUN/nsubj/5 "
        "sank/VERB/ccomp/1/sink/VBD",
        ["reported_speech: Ann | said | that the ship sank [say]", "subject_only: the ship | sank | [sink]"],
    ),
    (
        "Ann/PROPN/nsubj/1 opened/VERB/ROOT/1/open/VBD a/DET/det/3 school/NOUN/dobj/1 for/ADP/prep/1 "
        "pilots/NOUN/pobj/4/pilot",
        [
            "direct_object: Ann | opened | a school [open]",
            "prepositional_object: Ann | opened a school for | pilots [open]",
        ],
    ),
    (
        "Ann/PROPN/nsubj/1 visited/VERB/ROOT/1/visit/VBD ports/NOUN/dobj/1/port such/ADJ/amod/4 as/ADP/prep/2 "
        "Oslo/PROPN/pobj/4",
        ["direct_object: Ann | visited | ports [visit]", "listed_example: Ann | visited | Oslo [visit]"],
    ),
    (
        "Ann/PROPN/nsubj/1 gave/VERB/ROOT/1/give/VBD Bob/PROPN/dative/1 a/DET/det/4 ship/NOUN/dobj/1",
        ["direct_object: Ann | gave Bob | a ship [give]"],
    ),
    (
        "In/ADP/prep/4 May/PROPN/pobj/0 ,/PUNCT/punct/4 Ann/PROPN/nsubj/4 sold/VERB/ROOT/4/sell/VBD the/DET/det/6 "
        "ship/NOUN/dobj/4",
        ["direct_object: Ann | sold | the ship [sell]", "prepositional_object: Ann | sold the ship | In May [sell]"],
    ),
    (
        "There/PRON/expl/1 is/VERB/ROOT/1/be/VBZ no/DET/det/3 money/NOUN/attr/1",
        ["copula: | there is | no money [not be]"],
    ),
    (
        "Ann/PROPN/nsubj/1 met/VERB/ROOT/1/meet/VBD the/DET/det/3 pilot/NOUN/dobj/1 who/PRON/nsubj/5//WP "
        "landed/VERB/relcl/3/land/VBD the/DET/det/7 jet/NOUN/dobj/5",
        ["direct_object: Ann | met | the pilot [meet]", "relative_clause: the pilot | landed | the jet [land]"],
    ),
    (
        "Ann/PROPN/nsubj/1 met/VERB/ROOT/1/meet/VBD a/DET/det/3 pilot/NOUN/dobj/1 whose/DET/poss/5//WP$ "
        "jet/NOUN/nsubj/6 crashed/VERB/relcl/3/crash/VBD",
        ["direct_object: Ann | met | a pilot [meet]", "relative_clause: a pilot's jet | crashed | [crash]"],
    ),
    (
        "A/DET/det/1 bridge/NOUN/nsubj/5 built/VERB/acl/1/build/VBN by/ADP/agent/2 soldiers/NOUN/pobj/3/soldier "
        "collapsed/VERB/ROOT/5/collapse/VBD",
        ["reduced_relative: A bridge | built by | soldiers [build]", "subject_only: A bridge | collapsed | [collapse]"],
    ),
    (
        "The/DET/det/1 storm/NOUN/nsubj/2 hit/VERB/ROOT/2//VBD Oslo/PROPN/dobj/2 ,/PUNCT/punct/2 "
        "killing/VERB/advcl/2/kill/VBG two/NUM/nummod/7 people/NOUN/dobj/5",
        ["direct_object: The storm | hit | Oslo [hit]", "participle: The storm | killing | two people [kill]"],
    ),
    (
        "Acme/PROPN/ROOT/0 to/PART/aux/2//TO buy/VERB/relcl/0//VB Zenith/PROPN/dobj/2",
        ["headline_infinitive: Acme | to buy | Zenith [(planned) buy]"],
    ),
    (
        "Ann/PROPN/nsubj/1 refused/VERB/ROOT/1/refuse/VBD to/PART/aux/3//TO sell/VERB/xcomp/1//VB the/DET/det/5 "
        "ship/NOUN/dobj/3",
        ["subject_only: Ann | refused | [refuse]", "control: Ann | refused to sell | the ship [(denied) sell]"],
    ),
    (
        "Ann/PROPN/nsubj/1 seems/VERB/ROOT/1/seem/VBZ to/PART/aux/3//TO like/VERB/xcomp/1//VB Bob/PROPN/dobj/3",
        ["control: Ann | seems to like | Bob [(possible) like]"],
    ),
    (
        "Ann/PROPN/nsubj/1 is/AUX/ROOT/1/be/VBZ unable/ADJ/acomp/1 to/PART/aux/4//TO sell/VERB/xcomp/2//VB "
        "the/DET/det/6 ship/NOUN/dobj/4",
        ["control: Ann | is unable to sell | the ship [(denied) sell]"],
    ),
    (
        "Ann/PROPN/nsubj/1 has/VERB/ROOT/1/have/VBZ to/PART/aux/3//TO sell/VERB/xcomp/1//VB the/DET/det/5 "
        "ship/NOUN/dobj/3",
        ["control: Ann | has to sell | the ship [(urged) sell]"],
    ),
    (
        "Ann/PROPN/nsubj/1 wants/VERB/ROOT/1/want/VBZ Bob/PROPN/nsubj/4 to/PART/aux/4//TO sell/VERB/ccomp/1//VB "
        "the/DET/det/6 ship/NOUN/dobj/4",
        [
            "subject_only: Ann | wants | [want]",
            "object_control: Ann | wants Bob to sell | the ship [(unconfirmed) sell]",
        ],
    ),
    (
        "Ann/PROPN/nsubj/1 left/VERB/ROOT/1/leave/VBD without/ADP/prep/1 paying/VERB/pcomp/2/pay/VBG the/DET/det/5 "
        "bill/NOUN/dobj/3",
        [
            "subject_only: Ann | left | [leave]",
            "prepositional_gerund: Ann | left without paying | the bill [(denied) pay]",
        ],
    ),
    (
        "Ann/PROPN/nsubj/1 borrowed/VERB/ROOT/1/borrow/VBD money/NOUN/dobj/1 to/PART/aux/4//TO buy/VERB/advcl/1//VB "
        "a/DET/det/6 ship/NOUN/dobj/4",
        [
            "direct_object: Ann | borrowed | money [borrow]",
            "purpose: Ann | borrowed money to buy | a ship [(unconfirmed) buy]",
        ],
    ),
    (
        "Ann/PROPN/nsubj/1 announced/VERB/ROOT/1/announce/VBD plans/NOUN/dobj/1/plan to/PART/aux/4//TO "
        "buy/VERB/acl/2//VB a/DET/det/6 ship/NOUN/dobj/4",
        [
            "direct_object: Ann | announced | plans [announce]",
            "purpose: Ann | announced plans to buy | a ship [(planned) buy]",
        ],
    ),
    (
        "Ann/PROPN/nsubj/5 ,/PUNCT/punct/0 the/DET/det/3 mayor/NOUN/appos/0 ,/PUNCT/punct/0 "
        "resigned/VERB/ROOT/5/resign/VBD",
        ["apposition: Ann | is | the mayor [be]", "subject_only: Ann | resigned | [resign]"],
    ),
]

UNASSERTED = [
    (
        "Ann/PROPN/nsubj/3 did/AUX/aux/3/do/VBD not/PART/neg/3 buy/VERB/ROOT/3//VB ships/NOUN/dobj/3/ship "
        "or/CCONJ/cc/4 sell/VERB/conj/3//VB cars/NOUN/dobj/6/car",
        [
            "direct_object: Ann | did not buy | ships [not buy]",
            "coordinated_verb: Ann | did not sell | cars [not sell]",
        ],
    ),
    (
        "Ann/PROPN/nsubj/3 did/AUX/aux/3/do/VBD not/PART/neg/3 buy/VERB/ROOT/3//VB ships/NOUN/dobj/3/ship "
        "but/CCONJ/cc/3 sold/VERB/conj/3/sell/VBN cars/NOUN/dobj/6/car",
        ["direct_object: Ann | did not buy | ships [not buy]", "coordinated_verb: Ann | sold | cars [sell]"],
    ),
    (
        "It/PRON/nsubjpass/2 was/AUX/auxpass/2/be/VBD held/VERB/ROOT/2/hold/VBN and/CCONJ/cc/2 was/AUX/conj/2/be/VBD "
        "fun/NOUN/attr/4",
        ["subject_only: It | was held | [hold]", "coordinated_verb: It | was | fun [be]"],
    ),
    (
        "Acme/PROPN/nsubjpass/2 was/AUX/auxpass/2/be/VBD founded/VERB/ROOT/2/found/VBN and/CCONJ/cc/2 "
        "grew/VERB/conj/2/grow/VBD",
        ["subject_only: Acme | was founded | [found]", "coordinated_verb: Acme | grew | [grow]"],
    ),
    (
        "Ann/PROPN/nsubj/1 decided/VERB/ROOT/1/decide/VBD not/PART/neg/4 to/PART/aux/4//TO buy/VERB/xcomp/1//VB "
        "ships/NOUN/dobj/4/ship or/CCONJ/cc/5 sell/VERB/conj/4//VB cars/NOUN/dobj/7/car",
        [
            "subject_only: Ann | decided | [decide]",
            "control: Ann | decided not to buy | ships [(planned) not buy]",
            "coordinated_verb: Ann | decided not to sell | cars [(planned) not sell]",
        ],
    ),
    (
        "Ann/PROPN/nsubj/3 no/ADV/neg/2 longer/ADV/advmod/3/long sells/VERB/ROOT/3/sell/VBZ ships/NOUN/dobj/3/ship",
        ["direct_object: Ann | no longer sells | ships [not sell]"],
    ),
    (
        "Neither/CCONJ/preconj/1 Ann/PROPN/nsubj/4 nor/CCONJ/cc/1 Bob/PROPN/conj/1 bought/VERB/ROOT/4/buy/VBD "
        "ships/NOUN/dobj/4/ship",
        [
            "direct_object: Ann | neither bought | ships [not buy]",
            "direct_object: Bob | neither bought | ships [not buy]",
        ],
    ),
    (
        "Ann/PROPN/nsubj/2 neither/CCONJ/preconj/2 bought/VERB/ROOT/2/buy/VBD nor/CCONJ/cc/2 "
        "sold/VERB/conj/2/sell/VBD ships/NOUN/dobj/4/ship",
        [
            "shared_object: Ann | neither bought | ships [not buy]",
            "coordinated_verb: Ann | nor sold | ships [not sell]",
        ],
    ),
    (
        "Ann/PROPN/nsubj/3 not/PART/preconj/3 only/ADV/advmod/1 bought/VERB/ROOT/3/buy/VBD ships/NOUN/dobj/3/ship "
        "but/CCONJ/cc/3 sold/VERB/conj/3/sell/VBN cars/NOUN/dobj/6/car",
        ["direct_object: Ann | bought | ships [buy]", "coordinated_verb: Ann | sold | cars [sell]"],
    ),
    (
        "Ann/PROPN/nsubj/3 did/AUX/aux/3/do/VBD not/PART/neg/3 buy/VERB/ROOT/3//VB ships/NOUN/dobj/3/ship "
        "but/CCONJ/cc/4 cars/NOUN/conj/4/car",
        ["direct_object: Ann | did not buy | ships [not buy]"],
    ),
    (
        "Nobody/PRON/nsubj/1 bought/VERB/ROOT/1/buy/VBD ships/NOUN/dobj/1/ship",
        ["direct_object: Nobody | bought | ships [not buy]"],
    ),
    (
        "Ann/PROPN/nsubj/2 may/AUX/aux/2//MD sell/VERB/ROOT/2//VB ships/NOUN/dobj/2/ship",
        ["direct_object: Ann | may sell | ships [(possible) sell]"],
    ),
    (
        "Ann/PROPN/nsubj/2 allegedly/ADV/advmod/2 stole/VERB/ROOT/2/steal/VBD cars/NOUN/dobj/2/car and/CCONJ/cc/2 "
        "sold/VERB/conj/2/sell/VBD them/PRON/dobj/5/they",
        [
            "direct_object: Ann | allegedly stole | cars [(alleged) steal]",
            "coordinated_verb: Ann | allegedly sold | them [(alleged) sell]",
        ],
    ),
    (
        "Ann/PROPN/nsubj/1 disputed/VERB/ROOT/1/dispute/VBD where/SCONJ/advmod/4//WRB ships/NOUN/nsubj/4/ship "
        "sank/VERB/ccomp/1/sink/VBD",
        ["reported_speech: Ann | disputed | where ships sank [dispute]", "subject_only: ships | sank | [sink]"],
    ),
    (
        "Ann/PROPN/nsubj/1 denied/VERB/ROOT/1/deny/VBD that/SCONJ/mark/4 she/PRON/nsubj/4 "
        "stole/VERB/ccomp/1/steal/VBD cars/NOUN/dobj/4/car",
        [
            "reported_speech: Ann | denied | that she stole cars [deny]",
            "direct_object: she | stole | cars [(denied) steal]",
        ],
    ),
    (
        "If/SCONJ/mark/2 Ann/PROPN/nsubj/2 sells/VERB/advcl/7/sell/VBZ ships/NOUN/dobj/2/ship ,/PUNCT/punct/7 "
        "Bob/PROPN/nsubj/7 will/AUX/aux/7//MD leave/VERB/ROOT/7//VB",
        ["direct_object: Ann | sells | ships [(supposed) sell]", "subject_only: Bob | will leave | [(supposed) leave]"],
    ),
    (
        "Did/AUX/aux/2/do/VBD Ann/PROPN/nsubj/2 sell/VERB/ROOT/2//VB ships/NOUN/dobj/2/ship ?/PUNCT/punct/2",
        ["direct_object: Ann | did sell | ships [(asked) sell]"],
    ),
    (
        "Bob/PROPN/nsubj/3 does/AUX/aux/3/do/VBZ not/PART/neg/3 believe/VERB/ROOT/3//VB Ann/PROPN/nsubj/5 "
        "stole/VERB/ccomp/3/steal/VBD cars/NOUN/dobj/5/car",
        [
            "reported_speech: Bob | does not believe | Ann stole cars [not believe]",
            "direct_object: Ann | stole | cars [(unconfirmed) steal]",
        ],
    ),
]

WITH_ENTITY = [
    (
        "Ann/PROPN/nsubj/1 sold/VERB/ROOT/1/sell/VBD the/DET/det/3 ship/NOUN/dobj/1 "
        "last/ADJ/amod/5 year/NOUN/npadvmod/1",
        (4, 6, "DATE"),
        "time_or_measure: Ann | sold the ship | last year [sell]",
    ),
    (
        "Ann/PROPN/nsubj/1 became/VERB/ROOT/1/become/VBD the/DET/det/3 mayor/NOUN/attr/1 "
        "of/ADP/prep/3 Rome/PROPN/pobj/4",
        (5, 6, "GPE"),
        "name_inside_object: Ann | became the mayor of | Rome [become]",
    ),
]


def described(parsed):
    return [
        f"{block.rule}: {' | '.join(block.phrases).strip()} [{marked(block.stance, block.verb.key)}]"
        for block in extract_events(parsed)
    ]


def words_of(value):
    return sentence(value).text if isinstance(value, str) else ""


@pytest.mark.parametrize(("written", "expected"), CONSTRUCTIONS, ids=words_of)
def test_construction(written, expected):
    assert described(sentence(written)) == expected


@pytest.mark.parametrize(("written", "expected"), UNASSERTED, ids=words_of)
def test_a_stance_is_never_part_of_a_phrase_or_a_lemma(written, expected):
    assert not any("(" in block.predicate.text + block.verb.key for block in extract_events(sentence(written)))


@pytest.mark.parametrize(("written", "expected"), UNASSERTED, ids=words_of)
def test_negation_and_modality_stay_with_the_predicate(written, expected):
    assert described(sentence(written)) == expected


@pytest.mark.parametrize(("written", "entity", "expected"), WITH_ENTITY)
def test_rule_that_needs_an_entity(written, entity, expected):
    assert expected in described(sentence(written, entities=[entity]))
    assert expected not in described(sentence(written))


def test_a_name_is_not_split_as_a_list():
    written = "Smith/PROPN/nsubj/3 and/CCONJ/cc/0 Sons/PROPN/conj/0 closed/VERB/ROOT/3/close/VBD"
    assert described(sentence(written, entities=[(0, 3, "ORG")])) == ["subject_only: Smith and Sons | closed | [close]"]


def test_heads_are_the_main_words():
    written = "Ann/PROPN/nsubj/1 plans/VERB/ROOT/1/plan/VBZ to/PART/aux/3//TO buy/VERB/xcomp/1//VB old/ADJ/amod/5 "
    _, block = extract_events(sentence(written + "ships/NOUN/dobj/3/ship"))
    assert (block.predicate.head.text, block.object.head.text, block.object.key) == ("buy", "ships", "ship")


def test_two_long_lists_give_a_sum_of_blocks_and_not_a_product():
    buyers = ["A0/PROPN/nsubj/300", *(f"A{i}/PROPN/conj/{i - 1}" for i in range(1, 300))]
    goods = ["b0/NOUN/dobj/300", *(f"b{i}/NOUN/conj/{300 + i}" for i in range(1, 300))]
    blocks = extract_events(sentence(" ".join([*buyers, "bought/VERB/ROOT/300/buy/VBD", *goods])))
    assert len(blocks) == 599
    assert len({block.subject.text for block in blocks}) == len({block.object.text for block in blocks}) == 300


def test_a_chain_deeper_than_the_stack_gives_a_short_predicate():
    chain = [f"try/VERB/xcomp/{i}//VB" for i in range(1, 1200)]
    *_, block = extract_events(sentence(" ".join(["Ann/PROPN/nsubj/1", "refused/VERB/ROOT/1/refuse/VBD", *chain])))
    assert block.predicate.text.startswith("refused")
    assert len(block.predicate.tokens) < 25


def test_any_tree_gives_well_formed_blocks():
    chance = random.Random(0)
    words = ["ship/NOUN", "Ann/PROPN", "sell/VERB", "to/PART", "of/ADP", "not/PART", "which/PRON", ",/PUNCT", "-/PUNCT"]
    words += ["in/ADP", "Friday/PROPN", "north/ADV", "town/NOUN", "say/VERB"]
    relations = [*lexicon.SUBJECTS, *lexicon.OBJECTS, *lexicon.CLAUSES[1:], "prep", "pobj", "aux", "neg", "appos", "cc"]
    for _ in range(500):
        order = chance.sample(range(12), 12)
        heads = {index: chance.choice(order[: max(1, position)]) for position, index in enumerate(order)}
        written = " ".join(
            f"{chance.choice(words)}/{'ROOT' if heads[i] == i else chance.choice(relations)}/{heads[i]}"
            for i in range(12)
        )
        blocks = extract_events(sentence(written))
        assert len(blocks) <= BLOCKS_PER_TOKEN * 12
        for block in blocks:
            assert block.subject or block.object
            assert all(text == text.strip(" ,-") for text in block.phrases), written


@pytest.fixture(scope="module")
def parser():
    return Parser("en")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Acme did not buy or sell the shares.", ("Acme", "did not sell", "the shares")),
        ("The firm was not bought by Acme.", ("The firm", "was not bought by", "Acme")),
        ("Acme has yet to buy the firm.", ("Acme", "has yet to buy", "the firm")),
        ("The town in which Ann lives has a port.", ("Ann", "lives in", "The town")),
        ("Ann was re-elected mayor.", ("Ann", "was re-elected", "mayor")),
        ("Storm Wounds 15 in India", ("Storm", "Wounds", "15")),
        ("Ford to Repair Faulty Seats", ("Ford", "to Repair", "Faulty Seats")),
    ],
)
def test_through_the_real_model(parser, text, expected):
    assert expected in [block.phrases for parsed in parser.parse(text).sentences for block in extract_events(parsed)]
