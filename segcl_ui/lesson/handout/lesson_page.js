const MOST_PRINTED = 24; // candidates of gSpan

// A picture has its own styles, as it has in the app.
function shadowOf(css, className) {
  const host = div(className);
  host.attachShadow({ mode: "open" }).append(make("style", {}, css), div("drawing lesson"));
  return host;
}

// Paper has no player, so it gets the skeleton, a card for each candidate, and the script.
function printSearch(host, data, onPaper) {
  const { searches, heads } = data.figure;
  const candidates = searches[data.position.labels].frames.slice(1);
  const [last, script] = candidates.splice(-2);
  drawStep({ data: { ...data, figure: {}, highlight: last.highlight }, parentElement: host.shadowRoot });
  const card = ({ shape, name, code, sentences, verdict, why }) =>
    div("panel", drawPattern(shape, name, true), div("aside", code.join(" ")), div("aside", `${heads.sentences} ${sentences.map((i) => i + 1).join(", ")}`), make("b", {}, verdict), " ", why);
  const rest = candidates.length > MOST_PRINTED ? [div("aside", onPaper.more.replace("{count}", candidates.length - MOST_PRINTED))] : [];
  host.shadowRoot.querySelector(".drawing").append(div("", candidates.length ? onPaper.some : onPaper.none), div("candidates", ...candidates.slice(0, MOST_PRINTED).map(card)), ...rest, div("", last.story), div("", script.story), make("ol", {}, ...script.steps.map((step) => make("li", {}, step))));
}

// `nodes[node][step]` has the step's parts and its picture's data, as positions in `pool`.
function start({ nodes, css, playerTexts, onPaper }, pool) {
  const picker = document.querySelector("select");
  const steps = [...document.querySelectorAll("section")].map((section, step) => {
    const [screen, paper] = [shadowOf(css, ""), shadowOf(css, "on-paper")];
    const chosen = { view: "graph", labels: "names", frame: 0 };
    section.querySelector(".picture").append(screen);

    function change(_, { node, ...more }) {
      Object.assign(chosen, more);
      if (node === undefined) return show();
      if (!(node in nodes)) return;
      const top = section.getBoundingClientRect().top;
      picker.value = node;
      showAll();
      scrollBy(0, section.getBoundingClientRect().top - top); // the steps above may have changed their height
    }

    function show() {
      const { parts, picture } = nodes[picker.value][step];
      section.querySelectorAll("[data-part]").forEach((place, i) => {
        if (place.shown !== parts[i]) [place.shown, place.innerHTML] = [parts[i], pool[parts[i]]];
      });
      const data = { step, view: chosen.view, position: { labels: chosen.labels, frame: chosen.frame }, playerTexts };
      for (const [name, position] of Object.entries(picture)) data[name] = pool[position];
      drawStep({ data, parentElement: screen.shadowRoot, setTriggerValue: change });
      if (data.figure.kind !== "search") return;
      screen.className = "on-screen";
      screen.after(paper);
      printSearch(paper, data, onPaper);
    }
    return show;
  });
  const showAll = () => steps.forEach((show) => show());
  picker.onchange = showAll;
  showAll();
}
