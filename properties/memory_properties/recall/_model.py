"""The model behind `llm.chat`: any OpenAI-compatible endpoint that the learner has configured."""

import json
import math
import os
from functools import cache
from typing import Any

DEFAULT_MODEL = "gpt-4o-mini"
CHARACTERS_A_TOKEN = 4
SET_UP = (
    "llm.chat has no model. Set OPENAI_API_KEY, or OPENAI_BASE_URL for another OpenAI-compatible "
    f"endpoint, and MEMORY_KATAS_MODEL unless you want {DEFAULT_MODEL}. It also needs "
    "`pip install openai` (the llm extra). This kata can be solved without a model."
)


class NoReply(Exception):
    """The message never quotes the endpoint, whose `words` may repeat a hidden episode."""

    def __init__(self, message: str, words: str = "", *, bad_request: bool = False) -> None:
        super().__init__(message)
        self.words, self.bad_request = words, bad_request


def chat(messages: list[Any], max_tokens: int | None, seconds: float) -> tuple[str, int]:
    """The reply, and the tokens that the call used."""
    key, address = os.environ.get("OPENAI_API_KEY"), os.environ.get("OPENAI_BASE_URL")
    if not key and not address:
        raise NoReply(SET_UP)
    try:
        import openai
    except ImportError:
        raise NoReply("llm.chat needs `pip install openai` (the llm extra).") from None
    try:
        limit: dict[str, Any] = {} if max_tokens is None else {"max_tokens": max_tokens}
        reply = _client(key, address).chat.completions.create(
            model=os.environ.get("MEMORY_KATAS_MODEL") or DEFAULT_MODEL,
            messages=messages,
            temperature=0,
            timeout=seconds,
            **limit,
        )
        text = reply.choices[0].message.content or ""
        counted = getattr(reply.usage, "total_tokens", None) or sum(
            getattr(reply.usage, part, None) or 0 for part in ("prompt_tokens", "completion_tokens")
        )
        # Some servers count nothing, which must not make their tokens free.
        return text, int(counted) or estimate(messages) + estimate(text)
    except openai.APIStatusError as error:
        raise NoReply(
            f"The model's endpoint answered with status {error.status_code}.",
            error.message,
            bad_request=error.status_code in (400, 413, 422),
        ) from None
    except openai.OpenAIError:
        raise NoReply("The model's endpoint cannot be reached. Check OPENAI_BASE_URL.") from None
    except (AttributeError, LookupError, TypeError, ValueError):
        raise NoReply("The endpoint gave no chat completion. Check OPENAI_BASE_URL.") from None


def estimate(content: object) -> int:
    return math.ceil(len(json.dumps(content, ensure_ascii=False)) / CHARACTERS_A_TOKEN)


@cache
def _client(key: str | None, address: str | None) -> Any:
    import openai

    # A local server needs no key, but the client insists on one.
    return openai.OpenAI(api_key=key or "none", base_url=address or "https://api.openai.com/v1")
