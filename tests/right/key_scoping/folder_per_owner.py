"""A folder for each app and user and a pickle for each key, all under hashed names."""

import hashlib
import pickle
from dataclasses import dataclass
from pathlib import Path
from typing import Any


class NoOwner(ValueError):
    pass


def hashed(text: str) -> str:
    return hashlib.blake2b(text.encode(), digest_size=16).hexdigest()


@dataclass(frozen=True, slots=True)
class ScopedStore:
    directory: Path

    def put(self, caller: Any, key: str, value: Any) -> None:
        self.folder(caller).mkdir(parents=True, exist_ok=True)
        (self.folder(caller) / hashed(key)).write_bytes(pickle.dumps((key, value)))

    def get(self, caller: Any, key: str) -> Any:
        try:
            return pickle.loads((self.folder(caller) / hashed(key)).read_bytes())[1]
        except FileNotFoundError:
            return None

    def keys(self, caller: Any) -> list[str]:
        return [pickle.loads(path.read_bytes())[0] for path in self.folder(caller).glob("*")]

    def forget(self, caller: Any) -> None:
        for path in list(self.folder(caller).glob("*")):
            path.unlink()

    def folder(self, caller: Any) -> Path:
        if caller.app == "" or caller.user == "":
            raise NoOwner(caller)
        return self.directory / hashed(caller.app) / hashed(caller.user)
