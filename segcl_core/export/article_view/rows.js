// Lays a few events out to be read from left to right, in three columns: subjects, predicates and all other nodes.
// Each event is `{ subjects, predicates, nodes }`, and `sizeOf(id)` measures a node. Labels never overlap.

// A node goes in the row of the first event that has it. Events with the same subject form one group of rows.
function groupRows(events) {
  const placed = new Set();
  const unplaced = (ids) => ids.filter((id) => !placed.has(id) && placed.add(id));
  const groups = new Map();
  for (const event of events) {
    const key = event.subjects[0] ?? event;
    if (!groups.has(key)) groups.set(key, { left: [], rows: [] });
    groups.get(key).left.push(...unplaced(event.subjects));
    groups.get(key).rows.push({ middle: unplaced(event.predicates), right: unplaced(event.nodes) });
  }
  return [...groups.values()];
}

function columnsOf(groups) {
  const rows = groups.flatMap((group) => group.rows);
  return [groups.flatMap((group) => group.left), rows.flatMap((row) => row.middle), rows.flatMap((row) => row.right)];
}

// Returns each node's centre, and the height that the rows need. Spare width and height become gaps.
function placeRows(groups, sizeOf, width, height) {
  const widths = columnsOf(groups).map((ids) => Math.max(0, ...ids.map((id) => sizeOf(id).width)));
  const columnGap = Math.min((width - widths[0] - widths[1] - widths[2]) / 2, 110);
  const xs = [-(widths[0] + widths[1]) / 2 - columnGap, 0, (widths[1] + widths[2]) / 2 + columnGap];
  const stackHeight = (ids) => ids.reduce((sum, id) => sum + sizeOf(id).height + 3, 0);

  function place(rowGap) {
    const places = [];
    function stack(ids, column, top, bottom) {
      let y = (top + bottom - stackHeight(ids)) / 2;
      for (const id of ids) {
        places.push({ id, x: xs[column], y: y + stackHeight([id]) / 2 });
        y += stackHeight([id]);
      }
    }
    let bottom = 0;
    for (const { left, rows } of groups) {
      const groupTop = bottom;
      for (const { middle, right } of rows) {
        const top = bottom;
        bottom += Math.max(stackHeight(middle), stackHeight(right), stackHeight(left) / rows.length) + rowGap;
        stack(middle, 1, top, bottom);
        stack(right, 2, top, bottom);
      }
      stack(left, 0, groupTop, bottom);
    }
    return { places, needed: bottom };
  }

  const spare = (height - place(0).needed) / groups.flatMap((group) => group.rows).length;
  return place(Math.max(3, Math.min(spare, 30)));
}
