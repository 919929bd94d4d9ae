"""The kinds of story whose scripts come with the app. The names and the search words are model-written.

A text is of the first kind whose regular expressions, divided by "&", are all in its opening.
 These words only choose the texts: the steps are mined.
"""

# ruff: noqa: E501
import re
from typing import NamedTuple

from segcl_core.parsing.languages import Language


class Kind(NamedTuple):
    names: dict[str, str]  # by language
    searches: list[re.Pattern[str]]
    is_business: bool  # only such a kind takes Reuters's stories, which tell all else for its effect on prices

    def is_in(self, opening: str) -> bool:
        return all(search.search(opening) for search in self.searches)


_ENGLISH = """
earthquake | 地震 | earthquake|quake|temblor
storm | 风暴 | hurricane|typhoon|tornado|cyclone|tropical storm|blizzard|snowstorm|storms & wind|rain|hit|kill|damage|flood|snow|coast|mph|category|landfall
flood | 洪水 | floods|flooding|landslide|mudslide & rain|kill|dead|river|water
crash | 事故 | plane|aircraft|jet|helicopter|airliner|bus\\b|train\\b|truck|cars?\\b|vehicle|ferry & crash|colli[ds]|derail|capsiz|emergency landing
fire | 火灾 | fire ?fight|blaze|wildfire|bushfire|inferno|(?:a|the|in|forest) fires?\\b(?! on)|fires? (?:broke|kill|destroy|swept|gutted) & ^(?![\\s\\S]*(?:bomb|militant|rebel|troops|protest|gunm))
bombing | 炸弹袭击 | bomb|blast|explos|grenade|ied\\b & kill|wound|injur|explod|detonat
air strike | 空袭 | air ?strike|air raid|warplane|shelled|shelling|artillery|drone strike
shooting | 枪击 | shooting|shot\\b|opened fire|gunman & police|kill|dead|wound & (?:man|woman|people|suspect|gunman|employee)\\b
pirate attack | 海盗袭击 | pirates?\\b & somali|vessel|ship
kidnapping | 绑架 | kidnap|abduct|hostage
robbery | 抢劫 | robber|heist|thieves|burglar
protest | 抗议 | protest|demonstrat(?:ors|ion)|rioters & thousands|hundreds|police|march|gather|rall|street|protesters
battle | 战斗 | clash|fighting|offensive|recaptur|ambush & forces|troops|militant|rebel|soldier|insurgent|army
trial | 审判 | guilty|sentenced|sentences|convicted|on trial|jury|acquitted|jailed
arrest | 逮捕 | arrest|detained|charged with|indicted
lawsuit | 诉讼 | lawsuit|sues?\\b|sued|court|judge & rul|suit|sue|appeal|settle|injunction
obituary | 讣闻 | dies|died|dead at|passed away & aged? \\d|at \\d\\d\\b|, \\d\\d,|was \\d\\d\\b|age of & ^(?![\\s\\S]*(?:mafia|mob|crime|watergate))
election campaign | 竞选 | campaign|candidate|debate|primary & presidential|election|nomination
election | 选举 | election|referendum|voters|run-?off & vot|won|win|poll|result|seat|elected
resignation | 辞职 | resign|step(?:s|ped|ping)? down|quits|ousted|sacked
appointment | 任命 | appoint|nominat|names|named|picks|taps & chief|president|head|minister|secretary|general|director|chairman|coach
new law | 立法 | bill\\b|legislation|law\\b|amendment & senate|parliament|congress|house|lawmaker|legislat|assembly
peace talks | 和谈 | talks|ceasefire|cease-fire|truce|peace|summit & peace|nuclear|rebel|ceasefire|cease-fire|truce|leader
nuclear dispute | 核争端 | nuclear|missile|uranium & iran|korea|test|program|weapon
summit or visit | 峰会与访问 | summit|visit|meets|met\\b|talks & president|minister|leaders|chancellor|pope
ban | 禁令 | bans?\\b|banned|banning|prohibit|outlaw & government|law|authorit|ministry|eu\\b|state
security flaw | 安全漏洞 | worm|trojan|hacker|vulnerabilit|security (?:flaw|hole)|malware|phishing & computer|software|windows|internet|user|attack
disease outbreak | 疫情 | outbreak|virus|flu\\b|covid|epidemic|ebola|pandemic|measles & health|case|infect|disease|death|vaccin & (?:people|cases|patients?|health)\\b
space mission | 航天任务 | nasa|spacecraft|astronaut|space station|rocket|orbit|satellite & space|orbit|moon|mars
study | 科学研究 | scientists|researchers|astronomers|biologists|study\\b & found|find|discover|publish|show|suggest
award | 颁奖 | award|prize|oscars?\\b & won|wins|awarded|receiv|nominat|honou?r|host
job cuts$ | 裁员 | jobs|workers|employees|work ?force & to cut|will cut|job cuts|lay ?off|laid off|eliminat|slash
strike$ | 罢工 | strike|walkout & union|workers
takeover$ | 收购 | acqui|takeover|merger|to buy|buys|bid for & inc\\b|corp|company|co\\b|group|billion|million|mln
company results$ | 公司业绩 | profit|earnings|net income|loss\\b & quarter|year|half
trade dispute$ | 贸易争端 | tariff|sanction|wto\\b|dumping|trade war|protectionis & trade|import|export
product launch | 产品发布 | unveil|launch|introduc|releas|rolls? out & software|phone|computer|version|device|chip|notebook|server|player\\b|browser
player's contract | 球员签约 | sign|agree|trade & contract|free agent|-year deal & pitcher|coach|season|league|club|striker|quarterback|baseman|guard|agent
medal race | 奖牌争夺 | gold medal|wins gold|won gold|olympic (?:gold|title)|world record
match | 比赛 | beat|defeat|victory|win over|won|wins|drew|draw\\b|loss|lost & \\d+ ?[-–] ?\\d+\\b
"""
_CHINESE = """
earthquake | 地震 | 地震&级|震感|震中|死亡
fire | 火灾 | 火灾|起火|大火|失火
food poisoning | 食物中毒 | 中毒
attack | 袭击 | 袭击|爆炸|恐怖|暴恐&死|伤|警方|谴责
road crash | 交通事故 | 车祸|交通事故|相撞|追尾|侧翻
trial | 审判 | 法院|法庭|开庭|一审|二审&判|审|起诉
arrest | 抓捕 | 抓获|逮捕|拘留|刑拘|落网|被捕
takeover | 收购 | 收购|并购&公司|股|集团
stock market | 股市行情 | 大盘|沪指|股指|上证|涨停|跌停&涨|跌
fund dividend | 基金分红 | 基金&分红|收益分配
new fund | 基金发行 | 基金&发行|发售|获批|募集
house prices | 楼市行情 | 楼市|房价|商品房|二手房&成交|上涨|下跌|均价
player's injury | 球员伤病 | 受伤|伤病|扭伤|伤势|缺阵|复出&比赛|赛季|球队|队
match | 比赛 | 战胜|击败|不敌|大胜|险胜|负于|力克|轻取|输给|逆转|迎战|对阵|前瞻&\\d+[-比:：]\\d+|季后赛|常规赛
official visit | 会见访问 | 会见|会谈|访问&总理|主席|总统|部长|委员长|代表团
new policy | 政策发布 | 通知|意见|条例|办法|草案&国务院|部|委|局|政府&发布|下发|印发|出台|发出|审议|要求
military exercise | 军事演习 | 演习|军演
new film | 新片 | 电影|影片|新片|电视剧|新剧&上映|开机|执导|主演|首映|拍摄|定档
product on sale | 产品上市 | 售价|报价|仅售|上市&像素|英寸|相机|手机|笔记本|机身|屏幕
study abroad | 出国留学 | 留学|签证|移民&申请|学生|签证
admissions | 考试招生 | 招生|高考|考试|考生&报名|录取|志愿|报考|考场
fashion | 服装搭配 | 搭配|穿衣|街拍|混搭
online game | 网络游戏 | 游戏|网游&玩家|公测|内测|新服|资料片
"""


def news_kinds(language: Language) -> list[Kind]:
    lines = (line.split(" | ") for line in (_ENGLISH if language == "en" else _CHINESE).strip().splitlines())
    start = r"\b" * (language == "en")
    return [
        Kind(
            {"en": english.removesuffix("$"), "zh": chinese},
            [re.compile(f"{start}(?:{part.strip()})", re.IGNORECASE) for part in words.split("&")],
            english.endswith("$"),
        )
        for english, chinese, words in lines
    ]
