"""Move the words that the fast parser often attaches wrongly, where the grammar shows their right place."""

from msgspec.structs import replace

from segcl_core.events.english import lexicon
from segcl_core.events.english.arguments import is_relative_pronoun
from segcl_core.events.english.phrases import EnglishTree
from segcl_core.events.english.verbs import is_infinitive, own_subjects
from segcl_core.parsing.document import Sentence, Token


def repaired(sentence: Sentence) -> EnglishTree:
    tree = EnglishTree(sentence)
    tokens = tuple(next(filter(None, (repair(tree, word) for repair in _REPAIRS)), word) for word in tree.tokens)
    return tree if tokens == tree.tokens else EnglishTree(replace(sentence, tokens=tokens))


def _reported(tree: EnglishTree, verb: Token) -> Token | None:
    """In "the man who police say stabbed the guard", "stabbed" is what the police say, and not what they do."""
    if verb.tag not in ("VBD", "VBN") or verb.relation not in ("acl", "xcomp", "conj") or is_infinitive(tree, verb):
        return None
    saying = tree.tokens[min(word.index for word in (verb, *tree.children(verb, *lexicon.AUXILIARIES))) - 1]
    if saying.relation != "relcl" or saying.lemma not in lexicon.SAYING_VERBS or saying.index > verb.index:
        return None
    is_in_subject = verb in tree.path_to_root(saying)  # and the floods that experts predicted came
    if is_in_subject or all(map(is_relative_pronoun, own_subjects(tree, saying))):
        return None
    return replace(verb, head=saying.index, relation="ccomp", tag="VBD" if verb.index == saying.index + 1 else verb.tag)


def _gerund(tree: EnglishTree, verb: Token) -> Token | None:
    """A gerund right after a particle is the verb's object, and no second act: "ruled out closing the school".

    After a comma, it is the other way round: "reported a loss, citing low prices".
    """
    if verb.tag == "VBG" and verb.relation == "xcomp" and tree.text_at(verb.index - 1) == ",":
        return None if tree.head(verb).lemma in lexicon.BEFORE_INFINITIVE else replace(verb, relation="advcl")
    before = tree.tokens[verb.index - 1]
    is_object = verb.tag == "VBG" and verb.relation == "advcl" and before.relation == "prt" and before.head == verb.head
    return replace(verb, relation="xcomp") if is_object else None


def _coordinated(tree: EnglishTree, verb: Token) -> Token | None:
    """A past verb does not continue "would": "closed" goes with "feared" in "feared it would spread, and closed"."""
    if verb.relation != "conj" or verb.tag != "VBD" or tree.child(verb, *lexicon.SUBJECTS):
        return None
    first = tree.head(verb)
    is_reported = first.relation == "ccomp" and first.index > first.head and tree.head(first).tag in ("VBD", "VBZ")
    is_unlike = first.tag == "VB" and any(word.tag == "MD" for word in tree.children(first, "aux"))
    speaks = (
        verb.lemma in lexicon.SAYING_VERBS and tree.head(first).lemma in lexicon.SAYING_VERBS
    )  # the speaker goes on
    return replace(verb, head=first.head) if is_reported and (is_unlike or speaks) else None


def _after_infinitive(tree: EnglishTree, verb: Token) -> Token | None:
    """Nor does it continue an infinitive or a gerund: "left" goes with "refused" in "refused to pay and left"."""
    if verb.relation != "conj" or verb.tag not in ("VBD", "VBN") or verb.text.lower() == verb.lemma:
        return None
    first, *above = tree.path_to_root(verb)[1:]
    past = next((word for word in above if word.pos in lexicon.VERBS and not _is_bare(tree, word)), None)
    if not _is_bare(tree, first) or first.lemma in ("be", "get", "have") or not past:
        return None
    return replace(verb, head=past.index) if past.tag in ("VBD", "VBN") and past.index < first.index else None


def _is_bare(tree: EnglishTree, verb: Token) -> bool:
    return (verb.tag == "VB" and is_infinitive(tree, verb)) or (verb.tag == "VBG" and verb.relation == "pcomp")


def _subject(tree: EnglishTree, word: Token) -> Token | None:
    """In "A court in Tema, Ghana has ruled", the subject is the court, and not the country of its town."""
    if word.relation == "nsubj" and word.index > 2 and tree.is_a(word, ("GPE",)):
        town = tree.tokens[max(0, tree.start(word) - 2)]
        above = [each for each in tree.path_to_root(town) if each.head == word.head != each.index]
        is_town = tree.text_at(town.index + 1) == "," and tree.is_a(town, ("GPE",))
        return (
            replace(word, head=town.index, relation="appos") if is_town and above and above[0].pos == "NOUN" else None
        )
    subjects = tree.children(tree.head(word), "nsubj") if word.relation in ("npadvmod", "dep") else []
    is_first = word.pos == "NOUN" and subjects and word.index < subjects[0].index and _subject(tree, subjects[0])
    return replace(word, relation="nsubj") if is_first else None


def _before_day(tree: EnglishTree, name: Token) -> Token | None:
    """In "Acme Monday announced a loss", the name is the subject, and no part of the day."""
    day = tree.head(name)
    is_name = name.relation == "compound" and name.pos == "PROPN" and day.index == name.index + 1 == day.head - 1
    is_day = is_name and day.relation == "npadvmod" and day.text.lower() in lexicon.DAYS
    return replace(name, head=day.head, relation="nsubj") if is_day and not own_subjects(tree, tree.head(day)) else None


def _charge(tree: EnglishTree, word: Token) -> Token | None:
    """In "accused the coach of lying", "of" belongs to the verb, and not to the coach."""
    noun = tree.head(word)
    if word.relation != "prep" or noun.relation != "dobj" or not tree.child(word, "pcomp"):
        return None
    is_charge = tree.head(noun).lemma in lexicon.BEFORE_GERUND and noun.lemma not in lexicon.BEFORE_GERUND
    return replace(word, head=noun.head) if is_charge else None


def _question(tree: EnglishTree, mark: Token) -> Token | None:
    """In '"Why did it sink?" she said', the question is the quotation, and not the saying."""
    if mark.text != "?" or not mark.index or tree.text_at(mark.index + 1) not in ('"', "”"):
        return None
    if mark.index > mark.head and not any(word.text in '"“' for word in tree.tokens[mark.head : mark.index]):
        return None
    quoted = [word for word in tree.path_to_root(tree.tokens[mark.index - 1]) if word.head == mark.head != word.index]
    return replace(mark, head=quoted[0].index) if quoted and quoted[0].pos in lexicon.VERBS else None


def _hedge(tree: EnglishTree, word: Token) -> Token | None:
    """In "Reportedly also, he lied", it is the lying that is reported, and not the "also"."""
    is_on_link = word.lemma in lexicon.HEDGES and tree.head(word).lemma in lexicon.LINKING_ADVERBS
    return replace(word, head=tree.head(word).head) if is_on_link else None


def _hyphenated(tree: EnglishTree, word: Token) -> Token | None:
    """The halves of "D-Ark." are one phrase. The score of "beat Leeds 1-0" is no second object."""
    if tree.is_hyphen(word.index + 1) and word.index > word.head == tree.tokens[word.index + 2].head:
        return replace(word, head=word.index + 2, relation="compound")
    is_score = word.relation == "dobj" and tree.is_hyphen(word.index - 1) and word.text.isdigit()
    return replace(word, relation="npadvmod") if is_score and tree.text_at(word.index - 2).isdigit() else None


def _summary(tree: EnglishTree, noun: Token) -> Token | None:
    """In "he took bribes, charges that he denies", the charges sum the clause up, and are not what he took."""
    is_late = noun.relation in lexicon.OBJECTS and noun.index > noun.head and tree.is_set_off(noun)
    is_summary = is_late and any(verb.lemma in lexicon.REPLYING for verb in tree.children(noun, "relcl"))
    return replace(noun, relation="appos") if is_summary else None


def _content(tree: EnglishTree, verb: Token) -> Token | None:
    """A clause that has its own object is no relative clause, but a noun's content: "the story that he sold it".

    Nor is a clause adverbial if it opens with a bare "that", or right after "said": "stated that he sold it".
    """
    if verb.relation == "advcl" and verb.index > verb.head and _opens_report(tree, verb):
        return replace(verb, relation="ccomp")
    parts = tree.children(verb, "mark", "nsubj", "dobj") if verb.relation == "relcl" else []
    is_whole = len(parts) == 3 and parts[0].lemma == "that" and parts[2].index > verb.index
    return replace(verb, relation="acl") if is_whole else None


def _opens_report(tree: EnglishTree, verb: Token) -> bool:
    that, before = tree.tokens[tree.start(verb)], tree.text_at(tree.start(verb) - 1)
    is_next = that.index == verb.head + 1 and tree.head(verb).lemma in lexicon.SAYING_VERBS
    if is_next and any(tree.start(subject) == that.index for subject in own_subjects(tree, verb)):
        return True
    is_conjunction = before in ("so", "now", "such", "in", "given", "except") or before in lexicon.CONDITIONS
    return that.lemma == "that" and that.relation == "mark" and not is_conjunction


_REPAIRS = (
    *(_reported, _coordinated, _after_infinitive, _gerund, _subject, _content, _charge, _summary, _question),
    *(_hedge, _hyphenated, _before_day),
)
"""A word gets the first that fits it."""
