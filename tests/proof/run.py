"""The long run: `python -m tests.proof.run --count 20000`. Exits 1 on any disagreement."""

import argparse
import gc
import json
import sys
from collections import Counter
from contextlib import nullcontext
from functools import partial
from multiprocessing import Pool

from tests.proof.compare import disagreements
from tests.proof.positions import generate


def examine(seed, cp_sat_every):
    engines = ("auto", "cp-sat") if cp_sat_every and seed % cp_sat_every == 0 else ("auto",)
    tally = Counter()
    try:
        return seed, disagreements(generate(seed), engines, tally), tally
    except Exception as error:  # One crash must not hide the rest of the run.
        return seed, [f"crash: {error!r}"], tally


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=1000, help="how many positions")
    parser.add_argument("--start", type=int, default=0, help="the first seed")
    parser.add_argument("--jobs", type=int, default=1, help="how many processes")
    parser.add_argument(
        "--cp-sat-every", type=int, default=10, metavar="N", help="also use CP-SAT on one in N"
    )
    args = parser.parse_args()
    gc.set_threshold(200_000, 50, 100)  # Else an eighth of the run goes on collecting.
    seeds = range(args.start, args.start + args.count)
    work = partial(examine, cp_sat_every=args.cp_sat_every)
    totals, wrong = Counter(), 0
    with Pool(args.jobs) if args.jobs > 1 else nullcontext() as pool:
        for seed, faults, tally in pool.imap(work, seeds, 20) if pool else map(work, seeds):
            totals += tally
            wrong += bool(faults)
            if faults:
                print(json.dumps(generate(seed)), *faults, sep="\n    ", flush=True)
            if (seed + 1) % 1000 == 0:
                print(f"up to seed {seed}: {wrong} disagree", file=sys.stderr)
    for (engine, what), count in sorted(totals.items()):
        print(f"{engine:7}{what:20}{count:7}")
    print(f"{wrong} of {args.count} positions disagree")
    return 1 if wrong else 0


if __name__ == "__main__":
    sys.exit(main())
