"""Put a script's steps in their usual order.

News tells the outcome first ("Five die as bus crashes"), so the order of the text alone would mislead. A model-written
table gives the common verbs a phase. The texts decide within a phase, and for all other verbs.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations
from statistics import fmean

from segcl_core.events.like_verbs import like
from segcl_core.skeleton.scripts.acts import Acts

_PHASES = (
    """threaten forecast propose offer negotiate discuss meet campaign nominate develop study test drive fly approach
    gather bear submit violate 行驶 驾驶 吃 研制 商讨 报名 拍摄 迎战 访问 召开 涉嫌 加盟""",
    """erupt crash explode shake attack bomb shoot kidnap steal protest march rally agree vote launch lift_off sue file
    infect compete score endorse debate 发生 相撞 爆炸 袭击 绑架 抢劫 抗议 执导 主演 出战 命中 拿下 会见 起诉 中毒""",
    """hit fight fire throw burn spread flood block chant sign count
    起火 侧翻 坠毁 晃动 感到 蔓延 冒出 开枪 呕吐 出现 扭伤 扳平 发布 签署 发行""",
    """kill die injure destroy damage collapse sink trap flee win beat lose elect buy sell pass approve reject discover
    resign dismiss capture orbit 死亡 受伤 杀害 倒塌 损毁 烧毁 被困 逃离 中断 战胜 输给 收购 批准 上映 推出 去世""",
    """rescue evacuate deploy disperse demand condemn withdraw complete appoint name publish land advance celebrate
    报警 接到 出动 缺席 晋级 夺冠 获奖""",
    "arrest hospitalize extinguish treat release free 赶到 疏散 封锁",
    "investigate charge accuse repair resume settle rule bury 扑救 救出",
    "plead 送往 控制",
    "convict acquit 救治 扑灭 抓获",
    "sentence jail fine 调查 检验 出院 审理 复出 谴责",
    "appeal overturn 判处 罚款 赔偿",
)
PHASE = {like(verb.replace("_", " ")): phase for phase, verbs in enumerate(_PHASES) for verb in verbs.split()}


def in_order(steps: Sequence[tuple[str, str]], texts: Iterable[Acts]) -> list[tuple[str, str]]:
    """A step is a verb and the target that it needs. Each pair of steps is compared in the texts that hold both."""
    before = Counter[tuple[str, str]]()
    for text in texts:
        told = {step[0]: own for step in steps if (own := [act.position for act in text.acts if act.is_a(*step)])}
        before.update(combinations(sorted(told, key=lambda verb: fmean(told[verb])), 2))

    def follows(verb: str, other: str) -> float:
        if (phase := PHASE.get(verb)) is not None and PHASE.get(other, phase) != phase:
            return phase > PHASE[other]
        return (before[other, verb] + 1) / (before[other, verb] + before[verb, other] + 2)

    lateness = {verb: sum(follows(verb, other) for other, _ in steps) for verb, _ in steps}
    ranked = sorted(steps, key=lambda step: lateness[step[0]])
    phased = iter(sorted((step for step in ranked if step[0] in PHASE), key=lambda step: PHASE[step[0]]))
    return [next(phased) if step[0] in PHASE else step for step in ranked]
