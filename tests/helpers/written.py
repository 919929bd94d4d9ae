"""Parses that are written out, so that a rule's test does not depend on a parser's version."""

from msgspec.structs import replace

from segcl_core.parsing.document import Parse, Sentence, Span, Token

STOP_WORDS = {"the", "no", "a", "an", "of", "in", "to", "and", "he", "she", "it", "his", "'s", "的", "了", "他"}
SHORT = {"s": "nsubj", "o": "dobj", "nn": "compound:nn", "prep": "nmod:prep", "asp": "aux:asp", "p": "punct"}


def sentence(written, scheme="spacy-en", entities=(), frames=(), part="body"):
    """Build a sentence from `word/POS/relation/head[/lemma[/tag]]` items; heads count from 0.

    `entities` are `(start, stop, label)`.
    """
    items = [item.split("/") for item in written.split()]
    tokens, offset = [], 0
    for index, (word, pos, relation, head, *more) in enumerate(items):
        following = items[index + 1][0] if index + 1 < len(items) else "."
        space = scheme == "spacy-en" and following not in {".", ",", "'s", "n't", ":", ";", "?", "!"}
        lemma = more[0] if more and more[0] else word.lower()
        tag = more[1] if len(more) > 1 else ""
        end = offset + len(word)
        tokens.append(
            Token(index, word, offset, end, space, lemma, pos, tag, int(head), relation, word.lower() in STOP_WORDS)
        )
        offset = end + space
    return Sentence(tuple(tokens), scheme, tuple(Span(*span) for span in entities), tuple(frames), part)


def parse_of(*sentences):
    """A text of English sentences, each closed by a full stop."""
    text, placed = "", []
    for each in sentences:
        tokens = (replace(token, start=token.start + len(text), end=token.end + len(text)) for token in each.tokens)
        placed.append(replace(each, tokens=tuple(tokens)))
        text += each.text + ". "
    return Parse(text, "en", "written", tuple(placed))


def chinese(written, scheme="spacy-zh", **more):
    """From `word/tag/relation/head[/POS]` items; heads count from 0, and the root is its own."""
    items = (item.split("/") for item in written.split())
    return sentence(
        " ".join(
            f"{w}/{pos[0] if pos else 'X'}/{SHORT.get(rel, rel)}/{head}//{tag}" for w, tag, rel, head, *pos in items
        ),
        scheme,
        **more,
    )
