"""Who says that an event happened."""

from collections.abc import Sequence

from segcl_core.events.chinese import lexicon
from segcl_core.events.chinese.clarity import is_tidy
from segcl_core.events.chinese.clauses import Clause
from segcl_core.events.chinese.phrases import Phrase, phrase
from segcl_core.events.chinese.subjects import own_subject
from segcl_core.events.chinese.words import Word, is_party

_CITING = {"据": lexicon.SAYING_VERBS | lexicon.SOURCE_NOUNS, "根据": lexicon.SOURCE_NOUNS, "从": lexicon.LEARNING}
"""A word that opens a citation, and the words that can end it."""


def source_of(verb: Word, clauses: Sequence[Clause]) -> tuple[Phrase | None, Word] | None:
    """The source if it is clear, and the word that gives it: 警方 and 称 in 警方称船已沉没."""
    if verb.lemma in lexicon.SAYING_VERBS:
        return None
    for report in reversed(clauses):
        saying = report.verb
        is_charge = saying.lemma in lexicon.ACCUSING and saying.section == verb.section and saying.index < verb.index
        is_said = saying.lemma in lexicon.SAYING_VERBS and (
            _introduces(saying, verb) or _follows_quotation(saying, verb)
        )
        if (is_said or is_charge) and not saying.before("auxpass"):
            if _is_reply(saying, verb):
                return (None, saying) if saying.later and saying.later[0].is_punctuation else None
            if _follows_contrast(saying, verb):
                before = {word.lemma for word in saying.earlier}
                if before & lexicon.AT_FIRST:
                    continue  # 警方起初称他已死亡，但他活了下来
                if before & lexicon.EARLIER or (saying.next and not saying.next.is_punctuation):
                    return None, saying  # the report may have ended, or not
            if not report.subjects:
                return (None, saying) if _has_unclear_speaker(saying) else None
            return _speaker(report, verb), saying
    return _cited(verb)


def _speaker(report: Clause, verb: Word) -> Phrase | None:
    saying, head = report.verb, report.subjects[0].head
    words = [word for subject in report.subjects for word in subject.words if word.lemma != "据" or word is head]
    source = phrase(head, saying.sentence[words[0].index : words[-1].index + 1] if report.subjects[1:] else words)
    if saying.lemma in lexicon.FORECASTING and saying.section == verb.section and not own_subject(verb):
        is_speaker = is_party(head) or head.tag == "PN"  # in 台风预计周一登陆, the typhoon expects nothing
    else:  # an earlier verb's subject speaks only if it acts
        is_speaker = not head.head or head.head is saying or is_party(head) or bool(head.head.after("dobj", "ccomp"))
    is_quoted = head.section < saying.section and _is_quoted(head) and not _is_quoted(saying)
    return source if is_speaker and not is_quoted and head.tag != "CD" and is_tidy(source) else None


def _has_unclear_speaker(saying: Word) -> bool:
    """Example: 有人说. There is no speaker in 可以说 or 据介绍."""
    before = saying.earlier
    has_someone = any(word.is_nominal or word.lemma.endswith("人") for word in before)
    return has_someone and saying.lemma in lexicon.QUOTING_VERBS and not any("据" in word.lemma for word in before)


def _introduces(saying: Word, verb: Word) -> bool:
    if saying.index > verb.index or saying.has_de or saying.relation == "acl":
        return False
    following = saying.next
    has_report = any(report.children() for report in saying.after("ccomp"))  # not 表示遗憾
    return has_report or (following is not None and following.is_punctuation)


def _follows_contrast(saying: Word, verb: Word) -> bool:
    """Whether a clause such as 但… opens between the two verbs, outside a quotation."""
    between = saying.sentence[saying.index : verb.index]
    return any(
        word.lemma in lexicon.CONTRASTS and not word.earlier and not _is_quoted(word, saying.index) for word in between
    )


def _is_reply(saying: Word, verb: Word) -> bool:
    """Whether the verb's clause is another party's answer to the report: 俄方称击落了无人机，乌方对此予以否认."""
    reported = [word for word in verb.sentence[saying.index + 1 : verb.clause[0].index] if word.is_verb]
    words = [word.lemma for word in verb.clause if not word.is_punctuation]
    is_about_report = words[-1] in lexicon.REPLIES or any(word in ("对此", "此事", "说法", "消息") for word in words)
    has_subject = any(own_subject(word) in verb.clause for word in verb.clause)
    is_answer = is_about_report and has_subject and not lexicon.REPLIES.isdisjoint(words)
    return is_answer and bool(reported) and not _is_quoted(verb, saying.index)


def _is_quoted(word: Word, start: int = 0) -> bool:
    """Whether the word lies in a quotation that opens after `start`."""
    return sum(each.lemma in "“”「」" for each in word.sentence[start : word.index]) % 2 == 1


def _follows_quotation(saying: Word, verb: Word) -> bool:
    is_last = all(word.is_punctuation for word in saying.sentence[saying.index + 1 :])
    return is_last and any(word.lemma in "”」" for word in verb.sentence[verb.index : saying.index])


def _cited(verb: Word) -> tuple[Phrase, Word] | None:
    """Example: 新华社 in 据新华社报道, and 警方 in 记者从警方获悉."""
    for opener in (word for word in verb.sentence[: verb.index] if word.lemma in _CITING):
        following = [word for word in opener.later if word.index < verb.index]
        if end := next((word for word in following if word.lemma in _CITING[opener.lemma]), None):
            named = [word for word in following if word.index < end.index and word.tag != "NT"]
            while named and named[-1].tag in ("AD", "JJ", "DEG"):  # 据警方初步调查; 据统计局的最新数据
                named.pop()
            return (phrase(named[-1], named), end) if named and named[-1].tag in ("NN", "NR", "PN", "PU") else None
    return None
