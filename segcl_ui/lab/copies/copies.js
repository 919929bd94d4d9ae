const RING_COLOURS = { anchor: "anchor", heard: "anchor dashed", same: "event", skeleton: "event", neighbours: "structure" };

// An edge that does not join adjacent columns bends, so that it does not seem to pass through other nodes.
function drawLink(edge, nodes, isKept) {
  const path = drawEdge(edge, nodes, isKept ? "strong" : "dropped");
  const [a, b] = [nodes[edge.source], nodes[edge.target]];
  const [gap, top] = [Math.abs(a.column - b.column), -BOX_HEIGHT / 2];
  if (gap === 0) path.setAttribute("d", `M${a.x - a.width / 2},${a.y} Q${a.x - Math.max(a.width, b.width) / 2 - 24},${(a.y + b.y) / 2} ${b.x - b.width / 2},${b.y}`);
  if (gap > 1) path.setAttribute("d", `M${a.x},${a.y + top} Q${(a.x + b.x) / 2},${Math.min(a.y, b.y) + top - 14} ${b.x},${b.y + top}`);
  return path;
}

// `rings` maps each kind of ring to its nodes. A node's second ring lies outside its first.
function drawSentence(data, { dropped }, title, rings, choose) {
  const svg = canvasFor(data.nodes, 8, title);
  svg.append(...data.edges.map((edge, i) => drawLink(edge, data.nodes, !dropped.edges.includes(i))));
  data.nodes.forEach((node, i) => {
    const shape = drawNode(node, dropped.nodes.includes(i) && "dropped");
    Object.keys(rings).filter((kind) => rings[kind].includes(i)).forEach((kind, n) => {
      const gap = 2.5 + 2.5 * n;
      shape.append(rectangle(-node.width / 2 - gap, -BOX_HEIGHT / 2 - gap, node.width + 2 * gap, BOX_HEIGHT + 2 * gap, `stroked ring is-${kind} ${RING_COLOURS[kind]}`, 6));
    });
    svg.append(clickable(shape, () => choose(i)));
  });
  return div("scrolled", svg);
}

function drawGraph(data, copy, title, rings) {
  const graph = makeDotGraph(data, title);
  graph.show(copy, Object.entries(rings).map(([kind, nodes]) => [RING_COLOURS[kind], nodes]).reverse());
  return graph.svg;
}

function drawCopy(data, copy, title, rings, choose) {
  const picture = (data.places ? drawGraph : drawSentence)(data, copy, title, rings, choose);
  const cells = () => Array.from({ length: copy.inputs }, (_, i) => make("i", { className: copy.dropped.inputs.includes(i) ? "masked" : "" }));
  const hasStrip = copy.dropped.inputs.length && !data.places;
  const strip = hasStrip ? make("span", { className: "row aside right", title: data.texts.inputs }, data.texts.features, span("inputs", ...cells())) : "";
  const heading = div("row", make("b", {}, title), span("lost", copy.lost));
  return div("copy", heading, picture, div("row", span("aside", copy.note), strip));
}

function drawSide(data, side, chosen, choose) {
  const [first, second] = side.copies;
  const anchors = (side.ofTexts ? data.nodes.map((_, i) => i) : [chosen]).filter((i) => !first.dropped.nodes.includes(i));
  const heard = side.ofTexts ? [] : side.heard[chosen].filter((i) => i !== chosen);
  const positives = Object.fromEntries(Object.entries(side.positives).map(([kind, ofNodes]) => [kind, anchors.length ? ofNodes[chosen] : []]));
  const rings = Object.entries({ anchor: anchors, heard, ...positives }).filter(([, nodes]) => nodes.length);
  const legend = rings.map(([kind]) => span("key", make("i", { className: RING_COLOURS[kind] }), data.legend[kind]));
  const isDamaged = side.copies.some(({ dropped }) => dropped.nodes.length || dropped.edges.length);
  if (isDamaged) legend.push(span("key", make("i", { className: "negative dashed" }), data.texts.dropped));
  const hasPair = Object.values(positives).some((nodes) => nodes.length);
  return div(
    classes("side", data.places && "of-graph"),
    make("b", { className: "name" }, side.name),
    drawCopy(data, first, data.texts.first, { anchor: anchors, heard }, choose),
    drawCopy(data, second, data.texts.second, positives, choose),
    div("row aside keys", ...legend, span("right", side.ofTexts ? "" : hasPair ? data.texts.hint : data.texts.noPair)),
  );
}

export default function ({ data, parentElement }) {
  const root = rootOf(parentElement, data);
  const sentence = JSON.stringify(data.nodes);
  function choose(node) {
    const shapes = () => [...root.querySelectorAll(".node")];
    const focused = shapes().indexOf(root.getRootNode().activeElement);
    root.chosen = node;
    root.replaceChildren(...data.sides.map((side) => drawSide(data, side, node, choose)));
    root.querySelectorAll(".copy").forEach((copy) => linkByArrowKeys([...copy.querySelectorAll(".node")]));
    shapes()[focused]?.focus();
  }
  choose(sentence && root.sentence === sentence ? root.chosen : data.first);
  root.sentence = sentence;
}
