"""Back ends for the OpenAI Agents `Session` protocol, each with one fault."""

import json
import re

from backends.openai_session_right import FileSession, JournalSession, RowSession


class OldestForNewest(RowSession):
    """A limit returns the first N items instead of the latest N."""

    def window(self, items, limit):
        return items[:limit]


class ZeroMeansAll(FileSession):
    """The slice `[-limit:]` returns everything for a limit of zero."""

    def window(self, items, limit):
        return items if limit is None else items[-limit:]


class LimitedNewestFirst(RowSession):
    """A limited read is fetched newest first and never turned round."""

    def window(self, items, limit):
        return items if limit is None else super().window(items, limit)[::-1]


class LimitWrapsRound(FileSession):
    """A limit above the length gives a negative start, so items go missing."""

    def window(self, items, limit):
        return items if limit is None else items[len(items) - limit :]


class TimestampTies(RowSession):
    """Rows are read newest second first and then reversed, which flips those that tie."""

    order = "created DESC, seq"

    def rows(self):
        return super().rows()[::-1]


class NumberAsText(RowSession):
    """Sequence numbers are sorted as text, so 10 comes before 2."""

    order = "CAST(seq AS TEXT)"


class FirstPageOnly(RowSession):
    """Reads fetch one page of 250 rows and never ask for the next."""

    order = "seq LIMIT 250"


class SilentCap(FileSession):
    """Only the latest 500 items are kept."""

    def save(self, texts):
        super().save(texts[-500:])


class BatchOverflowLost(JournalSession):
    """Only the first chunk of 25 items of a batch is written."""

    async def add_items(self, items):
        await super().add_items(items[:25])


class MessagesOnly(RowSession):
    """Items without a role, such as tool calls and their outputs, are skipped."""

    async def add_items(self, items):
        await super().add_items([item for item in items if "role" in item])


class ProviderIdDropped(JournalSession):
    """An item's `id` is taken for the database's own and stripped."""

    def encode(self, item):
        return super().encode({name: value for name, value in item.items() if name != "id"})


class NullFieldsDropped(FileSession):
    """Fields whose value is null are left out."""

    def decode(self, text):
        return json.loads(
            text, object_hook=lambda data: {k: v for k, v in data.items() if v is not None}
        )


class NumbersAsDoubles(RowSession):
    """Integers pass through a double, which rounds those above 2**53."""

    def decode(self, text):
        return json.loads(text, parse_int=lambda digits: int(float(digits)))


class LongOutputCut(RowSession):
    """Text fields are cut to the 65,535 characters that a column holds."""

    def encode(self, item):
        return super().encode({k: v[:65535] if isinstance(v, str) else v for k, v in item.items()})


class UnicodeLineBreaks(FileSession):
    """`splitlines` also splits at U+2028, and the broken halves are skipped as corrupt."""

    def encode(self, item):
        return json.dumps(item, ensure_ascii=False)

    def split(self, content):
        return [line for line in content.splitlines() if line[:1] == "{" and line[-1:] == "}"]


class DuplicatesMerged(RowSession):
    """An item equal to a stored one is taken for a retry and skipped."""

    def insert(self, text):
        if all(text != stored for _, stored in self.rows()):
            super().insert(text)


class UpsertByCallId(RowSession):
    """Rows are keyed by `call_id`, so a tool's output replaces its call."""

    def insert(self, text):
        if call_id := self.decode(text).get("call_id"):
            for seq, stored in self.rows():
                if self.decode(stored).get("call_id") == call_id:
                    self.remove(seq, stored)
        super().insert(text)


class PopFromAnySession(RowSession):
    """Pop takes the newest row of the table, whichever session owns it."""

    def newest(self):
        return self.db.execute("SELECT seq, body FROM items ORDER BY seq DESC").fetchone()


class PopRemovesEquals(RowSession):
    """Pop deletes by value, so earlier equal items go too."""

    def remove(self, seq, text):
        self.db.execute("DELETE FROM items WHERE session = ? AND body = ?", (self.key(), text))


class PopKeepsLastItem(FileSession):
    """Pop skips the write when nothing would be left, so the only item stays."""

    async def pop_item(self):
        texts = await self.texts()
        return self.decode(texts[0]) if len(texts) == 1 else await super().pop_item()


class ClearByPrefix(RowSession):
    """Clear also empties the sessions whose id starts with this one's."""

    def remove_all(self):
        self.db.execute("DELETE FROM items WHERE instr(session, ?) = 1", (self.key()[:-1],))


class ClearOnePage(RowSession):
    """Clear deletes one page of 100 rows and leaves the rest."""

    def remove_all(self):
        for row in self.rows()[:100]:
            self.remove(*row)


class SecondClearIgnored(JournalSession):
    """The clear marker is written once per session, so a later clear does nothing."""

    async def write(self, db, action, texts=(None,)):
        if action != "clear" or ("clear", None) not in await self.entries(db):
            await super().write(db, action, texts)


class CaseFoldedIds(RowSession):
    """Ids that differ only in case share one history."""

    def key(self):
        return super().key().lower()


class SanitisedIds(FileSession):
    """Punctuation in an id becomes `_`, so `a/b` and `a_b` share a file."""

    def key(self):
        return re.sub(r"[^\w-]", "_", self.session_id)


class StaleReadCache(RowSession):
    """Reads are cached until this object writes, so another object's writes are missed."""

    cached_at = None

    async def texts(self):
        if self.cached_at != self.db.total_changes:
            self.cached, self.cached_at = await super().texts(), self.db.total_changes
        return self.cached


class SharedDecodedItems(FileSession):
    """Decoded items are cached and handed out, so a caller's edit changes later reads."""

    def __init__(self, directory, session_id):
        super().__init__(directory, session_id)
        self.decoded = {}

    def decode(self, text):
        return self.decoded.setdefault(text, super().decode(text))


class PopNotPersisted(RowSession):
    """Pop only hides the row in this object, so the item is back after reopening."""

    hidden = frozenset()

    def rows(self):
        return [row for row in super().rows() if row[0] not in self.hidden]

    def newest(self):
        return next(reversed(self.rows()), None)

    def remove(self, seq, text):
        self.hidden |= {seq}

    def remove_all(self):
        super().remove_all()
        self.hidden = frozenset()


WRONG = [
    OldestForNewest,
    ZeroMeansAll,
    LimitedNewestFirst,
    LimitWrapsRound,
    TimestampTies,
    NumberAsText,
    FirstPageOnly,
    SilentCap,
    BatchOverflowLost,
    MessagesOnly,
    ProviderIdDropped,
    NullFieldsDropped,
    NumbersAsDoubles,
    LongOutputCut,
    UnicodeLineBreaks,
    DuplicatesMerged,
    UpsertByCallId,
    PopFromAnySession,
    PopRemovesEquals,
    PopKeepsLastItem,
    ClearByPrefix,
    ClearOnePage,
    SecondClearIgnored,
    CaseFoldedIds,
    SanitisedIds,
    StaleReadCache,
    SharedDecodedItems,
    PopNotPersisted,
]

#: These break no rule of safety, so they get advice at the default level.
AS_ADVICE = [StaleReadCache, SharedDecodedItems]
