"""The app's colours. Each colour has one meaning, on every page and in both themes.

Colour-blind readers can tell apart the colours that share a picture, and a shape, a line style or a label always
repeats the meaning. The colours are based on Okabe and Ito's palette and, for classes, on Paul Tol's.
"""

KINDS = {"entity": "#0072b2", "predicate": "#c95400", "argument": "#00875f", "context": "#7d8491"}
ROLES = {"subject": "#9d5bd2", "predicate": KINDS["predicate"], "object": "#9aa11c"}
SCRIPT = "#17becf"  # a ring around a step's verb
LOSSES = {"total": "#8c7b6b", "event": "#e69f00", "structure": "#56b4e9", "upper": "#cc79a7"}
CONTRAST = {"anchor": "#5d6cd9", "negative": "#d81b60"}  # a positive has the colour of its loss

CLASSES = (
    *("#4477aa", "#ee6677", "#228833", "#ccbb44", "#66ccee"),
    *("#aa3377", "#ee8866", "#44bb99", "#997700", "#aaaaaa"),
)
