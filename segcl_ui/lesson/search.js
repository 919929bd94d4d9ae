const OUTCOME_SIGNS = { frequent: "✓", rare: "✗", duplicate: "=", start: "", skeleton: "" };

// gSpan's search, one candidate pattern in each frame. A frame highlights where its pattern occurs in the graph.
// `linked` is the position that the address holds. `report` is told the position once the player has come to rest.
function drawSearch({ searches, sentences, heads }, state, highlight, linked, report) {
  const [bar, log, shape, code, verdict] = [div("row"), div("log"), div("shape"), div("code"), div("verdict")];
  const spelt = ({ labels, frame }) => `${labels} ${frame}`;
  if (![state.linked, state.reported].includes(spelt(linked))) Object.assign(state, linked, { isPlaying: false, reported: spelt(linked) });
  state.linked = spelt(linked);

  function reportSoon() {
    clearTimeout(state.reporter);
    if (state.isPlaying || spelt(state) === state.reported) return;
    reportAtRest(state, () => ((state.reported = spelt(state)), report({ labels: state.labels, frame: state.frame })));
  }

  function choose(labels) {
    state.labels = labels;
    const { frames } = searches[labels];
    const entries = frames.map(({ name, outcome, depth }, i) => {
      const entry = make("div", { className: `clip is-${outcome}`, title: name }, span("outcome", OUTCOME_SIGNS[outcome]), name);
      entry.style.paddingLeft = `${0.3 + 0.8 * depth}rem`;
      return clickable(entry, () => player.go(i));
    });
    log.replaceChildren(...entries);

    function show(i) {
      const frame = frames[i];
      entries.forEach((entry, j) => (entry.ariaCurrent = i === j, entry.classList.toggle("ahead", j > i)));
      requestAnimationFrame(() => (log.scrollTop = entries[i].offsetTop - log.clientHeight / 2));
      shape.replaceChildren(frame.shape ? drawPattern(frame.shape, frame.name, true) : make("p", {}, frame.story));
      const steps = frame.steps ? [make("ol", {}, ...frame.steps.map((step) => make("li", {}, step)))] : [];
      code.replaceChildren(...steps, ...(frame.code ? [div("aside", heads.code), ...frame.code.map((line) => make("code", {}, line))] : []));
      const holders = Array.from({ length: sentences }, (_, s) => span(classes("holder", frame.sentences?.includes(s) && "holds"), String(s + 1)));
      verdict.replaceChildren(...(frame.verdict ? [span("aside", heads.sentences), " ", ...holders, " ", make("b", {}, frame.verdict), " ", frame.why] : []));
      highlight(frame.highlight);
      reportSoon();
    }
    const player = makePlayer(state, { last: frames.length - 1, delay: 2200, show });
    const options = Object.fromEntries(Object.values(searches).map(({ name, help }) => [name, help]));
    const pick = (name) => ((state.frame = 0), choose(Object.keys(searches).find((key) => searches[key].name === name)));
    bar.replaceChildren(player.element, span("aside", heads.labels), switcher(options, searches[labels].name, pick));
    player.resume();
  }
  choose(state.labels);
  return [bar, div("search", log, div("candidate", div("pair", shape, code), verdict))];
}
