"""Wrong solutions. Each docstring has the mistake, and then the nudge that is given first."""

import json
from pathlib import Path
from typing import Any

from .kata import Shelf


class _Changing(Shelf):
    """Passes each part of a value through `change` as it is saved."""

    def save(self, value: Any) -> None:
        super().save(self._changed(value, depth=0))

    def change(self, part: Any, depth: int) -> Any:
        raise NotImplementedError

    def _changed(self, part: Any, depth: int) -> Any:
        if isinstance(part, list):
            part = [self._changed(item, depth + 1) for item in part]
        if isinstance(part, dict):
            part = {key: self._changed(item, depth + 1) for key, item in part.items()}
        return self.change(part, depth)


class WritesNoFile(Shelf):
    """Keeps the value in the object, and writes no file.

    It gives the value back to the instance that saved it. Who else should get it?
    """

    def __init__(self, directory: Path) -> None:
        self._saved: list[str] = []

    def save(self, value: Any) -> None:
        self._saved.append(json.dumps(value))

    def load(self) -> Any:
        return json.loads(self._saved[-1])


class KeepsOnlyAscii(_Changing):
    """Turns each character outside ASCII into a question mark.

    It spoils some texts.
    """

    def change(self, part: Any, depth: int) -> Any:
        return part.encode("ascii", "replace").decode() if isinstance(part, str) else part


class RoundsFloats(_Changing):
    """Rounds floats to two decimal places, and stores a whole one as an int.

    It spoils one kind of number.
    """

    def change(self, part: Any, depth: int) -> Any:
        if isinstance(part, float):
            return int(part) if part.is_integer() else round(part, 2)
        return part


class BoolsBecomeNumbers(_Changing):
    """Stores True as 1, and False as 0.

    What it gives back is always == what was saved, and is not always the same.
    """

    def change(self, part: Any, depth: int) -> Any:
        return int(part) if isinstance(part, bool) else part


class EmptyBecomesNone(_Changing):
    """Stores an empty list or dict as None.

    It spoils the smallest containers.
    """

    def change(self, part: Any, depth: int) -> Any:
        return None if part in ([], {}) else part


class KeysGoToLowerCase(_Changing):
    """Stores the keys of a dict in lower case, and in ASCII.

    It spoils some dicts. What do yours have as keys?
    """

    def change(self, part: Any, depth: int) -> Any:
        if not isinstance(part, dict):
            return part
        return {key.lower().encode("ascii", "replace").decode(): it for key, it in part.items()}


class GoesOneLevelDeep(_Changing):
    """Stores a container inside another as its text.

    It is right for a flat list or dict.
    """

    def change(self, part: Any, depth: int) -> Any:
        return str(part) if depth and isinstance(part, list | dict) else part
