// Where each node is on the screen. Lengths are in CSS pixels.

const MOST_ZOOM = 200;
const MARGIN = { side: 26, top: 42, bottom: 60 }; // room for names, for the groups' names, and for the zoom buttons
const RADIUS = { least: 1.3, most: 10, share: 0.16 }; // the share is of the room between nodes, if they were even
const RADIUS_GROWTH = 0.7; // dots grow more slowly than the zoom, so that crowds come apart

/** A view of the network in a box. At a zoom of 1 all of it fits, and `left` and `top` are 0. */
class Camera {
  constructor(width, height) {
    this.width = width;
    this.height = height;
    const extents = [data.xs, data.ys].map((values) => Math.max(...values));
    const rooms = [width - 2 * MARGIN.side, height - MARGIN.top - MARGIN.bottom];
    const scales = rooms.map((room, axis) => room / Math.max(extents[axis], 1));
    const [scaleX, scaleY] = scales.map((scale) => Math.min(scale, data.mostStretch * Math.min(...scales)));
    this.homeXs = data.xs.map((x) => MARGIN.side + rooms[0] / 2 + (x - extents[0] / 2) * scaleX);
    this.homeYs = data.ys.map((y) => MARGIN.top + rooms[1] / 2 + (y - extents[1] / 2) * scaleY);
    this.spacing = Math.sqrt((rooms[0] * rooms[1]) / nodes.length);
    this.moveTo(1, 0, 0);
  }

  /** Set the zoom and the corner of the zoomed box, so that the box still covers the screen. */
  moveTo(zoom, left, top) {
    this.zoom = zoom;
    this.left = clamp(left, this.width * (1 - zoom), 0);
    this.top = clamp(top, this.height * (1 - zoom), 0);
    this.xs = this.homeXs.map((x) => this.left + x * zoom);
    this.ys = this.homeYs.map((y) => this.top + y * zoom);
    this.radius = clamp(RADIUS.share * this.spacing * zoom ** RADIUS_GROWTH, RADIUS.least, RADIUS.most);
  }

  pan(right, down) {
    this.moveTo(this.zoom, this.left + right, this.top + down);
  }

  /** Zoom by a factor, around a point that stays where it is. */
  zoomBy(factor, x = this.width / 2, y = this.height / 2) {
    const zoom = clamp(this.zoom * factor, 1, MOST_ZOOM);
    const growth = zoom / this.zoom;
    this.moveTo(zoom, x - (x - this.left) * growth, y - (y - this.top) * growth);
  }

  /** Put a node in the middle, at a zoom that leaves at least this much room between nodes. */
  centreOn(node, spacing = 0) {
    const zoom = clamp(spacing / this.spacing, this.zoom, MOST_ZOOM);
    this.moveTo(zoom, this.width / 2 - this.homeXs[node] * zoom, this.height / 2 - this.homeYs[node] * zoom);
  }

  shows(node) {
    return this.xs[node] > 0 && this.xs[node] < this.width && this.ys[node] > 0 && this.ys[node] < this.height;
  }

  /** Return the node for which `cost` of its offset from a point is least, or null if none costs under `limit`. */
  nearest(x, y, limit, cost = Math.hypot) {
    let best = null;
    for (const node of nodes) {
      const own = cost(this.xs[node] - x, this.ys[node] - y);
      if (own < limit) [best, limit] = [node, own];
    }
    return best;
  }
}
