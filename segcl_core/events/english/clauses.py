"""The clause: a verb, its subjects, and what its predicate inherits from other verbs."""

from collections.abc import Mapping

from msgspec import Struct

from segcl_core.events.english.phrases import EnglishTree
from segcl_core.events.english.verbs import verb_group
from segcl_core.events.role import Role
from segcl_core.events.stance import Stance
from segcl_core.parsing.document import Token

MOST_SHARED = 6  # members of a list that a second verb may share


class Clause(Struct, frozen=True):
    """A verb, with the information that all its event blocks share."""

    verb: Token
    subjects: tuple[Token, ...]  # of the predicate's first verb
    inherited: tuple[Token, ...] = ()  # "refused" for "sell" in "refused to sell"
    helpers: tuple[Token, ...] = ()  # those of them that are no event of their own: "began" in "began to sell"
    others: tuple[Token, ...] | None = None  # the verb's own subjects, if they differ: "Bob" in "wants Bob to go"
    shared: tuple[Token, ...] = ()  # "did not" for "sell" in "did not buy or sell"
    negated: bool = False
    antecedent: Token | None = None  # "ship" in "the ship that Ann bought", where it is not the subject
    rule: str = ""  # the rule that found the subject; empty if the parser gave the subject
    doer_role: Role = "actor"
    frame: Stance = ""  # what the words around the clause make of it; a coordinated verb shares this
    stance: Stance = ""  # the same, with what the verb's own modals and adverbs add

    @property
    def doers(self) -> tuple[Token, ...]:
        return self.subjects if self.others is None else self.others

    def own_words(self, tree: EnglishTree) -> list[Token]:
        return [*self.helpers, *self.shared, *verb_group(tree, self.verb)]

    def words(self, tree: EnglishTree) -> list[Token]:
        return [*self.inherited, *self.shared, *verb_group(tree, self.verb)]


Known = Mapping[Token, Clause]
"""The clauses found so far, by verb. A verb's governors are always among them."""


def governing(tree: EnglishTree, word: Token, known: Known) -> Clause | None:
    """The nearest clause above `word`."""
    while word.head != word.index:
        if (word := tree.head(word)) in known:
            return known[word]
    return None
