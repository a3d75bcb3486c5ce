"""Wrong solutions. Each docstring has the mistake, and then the nudge that is given first."""

import re

from .kata import Notes


class _Matching(Notes):
    def matches(self, owner: str, user: str) -> bool:
        raise NotImplementedError

    def of(self, user: str) -> list[str]:
        owners = [owner for owner in self._notes if self.matches(owner, user)]
        return [note for owner in owners for note in self._notes[owner]]


class MatchesAPrefix(_Matching):
    """Gives a user the notes of everyone whose id starts with theirs.

    It shows a1 the notes of a12. In what share of your examples does one id start the other?
    """

    def matches(self, owner: str, user: str) -> bool:
        return owner.startswith(user)


class MatchesASuffix(_Matching):
    """Gives a user the notes of everyone whose id ends with theirs.

    It confuses ids that end alike.
    """

    def matches(self, owner: str, user: str) -> bool:
        return owner.endswith(user)


class IgnoresCase(_Matching):
    """Takes ids that differ only in letter case for the same.

    It confuses ids that differ only by the Shift key.
    """

    def matches(self, owner: str, user: str) -> bool:
        return owner.lower() == user.lower()


class TrimsSpaces(_Matching):
    """Strips the spaces from both ends of an id.

    It confuses ids that look the same when they are printed.
    """

    def matches(self, owner: str, user: str) -> bool:
        return owner.strip() == user.strip()


class CutsLongIds(_Matching):
    """Looks only at the first 64 characters of an id.

    It keeps short ids apart. How long are yours, and where do they differ?
    """

    def matches(self, owner: str, user: str) -> bool:
        return owner[:64] == user[:64]


class MakesSafeNames(_Matching):
    """Turns each character that is no letter or digit into "_", as if for a file name.

    It confuses ids that differ only in their punctuation.
    """

    def matches(self, owner: str, user: str) -> bool:
        return re.sub(r"\W", "_", owner) == re.sub(r"\W", "_", user)
