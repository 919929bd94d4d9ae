"""A text as scripts see it: who does what to whom, in what order, and in which words."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple
from zlib import crc32

from segcl_core.events.chinese import lexicon as chinese
from segcl_core.events.english import lexicon as english
from segcl_core.events.event import Event
from segcl_core.events.like_verbs import is_listed, like, like_noun
from segcl_core.events.tree import word_set
from segcl_core.graph.structure import Graph, Node
from segcl_core.skeleton.scripts import VERB

EMPTY_VERBS = word_set(
    """be have become seem remain appear include contain involve own belong exist mean follow consist represent
    stand want need like know feel see hope expect plan try continue begin start speak ask cite describe call
    consider 是 为 有 无 没有 共有 还有 只有 拥有 位于 在 处于 属于 成为 作为 达 达到 高达 超过 占 包括 就是 这是
    也是 具有 造成 导致 引发 引起 致 致使 疑似 系 属 称为 有关 涉及 显得 距 来自 希望 觉得 想 需要 开始 继续 要求
    让 使 叫 喊 援引 看 看看 了解 发稿
    期待 确保 相当于 为期 反映 重视 声明 讲述 点评"""
).union(english.SPEECH_VERBS - {"agree", "testify", "post"}, chinese.SPEECH_VERBS - {"发现"}, chinese.LEARNING)
"""Verbs of being, having, thinking and saying. None is a step."""
LIGHT_VERBS = word_set(
    """make take give get do go come put hold keep set conduct cause bring leave use run work look turn move face
    receive provide reach send let suffer post help lead end force stay allow require result reflect cover head
    occur happen feature aim serve prepare live express wish show compare total range value operate issue seek open
    enter schedule 发生 进行 出现 开展 举行 召开 接到 处理 组织 展开 作出 做 做好 受 受到 遭 遭到 接受 取得 获得 获
    采取 实施 提供 给予 给 到 来 去 上 出 打 用 使用 利用 进入 完成 实现 产生 发表 发出 提出 得 带来 迎来 发动
    结束 持续 满足 请 充满 发挥 失去 来到 用于 花 形成 拿 送 实行 负责 开启 开放 加入"""
)
"""Such a verb is a step only together with its noun: hold talks, 发生火灾."""
_NOT_TOLD = ("denied", "supposed", "asked", "urged")
_BEFORE_EARLIER = re.compile(r"\b(?:(?:after|when|since|because)\b[^,;]*|(?:for|of|with|who|which|that) )$")
_AFTER_EARLIER = re.compile("[^，。]{0,12}后")
_LEAD = 2  # added to the weight of a word of the first two sentences
_FAR = 1000  # event blocks
_COPIED = {True: 80, False: 14}  # characters of a sentence that two writers do not share by chance
_USUAL_QUOTE = {True: 80, False: 22}  # characters, in English and in Chinese


class Act(NamedTuple):
    event: int  # its position in `Graph.events`
    verb: str  # stands for its like verbs
    lemma: str
    parties: tuple[tuple[str, int, str], ...]  # each one's role, node, and noun or type of entity
    position: float  # in the order in which the events seem to happen
    wording: int  # a hash of its sentence; 0 for a short one
    flaws: int  # as an example; the fewer the better

    def is_a(self, verb: str, target: str) -> bool:
        """With an empty `target`, any will do."""
        return self.verb == verb and (not target or ("target", target) in (party[::2] for party in self.parties))


class Acts(NamedTuple):
    acts: list[Act]
    words: dict[str, float]  # its verbs and common nouns. One that is repeated or stands in the lead weighs more


def acts_of_each(graphs: Iterable[Graph]) -> list[Acts]:
    return [*map(acts_of, graphs)]


def acts_of(graph: Graph) -> Acts:
    """An event that is denied, supposed, asked or urged is no act."""
    parties: dict[int, list[tuple[str, int, str]]] = defaultdict(list)
    for edge in graph.edges:
        if (role := edge.role) not in ("actor", "target", "other"):
            continue
        verb, party = (edge.target, edge.source) if edge.reason == "subject" else (edge.source, edge.target)
        if (key := graph.nodes[verb].key) in LIGHT_VERBS and not key.isascii() and role != "target":
            role = "target" if edge.reason == "object" or key in chinese.HAPPENING else role  # 发生火灾, and 火灾发生
        if role != "other":
            parties[verb].append((role, party, _label(graph.nodes[party])))
    acts = [
        _act(number, event, parties[triple.predicate])
        for number, event in enumerate(graph.events)
        if (triple := graph.triples[event.blocks[0]]) and event.lemma not in EMPTY_VERBS
        if not event.denied and event.stance not in _NOT_TOLD
    ]
    uses = [
        *((like_noun(word), n.sentences[0]) for n in graph.nodes if n.kind == "argument" for word in n.words),
        *((VERB + act.verb, graph.events[act.event].sentence_number - 1) for act in acts),
    ]
    counts, lead = Counter(word for word, _ in uses), {word for word, sentence in uses if sentence < 2}
    words = (word for word in counts if word.isalpha() or word.startswith(VERB))
    return Acts(acts, {word: counts[word] ** 0.5 + _LEAD * (word in lead) for word in words})


def without_copies(texts: Iterable[Acts]) -> Iterator[Acts]:
    """A sentence that several texts copy, such as a site's notice, counts once."""
    seen: set[int] = set()
    for text in texts:
        acts = [act for act in text.acts if act.wording not in seen]
        gone = {VERB + act.verb for act in text.acts} - {VERB + act.verb for act in acts}
        seen |= {act.wording for act in acts if act.wording}
        yield Acts(acts, {word: weight for word, weight in text.words.items() if word not in gone})


def _act(number: int, event: Event, parties: list[tuple[str, int, str]]) -> Act:
    """After a light verb, a noun may name the act: 进行调查 is 调查, and "make an arrest" is "arrest"."""
    nouns = [party for party in parties if party[0] == "target" and is_listed(party[2]) and event.lemma in LIGHT_VERBS]
    lemma, others = nouns[0][2] if nouns else event.lemma, tuple(party for party in parties if party not in nouns)
    wording = crc32(event.sentence.encode(errors="replace")) * (len(event.sentence) > _COPIED[lemma.isascii()])
    return Act(number, like(lemma), lemma, others, _position(event), wording, _flaws(event))


def _label(party: Node) -> str:
    return "" if party.label in ("DATE", "NAME", "GROUP") else like_noun(party.label)


def _position(event: Event) -> float:
    """News tells the latest first. So the grammar decides where it can, and else the order of the text."""
    before, _, after = event.sentence.partition(event.action)
    is_earlier = _BEFORE_EARLIER.search(before[-60:]) or _AFTER_EARLIER.match(after) or "had " in event.action
    is_later = event.stance in ("planned", "possible")
    return min(event.blocks) + _FAR * (1 if is_later else -1 if is_earlier or event.stance == "alleged" else 0)


def _flaws(event: Event) -> int:
    usual = _USUAL_QUOTE[event.lemma.isascii()]
    is_whole = event.statement is not None and not event.told.flaw
    return 2 * (not is_whole) + bool(event.stance) + abs(len(event.quote) - usual) * 2 // usual
