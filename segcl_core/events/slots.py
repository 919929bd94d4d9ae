"""Divide a quote into the slots of the story: subject, predicate and object, with the time and the place."""

from collections.abc import Sequence
from itertools import accumulate, count, groupby

from segcl_core.events.blocks import Element, EventBlock
from segcl_core.events.chinese import lexicon as chinese
from segcl_core.events.english import lexicon as english
from segcl_core.events.event import Slots, Statement
from segcl_core.events.mentions import Mention
from segcl_core.events.resolved_text import resolved_text
from segcl_core.events.tree import Tree, element
from segcl_core.parsing.document import Sentence, Token

_Parts = tuple[Element | None, Element | None, Element | None]


def statement(
    blocks: Sequence[EventBlock],
    numbers: tuple[int, ...],
    sentence: Sentence,
    position: int,
    mentions: Sequence[Mention],
) -> Statement:
    """`blocks` are those of the quote's main verb, and `position` is the sentence's."""
    main, (first, last, flaw) = blocks[0], blocks[0].stretch
    words = sentence.tokens[first.index : last.index + 1]
    time, place = (next(filter(None, (getattr(block, role) for block in blocks)), None) for role in ("time", "place"))
    parts = (*(_as_report(main, words) or _divided(main, words, sentence, time)), time, place)
    firsts = {mention.entity: mention for mention in reversed(mentions) if mention.tokens[0].index >= first.index}
    named = [mention for mention in mentions if firsts.get(mention.entity, mention) is mention]  # each entity once
    shown = Slots(*(resolved_text(named, position, part) if part else "" for part in parts))
    resolved = {token.index for mention in mentions for token in mention.tokens}
    flaw = flaw or ("pronoun" if _is_unclear(main, resolved) else "")
    return Statement(shown, Slots(*(part.text if part else "" for part in parts)), numbers, flaw)


def _as_report(block: EventBlock, words: Sequence[Token]) -> _Parts | None:
    """A pronoun would lose its speaker, so "Ann said she would go" is divided at "said"."""
    source, said = block.claimed_by, block.claimed_by.head.head if block.claimed_by else 0
    is_about_speaker = block.subject and block.subject.tokens[0].tag in ("PRP", "PRP$")
    if not source or not is_about_speaker or not source.head.index < said < block.verb.head.index:
        return None
    verb = [word for word in words if word.index == said or (word.head == said and word.relation == "aux")]
    return source, _phrase(verb), _phrase([word for word in words if word.index > said])


def _divided(block: EventBlock, words: Sequence[Token], sentence: Sentence, time: Element | None) -> _Parts:
    verb, subject = block.verb.head.index, block.subject
    end = next(i for i in count(verb) if i + 1 not in {word.index for word in block.verb.tokens})
    if not block.verb.tokens:  # the implied "is" of an apposition
        return subject, block.predicate, block.object
    if sentence.scheme == "spacy-en":
        group = [word for word in block.predicate.tokens if words[0].index <= word.index <= end]
        if subject and group and subject.head.relation in english.SUBJECTS:  # with its list and its clauses
            whole = Tree(sentence).subtree(subject.head)
            subject = _phrase([word for word in whole if words[0].index <= word.index < group[0].index]) or subject
    else:  # the verb's whole clause is divided, since the parse is often wrong about where its subject begins
        comma = max((word.index for word in words if word.index < verb and word.lemma in chinese.COMMAS), default=-1)
        clause = [word for word in words if comma < word.index <= end and not (time and word in time.tokens)]
        stop = subject.tokens[-1].index if subject and subject.head.index < verb else -1
        own = [word for word in clause if word.index <= stop]
        subject, group = _phrase(own) or (subject if block.subject_role != "other" else None), clause[len(own) :]
    is_fronted = block.object and block.object.head.index < verb and block.object_role == "target"
    return (
        subject,
        _phrase(group) or block.predicate,
        block.object if is_fronted else _phrase(_after(words, end, block, time)),
    )


def _after(words: Sequence[Token], verb: int, block: EventBlock, time: Element | None) -> list[Token]:
    """The words after the verb, up to a source that follows them, and without a time that stands at either end."""
    source = block.claimed_by.tokens[0].index if block.claimed_by and block.claimed_by.tokens else -1
    rest = [word for word in words if word.index > verb and not verb < source <= word.index]
    if source > verb:
        rest = rest[: max((i for i, word in enumerate(rest) if word.pos == "PUNCT"), default=len(rest))]
    timed = {token.index for token in time.tokens} if time else set()
    timed |= {word.index for word in rest if word.index + 1 in timed and word.lemma in english.PLAIN_PREPOSITIONS}
    runs = [[*run] for _, run in groupby(rest, key=lambda word: word.index in timed)]
    return [word for run in runs if run[0].index not in timed or run not in (runs[0], runs[-1]) for word in run]


def _phrase(words: Sequence[Token]) -> Element | None:
    """Without remarks in round brackets, and without the marks at either end."""
    depths = accumulate((word.text in "(（") - (word.text in ")）") for word in words)
    words = [word for word, depth in zip(words, depths, strict=True) if depth <= 0 and word.text not in ")）"]
    kept = [i for i, word in enumerate(words) if word.text not in ",.:;，。：；"]
    return element(words[kept[-1]], words[kept[0] : kept[-1] + 1]) if kept else None


def _is_unclear(block: EventBlock, resolved: set[int]) -> bool:
    """Whether the subject or the source is a pronoun that stands for no known entity, nor for that source."""
    parties = [part for part in (block.subject, block.claimed_by) if part and part.tokens]
    opening = [part.tokens[0] for part in parties if len(part.tokens) == 1 or part.tokens[0].tag in ("PRP$", "PN")]
    source = block.claimed_by
    is_introduced = source and source.head.index in resolved and source.head.index < block.verb.head.index
    has_speaker = source and (source.head.pos != "PRON" or not source.tokens or is_introduced)
    return any(
        word.index not in resolved and not (has_speaker and word.lemma not in ("this", "that", "you", "这", "那", "你"))
        for word in opening
        if word.text.lower() in english.UNCLEAR_PRONOUNS or chinese.UNCLEAR_PRONOUN.fullmatch(word.lemma)
    )
