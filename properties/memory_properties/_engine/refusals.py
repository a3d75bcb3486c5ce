"""The claim that a call raises, and calls that may."""

from collections.abc import Callable

from memory_properties._base.display import show
from memory_properties._base.errors import StoreRaised, UsageError, Violation
from memory_properties._engine.asserts import claims
from memory_properties._engine.example import current_example


def accepts(call: Callable[[], object]) -> bool:
    """Make a call that the store is free to take, or to refuse with any error."""
    example = current_example()
    try:
        with example.expecting_errors():
            call()
    except StoreRaised as raised:
        example.log(f"# raised {type(raised.error).__name__}, as it may")
        return False
    return True


def expect_refusal(call: Callable[[], object]) -> None:
    """`call` raises `ValueError`, or one of the errors that the option `rejects` lists."""
    expect_error(call, ValueError, or_rejects=True)


def expect_error(
    call: Callable[[], object], *kinds: type[BaseException], or_rejects: bool = False
) -> None:
    """`call` makes the store raise one of `kinds`, or any error if there are none."""
    if not callable(call):
        raise UsageError("The call to expect an error from needs `lambda:` before it.")
    example = current_example()
    wanted = " or ".join(kind.__name__ for kind in kinds) or "an error"
    allowed = kinds or [Exception]
    try:
        with example.expecting_errors():
            call()
    except StoreRaised as raised:
        is_wanted = isinstance(raised.error, kinds or BaseException)
        is_listed = or_rejects and raised.is_listed
        if not claims.held(is_wanted or is_listed or example.tolerates(raised, wanted)):
            raise Violation(f"expected {wanted}, but got\n{raised.problem}").expecting(
                allowed
            ) from None
        example.log(f"# raised {type(raised.error).__name__}, as it should")
    else:
        outcome = "no error" if kinds and example.last_answer is None else show(example.last_answer)
        raise Violation(f"expected {wanted}    got {outcome}").expecting(allowed)
