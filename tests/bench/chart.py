"""Draws the benchmark's speed ratios as an SVG bar chart, on a scale of powers of two."""

from math import ceil, floor, log2
from xml.sax.saxutils import escape

PEERS = {"swipl": ("swipl -O", "#3b75af"), "gplc": ("gplc", "#e08a2e"),
         "gprolog": ("gprolog", "#57965c"), "emulator": ("with --no-native", "#8c8c8c")}
WIDTH, LEFT, RIGHT, TOP, BAR = 720, 150, 50, 74, 9

# For each group, each benchmark's name with its ratio to each peer.
Results = dict[str, list[tuple[str, dict[str, float]]]]


def text(x: float, y: float, words: str, style: str = "") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" {style}>{escape(words)}</text>'


def legend() -> list[str]:
    parts = [text(12, 22, "How many times as fast Hornlet is", 'font-size="15" font-weight="bold"')]
    for index, (label, colour) in enumerate(PEERS.values()):
        x = 12 + 110 * index
        parts += [f'<rect x="{x}" y="33" width="12" height="{BAR}" fill="{colour}"/>',
                  text(x + 17, 42, f"as {label}")]
    return parts


def draw(results: Results) -> str:
    powers = [log2(ratio) for rows in results.values() for _, ratios in rows
              for ratio in ratios.values()]
    low, high = floor(min(powers + [0])), ceil(max(powers + [1]))

    def place(power: float) -> float:
        return LEFT + (WIDTH - LEFT - RIGHT) * (power - low) / (high - low)

    bars, y = [], TOP
    for group, rows in results.items():
        bars.append(text(12, y + 12, group, 'font-weight="bold"'))
        y += 18
        for name, ratios in rows:
            bars.append(text(24, y + len(ratios) * (BAR + 1) / 2 + 3, name))
            for peer, ratio in ratios.items():
                start, end = sorted([place(0), place(log2(ratio))])
                bars += [f'<rect x="{start:.1f}" y="{y}" width="{end - start:.1f}" height="{BAR}" '
                         f'fill="{PEERS[peer][1]}"/>',
                         text(end + 4, y + BAR - 1, f"{ratio:.1f}", 'font-size="9"')]
                y += BAR + 1
            y += 5
    grid = []
    for power in range(low, high + 1):
        x, colour = place(power), "#ddd" if power else "#333"
        grid += [f'<path d="M{x:.1f} {TOP}V{y}" stroke="{colour}"/>',
                 text(x, TOP - 6, f"{2 ** power:g}×", 'text-anchor="middle"')]
    return "\n".join([
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {y + 8}" width="{WIDTH}" '
        'font-family="sans-serif" font-size="12" fill="#222">',
        '<rect width="100%" height="100%" fill="white"/>', *legend(), *grid, *bars, "</svg>\n"])
