// One event of the story: its quote, and why it was chosen. A click on it calls `toggle`.
function drawEvent(event, data, toggle) {
  const { texts } = data;
  const why = make("p", { className: "why" }, event.why.join(" · "));
  const statement = make("button", { className: "statement" }, ...drawQuote(event.quote, event.tags, texts));
  const pieces = data.pieces.filter(([, sentence]) => sentence === event.sentences[0]);
  const words = pieces.map(([text, , role, node]) => (event.nodes.includes(node) ? make("mark", { className: role }, text) : text));
  const quote = make("blockquote", {}, make("span", { className: "aside" }, fillText(texts.quote, { number: event.sentences[0] + 1 })), ...words);
  const item = make("li", { className: event.inSkeleton ? "core" : "", onclick: () => toggle({ event: event.id }) });
  item.append(make("span", { className: "rank" }, event.rank), make("div", {}, statement, why, quote));
  return item;
}

// The text, with a numbered button before each sentence and a mark on each phrase.
function drawText(container, data, toggle, openParse) {
  const [stops, phrases] = [[], []];
  const sentences = data.sentences.map((_, i) => make("span", { className: "sentence", onclick: () => openParse(i) }));
  container.replaceChildren();
  for (const [text, sentence, role, node] of data.pieces) {
    const span = sentences[sentence];
    if (span && !span.parentNode) {
      const number = make("span", { className: "number", role: "button", ariaLabel: fillText(data.texts.parseOf, { number: sentence + 1 }) });
      clickable(number, () => openParse(sentence));
      number.dataset.number = sentence + 1;
      span.append(number);
      stops.push(number);
      container.append(span);
    }
    const mark = role ? make("mark", { className: role }, text) : text;
    if (role && node !== null) {
      mark.classList.toggle("held", Boolean(data.script?.verbs.includes(node)));
      clickable(mark, (click) => {
        click?.stopPropagation();
        toggle({ node, sentence });
      });
      mark.role = "button";
      stops.push(mark);
      phrases.push({ mark, node, sentence });
    }
    (span ?? container).append(mark);
  }
  linkByArrowKeys(stops);
  return { sentences, phrases };
}

function drawRows(table, rows, whenEmpty, toggle) {
  const elements = rows.map(({ cells, selection, className = "" }) =>
    clickable(make("tr", { className }, ...cells.map((cell) => make("td", {}, cell))), () => toggle(selection)),
  );
  linkByArrowKeys(elements);
  table.tBodies[0].replaceChildren(...(rows.length ? elements : [make("tr", {}, make("td", { colSpan: 6 }, whenEmpty))]));
  return elements;
}

function isInView(element) {
  const { top, bottom, height } = element.getBoundingClientRect();
  return Math.min(bottom, innerHeight) - Math.max(top, 0) > Math.min(height, innerHeight) / 2;
}

// Scrolls only the panel, never the page, and only if no lit element is in view.
function scrollWithin(panel, elements) {
  const frame = panel.getBoundingClientRect();
  const boxes = elements.map((element) => element.getBoundingClientRect());
  if (boxes.length && !boxes.some(({ top, bottom }) => top >= frame.top && bottom <= frame.bottom)) {
    panel.scrollTop += boxes[0].top - frame.top - frame.height / 3;
  }
}
