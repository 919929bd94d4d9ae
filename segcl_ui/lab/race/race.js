const FRAME_TIME = 280; // milliseconds; race.css moves the points for as long
const RETRY_TIME = 4000; // a request for a frame is lost if the page reruns at that moment
const RADIUS = DOTS_RADIUS;

const fixed = (value, decimals) => (+value.toFixed(decimals) || 0).toFixed(decimals).replace("-", "−");

// A line on a fixed scale. `draw` takes the values so far, of `count` in all.
function makeCurve(width, height, count) {
  const line = makeSvg("polyline", { class: "stroked anchor" });
  const svg = makeSvg("svg", { viewBox: `0 0 ${width} ${height}`, "aria-hidden": true }, rectangle(0, 0, width, height, "ground", 3), line);
  function draw(values, low, high) {
    const y = (value) => height - 2 - (height - 4) * Math.min(1, Math.max(0, (value - low) / (high - low)));
    line.setAttribute("points", values.map((value, i) => `${(i / (count - 1)) * width},${y(value)}`).join(" "));
  }
  return { svg, draw };
}

function makeSide(data, number) {
  const [points, plane] = [colouredDots(data, "point"), dotsCanvas("plane", data.texts.points)];
  plane.append(dot(0, 0, RADIUS - 1, "ground"), segment(-RADIUS, 0, RADIUS, 0, "axis"), segment(0, -RADIUS, 0, RADIUS, "axis"));
  plane.append(svgText(RADIUS - 6, 10, "small end", "1"), svgText(6 - RADIUS, 10, "small", "−1"), ...points);

  const loss = { curve: makeCurve(300, 56, data.frames * data.steps), now: make("b", { className: "loss" }), top: svgText(296, 10, "small end haloed") };
  loss.curve.svg.append(loss.top, svgText(4, 46, "small", "0"));
  const rows = data.measures.map(([key, name, title, low, high, decimals, unit]) => {
    const [curve, before, now] = [makeCurve(70, 18, data.frames + 1), make("td", { className: "aside" }), make("td", { className: key })];
    const element = make("tr", { title }, make("th", {}, name), make("td", {}, curve.svg), before, now);
    function show(frames) {
      curve.draw(frames.map((frame) => frame[key]), low, high);
      [before.textContent, now.textContent] = [frames[0], frames.at(-1)].map((frame) => fixed(frame[key], decimals) + unit);
    }
    return { element, show };
  });
  const heads = make("tr", { className: "aside" }, ...["", "", data.texts.before, data.texts.now].map((text) => make("td", {}, text)));
  const table = make("table", {}, heads, ...rows.map((row) => row.element));
  const [copies, note] = [data.copies[number], div("aside note")];
  const graph = copies && makeDotGraph(data, data.texts.graph);
  const figure = (svg, ...caption) => make("figure", {}, svg, make("figcaption", { className: "aside" }, ...caption));
  const numbers = div("numbers", div("curve", note, div("row", span("", data.texts.loss), span("right", loss.now)), loss.curve.svg), table);
  const figures = [...(graph ? [figure(graph.svg, data.texts.graph)] : []), figure(plane, data.texts.points)];
  const element = div(classes("side", graph && "with-graph"), make("b", { className: "name" }, data.names[number]), ...figures, numbers);

  function show(all, frame) {
    const frames = all.slice(0, frame + 1);
    if (graph) {
      graph.show(copies[frame % 2]);
      note.textContent = copies[frame % 2].note;
    }
    frames.at(-1).points.forEach(([x, y], i) => (points[i].style.transform = `translate(${x * RADIUS}px,${-y * RADIUS}px)`));
    const highest = 1.3 * Math.max(0.01, ...all.flatMap((frame) => frame.losses));
    const last = frames.at(-1).losses;
    loss.curve.draw(frames.flatMap((frame) => frame.losses), 0, highest);
    loss.top.textContent = frame ? highest.toPrecision(2) : "";
    loss.now.textContent = frame ? fixed(last.reduce((a, b) => a + b) / last.length, 3) : "–";
    rows.forEach((row) => row.show(frames));
  }
  return { element, show };
}

// Plays the frames that have arrived, and waits for the others.
function makeRace(root, data) {
  const sides = data.sides.map((_, i) => makeSide(data, i));
  const state = { frame: 0, isPlaying: true, frames: data.sides };
  const arrived = () => Math.min(...state.frames.map((frames) => frames.length)) - 1;
  const play = make("button", { className: "primary", onclick: () => go(state.frame === data.frames ? 0 : state.frame, !state.isPlaying) });
  const title = data.texts.slider;
  const slider = make("input", { type: "range", min: 0, max: data.frames, title, ariaLabel: title, oninput: () => go(+slider.value, false) });
  const counter = span("counter");
  root.replaceChildren(div("sides", ...sides.map((side) => side.element)), div("row", span("player", play, slider, counter), div("row legend", ...classLegend(data))));

  function go(frame, isPlaying) {
    state.frame = Math.min(frame, arrived());
    state.isPlaying = isPlaying && state.frame < data.frames;
    play.textContent = state.isPlaying ? data.texts.pause : data.texts.play;
    counter.textContent = data.texts.epoch.replace("{epoch}", state.frame * data.epochsInFrame).replace("{epochs}", data.frames * data.epochsInFrame);
    slider.value = root.dataset.frame = state.frame;
    sides.forEach((side, i) => side.show(state.frames[i], state.frame));
    clearTimeout(root.timer);
    if (state.isPlaying) root.timer = setTimeout(() => root.isConnected && go(state.frame + 1, true), FRAME_TIME);
  }
  go(0, true);
  return Object.assign(state, { arrived });
}

export default function ({ data, parentElement, setTriggerValue }) {
  const root = rootOf(parentElement, data);
  const id = JSON.stringify([data.id, data.texts]);
  if (root.shown !== id) [root.shown, root.race] = [id, makeRace(root, data)];
  root.race.frames = data.sides;

  // The controls may take their new values later than the picture does. They have them once another frame has come.
  if (root.drawing !== data.drawing) [root.drawing, root.atFirst] = [data.drawing, root.race.arrived()];

  function askForMore() {
    clearTimeout(root.retry);
    if (!root.isConnected || root.race.arrived() === data.frames) return;
    setTriggerValue("more", root.race.arrived() > root.atFirst ? data.drawing : "first");
    root.retry = setTimeout(askForMore, RETRY_TIME);
  }
  askForMore();
}
