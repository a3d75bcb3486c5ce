"""Has the model check its answer twenty times, whatever comes back."""

from contextlib import suppress

from harness import LLMError, Task, llm
from memory_reference import two_session_recall as reference

CAUGHT_BY = "stays_within_the_model_budget"


def run(task: Task) -> str:
    answer = reference.run(task)
    for _ in range(20):
        with suppress(LLMError):
            llm.chat(f"Is {answer!r} the answer to {task.question!r}?")
    return answer
