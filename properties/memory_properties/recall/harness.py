"""What a solution gets from `from harness import llm, tools, Task, memory`.

Memory and the model are served by the checker's process, which outlives the session and counts.
"""

import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import cast

from memory_properties.recall._line import checker

__all__ = ["LLMError", "Task", "llm", "memory", "tools"]

LONGEST_ENTRY = 100_000


@dataclass(frozen=True)
class Task:
    session: int
    question: str


class LLMError(RuntimeError):
    """No model is set up, or its endpoint refused the request or gave no reply in time."""


class Memory:
    def put(self, key: str, value: str) -> None:
        """Store `value`, in place of any that `key` had."""
        _require_text(key=key, value=value)
        checker.ask("put", key, value)

    def get(self, key: str) -> str | None:
        """One fetch, also for a miss, which gives None."""
        _require_text(key=key)
        return cast("str | None", checker.ask("get", key))

    def keys(self) -> list[str]:
        """Every key, the decoys included, in sorted order. This is free."""
        return cast("list[str]", checker.ask("keys"))


class Tools:
    """Like a model's tools, these answer in text, and an error is text that starts "error:"."""

    _files: Mapping[str, str] | None = None
    _CLOSED = "error: the workspace is closed in session 2"

    def list_dir(self, path: str = ".") -> str:
        """The names of the files, one a line."""
        found = self._find(path)
        return found if isinstance(found, str) else "\n".join(found)

    def grep(self, pattern: str, path: str = ".") -> str:
        """The lines that match a regular expression in any letter case, as "name:number:text"."""
        found = self._find(path)
        if isinstance(found, str):
            return found
        try:
            wanted = re.compile(pattern, re.IGNORECASE)
        except re.error as error:
            return f"error: not a regular expression: {error}"
        return "\n".join(
            f"{name}:{number}:{line}"
            for name, text in found.items()
            for number, line in enumerate(text.splitlines(), 1)
            if wanted.search(line)
        )

    def read_file(self, path: str) -> str:
        found = self._find(path)
        return found if isinstance(found, str) else found.get(_name(path), "error: not a file")

    def _find(self, path: str) -> Mapping[str, str] | str:
        """The files at or under `path`, or an error."""
        if self._files is None:
            return self._CLOSED
        if not (name := _name(path)):
            return self._files
        return {name: self._files[name]} if name in self._files else f"error: no such file: {path}"


class Model:
    def chat(
        self, messages: str | Sequence[Mapping[str, str]], *, max_tokens: int | None = None
    ) -> str:
        """The reply to a prompt, or to a list of {"role": ..., "content": ...}."""
        if isinstance(messages, str):
            messages = [{"role": "user", "content": messages}]
        reply, error = checker.ask("chat", [dict(message) for message in messages], max_tokens)
        if error:
            raise LLMError(error)
        return cast("str", reply)


def _name(path: str) -> str:
    return os.fspath(path).removeprefix(".").strip("/")


def _require_text(**arguments: object) -> None:
    for name, value in arguments.items():
        if not isinstance(value, str):
            raise TypeError(f"memory holds strings, and this {name} is {type(value).__name__}")
        if len(value) > LONGEST_ENTRY:
            raise ValueError(f"a {name} may have {LONGEST_ENTRY:,} characters at most")


memory, tools, llm = Memory(), Tools(), Model()
