// The script that the article follows, as a row of steps. A click on a step that the article holds calls `toggle`.
function drawScript(container, { script, texts }, toggle) {
  if (!script) {
    container.replaceChildren(make("span", { className: "aside" }, texts.noScript));
    return [];
  }
  const chip = ({ label, tip, selection }, className) =>
    make(selection ? "button" : "span", { className, title: tip, selection, onclick: () => selection && toggle(selection) }, label);
  const title = chip(script, "title");
  const steps = script.steps.map((step) => chip(step, step.selection ? "step held" : "step"));
  const unusual = script.unusual.map((event) => chip(event, "step unusual"));
  container.replaceChildren(
    title,
    make("span", { className: "steps" }, ...steps.flatMap((step, i) => [i ? make("span", { className: "aside" }, "→") : "", step])),
    unusual.length ? make("span", { className: "steps" }, make("span", { className: "aside" }, texts.unusual), ...unusual) : "",
  );
  return [title, ...steps, ...unusual].filter((each) => each.selection);
}
