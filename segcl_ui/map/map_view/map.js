function withCards(trace, cards) {
  if (!trace.customdata) return trace;
  const rows = Array.from(new Int32Array(Uint8Array.from(atob(trace.customdata.bdata), (c) => c.charCodeAt(0)).buffer));
  return { ...trace, customdata: rows, hovertext: rows.map((row) => cards?.[row]) };
}

function themed(figure, cards, element) {
  const { color, borderTopColor: paper, fontFamily: family } = getComputedStyle(element);
  const data = structuredClone(figure.data).map((trace) => withCards(trace, cards));
  for (const part of data.flatMap(({ line, marker }) => [line, marker, marker?.line])) {
    if (part?.color === "gray") part.color = color;
  }
  const translucent = paper.replace("rgb(", "rgba(").replace(")", ", 0.85)");
  const layout = {
    ...structuredClone(figure.layout),
    width: element.clientWidth,
    font: { color, family, size: 13 },
    paper_bgcolor: paper,
    plot_bgcolor: paper,
    dragmode: "lasso",
    hovermode: "closest",
    selectionrevision: Math.random(), // clears Plotly's selection style, because Python draws the selection
    hoverlabel: { align: "left", bgcolor: paper, font: { color, family, size: 13 } },
    modebar: { bgcolor: translucent, color: "#8b909a", activecolor: color },
    annotations: (figure.layout.annotations ?? []).map((name) => ({ ...name, bgcolor: translucent })),
  };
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

export default function ({ data, parentElement, setTriggerValue }) {
  const element = parentElement.querySelector(".text-map");
  const isFlat = data.figure.data[0]?.type !== "scatter3d";
  const config = {
    displaylogo: false,
    locale: "app",
    locales: { app: { dictionary: data.tools } },
    displayModeBar: true,
    scrollZoom: true,
    doubleClick: false,
    showTips: false,
    modeBarButtons: [isFlat ? ["lasso2d", "pan2d", "autoScale2d", "toImage"] : ["resetCameraDefault3d", "toImage"]],
    toImageButtonOptions: { filename: "map", scale: 3 },
  };

  element.pick = (points) => {
    const rows = points.map((point) => point.customdata).filter(Number.isInteger);
    setTriggerValue("picked", { rows });
  };
  element.draw = async () => {
    const Plotly = await loadPlotly(data.library);
    if (!element.clientWidth) return;
    await Plotly.react(element, { ...themed(data.figure, window.mapCards?.[data.cards], element), config });
    if (element.watcher) return;
    element.on("plotly_click", ({ points }) => element.pick(points.slice(0, 1)));
    element.on("plotly_selected", (lasso) => lasso?.lassoPoints && element.pick(lasso.points));
    element.on("plotly_doubleclick", () => element.pick([]));
    element.on("plotly_deselect", () => element.pick([]));
    element.on("plotly_hover", () => element.classList.add("pointing"));
    element.on("plotly_unhover", () => element.classList.remove("pointing"));
    element.on("plotly_afterplot", () => separateNames(element));
    element.ontransitionend = ({ target }) => target === element && element.draw();
    element.watcher = new ResizeObserver(() => element.clientWidth !== element.layout.width && element.draw());
    element.watcher.observe(element);
    separateNames(element);
  };
  element.draw();

  return () => {
    element.watcher?.disconnect();
    element.watcher = undefined;
    window.Plotly?.purge(element); // frees the WebGL context; a browser allows only a few
  };
}
