"""A position as shapes. The web page draws them itself, and `scene_svg` does for all others."""

from typing import Any, NamedTuple

_CAPTION_HEIGHT = 30
_LOOKS: dict[str, dict[str, Any]] = {
    "felt": {"fill": "#2e8555"},
    "black": {"fill": "#14181d"},
    "white": {"fill": "#f7f7f2"},
    "noted": {"fill": "#ffd84d"},
    "point": {"fill": "#1f2933"},
    "free": {"stroke": "#d9dde2"},
    "triangle": {"stroke": "#ffd84d", "stroke_width": 12},
    "red": {"stroke": "#d62728", "stroke_width": 3, "stroke_dasharray": "none"},
    # Dashed too, for readers who cannot tell it from red.
    "blue": {"stroke": "#1f5fd0", "stroke_width": 3, "stroke_dasharray": "9 4"},
    "thin": {"stroke_width": 1},
}


class Shape(NamedTuple):
    """An SVG element, with no colours: the page has those for each word of its `look`. Clicking it
    makes its `move`, if it has one."""

    tag: str
    look: str
    geometry: dict[str, float]
    text: str = ""
    move: str | None = None


class Scene(NamedTuple):
    """A position as shapes, and its `summary` in words."""

    width: float
    height: float
    shapes: list[Shape]
    summary: str

    def as_json(self) -> dict[str, Any]:
        return self._asdict() | {"shapes": [shape._asdict() for shape in self.shapes]}


def label(text: object, x: float, y: float, look: str = "label") -> Shape:
    return Shape("text", look, {"x": x, "y": y}, str(text))


def circle(look: str, x: float, y: float, radius: float, move: str | None = None) -> Shape:
    return Shape("circle", look, {"cx": x, "cy": y, "r": radius}, move=move)


def square(look: str, x: float, y: float, side: float, move: str | None = None) -> Shape:
    """A square whose centre is at `x` and `y`."""
    geometry = {"x": x - side / 2, "y": y - side / 2, "width": side, "height": side}
    return Shape("rect", look, geometry, move=move)


def scene_svg(scene: Scene, caption: str) -> str:
    import drawsvg

    from schemely.course.games import canvas

    drawing = canvas.blank_drawing(scene.width, scene.height + _CAPTION_HEIGHT)
    elements = {"circle": drawsvg.Circle, "rect": drawsvg.Rectangle, "line": drawsvg.Line}
    for tag, look, geometry, text, _ in scene.shapes:
        if tag == "text":
            size = 24 if look == "sign" else 14
            drawing.append(canvas.label(text, size, geometry["x"], geometry["y"]))
        else:
            style = {key: it for word in look.split() for key, it in _LOOKS.get(word, {}).items()}
            drawing.append(elements[tag](*geometry.values(), **style))
    drawing.append(canvas.label(caption, 13, scene.width / 2, scene.height + _CAPTION_HEIGHT / 2))
    return str(drawing.as_svg())
