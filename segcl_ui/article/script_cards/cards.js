function drawTitle({ name, title, size }, texts, rename) {
  const heading = make("h3", { className: "clip", title }, title);
  const button = make("button", { title: texts.renameTip }, texts.rename);
  button.onclick = () => {
    const input = make("input", { value: title, maxLength: 60, title: texts.renameTip, ariaLabel: texts.rename });
    input.onkeydown = (event) => {
      if (event.key === "Escape") input.value = title;
      if (["Escape", "Enter"].includes(event.key) && !event.isComposing) input.blur();
    };
    input.onblur = () => {
      input.onblur = null;
      input.replaceWith(heading);
      if (input.value !== title) rename([name, input.value]);
    };
    heading.replaceWith(input);
    input.focus();
    input.select();
  };
  return make("header", {}, heading, span("aside", size), button);
}

// A party's edge meets its step from the side, so that it crosses no other step.
function drawScript({ nodes, edges }, label) {
  const svg = canvasFor(nodes, 3, label);
  svg.classList.add("pattern");
  for (const edge of edges) {
    if (edge.reason === "next") {
      svg.append(drawEdge(edge, nodes));
      continue;
    }
    const [a, b] = [nodes[edge.source], nodes[edge.target]];
    const way = Math.sign(b.x - a.x);
    const [from, to] = [a.x + (way * a.width) / 2, b.x - (way * b.width) / 2];
    const middle = (from + to) / 2;
    const d = `M${from},${a.y} C${middle},${a.y} ${middle - 6 * way},${b.y} ${to},${b.y} m${-6 * way},-3 l${6 * way},3 l${-6 * way},3`;
    svg.append(makeSvg("path", { d, class: "edge" }, tip(edge.title)));
  }
  svg.append(...nodes.map((node) => drawNode(node)));
  return svg;
}

function drawCard(card, texts, rename) {
  const fold = (title, ...parts) => make("details", {}, make("summary", { className: "aside", title: texts.toggleTip }, title), ...parts);
  const line = ({ words, support }) => div("line", make("b", {}, words), span("aside right", support));
  const steps = card.steps.flatMap((step) => [
    line({ ...step, words: step.words + (step.verbs && ` (${step.verbs})`) }),
    ...step.examples.map(({ quote, tags }) => make("blockquote", {}, ...drawQuote(quote, tags, texts))),
  ]);
  const patterns = card.patterns.flatMap((pattern) => [line(pattern), make("code", {}, pattern.code)]);
  return make(
    "article",
    { className: "panel", ariaLabel: card.title },
    drawTitle(card, texts, rename),
    div("shape", drawScript(card.shape, card.title)),
    steps.length ? fold(texts.examples, ...steps) : "",
    patterns.length ? fold(texts.patterns, div("aside", texts.letters), ...patterns) : "",
  );
}

export default function ({ data, parentElement, setTriggerValue }) {
  const root = rootOf(parentElement, data);
  const cards = data.cards.map((card) => drawCard(card, data.texts, (names) => setTriggerValue("name", names)));
  root.replaceChildren(div("aside", data.texts.legend), div("cards", ...cards));
  if (root.page && root.page !== data.page) root.scrollIntoView(); // the page buttons are below the cards
  root.page = data.page;
}
