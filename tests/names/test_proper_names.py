"""Which names stand for one entity, on parses that are written out."""

import pytest
from written import sentence

from segcl_core.names.proper_names import find_mentions


def named(words, label, title="", relation="pobj", scheme="spacy-en"):
    """A sentence that is one name, after an optional title."""
    items = f"{title} {words}".split()
    written = " ".join(f"{word}/PROPN/{relation}/{len(items) - 1}" for word in items)
    return sentence(written, scheme, [(bool(title), len(items), label)] if label else [])


def chinese(words, label):
    return named(words, label, scheme="spacy-zh")


@pytest.mark.parametrize(
    ("sentences", "entities"),
    [
        (
            [named("Obama", "PERSON"), named("Barack Obama", "PERSON"), named("Obama", "PERSON", "Mr")],
            ["Barack Obama"] * 3,
        ),
        ([named("Barack Obama 's", "PERSON"), named("Obama", "ORG"), named("Obama", "")], ["Barack Obama"] * 3),
        ([named("the European Union", "ORG"), named("EU", "GPE")], ["European Union"] * 2),
        ([named("United States", "GPE"), named("U.S.", "GPE"), named("US", "GPE")], ["United States"] * 3),
        ([named("Bank of England", "ORG"), named("BoE", "ORG")], ["Bank of England"] * 2),
        ([named("Halden Foods Inc.", "ORG"), named("Halden", "ORG")], ["Halden Foods Inc."] * 2),
        ([named("Ana Ruiz", "PERSON"), named("Ruiz", "GPE", relation="nsubj")], ["Ana Ruiz"] * 2),
        ([chinese("欧洲 联盟", "ORG"), chinese("欧盟", "ORG")], ["欧洲联盟"] * 2),
        ([chinese("北京", "GPE"), chinese("北京市", "GPE")], ["北京市"] * 2),
        ([chinese("贝拉克·奥巴马", "PERSON"), chinese("奥巴马", "PERSON")], ["贝拉克·奥巴马"] * 2),
        ([named("Ada Quill", "PERSON"), named("Quill", "PERSON"), named("Mme Quill", "PERSON")], ["Ada Quill"] * 3),
        ([named("Ada Quill", "PERSON"), named("Quill", "ORG", "Señora"), named("Ada", "PERSON")], ["Ada Quill"] * 3),
        ([named("Prime Minister Ada Quill MP", "PERSON"), named("Ada Quill", "PERSON")], ["Ada Quill"] * 2),
        ([named("Christopher Reed", "PERSON"), named("Chris Reed", "PERSON")], ["Christopher Reed"] * 2),
        ([named("Tom Reed Image", "PERSON"), named("Tom Reed", "PERSON")], ["Tom Reed"] * 2),
        ([named("Ostrava Coldway", "ORG"), named("Coldway", "ORG", relation="poss")], ["Ostrava Coldway"] * 2),
        ([named("Tom Reed Jr.", "PERSON"), named("Reed", "PERSON")], ["Tom Reed Jr."] * 2),
        (
            [named("George Bush", "PERSON"), named("Bush Group", "ORG"), named("Bush", "PERSON")],
            ["George Bush", "Bush Group", "George Bush"],
        ),
        ([named("Halden Textiles", "ORG"), named("Halden", "ORG")], ["Halden Textiles"] * 2),
        ([named("Pope Francis", "PERSON"), named("Francis", "PERSON")], ["Pope Francis"] * 2),
        ([named("a European Union of", "ORG")], ["European Union"]),
        ([named("UN Security Council", "ORG"), named("Security Council", "ORG")], ["UN Security Council"] * 2),
        ([named("US Department of Defense", "ORG"), named("DoD", "ORG")], ["US Department of Defense"] * 2),
        ([named("Halden District Hospital", "ORG"), named("Hospital", "PERSON")], ["Halden District Hospital"] * 2),
        ([chinese("万科 集团", "ORG"), chinese("万科", "ORG")], ["万科集团"] * 2),
        ([chinese("中国 农业部", "ORG"), chinese("农业部", "ORG")], ["中国农业部"] * 2),
        ([chinese("温家宝", "PERSON"), chinese("温 总理", "PERSON")], ["温家宝"] * 2),
        ([chinese("王彤)", "PERSON"), chinese("王彤", "PERSON")], ["王彤"] * 2),
        ([*[chinese("王健", "PERSON")] * 3, chinese("王健说", "PERSON")], ["王健"] * 4),
        ([chinese("保罗-米尔萨普可谓", "PERSON"), chinese("米尔萨普", "PERSON")], ["保罗-米尔萨普"] * 2),
        # These stay apart.
        ([named("Halden Rovers", "ORG"), named("Halden", "GPE")], ["Halden Rovers", "Halden"]),
        ([named("American Samoa", "ORG"), named("Samoa", "ORG", relation="nsubj")], ["American Samoa", "Samoa"]),
        ([named("Samoa Observer", "ORG"), named("Samoa", "ORG")], ["Samoa Observer", "Samoa"]),
        ([named("West Halden", "ORG"), named("Halden", "ORG", relation="nsubj")], ["West Halden", "Halden"]),
        (
            [named("United Nations General Assembly", "ORG"), named("United Nations", "ORG")],
            ["United Nations General Assembly", "United Nations"],
        ),
        (
            [named("Christian Democratic Party", "ORG"), named("Democratic Party", "ORG")],
            ["Christian Democratic Party", "Democratic Party"],
        ),
        ([named("University of Sydney", "ORG"), named("US", "GPE")], ["University of Sydney", "US"]),
        ([named("Tesco", "ORG"), named("Tesco Polska", "PERSON")], ["Tesco", "Tesco Polska"]),
        ([named("John Smith", "PERSON"), named("Smith", "PERSON", "Mrs")], ["John Smith", "Mrs Smith"]),
        ([chinese("中共 中央 政治局", "ORG"), chinese("中共 中央", "ORG")], ["中共中央政治局", "中共中央"]),
        ([chinese("刘 先生", "PERSON"), chinese("刘明", "PERSON")], ["刘先生", "刘明"]),
        ([chinese("NokiaE", "ORG"), chinese("Nokia", "ORG")], ["NokiaE", "Nokia"]),
        (
            [named("John Smith", "PERSON"), named("Mary Smith", "PERSON"), named("Smith", "PERSON")],
            ["John Smith", "Mary Smith", "Smith"],
        ),
        ([named("Smith", "PERSON", "Mr"), named("Smith", "PERSON", "Mrs")], ["Mr Smith", "Mrs Smith"]),
        ([named("John Smith", "PERSON", "Mr"), named("Smith", "PERSON", "Mrs")], ["John Smith", "Mrs Smith"]),
        ([named("Jack London", "PERSON"), named("London", "GPE")], ["Jack London", "London"]),
        ([named("Apple Watch", "PRODUCT"), named("Apple", "ORG")], ["Apple Watch", "Apple"]),
        ([named("New York", "GPE"), named("York", "GPE")], ["New York", "York"]),
        ([named("China Mobile", "ORG"), named("China", "GPE", relation="nsubj")], ["China Mobile", "China"]),
        ([chinese("北京 大学", "ORG"), chinese("北京", "GPE")], ["北京大学", "北京"]),
    ],
)
def test_names(sentences, entities):
    assert [mention.entity.name for mention in find_mentions(sentences)] == entities


def entities_of(*sentences):
    return [(mention.entity.name, mention.entity.type) for mention in find_mentions(sentences)]


@pytest.mark.parametrize(
    ("name", "label", "entity_type"),
    [
        ("Tupua Tamasese Hospital", "PERSON", "ORG"),
        ("Hospital", "PERSON", "ORG"),
        ("Ada Quill Airport", "PERSON", "PLACE"),
        ("Samoa", "ORG", "PLACE"),
        ("American Samoa", "ORG", "PLACE"),
        ("Charlotte Church", "PERSON", "PERSON"),
        ("General Motors", "ORG", "ORG"),
    ],
)
def test_the_words_of_a_name_correct_its_type(name, label, entity_type):
    assert entities_of(named(name, label)) == [(name, entity_type)]


def test_a_name_that_the_parser_cut_in_two_is_one_name():
    words = "Ada/PROPN/compound/1 Quill/PROPN/compound/2 Hospital/PROPN/nsubj/3 opened/VERB/ROOT/3"
    assert entities_of(sentence(words, entities=[(0, 2, "PERSON")])) == [("Ada Quill Hospital", "ORG")]
    words = "马努/PROPN/name/3 -/PUNCT/punct/3 吉诺/PROPN/name/3 比利/PROPN/nsubj/4 得分/VERB/ROOT/4"
    spans = [(0, 1, "PERSON"), (2, 3, "PERSON"), (3, 4, "PERSON")]
    assert entities_of(sentence(words, "spacy-zh", spans)) == [("马努-吉诺比利", "PERSON")]


def test_a_title_alone_is_no_entity():
    assert entities_of(named("Minister of Health", "ORG"), named("Supreme Leader", "ORG")) == []


def test_a_job_beside_a_name_makes_it_a_person():
    words = "Hage/PROPN/compound/1 Geingob/PROPN/nsubj/4 ,/PUNCT/punct/1 president/NOUN/appos/1 spoke/VERB/ROOT/4"
    assert entities_of(sentence(words, entities=[(0, 2, "ORG")])) == [("Hage Geingob", "PERSON")]


def test_an_acronym_in_brackets_belongs_to_the_name_before_it():
    words = "Free/PROPN/compound/2 Trade/PROPN/compound/2 Area/PROPN/ROOT/2"
    words += " (/PUNCT/punct/2 FrTA/PROPN/appos/2 )/PUNCT/punct/2"
    assert entities_of(sentence(words, entities=[(0, 3, "ORG"), (4, 5, "ORG")])) == [("Free Trade Area", "ORG")] * 2
