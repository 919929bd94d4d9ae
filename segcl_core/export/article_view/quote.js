// An event's quote with its marks, the names that its words stand for, and its tags.
function drawQuote(parts, tags, titles) {
  const words = parts.flatMap(([text, mark, name]) => [
    mark ? make("span", { className: `marked ${mark}`, title: titles[mark] ?? titles.action }, text) : text,
    name ? make("span", { className: "meant" }, ` [${name}]`) : "",
  ]);
  return [make("span", { className: "quote" }, ...words), ...tags.flatMap((tag) => [" ", make("span", { className: "tag" }, tag)])];
}
