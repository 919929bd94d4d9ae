"""List the resolved mentions of some texts, so that a reader can judge them, and count them by kind.

python -m benchmarks.mentions CORPUS ROW [ROW ...]
"""

import argparse
import json
from collections import Counter
from pathlib import Path

from segcl_core.corpus import read_corpus
from segcl_core.names.noun_phrases import PRONOUNS
from segcl_core.names.resolution import extract
from segcl_core.parsing.choice import language_of
from segcl_core.parsing.document import Token, spell
from segcl_core.parsing.parser import Parser

KINDS = {"person": "he, she", "thing": "it, they", "plural": "it, they", "speaker": "I, we", "speakers": "I, we"}
CONTEXT = 200  # characters shown before a mention


def pronoun_kind(token: Token) -> str | None:
    word = token.text.lower() if token.text.isascii() else token.lemma
    return KINDS[PRONOUNS[word][0]] if token.pos == "PRON" and word in PRONOUNS else None


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("corpus", type=Path)
    arguments.add_argument("rows", type=int, nargs="+", help="the texts' positions in the corpus, counted from 0")
    options = arguments.parse_args()

    corpus = read_corpus(options.corpus)
    texts = [corpus.texts[row] for row in options.rows]
    resolved: Counter[str] = Counter()
    pronouns: Counter[str] = Counter()
    for row, parse in zip(options.rows, Parser(language_of(texts), "spacy").parse_all(texts), strict=True):
        pronouns.update(filter(None, (pronoun_kind(token) for s in parse.sentences for token in s.tokens)))
        for mention in extract(parse).mentions:
            written, first = spell(mention.tokens), mention.tokens[0]
            if mention.kind == "name" and mention.entity.name.lower() in written.lower():
                continue
            kind = {"name": "short name", "description": "description"}.get(mention.kind) or str(pronoun_kind(first))
            resolved[kind] += 1
            context = " ".join(parse.text[max(0, first.start - CONTEXT) : first.start].split())
            print(f"{row}\t{kind}\t{context} [{written} = {mention.entity.name}]")
    print(json.dumps({"resolved": resolved, "pronouns": pronouns}))


if __name__ == "__main__":
    main()
