"""Draws the chart in docs/performance.md: how many times as fast Gouge is as each comparison.

    python crates/gouge_bench/chart.py rows.json peers.json sand.json > docs/pictures/speed.svg

The files are what `gouge_bench --json`, `peers.py --json` and the `falling_sand` package print.
"""

import json
import math
import sys
from pathlib import Path

# The label, the row, and what it is held against. Real libraries come first, and then the classic methods.
BARS = [
    ("Carve 32 px of land", "carve_32_land", "pygame-ce"),
    ("Carve 64 px of land", "carve_64_land", "pygame-ce"),
    ("Carve 128 px of land", "carve_128_land", "pygame-ce"),
    ("Carve and rebuild colliders", "collider", "parry2d"),
    ("Outline a blast", "outline", "OpenCV"),
    ("Cast a ray", "ray", "parry2d"),
    ("A million falling grains", "living_avalanche", "bevy_falling_sand"),
    ("A blast with rim and debris", "blast_64", "classic"),
    ("Sand, water, oil and fire", "living_mixed", "byte grid"),
    ("Press 16 wheels", "ground_press", "float loop"),
    ("Roll back ten blasts, hashed", "rollback", "copying"),
    ("Find what a blast cut loose", "islands", "labelling"),
]
WIDTH, TOP, PITCH = 820, 52, 26
# Where a ratio of one lies, and the length of a factor of ten.
EVEN, DECADE = 380, 115


def text(x: float, y: float, words: str, anchor: str, colour: str = "#1f2328") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}" fill="{colour}">{words}</text>'


def bar(y: int, label: str, other: str, ratio: float) -> list[str]:
    end = EVEN + DECADE * math.log10(ratio)
    colour = "#2f7fc1" if ratio >= 1 else "#d9742b"
    return [
        text(16, y + 14, label, "start"),
        text(230, y + 14, other, "start", "#656d76"),
        f'<rect x="{min(end, EVEN):.1f}" y="{y}" width="{abs(end - EVEN):.1f}" height="18" fill="{colour}"/>',
        text(max(end, EVEN) + 6, y + 14, f"{ratio:,.{0 if ratio >= 10 else 1 if ratio >= 2 else 2}f}x", "start"),
    ]


def main() -> None:
    figures = [figure for path in sys.argv[1:] for figure in json.loads(Path(path).read_text())]
    ratios = {(f["name"], f["other"]): f["other_ns"] / f["ours_ns"] for f in figures if "other" in f}
    if missing := [f"{row} beside {other}" for _, row, other in BARS if (row, other) not in ratios]:
        sys.exit(f"error: the files lack {', '.join(missing)}")

    bottom = TOP + PITCH * len(BARS)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{bottom + 30}">',
        '<g font-family="sans-serif" font-size="14">',
        '<rect width="100%" height="100%" fill="white"/>',
        '<g font-weight="bold">',
        text(16, 30, "On one CPU core", "start"),
        text(230, 30, "Beside", "start"),
        text(EVEN, 30, "Gouge is this many times as fast", "start"),
        "</g>",
    ]
    for decade in range(4):
        x = EVEN + DECADE * decade
        parts.append(f'<rect x="{x}" y="{TOP - 8}" width="1" height="{bottom - TOP + 8}" fill="#d0d7de"/>')
        parts.append(text(x, bottom + 18, f"{10**decade:,}x", "middle", "#656d76"))
    for index, (label, row, other) in enumerate(BARS):
        parts += bar(TOP + PITCH * index, label, other, ratios[row, other])
    print("\n".join([*parts, "</g></svg>"]))


if __name__ == "__main__":
    main()
