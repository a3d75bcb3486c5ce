"""Gives only the latest 100 records."""

from typing import Any

from memory_reference import refused_fields as reference

CAUGHT_BY = "holds_up_with_age"


class Notebook(reference.Notebook):
    def records(self) -> list[dict[str, Any]]:
        return super().records()[-100:]
