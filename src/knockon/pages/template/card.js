// The card beside the drawing, which tells of one node. Names only ever enter the page as text.

function textElement(tag, text, className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

/** Return what the card holds for a node: its name, its group and its reason in each view. For null, it is a hint. */
function cardFor(node) {
  if (node === null) return [textElement("p", data.words.hint, "hint")];
  const parts = [textElement("h3", data.names[node])];
  if (data.groups[node]) parts.push(textElement("p", data.groups[node], "group"));
  const differs = data.views.some((view) => String(view.reasons[node]) !== String(data.views[0].reasons[node]));
  for (const view of differs ? data.views : data.views.slice(0, 1)) {
    const [opening, ...lists] = view.reasons[node];
    if (differs) parts.push(textElement("h4", view.title));
    parts.push(textElement("p", opening), ...lists.map((line) => textElement("p", line.trim(), "neighbours")));
  }
  return parts;
}
