"""Recognising a period of time, such as "90 days"."""

import re

from memory_properties.policy._answers import plain

_NUMBER_WORD = (
    "one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|(?:thir|four|fif|six|seven"
    "|eigh|nine)teen|(?:twen|thir|for|fif|six|seven|eigh|nine)ty|hundred"
)
_LONG_UNIT = "minute|hour|day|week|fortnight|month|quarter|year|decade"
_UNIT = f"(?:{_LONG_UNIT}|(?:milli)?second|sec|min|hr|wk|mo|mth|yr)s?"
_DURATION = re.compile(
    rf"""(?<![\w.]) (?<!^-) (?<!\s-) (?:
        (?: \.?\d++(?:[.,]\d++)*+ | {_NUMBER_WORD} ) [)+]? [\s-]?
            (?:(?:calendar|business|working|full|rolling)\s)? {_UNIT}
        | (?:\d++(?:\.\d++)?\s?[smhdwy])++  # 30d, 1h30m
        | (?<!ce\s) an?\s(?:{_LONG_UNIT})  # Not 'once a day'.
        | P(?=T?\d)(?:\d+[YMWD])*+(?:T(?:\d+[HMS])++)?  # ISO 8601
    ) (?!\w|\sago\b)""",
    re.IGNORECASE | re.VERBOSE,
)
# A round number in the plural is no count of seconds: "the 90s", "2020s", "100s of days".
_PLURAL = re.compile(
    r"(?:\b(?:the|early|mid|late)[\s-]|['\u2019])\d+0s\b|\b(?:19|20)\d0s\b|\b10+s of\b",
    re.IGNORECASE,
)


def is_a_period(text: str) -> bool:
    return bool(_DURATION.fullmatch(text))


def names_a_period(text: str) -> bool:
    return bool(_DURATION.search(_PLURAL.sub("", plain(text))))
