// The card beside the drawing, which tells of one node. Names only ever enter the page as text.

function textElement(tag, text, className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

/** Return what the card holds for a node: its name, its group and its reason in each view. For null, it is a hint. */
function cardFor(node) {
  if (node === null) return [textElement("p", data.words.hint, "hint")];
  const parts = [textElement("h3", data.names[node])];
  if (data.groups[node]) parts.push(textElement("p", data.groups[node], "group"));
  for (const view of data.views) {
    const [opening, ...lists] = view.reasons[node];
    if (view.title) parts.push(textElement("h4", view.title));
    parts.push(textElement("p", opening), ...lists.map((line) => textElement("p", line.trim(), "neighbours")));
  }
  return parts;
}
