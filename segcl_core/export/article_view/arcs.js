// A sentence's dependency arcs. Each token is [text, part of speech, head, relation].
function drawArcs(tokens, label) {
  const step = 17;
  const columns = (text) => [...text].reduce((sum, c) => sum + (c.codePointAt(0) > 0x2e7f ? 2 : 1), 0);
  let width = 0;
  const centres = tokens.map(([text, pos, , relation]) => {
    const tokenWidth = Math.max(columns(text) * 7.5, pos.length * 7, relation.length * 5.5) + 12;
    width += tokenWidth;
    return width - tokenWidth / 2;
  });

  // Short arcs are placed first. Each arc lies one level above the arcs that it spans.
  const levels = tokens.map(() => 0);
  const arcs = tokens
    .map(([, , head, relation], to) => ({ head, to, relation, ends: [Math.min(head, to), Math.max(head, to)] }))
    .filter((arc) => arc.head !== arc.to && !["punct", "WP"].includes(arc.relation))
    .sort((a, b) => a.ends[1] - a.ends[0] - (b.ends[1] - b.ends[0]));
  for (const arc of arcs) {
    arc.level = Math.max(...levels.slice(...arc.ends)) + 1;
    levels.fill(arc.level, ...arc.ends);
  }

  const base = Math.max(...levels) * step + 10;
  const svg = makeSvg("svg", { width, height: base + 38, role: "img", "aria-label": label });
  for (const { head, to, relation, level } of arcs) {
    const [from, end, top] = [centres[head] + Math.sign(to - head) * 6, centres[to], base - level * step];
    svg.prepend(makeSvg("path", { d: `M${from},${base} V${top} H${end} V${base} m-3,-5 l3,5 l3,-5` }));
    svg.append(makeSvg("text", { x: (from + end) / 2, y: top + 3, class: "small" }, relation));
  }
  tokens.forEach(([text, pos], i) => {
    svg.append(makeSvg("text", { x: centres[i], y: base + 16 }, text));
    svg.append(makeSvg("text", { x: centres[i], y: base + 31, class: "small" }, pos));
  });
  return svg;
}
