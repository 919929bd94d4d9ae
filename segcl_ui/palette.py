"""One meaning for each colour. They come from Okabe and Ito's colour-blind-safe set, and suit both themes."""

KINDS = {"entity": "#0072b2", "predicate": "#c95400", "argument": "#00875f", "context": "#7d8491"}
ROLES = {"subject": "#b455a0", "predicate": KINDS["predicate"], "object": "#c9a400"}
LOSSES = {"total": "#7d8491", "event": "#e69f00", "structure": "#56b4e9", "upper": "#cc79a7"}
CLASSES = (
    *("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9"),
    *("#d55e00", "#8c6bb1", "#999933", "#882255", "#7d8491"),
)
