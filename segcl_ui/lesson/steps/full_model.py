"""The last step: the same node in the run's own model, and what that model adds to the paper's."""

from dataclasses import replace
from typing import Any

from segcl_core.features.vocabulary import PIECE, UNKNOWN, tfidf_weights
from segcl_core.learning.paper import PaperEncoder
from segcl_core.learning.related_texts import HALF_SHARE_NODES, add_related, pool_related
from segcl_core.teaching.batch import DIGITS, Compared, NodeWeight, RunBatch
from segcl_core.teaching.lesson import Lesson
from segcl_core.teaching.rounding import number, vector
from segcl_core.translation import N_, _, pgettext
from segcl_ui.lesson.steps.ablation_table import ablation_table
from segcl_ui.lesson.steps.loss_steps import loss_tables
from segcl_ui.lesson.steps.slide import Slide, Table, node_name, text_name

_BARS = 64  # this many numbers of a vector are drawn
_FIXED_PARTS = {
    False: N_("Its z also holds the mean input."),
    True: N_("Its z also holds the mean input, and the actors’ input minus the targets’: who did it to whom."),
}
_COSINE = r"\cos = z \cdot z'"


def full_model(lesson: Lesson) -> Slide:
    batch = lesson.excerpt.run_batch
    is_paper = isinstance(batch.encoder, PaperEncoder)
    slide, tables = _paper_account(batch) if is_paper else _account(batch), []
    if batch.rows and not is_paper:
        weights = batch.weights()
        total = sum(each.weight for each in weights.values())
        tables += _weight_tables(lesson, weights, total) if lesson.node in weights else []
        tables += [_related_table(batch)] if batch.related_texts > 1 else []
        badges = {node: number(each.weight / total) for node, each in weights.items()}
        slide = replace(slide, badges=badges, legend={"": _("numbers: each node’s share s")})
    if lesson.node in batch.rows:
        row, compared = batch.rows[lesson.node], batch.compared(lesson.shuffle)
        tables += [*loss_tables(compared.losses, row, batch.model.config), _vectors(compared, row)]
        figure = _bars(batch, compared, row)
    elif batch.rows:
        why = _("This model knows none of this node’s words, and leaves it out. Click a node without a dashed border.")
        figure = {"kind": "note", "text": why}
    else:
        why = _("This model knows none of these sentences’ words. Open Article, and choose another text or model.")
        figure = {"kind": "note", "text": why}
    findings = _(
        "**What helps?** In the ablations at the end of this step, related texts always help. The real edges help "
        "where the label is the kind of event, and not on news topics. The skeleton, ζₛ and ζᵤ are each worth less "
        "than one point."
    )
    config = batch.model.config
    is_ablation = (config.skeleton, config.edges) != ("mined", "extracted")
    ablation = _("This run is an ablation: its skeleton or its edges differ from those that are drawn.") * is_ablation
    return replace(
        slide,
        symbols=[*slide.symbols, ("cos", _("the cosine of two centred embeddings of length 1"))],
        tables=[*tables, *(_nearest_tables(batch) if batch.rows else ()), ablation_table()],
        figure=figure,
        note="\n\n".join(filter(None, (slide.note, ablation, findings))),
        absent=frozenset(range(len(lesson.excerpt.labels))).difference(batch.rows),
        controls=("node", "shuffle"),
    )


def _paper_account(batch: RunBatch) -> Slide:
    encoder: Any = type(batch.encoder)
    return Slide(
        _("What the full model adds"),
        _(
            "This run has the paper’s equations too, with {dimensions} dimensions and two layers in each network. Its "
            "inputs keep all axes of the pretrained vectors. The losses of step 7 are worked out here with its own "
            "vectors and settings."
        ).format(dimensions=batch.model.config.dimensions),
        [_COSINE],
        [],
        functions=[encoder.anchors, encoder.structure, encoder.contrasts],
    )


def _account(batch: RunBatch) -> Slide:
    """What the run's model has that the paper's has not."""
    config, encoder = batch.model.config, type(batch.encoder)
    has_roles, has_related = bool(batch.encoder.has_role_part), batch.related_texts > 1
    has_events = bool(batch.encoder.event_dimensions)
    lines = [
        _("The run’s model has the losses of step 7, on vectors of {dimensions} dimensions and length 1. It adds:"),
        "",
        _("- **LSA** (latent semantic analysis): a word’s input also tells which texts use the word."),
        _("- **Weights**: rare words count more (TF-IDF)."),
        *[_("- **Roles**, such as actor or time, weigh the nodes.")] * has_roles,
        *[_("- **Related texts** from training join in hₑ⁺ and z.")] * has_related,
        *[_("- **A sentence encoder**, whose states join in the inputs.")] * bool(len(batch.encoder.centre)),
        *[_("- **A sentence encoder**, whose vector of the text joins in z.")] * bool(len(batch.encoder.text_centre)),
    ]
    factors = r"f_1\, f_2\, f_3 " * has_roles
    share = rf"\lambda = {HALF_SHARE_NODES} / ({HALF_SHARE_NODES} + n) \qquad " * has_related
    return Slide(
        _("What the full model adds"),
        "\n".join(lines).format(dimensions=config.dimensions),
        [
            r"q_w = \mathrm{IDF}_w\, (1 + \ln C_w)\, c_w / C_w",
            rf"q_i = {factors}\textstyle\sum_{{w \in i}} q_w \qquad s_i = q_i / \sum_j q_j",
            share + _COSINE,
        ],
        [
            ("q, s", _("a weight, and a node’s share of the readout")),
            ("IDF", _("inverse document frequency: large for a rare word, and lowered for a part of a word")),
            ("c, C", _("a word’s mentions in the node, and in the text")),
            *[("f₁, f₂, f₃", _("factors for the role, for an entity and for the skeleton"))] * has_roles,
            *[("λ", _("z gains at most λ times the related texts’ mean"))] * has_related,
        ],
        functions=[tfidf_weights, encoder.node_weight, encoder.contrasts, pool_related, encoder.readout, add_related],
        note=_(
            "This model learns a vector for each word instead of an MLP. Its structure positive adds up the "
            "neighbours’ anchors, and its negatives are other nodes’ positives."
        )
        + f" {_(_FIXED_PARTS[has_roles])}" * bool(config.input_dimensions)
        + (" " + _("A last part ties each verb to its parties, and changes its sign in a denial.")) * has_events,
    )


def _related_table(batch: RunBatch) -> Table:
    share = HALF_SHARE_NODES / (HALF_SHARE_NODES + len(batch.rows))
    return Table("related", _("Related texts"), (), [("n", str(len(batch.rows)))], [("λ", number(share))])


def _weight_tables(lesson: Lesson, weights: dict[int, NodeWeight], total: float) -> list[Table]:
    own = weights[lesson.node]
    terms = [
        (_term_name(term.name), number(term.idf), str(term.in_node), str(term.in_text), number(term.weight))
        for term in own.terms
    ]
    roles = ", ".join(_role_names()[role] for role in own.roles)
    names = {"role": f"f₁ ({roles})", "entity": "f₂", "skeleton": "f₃"}
    return [
        Table("words", _("The weights of the node’s words"), (_("Word w"), "IDF", "c", "C", "q"), [], terms),
        Table(
            "share",
            _("The node’s share"),
            (),
            [*((names[name], number(factor)) for name, factor in own.factors.items()), ("Σ qⱼ", number(total))],
            [("qᵢ", number(own.weight)), ("sᵢ", number(own.weight / total))],
        ),
        Table(
            "weights",
            _("The weights of all nodes"),
            (_("Node j"), "qⱼ"),
            [(node_name(lesson, node), number(each.weight)) for node, each in weights.items()],
            is_folded=True,
        ),
    ]


def _role_names() -> dict[str, str]:
    return {
        "actor": pgettext("role", "actor"),
        "target": pgettext("role", "target"),
        "time": pgettext("role", "time"),
        "place": pgettext("role", "place"),
        "other": pgettext("role", "other"),
        "action": pgettext("role", "action"),
        "none": pgettext("role", "in no event"),
    }


def _term_name(term: str) -> str:
    if term.startswith(UNKNOWN):
        return _("(a stand-in for a new word)")
    return _("{letters} (part of a word)").format(letters=term.removeprefix(PIECE)) if term.startswith(PIECE) else term


def _nearest_tables(batch: RunBatch) -> list[Table]:
    found = [(text_name(text), text.label or "–", number(batch.embedding @ z)) for text, z in batch.nearest]
    vectors = [("z", batch.embedding), *((f"z′ {place}", z) for place, (_text, z) in enumerate(batch.nearest, start=1))]
    rows = [(name, vector(z, DIGITS)) for name, z in vectors]
    return [
        Table("nearest", _("The nearest of all the run’s texts"), (_("Text"), _("Label"), "cos"), [], found),
        Table("embeddings", _("The embeddings, whole"), (), rows, is_folded=True),
    ]


def _vectors(compared: Compared, row: int) -> Table:
    rows = [("hᵢ", compared.anchors[row])]
    for p, (kind, name) in enumerate({"e": "hₑ⁺", "s": "hₛ⁺"}.items()):
        if compared.losses.has_positive[p, row]:
            rows += [(name, compared.positives[p, row])]
            rows += [(f"h⁻, p = {kind}, t = {t}", h) for t, h in enumerate(compared.negatives[p, :, row], start=1)]
    caption = _("The anchor, the positives and the negatives, whole")
    return Table("vectors", caption, (), [(name, vector(h, DIGITS)) for name, h in rows], is_folded=True)


def _bars(batch: RunBatch, compared: Compared, row: int) -> dict[str, Any]:
    rows = [(_("anchor hᵢ"), "", "anchor", compared.anchors[row])]
    if not isinstance(batch.encoder, PaperEncoder):
        rows.insert(0, (_("before training"), "", "plain", batch.untrained_anchor(row)))
    for p, (colour, name) in enumerate({"event": _("event positive"), "structure": _("structure positive")}.items()):
        if compared.losses.has_positive[p, row]:
            rows += [(name, f"d⁺ {number(compared.losses.positive[p, row])}", colour, compared.positives[p, row])]
    caption = _("The first {count} numbers of each vector, as bars.").format(count=len(compared.anchors[row, :_BARS]))
    alone = _("A node without neighbours has no structure positive, so each – below counts as 0.")
    return {
        "kind": "vectors",
        "caption": caption if compared.losses.has_positive[1, row] else f"{caption} {alone}",
        "rows": [{"name": name, "note": note, "colour": c, "values": h[:_BARS].tolist()} for name, note, c, h in rows],
    }
