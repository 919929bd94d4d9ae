"""The rule names in JSON, each with a model-written sentence that the rule applies to."""

import json

import pytest
from released import write

ENGLISH = {
    "direct_object": "The bank bought a mill.",
    "copula": "Ann is a pilot.",
    "passive_agent": "The ship was bought by Ann.",
    "prepositional_object": "Ann sold the ship to Bob.",
    "shared_object": "The company builds and sells ships.",
    "time_or_measure": "Ann sold the ship last year.",
    "reported_speech": "Ann said that the ship sank.",
    "phrase_after_object": "Ann wrote a book about ships.",
    "listed_example": "Ann visited ports such as Oslo.",
    "name_inside_object": "Ann became the mayor of Rome.",
    "subject_only": "The ship sank.",
    "relative_clause": "Ann thanked the pilot who landed the jet.",
    "reduced_relative": "Ann crossed a bridge built by the army.",
    "coordinated_verb": "Ann bought a ship and sold a car.",
    "participle": "The storm hit Oslo, killing two people.",
    "control": "Ann refused to sell the ship.",
    "object_control": "Ann wants Bob to sell the ship.",
    "prepositional_gerund": "Ann left without paying the bill.",
    "purpose": "Ann borrowed money to buy a ship.",
    "apposition": "Ann Lee, the mayor, resigned.",
}
CHINESE = {
    "negated_pivot": "政府禁止企业排放废水。",
    "de_clause": "双方签署的协议已经生效。",
    "ba_construction": "法院把账户冻结了。",
    "bei_passive": "账户被法院冻结。",
    "reported_speech": "他认为价格太高。",
    "copula": "他不是医生。",
    "double_object": "他们给了我一条命。",
    "pivot": "政府要求企业提高工资。",
    "verb_chain": "银行拒绝发放贷款。",
    "serial_verb": "他前往合肥拜访客户。",
    "dropped_subject": "台风摧毁了房屋，切断了供电。",
    "resultative": "台风减弱为热带风暴。",
    "coordination": "公司生产电池和电机。",
    "plain_clause": "公司没有收购工厂。",
    "prepositional_object": "公司向银行申请贷款。",
    "time_phrase": "公司周二发布了产品。",
}
CASES = [("en", *case) for case in ENGLISH.items()] + [("zh", *case) for case in CHINESE.items()]


@pytest.mark.parametrize(("language", "rule", "sentence"), CASES, ids=[f"{case[0]}-{case[1]}" for case in CASES])
def test_a_rule_keeps_its_name(output, tmp_path, language, rule, sentence):
    corpus = write(tmp_path / "a.jsonl", json.dumps({"text": sentence}))
    found = json.loads(output("events", corpus, "--language", language, "--parser", "spacy"))
    assert rule in {event["rule"] for event in found["events"]}
