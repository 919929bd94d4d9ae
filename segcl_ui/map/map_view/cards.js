// Keeps a run's hover cards for the maps, and tells the maps that were drawn before the cards came.
export default function ({ data }) {
  const store = (window.mapCards ??= {});
  const { name, cards } = JSON.parse(new TextDecoder().decode(data));
  const isNew = !store[name];
  store[name] = cards;
  if (isNew) document.querySelectorAll(".text-map").forEach((map) => map.draw?.());
}
