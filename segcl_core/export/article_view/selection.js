// What a selection lights up: nodes, sentences, events (by `id`) and patterns (by `id`).
// A selection has one of the fields `event`, `pattern`, `block`, `among` (several blocks), `edge`, `node` and `sentence`.
// A phrase of the text is a `node` together with its `sentence`.
function litBy(selection, data) {
  const { event, pattern, block, among, edge, node, sentence } = selection ?? {};
  const { events, patterns, blocks, network } = data;
  const eventsWhere = (test) => events.filter(test);
  let found = {};
  if (event !== undefined) {
    const chosen = eventsWhere((each) => each.id === event);
    found = { ...chosen[0], events: chosen };
  } else if (pattern !== undefined) {
    const { nodes, sentences } = patterns.find((each) => each.id === pattern) ?? {};
    const within = (each) => each.predicates.some((id) => nodes?.includes(id));
    found = { nodes, sentences, events: eventsWhere(within), patterns: [pattern] };
  } else if (block !== undefined || among) {
    const own = among ?? [block];
    const holds = (each) => own.some((i) => each.blocks.includes(i));
    found = { nodes: own.flatMap((i) => blocks[i].nodes), sentences: own.map((i) => blocks[i].sentence), events: eventsWhere(holds) };
  } else if (edge !== undefined) {
    const { from, to, sentences } = network.edges.find((each) => each.id === edge) ?? {};
    found = { nodes: from === undefined ? [] : [from, to], sentences, events: eventsWhere((each) => each.nodes.includes(from) && each.nodes.includes(to)) };
  } else if (node !== undefined) {
    const holders = eventsWhere((each) => each.nodes.includes(node) && (sentence === undefined || each.sentences.includes(sentence)));
    const neighbours = network.edges.filter(({ from, to, reason }) => !(reason in DASHES) && (from === node || to === node));
    const others = holders.length ? holders.flatMap((each) => each.nodes) : neighbours.flatMap(({ from, to }) => [from, to]);
    const sentences = sentence === undefined ? network.nodes.find((each) => each.id === node)?.sentences : [];
    const own = patterns.filter((each) => each.nodes.includes(node)).map((each) => each.id);
    const ofItsEvents = holders.filter((each) => each.predicates.includes(node)).flatMap((each) => each.patterns);
    found = { nodes: [node, ...others], sentences, events: holders, patterns: [...own, ...ofItsEvents] };
  } else if (sentence !== undefined) {
    const nodes = blocks.filter((each) => each.sentence === sentence).flatMap((each) => each.nodes);
    found = { nodes, sentences: [sentence], events: eventsWhere((each) => each.sentences.includes(sentence)) };
  }
  const lit = {
    nodes: new Set(found.nodes),
    sentences: new Set(found.sentences),
    events: found.events ?? [],
    patterns: new Set(found.patterns ?? found.events?.flatMap((each) => each.patterns)),
  };
  const hasPhrase = (id, number) => (node === undefined ? sentence === undefined && lit.nodes.has(id) && lit.sentences.has(number) : id === node);
  return { ...lit, hasPhrase };
}

const MOST_ROWS = 10; // events; more of them are drawn as a network

// The part of the graph that belongs to some events. The last step, `isWhole`, is all of it.
function partOfGraph({ nodes, edges, layouts }, events, inRows, isWhole) {
  const drawn = new Set(nodes.map((node) => node.id));
  const isAttached = ({ reason }) => reason === "context" || (reason === "names" && !inRows);
  const rows = events.map((event) => {
    const attached = edges.filter((edge) => isAttached(edge) && event.nodes.includes(edge.from)).map((edge) => edge.to);
    const [subjects, predicates, all] = [event.subjects, event.predicates, [...event.nodes, ...attached]].map((ids) => ids.filter((id) => drawn.has(id)));
    return { subjects, predicates, nodes: all };
  });
  const shown = isWhole ? drawn : new Set(rows.flatMap((row) => row.nodes));
  function rowLabel({ id, longLabel }) {
    const event = events.find((each) => each.predicates[0] === id);
    return event ? `${event.rank} · ${longLabel}` : longLabel;
  }
  const layout = layouts.find((places) => [...shown].every((id) => id in places));
  const placed = (node) => (inRows ? { ...node, label: rowLabel(node) } : { ...node, x: layout[node.id][0], y: layout[node.id][1] });

  // Rows leave out edges that would cross them and are no part of an event, except those that y controls.
  const among = edges.filter(({ from, to }) => shown.has(from) && shown.has(to));
  const parties = new Set(among.filter(({ reason }) => reason === "subject" || reason === "object").flatMap(({ from, to }) => [from, to]));
  const crosses = ({ to, reason }) => reason === "same sentence" || (reason === "names" && parties.has(to));
  return {
    rows: inRows ? rows : null,
    nodes: nodes.filter((node) => shown.has(node.id)).map(placed),
    edges: among.filter((edge) => !(inRows && crosses(edge))),
  };
}
