"""Times calls through C beside the same in Rust: `compare.py BENCH TWIN`, in a folder to work in."""

import random
import statistics
import struct
import subprocess
import sys
from pathlib import Path

ROUNDS = 9


def run(program: str, work: list[str]) -> tuple[float, str]:
    nanoseconds, digest = subprocess.check_output([program, "caves.gouge", *work, "places.bin"], text=True).split()
    return float(nanoseconds), digest


def main() -> None:
    bench, twin = sys.argv[1:]
    subprocess.check_call([twin, "caves.gouge", "caves"])
    dice = random.Random(1)
    Path("places.bin").write_bytes(b"".join(struct.pack("<i", dice.randrange(2048)) for _ in range(2000)))
    for work in ["carve", "16"], ["carve", "32"], ["rays"]:
        # The two take turns, so that both meet the same load on the machine.
        rounds = [(run(bench, work), run(twin, work)) for _ in range(ROUNDS)]
        if any(c[1] != rust[1] for c, rust in rounds):
            sys.exit("The two sides left different levels.")
        ours, native = (statistics.median(pair[side][0] for pair in rounds) for side in (0, 1))
        ratio = statistics.median(c[0] / rust[0] for c, rust in rounds)
        print(f"{' '.join(work):9} {ours:5.0f} ns, Rust {native:5.0f} ns: {ratio:.2f}x")


main()
