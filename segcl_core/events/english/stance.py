"""Doubt by default: a verb is a fact only if each link from it up to the sentence's root is known to keep a fact."""

from msgspec.structs import replace

from segcl_core.events.blocks import Element
from segcl_core.events.english import lexicon
from segcl_core.events.english.clauses import Clause, Known, governing
from segcl_core.events.english.phrases import EnglishTree, is_negative
from segcl_core.events.english.verbs import (
    conjunction,
    is_after_but,
    is_finite,
    is_infinitive,
    is_run_on,
    is_small_clause,
    may_be_passive,
    verb_key,
)
from segcl_core.events.stance import Stance, within
from segcl_core.parsing.document import Token


def with_stance(tree: EnglishTree, clause: Clause, known: Known) -> Clause:
    frame = _mood(tree, clause) or _link(tree, clause, governing(tree, clause.verb, known))
    return replace(clause, frame=frame, stance=within(frame, _own(tree, clause)))


def is_ahead(tree: EnglishTree, clause: Clause, time: Element | None) -> bool:
    """Whether a verb in the present tense is still to come: "The board meets next week"."""
    if time is None or not any(word.lemma in ("next", "tomorrow") for word in time.tokens):
        return False
    first = min(clause.words(tree), key=lambda word: (word.pos not in lexicon.VERBS, word.index))
    return first.tag in ("VBZ", "VBP") and first.lemma != "have"


def conditions(tree: EnglishTree, verb: Token) -> list[Token]:
    """The clauses and phrases on which `verb` depends: "if Ann sells", "had Ann sold", "pending approval"."""
    return [word for word in tree.children(verb) if sets_condition(tree, word)]


def sets_condition(tree: EnglishTree, word: Token) -> bool:
    return word.relation in ("advcl", "prep") and (_is_if(tree, word) or _is_condition(tree, word))


def _is_if(tree: EnglishTree, word: Token) -> bool:
    """Example: "providing that Ann pays" and "assuming approval", but not "providing food" or "assuming office"."""
    if word.text.lower() not in lexicon.CONDITIONS:
        return False
    objects = [] if tree.child(word, "ccomp") else tree.children(word, "dobj", "agent")
    return not any(word.lemma == "provide" or noun.lemma in lexicon.DUTIES for noun in objects)


def _is_condition(tree: EnglishTree, verb: Token) -> bool:
    if verb.pos not in lexicon.VERBS and verb.lemma != "in":
        return False
    first = tree.start(verb)
    is_inverted = verb.relation == "advcl" and tree.text_at(first) in ("had", "should", "were")
    is_inverted &= any(first < subject.index for subject in tree.children(verb, *lexicon.SUBJECTS))
    openers = {" ".join(map(tree.text_at, range(first, first + length))) for length in (2, 3, 4)}
    openers |= {word.lemma for word in tree.children(verb, "mark")}
    return is_inverted or _is_if(tree, tree.tokens[first]) or not lexicon.CONDITIONS.isdisjoint(openers)


def _mood(tree: EnglishTree, clause: Clause) -> Stance:
    """What the shape of the clause shows: a question, a condition or its result, or an order."""
    verb = clause.verb
    marks = {word.lemma for word in tree.children(verb, "mark", "punct")}
    if marks & {"?", "whether"} or ("if" in marks and verb.relation == "ccomp"):
        return "asked"
    depends = any(_decides(tree, condition, verb) for condition in conditions(tree, verb))
    if depends or (verb.relation != "ROOT" and _is_condition(tree, verb)):
        return "supposed"
    if tree.text_at(tree.start(verb)) == "either" and tree.child(verb, "conj"):
        return "possible"
    if verb.index and (opener := tree.tokens[tree.start(verb)]).lemma in ("in", "under"):
        setting = tree.child(opener, "pobj")
        if setting and setting.lemma in lexicon.FRAMES:
            return lexicon.FRAMES[setting.lemma]
    is_bare = next(iter(tree.children(verb, *lexicon.AUXILIARIES)), verb).tag == "VB" and not is_infinitive(tree, verb)
    opens = verb.relation == "ROOT" or verb.index == 0
    is_order = (opens and not clause.subjects) or (verb.relation == "ccomp" and "that" in marks)
    return "urged" if is_bare and is_order else ""


def _decides(tree: EnglishTree, condition: Token, verb: Token) -> bool:
    """Neither "even if" does, nor what comes later: "is suspended pending an inquiry", "left in case of riots"."""
    is_held = verb.lemma in lexicon.HALTING and all(word.tag != "MD" for word in tree.children(verb, "aux"))
    opener = tree.text_at(tree.start(condition))
    is_later = (opener in ("pending", "in") and _is_past(tree, verb)) or (opener == "pending" and is_held)
    return not is_later and opener not in ("even", "as")


def _own(tree: EnglishTree, clause: Clause) -> Stance:
    """What the verb's modals and adverbs say: "may sell", "allegedly sold", "nearly sold", "in no way sold"."""
    verb, words = clause.verb, [word for word in clause.own_words(tree) if word not in clause.helpers]
    adverbs = [*words, *tree.children(verb, "advmod", "amod")]
    idioms = (" ".join(map(tree.text_at, range(verb.index - length, verb.index))) for length in (2, 3))
    hedges = (lexicon.HEDGES.get(each) for each in (*(word.lemma for word in adverbs), *idioms))
    hedge: Stance = next(filter(None, hedges), "")
    if hedge and not (hedge == "denied" and verb.lemma in lexicon.DEGREE_VERBS):
        return hedge
    fronted = [word for word in tree.children(verb, "prep") if word.index < verb.index]
    if any(is_negative(tree, noun) for word in fronted for noun in tree.children(word, "pobj") if word.lemma != "with"):
        return "denied"
    if clause.rule == "headline_infinitive" or (verb.relation == "ROOT" and is_infinitive(tree, verb)):
        return "planned"
    if not (modal := next((word.text.lower() for word in words if word.tag == "MD"), "")):
        return ""
    if clause.negated and modal in ("can", "ca", "could"):
        return ""
    if modal in ("would", "'d", "’d") and verb.relation != "ROOT" and not any(word.lemma == "have" for word in words):
        is_any = any(tree.text_at(tree.start(noun)) in ("a", "an", "any") for noun in clause.subjects)
        return "unconfirmed" if is_any else "planned"  # said that a ban would hurt; said that it would cut jobs
    if modal in ("should", "must") and verb.lemma in lexicon.UNWILLED and clause.doer_role != "target":
        return "unconfirmed"  # "profits should rise" is a forecast as often as a demand
    return lexicon.MODALS.get(modal, "possible")


def _link(tree: EnglishTree, clause: Clause, outer: Clause | None) -> Stance:
    verb, governor = clause.verb, tree.head(clause.verb)
    is_tensed = is_finite(tree, verb)
    if outer is None:
        is_content = verb.relation in ("acl", "ccomp", "pcomp", "xcomp") and (is_tensed or verb.tag != "VBN")
        return "unconfirmed" if is_content and clause.rule != "headline_infinitive" else ""
    if (tree.text_at(verb.index - 2), tree.text_at(verb.index - 1)) == ("rather", "than"):
        return within(outer.stance, "denied")
    if verb.relation == "conj":
        is_choice = any(word.lemma == "or" for word in conjunction(tree, verb)) and not clause.negated
        is_choice &= outer.frame != "denied"  # refused to sell or to lease
        is_choice &= all(noun.tag != "NNS" for noun in clause.subjects)  # of many, some did each
        is_alike = (
            verb.tag == governor.tag and not is_tensed and not is_after_but(tree, verb)
        )  # refused to sell and to lease
        is_added = any(word.lemma not in ("or", "nor") for word in conjunction(tree, verb))
        frame = _beside(outer.frame) if is_added and not is_alike else outer.frame
        is_loose = is_infinitive(tree, verb) and governor.tag != "VB"  # demands for talks, and for Ann to resign
        is_unsure = is_loose or _may_go_on_doubted(tree, verb)
        return within(frame, "possible" if is_choice else "unconfirmed" if is_unsure else "")
    if verb.relation == "parataxis" or is_run_on(tree, verb):
        return ""
    if clause.rule == "relative_clause" and _is_cleft(tree, verb, outer):
        return within(outer.stance, "unconfirmed" if outer.negated else "")
    is_disowned = any(word.lemma in lexicon.DISOWNING for word in tree.children(outer.verb, "advmod"))
    if is_disowned and verb.relation in ("ccomp", "xcomp", "pcomp"):
        return "unconfirmed"
    if verb.relation == "pcomp":
        return _after_preposition(tree, verb, outer)
    is_small = verb.relation == "ccomp" and is_small_clause(tree, verb)
    if is_infinitive(tree, verb) or verb.relation == "xcomp" or is_small:
        return _infinitive(tree, clause, outer)
    if verb.relation == "ccomp" or (verb.relation == "acl" and is_tensed and tree.child(verb, *lexicon.SUBJECTS)):
        return _that_clause(tree, verb, outer)
    if verb.relation in ("relcl", "acl"):
        return _relative(tree, verb, governor, outer)
    return _beside(_adverbial(tree, verb, outer)) if verb.relation != "csubj" or not outer.stance else "unconfirmed"


def _is_cleft(tree: EnglishTree, verb: Token, outer: Clause) -> bool:
    """Example: "It may have been Ann who sued", in which the suing is no surer than the main clause."""
    focus = tree.child(outer.verb, "attr")
    if not focus or tree.head(verb) not in (outer.verb, focus) or tree.text_at(tree.start(focus)) in ("a", "an"):
        return False
    return outer.verb.lemma == "be" and any(subject.lemma == "it" for subject in outer.subjects)


def _beside(stance: Stance) -> Stance:
    """What only stands beside a denied clause may be outside the denial: "refused to sign, angering the minister"."""
    return "unconfirmed" if stance == "denied" else stance


def _may_go_on_doubted(tree: EnglishTree, verb: Token) -> bool:
    """Whether the verb could as well continue a clause that is no fact: "denied he stole it and hid it"."""
    first, is_own = tree.head(verb), tree.child(verb, *lexicon.SUBJECTS) or verb.lemma in lexicon.SPEECH_VERBS
    is_alike = any(first.index < word.index and word.tag == verb.tag for word in tree.children(first, "ccomp"))
    return (is_alike and not is_own and lexicon.BEFORE_CLAUSE.get(first.lemma) != "") or may_be_passive(tree, verb)


def _under(outer: Clause, given: Stance | None, is_negated: bool) -> Stance:
    """The stance of a complement, where its governor's meaning gives it `given`."""
    if given is None or (is_negated and given == "denied"):
        return within(outer.stance, "unconfirmed")
    return within(outer.stance, "denied" if is_negated and given in ("", "planned") else given)


def _governors(tree: EnglishTree, verb: Token, outer: Clause) -> list[str]:
    """The words that say what a complement is, nearest first: "plans" and "dropped" in "dropped plans to sell"."""
    path = tree.path_to_root(verb)[1:]
    words = [word for word in path[: path.index(outer.verb)] if word.pos != "ADP"]
    return [word.lemma for word in words or (*tree.children(outer.verb, "acomp", "attr"), outer.verb)]


def _infinitive(tree: EnglishTree, clause: Clause, outer: Clause) -> Stance:
    """Example: "managed to sell" is a fact, "refused to sell" is denied, and "tried to sell" is neither."""
    verb, governor = clause.verb, tree.head(clause.verb)
    word = _governors(tree, verb, outer)[0]
    given = lexicon.BEFORE_INFINITIVE.get(word)
    if any(degree.lemma == "too" for degree in tree.children(governor, "advmod")):
        given = "denied"
    elif word == "have" and is_infinitive(tree, verb):
        given = "" if governor.tag in ("VBD", "VBN") or tree.text_at(governor.index + 1) == "yet" else "urged"
        given = given if tree.text_at(governor.index + 1) in ("to", "yet") else None  # had until May to pay
    elif word in ("go", "use") and governor.tag != "VBD" and not tree.child(governor, "prt"):
        given = "planned" if governor.tag == "VBG" and word == "go" else None
    elif tree.text_at(tree.start(verb)) == "only" or _is_outcome(tree, verb, outer):
        given = ""
    elif verb.relation == "advcl" and word not in lexicon.ACTING_ON_DOER and word != "go":
        given = None
    elif word == "stop" and (outer.doer_role == "target" or tree.child(verb, *lexicon.SUBJECTS)):
        given = "denied"
    if governor.relation in ("dobj", "nsubjpass") and outer.verb.lemma in lexicon.ENDING:
        given = "denied"  # dropped plans to sell
    elif given == "planned" and governor.pos == "NOUN" and clause.others == ():
        given = None  # whose plan it is, and whether it still stands, is not known
    given = None if outer.negated and word in lexicon.ATTESTING else given
    return _under(outer, given, outer.negated and not clause.helpers)


def _is_outcome(tree: EnglishTree, verb: Token, outer: Clause) -> bool:
    """Example: "rose $2 a share to close at $12", "was the first woman to win" and "died trying"."""
    governor = tree.head(verb)
    if governor == outer.verb and verb.tag == "VBG" and governor.lemma in ("die", "arrive", "sit", "stand", "return"):
        return True
    is_ranked = any(tree.is_a(word, ("ORDINAL",)) or word.lemma == "only" for word in tree.children(governor, "amod"))
    is_moving = outer.verb.lemma in lexicon.MOVING and (governor == outer.verb or verb.lemma in ("close", "end"))
    return is_moving or (is_ranked and governor.relation == "attr" and _is_past(tree, outer.verb))


def _after_preposition(tree: EnglishTree, verb: Token, outer: Clause) -> Stance:
    """Example: "after selling" is a fact, "without selling" is denied, and "accused of selling" is alleged."""
    preposition, words = tree.head(verb), _governors(tree, verb, outer)
    if preposition.lemma == "without" or tree.text_at(preposition.index - 1) == "instead":
        return within(outer.stance, "denied")
    given = next((lexicon.BEFORE_GERUND[word] for word in words if word in lexicon.BEFORE_GERUND), None)
    is_quoted = preposition.lemma == "as" and verb.lemma in lexicon.PLAIN_SAYING  # was quoted as saying
    if preposition.lemma in ("after", "despite", "since", "besides") or is_finite(tree, verb) or is_quoted:
        return "" if _is_past(tree, verb) or preposition.lemma == "despite" else _beside(outer.frame)
    if preposition.lemma in lexicon.FACTUAL_PREPOSITIONS and (given is None or preposition.lemma in ("by", "before")):
        given = "" if _keeps_fact(tree, preposition, outer) else None
    given = None if preposition.lemma == "about" and given == "" and lexicon.KNOWING.isdisjoint(words) else given
    is_negated = outer.negated or tree.text_at(preposition.head - 1) == "not"  # pleaded not guilty to
    is_verdict = not lexicon.ATTESTING.isdisjoint(words)
    return _under(outer, None if is_negated and is_verdict else given, is_negated and given != "")


def _keeps_fact(tree: EnglishTree, preposition: Token, outer: Clause) -> bool:
    """Example: "On landing, she left" and "was paid for lying" do, but not "voted on leaving" or "keen on leaving"."""
    is_own = tree.head(preposition) == outer.verb
    if preposition.lemma == "on":
        return is_own and preposition.index < outer.verb.index
    if preposition.lemma == "before":
        return outer.verb.lemma not in lexicon.FORESTALLING
    is_done = _is_past(tree, outer.verb) and (is_own or tree.head(preposition).relation == "dobj")
    return is_done if preposition.lemma == "in" else preposition.lemma != "for" or (is_done and is_own)


def _that_clause(tree: EnglishTree, verb: Token, outer: Clause) -> Stance:
    """Example: "knew that she sold" is a fact, "said that she sold" has a source, and "doubts that she sold" is not."""
    if tree.tokens[tree.start(verb)].tag in ("WP", "WRB") and _is_past(tree, verb):  # disputes where it landed
        return _beside(outer.frame)
    words, noun = _governors(tree, verb, outer), tree.head(verb)
    words = [verb_key(tree, noun)] if tree.child(noun, "prt") else words  # to rule out is not to rule
    given = next((lexicon.BEFORE_CLAUSE[word] for word in words if word in lexicon.BEFORE_CLAUSE), None)
    if noun.lemma == "be" and len(words) == 1 and outer.subjects:  # the fear is that; the problem is that
        noun = outer.subjects[0]
        given = lexicon.BEFORE_CLAUSE.get(noun.lemma, None if noun.pos == "NOUN" else "")
    verbs = (outer.verb, *tree.children(outer.verb, "xcomp"))
    verdicts = [outer.verb, *(word for each in verbs for word in tree.children(each, "acomp", "attr"))]
    if any(lexicon.BEFORE_CLAUSE.get(word.lemma) == "denied" for word in verdicts):
        given = "denied"  # denied reports that; reports that it sank are untrue
    elif noun.lemma in lexicon.SAYING_VERBS - lexicon.PROVING and noun == outer.verb and outer.doer_role == "target":
        given = given or "rumoured"  # it is said that
    elif noun.pos == "NOUN" and noun.lemma in lexicon.SAYING_VERBS:  # claims that: no source stands behind them
        given = given or None
    if given is None or ((outer.negated or is_negative(tree, noun)) and words[0] not in lexicon.KNOWING):
        given = "unconfirmed"
    return within("unconfirmed" if outer.stance in ("denied", "planned") else outer.stance, given)


def _relative(tree: EnglishTree, verb: Token, noun: Token, outer: Clause) -> Stance:
    """Example: "the clerk who stole it" is a fact in any clause. "A buyer who pays" is one only in a fact."""
    determiners = {noun.lemma, *(word.lemma for word in tree.children(noun, "det"))}
    if determiners & lexicon.ANYONE or is_negative(tree, noun):
        return "supposed"
    if _is_only_described(tree, verb, noun, outer):
        return "unconfirmed"
    if (
        tree.is_set_off(verb)
        or noun.pos == "PROPN"
        or verb.relation == "acl"
        or (not outer.negated and outer.stance in ("", "planned"))
    ):
        return ""
    if determiners & {"the", "this", "these"} or tree.child(noun, "poss") or _is_past(tree, verb):
        return "unconfirmed" if outer.frame in ("supposed", "denied") and not _is_past(tree, verb) else ""
    return "unconfirmed"


def _is_only_described(tree: EnglishTree, verb: Token, noun: Token, outer: Clause) -> bool:
    """Example: "a bill that bans it", "a film in which it sinks", "depends on Ann selling it", and
    "appears to show Ann selling it".
    """
    above = next((word.lemma for word in tree.path_to_root(noun)[1:] if word.pos != "ADP"), "")
    is_shown = above in lexicon.ATTESTING and bool(outer.stance or outer.negated)
    is_participle = verb.tag == "VBG" and not is_finite(tree, verb) and not tree.is_set_off(verb)
    is_text = noun.lemma in lexicon.FRAMES and verb.tag in ("VBG", "VBZ") and tree.child(verb, "dobj") is not None
    is_unreal = any(word.lemma in lexicon.FRAMES for word in (noun, *tree.children(noun, "amod", "compound")))
    is_text |= is_unreal and (tree.text_at(tree.start(verb)), tree.text_at(tree.start(verb) + 1)) == ("in", "which")
    return is_text or (is_participle and (is_shown or above in lexicon.CONTINGENT))


def _adverbial(tree: EnglishTree, verb: Token, outer: Clause) -> Stance:
    """Example: "because it sank" is a fact. "When it sinks" and ", killing two" are as certain as their main clause."""
    marks = {word.lemma for word in tree.children(verb, "mark", "advmod") if word.index < verb.index}
    if not is_finite(tree, verb):
        is_apart = (
            verb.index < outer.verb.index
            or verb.tag == "VBN"
            or verb.lemma in lexicon.SPEECH_VERBS
            or outer.negated
            or outer.stance == "denied"
        )
        is_open = lexicon.BEFORE_INFINITIVE.get(outer.verb.lemma) == "planned"  # agreed to buy Zenith, creating a giant
        is_open &= any(plan.index < verb.index for plan in tree.children(outer.verb, "xcomp"))
        return outer.frame if is_apart else outer.stance or ("unconfirmed" if is_open else "")
    if "before" in marks and outer.verb.lemma in lexicon.FORESTALLING:
        return "unconfirmed"
    if _is_past(tree, verb) or not marks & lexicon.TIME_CONJUNCTIONS:
        is_taken_as_true = outer.frame == "planned" or (marks & lexicon.CIRCUMSTANCES and outer.frame == "unconfirmed")
        return "" if is_taken_as_true else outer.frame
    return "supposed" if outer.stance or "until" in marks else ""


def _is_past(tree: EnglishTree, verb: Token) -> bool:
    first = next(iter(tree.children(verb, *lexicon.AUXILIARIES)), verb)
    return first.tag in ("VBD", "VBN") or (first.lemma == "have" and first is not verb)
