"""All that the watch's screen is drawn from."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from memory_dojo.catalog import Kata
from memory_dojo.progress.record import Record
from memory_properties import Report

Page = Literal["result", "task", "list", "solution"]


@dataclass
class State:
    kata: Kata
    path: str
    records: Mapping[int, Record]
    #: The kata that the arrow points at in the list.
    chosen: Kata
    #: The last check, or as much as there is of the one that is running.
    report: Report | None = None
    stages: int = 0
    #: How far the running check has got. Empty if there is none.
    checking: str = ""
    #: The property whose hint is open. It shows for as long as that one fails first.
    hint_for: str = ""
    page: Page = "result"
    #: The first row shown of the page. None until the learner scrolls.
    offset: int | None = None
    #: How far one press of the space bar scrolls.
    page_rows: int = 1
    #: A question or a remark, which lasts until the next key or save.
    notice: str = ""
    trouble: str | None = None
    #: Whether any other kata is unsolved.
    has_next: bool = True
