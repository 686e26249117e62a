"""Seeded changes to bytes, to lines, and to the values of JSON."""

import json
import re

ODD_BYTES = [
    *(bytes([byte]) for byte in b"\0\t\n\r\x1b\x1f\xff\x80 \"'\\{}[]|;:,=&*!#%?-~@$^/.("),
    *(
        text.encode()
        for text in ("—", "•", "−", "’", "²", "٣", "İ", "\u2028", "\ufeff", "\U0001f600")
    ),
    *(b"\\ud800", b"-1", b"0", b"9" * 10, b"9" * 5000, b"1e999", b"null", b"->", b"---\n"),
]
ODD_VALUES = [
    *(None, True, 0, 1, 2, -1, 1.5, 10**9, 2**31, 2**64, "", " ", "?", "you", "\0", "x" * 400),
    *([], {}, [[]], [None], [0], [{}], {"": ""}),
]
_PIECE = re.compile(rb"\w+|\W", re.S)


def mutate(random, seeds):
    """One of the seeds, with a few changes."""
    data = random.choice(seeds)
    for _ in range(random.choice((1, 1, 2, 3, 8))):
        change = random.choice((_bytes, _words, _words, _lines, _values, _values, _values))
        data = change(random, data, random.choice(seeds))[:1_000_000]
    return data


def _bytes(random, data, other):
    start = random.randint(0, len(data))
    end = start + random.choice((0, 0, 1, 1, 4, 30, len(data)))
    repeated = data[start : start + random.randint(1, 20)] * random.choice((2, 10, 300, 3000))
    new = random.choice((b"", random.randbytes(1), random.choice(ODD_BYTES), repeated))
    return data[:start] + new + data[end:]


def _words(random, data, other):
    pieces, donors = _PIECE.findall(data), _PIECE.findall(other)
    at, start = random.randint(0, len(pieces)), random.randint(0, len(donors))
    new = donors[start : start + random.choice((1, 1, 3, 12))]
    pieces[at : at + random.choice((0, 1, 1, 3))] = random.choice(
        (new, new, [random.choice(ODD_BYTES)])
    )
    return b"".join(pieces)


def _lines(random, data, other):
    lines = data.split(b"\n")
    line = lines.pop(random.randrange(len(lines)))
    for new in random.choice(([], [line], [line, line], [line, random.choice(other.split(b"\n"))])):
        lines.insert(random.randint(0, len(lines)), new)
    return b"\n".join(lines)


def _values(random, data, other):
    """Changes a value in a line of JSON, which stays JSON and so gets past the decoder."""
    lines = data.split(b"\n")
    rows = [row for row, line in enumerate(lines) if line.startswith(b'{"')]
    try:
        row = random.choice(rows)
        document = json.loads(lines[row])
        slots = list(_slots(document))
        parent, key = random.choice(slots)
    except (IndexError, ValueError, RecursionError):
        return _words(random, data, other)
    alike = [p[k] for p, k in slots if type(p[k]) is type(parent[key])]
    if random.random() < 0.15:
        del parent[key]
    else:
        parent[key] = json.loads(
            json.dumps(random.choice(random.choice((ODD_VALUES, alike, alike))))
        )
    lines[row] = json.dumps(document).encode()
    return b"\n".join(lines)


def _slots(value):
    if isinstance(value, list | dict):
        for key in range(len(value)) if isinstance(value, list) else value:
            yield value, key
            yield from _slots(value[key])
