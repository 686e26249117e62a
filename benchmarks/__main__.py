"""python -m benchmarks [speed|greedy|scale|late|choices|autotap|plans] [FILE OR FOLDER]..."""

import argparse
import json
import sys
from itertools import islice
from pathlib import Path

from benchmarks import against, autotap, choices, greedy, plans, positions, scale, speed
from castable import CastableError

_JOBS = ("speed", "greedy", "scale", "late", "choices", "autotap", "plans")


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("words", nargs="*", help="a job (speed by default), then any files")
    parser.add_argument("--count", type=int, default=500, help="positions to deal")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--against", metavar="COMMIT", help="for speed: compare with this commit")
    parser.add_argument("--cp-sat-every", type=int, default=5, metavar="N")
    parser.add_argument("--stream", type=int, default=100_000, help="for scale: the longest stream")
    parser.add_argument("--examples", type=int, default=0, help="for autotap: of each outcome")
    parser.add_argument("--every", type=int, default=1, help="for plans: take each Nth position")
    args = parser.parse_intermixed_args()
    job = args.words.pop(0) if args.words and args.words[0] in _JOBS else "speed"
    paths = [Path(word) for word in args.words]
    if missing := [str(path) for path in paths if not path.exists()]:
        parser.error(f"no such file or folder: {', '.join(missing)}")
    if job == "scale":
        decks = positions.decks_in(paths or [positions.OWN_DECK])
        if not decks:
            parser.error("scale needs decklists")
        scale.by_process(decks, args.seed, args.stream)
        scale.by_size(decks, args.seed)
    elif job == "late":
        for position in islice(
            positions.late_games(positions.decks_in(paths), args.seed), args.count
        ):
            print(json.dumps(position))
    elif job == "choices":
        decks = positions.decks_in(paths or [positions.OWN_DECK])
        if not decks:
            parser.error("choices needs decklists")
        choices.report(positions.dealt(decks, args.seed), args.count, args.seed)
    elif job == "autotap":
        autotap.report(paths, args.examples)
    elif job == "plans":
        plans.report(positions.gather(paths, args.count, args.seed), max(args.every, 1))
    elif job == "greedy":
        greedy.report(positions.gather(paths, args.count, args.seed))
    elif args.against:
        against.report(args.against, positions.gather(paths, args.count, args.seed))
    else:
        speed.report(positions.gather(paths, args.count, args.seed), args.cp_sat_every)


if __name__ == "__main__":
    try:
        main()
    except CastableError as error:
        sys.exit(f"benchmarks: {error}")
