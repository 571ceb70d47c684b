// Painting the network on a canvas.

const MOST_LINES = 12000; // at one time; of more, an even sample looks the same, and zooming in shows the rest
const MOST_ARROWS = 3000;
const LINES_PER_STROKE = 100; // lines of one stroke do not darken each other, and a long stroke is slow
const LINE_INK = 0.045; // lines fade beyond this length for each square pixel, so that the nodes stay darkest
const LINE_OPACITY = { least: 0.03, most: 0.45 };
const MOST_NAMED = 400; // with more nodes in sight, only those that matter most get a name
const MOST_IMPORTANT = 60;
const MARK_RADIUS = 4.5; // the least for a seed or a blocker, unless there are many
const RING_GAP = 4;
const RIM = 0.8;
const LEAST_RIMMED = 2.5; // the radius below which a rim would hide a dot's colour
const RIMLESS_UNREACHED = "#d0d0d0";
const BOX_PADDING = 6;
const BOX_COLOUR = "#f3f5f7";

/** Paints one canvas. The lines are slow to paint, so they are kept on a backdrop until `paintBackdrop` is called. */
class Drawing {
  constructor(canvas, width, height, pixelRatio) {
    this.camera = new Camera(width, height);
    this.backdrop = document.createElement("canvas");
    [this.context, this.backContext] = [canvas, this.backdrop].map((one) => {
      one.width = Math.round(width * pixelRatio);
      one.height = Math.round(height * pixelRatio);
      const context = one.getContext("2d");
      context.scale(pixelRatio, pixelRatio);
      return context;
    });
    this.paintBackdrop();
  }

  /** Paint the groups' boxes and the lines, for the camera as it is now. */
  paintBackdrop() {
    const [context, camera] = [this.backContext, this.camera];
    const { xs, ys, width, height } = camera;
    this.backdropCamera = { zoom: camera.zoom, left: camera.left, top: camera.top };
    context.clearRect(0, 0, width, height);
    context.fillStyle = BOX_COLOUR;
    if (data.hasBoxes) groupMembers.forEach((members) => context.fillRect(...this.boxAround(members)));

    const inSight = edges.filter(([source, target]) => camera.shows(source) || camera.shows(target));
    const stride = Math.ceil(inSight.length / MOST_LINES);
    const lines = inSight.filter((_, at) => at % stride === 0);
    const lengthOf = ([source, target]) => Math.min(Math.hypot(xs[source] - xs[target], ys[source] - ys[target]), width);
    const length = lines.reduce((total, line) => total + lengthOf(line), 0);
    context.globalAlpha = clamp((LINE_INK * width * height) / length, LINE_OPACITY.least, LINE_OPACITY.most);
    this.paintLines(context, lines, data.colours.soft);
    context.globalAlpha = 1;
  }

  /** Paint a frame of a view. `picked` is the node that the card tells of, or null, and `found` those of a search. */
  paint({ view, frame, picked = null, found = [] }) {
    const [context, camera] = [this.context, this.camera];
    context.clearRect(0, 0, camera.width, camera.height);
    this.placeBackdrop();
    if (picked !== null) this.paintLines(context, edgesAt[picked], data.colours.picked);

    const marked = new Set([...view.blocked, ...view.seeds]);
    const inSight = nodes.filter((node) => camera.shows(node));
    const markRadius = marked.size > MOST_IMPORTANT ? camera.radius : Math.max(camera.radius, MARK_RADIUS);
    const ordinary = inSight.filter((node) => !marked.has(node));
    this.paintDots(ordinary, shadesIn(view, frame));
    this.paintMarks(view, markRadius);
    const ringed = picked === null ? found : [picked];
    this.paintRings(ringed, markRadius + RING_GAP);
    this.paintNames(inSight, marked, markRadius, ringed, picked);
  }

  /** Write as many names as fit: first the groups', then those of ringed and marked nodes, and then the others. */
  paintNames(inSight, marked, markRadius, ringed, picked) {
    const labeller = new Labeller(this.context, this.camera);
    const radiusOf = (node) => (node === picked ? markRadius + RING_GAP : marked.has(node) ? markRadius : this.camera.radius);
    const important = [ringed, [...marked]].flatMap((some) => this.ifFewInSight(some));
    const others = inSight.length <= MOST_NAMED ? inSight : [];
    others.forEach((node) => labeller.avoid(node, this.camera.radius));
    if (data.namesGroups) this.nameGroups(labeller);
    important.forEach((node) => labeller.avoid(node, radiusOf(node), TAKEN));

    const neighbours = picked === null || !others.length ? [] : neighboursOf(picked);
    for (const node of new Set([...important, ...neighbours, ...others])) {
      labeller.name(node, radiusOf(node), important.includes(node));
    }
  }

  ifFewInSight(some) {
    const inSight = some.filter((node) => this.camera.shows(node));
    return inSight.length <= MOST_IMPORTANT ? inSight : [];
  }

  /** Copy the backdrop, moved and scaled by as much as the camera has been since it was painted. */
  placeBackdrop() {
    const [now, then] = [this.camera, this.backdropCamera];
    const growth = now.zoom / then.zoom;
    const corner = [now.left - then.left * growth, now.top - then.top * growth];
    this.context.drawImage(this.backdrop, ...corner, now.width * growth, now.height * growth);
  }

  paintLines(context, lines, colour) {
    const { xs, ys } = this.camera;
    const hasArrows = data.directed && lines.length <= MOST_ARROWS;
    Object.assign(context, { strokeStyle: colour, fillStyle: colour, lineWidth: 1 });
    for (let first = 0; first < lines.length; first += LINES_PER_STROKE) {
      const batch = lines.slice(first, first + LINES_PER_STROKE);
      context.beginPath();
      for (const [source, target] of batch) {
        context.moveTo(xs[source], ys[source]);
        context.lineTo(xs[target], ys[target]);
      }
      context.stroke();
      if (hasArrows) this.paintArrowheads(context, batch);
    }
  }

  /** Put a head on each line, with its tip at the rim of the target. */
  paintArrowheads(context, lines) {
    const { xs, ys, radius } = this.camera;
    const [tip, length, halfWidth] = [radius + 1, 4 + 0.6 * radius, 1.5 + 0.25 * radius];
    context.beginPath();
    for (const [source, target] of lines) {
      const angle = Math.atan2(ys[source] - ys[target], xs[source] - xs[target]);
      const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
      const point = (along, across) => [xs[target] + along * cos - across * sin, ys[target] + along * sin + across * cos];
      context.moveTo(...point(tip, 0));
      context.lineTo(...point(tip + length, halfWidth));
      context.lineTo(...point(tip + length, -halfWidth));
    }
    context.fill();
  }

  /** Paint the nodes that are neither seeds nor blocked. A rim is a larger disc below, as that is quicker to paint. */
  paintDots(some, shades) {
    const { radius } = this.camera;
    const hasRims = radius >= LEAST_RIMMED;
    const unreached = hasRims ? "white" : RIMLESS_UNREACHED;
    for (const node of some) {
      if (hasRims) this.paintDisc(node, radius, data.colours.soft);
      this.paintDisc(node, hasRims ? radius - RIM : radius, data.palette[shades[node]] ?? unreached);
    }
  }

  paintDisc(node, radius, colour) {
    this.context.fillStyle = colour;
    this.context.beginPath();
    this.context.arc(this.camera.xs[node], this.camera.ys[node], radius, 0, 2 * Math.PI);
    this.context.fill();
  }

  /** Paint the seeds as squares and the blocked nodes as crosses, as the pictures do. */
  paintMarks(view, radius) {
    const [context, { xs, ys }] = [this.context, this.camera];
    context.fillStyle = data.colours.ink;
    for (const node of view.seeds) context.fillRect(xs[node] - radius, ys[node] - radius, 2 * radius, 2 * radius);

    const arm = 0.8 * radius;
    context.beginPath();
    for (const node of view.blocked) {
      for (const slope of [1, -1]) {
        context.moveTo(xs[node] - arm, ys[node] - slope * arm);
        context.lineTo(xs[node] + arm, ys[node] + slope * arm);
      }
    }
    Object.assign(context, { strokeStyle: data.colours.blocked, lineWidth: 0.7 * radius });
    context.stroke();
  }

  paintRings(some, radius) {
    Object.assign(this.context, { strokeStyle: data.colours.picked, lineWidth: 2.5 });
    for (const node of this.ifFewInSight(some)) {
      this.context.beginPath();
      this.context.arc(this.camera.xs[node], this.camera.ys[node], radius, 0, 2 * Math.PI);
      this.context.stroke();
    }
  }

  nameGroups(labeller) {
    for (const [name, members] of groupMembers) {
      const [left, top, width] = this.boxAround(members);
      labeller.nameGroup(name, left + width / 2, top);
    }
  }

  /** Return the left, top, width and height of a box around these nodes. */
  boxAround(members) {
    const padding = this.camera.radius + BOX_PADDING;
    const [xs, ys] = [this.camera.xs, this.camera.ys].map((values) => members.map((node) => values[node]));
    const [left, top] = [Math.min(...xs) - padding, Math.min(...ys) - padding];
    return [left, top, Math.max(...xs) + padding - left, Math.max(...ys) + padding - top];
  }
}
