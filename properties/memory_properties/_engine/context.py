"""All that the examples of one run share."""

from collections import deque
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from memory_properties._base.calls import Call
from memory_properties._base.errors import Violation
from memory_properties._base.profiles import Profile
from memory_properties._engine.listener import Listener
from memory_properties._engine.options import Options
from memory_properties._engine.rejections import Rejections
from memory_properties._engine.stand_ins import own_pools
from memory_properties._engine.subject import Subject
from memory_properties._isolation.sandbox import Sandbox

if TYPE_CHECKING:
    from asyncio import AbstractEventLoop


@dataclass(kw_only=True)
class Context:
    subject: Subject
    options: Options
    profile: Profile
    seed: int
    sandbox: Sandbox
    listener: Listener = field(default_factory=Listener)
    #: Failing is the slow path, so shrinking is capped, and can be kept to the first failure.
    shrink_seconds: float = 5.0
    shrink_first_only: bool = False
    #: The laws that will be judged, and so may be tried early as the cause of another's failure.
    selected: Collection[str] = ()
    #: Whether the subject is a learner's, whose constructor is as much on trial as its methods.
    is_a_learners: bool = False
    #: Whether transcripts hold code that makes each call again, for `kata debug`.
    as_code: bool = False
    #: For what laws find out about the subject once, such as whether its files can be read.
    memo: dict[str, Any] = field(default_factory=dict)
    rejections: Rejections = field(default_factory=Rejections)
    #: The event loop of a team's async fixture, to which its pool is tied.
    loop: "AbstractEventLoop | None" = None

    def __post_init__(self) -> None:
        #: Samples of the options `ids` and `values`.
        self.pools = own_pools(self.options, self.seed)
        #: What transcripts call the store's class, once one has been opened.
        self.class_name: str | None = None
        #: The latest calls of the examples that are over.
        self.earlier_calls: deque[Call] = deque(maxlen=5_000)
        #: The shortest example of an error that only the safety level has let pass.
        self.unagreed_error: Violation | None = None
