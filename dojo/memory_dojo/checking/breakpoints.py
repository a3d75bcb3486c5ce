"""A check has no terminal to stop in, so it goes past a breakpoint, and says where one works."""

import sys

from memory_dojo.checking.job import PASSED_OVER
from memory_properties.runner import add_auditor


class Breakpoints:
    def __init__(self) -> None:
        self.notes: list[str] = []
        sys.breakpointhook = self._pass_over
        # `pdb.set_trace()` makes a debugger, and only then asks it to stop.
        add_auditor(
            ["pdb.Pdb"], lambda *_: setattr(sys.modules["pdb"].Pdb, "set_trace", self._pass_over)
        )

    def _pass_over(self, *args: object, **kwargs: object) -> None:
        self.notes[:] = [PASSED_OVER]
