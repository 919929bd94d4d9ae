"""A guard on the whole of extraction, parser included, that needs no data from outside the repository."""

from pathlib import Path

import pytest

ROWS = [line.split("\t") for line in Path(__file__).with_name("labelled.tsv").read_text("utf-8").splitlines()[1:]]


def fits(fact, block):
    return all(word in phrase for word, phrase in zip(fact.split("|"), block.phrases, strict=True))


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_facts_are_found_and_little_else(extraction_of, language):
    """Blocks that only add a time or a place are not counted."""
    found, right = {}, {}
    for _, text, *facts in (row for row in ROWS if row[0] == language):
        blocks = [block for _, block in extraction_of(text, language).blocks]
        found |= {fact: any(fits(fact, block) for block in blocks) for fact in facts}
        counted = [block for block in blocks if block.object_role not in ("time", "place")]
        right |= {block.phrases: any(fits(fact, block) for fact in facts) for block in counted}
    for answers in (found, right):
        assert sum(answers.values()) / len(answers) >= 0.93, [key for key in answers if not answers[key]]
