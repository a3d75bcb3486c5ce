"""The model behind `llm.chat`: any OpenAI-compatible endpoint that the learner has configured."""

import json
import math
import os
from contextlib import suppress
from typing import Any, NamedTuple

DEFAULT_MODEL = "gpt-4o-mini"
CHARACTERS_A_TOKEN = 4
MOST_TIMEOUTS = 2  # In a row. Waiting out a dead endpoint in every episode would take 40 minutes.
HARMLESS = [{"role": "user", "content": "Reply with the word OK."}]

SET_UP = (
    "llm.chat has no model. Set OPENAI_API_KEY, or OPENAI_BASE_URL for another OpenAI-compatible "
    f"endpoint, and MEMORY_KATAS_MODEL unless you want {DEFAULT_MODEL}. It also needs "
    "`pip install openai` (the llm extra). This kata can be solved without a model."
)
TOO_SLOW = (
    "Most of an episode's time went on waiting for the model's endpoint. Check OPENAI_BASE_URL and "
    "your rate limit, set MEMORY_KATAS_MODEL to a faster model, or make fewer calls."
)
NO_TEXT = (
    "The model reached its token limit before it wrote any reply, as a reasoning model can. Raise "
    "or leave out max_tokens, or set MEMORY_KATAS_MODEL to a model that does not reason."
)
REFUSES_ALL = (
    "The model's endpoint refuses even a one-line prompt. Check OPENAI_API_KEY and "
    "MEMORY_KATAS_MODEL. If you pass max_tokens, try another value, or none."
)
REFUSES_LIMIT = (
    "The model's endpoint accepts a prompt only without its max_tokens, which reasoning may have "
    "used up. Try another value, or none."
)
REMEDIES = {
    401: "Check OPENAI_API_KEY.",
    403: "Check that OPENAI_API_KEY may use MEMORY_KATAS_MODEL.",
    404: "Check OPENAI_BASE_URL and MEMORY_KATAS_MODEL.",
    429: "Check your quota and rate limit.",
}


class NoReply(Exception):
    """The message never quotes the endpoint, whose `words` may repeat a hidden episode."""

    def __init__(self, message: str, words: str = "", *, tokens: int = 0) -> None:
        super().__init__(message)
        self.words, self.tokens = words, tokens


class BadRequest(NoReply):
    """The endpoint refused the request. Out of `Endpoint.chat`, that is the solution's fault."""


class Dialect(NamedTuple):
    """One way to word a request. No one way suits every endpoint."""

    sets_temperature: bool
    limit_name: str

    def settings(self, max_tokens: int | None) -> dict[str, int]:
        temperature = {"temperature": 0} if self.sets_temperature else {}
        return temperature if max_tokens is None else {**temperature, self.limit_name: max_tokens}


# The older name goes first: a server that does not know the newer one may silently ignore it.
DIALECTS = [
    Dialect(sets_temperature, limit_name)
    for limit_name in ("max_tokens", "max_completion_tokens")
    for sets_temperature in (True, False)
]


class Endpoint:
    """Lasts for one check, and remembers which dialect works and whether replies still come."""

    def __init__(self) -> None:
        self._dialect = DIALECTS[0]
        self._timeouts = 0

    def chat(self, messages: list[Any], max_tokens: int | None, seconds: float) -> tuple[str, int]:
        """The reply, and the tokens that the call used."""
        import asyncio  # Slow to import, and most solutions use no model.

        if seconds <= 0 or self._timeouts >= MOST_TIMEOUTS:
            raise NoReply(TOO_SLOW)
        try:
            # The client's own timeout starts anew with every retry and every byte that trickles in.
            reply = asyncio.run(asyncio.wait_for(self._ask(messages, max_tokens), seconds))
            self._timeouts = 0
            return _read(reply, messages)
        except TimeoutError:
            self._timeouts += 1
            raise NoReply(TOO_SLOW) from None
        except (AttributeError, LookupError, TypeError, ValueError):
            raise NoReply("The endpoint gave no chat completion. Check OPENAI_BASE_URL.") from None

    async def _ask(self, messages: list[Any], max_tokens: int | None) -> Any:
        """Servers word a refusal as they like, so its cause is found by experiment."""
        async with _client() as client:
            try:
                return await _send(client, messages, self._dialect.settings(max_tokens))
            except BadRequest as refusal:
                if max_tokens is not None and (type(max_tokens) is not int or max_tokens < 1):
                    raise
                dialect = await self._accepted_dialect(client, max_tokens)
                if dialect is None:
                    raise NoReply(REFUSES_ALL, refusal.words) from None
            self._dialect = dialect
            try:
                return await _send(client, messages, dialect.settings(max_tokens))
            except BadRequest as refusal:
                if max_tokens is None:
                    raise
                # If this is refused too, the messages are at fault.
                await _send(client, messages, dialect.settings(None))
                raise NoReply(REFUSES_LIMIT, refusal.words) from None

    async def _accepted_dialect(self, client: Any, max_tokens: int | None) -> Dialect | None:
        for dialect in dict.fromkeys([self._dialect, *DIALECTS]):
            with suppress(BadRequest):
                await _send(client, HARMLESS, dialect.settings(max_tokens))
                return dialect
        return None


def _client() -> Any:
    key, address = os.environ.get("OPENAI_API_KEY"), os.environ.get("OPENAI_BASE_URL")
    if not key and not address:
        raise NoReply(SET_UP)
    try:
        from openai import AsyncOpenAI
    except ImportError:
        raise NoReply("llm.chat needs `pip install openai` (the llm extra).") from None
    # A local server needs no key, but the client insists on one.
    return AsyncOpenAI(api_key=key or "none", base_url=address or "https://api.openai.com/v1")


async def _send(client: Any, messages: list[Any], settings: dict[str, int]) -> Any:
    import openai

    model = os.environ.get("MEMORY_KATAS_MODEL") or DEFAULT_MODEL
    try:
        return await client.chat.completions.create(model=model, messages=messages, **settings)
    except openai.APIStatusError as error:
        cause = f"The model's endpoint answered with status {error.status_code}."
        if error.status_code in (400, 413, 422):
            raise BadRequest(cause, error.message) from None
        remedy = REMEDIES.get(error.status_code, "Check the server, or try again later.")
        raise NoReply(f"{cause} {remedy}", error.message) from None
    except openai.OpenAIError:
        raise NoReply("The model's endpoint cannot be reached. Check OPENAI_BASE_URL.") from None


def _read(reply: Any, messages: list[Any]) -> tuple[str, int]:
    choice = reply.choices[0]
    text = choice.message.content or ""
    counted = getattr(reply.usage, "total_tokens", None) or sum(
        getattr(reply.usage, part, None) or 0 for part in ("prompt_tokens", "completion_tokens")
    )
    # Some servers count nothing, which must not make their tokens free.
    tokens = int(counted) or _estimate(messages) + _estimate(text)
    if not text.strip() and choice.finish_reason == "length":
        raise NoReply(NO_TEXT, tokens=tokens)
    return text, tokens


def _estimate(content: object) -> int:
    return math.ceil(len(json.dumps(content, ensure_ascii=False)) / CHARACTERS_A_TOKEN)
