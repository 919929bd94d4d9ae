// A click on a row picks its event, and a click on a heading sorts all rows by that column.
export default function ({ data: [data], parentElement, setStateValue }) {
  const frame = parentElement.querySelector(".frame");
  for (const [name, colour] of Object.entries(data.colours)) frame.style.setProperty(`--${name}`, colour);
  frame.style.height = `${data.height}px`;
  const content = JSON.stringify([data.columns, data.rows, data.order]);
  if (frame.content !== content) {
    const [sorted, isFalling] = data.order;
    const headings = data.columns.map(([name, title]) => {
      const button = make("button", { onclick: () => setStateValue("order", [name, name === sorted && !isFalling]) }, title);
      return make("th", name === sorted ? { ariaSort: isFalling ? "descending" : "ascending" } : {}, button);
    });
    const rows = data.rows.map(({ id, quote, tags, cells }) => {
      const row = make("tr", { event: id }, make("td", {}, ...drawQuote(quote, tags, data.titles)), ...cells.map((cell) => make("td", {}, cell)));
      return clickable(row, () => setStateValue("picked", row.ariaSelected === "true" ? null : id));
    });
    linkByArrowKeys(rows);
    frame.replaceChildren(make("table", {}, make("thead", {}, make("tr", {}, ...headings)), make("tbody", {}, ...rows)));
    Object.assign(frame, { content, scrollTop: 0 });
  }
  for (const row of frame.querySelectorAll("tbody tr")) row.ariaSelected = row.event === data.picked;
}
