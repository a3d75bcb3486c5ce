"""A file for each name and each text, in a folder that a reset removes whole."""

import hashlib
import shutil
from pathlib import Path


class SessionMemory:
    def __init__(self, directory: Path) -> None:
        self.root = directory / "memory"
        self.root.mkdir(exist_ok=True)

    def set(self, name: str, value: str) -> None:
        self.path(name).write_bytes(value.encode())

    def get(self, name: str) -> str | None:
        return self.path(name).read_bytes().decode() if self.path(name).exists() else None

    def record(self, text: str) -> None:
        (self.root / f"{len(self.texts()):09}.text").write_bytes(text.encode())

    def recent(self) -> list[str]:
        return [path.read_bytes().decode() for path in self.texts()[-5:]]

    def reset(self) -> None:
        shutil.rmtree(self.root)
        self.root.mkdir()

    def path(self, name: str) -> Path:
        return self.root / hashlib.sha256(name.encode()).hexdigest()

    def texts(self) -> list[Path]:
        return sorted(self.root.glob("*.text"))
