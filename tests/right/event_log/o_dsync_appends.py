"""The reference's log, but each line goes through a descriptor that syncs just that write."""

import os

from memory_reference import event_log as reference


class EventLog(reference.EventLog):
    def _write(self, path, start, data):
        descriptor = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_APPEND | os.O_DSYNC)
        try:
            if os.fstat(descriptor).st_size > start:
                os.ftruncate(descriptor, start)
                os.fsync(descriptor)
            while data:
                data = data[os.write(descriptor, data) :]
        finally:
            os.close(descriptor)
