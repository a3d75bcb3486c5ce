"""Each generation is published by a hard link, with no rename."""

import json
import os


def sync(path):
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


class Checkpointer:
    def __init__(self, directory):
        self.directory = directory

    def published(self):
        return sorted(self.directory.glob("*.json"))

    def save(self, state):
        text, older = json.dumps(state), self.published()
        draft = self.directory / "draft"
        # After a crash the draft may still be a second name of the checkpoint.
        draft.unlink(missing_ok=True)
        draft.write_text(text)
        sync(draft)
        number = int(older[-1].stem) + 1 if older else 0
        os.link(draft, self.directory / f"{number:020}.json")
        sync(self.directory)
        for path in [draft, *older]:
            path.unlink()

    def load(self):
        published = self.published()
        return json.loads(published[-1].read_bytes()) if published else None
