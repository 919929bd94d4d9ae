"""Find the phrases of an English sentence that say when something happens."""

import re
from collections.abc import Container, Iterator
from itertools import groupby

from segcl_core.events.circumstances import Circumstance
from segcl_core.events.english import lexicon
from segcl_core.events.english.clauses import Known
from segcl_core.events.english.lexicon import AFTER_TIME, BEFORE_TIME, DAYS, PLAIN_PREPOSITIONS
from segcl_core.events.english.phrases import EnglishTree, is_punct, phrase
from segcl_core.parsing.document import Token, spell

_MONTH_OR_YEAR = re.compile(r"[12]\d{3}|(Jan|Febr)uary|March|April|May|June|July|August|(Septem|Octo|Novem|Decem)ber")
_FIGURE = re.compile(r"\d[-–.,/]\d")
_UNIT = re.compile("year|month|week|hour|minute|second")
_CLOCK = re.compile(r"\d\d?:\d\d")
_AGE = re.compile(r"\b(old|aged?)\b|- (year|month|week|day|hour|minute)$")


def time_phrases(tree: EnglishTree, known: Known) -> Iterator[Circumstance]:
    """Example: "late on Friday night" in "The ship sank late on Friday night"."""
    marked = _time_words(tree)
    for is_time, run in groupby(tree.tokens, key=lambda word: word.index in marked):
        if is_time:
            words = _without_distance(tree, list(run))
            head = min(words, key=lambda word: (word.pos in ("ADP", "ADV", "PUNCT"), len(tree.path_to_root(word))))
            found = attached(tree, known, head, [*words, *(link := _measured_from(tree, words))], lexicon.FORESEEING)
            if not found or (link and link[0].head == found.verb and link[0].relation == "mark"):
                continue  # "days after he left" does not say when he left
            is_a_time = _says_when(tree, words) and not _is_compared(tree, head) and not _is_party(tree, head)
            if is_a_time and (found.noun is None or _dates_event(tree, head, tree.tokens[found.noun])):
                yield found


def _without_distance(tree: EnglishTree, words: list[Token]) -> list[Token]:
    """Only "Thursday" in "died Thursday, a week after the crash"."""
    comma = max((i for i, word in enumerate(words) if word.text == ","), default=0)
    return words[:comma] if comma and _measured_from(tree, words[comma:]) else words


def _measured_from(tree: EnglishTree, words: list[Token]) -> list[Token]:
    """The "after" of "two days after the vote". Without it, the time would read as a length."""
    is_length = words[-1].pos == "NOUN" and not lexicon.CALENDAR.search(spell(words))
    is_free = is_length and tree.text_at(words[0].index - 1) not in ("for", "in", "over")
    return [word for word in tree.tokens[words[-1].index + 1 :][:1] if is_free and word.lemma in ("after", "before")]


def _says_when(tree: EnglishTree, words: list[Token]) -> bool:
    """A length of time does so only with a word that places it: "hours after the vote", "rained for days"."""
    around = {tree.text_at(words[0].index - 1), tree.text_at(words[-1].index + 1)}
    is_term = any(word.lemma in lexicon.BEFORE_GERUND for word in tree.path_to_root(words[-1])[:3])  # jailed for a year
    links = ("after", "before", "within", "during", *(() if is_term else ("for", "over")))
    is_measured = words[-1].pos == "NOUN" and not around.isdisjoint(links)
    return is_measured or bool(lexicon.CALENDAR.search(spell(words)))


def _is_compared(tree: EnglishTree, time: Token) -> bool:
    """The event is not then: "up from $5 a year earlier", "more than last year", "put off to May", "oil for May"."""
    above = [word.lemma for word in tree.path_to_root(time)[1:4] if word.pos in ("ADP", "SCONJ")]
    is_amount = time.relation in ("npadvmod", "advmod") and "from" in above
    is_goal = above[:1] == ["to"] and tree.head(time).head != tree.head(time).index - 1  # but not "from May to June"
    if above[:1] == ["for"] and tree.tokens[time.head - 1].pos in ("NOUN", "NUM"):
        is_goal = bool(lexicon.CALENDAR.search(spell(tree.subtree(time))))  # not a length: "held a man for three days"
    is_rival = above[:1] in (["than"], ["against"]) or tree.text_at(tree.start(time) - 2) in ("compared", "same")
    return is_amount or is_goal or is_rival or _follows_earlier_figure(tree, time)


def _follows_earlier_figure(tree: EnglishTree, time: Token) -> bool:
    """Example: May in "fell to $5 from $8 in May". A day is more often that of the fall."""
    has_figure = False
    for word in reversed(tree.tokens[: tree.start(time)][-10:]):
        if word.text.lower() in ("from", "compared", "versus") and has_figure:
            return time.text.lower() not in DAYS
        if word.pos in ("VERB", "CCONJ") or word.text in (",", "to"):
            break
        has_figure = (has_figure and word.pos == "ADP") or word.pos in ("NUM", "SYM")
        has_figure &= not tree.is_a(word, lexicon.TIMES)
    return False


def _is_party(tree: EnglishTree, time: Token) -> bool:
    """Example: "announced the final season" and "lost a day", but not "arrived the next day" or "left a day later"."""
    before = {word.lemma for word in tree.children(time, "det", "amod")}
    is_definite = "the" in before and before.isdisjoint(("next", "following", "previous", "same"))
    is_any = not before.isdisjoint(("a", "an")) and tree.text_at(time.index + 1) not in {*AFTER_TIME, "after", "before"}
    is_party = time.relation in (*lexicon.SUBJECTS, "dobj") and (is_definite or tree.child(time, "poss") is not None)
    return is_party or (is_any and time.relation != "pobj")


def _dates_event(tree: EnglishTree, time: Token, noun: Token) -> bool:
    """Whether a noun's time is also the event's: "Friday's attack killed two", but not "repealed a 1996 law"."""
    if noun.lemma in lexicon.PERSON_NOUNS or noun.relation == "attr":
        return False  # Friday's winner resigned; was double last year's level
    if time.relation in ("poss", "compound", "nmod", "nummod") and (owner := tree.head(time)).relation == "pobj":
        is_own = tree.head(owner).lemma == "of" and noun.relation != "dobj"  # not "marked the end of the 1990 war"
        return is_own or tree.head(owner).lemma in ("in", "at", "during", "by")  # nor "over Friday's price"
    is_near = noun in tree.path_to_root(time)[:3]
    return is_near and (noun.relation != "dobj" or not time.text.isdigit())


def attached(
    tree: EnglishTree, known: Known, head: Token, words: list[Token], topical: Container[str]
) -> Circumstance | None:
    """The phrase `words` with its preposition, and the verb or noun that it describes.

    After the object of a `topical` verb, the phrase is that object's: "forecast a recession in May".
    """
    above = [word for word in tree.path_to_root(head) if word not in words]
    if above and above[0].pos in ("ADP", "SCONJ") and above[0].lemma not in PLAIN_PREPOSITIONS | {"of"}:
        words = [above[0], *words] if above[0].index == words[0].index - 1 else words
    verb = next((word for word in above if word in known), None)
    nouns = [word for word in above[: above.index(verb) if verb else None] if word.pos in lexicon.NOUNS]
    if _is_remote(tree, nouns) or (verb and verb.lemma in topical and _follows_topic(tree, verb, head)):
        return None
    is_adverbial = not nouns or (_follows_verb(tree, head, nouns, verb) and above[0].lemma != "of")
    described = None if is_adverbial else nouns[-1].index
    return Circumstance(phrase(tree, head, words), verb.index if verb else None, described)


def _follows_topic(tree: EnglishTree, verb: Token, head: Token) -> bool:
    links = [word for word in tree.children(verb, "prep") if word.lemma in ("for", "with", "of", "over")]
    objects = [] if verb.lemma in lexicon.PUNISHING else tree.children(verb, "dobj")
    topics = [*objects, *(noun for link in links for noun in tree.children(link, "pobj"))]
    return any(verb.index < topic.index < head.index for topic in topics)


def _is_remote(tree: EnglishTree, nouns: list[Token]) -> bool:
    """Whether the nouns are another event: "died after a fight at a party in Oslo", "charged with a theft in May"."""
    links = [tree.head(noun) for noun in nouns if noun.relation == "pobj"]
    is_cause = any(link.text.lower() in lexicon.CIRCUMSTANCES - {"during"} for link in links)
    is_charge = any(link.lemma in ("with", "for") and tree.head(link).lemma in lexicon.PUNISHING for link in links)
    is_apart = any(not lexicon.APART.isdisjoint(map(tree.text_at, (link.index - 1, link.index))) for link in links)
    return is_charge or is_apart or (is_cause and len(links) > 1)


def _follows_verb(tree: EnglishTree, head: Token, nouns: list[Token], verb: Token | None) -> bool:
    """Parsers often attach a verb's phrase to the noun before it: "arrested two men on Friday"."""
    is_other_event = any(tree.text_at(noun.head) in lexicon.CIRCUMSTANCES for noun in nouns)  # after a raid in Oslo
    return verb is not None and verb.index < nouns[0].index < head.index and len(nouns) < 4 and not is_other_event


def _time_words(tree: EnglishTree) -> set[int]:
    """The indices of the dates and times, with the words that modify or join them."""
    marked = {word.index for word in tree.tokens if _is_date(tree, word)}
    for span in tree.sentence.entities:
        words = tree.tokens[span.start : span.stop]
        if span.label in lexicon.TIMES and not _is_age(tree, words) and not _is_figure(words):
            marked.update(range(span.start, span.stop))
    for word in tree.tokens:
        text = word.text.lower()
        is_zone = "time" in (text, tree.text_at(word.index + 1)) and (text == "time" or word.pos == "PROPN")
        if word.index - 1 in marked and (text in AFTER_TIME or is_zone):
            marked.add(word.index)
    for word in reversed(tree.tokens):
        if word.index + 1 in marked:
            joins = word.index - 1 in marked or tree.text_at(word.index - 1) in ("early", "late", "earlier", "later")
            joins &= word.lemma != "on" or not _MONTH_OR_YEAR.fullmatch(tree.tokens[word.index - 1].text)
            if (word.text.lower() in BEFORE_TIME and word.pos != "VERB") or (
                joins and (is_punct(word) or word.lemma in ("on", "at", "in", "of"))
            ):
                marked.add(word.index)
    return marked


def _is_date(tree: EnglishTree, word: Token) -> bool:
    """The dates that spaCy sometimes misses: a weekday, a month or year after "in", and "at 18:00"."""
    if word.text.lower() in DAYS:
        return word.relation == "npadvmod" or not tree.is_a(word, ("ORG",))
    if _CLOCK.fullmatch(word.text):
        return tree.text_at(word.index - 1) == "at" and tree.text_at(word.index + 1) in AFTER_TIME
    is_object = word.relation == "pobj" and tree.text_at(word.index - 1) in ("in", "since", "until")
    return is_object and _MONTH_OR_YEAR.fullmatch(word.text) is not None


def _is_figure(words: tuple[Token, ...]) -> bool:
    """Parsers take scores and prices for dates: the "21-13" of "won 21-13, Saturday"."""
    text = spell(words)
    return bool(_FIGURE.search(text)) and not lexicon.CALENDAR.search(text) and not _UNIT.search(text)


def _is_age(tree: EnglishTree, words: tuple[Token, ...]) -> bool:
    """Example: "a 61-year-old man", "Ann Lee, 43, said", and the length of "an eight-year contract"."""
    text = " ".join(tree.text_at(index) for index in range(words[0].index - 1, words[-1].index + 1))
    return bool(_AGE.search(text)) or all(len(word.text) <= 2 and word.text.isdigit() for word in words)
