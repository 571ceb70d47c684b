// Names on the drawing, which cover neither each other nor, if it can be helped, a node.

const FONT_FAMILY = "system-ui, sans-serif";
const LINE_HEIGHT = 14;
const LONGEST_LABEL = 32; // characters; the card has the whole name
const CELL = 3; // the side of the squares in which taken room is kept track of
const FREE = 0;
const UNDER_NODE = 1;
const TAKEN = 2;

/** Writes the names of one painting, and remembers the room that they take. */
class Labeller {
  constructor(context, camera) {
    this.context = context;
    this.camera = camera;
    this.columns = Math.ceil(camera.width / CELL);
    this.cells = new Uint8Array(this.columns * Math.ceil(camera.height / CELL));
    Object.assign(context, { textBaseline: "middle", lineJoin: "round", lineWidth: 3, strokeStyle: "white" });
  }

  /** Keep ordinary names off a node. With TAKEN, keep all names off it. */
  avoid(node, radius, state = UNDER_NODE) {
    const box = [this.camera.xs[node] - radius, this.camera.ys[node] - radius, 2 * radius, 2 * radius];
    for (const [start, end] of this.rowsOf(box)) this.cells.fill(state, start, end);
  }

  /** Write a node's name on the first side of it that has room. An important name may cover ordinary nodes. */
  name(node, radius, isImportant) {
    const [x, y, gap] = [this.camera.xs[node], this.camera.ys[node], radius + CELL + 1];
    const corners = (width) => [
      [x - width / 2, y + gap],
      [x - width / 2, y - gap - LINE_HEIGHT],
      [x + gap, y - LINE_HEIGHT / 2],
      [x - gap - width, y - LINE_HEIGHT / 2],
    ];
    const style = { font: `${isImportant ? "600 12" : "11"}px ${FONT_FAMILY}`, fillStyle: data.colours.ink };
    this.write(data.names[node], style, corners, isImportant ? [FREE, UNDER_NODE] : [FREE]);
  }

  /** Write a group's name above a point, which is the top of its nodes. */
  nameGroup(name, x, y) {
    const style = { font: `600 13px ${FONT_FAMILY}`, fillStyle: data.colours.picked };
    this.write(name, style, (width) => [[x - width / 2, y - LINE_HEIGHT - CELL]], [UNDER_NODE]);
  }

  /** Write a text at one of the corners that its width gives, where the room is no more taken than is allowed. */
  write(name, style, corners, allowances) {
    const letters = [...name];
    const text = letters.length > LONGEST_LABEL ? letters.slice(0, LONGEST_LABEL - 1).join("") + "…" : name;
    Object.assign(this.context, style);
    const width = this.context.measureText(text).width;
    const boxes = corners(width).map((corner) => [...corner, width, LINE_HEIGHT]);
    for (const allowed of allowances) {
      const box = boxes.find((one) => this.hasRoom(one, allowed));
      if (!box) continue;
      for (const [start, end] of this.rowsOf(box)) this.cells.fill(TAKEN, start, end);
      this.context.strokeText(text, box[0], box[1] + LINE_HEIGHT / 2);
      this.context.fillText(text, box[0], box[1] + LINE_HEIGHT / 2);
      return;
    }
  }

  hasRoom(box, allowed) {
    const [left, top, width, height] = box;
    if (left < 0 || top < 0 || left + width > this.camera.width || top + height > this.camera.height) return false;
    return this.rowsOf(box).every(([start, end]) => this.cells.subarray(start, end).every((cell) => cell <= allowed));
  }

  /** Return the range of cells that a box covers in each row. */
  rowsOf([left, top, width, height]) {
    const first = Math.max(Math.floor(left / CELL), 0);
    const last = Math.min(Math.ceil((left + width) / CELL), this.columns);
    const rows = [];
    for (let row = Math.max(Math.floor(top / CELL), 0); row * CELL < top + height; row++) {
      rows.push([row * this.columns + first, row * this.columns + last]);
    }
    return rows;
  }
}
