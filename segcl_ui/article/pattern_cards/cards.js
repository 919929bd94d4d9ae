const percent = (share) => `${Math.round(100 * share)}%`;

function classRow({ label, texts: count, share, usual, isFavoured, colour }, texts) {
  const [bar, tick] = [make("i", {}), make("u", {})];
  bar.style.cssText = `width: ${100 * share}%; background: ${colour}`;
  tick.style.left = `${100 * usual}%`;
  const title = fillText(texts.classTip, { label, count, share: percent(share), usual: percent(usual) });
  const times = span("", percent(share), isFavoured ? ` · ${(share / usual).toFixed(1)}×` : "");
  return make("div", { className: classes("class", isFavoured && "favoured"), title }, span("clip", label), div("meter", bar, tick), times);
}

function drawExample({ pieces, label }) {
  const words = pieces.map(([text, isMarked]) => (isMarked ? make("mark", {}, text) : text));
  return make("blockquote", {}, ...words, label ? span("aside", ` — ${label}`) : "");
}

function drawCard({ text, shape, code, support, classes: shares, examples }, texts) {
  const [first, ...others] = examples.map(drawExample);
  const favoured = shares.filter((each) => each.isFavoured).map((each) => each.label);
  const verdict = favoured.length ? fillText(texts.favours, { classes: favoured.join(", ") }) : shares.length ? texts.favoursNone : "";
  const summary = make("summary", { className: "aside", title: texts.toggleTip }, others.length ? texts.more : texts.code);
  return make(
    "article",
    { className: "panel", ariaLabel: text },
    div("shape", drawPattern(shape, text)),
    div("facts", span("support", support), span(classes("clip right", !favoured.length && "aside"), verdict)),
    div("", ...shares.map((share) => classRow(share, texts))),
    first,
    make("details", {}, summary, ...others, make("code", {}, code)),
  );
}

export default function ({ data, parentElement }) {
  const { texts } = data;
  const legend = div(
    "row aside",
    ...["entity", "predicate", "argument"].map((kind) => span(`chip ${kind}`, texts[kind])),
    span("", texts.arrows),
    data.cards.some((card) => card.classes.length) ? span("right", texts.tick) : "",
  );
  const root = rootOf(parentElement, data);
  root.replaceChildren(legend, div("cards", ...data.cards.map((card) => drawCard(card, texts))));
  if (root.page && root.page !== data.page) root.scrollIntoView(); // the page buttons are below the cards
  root.page = data.page;
}
