// The mouse, fingers and keys on the drawing.

const POINTING_REACH = { mouse: 12, touch: 24, pen: 16 };
const LEAST_DRAG = 6; // a finger that moves less than this is tapping
const WHEEL_ZOOM = 0.002; // for each pixel of scrolling
const WHEEL_LINE = 30; // pixels, where a browser scrolls by lines
const ZOOM_STEP = 1.6;
const SIDEWAYS_COST = 3; // an arrow key prefers a node straight ahead to one at this many times less to the side
const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** Let pointing and tapping pick a node, dragging pan, and the wheel and pinching zoom. */
function followPointers(canvas, page) {
  const pressed = new Map(); // where each pointer that is down was last
  let dragged = 0;
  const nodeUnder = (event) => page.camera.nearest(event.offsetX, event.offsetY, POINTING_REACH[event.pointerType] ?? 12);

  canvas.addEventListener("pointerdown", (event) => {
    canvas.setPointerCapture(event.pointerId);
    pressed.set(event.pointerId, [event.offsetX, event.offsetY]);
    dragged = pressed.size > 1 ? Infinity : 0;
  });
  canvas.addEventListener("pointermove", (event) => {
    if (!pressed.has(event.pointerId)) return page.pointAt(nodeUnder(event));
    const [fromX, fromY] = pressed.get(event.pointerId);
    const [x, y] = [event.offsetX, event.offsetY];
    pressed.set(event.pointerId, [x, y]);
    dragged += Math.hypot(x - fromX, y - fromY);
    if (dragged < LEAST_DRAG) return;
    const other = [...pressed].find(([id]) => id !== event.pointerId)?.[1];
    if (other) {
      const span = (endX, endY) => Math.max(Math.hypot(endX - other[0], endY - other[1]), 1);
      page.camera.zoomBy(span(x, y) / span(fromX, fromY), ...other);
    } else {
      page.camera.pan(x - fromX, y - fromY);
    }
    page.cameraMoved();
  });
  canvas.addEventListener("pointerup", (event) => {
    if (pressed.delete(event.pointerId) && dragged < LEAST_DRAG) page.select(nodeUnder(event));
  });
  canvas.addEventListener("pointercancel", (event) => pressed.delete(event.pointerId));
  canvas.addEventListener("pointerleave", () => page.pointAt(null));

  const zoomByWheel = (event) => {
    if (event.deltaY >= 0 && page.camera.zoom === 1) return; // there is nothing to zoom out of, so the page scrolls
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? WHEEL_LINE : 1);
    page.camera.zoomBy(Math.exp(-WHEEL_ZOOM * pixels), event.offsetX, event.offsetY);
    page.cameraMoved();
  };
  canvas.addEventListener("wheel", zoomByWheel, { passive: false });
}

/** Let the keys do all that a pointer can, while the drawing has the focus. */
function followKeys(canvas, page) {
  const actions = {
    "+": () => page.zoomBy(ZOOM_STEP),
    "=": () => page.zoomBy(ZOOM_STEP),
    "-": () => page.zoomBy(1 / ZOOM_STEP),
    0: () => page.zoomBy(0),
    " ": () => page.playOrPause(),
    Escape: () => page.select(null),
  };
  for (const [key, direction] of Object.entries(DIRECTIONS)) {
    actions[key] = () => page.select(nextNode(page.camera, page.selected, direction));
  }
  canvas.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || !Object.hasOwn(actions, event.key)) return;
    event.preventDefault();
    actions[event.key]();
  });
}

/** Return the next node from this one in a direction or, from null, the node in the middle of the screen. */
function nextNode(camera, node, [right, down]) {
  if (node === null) return camera.nearest(camera.width / 2, camera.height / 2, Infinity);
  const cost = (x, y) => {
    const ahead = x * right + y * down;
    return ahead > 0 ? ahead + SIDEWAYS_COST * Math.abs(x * down - y * right) : Infinity;
  };
  return camera.nearest(camera.xs[node], camera.ys[node], Infinity, cost) ?? node;
}
