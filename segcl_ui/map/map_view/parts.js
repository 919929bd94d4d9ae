// Keeps a large part of a map, its hover cards or its figure, and tells the maps that were waiting for it.
export default function ({ data }) {
  const store = (window.mapParts ??= {});
  const text = (start, end) => new TextDecoder().decode(data.subarray(start, end));
  const headEnd = data.indexOf(10, data.indexOf(10) + 1); // two lines come before the JSON
  const [place, name] = text(0, headEnd).split("\n");
  if (store[place]?.name === name) return;
  store[place] = { name, value: JSON.parse(text(headEnd)) };
  document.querySelectorAll(".text-map").forEach((map) => map.update?.());
}
