"""The four main figures as bars, in SVG."""

from collections.abc import Iterator

from verdict import MEASURES, RECORDED, TITLES, Figures, written

PANELS = ["busy", "quiet", "pss", "start"]
ORDER = ["c", "file", "qt-gl", "qt-software", "chromium", "floor", "lvgl"]
MARGIN, PANEL_WIDTH, LABEL_WIDTH, LONGEST_BAR, ROW = 28, 440, 150, 224, 24
INK, MUTED, OURS, PEER = "#1b2430", "#66738a", "#1a8fe0", "#aab4c4"
HOLLOW = f'fill="none" stroke="{MUTED}"'
PAINTS = {"c": f'fill="{OURS}"', "file": f'fill="{OURS}"', "floor": HOLLOW,
          "lvgl": HOLLOW + ' stroke-dasharray="3 2"'}
NOTE = ("Shorter is better. The GL rows include llvmpipe, which shades on the CPU. "
        "The floor draws one textured quad.")


def text(x: float, y: float, words: str, color: str, more: str = "") -> str:
    return f'<text x="{x:.1f}" y="{y}" fill="{color}" {more}>{words}</text>'


def panel(measure: str, figures: Figures, x: int, y: int) -> Iterator[str]:
    bars = {who: figures[who][measure] for who in ORDER if measure in figures.get(who, {})}
    yield text(x, y + 14, MEASURES[measure], INK, 'font-size="15" font-weight="bold"')
    for row, (who, amount) in enumerate(bars.items()):
        top, left = y + 30 + ROW * row, x + LABEL_WIDTH
        length = max(1, LONGEST_BAR * amount / max(bars.values()))
        color = INK if who in ("c", "file") else MUTED
        paint = PAINTS.get(who, f'fill="{PEER}"')
        yield text(x, top + 12, TITLES[who], color)
        yield f'<rect x="{left}" y="{top}" width="{length:.1f}" height="15" rx="2" {paint}/>'
        yield text(left + length + 7, top + 12, written(amount), color)


def draw(figures: Figures) -> str:
    shown = {**figures, **RECORDED}
    panel_height = 52 + ROW * len(shown)
    width, height = 2 * (MARGIN + PANEL_WIDTH), 2 * (MARGIN + panel_height)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="Inter, Helvetica, Arial, sans-serif" '
        'font-size="13">',
        "<title>The reference dashboard: Vitrine beside its peers</title>",
        f'<rect width="{width}" height="{height}" rx="12" fill="#fff"/>',
    ]
    for i, measure in enumerate(PANELS):
        parts += panel(measure, shown, MARGIN + PANEL_WIDTH * (i % 2),
                       MARGIN + panel_height * (i // 2))
    parts += [text(MARGIN, height - MARGIN + 4, NOTE, MUTED, 'font-size="12"'), "</svg>", ""]
    return "\n".join(parts)
