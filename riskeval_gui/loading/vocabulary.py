"""What analysts call their columns and values, in English and Chinese and a little beyond."""

import re
import unicodedata
from functools import lru_cache


def key(text: str) -> str:
    """What is compared when names or values match whatever their case, width and padding, and 1.0 is 1."""
    text = " ".join(unicodedata.normalize("NFKC", text).split()).casefold()
    return _WHOLE.sub(r"\1", text)


_WHOLE = re.compile(r"^(-?\d+)[.,](?:0{1,2}|0{4,})$")


@lru_cache(maxsize=1 << 15)
def words(name: str) -> str:
    """A name as lower-case words: `isDefault_12m` is `is default 12 m`."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})", " ", unicodedata.normalize("NFKC", name))
    return " ".join(re.findall(r"\d+|[\u4e00-\u9fff]+|[^\W\d_\u4e00-\u9fff]+", spaced.casefold()))


def natural(text: str) -> tuple[float, list[tuple[int, str]]]:
    """Sorts numbers by value and A2 before A10."""
    number = float(text) if re.fullmatch(r"[-+]?\d+(\.\d+)?", text) else float("inf")
    parts = re.split(r"(\d{1,30})", text.casefold())
    return number, [(int(part), "") if i % 2 else (0, part) for i, part in enumerate(parts)]


class Names:
    """Matches a name that has one of the words, or one of the Chinese terms anywhere."""

    def __init__(self, latin: str, chinese: str = "(?!)") -> None:
        self._source = rf"\b(?:{latin})\b|{chinese}"

    def __contains__(self, name: str) -> bool:
        return bool(re.search(self._source, words(name)))

    def is_exactly(self, name: str) -> bool:
        return bool(re.fullmatch(self._source, words(name)))


SAYS_BAD = Names(
    r"(is)?(bad|default|fraud)(ed|er|s|ulent|flag|ind)?|def|dflt|delinquent|dlq|dlqin|npl|charged? ?off|write ?off"
    r"|overdue|[fs]pd|ever \d+|event|incumprimento|inadimplente|ausfall|défaut|impago|mora|дефолт",
    "违约|逾期|欺诈|不良|(?<!好)坏",
)
SAYS_GOOD = Names(
    r"(is)?good|(re)?paid|performing|survived|creditability|(non?|not) ?(default|bad|fraud)\w*",
    "好(?!坏)|正常|履约|未违约|未逾期",
)
SAYS_OUTCOME = Names(
    r"target|label|outcome|actual|observed|fact|truth|^y( true| test| train| obs| flag)?$|ytrue|^class$|^response$"
    r"|^(loan )?status$|^result$|^flag$|gb|gbi|good ?bad|bad ?good|creditability|^performance$",
    "标签|目标|好坏|实际|真实|表现|(贷款|还款|借据)状态|^y 值$",
)
PLAINLY_OUTCOME = Names(
    r"(is )?(bad|default|fraud)( flag| ind)?|target|label|outcome|y|loan status",
    "(是否)?(违约|逾期|欺诈)|标签|目标变量",
)
PREDICTED = Names(
    r"y?pred\w*|y ?hat|forecast|classification|decision|approved?|accept(ed)?|reject(ed)?|declined?"
    r"|^[ip] \w+( \d+)?$|expected|estimated",
    "预测|判定|决策|审批|通过|拒绝",
)
HISTORY = Names(
    r"prev\w*|prior|past(?! due)|hist\w*|ever before|on ?file|num|number|count|cnt|times|date|amount|amt|reason",
    "历史|曾经|次数|金额|日期|原因",
)
DAYS_PAST_DUE = Names(r"(max)?dpd|days (past due|overdue|late)|overdue days", "逾期天数")
PERSONAL = Names(r"age|income|gender|sex|(fe)?male|married|owner|has|tele\w*|foreign", "年龄|收入|性别|婚")
PROBABILITY = Names(r"pd|prob|proba|probability|probabilities|^p$|^p \w+( \d+)?$|y ?hat|y?pred\w*", "概率|预测|违约率")
SCORE = Names(
    r"\w*score[sd]?|scoring|points|fico|log ?odds|logit|^model( \w+)?$", "评分|分数|得分|分值|(模型|信用|风险|卡)分"
)
GRADE = Names(r"ratings?|(sub)?grade|risk (class|band|level|category)|^risk$", "评级|等级")
NOT_A_SCORE = Names(
    r"id|date|time|version|band|bin|decile|bucket|rank|cutoff|threshold|woe|flag", "日期|时间|版本|分箱|阈值"
)
ID = Names(
    r"id|ids|uuid|key|(dm )?index|idx|no$|nr$|^obs$|^row( num\w*)?$|^unnamed \d+$|^column 1$", "编号|代号|序号|号$"
)
SAMPLE = Names(
    r"(data |dev )?(sample|split|set|dataset|partition|part ind)"
    r"( (type|flag|name|ind|label|tag|group))?|train test",
    "样本(类型|类别|划分|集|标识|标签)?|数据集(类型|划分)?",
)
DATE = Names(
    r"\w*date|datum|dt|month|mth|period|vintage|cohort|quarter|yyyymm\w*|ym|time(stamp)?|issue d",
    "日期|时间|月份|年月|日$|月$",
)
PLAINLY_DATE = Names(r"\w*date|datum|dt|timestamp", "日期")
START_DATE = Names(
    r"app\w*|orig\w*|issue\w*|book\w*|open\w*|disburs\w*|scor\w*|obs\w*|snapshot|vintage|cohort|^date$|^month$",
    "申请|放款|进件|观察|授信|交易",
)
OTHER_DATE = Names(
    r"birth\w*|dob|default|bad|maturity|due|end|close\w*|last|next|earliest|expir\w*|charge\w*|updated?|since",
    "出生|违约|逾期|到期|结清|还款|更新",
)
WEIGHT = Names(r"(sampl(e|ing) ?)?weights?", "(样本)?权重")
COUNT = Names(r"count|freq|frequency", "频数")
AMOUNT = Names(r"amount|amt|amnt|exposure|ead|balance|principal", "金额|余额|本金")
LENT = Names(
    r"((loan|funded|credit|transaction) )?(amount|amt|amnt)|exposure|ead|principal", "(放款|贷款|借款|交易)?(金额|本金)"
)
SEGMENT = Names(r"segment|channel|product|region|portfolio", "客群|渠道|产品|地区|区域")
BORROWER = Names(r"loan|app\w*|account|acct|cust\w*|client|member|user|contract", "借据|申请|订单|合同|客户|用户|账户")


def _set(text: str) -> frozenset[str]:
    return frozenset(text.split("|"))


BAD_WORDS = _set(
    "bad|default|defaulted|defaulter|fraud|fraudulent|charged off|charge off|charged-off|charge-off|chargeoff|chgoff"
    "|written off|write-off|delinquent|non-performing|npl|poor|坏|坏客户|坏样本|坏账|违约|已违约|逾期|欺诈|不良|核销"
)
GOOD_WORDS = _set(
    "good|paid|fully paid|paid off|repaid|performing|non-default|no default|not default|nondefault|legit|legitimate"
    "|genuine|non-fraud|not fraud|normal|好|好客户|好样本|正常|未违约|未逾期|结清|已结清|非欺诈"
)
GREY_WORDS = _set("indeterminate|indet|grey|gray|灰|灰样本|灰客户|不确定")
YES = _set("1|yes|y|true|t|是|有|ja|oui|sim|sí|si|да|wahr|vrai")
NO = _set("0|no|n|false|f|否|无|nein|non|não|нет|falsch|faux")
TRAINING = _set("train|training|dev|development|训练集|开发")
TESTING = _set("test|testing|val|valid|validation|validate|holdout|hold-out|oos|测试集|验证集|测试|验证")
OUT_OF_TIME = _set("oot|out-of-time|out of time|out_of_time|recent|current|跨时间|跨时间样本|时间外|跨期")


def names_a_role(name: str) -> bool:
    return any(name in names for names in (SAYS_BAD, SAYS_OUTCOME, PROBABILITY, SCORE, GRADE, ID, DATE, AMOUNT))
