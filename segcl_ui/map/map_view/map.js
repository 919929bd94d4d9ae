const ARRAYS = { f4: Float32Array, f8: Float64Array, i1: Int8Array, i2: Int16Array, i4: Int32Array };

function numbers(column) {
  if (!column?.bdata) return column;
  return Array.from(new ARRAYS[column.dtype](Uint8Array.from(atob(column.bdata), (c) => c.charCodeAt(0)).buffer));
}

function withCards(trace, cards) {
  if (!trace.customdata) return trace;
  const [x, y, z, rows] = [trace.x, trace.y, trace.z, trace.customdata].map(numbers);
  return { ...trace, x, y, z, customdata: rows, hovertext: rows.map((row) => cards?.[row]) };
}

function inked(highlight, element) {
  for (const part of highlight?.marks.flatMap(({ line, marker }) => [line, marker, marker?.line]) ?? []) {
    if (part?.color === "gray") part.color = getComputedStyle(element).color;
  }
  return highlight;
}

function themed(figure, cards, element) {
  const { color, borderTopColor: paper, fontFamily: family } = getComputedStyle(element);
  const data = structuredClone(figure.data).map((trace) => withCards(trace, cards));
  const translucent = paper.replace("rgb(", "rgba(").replace(")", ", 0.85)");
  const layout = {
    ...structuredClone(figure.layout),
    width: element.clientWidth,
    font: { color, family, size: 13 },
    paper_bgcolor: paper,
    plot_bgcolor: paper,
    dragmode: "lasso",
    hovermode: "closest",
    selectionrevision: Math.random(), // clears Plotly's selection style, because the map has its own
    hoverlabel: { align: "left", bgcolor: paper, font: { color, family, size: 13 } },
    modebar: { bgcolor: translucent, color: "#8b909a", activecolor: color },
    annotations: (figure.layout.annotations ?? []).map((name) => ({ ...name, bgcolor: translucent })),
  };
  for (const axis of ["xaxis", "yaxis"]) { // `uirevision` forgets a zoom that was made with the wheel
    const shown = element.layout?.uirevision === layout.uirevision && element.layout[axis];
    if (shown?.autorange === false) layout[axis].range = [...shown.range];
  }
  layout.scene.dragmode = "turntable";
  if (data[0]?.type === "scatter3d") delete layout.dragmode;
  return { data, layout };
}

// Moves each name to the nearest free place above or below, inside the picture.
function separateNames(element) {
  const frame = element.querySelector(".nsewdrag")?.getBoundingClientRect();
  const taken = [];
  for (const name of element.querySelectorAll(".annotation")) {
    name.removeAttribute("transform");
    const box = name.getBoundingClientRect();
    const dx = Math.max(0, frame.left - box.left) + Math.min(0, frame.right - box.right);
    const isFree = (dy) =>
      box.top + dy >= frame.top && box.bottom + dy <= frame.bottom &&
      taken.every((o) => box.right + dx < o.left || box.left + dx > o.right || box.bottom + dy < o.top || box.top + dy > o.bottom);
    const dy = Array.from({ length: 60 }, (_, i) => (i % 2 ? 3 : -3) * i).find(isFree) ?? 0;
    name.setAttribute("transform", `translate(${dx},${dy})`);
    taken.push(name.getBoundingClientRect());
  }
}

function plotlyConfig(tools, isFlat, download) {
  const camera = { name: "toImage", title: tools.download, icon: window.Plotly.Icons.camera, click: download };
  return {
    displaylogo: false,
    locale: "app",
    locales: { app: { dictionary: tools } },
    displayModeBar: true,
    scrollZoom: true,
    doubleClick: false,
    showTips: false,
    modeBarButtons: [isFlat ? ["lasso2d", "pan2d", "autoScale2d", camera] : ["resetCameraDefault3d", camera]],
  };
}

// Streamlit calls this again whenever the data changes, so the handlers call only what is kept on `element`.
export default function ({ data, parentElement, setTriggerValue }) {
  const element = parentElement.querySelector(".text-map");
  const highlight = () => inked(JSON.parse(data.highlight), element);
  const isPainted = (traces) => traces.some((trace) => trace.type === "scattergl");

  element.pick = (points) => {
    const rows = points.map((point) => point.customdata).filter(Number.isInteger);
    setTriggerValue("picked", { rows });
  };
  element.paint = () => {
    if (isPainted(element.data)) paintHighlight(element, highlight(), data.opacity);
    else element.classList.remove("dimmed");
  };
  element.download = () => {
    const { clientWidth: width, data: traces, layout } = element;
    const asGl = (trace) => (trace.type === "scatter" ? { ...trace, type: "scattergl" } : trace); // WebGL covers all else
    const figure = isPainted(traces) ? { data: highlightedTraces(traces, highlight(), data.opacity).map(asGl), layout } : element;
    window.Plotly.downloadImage(figure, { filename: "map", width, height: layout.height, scale: 3 });
  };
  element.update = async (isStale = false) => {
    await loadScript(data.library);
    const [picture, cards] = [window.mapParts?.[data.place], window.mapParts?.[data.cards]];
    if (!element.clientWidth || picture?.name !== data.picture) return;
    const figure = { ...picture.value, layout: { ...picture.value.layout, ...data.layout } };
    const drawn = JSON.stringify([picture.name, cards?.name, data.layout, isPainted(figure.data) || data.highlight]);
    if (isStale || drawn !== element.drawn) {
      element.drawn = drawn;
      const { data: traces, layout } = themed(figure, cards?.value, element);
      const config = plotlyConfig(data.tools, traces[0]?.type !== "scatter3d", () => element.download());
      const shown = isPainted(traces) ? traces : highlightedTraces(traces, highlight(), data.opacity);
      await Plotly.react(element, { data: shown, layout, config });
    }
    element.paint();
    element.dataset.highlighted = JSON.parse(data.highlight)?.rows.length ?? "";
    if (!element.watcher) listen(element);
  };
  element.update();

  return () => {
    element.watcher?.disconnect();
    element.watcher = element.drawn = undefined;
    window.Plotly?.purge(element); // frees the WebGL context; a browser allows only a few
  };
}

function listen(element) {
  element.on("plotly_click", ({ points }) => element.pick(points.slice(0, 1)));
  element.on("plotly_selected", (lasso) => {
    if (!lasso?.lassoPoints) return;
    element.pick(lasso.points);
    setTimeout(() => element.update(true), 50); // removes the lasso, while the server works
  });
  element.on("plotly_doubleclick", () => element.pick([]));
  element.on("plotly_deselect", () => element.pick([]));
  element.on("plotly_hover", () => element.classList.add("pointing"));
  element.on("plotly_unhover", () => element.classList.remove("pointing"));
  element.on("plotly_relayouting", () => element.paint());
  element.on("plotly_afterplot", () => {
    element.paint();
    separateNames(element);
  });
  element.ontransitionend = ({ target }) => target === element && element.update(true);
  element.watcher = new ResizeObserver(() => element.clientWidth !== element.layout.width && element.update(true));
  element.watcher.observe(element);
  separateNames(element);
}
