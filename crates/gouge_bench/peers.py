"""Times pygame-ce and OpenCV beside Gouge, on the same level and the same edits.

    pip install -r crates/gouge_bench/requirements.txt
    cargo build --release -p gouge_bench
    python crates/gouge_bench/peers.py [--json] [--level PATH] [ROW...]

A row fails if the two sides give different answers. Python's share of a peer's time is
found by making the same calls with nothing to work on, and is subtracted.
"""

import argparse
import gc
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, TypedDict

os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"

import cv2
import numpy as np
import pygame
from numpy.typing import NDArray

ROWS = ["carve_32", "carve_64", "carve_128", "outline"]
REPETITIONS = 21
DESTRUCTIBLE = 1

Pixels = NDArray[np.uint8]
Place = tuple[int, int]
# Nanoseconds for one edit in each repetition, by the name of the method.
Times = dict[str, list[float]]


class Carve(TypedDict):
    name: str
    brush: list[list[int]]
    blasts: list[list[int]]
    counts: list[int]


class Region(TypedDict):
    min: list[int]
    max: list[int]
    loops: list[list[list[float]]]


class Outline(TypedDict):
    brush: list[list[int]]
    blasts: list[list[int]]
    tolerance: float
    changes: list[list[Region]]


class Export:
    """The files that `gouge_bench --export` writes."""

    def __init__(self, folder: Path) -> None:
        edits = json.loads((folder / "edits.json").read_text())
        self.folder = folder
        self.width, self.height = edits["size"]
        self.carves: list[Carve] = edits["carves"]
        self.outline: Outline = edits["outline"]

    def layers(self, name: str) -> Pixels:
        codes = np.fromfile(self.folder / f"{name}.layers", np.uint8)
        return codes.reshape(self.height, self.width)


def ensure(holds: object, complaint: str) -> None:
    if not holds:
        sys.exit(f"error: {complaint}")


def clock(work: Callable[..., object], *arguments: object) -> int:
    start = time.perf_counter_ns()
    work(*arguments)
    return time.perf_counter_ns() - start


def to_mask(pixels: NDArray[Any]) -> pygame.Mask:
    size = (pixels.shape[1], pixels.shape[0])
    surface = pygame.image.frombytes(pixels.astype(np.uint8).tobytes(), size, "P")
    surface.set_colorkey(0)
    return pygame.mask.from_surface(surface)


def corners(blasts: list[list[int]], side: int) -> list[Place]:
    return [(x - side // 2, y - side // 2) for x, y in blasts]


def erase(land: pygame.Mask, brush: pygame.Mask, places: list[Place]) -> list[int]:
    count, clear, counts = land.overlap_area, land.erase, []
    for place in places:
        counts.append(count(brush, place))
        clear(brush, place)
    return counts


def time_carve(export: Export, carve: Carve) -> Times:
    """pygame-ce is given the destructible land alone, as one mask."""
    level = to_mask(export.layers("level") == DESTRUCTIBLE)
    brush, side = to_mask(np.array(carve["brush"])), len(carve["brush"])
    places = corners(carve["blasts"], side)

    land, ours = level.copy(), to_mask(export.layers(carve["name"]) == DESTRUCTIBLE)
    ensure(erase(land, brush, places) == carve["counts"], "pygame-ce's counts differ")
    shared = land.overlap_area(ours, (0, 0))
    ensure(land.count() == shared == ours.count(), "pygame-ce's pixels differ")

    # Both calls return at once for a brush that misses the level.
    misses = [(x + export.width + side, y) for x, y in places]
    times = []
    for _ in range(REPETITIONS):
        land = level.copy()
        whole = clock(erase, land, brush, places)
        times.append((whole - clock(erase, land, brush, misses)) / len(places))
    return {"pygame-ce": times}


def trace(tiles: list[Pixels]) -> list[Sequence[NDArray[Any]]]:
    find, mode, method = cv2.findContours, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE
    return [find(tile, mode, method)[0] for tile in tiles]


def simplify(contours: list[NDArray[Any]], tolerance: float) -> list[NDArray[Any]]:
    approximate = cv2.approxPolyDP
    return [approximate(contour, tolerance, True) for contour in contours]


def enclosed(region: Region) -> NDArray[np.bool_]:
    """The pixels whose middles lie inside our loops, by the even-odd rule."""
    (left, top), (right, bottom) = region["min"], region["max"]
    y, x = np.mgrid[top:bottom, left:right] + 0.5
    inside = np.zeros(x.shape, np.bool_)
    for loop in region["loops"]:
        for (ax, ay), (bx, by) in zip(loop, loop[1:] + loop[:1], strict=True):
            if ay != by:
                crossing = ax + (y - ay) * (bx - ax) / (by - ay)
                inside ^= ((ay > y) != (by > y)) & (x < crossing)
    return inside


def check_region(region: Region, tile: Pixels, tolerance: float) -> None:
    """OpenCV's contours run through the middles of pixels, and ours round them, so the
    two may enclose different pixels only within the tolerance of a contour."""
    contours, filled, edge = trace([tile])[0], np.zeros_like(tile), np.zeros_like(tile)
    cv2.drawContours(filled, contours, -1, (1,), cv2.FILLED)
    cv2.drawContours(edge, contours, -1, (1,))
    near = cv2.dilate(edge, np.ones((2 * round(tolerance) + 1,) * 2, np.uint8))
    strays = (enclosed(region) != (filled != 0)) & (near == 0)
    ensure(not strays.any(), f"OpenCV's outline differs at {region['min']}")


def changed_tiles(export: Export) -> list[Pixels]:
    """A copy of each tile as each blast leaves it, after checking our loops there."""
    outline, layers, tiles = export.outline, export.layers("level"), []
    side = len(outline["brush"])
    dug = np.argwhere(np.array(outline["brush"]))
    places = corners(outline["blasts"], side)
    for (left, top), regions in zip(places, outline["changes"], strict=True):
        pixels = dug + (top, left)
        y, x = pixels[((pixels >= 0) & (pixels < layers.shape)).all(axis=1)].T
        layers[y, x] *= layers[y, x] != DESTRUCTIBLE
        for region in regions:
            (x0, y0), (x1, y1) = region["min"], region["max"]
            tiles.append((layers[y0:y1, x0:x1] != 0).astype(np.uint8))
            check_region(region, tiles[-1], outline["tolerance"])
    return tiles


def time_outline(export: Export) -> Times:
    """OpenCV is given just the tiles whose loops changed, already cut out as bytes."""
    tiles, tolerance = changed_tiles(export), export.outline["tolerance"]
    contours = [contour for found in trace(tiles) for contour in found]
    blanks = [np.zeros((1, 1), np.uint8) for _ in tiles]
    dots = [contour[:1].copy() for contour in contours]
    blasts, traced, simplified = len(export.outline["blasts"]), [], []
    for _ in range(REPETITIONS):
        tracing = clock(trace, tiles) - clock(trace, blanks)
        rest = clock(simplify, contours, tolerance) - clock(simplify, dots, tolerance)
        traced.append(tracing / blasts)
        simplified.append((tracing + rest) / blasts)
    return {"OpenCV": simplified, "OpenCV, unsimplified": traced}


def run(command: list[str]) -> str:
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    ensure(result.returncode == 0, f"gouge_bench failed:\n{result.stderr}")
    return result.stdout


def figures(bench: list[str], export: Export, row: str) -> list[dict[str, Any]]:
    """Times our side of a row, and straight afterwards the peer's."""
    ours = {figure["name"]: figure for figure in json.loads(run([*bench, "--json", row]))}
    carves = [carve for carve in export.carves if carve["name"] in ours]
    theirs = {carve["name"]: time_carve(export, carve) for carve in carves}
    return [
        {
            "name": name,
            "ours_ns": ours[name]["ours_ns"],
            "ours_worst_ns": ours[name]["ours_worst_ns"],
            "other": other,
            "other_ns": statistics.median(times),
            "other_worst_ns": max(times),
        }
        for name, methods in (theirs or {row: time_outline(export)}).items()
        for other, times in methods.items()
    ]


def main() -> None:
    target = Path(os.environ.get("CARGO_TARGET_DIR", Path(__file__).parents[2] / "target"))
    parser = argparse.ArgumentParser(description="Times Gouge beside its peers.")
    parser.add_argument("--bench", default=target / "release/gouge_bench", metavar="PATH")
    parser.add_argument("--json", action="store_true", help="print a JSON array")
    parser.add_argument("--level", metavar="PATH", help="in place of the built-in caves")
    parser.add_argument("rows", nargs="*", metavar="ROW", help=", ".join(ROWS))
    options = parser.parse_args()
    ensure(set(options.rows) <= set(ROWS), f"the rows are {', '.join(ROWS)}")
    ensure(Path(options.bench).is_file(), f"{options.bench} is not built")
    bench = [str(options.bench), *(["--level", options.level] if options.level else [])]

    print(f"pygame-ce {pygame.version.ver}, OpenCV {cv2.__version__}", file=sys.stderr)
    cv2.setNumThreads(1)
    gc.disable()
    with tempfile.TemporaryDirectory() as folder:
        run([*bench, "--export", folder])
        export = Export(Path(folder))
        results = [f for row in options.rows or ROWS for f in figures(bench, export, row)]
    if options.json:
        print(json.dumps(results, indent=2))
        return
    for figure in results:
        ours, other = figure["ours_ns"], figure["other_ns"]
        print(
            f"{figure['name']:<16}{ours:>8.0f} ns   {figure['other']:<22}{other:>8.0f} ns: {other / ours:.2f}x as long"
        )


if __name__ == "__main__":
    main()
