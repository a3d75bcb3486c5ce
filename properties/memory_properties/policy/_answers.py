"""What counts as an answer, in any shape of policy."""

import html
import re
import unicodedata
from collections.abc import Iterable

_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
_TAG = re.compile(r"</?(?:b|i|u|p|br|em|strong|code|ul|ol|li|dl|dt|dd|h[1-6]) ?/?>", re.IGNORECASE)
_FENCE = re.compile(r"\s*(?:```|~~~)[`~]*\s*\w*\s*$")
_BULLET = re.compile(r"^(?:(?:[-+*•◦▪‣·–—>:]|\d{1,2}[.)]|\[[ xX]?\]) )+")
_EMPHASIS = re.compile(r"[*`]+|~~|(?<!\w)_+|_(?![^\W_])")
_PADDING = re.compile(r"([^\w\s])(?: ?\1){3,}+")

_STAND_IN = re.compile(
    r"""(?<![^\W_]) (?:
        n\s?[/.\\]?\s?a | to[\s-]?do | t\.?b\.?[dac] | none | null | nil | fixme | placeholder
        | not\s(?:applicable|decided|sure) | to\sbe\s(?:decided|determined|defined|confirmed|done)
        | fill\s(?:this\s|me\s)?in | (?:your\s)?answer\s(?:goes\s)?here | later | yet | for\snow
    )++ (?![^\W_])""",
    re.IGNORECASE | re.VERBOSE,
)
# "TODO: ask legal" and "<say what is stored>" promise an answer. "Todo lists" is one.
_PROMISE = re.compile(
    r"\W*+(?:todo|tbd|fixme)(?::| [-–—(])|<[^<>@]*>$|\[(?:describe|fill|insert|your) [^\]]*\]$",
    re.IGNORECASE,
)
_KEEPS_ALL = re.compile(
    r"\b(?:keep|store|remember|save|retain)s? (?:everything|anything|it all|all(?: of it| data)?)\b"
    r"|\b(?:everything|anything|all(?: data)?) (?:is|gets|goes|can be|may be)(?: \w+ed| kept)?\b"
)
_NEGATIONS = frozenset({"nothing", "none", "no", "not", "t", "zero", "nil"})
#: The words of "there is really nothing that we refuse to remember", and their like.
_FILLER = """a absolutely all and any anything are as at because but category categories currently
data do does don else exception exceptions exclude excluded far for have here i in information is
isn it item items just limit limits moment now of off particular present really refusal refusals
refuse refused refuses remember restriction restrictions right s since single so special specific
store that the there thing things this time to today we whatsoever yet"""
_EMPTY_WORDS = _NEGATIONS.union(_FILLER.split())


def visible_lines(text: str) -> list[str]:
    """The lines of a text or Markdown file, less what a reader would not see. None is dropped."""
    text = _COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), text)
    lines = (_normal(html.unescape(_TAG.sub(" ", line))).rstrip() for line in text.split("\n"))
    return ["" if _FENCE.match(line) else line for line in lines]


def plain(text: str) -> str:
    """The words alone: markup and padding must not make an answer look longer than it is."""
    text = _BULLET.sub("", " ".join(_normal(text).split()))
    return " ".join(_PADDING.sub(r"\1", _EMPHASIS.sub("", text)).split()).strip("| ")


def is_placeholder(text: str) -> bool:
    """Whether the text is blank, or says only that there is nothing to say."""
    text = plain(text)
    return bool(_PROMISE.match(text)) or not any(map(str.isalnum, _STAND_IN.sub("", text)))


def substance(parts: Iterable[str]) -> str:
    """The lines or list items of one answer as one text, or "" if they hold no answer."""
    parts = list(parts)
    if _PROMISE.match(plain(" ".join(parts))):
        return ""
    return " ".join(plain(part) for part in parts if not is_placeholder(part))


def refuses_nothing(answer: str) -> bool:
    """Whether it says only that nothing is refused. "Nothing about health" names something."""
    rest, keeps_all = _KEEPS_ALL.subn("", plain(answer).lower())
    words = set(re.findall(r"[^\W_]+", rest))
    return words <= _EMPTY_WORDS and bool(keeps_all or words & _NEGATIONS)


def no_refusal(name: str, written: str) -> str:
    return f"{name} refuses nothing: {quoted(written)}. Name something that is never stored."


def no_answer(name: str, written: str) -> str:
    """The message for a blank or a placeholder."""
    if not written.strip():
        return f"{name} is blank."
    return f"{name} has no answer: {quoted(written)} is a placeholder."


def quoted(text: str) -> str:
    """Someone's text, short enough for a message and unable to steer a terminal."""
    text = " ".join(text.split())
    text = text if len(text) <= 50 else text[:47] + "..."
    return '"' + "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text) + '"'


def _normal(text: str) -> str:
    # Word processors leave no-break spaces, full-width colons and invisible characters.
    if text.isascii():
        return text
    return "".join(
        c for c in unicodedata.normalize("NFKC", text) if unicodedata.category(c) != "Cf"
    )
