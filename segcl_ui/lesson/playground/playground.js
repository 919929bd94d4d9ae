function drawCurves({ losses, labels }) {
  const [left, right, top, bottom] = [30, 312, 8, 72];
  const last = losses.total.length - 1;
  const highest = Math.max(0.1, ...Object.values(losses).flat());
  const x = (frame) => left + (frame / last) * (right - left);
  const y = (loss) => bottom - (loss / highest) * (bottom - top);
  const cursor = segment(0, top, 0, bottom, "edge strong");
  const svg = makeSvg("svg", { viewBox: "0 0 320 92", role: "img", "aria-label": labels.curves });
  svg.append(segment(left, bottom, right, bottom, "axis"), cursor);
  svg.append(svgText(left - 5, top, "small end", highest.toFixed(1)), svgText(left - 5, bottom, "small end", "0"));
  svg.append(svgText(left, bottom + 12, "small", "0"), svgText(right, bottom + 12, "small end", String(last)));
  for (const [name, values] of Object.entries(losses)) {
    svg.append(makeSvg("polyline", { class: `stroked ${name}`, points: values.map((loss, frame) => `${x(frame)},${y(loss)}`).join(" ") }));
  }
  return { svg, move: (frame) => cursor.setAttribute("transform", `translate(${x(frame)},0)`) };
}

function drawPlayground(root, data, report) {
  const [{ state }, { labels }] = [root, data];
  const size = data.texts[0].length;
  const last = data.anchors.length - 1;
  const plane = makeSvg("svg", { id: "plane", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": labels.plane });
  const [counter, words, rings, ranges, zones, table] = [span("counter"), div("words"), div("row"), div("row"), div("zones"), make("table", {})];
  const curves = drawCurves(data);

  function show(frame) {
    const { negatives, falseNegatives, shapes } = drawPlane(data, state);
    plane.replaceChildren(...shapes);
    curves.move(frame);
    counter.textContent = labels.counter.replace("{frame}", frame).replace("{last}", last);
    const count = (zone) => String(negatives.filter((negative) => negative.zone === zone).length);
    const key = ([zone, meaning]) => div("", make("i", { className: `key ${ZONES[zone]} ${zone}` }), make("b", {}, count(zone)), ` ${meaning}`);
    zones.replaceChildren(div("aside", labels.negatives.replace("{count}", falseNegatives)), ...Object.entries(labels.zones).map(key));
    const row = (tag, ...cells) => make("tr", {}, ...cells.map((cell) => make(tag, {}, cell)));
    table.replaceChildren(
      row("th", ...labels.heads),
      ...Object.entries(labels.losses).map(([name, title]) =>
        row("td", span(`swatch ${name}`, title), data.nodeLosses[name][frame][state.anchor].toFixed(3), data.losses[name][frame].toFixed(3)),
      ),
    );
    report();
  }
  const player = makePlayer(state, { last, delay: 70, show });

  function choose(change) {
    Object.assign(state, change);
    const option = (name, value, text, title, className = "") =>
      make("button", { className, title, ariaPressed: state[name] === value, onclick: () => choose({ [name]: value }) }, text);
    const word = (text, i) => option("anchor", text * size + i, data.texts[text][i], labels.choose, classes(i < data.skeletonSize && "skeleton"));
    words.replaceChildren(...data.texts.flatMap((own, text) => [make("b", {}, LETTERS[text]), ...own.map((_, i) => word(text, i))]));
    rings.replaceChildren(span("aside", labels.rings), span("switcher", ...KINDS.map((kind) => option("rings", kind, labels.positives[kind], labels.ringHelp[kind]))));
    ranges.replaceChildren(span("aside", labels.range), span("switcher", ...data.ranges.map((range) => option("range", range, `±${range}`, labels.rangeHelp))));
    player.resume();
  }
  // A click event would be lost during playback, because the point is redrawn before the button is released.
  plane.onpointerdown = ({ target }) => {
    const node = target.closest("[data-node]")?.dataset.node;
    if (node) choose({ anchor: +node });
  };

  const keys = { "anchor solid": labels.anchor, "event diamond": labels.positives.event, "structure square": labels.positives.structure, place: labels.moved };
  const legend = div("row legend", ...Object.entries(keys).map(([look, meaning]) => span("", make("i", { className: `key ${look}` }), meaning)));
  root.replaceChildren(
    div("stage", div("row", player.element, counter), div("panel", plane), legend, div("outcome", data.outcome)),
    div("side", ranges, div("", div("aside", labels.texts), words), div("", rings, zones), div("", table, curves.svg)),
  );
  return choose;
}

export default function ({ data, parentElement, setTriggerValue }) {
  const root = rootOf(parentElement, data);
  const viewOf = (source) => JSON.stringify(Object.fromEntries(Object.keys(data.view).map((name) => [name, source[name]])));
  // A view that this picture reported may be out of date already. Any other new view comes from a link or a button.
  const isTried = root.state && root.tries !== data.tries;
  const isNewView = !root.state || isTried || (!data.isReported && viewOf(data.view) !== root.received);
  [root.received, root.tries] = [viewOf(data.view), data.tries];
  if (isTried) root.scrollIntoView({ block: "end", behavior: "smooth" });
  const state = (root.state ??= {});
  if (isNewView) Object.assign(state, data.view, { isPlaying: false, reported: root.received });
  if (state.anchor >= data.anchors[0].length) state.anchor = data.view.anchor;

  function report() {
    clearTimeout(state.reporter);
    if (state.isPlaying || viewOf(state) === state.reported) return;
    reportAtRest(state, () => root.isConnected && setTriggerValue("view", JSON.parse((state.reported = viewOf(state)))));
  }
  // A report comes back as new data. Building the controls again would then end a drag of the slider.
  const isNewDescent = root.identity !== data.identity;
  if (isNewDescent) [root.identity, root.choose] = [data.identity, drawPlayground(root, data, report)];
  if (isNewDescent || isNewView) root.choose({});
}
