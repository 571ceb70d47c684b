// The data that knockon wrote into the page, and what follows from them. Nodes are numbered from 0.

const data = JSON.parse(document.getElementById("data").textContent);
const nodes = data.names.map((_, node) => node);
const lastFrame = data.views[0].captions.length - 1;

/** Each edge as a source and a target. */
const edges = nodes.flatMap((node) => data.targets[node].map((target) => [node, target]));

/** The edges at each node, in either direction. */
const edgesAt = nodes.map(() => []);
for (const edge of edges) {
  edgesAt[edge[0]].push(edge);
  edgesAt[edge[1]].push(edge);
}

/** The members of each group, by its name. */
const groupMembers = new Map();
data.groups.forEach((name, node) => {
  if (!groupMembers.has(name)) groupMembers.set(name, []);
  groupMembers.get(name).push(node);
});
groupMembers.delete("");

const UNREACHED = -1;
const HIGHEST_LEVEL = 255;

function neighboursOf(node) {
  return edgesAt[node].map(([source, target]) => (source === node ? target : source));
}

/** Return each node's place in the palette in a frame of a view, or UNREACHED. It stands for a round or a chance. */
function shadesIn(view, frame) {
  const darkest = data.palette.length - 1;
  if (view.levels) {
    const levels = atob(view.levels[frame]);
    return nodes.map((node) => {
      const level = levels.charCodeAt(node);
      return level ? Math.round((darkest * level) / HIGHEST_LEVEL) : UNREACHED;
    });
  }
  const shadeOf = (start) => Math.round((darkest * Math.max(start - 1, 0)) / Math.max(lastFrame - 1, 1));
  return view.starts.map((start) => (start <= frame ? shadeOf(start) : UNREACHED));
}

function clamp(value, least, most) {
  return Math.min(Math.max(value, least), most);
}
