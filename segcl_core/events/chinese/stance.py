"""Doubt by default. Chinese parses are often wrong, so the reach of a word is read off the order of the words."""

import re
from itertools import dropwhile, pairwise
from typing import NamedTuple

from segcl_core.events.blocks import Element
from segcl_core.events.chinese import lexicon
from segcl_core.events.chinese.predicates import offers_choice
from segcl_core.events.chinese.subjects import own_subject
from segcl_core.events.chinese.words import SUBJECTS, Word, in_order
from segcl_core.events.like_verbs import are_like
from segcl_core.events.stance import Stance, within

LONGEST_REACH = 40  # words
LONGEST_NEGATION = 4  # words before a verb of speech: 没有任何证据能证明
_AHEAD = re.compile("明[天日晚晨早年]|后[天年]|下个?(?:月|周|星期|季度)")
_TURN = re.compile("[之以随然]?后|[转反然]而|但是?|却|又|于是")
_MODAL_AND_PREPOSITION = re.compile("[将应须需][为以在从向由与于]")  # these are often one token, as is 将就
_MAY_BE_NO_DEMAND = re.compile("等?到|超过|[高低多少好差大小强弱优快慢]于")  # after 要: 要到月底, 要好于去年
_NO_VERDICT = lexicon.NEGATORS | {"的"}  # 并非谣言; 公告的虚假记载
_NEGATED_WHOLE = lexicon.CAUSING | lexicon.MODALS
_IDIOMATIC = set("到多久少过会都也来")  # 不到一周, 没有多久 and 谁都 open no condition
_NOT_GOVERNING = ("NN", "M", "CC", "BA")  # any other tag may be a verb's or an adverb's, or a mistake for one


class Cue(NamedTuple):
    """A stance, with the words that give it. The event's quote must hold them."""

    stance: Stance = ""
    words: tuple[Word, ...] = ()


def stance_of(verb: Word, earlier: dict[Word, Cue]) -> Cue:
    """`earlier` has the verbs before this one."""
    frame = _question(verb) or _verdict(verb) or _opened(verb) or _described(verb) or _in_fiction(verb) or Cue()
    own = _in_clause(verb) or _under_talks(verb) or _carried_on(verb, earlier) or _under_unknown_verb(verb) or Cue()
    return Cue(within(frame.stance, own.stance), frame.words + own.words)


def is_ahead(verb: Word, time: Element | None) -> bool:
    """A verb has no tense, so only its time may show that it is still to come: 总统下周访问日本."""
    return time is not None and bool(_AHEAD.match(time.text)) and not _is_done(verb)


def _question(verb: Word) -> Cue | None:
    last = next(word for word in reversed(verb.sentence) if word.lemma not in "”」" or word is verb)
    asks = [word for word in verb.clause if word.lemma in "吗？?"] or [last] * (last.lemma in "？?")
    is_asking = verb.lemma in lexicon.SPEECH_VERBS and last not in verb.clause
    return Cue("asked", tuple(asks)) if asks and not is_asking else None


def _verdict(verb: Word) -> Cue | None:
    """Example: 开除 in 网传学校开除了教师，经查不实, and what is quoted in “…”系谣言."""
    for word in verb.later if verb.lemma in lexicon.SPEECH_VERBS else verb.sentence[verb.index + 1 :]:
        is_own = word.section == verb.section
        if (is_own and word.lemma in lexicon.IN_VAIN) or (word.lemma in lexicon.PROVING and _is_unproved(word, is_own)):
            return Cue("unconfirmed", (word,))
    following = pairwise(verb.sentence[verb.index :])
    later = [word for last, word in following if word.lemma in lexicon.FALSEHOODS and last.lemma not in _NO_VERDICT]
    if not later or verb.lemma in lexicon.SPEECH_VERBS or verb.lemma in lexicon.SPREADING:
        return None
    is_quoted = any(word.lemma in "”」的" for word in verb.sentence[verb.index : later[0].index])
    is_judged = later[0].section > verb.section and not any(w.lemma in lexicon.SPREADING for w in later[0].clause)
    return Cue("rumoured", (later[0],)) if is_quoted or is_judged else None


def _is_unproved(proving: Word, is_in_clause: bool) -> bool:
    """A later clause must say that there is no proof yet: …，这一说法尚未得到证实."""
    is_outstanding = any("未" in word.lemma or word.lemma == "无法" for word in proving.earlier[-LONGEST_NEGATION:])
    return is_outstanding or (is_in_clause and _is_negated(proving))


def _opened(verb: Word) -> Cue | None:
    """A condition or a rumour reaches to the next semicolon. So does a verb with a comma after it: 他建议，…"""
    for word in reversed(verb.sentence[: verb.index]):
        if word.lemma in "；;":
            break
        following = word.sentence[word.index + 1]
        stance = "supposed" if _is_bare_condition(word) else lexicon.OPENERS.get(word.lemma)
        stance = None if stance == "planned" and (word.tag != "NT" or _is_done(verb)) else stance  # 未来三天
        if stance == "supposed" or (stance and word in word.clause[: len(word.lemma)] and following.lemma != "的"):
            is_conceded = word.lemma in lexicon.CONCESSIONS and word.section != verb.section
            return None if is_conceded else Cue(stance, (word, verb.sentence[-1]) if stance == "supposed" else (word,))
        if _is_cited_charge(word):
            return Cue("alleged", (word,))
        is_cited = word.clause[0].lemma in lexicon.ACCORDING  # 按照计划，…; 据估计，…
        is_forecast = word.lemma in lexicon.FORECASTING and word.relation != "dobj"  # 气象台预报，…
        governs = following.is_punctuation and (is_cited or is_forecast or word.tag not in _NOT_GOVERNING)
        if is_cited and word.lemma in lexicon.PLANS and following is word.clause[-1]:
            if not _is_done(verb):
                return Cue("planned", (word,))
        elif governs and (stance := _beyond_mark(word, verb)):
            return Cue(stance, (word,))
    closing = [word for word in verb.sentence[verb.index :] if word.lemma == "的话"]
    return Cue("supposed", (verb.sentence[-1],)) if closing and closing[0].section == verb.section else None


def _is_bare_condition(word: Word) -> bool:
    """A pair of words stands in for "if": 只有…才, 没有…，就, 不…，就, 谁…，就 and 越…，就."""
    if word.lemma == "只有":
        return any(each.lemma[0] == "才" for each in word.sentence[word.index :])
    if word.lemma == "如" and not word.earlier and word.later:  # 如不采取措施, but not 如图所示
        return word.later[0].lemma in _NEGATED_WHOLE | lexicon.NEGATORS | lexicon.HAPPENING | {"发现", "出现", "无"}
    opens = word.lemma == "越" or (word.lemma in ("没有", "不", "谁") and not word.earlier)
    if not opens or not word.later or word.later[0].lemma in _IDIOMATIC:
        return False
    result = word.sentence[word.clause[-1].index + 1 :][: 6 if word.lemma == "越" else 4]
    results = ("就", "便", "越") if word.lemma == "越" else ("就", "便")
    return any(each.lemma in results and each.tag == "AD" for each in result) and word.later[-1].is_punctuation


def _is_cited_charge(word: Word) -> bool:
    """Example: 起诉书 in 起诉书显示 and in 根据起诉书."""
    if word.lemma[-1] not in "书信状" or word.lemma[:-1] not in lexicon.ACCUSING:
        return False
    return word.clause[0].lemma in lexicon.ACCORDING or any(w.lemma in lexicon.SPEECH_VERBS for w in word.later[:3])


def _in_fiction(verb: Word) -> Cue | None:
    """Example: 抢劫 in 影片中，他抢劫了银行. Playing a part is a fact."""
    opening = verb.sentence[: min(verb.index, 5)]
    is_fiction = lexicon.FICTIONS.match("".join(word.lemma for word in opening)) and not are_like(verb.lemma, "主演")
    return Cue("unconfirmed", (opening[0],)) if is_fiction else None


def _beyond_mark(word: Word, verb: Word) -> Stance:
    """A verb before a quotation governs only that. Before a comma, it denies nothing: 比赛被取消，球迷离开了球场."""
    stance, (mark, *between) = _before_verb(word), word.sentence[word.index + 1 : verb.index + 1]
    if mark.lemma in lexicon.BRACKETS:
        return "" if any(each.lemma == lexicon.BRACKETS[mark.lemma] for each in between) else stance
    is_background = word.clause[0].lemma in lexicon.BACKGROUNDS and stance != "planned"
    is_obeyed = word.clause[0].lemma in lexicon.BACKGROUNDS | lexicon.ACCORDING and _is_done(verb)  # 根据判决，他赔了钱
    if (is_background or is_obeyed) and word.lemma not in lexicon.SPEECH_VERBS:
        return ""
    if word.lemma in lexicon.PREVENTIVES and mark.lemma not in "：:":
        return "unconfirmed" if word.lemma in lexicon.SPEECH_VERBS else ""
    return "unconfirmed" if stance == "planned" and _is_done(verb) else stance


def _described(verb: Word) -> Cue | None:
    """Example: 收购 in 收购酒店的计划. It is denied in 取消了收购酒店的计划."""
    de = next((word for word in verb.later if word.lemma == "的"), None)
    if not de or not any(word.has_de for word in (verb, *verb.ancestors()) if word.section == verb.section):
        return None
    noun = next((word for word in de.later[:3] if word.lemma in lexicon.UNREAL), None)
    ended = [word for word in verb.clause if word.lemma in lexicon.PREVENTIVES and word is not verb]
    is_ended = any(_before_verb(word) == "denied" for word in ended)
    if noun and ((_is_negated(verb) and not ended) or (is_ended and verb.next is de)):
        return Cue("unconfirmed", (noun, *ended))  # 没有加税的计划; 否决了他提出的计划
    return Cue("denied" if is_ended else lexicon.UNREAL[noun.lemma], (noun, *ended)) if noun else None


def _in_clause(verb: Word) -> Cue | None:
    """What the words before the verb make of it, up to the last comma: 可能, 差点, 要求…, 无人."""
    first = verb.clause[0]
    while (last := first.previous) and last.lemma in "，," and last.previous and last.previous.tag == "NT":
        first = last.clause[0]  # 乐团将于6月9日，在北京演出
    before = verb.sentence[first.index : verb.index][-LONGEST_REACH:]
    if verb.relation == "acl":  # 将收购已停产的工厂 does not doubt 停产
        before = in_order(set(before) & set(verb.subtree()))
    cue = Cue()
    for position, word in enumerate(before):
        given = "" if _is_only_the_reason(word, verb) else _given(word, verb, before[position + 1 :])
        if given and not any(each.has_de and verb not in each.subtree() for each in (word, *word.ancestors())):
            cue = Cue(given if cue.stance in ("", given) else within(cue.stance, given), (*cue.words, word))
    return cue if cue.stance else None


def _is_only_the_reason(word: Word, verb: Word) -> bool:
    """What is doubted ends where its punishment begins: 涉嫌 does not doubt 拘留 in 他因涉嫌盗窃被警方拘留."""
    is_charge = word.lemma in lexicon.SUSPECTED or (word.previous is not None and word.previous.tag in ("LB", "SB"))
    if not is_charge and (word.lemma not in lexicon.BEFORE_VERB or word.lemma in lexicon.ABOUT_OTHERS):
        return False  # 因担心孩子被人拐走
    has_cause = any(each.lemma.endswith(lexicon.CAUSES) for each in word.earlier)
    steps = [*pairwise(word.sentence[word.index + 1 : verb.index + 1])]
    ends = (last for last, each in steps if each.lemma[0] in "被遭" and last.lemma not in lexicon.MODALS)
    names = [each.index for each in word.clause if each.lemma.endswith(("罪", "为由"))]  # 以涉嫌诈骗罪逮捕了他
    is_named = word.lemma in lexicon.SUSPECTED and word.index < max(names, default=0) < verb.index
    return is_named or ((is_charge or has_cause) and any(last.tag != "AD" or last.lemma == "而" for last in ends))


def _under_talks(verb: Word) -> Cue | None:
    """Example: 出售 in 双方就出售股份展开谈判."""
    about = next((word for word in verb.earlier if word.lemma == "就"), None)
    talks = [word for word in dropwhile(lambda word: word.tag != "VV", verb.later) if word.lemma in lexicon.TALKS]
    return Cue("unconfirmed", (about, talks[0])) if about and talks and not _is_done(verb) else None


def _given(word: Word, verb: Word, between: list[Word]) -> Stance:
    """The stance that one word gives a later verb of its clause."""
    if word.lemma in ("无", "没有", "没", "无人", "没人") and not any(w.is_verb or w.lemma == "而" for w in between):
        is_denial = word.head is not verb or word.lemma[-1] == "人"  # 无人死亡
        return "" if not is_denial else "unconfirmed" if verb.after("aux:asp") else "denied"
    last = word.previous
    if offers_choice(word) or (word.lemma == "不" and word.next and word.next.lemma in ("一定", "见得")):
        return "asked" if offers_choice(word) else "unconfirmed"
    if last and last.lemma in lexicon.NEGATORS and word.lemma in _NEGATED_WHOLE:
        return "denied" if word.lemma in lexicon.CAUSING else ""  # 不能 is a negation, and not a possibility
    if _disowns(word, verb):
        return "unconfirmed"
    if last and last.tag in ("LB", "SB") and word.lemma in lexicon.AFTER_BEI and verb.lemma not in ("有罪", "无罪"):
        return lexicon.AFTER_BEI[word.lemma]
    if (may_be_planning(word) or _weighs(word, verb)) and not _is_done(verb):
        return "unconfirmed"
    if word.lemma == "要" and word.next and (stance := _yao(word, word.next)) is not None:
        return stance
    if word.lemma.endswith("是") and any(each.lemma in lexicon.AIMS for each in word.earlier[-2:]):
        return "unconfirmed"
    had = word.lemma[1:] if word.lemma[0] == "有" else word.lemma if last and last.lemma.endswith("有") else ""
    if had in lexicon.MODAL_NOUNS and not (last and last.lemma in lexicon.NEGATORS):  # 有可能, 有权, 有必要
        return lexicon.MODAL_NOUNS[had]
    is_echo = word.lemma in ("会", "要") and last and lexicon.BEFORE_VERB.get(last.lemma) == "planned"  # 将会, 决定要
    return "" if is_echo else _governed(word, verb, between)


def may_be_planning(word: Word) -> bool:
    """Before a date, 计划 is "plans to" more often than "the plan": 地铁计划于年底通车, 原计划去年推出."""
    is_noun = word.tag == "NN" or word.relation in SUBJECTS
    if not is_noun or lexicon.BEFORE_VERB.get(word.lemma.removesuffix("于")) != "planned" or not word.previous:
        return False
    is_predicate = word.previous.tag in ("NN", "NR") or word.previous.lemma in lexicon.AT_FIRST | {"原", "本"}
    return is_predicate and word.next is not None and word.next.tag in ("NT", "P")


def _yao(word: Word, following: Word) -> Stance | None:
    """What 要 gives where it is no plain demand. With 比 it only compares: 比去年要高."""
    if any(each.lemma == "比" for each in (*word.earlier, following)):
        return ""
    return "unconfirmed" if _MAY_BE_NO_DEMAND.fullmatch(following.lemma) else None


def _weighs(word: Word, verb: Word) -> bool:
    """Example: 研究 in 政府研究提高工资, but not in 研究发现 or 这项研究提出."""
    is_noun = word.previous is not None and word.previous.tag in ("DT", "M", "DEG", "DEC", "JJ")
    is_finding = verb.lemma in lexicon.KEEPING or verb.lemma in lexicon.SPEECH_VERBS
    return word.lemma in lexicon.WEIGHING and word.next is verb and not is_noun and not is_finding


def _disowns(word: Word, verb: Word) -> bool:
    """Example: 表明 in 没有证据表明他开了枪, and 并非 in 并非所有乘客都获救了."""
    is_complement = word is verb.head and verb.relation == "ccomp" and own_subject(verb)
    is_unsaid = word.lemma in lexicon.SPEECH_VERBS and _is_negated(word, LONGEST_NEGATION)
    is_negative = word.lemma in lexicon.NEGATORS or _is_negated(word)
    return word.lemma in lexicon.DISOWNING or is_unsaid or bool(is_complement and is_negative)


def _governed(word: Word, verb: Word, between: list[Word]) -> Stance:
    """The stance that the lexicon lists for a word, if it reaches the verb."""
    given = _before_verb(word) if word.tag not in _NOT_GOVERNING or _is_mistagged_modal(word) else ""
    is_object_marker = word.lemma == "将" and between and between[0].is_nominal and between[0].tag != "NT"
    is_over = given == "denied" and bool(between) and between[0].lemma in ("后", "之后", "以后")  # 暂停后他得分
    if is_object_marker or is_over or (given == "planned" and _is_done(verb)):
        return ""
    has_turn = any(each.tag in ("LB", "SB") or _TURN.fullmatch(each.lemma) for each in between[1:])
    has_verb = any("VV" in (each.tag, each.token.tag) for each in between)
    if given == "planned" and word.tag == "VV" and has_turn and has_verb:  # 准备逃跑被抓获
        return "unconfirmed"
    return _reach_of_denial(word, verb, between, has_turn, has_verb) if given == "denied" else given


def _is_mistagged_modal(word: Word) -> bool:
    """Example: 将 in 将对此案宣判, which has no noun to move, and 或 between a subject and its verb: 油价或上涨."""
    after = word.next
    if word.tag not in ("BA", "CC") or not after or after.tag not in ("P", "AD", "VV", "SB", "LB") or after.has_de:
        return False
    if word.tag == "BA":
        return (after.tag != "AD" or after.relation == "case") and not (word.head and word.head.children("moved"))
    before = word.earlier
    is_subject = bool(before) and before[-1].is_nominal and not any(w.is_verb or w.tag == "P" for w in before)
    return is_subject or after.lemma == "将"


def _reach_of_denial(word: Word, verb: Word, between: list[Word], has_turn: bool, has_verb: bool) -> Stance:
    """It is sure only up to the next verb or linking word. 逮捕 is a fact in 阻止了抢劫并逮捕了歹徒."""
    has_link = has_turn or any(each.lemma in ("并", "并且", "而") for each in between)
    is_report = any(each.lemma in lexicon.SPEECH_VERBS for each in (word, *between))  # 拒绝承认打了人
    if word.lemma in lexicon.PREVENTIVES and _is_done(verb) and not is_report:
        return "" if has_link or _is_done(word) else "unconfirmed"
    return "unconfirmed" if has_verb or (has_link and any(each.is_nominal for each in between)) else "denied"


def _before_verb(word: Word) -> Stance:
    """A denial that is itself negated denies nothing: 不可否认, 未能阻止."""
    if word.lemma[2:] in lexicon.PREVENTIVES:  # one token with its adverb: 矢口否认
        return "unconfirmed"
    is_preposition = word.tag == "P" or word.relation == "case"
    is_joined = (is_preposition and word.lemma[0] == "将") or _MODAL_AND_PREPOSITION.fullmatch(word.lemma)
    stance = lexicon.BEFORE_VERB.get(word.lemma[0] if is_joined else word.lemma, "")
    return "unconfirmed" if stance == "denied" and _is_negated(word) else stance


def _is_negated(word: Word, reach: int = 2) -> bool:
    return any(each.lemma in lexicon.NEGATORS or each.lemma in ("无", "尚无", "缺乏") for each in word.earlier[-reach:])


def _carried_on(verb: Word, earlier: dict[Word, Cue]) -> Cue | None:
    """A clause without a subject goes on from the one before: 落实 in 各地要加强检查，落实责任."""
    previous = next((word for word in reversed(earlier) if word.relation != "acl"), None)
    if not previous or not (cue := earlier[previous]).stance or previous.section == verb.section:
        return None
    has_subject = any(own_subject(word) for word in (*verb.earlier, verb) if word.relation != "acl")
    is_turn = verb.clause[0].lemma in lexicon.CONTRASTS or verb.clause[0].lemma == "被"
    if has_subject or is_turn or _is_done(verb) or verb.relation == "acl":
        return None
    return Cue("unconfirmed", cue.words) if cue.stance == "denied" else cue  # 他否认收受贿赂，挪用公款


def _under_unknown_verb(verb: Word) -> Cue | None:
    """A verb's complement is a fact only if that verb is known to keep one: 导致, 发现, 开始."""
    head = verb.head
    if verb.relation != "ccomp" or not head or head.section != verb.section or head.index > verb.index:
        return None
    is_kept = head.lemma in lexicon.KEEPING or head.lemma in lexicon.SAYING_VERBS or head.tag in ("VC", "VE", "VA")
    is_doubtful = (own_subject(head) or not own_subject(verb)) and len(head.lemma) == 2 and head.tag == verb.tag == "VV"
    is_over = _is_done(head) and not any(word.lemma == "正在" for word in head.before())  # 正在洽谈收购
    is_done = is_over or (_is_done(verb) and not own_subject(verb)) or _is_only_the_reason(head, verb)
    return Cue("unconfirmed", (head,)) if is_doubtful and not (is_kept or is_done) else None


def _is_done(verb: Word) -> bool:
    marks = (*verb.before("advmod"), *verb.after("aux:asp"))
    return any(word.lemma in ("了", "过", "已", "已经", "曾", "曾经", "正在") for word in marks)
