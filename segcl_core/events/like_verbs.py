"""Verbs that news uses for the same kind of event. The list is model-written.

Word vectors cannot give it, because they put "buy" as near to "sell" as to "acquire". A verb with several senses stands
with the one that is commonest in news, or with none.
"""

_GROUPS = """
die perish pass_away succumb; kill slay murder assassinate gun_down massacre; injure wound hurt maim;
hospitalize hospitalise airlift; rescue save pull_out; evacuate displace; flee escape run_away make_off get_away;
trap strand; destroy gut demolish raze flatten wreck devastate ravage; collapse cave_in crumble;
burn blaze ignite engulf torch; extinguish put_out douse; erupt break_out flare; shake jolt rattle rock;
hit strike batter pound lash; crash collide smash ram plough plow; sink capsize; flood inundate submerge;
explode detonate blow_up go_off; attack assault ambush storm raid; bomb shell bombard; throw hurl lob;
fight clash battle combat; kidnap abduct hijack; steal rob loot snatch; capture recapture retake overrun regain;
seize confiscate; deploy dispatch mobilize mobilise; withdraw retreat pull_back; foil thwart repel repulse;
defuse dismantle neutralize; protest demonstrate picket; gather assemble congregate; chant shout;
disperse break_up; block barricade blockade obstruct; condemn denounce deplore; criticize criticise slam blast;
urge call_on press; demand insist_on; promise pledge vow; investigate probe inquire; examine inspect review;
arrest detain apprehend nab; charge indict prosecute arraign; accuse blame; sue countersue; convict find_guilty;
acquit exonerate; jail imprison incarcerate; fine penalize penalise; overturn quash strike_down;
ban prohibit outlaw bar forbid; approve ratify authorize authorise okay adopt; reject turn_down rebuff veto spurn;
elect re-elect reelect; nominate tap; appoint name; hire recruit; dismiss sack oust;
resign quit step_down stand_down; lay_off axe slash; negotiate bargain; discuss debate; endorse back support;
oppose resist; propose recommend; buy acquire purchase take_over; sell divest sell_off; merge combine;
offer bid tender; invest fund finance; complete finalize finalise wrap_up; borrow owe; lend loan;
repay pay_off pay_back; earn net; rise climb jump surge soar gain rebound edge_up go_up;
fall drop decline slip slide plunge tumble slump dip go_down; raise increase boost hike lift;
cut reduce lower trim; grow expand; slow weaken ease; improve strengthen; exceed surpass; forecast project;
import ship_in; export ship; produce manufacture; build construct; limit restrict curb cap; halt suspend stop;
cancel scrap call_off abandon; delay postpone put_off; resume restart reopen; shut shut_down close_down;
repair fix mend restore; disrupt interrupt; launch unveil introduce roll_out debut; upgrade update refresh;
develop design; discover uncover detect; study analyze analyse; test trial;
beat defeat rout edge down upset outscore thrash overcome knock_off; win clinch triumph prevail;
tie equalize equalise; advance qualify; eliminate knock_out; compete contest vie; award honor honour;
celebrate commemorate; infect contract sicken; vaccinate immunize inoculate; quarantine isolate; marry wed;
bury cremate; visit tour; orbit circle; lift_off blast_off; land touch_down; pump drill; vote; campaign; plead;
appeal; sentence; spread; score; treat; plant sow; harvest reap; 死亡 身亡 丧生 遇难 罹难 死 死于 丧命 致死 毙命;
去世 逝世 病逝 离世 辞世 过世; 受伤 重伤 轻伤 负伤 伤 烧伤 摔伤 炸伤 撞伤; 扭伤 拉伤 骨折;
杀害 杀死 枪杀 打死 炸死 遇害; 失踪 失联; 被困 困 困在 受困; 救出 营救 解救 获救 救援 施救 救助 搜救 抬出;
送往 送到 送至 送入 送医 转送; 救治 抢救 治疗 医治 诊治 就诊 就医 急救 住院; 出院 康复 痊愈; 疏散 撤离 转移;
安置 安顿; 逃离 逃跑 逃逸 逃生 逃出 潜逃 跑出 逃走; 赶到 赶赴 赶往 赶至 到场 奔赴;
出动 派出 调集 调派 派遣 出警 增派; 报警 报案; 接到 接报 接警; 起火 着火 失火 燃烧 烧 引燃 燃起; 蔓延 扩散;
扑灭 熄灭; 扑救 灭火; 烧毁 焚毁 烧光 烧焦; 冒出 冒 冒烟; 倒塌 坍塌 垮塌 塌; 损毁 受损 毁坏 损坏 破坏 摧毁 炸毁;
相撞 撞上 撞 追尾 碰撞 撞击 撞到 撞向 撞倒; 侧翻 翻车 翻滚 翻入 翻下; 坠毁 坠落 坠入 失事; 行驶 驶 驶入 开往 驶往;
驾驶 驾 驾车; 爆炸 引爆; 袭击 攻击 突袭 空袭 轰炸 遇袭; 交火 激战 交战; 开枪 开火 射击 扫射; 绑架 劫持 挟持;
抢劫 盗窃 偷 窃取; 封锁 封闭 戒严; 中断 瘫痪; 感到 感觉 感觉到 感受到; 摇晃 晃动 震动 摇;
吃 食用 进食 用餐 就餐 吃完 误食 喝; 呕吐 腹泻 吐; 抗议 示威 游行; 谴责 批评 指责 抨击 斥责; 呼吁 号召 敦促;
调查 查明 侦查 核实 排查; 检验 检测 化验 送检 取样; 检查 抽查 查处;
抓获 逮捕 拘留 抓 刑拘 拘捕 抓捕 被捕 落网 行拘 拘 羁押 捕获; 破获 侦破 告破; 查获 缴获 没收 扣押;
起诉 控告 指控 状告 公诉; 审理 开庭 受审; 判处 判 判决 宣判 判刑 获刑; 罚款 罚 处罚 处以; 赔偿 赔 赔付 补偿;
禁止 严禁; 批准 获批 核准 审批 获准; 当选 选出 连任; 任命 聘任 出任 就任 上任; 辞职 请辞 离职 卸任 下台 辞去;
解雇 辞退 开除 免职; 裁员 裁 裁掉 裁减; 会见 会晤 接见 会谈; 访问 出访 访; 签署 签订 签; 加盟 签下 签约 转会 加入;
商讨 讨论 磋商 协商 谈判; 召开 举行 举办 主办; 出席 参加; 开幕 启动 揭幕 开启; 发布 公布 印发 下发 出台 颁布;
加强 强化 加大; 推进 推动 促进 深化; 完善 健全; 建立 成立 设立 组建; 收购 并购 兼并 竞得; 购买 买 买入 购入 增持;
出售 卖 卖出 减持 抛售 转让; 投资 领投 入股 注资; 融资 募集 筹集; 认购 申购; 发行 发售;
上涨 涨 走强 上扬 攀升 反弹 大涨 涨停 走高 飙升; 下跌 跌 跌停 走低 回落 大跌 暴跌 下挫 跳水; 增长 增加 上升;
下降 减少 下滑 缩水; 提高 提升 上调; 降低 下调 降价; 盈利 赢利 获利; 亏损 亏; 分红 派发 派息;
推出 上市 亮相 问世 面市; 采用 搭载 配备 内置 装备; 研制 研发 开发; 生产 制造;
战胜 击败 大胜 险胜 胜 完胜 横扫 力克 轻取 取胜 获胜 赢 赢下 逆转 打败; 输给 不敌 负于 憾负 失利 输球 输 惜败 告负;
拿下 拿到 砍下 贡献; 控制; 中毒; 命中 投中 罚中 打入 进球 破门; 迎战 对阵 交手; 扳平 追平 战平; 晋级 挺进 闯入;
淘汰 出局; 夺冠 夺得 卫冕 夺取; 出战 上场 出场 登场 首发; 缺席 缺阵 休战; 复出 回归; 获奖 荣获 斩获 摘得;
上映 公映 首映 定档 播出 开播; 执导 导演; 主演 饰演 出演 扮演; 拍摄 拍 开拍 开机; 演唱 唱 献唱; 结婚 完婚;
分手 离婚; 报名 报考 填报; 录取 招收; 发射 升空; 演习 演练
"""
_OTHER_SENSES = {"fire": ("dismiss", "shoot"), "free": ("release",)}
_NOUNS = """
PERSON people person man woman 人 男子 女子; fire blaze flame; earthquake quake tremor temblor aftershock;
crash accident collision; police officer cop; company firm; protester demonstrator; troop soldier force;
share stock stake; deal agreement accord; profit earning; 火灾 大火 火 火势 明火; 事故 车祸; 地震 余震 强震;
警方 民警 警察 交警; 消防员 官兵 消防队员
"""


def _firsts(groups: str) -> dict[str, str]:
    words = ([word.replace("_", " ") for word in group.split()] for group in groups.split(";"))
    return {word: group[0] for group in words for word in group}


_FIRST, _FIRST_NOUN = _firsts(_GROUPS), _firsts(_NOUNS)


def is_listed(verb: str) -> bool:
    return verb in _FIRST


def like(verb: str) -> str:
    """The verb that stands for all of its group: "buy" for "acquire". Any other verb stands for itself."""
    return _FIRST.get(verb, verb)


def senses(verb: str) -> tuple[str, ...]:
    """The verbs that stand for it, in its usual sense and then in others."""
    return like(verb), *_OTHER_SENSES.get(verb, ())


def are_like(verb: str, other: str) -> bool:
    return not {*senses(verb)}.isdisjoint(senses(other))


def like_noun(noun: str) -> str:
    return _FIRST_NOUN.get(noun, noun)
