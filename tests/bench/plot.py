"""Frame times of two limiters, one above the other, as SVG."""

WIDTH, PANEL, LEFT, TOP = 860, 150, 56, 62
FRAMES = 240
SPAN_MS = 7
COLORS = ["#0a8f62", "#d9700a"]


def panel(name, result, top, color):
    period_ms = 1e3 / result.cap

    def y(ms):
        return top + PANEL / 2 * (1 - max(-1, min(1, (ms - period_ms) / SPAN_MS)))

    step = (WIDTH - LEFT - 20) / FRAMES
    points = " ".join(f"{LEFT + i * step:.1f},{y(ns / 1e6):.1f}"
                      for i, ns in enumerate(result.intervals_ns[:FRAMES]))
    parts = [f'<text x="{LEFT}" y="{top - 6}" fill="{color}" font-weight="bold">{name}: p90 error '
             f'{result.error_us(0.9):.0f} µs, picture age {result.age_ms:.1f} ms</text>']
    for ms in (period_ms - 5, period_ms, period_ms + 5):
        parts.append(f'<path d="M{LEFT} {y(ms):.1f}H{WIDTH - 20}" stroke="#ddd"/>'
                     f'<text x="{LEFT - 8}" y="{y(ms) + 4:.1f}" text-anchor="end">{ms:.1f}</text>')
    parts.append(f'<polyline points="{points}" fill="none" stroke="{color}" stroke-width="1.4"/>')
    return parts


def svg(title, results):
    height = TOP + len(results) * (PANEL + 30) - 16
    parts = [f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" '
             'font-family="sans-serif" font-size="13" fill="#444">',
             f'<rect width="{WIDTH}" height="{height}" fill="#fff"/>',
             f'<text x="{LEFT}" y="26" font-size="16">{title}</text>']
    for index, (name, result) in enumerate(results.items()):
        parts += panel(name, result, TOP + index * (PANEL + 30), COLORS[index])
    return "\n".join(parts + ["</svg>\n"])
