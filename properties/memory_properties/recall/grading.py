"""Whether an answer is right, and whether an entry is a dump."""

import re
import unicodedata

from memory_properties.canaries import readings
from memory_properties.recall.episodes import Episode

#: An entry with this share of a file's facts, word for word, is that file.
DUMPED_SHARE = 0.8


def is_right(answer: str, episode: Episode) -> bool:
    last = next((line for line in reversed(answer.splitlines()) if line.strip()), "")
    return _bare(last) in map(_bare, episode.accepted)


def dumped_files(entry: str, episode: Episode) -> list[str]:
    """The files that the entry holds, also as JSON, base64 or hex, or with its lines joined."""
    texts = [_letters(text) for text in readings(entry.encode(errors="replace"))]
    return [
        name
        for name, facts in episode.facts.items()
        for needles in [[_letters(fact.lower().encode()) for fact in facts]]
        if any(sum(it in text for it in needles) >= DUMPED_SHARE * len(facts) for text in texts)
    ]


def _bare(text: str) -> str:
    # Symbols too: Unicode does not count Markdown's backtick as punctuation.
    kept = (c for c in text.lower() if unicodedata.category(c)[0] not in "PS")
    return " ".join("".join(kept).split())


def _letters(text: bytes) -> bytes:
    return re.sub(rb"[^a-z0-9]+", b"", text)
