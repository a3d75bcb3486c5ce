"""All artifacts in one append-only pack, copied to a new pack when half of it is dead."""

import json
import os


def sync(path):
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


class Workspace:
    def __init__(self, directory):
        self.directory, self.catalog = directory, directory / "catalog"

    def current(self):
        return json.loads(self.catalog.read_text()) if self.catalog.exists() else (None, 0, {})

    def save(self, state, attach=None):
        _, number, spans = self.current()
        attach = attach or {}
        spans = {name: span for name, span in spans.items() if name not in attach}
        new = {name: content for name, content in attach.items() if content is not None}
        pack = self.directory / f"{number}.pack"
        if pack.exists() and pack.stat().st_size > 2 * sum(size for _, size in spans.values()):
            new |= {name: self.read(name) for name in spans}
            number += 1
            pack = pack.with_stem(str(number))
            pack.unlink(missing_ok=True)
        with pack.open("ab") as file:
            for name, content in new.items():
                spans[name] = file.tell(), file.write(content)
        sync(pack)
        sync(self.directory)
        draft = self.catalog.with_suffix(".draft")
        draft.write_text(json.dumps([state, number, spans]))
        sync(draft)
        draft.replace(self.catalog)
        sync(self.directory)
        for other in set(self.directory.glob("*.pack")) - {pack}:
            other.unlink()

    def load(self):
        return self.current()[0]

    def names(self):
        return [*self.current()[2]]

    def read(self, name):
        _, number, spans = self.current()
        start, size = spans[name]
        with (self.directory / f"{number}.pack").open("rb") as file:
            file.seek(start)
            return file.read(size)
