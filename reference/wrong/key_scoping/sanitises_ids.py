"""Makes ids safe for file names, and so makes "a:b" and "a_b" one user.

Reported in HKUDS/nanobot#4057.
"""

import json
import re

from memory_reference import key_scoping as reference
from memory_reference.key_scoping import Caller

CAUGHT_BY = "owners_never_see_each_other"


class ScopedStore(reference.ScopedStore):
    def _owner(self, caller: Caller) -> str:
        return json.dumps([re.sub(r'[<>:"/\\|?*]', "_", id_) for id_ in (caller.app, caller.user)])
