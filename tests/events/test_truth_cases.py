"""The model-written cases of false statements, each kind with the fields that its rows must and must never have."""

import json
import re
from dataclasses import asdict

import pytest
from saved_files import CASES

from segcl_core import analyze

ALL = [
    pytest.param(case, parser, id=f"{language}-{case['id']}", marks=[pytest.mark.slow] * (parser == "accurate"))
    for language, parser in (("en", "accurate"), ("zh", "spacy"))
    for case in map(json.loads, (CASES / f"truth_{language}.jsonl").read_text(encoding="utf-8").splitlines())
]


def fits(event, wanted):
    is_stated = not (event.denied or event.planned or event.uncertain or event.claimed_by)
    row = asdict(event) | {"verb": f"{event.lemma} {event.action}", "stated": is_stated}
    return all(
        row[key] == value if isinstance(value, bool) else re.search(f"(?i){value}", row[key])
        for key, value in wanted.items()
    )


@pytest.mark.parametrize(("case", "parser"), ALL)
def test_no_row_says_what_the_text_does_not(case, parser):
    events = analyze(case["text"], parser=parser).events
    for key, is_wanted in (("rows_must", True), ("rows_never", False)):
        for wanted in case.get(key, ()):
            assert any(fits(event, wanted) for event in events) == is_wanted, wanted
