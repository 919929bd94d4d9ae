"""The word classes that the Chinese rules for events and names read, in simplified characters."""

import re

from segcl_core.events.stance import stances
from segcl_core.events.tree import by_gender, word_set

COMMAS = word_set("， , ； ; ： : 。 ！ ! ？ ? —— … ……")
BRACKETS = dict(zip('“‘《〈「『（(【"', '”’》〉」』）)】"', strict=True))

NEGATORS = word_set(
    "不 没 没有 未 别 勿 莫 非 并不 并未 并非 并没有 从不 从未 尚未 绝不 决不 毫不 永不 毫无 不再 不曾 未曾 不是 不会"
    " 不能 不可 不得 不要 不用 不必 不该 不应 不宜 不肯 不愿 不想 不敢 不够 不太 不予 不准 不许 未能 没能 无法"
    " 没法 无需 无须 无力 无权 无意 难以 不可能 暂不 还没 还未 仍未 未经 绝非 决非 毋须 无从 无可 不容 毋庸"
    " 切勿 切莫 请勿"
)
MODALS = word_set("能 能够 会 可 可以 可能 要 应 应该 应当 必须 须 需 得 愿 愿意 肯 敢 想")
MODAL_NOUNS = stances(possible="可能 权 权利 意 意愿 能力 机会 希望", urged="必要 义务 责任")  # after 有 or 没有
HEDGES = word_set("可能 也许 或许 似乎 大概 恐怕 据说 据称")
# Adverbs that tie a clause to its neighbours or comment on it, and say nothing about the event.
CONNECTIVES = word_set(
    "并 并且 而 而且 而是 但 但是 可是 然而 不过 却 则 也 还 又 就 便 才 都 且 或 或者 于是 然后 随后 随即 接着 之后"
    " 此后 后来 因此 因而 所以 从而 进而 因为 由于 虽然 虽 尽管 即使 如果 若 一旦 只要 只有 无论 不管 不论 不仅 不但"
    " 不仅仅 不只 同时 此外 另外 例如 比如 其实 当然 总之 首先 其次 甚至 否则 那么 既 以 以便 来 去 所 其中 只是 即 连"
)
COPULAS = word_set("是 为 不是 就是 这是 也是 都是 正是 还是 仍是 并非")
CONJUNCTIONS = word_set("和 或 或者 及 以及 、")
QUESTION_WORDS = word_set("什么 谁 啥")

# Verbs of speech. Each use adds its own to those that all have.
_SAYING = word_set(
    "介绍 写道 告诉 回应 回忆 坦言 强调 承认 指出 直言 称 表示 解释 认为 说 说道 透露 坚称 声称 宣称 辩称 诉称"
    " 供称 自称 证称 坦承 辩解"
)
QUOTING_VERBS = _SAYING | word_set("感叹 笑称")
"""Their subject is the speaker of a quotation."""
FORECASTING = word_set("估计 预测 预计 预报")
SAYING_VERBS = _SAYING | FORECASTING | word_set("宣布 报道 披露 补充 证实 通报 爆料 供述")
"""Their subject is the source of a claim."""
SPEECH_VERBS = _SAYING | word_set(
    "以为 猜测 推测 估计 分析 发现 否认 宣布 建议 得知 怀疑 意味着 感到 报道 披露 担心 提醒 显示 相信"
    " 看到 知道 确认 获悉 补充 表明 觉得 警告 证实 证明 说明 质疑 问 预测 预计 预报 驳斥"
)
"""Their clause is a report."""

TELLING = word_set("告诉 告知 通知 提醒 转告")  # before a listener
LEARNING = word_set("获悉 了解 了解到 得知 得悉 获知")  # after 从 and a source
SOURCE_NOUNS = word_set(
    "消息 显示 统计 测定 数据 报告 调查 爆料 反映 分析 交代 供述 测算 监测 资料 记载 讲述"
)  # after 据 and a source
CONTRASTS = word_set("但 但是 却 不过 可是 然而 结果 不料 谁知 其实 实际上 事实上")
AT_FIRST = word_set("起初 最初 起先 一度 原本 原先 虽 虽然 尽管")
"""Before a verb of speech, these show that a contrast after the report is the writer's."""
EARLIER = word_set("此前 先前 曾 曾经")
"""After these, it is as often the source's."""

# What words do to the verbs after them.
ACCUSING = word_set("指控 控告 指责 起诉 举报 投诉 控诉 谴责 批评 怀疑 质疑 状告 揭发 检举 指认 指称")
SUSPECTED = word_set("涉嫌 被指 被控 被曝")
URGING = word_set(
    "要求 呼吁 建议 敦促 督促 号召 鼓励 提醒 请求 请 敬请 邀请 欢迎 责令 命令 劝 提议 主张 倡议 下令 判令 指示 动员"
)
CAUSING = word_set("让 叫 使 令 使得 迫使 促使 逼迫 强迫 导致 造成 致 致使 引发 允许 批准")
PREVENTIVES = word_set("拒绝 禁止 严禁 阻止 制止 防止 避免 停止 暂停 暂缓 放弃 取消 否决 撤回 搁置 终止 否认 不准 不许")
"""The action after one of these does not happen."""
NEGATED_ALONE = word_set("排除 忘 忘记 怕 害怕 惜")
"""Their negation is not that of the next verb: 不排除加税, 不忘看望父母."""
BEFORE_VERB = stances(
    planned="""将 将会 将要 即将 必将 终将 仍将 明起 届时 拟 计划 打算 准备 预计 预报 决定 承诺 发誓 誓言 定于 正要 就要
    快要 刚要 暂定 初定 预定 拟定 订于 定在""",
    possible="""可能 也许 或许 或 或将 似乎 好像 恐怕 恐 疑 疑似 有望 有意 会 能 能够 可 可以 估计 预测 担心 相信 考虑
    怕 害怕 生怕 以为 期待 猜测 推测 揣测 看起来 看上去 大概 多半 想必 未必 貌似 说不定 据信
    仿佛 恐已 恐将 或已 或为 或因 或由 疑因 疑为 疑遭 才能""",
    urged=" ".join(URGING) + " 要 应 应该 应当 必须 须 务必 需 需要 宜",
    rumoured="所谓",
    asked="是否 能否 有无 可否 会不会 是不是 如何 怎样",
    alleged=" ".join(ACCUSING | SUSPECTED),
    denied=" ".join(PREVENTIVES) + " 差点 差点儿 险 险些 差一点 差一点儿 假装 谎称 来不及",
    unconfirmed="""企图 试图 妄图 意图 图谋 欲 想 愿 愿意 力争 争取 为了 以便 以防 以免 旨在 确保 反对 威胁 扬言 申请
    等待 有待 尚待 仍待 待 几乎 希望 梦想 致力 致力于 懒得 判决 裁定 裁决""",
)
AFTER_BEI = stances(alleged="指 控 曝 爆 诉 疑 揭", rumoured="传 认为", urged="判")
"""What these do to the next verb, where 被 stands before them."""
DISOWNING = word_set(
    "谎称 假称 诬称 妄称 误称 造谣 诬告 诬陷 诬蔑 冤枉 误认 误认为 误以为 难说 很难说 梦见 梦到 幻想 排除"
    " 误传 误报 讹传 与其 不如 宁可 宁愿 宁肯"
)
"""Whatever their tag, these vouch for nothing that follows."""
OWN_ACTS = word_set("将 将会 已 已经 曾 曾经 正 正在 拟 计划 打算 决定 希望")
"""After one of these, a reported verb without a subject is the speaker's own act: 公司称，将召回这些汽车."""
CONCESSIONS = word_set("无论 不管 不论 即使 即便 哪怕 就算")
OPENERS = stances(
    supposed=" ".join(CONCESSIONS)
    + " 如果 假如 假设 假若 倘若 若 若是 要是 一旦 只要 除非 万一 否则 要不是 若非 假使 要么 如若 如遇 如有 如需"
    + " 不然 要不 要不然 换作 换做",
    planned="未来 今后 将来",
    rumoured="网传 据传 传 传闻 传言 据说 据称 风传 盛传 谣传",
)
"""These reach beyond their own clause."""
UNREAL = stances(
    planned="计划 方案 决定 承诺 打算",
    urged="提议 建议 要求 请求 申请 提案 议案 动议 命令",
    alleged="指控 指责 罪名 控诉",
    rumoured="传闻 传言 说法 谣言 流言",
    unconfirmed="想法 念头 可能 可能性 风险 机会 目标 目的 意图 企图 阴谋 图谋 希望 愿望 能力 权利 必要 条件 嫌疑"
    " 主张 观点 言论 猜测 怀疑 质疑 假设 设想 预言 消息 报道 故事 情节 场景 概率 几率 机率 前提",
)
"""Nouns whose 的-clause is no fact."""
FALSEHOODS = word_set("不实 谣言 虚假 造谣 假消息 失实 不属实 有误 假 误传 子虚乌有 捏造 编造")
PROVING = word_set("证实 确认 核实")
WEIGHING = word_set("研究 探讨 酝酿 筹划 商讨 寻求 谋求")  # before a verb, whatever their tag: 政府研究提高工资
AIMS = word_set("目标 目的 愿望 梦想 计划 打算 任务 初衷 心愿")  # before 是: 目标是夺冠
IN_VAIN = word_set("未遂 未果")
TALKS = word_set("谈判 磋商 协商 商谈 洽谈 会谈 讨论 协议 共识 一致 意向 合同 表决")
"""What these are about, after 就, has not been done."""
CAUSES = ("因", "因为", "由于")
FICTIONS = re.compile(
    "在?[该这本]?部?(?:[影短]?片|电影|电视剧|剧情?|戏|小说|故事|梦)[中里]|在?(?:[此本这]次)?演[习练]中|理论上"
)
"""What follows one of these at the start of a sentence is invented."""
BACKGROUNDS = word_set("虽 虽然 尽管 不顾 应 经 经过 因 因为 由于")
"""A verb in a clause that opens with one of these governs nothing beyond it: 尽管工会反对，…"""
ACCORDING = word_set("按 按照 根据 依据 依照 据")
PLANS = word_set("计划 方案 规划 安排 设想 构想 草案 日程 预案 设计")
"""What is so according to one of these is still to be done."""
SPREADING = word_set("散布 散播 传播 捏造 编造 发布 转发 辟谣 澄清 调查 核实 经查")
"""These are done to a falsehood, and are no part of it."""
KEEPING = CAUSING - {"允许", "批准"} | word_set(
    """调查 核查 发现 看到 看见 见 听到 知道 得知 获悉 了解 确认 显示 表明 证明 说明 感到 开始 继续 持续 进行 发生 出现
    成功 完成 参与 参加 帮助 帮 协助 组织 带领 负责 派 派出 前往 赶到 赶往 赶赴 来 去 到 被迫 遭 遭到 受 受到
    包括 达 实现 恢复 保持 维持"""
)
"""Their complement is a fact."""

STATES = word_set(
    "拥有 具有 具备 作为 成为 为 即 达到 包括 属 犹如 如 像 占 超过 意味着 有着 显得 呈 呈现 存在 有所 需 为主"
)
"""These join no actor to a target."""
TRANSITIVE = word_set(
    """抓获 逮捕 拘留 刑拘 释放 击毙 击落 击败 淘汰 开除 解雇 免职 救出 解救 扑灭 控制 拆除 查封 查获 没收 销毁 解决
    签署 批准 否决 取消 查明 破获 修复 送医 转移 疏散 安置"""
)
"""Without an object, these may be passive with no 被: 嫌疑人已抓获."""
FATES = word_set("死亡 去世 受伤 失踪 出院")
"""These, and the verbs like them, befall the victim of an earlier clause as often as its subject."""
SUFFERING_VERBS = word_set("遭 遭到 遭受 惨遭 受 受到")  # their subject is the target, as after 被
# After 遭受 or 受到: nouns that name no action (经济损失), and nouns that name no agent but a manner (行政处罚).
NOT_ACTIONS = word_set("损失 灾害 灾难 压力 痛苦 挫折 风险 困难 危机 事故 待遇 处分 伤 重伤 轻伤 程度")
NOT_AGENTS = word_set(
    """行政 刑事 民事 治安 司法 经济 纪律 恐怖 暴力 网络 武装 人身 精神 程度 炸弹 暗杀 党内 自杀式 依法 永久 终身 强制
    当场 实名"""
)
# Verbs whose object names the action, so that the target follows 对 or 向: 对公司进行调查.
LIGHT_VERBS = word_set("进行 展开 开展 实施 发动 发起 提起 提出 采取 处以 予以 给予 作出 施加 开火 开枪")
# Verbs of one party acting on another, which parsers often tag as nouns when no 了 follows.
NOUN_LIKE_VERBS = word_set(
    "袭击 攻击 轰炸 空袭 入侵 封锁 包围 威胁 恐吓 骚扰 绑架 劫持 抢劫 暗杀 虐待 欺骗 蒙骗 诈骗 背叛 监视 跟踪 调查"
    " 审查 起诉 控告 指控 举报 投诉 批评 指责 谴责 抗议 抵制 质疑 警告 处罚 制裁 罚款 逮捕 拘留 解雇 辞退 驱逐 淘汰"
    " 挑战 收购 并购 兼并 起用 支持 支援 援助 资助 赞助 帮助 保护 营救 救助 表扬 表彰 奖励 邀请 访问 采访 会见 影响"
)
EVENT_NOUNS = word_set("事件 案 案件 行动 活动 计划 方案 报告 结果 措施 工作 问题 现场 情况 电话")  # 巴黎袭击事件
MEANS_VERBS = word_set("持 用 使用 驾 驾驶 拿")  # these say how the next verb is done: 持刀抢劫
DENIALS = word_set("否认 驳斥")
REPLIES = DENIALS | word_set("反驳 回应 回复 置评 评论 辟谣 澄清")
PIVOT_VERBS = (ACCUSING | URGING | CAUSING) - {"导致", "造成", "致", "引发", "怀疑"} | word_set(
    "派 派遣 帮助 帮 协助 说服 指导 引导 组织 带领 委托 授权 任命 禁止 阻止 防止 严禁 安排 支持 不准 不许 有"
)
ABOUT_OTHERS = SPEECH_VERBS | PIVOT_VERBS | word_set("希望 期待 等待 避免 反对")
"""A whole clause may follow these, with its own subject."""
GIVING_VERBS = word_set(
    "给 给予 送 送给 交给 发给 还给 递给 寄给 授予 赋予 告诉 通知 问 教 借 欠 赔 赔偿 奖励 罚 判处 付 支付"
)
POTENTIAL_COMPLEMENTS = word_set("到 了 起 懂 见 住 上 下 出 完 清 动 着 开 掉 成 出来 清楚")
# Nouns whose 的-clause gives their content or setting, and which are neither its subject nor its object: 收购的消息.
CONTENT_NOUNS = frozenset(UNREAL) | word_set(
    "时候 时间 时 同时 过程 期间 情况 情形 状况 原因 理由 目的 结果 后果 消息 传闻 说法 事实 可能 可能性 必要性 方式"
    " 方法 办法 机会 能力 权利 责任 风险 问题 想法 决定 地方 前提 条件 基础 背景 现象 趋势 程度 速度 感觉 原则 话"
)
VAGUE_TIMES = word_set("目前 现在 如今 当前 当时 最近 近来 近期 以前 此前 过去 今后 未来 将来 此时 这时 同时 平时")
PARTY_ENDINGS = (
    "队军方商员者家人局院司党派民长师客户手告某迷工生"  # the last character of a word for people or organisations
)
SHORT_NOUNS = PARTY_ENDINGS + "车船机厂校国市省县区村镇股价量率额数费法案剧片楼房水火们"
"""The nouns of one character that can end a subject. Any other is probably a piece of the next word."""
COMPARING = word_set("比 较 比较 相比 相较 高于 低于 多于 少于 超过")
PLACEHOLDERS = word_set("其中 对此 此外")
# These mark a clause as a reaction to the one before.
REACTIONS = word_set("立即 立刻 马上 赶紧 赶忙 连忙 急忙 随即 当即 连夜 便 于是 遂 赶 赶到 赶往 赶回 报警 上前 决定")
# What amounts and situations do, and what only people do. The subject of the first kind is not that of the second.
CHANGES = word_set("增长 下降 上涨 下跌 上升 下滑 增加 减少 蔓延 恶化 扩大 中断 起火 倒塌 发生")
DELIBERATE_VERBS = SAYING_VERBS | word_set("计划 打算 准备 决定 承诺 希望 考虑 展开 赶到 赶往 报警 要求 呼吁 下令")
LINKING_PHRASES = word_set(
    "相比之下 相较之下 从整体上 从总体上 总体上 整体上 事实上 实际上 基本上 除此之外 在某种程度上"
)
RESULT_LINKS = word_set("以至于 以致于 以至 以致")  # "so that", which parsers tag as a verb

# Names, and the words that stand for them.
PLAIN_SAYING = word_set("说 表示")
SURNAMES = frozenset(
    "王李张刘陈杨黄赵吴周徐孙马朱胡郭何高林罗郑梁谢宋唐许韩冯邓曹彭曾肖田董袁潘于蒋蔡余杜叶程苏魏吕丁任沈姚卢姜崔钟谭陆汪范金石"
    "廖贾夏韦付傅方白邹孟熊秦邱江尹薛闫阎段雷侯龙史陶黎贺顾毛郝龚邵万钱严覃武戴莫孔向汤常温康施文牛樊葛邢安齐易乔伍庞颜倪庄聂章"
    "鲁岳翟殷詹申欧耿关兰焦俞左柳甘祝包宁尚符舒阮柯纪梅童凌毕单季裴霍涂成苗谷盛曲翁冉骆蓝路游辛靳管柴蒙鲍华喻祁蒲房滕屈饶解牟艾"
    "尤阳穆司卓古吉缪简车项连芦麦褚娄窦戚岑景党宫费卜冷晏席卫米柏宗瞿桂佟应臧闵苟邬边卞姬仇栾隋商刁沙荣巫寇桑郎甄丛仲虞敖巩佘池"
    "查麻苑迟邝习萧洪赖朴"
)
FOREIGN_NAME_CHARACTERS = frozenset(
    "阿埃艾爱安昂奥澳巴拜班邦保鲍贝本比彼毕宾波伯博勃布查茨达戴黛丹道德登邓迪蒂丁东杜顿多厄恩尔法范菲费芬佛夫弗福盖甘冈戈哥格贡古"
    "圭哈海罕汉豪赫黑亨胡华怀惠霍基吉加贾杰金京卡凯坎康考柯科克肯库奎昆拉莱赖兰朗劳勒雷蕾黎里理利莉丽历连列林琳留隆卢鲁路露伦罗洛"
    "马玛迈麦曼梅门蒙米密敏明摩莫默姆穆拿纳娜奈南内尼妮涅宁纽努诺欧帕派潘庞佩彭皮珀泼普齐奇恰乔切钦琼丘冉让瑞若撒萨塞赛桑瑟森沙莎"
    "山尚舍什施史士舒丝司斯松苏索塔泰坦汤唐陶特提汀廷图托瓦万旺威薇韦维魏温文翁沃乌伍西希锡夏肖歇谢辛欣休逊雅亚娅延扬耶叶伊依因英"
    "尤约泽曾扎詹兹佐卫得治"
)
"""The characters in which foreign names are usually written."""
ORDINARY_CHARACTERS = frozenset("比得多加让因提查列历留拿派切若保道本里内明曾约连达考东西门米万依爱怀旺路历")
"""Characters of foreign names that are also common words on their own."""
NAME_SEPARATORS = "·•・‧.-－"

COURTESY_TITLES = by_gender(he="先生 大爷", she="女士 小姐 太太 大妈 阿姨", either="师傅 老师 同学 某 某某")
"""With a surname, these make the name of a person who is not named in full: 刘先生, 张某."""
JOB_TITLES = word_set("总理 主席 总统 部长 省长 市长 县长 局长 院长 校长 主任 书记 教授 博士 经理 律师 医生 教练")
PERSON_TITLES = JOB_TITLES | word_set(
    "先生 女士 同志 总书记 董事长 总裁 总经理 大使 议员 首相 司长 会长 行长 将军 副总理"
)
"""After a full name, these are a part of it."""
PERSON_NOUNS = by_gender(
    he="男子 男孩 男生 父亲 爸爸 儿子 丈夫 哥哥 弟弟 男友 老公 先生 小伙 小伙子 男人 爷爷",
    she="女子 女孩 女生 母亲 妈妈 女儿 妻子 姐姐 妹妹 女友 老婆 女士 小姐 姑娘 女人 奶奶",
    either="司机 孩子 老板 朋友 民警 主帅 导演 歌手 总裁 网友 市民 村民 居民 乘客 车主 专家 人士 学生 考生 官员 对方",
) | dict.fromkeys(JOB_TITLES, "")
PERSON_ENDINGS = ("员", "人", "者", "师", "长", "手", "星")

COMPANY_ENDINGS = ("公司", "集团", "企业", "厂")
SCHOOL_ENDINGS = ("大学", "学院", "学校", "中学", "小学", "院校", "高校")
ORGANISATION_ENDINGS = (*COMPANY_ENDINGS, *SCHOOL_ENDINGS, "医院", "法院", "银行", "酒店", "协会", "委员会", "俱乐部")
PLACE_ENDINGS = ("省", "市", "县", "区", "州", "镇", "乡", "村")
ENDINGS_BY_NOUN = {
    **dict.fromkeys(["公司", "企业"], COMPANY_ENDINGS),
    **dict.fromkeys(["校", "学校", "院校"], SCHOOL_ENDINGS),
    **{ending: (ending,) for ending in (*PLACE_ENDINGS, *"院局队厂矿所站部社报")},
    "行": ("银行",),
    "会": ("协会", "委员会", "基金会"),
}
"""How the name ends that a description stands for: 该校 stands for a name that ends in 大学 or 中学."""

COUNTRIES = word_set(
    """中国 美国 英国 法国 德国 日本 韩国 朝鲜 俄罗斯 印度 巴西 加拿大 澳大利亚 新西兰 意大利 西班牙 葡萄牙 荷兰 比利时
    瑞士 瑞典 挪威 丹麦 芬兰 冰岛 爱尔兰 奥地利 波兰 捷克 匈牙利 希腊 罗马尼亚 保加利亚 塞尔维亚 克罗地亚 乌克兰
    白俄罗斯 格鲁吉亚 土耳其 伊朗 伊拉克 叙利亚 以色列 巴勒斯坦 黎巴嫩 约旦 沙特 沙特阿拉伯 也门 阿联酋 卡塔尔 科威特
    阿富汗 巴基斯坦 孟加拉国 尼泊尔 斯里兰卡 缅甸 泰国 越南 老挝 柬埔寨 马来西亚 新加坡 印尼 印度尼西亚 菲律宾 蒙古
    哈萨克斯坦 吉尔吉斯斯坦 乌兹别克斯坦 埃及 利比亚 突尼斯 阿尔及利亚 摩洛哥 苏丹 索马里 肯尼亚 埃塞俄比亚 尼日利亚
    南非 津巴布韦 刚果 乌干达 坦桑尼亚 墨西哥 古巴 海地 哥伦比亚 委内瑞拉 秘鲁 智利 阿根廷 厄瓜多尔 玻利维亚"""
)

# Places.
LOCATING = word_set("在 正在 于 位于 地处 沿 沿着 从 至 到 往 去 抵达 到达 前往 途经 返回 离开")
HAPPENING = word_set("发生 突发 爆发 传出 遭遇 起火 着火 失火 受灾 有震感 震感")
NOT_PLACES = word_set(
    "市场 股市 债市 楼市 车市 影市 上市 立场 当场 渠道 报道 领域 阶段 手段 时段 思路 人口 伤口 出口 进口 视线 在线"
    " 曲线 底线 管理层 高层 基层 阶层 中方 西方 下方 上方 环境 困境 误区 票房 网站 脑海 起跑线 客场 主场 土地"
    " 半场 上半场 下半场 终场 开场 全场 首场 内线 外线 防线 一线 上线 分数线 牛市 熊市 入市 味道 说道 频段 爱河"
)
LOCALISERS = word_set("上 下 中 内 里 外 旁 边 前 门前 对面")
PLACE_LINKS = word_set("至 往 与 距 距离 离 、 + - — · “ ”")  # these may stand inside a place: 北海至南宁高速
PREPOSITIONS = LOCATING - PLACE_LINKS

# Quotes.
LIMITING = word_set("其中 只有 连 比如 例如")  # a quote does not start after these
NEEDS_MORE = SPEECH_VERBS | word_set("明确 记者 了解 喊道 看来 来说 表态 提出 要求 希望 决定 规定 包括")
UNCLEAR_PRONOUN = re.compile("[我你您咱他她它]们?|[这那其此]些?|自己|大家|对方|双方|有的")
