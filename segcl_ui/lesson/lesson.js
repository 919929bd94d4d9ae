const FIGURES = { row: drawRow, vectors: drawVectors, shuffle: drawShuffle, margins: drawMargins, note: ({ text }) => [div("note", text)] };

function drawLegend({ graph, kinds, legend }) {
  const used = Object.entries(kinds).filter(([kind]) => graph.nodes.some((node) => node.kind === kind));
  const keys = Object.entries(legend).map(([look, meaning]) => span("", look ? make("i", { className: `key ${look}` }) : "", meaning));
  return [...used.map(([kind, name]) => span(`chip ${kind}`, name)), ...keys];
}

export default function ({ data, parentElement, setTriggerValue }) {
  const root = rootOf(parentElement, data);
  const change = (values) => setTriggerValue("change", values);
  const pick = (node) => change({ node });
  const scrolled = [...root.querySelectorAll(".panel")].map((panel) => [panel.scrollLeft, panel.scrollTop]);
  const isSame = root.dataset.step === String(data.step) && root.article === data.article;
  const hadFocus = parentElement.activeElement?.dataset.node;
  const focusedControl = [...root.querySelectorAll("button, input, .log > div")].indexOf(parentElement.activeElement);
  clearTimeout(root.state?.timer);
  if (!isSame) clearTimeout(root.state?.reporter);
  if (!isSame) root.state = {};
  root.article = data.article;
  root.dataset.step = data.step;
  root.dataset.picked = data.node;

  const { kind } = data.figure;
  if (kind === "events") {
    root.replaceChildren(...drawEvents(data.figure, data, pick));
  } else if (kind === "triplet") {
    root.replaceChildren(div("panel figure", ...drawTriplet(data.figure)));
  } else {
    const [stage, figure] = [div("panel stage"), div("panel figure")];
    const [isMatrix, [[graphName], [matrixName]]] = [data.view === "matrix", data.views];
    const highlight = (parts) => stage.replaceChildren((isMatrix ? drawMatrix : drawGraph)(data, highlightOf(parts), pick));
    const views = switcher(Object.fromEntries(data.views), isMatrix ? matrixName : graphName, (name) => change({ view: name === matrixName ? "matrix" : "graph" }));
    root.replaceChildren(div("top", div("row legend", ...drawLegend(data)), views), stage, ...(kind ? [figure] : []));
    highlight(data.highlight);
    if (kind === "search") figure.append(...drawSearch(data.figure, root.state, highlight, data.position, change));
    else if (kind) figure.append(...FIGURES[kind](data.figure, data, pick));
  }
  if (isSame) root.querySelectorAll(".panel").forEach((panel, i) => panel.scrollTo(...(scrolled[i] ?? [0, 0])));
  const [stage, picked] = [root.querySelector(".stage"), root.querySelector('.stage [aria-pressed="true"]')];
  if (picked) {
    const [frame, node] = [stage, picked].map((element) => element.getBoundingClientRect());
    if (node.top < frame.top || node.bottom > frame.bottom) stage.scrollTop += node.top - (frame.top + frame.bottom) / 2;
  }
  if (hadFocus) root.querySelector(`[data-node="${hadFocus}"]`)?.focus({ preventScroll: true });
  if (isSame) root.querySelectorAll("button, input, .log > div")[focusedControl]?.focus({ preventScroll: true });
}
