"""The PDF operators for the marks that are not text. Marks count y downwards, and PDF upwards.

m, l, c   move, add a line, add a curve    w, d   set a line's weight and dashes
re, h     add a box, close the path        J, j   make a line's ends and corners round
S, f      stroke the path, or fill it      q, Q   save and restore those settings
"""

from ..layout.marks import FRAME_LINE, FRAME_RADIUS, Bars, Box, Dots, Frame, Point, Polyline, Rule

# A curve is nearly a quarter circle if its control points are this share of the way to the corner.
_ROUNDNESS = 0.55


def path_operators(mark: Rule | Frame | Polyline | Dots | Bars) -> str:
    match mark:
        case Rule(x1, y1, x2, y2, weight, dotted):
            dashes = "1 3" if dotted else ""  # one point drawn, and three left out
            return f"q {weight:g} w[{dashes}]0 d {_at((x1, y1))} m {_at((x2, y2))} l S Q"
        case Frame(box):
            return f"{FRAME_LINE:g} w {_rounded(box)} h S"
        case Polyline(points, weight):
            first, *others = map(_at, points)
            return f"q 1 J 1 j {weight:g} w {first} m {' l '.join(others)} l S Q"
        case Dots(centres, diameter):
            # Each is a very short line with round ends. Some printers leave out one of no length.
            lines = " ".join(f"{_at((x, y))} m {_at((x + 0.01, y))} l" for x, y in centres)
            return f"q 1 J {diameter:.2f} w {lines} S Q"
        case Bars(xs, y, width, heights):
            size = f"{-y:.1f} {width:.1f}"
            boxes = (
                f"{x - width / 2:.1f} {size} {height:.1f} re"
                for x, height in zip(xs, heights, strict=True)
            )
            return f"{' '.join(boxes)} f"


def _at(point: Point) -> str:
    return f"{point[0]:.2f} {-point[1]:.2f}"


def _rounded(box: Box) -> str:
    """Return the path round a box, clockwise from its upper right corner."""
    radius = min(FRAME_RADIUS, box.width / 2, box.height / 2)
    inner = radius * (1 - _ROUNDNESS)
    # Each corner, with the direction in which the path arrives there, and that in which it leaves.
    corners = [
        ((box.right, box.y), (1, 0), (0, 1)),
        ((box.right, box.bottom), (0, 1), (-1, 0)),
        ((box.x, box.bottom), (-1, 0), (0, -1)),
        ((box.x, box.y), (0, -1), (1, 0)),
    ]
    path: list[str] = []
    for (x, y), (in_x, in_y), (out_x, out_y) in corners:
        start = x - radius * in_x, y - radius * in_y
        controls = (x - inner * in_x, y - inner * in_y), (x + inner * out_x, y + inner * out_y)
        end = x + radius * out_x, y + radius * out_y
        path.append(f"{_at(start)} {'l' if path else 'm'}")
        path.append(f"{_at(controls[0])} {_at(controls[1])} {_at(end)} c")
    return " ".join(path)
