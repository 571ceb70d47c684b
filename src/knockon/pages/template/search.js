// Finding nodes by name, whatever the case and the accents.

const MOST_MATCHES = 8; // in the list under the box

function folded(text) {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().trim();
}

const foldedNames = data.names.map(folded);
const foldedGroups = data.groups.map(folded);

/** Return the nodes whose name holds every word of the query, the closest first. If none does, try their groups. */
function matchesOf(query) {
  const whole = folded(query);
  if (!whole) return [];
  const holdsAll = (text = "") => whole.split(/\s+/).every((word) => text.includes(word));
  const byName = nodes.filter((node) => holdsAll(foldedNames[node]));
  const found = byName.length ? byName : nodes.filter((node) => holdsAll(foldedGroups[node]));

  const remoteness = (node) => {
    if (data.names[node] === query.trim()) return 0;
    return foldedNames[node] === whole ? 1 : foldedNames[node].startsWith(whole) ? 2 : 3;
  };
  const alphabet = new Intl.Collator(undefined, { numeric: true });
  return found.sort((a, b) => remoteness(a) - remoteness(b) || alphabet.compare(data.names[a], data.names[b]));
}

/** Return the list under the search box: a button for each of the first matches, and a word on the rest. */
function listOf(matches) {
  if (!matches.length) return [textElement("p", data.words.no_match)];
  const parts = matches.slice(0, MOST_MATCHES).map((node) => {
    const button = textElement("button", data.names[node]);
    button.dataset.node = node;
    if (data.groups[node]) button.append(textElement("small", data.groups[node]));
    return button;
  });
  const rest = matches.length - parts.length;
  return rest ? [...parts, textElement("p", data.words.and_more.replace("{}", rest))] : parts;
}
