const DOTS_RADIUS = 130; // pixels for a length of 1

const dotSize = (count) => Math.min(5, Math.max(1.3, 40 / Math.sqrt(count)) + 0.4);

function dotsCanvas(className, label) {
  const box = `${-DOTS_RADIUS} ${-DOTS_RADIUS} ${2 * DOTS_RADIUS} ${2 * DOTS_RADIUS}`;
  return makeSvg("svg", { class: className, viewBox: box, role: "img", "aria-label": label });
}

function colouredDots({ colours, titles }, className) {
  return colours.map((fill, i) => makeSvg("circle", { r: dotSize(colours.length), fill, class: className }, tip(titles[i])));
}

const classLegend = ({ classes }) => classes.map(([name, colour]) => span("class", make("i", { style: `background: ${colour}` }), name));

// An ordinary graph. `show` marks a copy's damage on it, and draws the `rings`: a class name for each list of nodes.
function makeDotGraph(data, label) {
  const places = data.places.map((place) => place.map((value) => +(value * (DOTS_RADIUS - 6)).toFixed(1)));
  const [kept, cut, marks] = [makeSvg("path", { class: "links" }), makeSvg("path", { class: "links cut" }), makeSvg("g", {})];
  const nodes = colouredDots(data, "vertex");
  nodes.forEach((node, i) => node.setAttribute("transform", `translate(${places[i]})`));
  const svg = dotsCanvas("dot-graph", label);
  svg.style.setProperty("--thickness", Math.min(1, Math.max(0.2, 16 / Math.sqrt(data.links.length))));
  svg.append(kept, cut, ...nodes, marks);

  function show({ dropped }, rings = []) {
    const [lostNodes, lostEdges] = [new Set(dropped.nodes), new Set(dropped.edges)];
    const path = (isLost) => data.links.filter((_, i) => lostEdges.has(i) === isLost).map(([a, b]) => `M${places[a]}L${places[b]}`).join("");
    kept.setAttribute("d", path(false));
    cut.setAttribute("d", path(true));
    nodes.forEach((node, i) => node.classList.toggle("cut", lostNodes.has(i)));
    const ring = (i, className, members) => dot(...places[i], dotSize(nodes.length) + (members.length > 1 ? 1.6 : 3), `halo ${className}`);
    marks.replaceChildren(...rings.flatMap(([className, members]) => members.map((i) => ring(i, classes(className, members.length === 1 && "single"), members))));
  }
  return { svg, show };
}
