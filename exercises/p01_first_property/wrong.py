"""Wrong solutions. Each docstring has the mistake, and then the nudge that is given first."""

from .kata import shorten


def never_cuts(text: str, limit: int) -> str:
    """Gives every text back as it was.

    What is true of the length of every answer?
    """
    return text


def one_too_long(text: str, limit: int) -> str:
    """Keeps `limit` characters, and then adds the ellipsis.

    What is true of the length of every answer?
    """
    return text if len(text) <= limit else text[:limit] + "…"


def gives_nothing(text: str, limit: int) -> str:
    """Gives an empty text every time.

    Its answers are all short enough. What should become of a text that fits?
    """
    return ""


def cuts_what_just_fits(text: str, limit: int) -> str:
    """Cuts a text of exactly `limit` characters.

    It is wrong only at the boundary between fitting and not fitting.
    """
    return text if len(text) < limit else text[: limit - 1] + "…"


def counts_bytes(text: str, limit: int) -> str:
    """Measures a text in bytes of UTF-8, and so cuts some that fit.

    It is right for plain English. What should become of any text that fits?
    """
    return text if len(text.encode(errors="replace")) <= limit else text[: limit - 1] + "…"


def leaves_no_mark(text: str, limit: int) -> str:
    """Cuts a long text, and adds no ellipsis.

    It is right for texts that fit. How should a text that was cut end?
    """
    return text[:limit]


def keeps_the_end(text: str, limit: int) -> str:
    """Keeps the last characters of a long text, and not the first.

    Its answers have the right length and the right ending. Which characters should they keep?
    """
    return shorten(text, limit) if len(text) <= limit else text[len(text) - limit + 1 :] + "…"
