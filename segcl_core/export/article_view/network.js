const FONT_SIZE = 14;
const SMALLEST_SCALE = 12 / FONT_SIZE; // only the visitor zooms out further, so labels open at 12 pixels or more
const MARGIN = 8; // pixels between the nodes and the frame
const DASHES = { similar: [6, 5], "same sentence": [1.5, 4] };

// The server lays nodes out with estimated widths. A wider font, as in graph.html, needs them further apart.
function stretchNeeded(boxes) {
  let stretch = 1;
  boxes.forEach((a, i) => {
    const level = boxes.slice(0, i).filter((b) => Math.abs(a.y - b.y) < a.height);
    stretch = Math.max(stretch, ...level.map((b) => (a.width + b.width + 2) / 2 / Math.abs(a.x - b.x)));
  });
  return Math.min(stretch, 1.5);
}

const ROUNDNESS = 0.6; // of the arrows between rows
const overlaps = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

// The free place nearest the middle of an arrow for its label, or nothing. `taken` has the boxes to keep clear of.
function labelBox(from, to, { width, height }, isCurved, taken) {
  const boxes = [0, 1, -1, 2, -2, 3, -3, 4, -4, 5, -5, 6, -6].map((step) => {
    const t = 0.5 + 0.05 * step;
    const down = isCurved ? t * t * (3 - 2 * t) : t;
    const across = isCurved ? down + 3 * ROUNDNESS * t * (1 - t) * (1 - 2 * t) : t;
    const [x, y] = [from.x + across * (to.x - from.x), from.y + down * (to.y - from.y)];
    return { x, y, left: x - width / 2, right: x + width / 2, top: y - height / 2, bottom: y + height / 2 };
  });
  return boxes.find((box) => !taken.some((other) => overlaps(box, other)));
}

// A vis-network canvas that lasts as long as the page, so that new data keeps the zoom.
// `onPick` gets `{ node }`, `{ edge }` or nothing.
function createGraph(container, colours, onPick) {
  const sets = { nodes: new vis.DataSet(), edges: new vis.DataSet() };
  const network = (container.network = new vis.Network(container, sets, {
    physics: false,
    layout: { improvedLayout: false },
    nodes: { margin: { top: 4, bottom: 4, left: 6, right: 6 }, chosen: false, shapeProperties: { borderRadius: 4 } },
    edges: { chosen: false, arrowStrikethrough: false },
    interaction: { hover: true, tooltipDelay: 120, selectConnectedEdges: false },
  }));
  container.firstChild.tabIndex = -1; // the container itself is the stop for the Tab key
  let [nodes, edges, rows, layout] = [[], [], null, ""];
  let [lit, picked, ringed] = [new Set(), undefined, []];
  let isMoved = false; // whether the visitor has zoomed or dragged since the last fit

  function paint() {
    const theme = getComputedStyle(container);
    const [ink, paper] = [theme.color, theme.getPropertyValue("--st-background-color").trim()];
    const mix = (colour, share) => `color-mix(in srgb, ${colour} ${share}%, ${paper})`;
    sets.nodes.update(
      nodes.map(({ id, kind, inSkeleton }) => {
        const strength = lit.size && !lit.has(id) ? 0.25 : 1;
        const background = mix(colours[kind], (inSkeleton ? 100 : 11) * strength);
        const isRinged = ringed.includes(id);
        const border = id === picked ? ink : mix(colours[isRinged ? "script" : kind], (inSkeleton || isRinged ? 100 : 45) * strength);
        const font = { color: inSkeleton && strength === 1 ? "#fff" : mix(ink, strength < 1 ? 55 : 90), size: FONT_SIZE, face: theme.fontFamily };
        return { id, font, color: { background, border }, borderWidth: isRinged ? 4 : id === picked ? 2.5 : 1, isRinged, isLit: lit.has(id) };
      }),
    );
    sets.edges.update(
      edges.map(({ id, from, to, label, reason, inSkeleton }) => {
        const strength = !lit.size ? 1 : lit.has(from) && lit.has(to) ? 2 : 0.25;
        const opacity = Math.min(1, strength * (inSkeleton ? 0.7 : reason in DASHES ? 0.22 : 0.4));
        const arrows = { to: { enabled: reason === "subject" || reason === "object", scaleFactor: 0.5 } };
        const inRows = reason === "similar" ? { type: "curvedCW", roundness: 0.3 } : { type: "cubicBezier", forceDirection: "horizontal", roundness: ROUNDNESS };
        const color = { color: ink, inherit: false, opacity };
        const words = { label, colour: mix(ink, strength < 1 ? 35 : 80), face: theme.fontFamily, paper, rank: strength + inSkeleton / 2 };
        return { id, arrows, color, words, width: inSkeleton ? 1.6 : 1, dashes: DASHES[reason] ?? false, smooth: { ...inRows, enabled: Boolean(rows) } };
      }),
    );
  }

  function boxOf(id) {
    const [{ x, y }, { width, height }] = [network.getPosition(id), network.body.nodes[id].shape];
    return { left: x - width / 2, right: x + width / 2, top: y - height / 2, bottom: y + height / 2, width, height };
  }

  // vis-network would put every label at the middle of its arrow, where arrows cross. Lit arrows choose first.
  function drawLabels(context) {
    const taken = Object.keys(network.getPositions()).map(boxOf);
    const labelled = sets.edges.get().filter((edge) => edge.words?.label).map((edge) => ({ ...edge, ...edge.words }));
    container.labels = [];
    for (const { from, to, label, colour, face, paper } of labelled.sort((a, b) => b.rank - a.rank)) {
      Object.assign(context, { font: `${FONT_SIZE - 1}px ${face}`, textAlign: "center", textBaseline: "middle" });
      const size = { width: context.measureText(label).width, height: FONT_SIZE - 1 };
      const box = labelBox(network.getPosition(from), network.getPosition(to), size, Boolean(rows), taken);
      if (!box) continue;
      taken.push(box);
      container.labels.push({ label, ...box });
      Object.assign(context, { fillStyle: colour, strokeStyle: paper, lineWidth: 4, lineJoin: "round" });
      context.strokeText(label, box.x, box.y);
      context.fillText(label, box.x, box.y);
    }
  }

  function boundsOf(ids) {
    const boxes = ids.map(boxOf);
    const [left, top] = ["left", "top"].map((side) => Math.min(...boxes.map((box) => box[side])));
    const [right, bottom] = ["right", "bottom"].map((side) => Math.max(...boxes.map((box) => box[side])));
    return { left, top, right, bottom, width: right - left, height: bottom - top };
  }

  const room = () => ({ width: container.clientWidth - 2 * MARGIN, height: container.clientHeight - 2 * MARGIN });

  // The fit() of vis-network leaves wide margins and has no smallest scale.
  function fit(smallest = 0) {
    if (!nodes.length) return;
    const [box, { width, height }] = [boundsOf(nodes.map((node) => node.id)), room()];
    const scale = Math.max(smallest, Math.min(width / box.width, height / box.height, rows ? 1 : 1.2));
    const y = rows ? box.top + Math.min(box.height, height / scale) / 2 : box.top + box.height / 2;
    network.moveTo({ position: { x: box.left + box.width / 2, y }, scale });
    container.classList.toggle("cropped", box.width * scale > width + 2 * MARGIN || box.height * scale > height + 2 * MARGIN);
    isMoved = false;
  }

  // Rows wrap their labels to the frame's width, and the frame grows to their height.
  function arrange(keepsZoom = false) {
    const camera = { position: network.getViewPosition(), scale: network.getScale() };
    const frame = container.parentElement;
    frame.style.height = "";
    if (rows && nodes.length) {
      const groups = groupRows(rows);
      const width = room().width / (room().width < 500 ? SMALLEST_SCALE : 1);
      const widest = [0.28, 0.27, 0.33].map((share) => ({ maximum: share * (width - 30) - 6 }));
      sets.nodes.update(columnsOf(groups).flatMap((ids, column) => ids.map((id) => ({ id, widthConstraint: widest[column] }))));
      network.redraw();
      const { places, needed } = placeRows(groups, boxOf, width, room().height);
      sets.nodes.update(places);
      frame.style.height = `${Math.ceil(needed * SMALLEST_SCALE) + 2 * MARGIN + 2}px`;
    } else {
      network.redraw();
      const stretch = stretchNeeded(nodes.map((node) => ({ ...boxOf(node.id), x: node.x, y: node.y })));
      sets.nodes.update(nodes.map(({ id, x, y }) => ({ id, x: x * stretch, y })));
    }
    network.setSize("100%", "100%");
    network.redraw();
    if (keepsZoom && isMoved) return network.moveTo(camera);
    fit(SMALLEST_SCALE);
    reveal();
  }

  // Moves the lit nodes into view if any is outside. If they do not all fit, the picked node is shown.
  function reveal() {
    const ids = nodes.map((node) => node.id).filter((id) => lit.has(id));
    if (!ids.length) return;
    const [scale, centre, { width, height }] = [network.getScale(), network.getViewPosition(), room()];
    const all = boundsOf(ids);
    const box = all.width * scale <= width && all.height * scale <= height ? all : boxOf(ids.includes(picked) ? picked : ids[0]);
    const along = (now, low, high, size) => Math.min(Math.max(now, high - size / 2), low + size / 2);
    const position = { x: along(centre.x, box.left, box.right, width / scale), y: along(centre.y, box.top, box.bottom, height / scale) };
    network.moveTo({ position, scale });
  }

  // The wheel scrolls the page, and zooms only with Ctrl or a pinch.
  container.addEventListener("wheel", (event) => event.ctrlKey || event.metaKey || event.stopPropagation(), { capture: true, passive: true });
  network.on("click", ({ nodes: [node], edges: [edge] }) => onPick(node !== undefined ? { node } : edge && { edge }));
  network.on("afterDrawing", drawLabels);
  for (const name of ["zoom", "dragEnd"]) network.on(name, () => (isMoved = true));
  container.onkeydown = (event) => {
    const step = ARROW_STEPS[event.key];
    if (!step || !nodes.length) return;
    event.preventDefault();
    const position = nodes.findIndex((node) => node.id === picked);
    onPick({ node: nodes.at((position < 0 && step < 0 ? -1 : position + step) % nodes.length).id });
  };
  let width = container.clientWidth;
  const observer = new ResizeObserver(() => width !== container.clientWidth && (width = container.clientWidth) && requestAnimationFrame(() => arrange()));
  observer.observe(container);
  document.fonts.ready.then(() => arrange());

  return {
    fit: () => fit(),
    paint,
    zoom(factor) {
      network.moveTo({ scale: network.getScale() * factor });
      isMoved = true;
    },
    // With `rows`, the events are laid out by `placeRows`. Without, each node comes with its place.
    show(view) {
      ({ nodes, edges, rows, lit, picked, ringed } = view);
      const previous = layout;
      layout = JSON.stringify([rows, nodes.map(({ id, label, x, y }) => [id, label, x, y])]);
      sets.edges.clear();
      if (layout !== previous) {
        sets.nodes.clear();
        sets.nodes.add(nodes);
      }
      // A label that finds no free place is still in the tooltip.
      sets.edges.add(edges.map(({ label, title, ...edge }) => ({ ...edge, title: label ? `${label} · ${title}` : title })));
      paint();
      if (layout !== previous) arrange(view.cause === "settings" || view.cause === "selection");
      if (view.cause === "selection") reveal();
    },
    destroy() {
      observer.disconnect();
      nodes = [];
      network.destroy();
    },
  };
}
