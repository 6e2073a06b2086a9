"""Draws the kernel workloads of a benchmark's JSON as an SVG: python3 chart.py RESULTS.json CHART.svg"""

import json
import math
import sys
from html import escape

# Mid tones on no background, so that they read on a light page and on a dark one.
INK, FASTER, SLOWER = "#777f89", "#2f81f7", "#d9730d"
NAMES, PANEL, ROW, TOP = 130, 350, 21, 62
PEERS = {"cuda": "nvcc", "opencl": "OpenCL C", "cpu": "ISPC, OpenMP and PoCL"}
# The axis is logarithmic. A bar that would pass an end stops there, and its number is still written.
TICKS = (0.25, 0.5, 1, 2, 4, 8)


def text(x, y, words, anchor="middle", weight="normal"):
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}" font-weight="{weight}">{escape(words)}</text>'


def panel(left, device, standing, names):
    def x_of(ratio):
        held = min(max(ratio, TICKS[0]), TICKS[-1])
        return left + 25 + (PANEL - 50) * math.log(held / TICKS[0]) / math.log(TICKS[-1] / TICKS[0])

    bottom = TOP + ROW * len(names)
    yield text(left + PANEL / 2, 20, f"{device}, against {PEERS[device.split(':')[0]]}", weight="bold")
    yield text(left + PANEL / 2, 40, f"geometric mean {standing['geometric_mean']:.2f}, worst {standing['worst']:.2f}")
    for tick in TICKS:
        opacity = 1 if tick == 1 else 0.25
        yield f'<path d="M{x_of(tick):.1f} {TOP - 4}V{bottom}" stroke="{INK}" opacity="{opacity}"/>'
        yield text(x_of(tick), bottom + 16, f"{tick}×")
    for name, score in standing["workloads"].items():
        ratio, y = score["ratio"], TOP + ROW * names.index(name)
        start, end = sorted((x_of(1), x_of(ratio)))
        colour = FASTER if ratio >= 1 else SLOWER
        yield f'<rect x="{start:.1f}" y="{y}" width="{max(end - start, 1):.1f}" height="14" fill="{colour}"/>'
        # On the side of the axis that the bar leaves empty.
        x, anchor = (x_of(1) - 6, "end") if ratio >= 1 else (x_of(1) + 6, "start")
        yield text(x, y + 12, f"{ratio:.2f}", anchor)


def chart(results):
    standings = {device: standing for device, standing in results["kernels"].items() if device.split(":")[0] in PEERS}
    # OpenCL is drawn only where nothing else is, since a machine's other devices are the same hardware.
    standings = {device: each for device, each in standings.items() if not device.startswith("opencl")} or standings
    names = sorted({name for standing in standings.values() for name in standing["workloads"]})
    width, height = NAMES + PANEL * max(len(standings), 1), TOP + ROW * len(names) + 48
    caption = "The fastest peer's time over Isokern's. Above 1×, Isokern is faster."
    if results["quick"]:
        caption = "A quick run, whose times mean little."
    if not names:
        caption = "No kernel workload ran beside a peer."

    parts = [f"<title>{escape(caption)}</title>", text(width / 2, height - 8, caption)]
    parts += [text(NAMES, TOP + ROW * row + 12, name.replace("_", " "), "end") for row, name in enumerate(names)]
    for place, (device, standing) in enumerate(standings.items()):
        parts += panel(NAMES + PANEL * place, device, standing, names)
    opening = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" '
        f'font-family="sans-serif" font-size="13" fill="{INK}">'
    )
    return "\n".join([opening, *parts, "</svg>\n"])


def main(source, target):
    try:
        with open(source, encoding="utf-8") as file:
            drawing = chart(json.load(file))
        with open(target, "w", encoding="utf-8") as file:
            file.write(drawing)
    except OSError as error:
        sys.exit(f"chart: {error.filename}: {error.strerror}")
    except (ValueError, KeyError, TypeError):
        sys.exit(f"chart: {source} is not JSON that the benchmark wrote")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit("chart: give the JSON to read and the SVG to write")
    main(*sys.argv[1:])
