// Streamlit calls this again whenever the data changes. `root.state` keeps the step, the selection and the graph.
export default function ({ data: [data], parentElement, setStateValue }) {
  const root = parentElement.querySelector(".explorer");
  const part = (id) => root.querySelector(`#${id}`);
  for (const [name, colour] of Object.entries(data.colours)) root.style.setProperty(`--${name}`, colour);
  root.lang = data.language;
  const { texts } = data;
  for (const [name, property] of Object.entries({ text: "textContent", tip: "title", label: "ariaLabel" })) {
    for (const element of root.querySelectorAll(`[data-${name}]`)) element[property] = texts[element.dataset[name]];
  }
  part("graph").dataset.hint = texts.cropped;

  const state = (root.state ??= { graph: createGraph(part("graph"), data.colours, (selection) => state.select(selection)) });
  if (state.article !== data.article) {
    state.selection = undefined;
    part("parse").hidden = true;
  }
  const isNewView = state.article !== data.article || state.skeletonOnly !== data.skeletonOnly;
  if (isNewView || !state.hasMoved) {
    Object.assign(state, { article: data.article, skeletonOnly: data.skeletonOnly, step: data.step, hasMoved: false });
  }
  const lastStep = data.events.length + 1;

  state.select = (selection) => {
    state.selection = selection;
    update("selection");
  };
  const toggle = (selection) => state.select(JSON.stringify(selection) === JSON.stringify(state.selection) ? undefined : selection);

  function openParse(i) {
    const rules = data.blocks
      .filter((block) => block.sentence === i)
      .map(({ phrases, rule }) => make("li", {}, phrases.filter(Boolean).join(" · "), make("span", { className: "aside" }, ` — ${fillText(texts.rule, { rule })}`)));
    part("parse-title").textContent = fillText(texts.sentence, { number: i + 1 });
    part("rules").replaceChildren(...(rules.length ? rules : [make("li", {}, fillText(texts.noEvent, { reason: data.sentences[i].noEvent }))]));
    part("arcs").replaceChildren(drawArcs(data.sentences[i].tokens, texts.arcs));
    part("parse").hidden = false;
    part("arcs").scrollTo(0, part("arcs").scrollHeight);
    state.select({ sentence: i });
    part("parse").scrollIntoView({ block: "nearest" });
  }

  const text = drawText(part("text"), data, toggle, openParse);
  const chips = drawScript(part("script"), data, toggle);
  const { patterns } = data;
  const patternRows = drawRows(
    part("patterns"),
    patterns.map(({ id, text, support }) => ({ cells: [text, support], selection: { pattern: id } })),
    texts.noPattern,
    toggle,
  );
  const blockRows = drawRows(
    part("blocks"),
    data.blocks.map(({ phrases, sentence, stance, rule, inSkeleton }, block) => ({
      cells: [sentence + 1, ...phrases.map((phrase) => phrase || "–"), stance, rule],
      selection: { block },
      className: inSkeleton ? "core" : "",
    })),
    texts.noBlock,
    toggle,
  );
  const items = new Map();
  const itemOf = (event) => items.get(event) ?? items.set(event, drawEvent(event, data, toggle)).get(event);

  // `cause` is "article", "settings", "step" or "selection".
  function update(cause) {
    const step = Math.min(state.step, lastStep);
    const lit = litBy(state.selection, data);
    const events = data.events.slice(0, step);
    // If the selection lies in events of later steps, they are shown for as long as it lasts.
    const isSentence = state.selection?.sentence !== undefined && state.selection.node === undefined;
    const later = lit.events.filter((event) => event.rank > step);
    events.push(...(isSentence || state.selection?.among ? later : later.length === lit.events.length ? later.slice(0, 1) : []));

    const inRows = step <= MOST_ROWS && step < lastStep;
    root.classList.toggle("grown", !inRows && data.network.nodes.length > 25);
    const graph = partOfGraph(data.network, events, inRows, step === lastStep);
    const isDrawn = (id) => graph.nodes.some((node) => node.id === id);
    state.graph.show({ ...graph, ringed: data.script?.verbs ?? [], lit: new Set([...lit.nodes].filter(isDrawn)), picked: state.selection?.node, cause });

    // A long list keeps its height during a selection, so that the text below does not move under the pointer.
    const list = part("story");
    const keepsHeight = state.selection && state.selection.event === undefined && list.children.length > 4;
    list.style.height = keepsHeight && cause === "selection" ? `${list.offsetHeight}px` : "";
    const wanted = events.map(itemOf);
    for (const item of [...list.children]) if (!wanted.includes(item)) item.remove(); // the others keep the keyboard's focus
    wanted.forEach((item, i) => list.children[i] === item || list.insertBefore(item, list.children[i] ?? null));
    events.forEach((event) => {
      itemOf(event).classList.toggle("lit", lit.events.includes(event));
      itemOf(event).querySelector(".statement").ariaExpanded = state.selection?.event === event.id;
    });
    for (const chip of chips) chip.ariaPressed = JSON.stringify(chip.selection) === JSON.stringify(state.selection);
    text.sentences.forEach((span, i) => span.classList.toggle("lit", lit.sentences.has(i)));
    for (const { mark, node, sentence } of text.phrases) mark.classList.toggle("lit", lit.hasPhrase(node, sentence));
    patternRows.forEach((row, i) => row.classList.toggle("lit", lit.patterns.has(patterns[i].id)));
    blockRows.forEach((row, i) => row.classList.toggle("lit", state.selection?.block === i));
    if (cause === "selection") {
      for (const panel of [list, part("text"), part("patterns").parentNode]) scrollWithin(panel, [...panel.querySelectorAll(".lit")]);
      // A click's result is always in view: the graph, unless it stays beside the page, and a card that has opened.
      if (state.selection?.event !== undefined) itemOf(lit.events[0]).scrollIntoView({ block: "nearest" });
      else if (state.selection && !isSentence && !isInView(part("frame"))) part("frame").scrollIntoView({ block: "nearest" });
    }

    Object.assign(part("steps"), { max: lastStep, value: step, disabled: lastStep === 1 });
    const whole = data.skeletonOnly ? texts.wholeSkeleton : texts.wholeGraph;
    const some = fillText(texts.eventCount, { count: step, total: data.events.length });
    part("step-count").textContent = part("steps").ariaValueText = step === lastStep ? whole : some;
    const node = data.network.nodes.find((each) => each.id === state.selection?.node);
    const picked = node ? fillText(texts.selected, { label: node.longLabel }) : texts.notDrawn;
    const drawn = fillText(texts.nodeCount, { count: graph.nodes.length, total: data.network.total });
    part("counts").textContent = state.selection?.node === undefined ? drawn : picked;
    part("no-graph").hidden = graph.nodes.length > 0;
    part("script-key").hidden = !data.script;
    part("context-key").hidden = !graph.nodes.some((each) => each.kind === "context");
    part("sentence-key").hidden = !graph.edges.some((edge) => edge.reason === "same sentence");
    part("similar-key").hidden = !graph.edges.some((edge) => edge.reason === "similar");
    part("graph").dataset.nodes = graph.nodes.length;
  }

  function grow(step) {
    Object.assign(state, { step: Math.max(1, Math.min(step, lastStep)), hasMoved: true });
    update("step");
    scrollWithin(part("story"), [...part("story").children].slice(state.step - 1, state.step));
  }
  // The server needs the step for graph.html, and to restore it after a visit to another page.
  const report = () => setStateValue?.("step", [data.article, data.skeletonOnly, state.step]);
  part("steps").oninput = () => grow(part("steps").valueAsNumber);
  part("steps").onchange = report;
  for (const [id, change] of [["fewer", -1], ["more", 1]]) {
    part(id).onclick = () => {
      grow(part("steps").valueAsNumber + change);
      report();
    };
  }

  part("marks").replaceChildren(...data.marks.map((mark) => make("span", { className: `marked ${mark}` }, texts[mark])));
  part("source").textContent = data.parser;
  part("block-count").textContent = fillText(texts.blockCount, { count: data.blocks.length });
  part("zoom-in").onclick = () => state.graph.zoom(1.35);
  part("zoom-out").onclick = () => state.graph.zoom(1 / 1.35);
  part("fit").onclick = state.graph.fit;
  part("close-parse").onclick = () => (part("parse").hidden = true);
  part("enlarge").onclick = () => (part("enlarge").ariaPressed = root.classList.toggle("enlarged"));
  root.onkeydown = (event) => {
    if (event.key === "Escape") state.select();
  };
  root.ontransitionend = state.graph.paint;
  update(isNewView ? "article" : "settings");

  return () => {
    root.state?.graph.destroy();
    root.state = undefined;
  };
}
