"""One request a line in, one reply a line out, in order."""

from typing import BinaryIO

from castable.service.operations import OPERATIONS
from castable.service.replies import reply
from castable.service.wire import failure

_CHUNK = 1 << 16


def serve_lines(requests: BinaryIO, replies: BinaryIO, max_bytes: int) -> None:
    """Until the input ends. Every line gets exactly one reply, so no client waits in vain."""
    while line := requests.readline(max_bytes + 1):
        if len(line) > max_bytes and not line.endswith(b"\n"):
            _skip_line(requests)
            answer = failure("size", f"past the limit of {max_bytes:,} bytes for a request")
        else:
            _, answer = reply(line, OPERATIONS)
        replies.write(answer + b"\n")
        replies.flush()


def _skip_line(requests: BinaryIO) -> None:
    while (part := requests.readline(_CHUNK)) and not part.endswith(b"\n"):
        pass
