function themed({ data, layout }, element) {
  const { color, fontFamily: family } = getComputedStyle(element);
  const themedLayout = { ...structuredClone(layout), width: element.clientWidth, font: { color, family, size: 12 } };
  for (const name of Object.keys(layout).filter((key) => /^[xy]axis/.test(key))) {
    Object.assign(themedLayout[name], { gridcolor: "#8884", showgrid: name[0] === "y", zeroline: false, automargin: true });
  }
  return { data, layout: { ...themedLayout, paper_bgcolor: "#0000", plot_bgcolor: "#0000" } };
}

export default function ({ data, parentElement }) {
  const element = parentElement.querySelector(".live-chart");
  loadScript(data.library).then(() =>
    Plotly.react(element, { ...themed(data.figure, element), config: { displayModeBar: false } }),
  );
}
