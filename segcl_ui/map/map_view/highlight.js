// The selection on a map. Plotly is slow to redraw 20,000 points, so on a WebGL map it is painted on a canvas above them.
const CIRCLE = "M1,0A1,1 0 1,1 -1,0A1,1 0 1,1 1,0Z";
const SYMBOLS = {
  circle: CIRCLE,
  "circle-open": CIRCLE,
  square: "M1,1H-1V-1H1Z",
  diamond: "M1.3,0L0,1.3L-1.3,0L0,-1.3Z",
  cross: "M1.2,.4H.4V1.2H-.4V.4H-1.2V-.4H-.4V-1.2H.4V-.4H1.2Z",
  x: "M0,.57L.57,1.13L1.13,.57L.57,0L1.13,-.57L.57,-1.13L0,-.57L-.57,-1.13L-1.13,-.57L-.57,0L-1.13,.57L-.57,1.13Z",
  star: "M0,-1.4L.31,-.43H1.33L.51,.17L.82,1.13L0,.53L-.82,1.13L-.51,.17L-1.33,-.43H-.31Z",
};

// The texts of a trace that pass `test`, as a trace.
function someTexts(trace, test, opacity) {
  const kept = trace.customdata.flatMap((row, i) => (test(row) ? [i] : []));
  const part = { ...trace, marker: { ...trace.marker, opacity } };
  for (const column of ["x", "y", "z", "customdata", "hovertext"]) {
    if (trace[column]) part[column] = kept.map((i) => trace[column][i]);
  }
  return part;
}

function strongTraces(traces, highlight, opacity) {
  const rows = new Set(highlight.rows);
  const strong = traces.filter((trace) => trace.customdata).map((trace) => someTexts(trace, (row) => rows.has(row), opacity.strong));
  return [...strong.filter((trace) => trace.x.length), ...highlight.marks.map((mark) => ({ ...mark }))];
}

// The whole map with its selection, for Plotly to draw.
function highlightedTraces(traces, highlight, opacity) {
  if (!highlight) return traces;
  const rows = new Set(highlight.rows);
  const isCrowded = traces.flatMap((trace) => trace.customdata ?? []).length > 5000; // many faint points add up
  const faintly = isCrowded ? opacity.faint / 5 : opacity.faint;
  const faint = traces.map((trace) => (trace.customdata ? someTexts(trace, (row) => !rows.has(row), faintly) : trace));
  return [...faint, ...strongTraces(traces, highlight, opacity)];
}

function paintHighlight(element, highlight, opacity) {
  const layer = element.querySelector(".gl-container");
  const canvas = layer.querySelector(".highlight") ?? layer.appendChild(Object.assign(document.createElement("canvas"), { className: "highlight" }));
  element.classList.toggle("dimmed", Boolean(highlight));
  if (!highlight) return;
  const { xaxis, yaxis } = element._fullLayout;
  const [width, height] = [xaxis._length, yaxis._length];
  Object.assign(canvas.style, { left: `${xaxis._offset}px`, top: `${yaxis._offset}px`, width: `${width}px`, height: `${height}px` });
  Object.assign(canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
  const share = (value, { range: [from, to] }) => ((value - from) / (to - from)) * devicePixelRatio;
  const pen = canvas.getContext("2d", { willReadFrequently: true }); // on the CPU, which is quicker with many small shapes
  const shown = element.data.filter((trace) => trace.visible !== "legendonly");
  for (const { x, y, marker, line, mode, opacity: lineOpacity } of strongTraces(shown, highlight, opacity)) {
    const places = x.map((value, i) => value === null ? null : [width * share(value, xaxis), canvas.height - height * share(y[i], yaxis)]);
    if (mode === "lines") {
      pen.resetTransform();
      Object.assign(pen, { globalAlpha: lineOpacity, strokeStyle: line.color, lineWidth: line.width * devicePixelRatio });
      pen.stroke(new Path2D(places.map((place, i) => (place ? `${places[i - 1] ? "L" : "M"}${place}` : "")).join("")));
      continue;
    }
    const [symbol, radius] = [new Path2D(SYMBOLS[marker.symbol]), (marker.size / 2) * devicePixelRatio];
    const lineWidth = ((marker.line?.width ?? 1) * devicePixelRatio) / radius;
    Object.assign(pen, { globalAlpha: marker.opacity ?? 1, fillStyle: marker.color, strokeStyle: marker.color, lineWidth });
    for (const place of places) {
      pen.setTransform(radius, 0, 0, radius, ...place);
      marker.symbol.endsWith("-open") ? pen.stroke(symbol) : pen.fill(symbol);
    }
  }
}
