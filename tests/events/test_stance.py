"""Whether an event is stated, and who its parties are, on model-written sentences through the fast parser."""

import pytest
from written import sentence

from segcl_core import analyze
from segcl_core.events.extraction import extract_events

# A sentence, a verb's lemma, and its event as "actor > target: stance". A dash is an empty slot.
ENGLISH = """
The ferry sank because a door failed. | fail | a door > -:
Divers managed to recover the engine. | recover | Divers > the engine:
The council knew that the roof leaked. | leak | the roof > -:
Sales nearly tripled. | triple | Sales > -:
The union refused to sign the deal. | refuse | The union > -:
The union refused to sign the deal. | sign | The union > the deal: denied
The senator declined to answer the question. | answer | The senator > the question: denied
She declined to comment and walked away. | walk | She > -:
He refused to resign and sued the board. | sue | He > the board:
He refused to resign and sued the board. | resign | He > -: denied
The firm failed to pay its debts and filed for bankruptcy. | file | The firm > -:
She almost drowned but reached the shore. | reach | She > the shore:
She almost drowned but reached the shore. | drown | She > -: denied
The union refused to sign, angering the minister. | anger | The union > the minister: unconfirmed
The firm denied that it bribed officials and sued the newspaper. | sue | it > the newspaper: unconfirmed
Officials failed to explain why the bridge collapsed. | collapse | the bridge > -: unconfirmed
The clerk denied stealing the cash and burning the files. | burn | The clerk > the files: denied
He denied he stole the money and hid it. | hide | He > it: unconfirmed
He resigned and joined Acme. | resign | He > -:
The team returned and won the match. | return | The team > -:
Acme builds and sells ships. | build | Acme > ships:
Officials dismissed claims that the dam had collapsed. | collapse | the dam > -: unconfirmed
The minister rejected reports that troops had crossed the border. | cross | troops > the border: unconfirmed
The paper retracted its story that the judge accepted gifts. | accept | the judge > gifts: unconfirmed
The man, wrongly convicted of killing a guard, was freed on Monday. | kill | The man > a guard: unconfirmed
A video falsely claimed that the army had seized the airport. | seize | the army > the airport: unconfirmed
Police ruled out that the pilot caused the crash. | cause | the pilot > the crash: denied
Lawyers pointed out that the pilot caused the crash. | cause | the pilot > the crash:
The minister resigned rather than face an inquiry. | face | The minister > an inquiry: denied
The guards stopped the man before he shot the president. | shoot | he > the president: unconfirmed
She escaped before the roof collapsed. | collapse | the roof > -:
The jury found him not guilty of murdering his wife. | murder | him > his wife: unconfirmed
He pleaded not guilty to stealing the car. | steal | He > the car: unconfirmed
He pleaded guilty to stealing the car. | steal | He > the car:
He was not convicted of killing her. | kill | He > her: unconfirmed
He never admitted killing her. | kill | He > her: unconfirmed
The story is that he sold the farm. | sell | he > the farm: unconfirmed
The problem is that the bank lost the files. | lose | the bank > the files:
Either the driver fell asleep or the brakes failed. | fail | the brakes > -: possible
He looked as though he had seen a ghost. | see | he > a ghost: supposed
Stop the war, protesters chanted. | stop | - > the war: urged
Under the plan, the city closes ten schools. | close | the city > ten schools: planned
In his dream, he won the lottery. | win | he > the lottery: unconfirmed
The president meets reporters next week. | meet | The president > reporters: planned
The next day, he met reporters. | meet | he > reporters:
Police arrested a man after stabbing a guard. | stab | - > a guard:
The army shelled the town, rebels said, killing five people. | kill | - > five people:
In the drill, gunmen seized a ferry. | seize | gunmen > a ferry: unconfirmed
The storm has all but destroyed the village. | destroy | The storm > the village: unconfirmed
Credit was eased by five rate cuts by Japan. | ease | five rate cuts > Credit:
The rebels virtually won the war. | win | The rebels > the war: unconfirmed
We heard that the firm closed the plant. | close | the firm > the plant: unconfirmed
The driver caused the crash, jury told. | cause | The driver > the crash: rumoured
A lorry almost crushed a cyclist. | crush | A lorry > a cyclist: denied
At no point did the bank warn its customers. | warn | the bank > its customers: denied
The rope was too weak to hold the cargo. | hold | The rope > the cargo: denied
Soldiers barred the monks from entering the temple. | enter | the monks > the temple: denied
The minister stopped short of saying that the bank had broken the law. | break | the bank > the law: unconfirmed
He refrained from saying that the firm had cheated. | say | He > -: denied
He was quoted as saying that the firm had cheated. | say | He > -:
The deal is subject to regulators approving the merger. | approve | regulators > the merger: unconfirmed
The merger hinges on shareholders backing the plan. | back | shareholders > the plan: unconfirmed
The protest led to the council closing the library. | close | the council > the library:
The video appears to show soldiers beating a man. | beat | soldiers > a man: unconfirmed
The photo does not show troops crossing the border. | cross | troops > the border: unconfirmed
The video shows soldiers beating a man. | beat | soldiers > a man:
In all likelihood, the minister took a bribe. | take | the minister > a bribe: possible
Hopefully the council repairs the bridge. | repair | the council > the bridge: possible
Ideally, the council repairs the bridge. | repair | the council > the bridge: supposed
In the event of a strike, the company closes the plant. | close | the company > the plant: supposed
In case of fire, the system closes the doors. | close | the system > the doors: supposed
In the event, the company closed the plant. | close | the company > the plant:
The city stored sandbags in case of floods. | store | The city > sandbags:
The driver won six poles from 1997-00. | win | The driver > six poles:
The president vetoed a bill raising taxes. | raise | a bill > taxes: unconfirmed
Lawmakers are debating a bill that bans the drug. | ban | a bill > the drug: unconfirmed
Officials ruled out closing the school. | close | Officials > the school: unconfirmed
The firm carried on selling the drug. | sell | The firm > the drug:
The suspect, who police say stabbed the guard, fled on Monday. | stab | The suspect > the guard:
Police arrested a man they believe stole the car. | steal | a man > the car: possible
A woman who officials said had poisoned her husband died in jail. | poison | A woman > her husband:
He was arrested on suspicion of stealing a car and released on bail. | release | - > He:
Acme agreed to buy Zenith, creating a new giant. | create | Acme > a new giant: unconfirmed
The club is interested in signing the striker. | sign | - > the striker: unconfirmed
The club succeeded in signing the striker. | sign | The club > the striker:
Parliament voted on banning the drug. | ban | Parliament > the drug: unconfirmed
The two sides agreed on ending the strike. | end | The two sides > the strike: unconfirmed
He talked about quitting the team. | quit | He > the team: unconfirmed
He died before finishing the book. | finish | He > the book: unconfirmed
The dam broke and the floods that experts predicted came. | come | the floods > -:
Prices fell, and the losses that analysts estimated doubled. | double | the losses > -:
The airline abandoned plans to open a hub. | open | The airline > a hub: denied
Police foiled a plot to kidnap the ambassador. | kidnap | - > the ambassador: denied
Officials thwarted an attempt to poison the reservoir. | poison | - > the reservoir: denied
Agents discovered a scheme to rig the vote. | rig | - > the vote: unconfirmed
Claims that the firm bribed a judge are false. | bribe | the firm > a judge: denied
The firm will close two plants. | close | The firm > two plants: planned
The firm agreed to sell its ships. | sell | The firm > its ships: planned
The firm might close two plants. | close | The firm > two plants: possible
The pilot probably misread the chart. | misread | The pilot > the chart: possible
Unless the bank lends the money, the mill closes. | lend | the bank > the money: supposed
Unless the bank lends the money, the mill closes. | close | the mill > -: supposed
A tighter rule would have saved the crew. | save | A tighter rule > the crew: supposed
Did the guard open the gate? | open | the guard > the gate: asked
Reporters asked whether the mayor took the money. | take | the mayor > the money: asked
Doctors urged parents to vaccinate their children. | vaccinate | parents > their children: urged
The city must repair the bridge. | repair | The city > the bridge: urged
The cashier allegedly stole the cash. | steal | The cashier > the cash: alleged
Rivals accused the coach of bribing a referee. | bribe | the coach > a referee: alleged
The singer reportedly bought a castle. | buy | The singer > a castle: rumoured
The heir dreamed that he owned the castle. | own | he > the castle: unconfirmed
Thieves tried to open the safe. | open | Thieves > the safe: unconfirmed
A court convicted the clerk of forging the deed. | forge | the clerk > the deed:
Nurses feared that the fire would reach the ward, and moved the patients. | move | Nurses > the patients:
A court in Tema, Ghana has jailed two men. | jail | A court in Tema > two men:
It was not the police who arrested him. | arrest | the police > him: unconfirmed
It was not Russia that attacked the convoy. | attack | Russia > the convoy: unconfirmed
It may have been Ann who sued Bob. | sue | Ann > Bob: possible
It was the police who arrested him. | arrest | the police > him:
Prosecutors said he took bribes, charges he has denied. | take | he > bribes:
Prosecutors said he took bribes, an allegation that his lawyer rejected. | take | he > bribes:
The agency opened a camp, providing food to refugees. | open | The agency > a camp:
Smith joined the board, assuming the role of chairman. | join | Smith > the board:
The deal closes in May, assuming approval by regulators. | close | The deal > -: supposed
The officer was suspended pending an investigation. | suspend | - > The officer:
He did not intend to amend the bill but to withdraw it. | withdraw | He > it: unconfirmed
Shekar asked: "Why have a war?" | ask | Shekar > -:
"Why have a war?" asked Shekar. | have | - > a war: asked
Did he say "the ship sank"? | say | he > -: asked
The stock rose $2.50 a share to close at $117. | close | - > -:
She was the first woman to win the award. | win | - > the award:
She would be the first woman to win the award. | win | - > the award: supposed
His mother died trying to cross the sea. | try | His mother > -:
Acme does not plan to close the mine or to cut jobs. | cut | Acme > jobs: denied
The union refused to sign the deal or to end the strike. | end | The union > the strike: denied
The officer is suspended pending an inquiry. | suspend | - > The officer:
The suspect is being held pending a trial. | hold | - > The suspect:
The mine will be closed pending a review. | close | - > The mine: supposed
Profits should rise, analysts said. | rise | Profits > -: unconfirmed
The bank should cut rates, analysts said. | cut | The bank > rates: urged
The bank said a ban would hurt farmers. | hurt | a ban > farmers: unconfirmed
Operators had until May to withdraw the sugar. | withdraw | Operators > the sugar: unconfirmed
The ship is projected to reach the port. | reach | The ship > the port: possible
The minister is understood to have quit the party. | quit | The minister > the party: rumoured
Police staged a mock attack in which gunmen seized a ferry. | seize | gunmen > a ferry: unconfirmed
She directed a film in which a nurse robs a bank. | rob | a nurse > a bank: unconfirmed
Police reported an attack in which gunmen seized a ferry. | seize | gunmen > a ferry:
"""
CHINESE = """
他不一定会留在奇才队。 | 留 | 他 > -: unconfirmed
演习中，恐怖分子劫持了一艘客轮。 | 劫持 | 恐怖分子 > 一艘客轮: unconfirmed
他发誓要夺回冠军。 | 夺回 | 他 > 冠军: planned
市政府决定要关闭这家工厂。 | 关闭 | - > 这家工厂: planned
据气象台预报，本市出现大到暴雨。 | 出现 | 本市 > 大到暴雨: planned
如未按时缴费，学校取消其资格。 | 取消 | 学校 > 其资格: supposed
如发现问题，市民拨打热线。 | 拨打 | 市民 > 热线: supposed
房价越高，买房的人越少。 | 高 | - > -: supposed
价格维持不变。 | 变 | 价格 > -:
球队未必签下他。 | 签下 | 球队 > 他: possible
暂停后吉林队加强进攻。 | 加强 | - > 进攻:
并非警方逮捕了他。 | 逮捕 | - > 他: unconfirmed
不是所有工人都拿到了工资。 | 拿到 | - > 工资: unconfirmed
该项目原计划去年推出。 | 推出 | 该项目 > -: unconfirmed
地铁计划于年底通车。 | 通车 | - > -: unconfirmed
该银行正在洽谈收购这家保险公司。 | 收购 | 该银行 > 这家保险公司: unconfirmed
政府正在研究提高油价。 | 提高 | 政府 > 油价: unconfirmed
警方正在帮助居民转移财物。 | 转移 | 居民 > 财物:
影片中，他抢劫了一家银行。 | 抢劫 | 他 > 一家银行: unconfirmed
在小说里，主人公烧毁了工厂。 | 烧毁 | 主人公 > 工厂: unconfirmed
剧中她饰演一名医生。 | 饰演 | - > 一名医生:
起诉书显示，他贿赂了两名法官。 | 贿赂 | 他 > 两名法官: alleged
根据举报信，局长挪用了公款。 | 挪用 | 局长 > 公款: alleged
检方公布了起诉书，法院逮捕了他。 | 逮捕 | 法院 > 他:
他被判无罪。 | 无罪 | 他 > -:
救援人员救出了三名矿工。 | 救出 | 救援人员 > 三名矿工:
银行拒绝发放贷款。 | 拒绝 | 银行 > -:
银行拒绝发放贷款。 | 发放 | 银行 > 贷款: denied
货车险些撞上一名学生。 | 撞上 | 货车 > 一名学生: denied
不可否认，改革带来了变化。 | 带来 | 改革 > 变化: unconfirmed
无可否认，改革带来了变化。 | 带来 | 改革 > 变化: unconfirmed
不容否认，改革带来了变化。 | 带来 | 改革 > 变化: unconfirmed
银行没有拒绝发放贷款。 | 发放 | 银行 > 贷款: unconfirmed
工厂没有放弃收购酒店的计划。 | 收购 | - > 酒店: planned
由于对方拒绝，公司起诉了供应商。 | 起诉 | 公司 > 供应商:
这一计划被取消，公司解雇了50名员工。 | 解雇 | 公司 > 50名员工:
谈判已经终止，工人封锁了大门。 | 封锁 | 工人 > 大门:
为了防止“基地”组织窃听，美军更换了密码。 | 更换 | 美军 > 密码:
他矢口否认，警方逮捕了司机。 | 逮捕 | 警方 > 司机: unconfirmed
或许，警方逮捕了司机。 | 逮捕 | 警方 > 司机: possible
经董事会决定，公司解雇了经理。 | 解雇 | 公司 > 经理:
经董事会决定，公司解雇经理。 | 解雇 | 公司 > 经理: planned
经理谎称，公司解雇了50名员工。 | 解雇 | 公司 > 50名员工: denied
专家建议“工厂停止生产，政府转移居民”。 | 转移 | 政府 > 居民: urged
董事会决定，公司关闭两家工厂。 | 关闭 | 公司 > 两家工厂: planned
警方阻止了抢劫并逮捕了歹徒。 | 逮捕 | 警方 > 歹徒:
公司停止生产后解雇了工人。 | 解雇 | 公司 > 工人:
他拒绝了邀请转而加入对手。 | 加入 | 他 > 对手: unconfirmed
他险些摔倒但赢得了比赛。 | 赢得 | 他 > 比赛: unconfirmed
他放弃学业开办了工厂。 | 开办 | 他 > 工厂: unconfirmed
几乎所有居民撤离了村庄。 | 撤离 | 所有居民 > 村庄: unconfirmed
他假装生病骗取了保险金。 | 骗取 | 他 > 保险金: unconfirmed
他没有钱偷了一辆车。 | 偷 | 他 > 一辆车: unconfirmed
他否认收受贿赂，挪用公款。 | 挪用 | 他 > 公款: unconfirmed
政府禁止企业排放污水，倾倒垃圾。 | 倾倒 | 企业 > 垃圾: unconfirmed
他差点被汽车撞倒。 | 撞倒 | 汽车 > 他: denied
他拒绝了公司提出的要求并起诉了经理。 | 提出 | - > -: unconfirmed
没有证据表明他杀害了妻子。 | 杀害 | 他 > 妻子: unconfirmed
尚无迹象显示工厂排放了废水。 | 排放 | 工厂 > 废水: unconfirmed
该视频谎称军队占领了机场。 | 占领 | - > 机场: unconfirmed
警方不排除司机喝了酒。 | 喝 | - > 酒: unconfirmed
与其关闭工厂，不如出售工厂。 | 出售 | - > 工厂: unconfirmed
法院驳回了原告关于被告侵犯专利的主张。 | 侵犯 | - > 专利: unconfirmed
工厂排放废水一事尚未得到证实。 | 排放 | 工厂 > -: unconfirmed
工厂排放了废水的消息是假的。 | 排放 | 工厂 > -: rumoured
外界普遍猜测公司收购了对手。 | 收购 | 公司 > 对手: possible
他看起来偷了钱。 | 偷 | 他 > 钱: possible
要不是司机踩了刹车，客车就撞上了行人。 | 撞上 | 客车 > 行人: supposed
有报道称总统解雇了部长，但总统府予以否认。 | 解雇 | 总统 > 部长:
他希望收购对手。 | 收购 | 他 > 对手: unconfirmed
乐团将于6月9日，在北京举行音乐会。 | 举行 | - > 音乐会: planned
法院今天召开新闻发布会。 | 召开 | 法院 > 新闻发布会:
没有任何证据证明疫苗导致了死亡。 | 导致 | 疫苗 > 死亡: unconfirmed
按照计划，该市关闭十所学校。 | 关闭 | 该市 > 十所学校: planned
根据方案，新机场连接三座城市。 | 连接 | 新机场 > 三座城市: planned
依据规划，该市新建三条地铁线。 | 新建 | 该市 > 三条地铁线: planned
网传，根据方案，公司已经解雇了两名高管。 | 解雇 | 公司 > 两名高管: rumoured
按照安排，代表团参观了工厂。 | 参观 | 代表团 > 工厂:
政府没有提高税率的计划。 | 提高 | 政府 > 税率: unconfirmed
警方拒绝证实两人死亡的消息。 | 死亡 | 两人 > -: unconfirmed
数十人恐已遇难。 | 遇难 | 数十人 > -: possible
只有银行发放贷款，企业才能开工。 | 发放 | 银行 > 贷款: supposed
总统下周会见记者。 | 会见 | 总统 > 记者: planned
新法明年生效。 | 生效 | 新法 > -: planned
该公司被指污染了河流。 | 污染 | 该公司 > 河流: alleged
该官员被指控收受贿赂。 | 收受 | 该官员 > 贿赂: alleged
他被警方要求离开现场。 | 离开 | 他 > 现场: urged
他被送往医院抢救。 | 抢救 | - > -:
嫌疑人已抓获。 | 抓获 | - > -:
大楼已经拆除。 | 拆除 | - > -:
司机撞倒老人，送医后死亡。 | 死亡 | - > -:
男子刺伤妻子，经抢救无效死亡。 | 死亡 | - > -:
公司很有可能关闭工厂。 | 关闭 | 公司 > 工厂: possible
股东有权起诉公司。 | 起诉 | 股东 > 公司: possible
球队有机会击败对手。 | 击败 | 球队 > 对手: possible
公司有必要关闭工厂。 | 关闭 | 公司 > 工厂: urged
董事会批准了公告，对公告的虚假记载负责。 | 批准 | 董事会 > 公告:
事故中无人受伤。 | 受伤 | - > -: denied
公司放弃了出售工厂的计划。 | 出售 | - > 工厂: denied
公司将关闭两家工厂。 | 关闭 | 公司 > 两家工厂: planned
公司可能关闭两家工厂。 | 关闭 | 公司 > 两家工厂: possible
如果银行提高利率，企业就会减少投资。 | 提高 | 银行 > 利率: supposed
警方正在调查司机是否喝了酒。 | 喝 | 司机 > 酒: asked
市长要求企业提高工资。 | 提高 | 企业 > 工资: urged
员工举报经理收受了贿赂。 | 收受 | 经理 > 贿赂: alleged
据传该公司解雇了两名高管。 | 解雇 | 该公司 > 两名高管: rumoured
两名男子试图抢劫银行。 | 抢劫 | 两名男子 > 银行: unconfirmed
司机王某已被依法拘留。 | 拘留 | - > 王某:
地震摧毁了3,500间房屋。 | 摧毁 | 地震 > 3,500间房屋:
男子因涉嫌盗窃被警方刑事拘留。 | 拘留 | 警方 > 男子:
男子因涉嫌盗窃被警方刑事拘留。 | 盗窃 | 男子 > -: alleged
该公司因涉嫌造假遭到证监会调查。 | 调查 | 证监会 > 该公司:
司机因疑似酒驾被交警带走。 | 带走 | 交警 > 司机:
她因拒绝加班被公司开除。 | 开除 | 公司 > 她:
警方怀疑男子被邻居杀害。 | 杀害 | 邻居 > 男子: alleged
她因担心孩子被坏人拐走而报警。 | 拐走 | 坏人 > 孩子: possible
外交部将就此事召见该国大使。 | 召见 | 外交部 > 该国大使: planned
法院将对此案进行宣判。 | 进行 | 法院 > 宣判: planned
球队必将夺得冠军。 | 夺得 | 球队 > 冠军: planned
油价或在本周上涨。 | 上涨 | 油价 > -: possible
工人反对公司关闭工厂。 | 关闭 | - > 工厂: unconfirmed
两家公司就共同开发油田签署了协议。 | 开发 | 两家公司 > 油田: unconfirmed
两家公司就共同开发油田签署了协议。 | 签署 | 两家公司 > 协议:
球队夺冠的几率很小。 | 夺冠 | 球队 > -: unconfirmed
他假装受伤骗取了保险金。 | 骗取 | 他 > 保险金: unconfirmed
有人说他偷了钱。 | 偷 | 他 > 钱: unconfirmed
如遇暴雨，主办方取消比赛。 | 取消 | 主办方 > 比赛: supposed
被公司解雇的员工起诉了经理。 | 解雇 | 公司 > -:
警方以涉嫌诈骗为由逮捕了张某。 | 逮捕 | 警方 > 张某:
尽管工会反对，公司还是关闭了工厂。 | 关闭 | 公司 > 工厂:
应家属要求，医院公布了病历。 | 公布 | 医院 > 病历:
根据法院判决，公司赔偿了十万元。 | 赔偿 | 公司 > -:
两人险被货车撞死。 | 撞死 | 货车 > -: denied
村民围堵工厂。 | 围堵 | 村民 > 工厂:
不交罚款，法院就查封房产。 | 查封 | 法院 > 房产: supposed
没有许可证，警方就扣押货物。 | 扣押 | 警方 > 货物: supposed
谁违反规定，政府就处罚企业。 | 处罚 | 政府 > 企业: supposed
不到一周，法院就查封了房产。 | 查封 | 法院 > 房产:
因此，政府应为大学生就业提供更多的便利条件。 | 提供 | - > -: urged
卖方越希望卖出产品，买方就压低价格。 | 压低 | 买方 > 价格: supposed
不然法院就查封房产。 | 查封 | 法院 > 房产: supposed
部长收受了贿赂，这一说法尚未得到证实。 | 收受 | 部长 > 贿赂: unconfirmed
专家认为，推动改革已成为共同的目标。 | 推动 | - > 改革:
公司表示，将召回这些汽车。 | 召回 | 公司 > 这些汽车: planned
气象台预报，台风登陆福建。 | 登陆 | 台风 > 福建: planned
未来三天，北京出现大风。 | 出现 | 北京 > 大风: planned
今后两年，公司关闭十家工厂。 | 关闭 | 公司 > 十家工厂: planned
会议暂定5月8日召开比赛。 | 召开 | - > 比赛: planned
该公司或被罚款。 | 罚款 | - > 该公司: possible
塑钢门因为无毒、无其他有害物质而符合环保要求。 | 符合 | 塑钢门 > 环保要求:
干部要勇于承担责任。 | 承担 | - > 责任: urged
中国经济形势要好于其他国家。 | 好于 | - > 其他国家: unconfirmed
他差一点儿就赢了比赛。 | 赢 | 他 > 比赛: denied
他被误传已经去世。 | 去世 | - > 他: unconfirmed
政府允许外资收购银行。 | 收购 | 外资 > 银行: unconfirmed
学校经教育部批准设立了分校。 | 设立 | 学校 > 分校:
公司要到月底才公布结果。 | 公布 | 公司 > 结果: unconfirmed
"""


@pytest.mark.parametrize("case", (ENGLISH + CHINESE.lstrip()).strip().splitlines())
def test_the_parties_and_the_stance(case):
    text, lemma, expected = case.split(" | ")
    [event] = [event for event in analyze(text)._inspection.graph.events if event.lemma == lemma]
    assert f"{event.actor or '-'} > {event.target or '-'}: {event.stance}".strip() == expected
    assert event.uncertain == (event.stance not in ("", "denied", "planned"))


@pytest.mark.parametrize(
    ("text", "is_fact"),
    [("该工程计划于今年底开工。", False), ("新机场预计于今年10月启用。", False), ("该计划于去年启动。", True)],
)
def test_a_chinese_plan_before_a_date_is_no_fact_even_if_it_is_parsed_as_a_noun(text, is_fact):
    assert [not event.stance for event in analyze(text)._inspection.graph.events] == [is_fact]


@pytest.mark.parametrize(
    ("text", "lemma", "denied"),
    [
        ("他不小心撞倒了老人。", "撞倒", False),
        ("没过多久警方抓获了嫌疑人。", "抓获", False),
        ("他不到十岁学会游泳。", "学会", False),
        ("他不完全同意这个方案。", "同意", True),
        ("他没把钥匙交给警方。", "交给", True),
        ("他不会忘了老师。", "忘", True),
        ("他不认真学习。", "学习", True),
        ("利兹队周六不敌赫尔城队。", "不敌", False),
        ("她不忘看望他的父母。", "看望", False),
        ("美国不排除对伊朗实施打击。", "实施", False),
        ("他并非不知道这件事。", "知道", False),
        ("他们不自觉地聊起假期。", "聊起", False),
        ("学生因为宿舍不够而入住酒店。", "入住", False),
        ("同时价格仅比上一代产品贵出不足200元。", "贵出", False),
        ("Japan barely won the match.", "win", False),
    ],
)
def test_a_negation_belongs_to_its_own_phrase(text, lemma, denied):
    assert [event.denied for event in analyze(text).events if event.lemma == lemma] == [denied]


def test_a_participle_that_may_share_a_reported_be_is_not_the_speakers_act():
    parsed = sentence(
        "Acme/PROPN/nsubj/1 said/VERB/ROOT/1/say/VBD stock/NOUN/nsubj/4 would/AUX/aux/4//MD be/AUX/ccomp/1//VB "
        "safe/ADJ/acomp/4 and/CCONJ/cc/1 voted/VERB/conj/1/vote/VBD"
    )
    voted = extract_events(parsed)[-1]
    assert (voted.verb.key, voted.doer_role, voted.stance) == ("vote", "other", "unconfirmed")


def test_whoever_mourns_has_not_died():
    text = "国家主席胡锦涛今天就加蓬共和国总统哈吉奥马尔·邦戈·翁丁巴不幸逝世，向加蓬代总统致唁电。"
    assert [event.actor for event in analyze(text)._inspection.graph.events if event.lemma == "逝世"] == [""]


def test_whoever_gets_an_approval_does_not_give_it():
    events = analyze("学校经教育部批准设立了分校。")._inspection.graph.events
    assert [event.actor for event in events if event.lemma == "批准"] == [""]


def test_a_hedge_on_a_linking_word_is_the_verbs():
    parsed = sentence("Reportedly/ADV/advmod/1 also/ADV/advmod/3 Lee/PROPN/nsubj/3 resigned/VERB/ROOT/3//VBD")
    assert [block.stance for block in extract_events(parsed)] == ["rumoured"]


def test_an_infinitive_beside_a_stated_verb_is_not_stated():
    parsed = sentence(
        "Unions/NOUN/nsubj/1 demanded/VERB/ROOT/1/demand/VBD talks/NOUN/dobj/1 and/CCONJ/cc/1 for/ADP/mark/7 "
        "Lee/PROPN/nsubj/7 to/PART/aux/7//TO resign/VERB/conj/1//VB"
    )
    assert [block.stance for block in extract_events(parsed)] == ["", "unconfirmed"]


def test_a_rank_is_no_negation():
    assert [event.denied for event in analyze("Oklahoma is No. 1 in the poll.")._inspection.graph.events] == [False]
