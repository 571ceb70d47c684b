// The state of the page, and the controls that change it.

const PLAYING = { whole: 15000, leastFrame: 60, mostFrame: 700 }; // milliseconds
const SETTLING = 120; // milliseconds after the last move of the camera, when the lines are painted afresh
const FOUND_SPACING = 45; // pixels between nodes, when the drawing has zoomed in on one that was looked up
const PAPER = { width: 900, height: 600, pixelRatio: 2 };
const MOST_PIXEL_RATIO = 2; // a phone's finer pixels would slow the playing, and hardly show

const element = (id) => document.getElementById(id);

/** Holds what is shown: a view, a frame, and the nodes that are selected, pointed at and found. */
class Page {
  constructor() {
    this.canvas = element("drawing");
    this.view = data.views.at(-1);
    this.selected = this.pointed = this.player = null;
    this.found = [];
    this.fitCanvas();
    this.showFrame(lastFrame);
    this.showCard();
  }

  get camera() {
    return this.drawing.camera;
  }

  get picked() {
    return this.pointed ?? this.selected;
  }

  /** Make a drawing of the canvas's size, unless there is one. It keeps the zoom and the place of the last. */
  fitCanvas() {
    const [width, height, old] = [this.canvas.clientWidth, this.canvas.clientHeight, this.drawing?.camera];
    if (old && (!width || (width === old.width && height === old.height))) return;
    this.drawing = new Drawing(this.canvas, width, height, Math.min(devicePixelRatio, MOST_PIXEL_RATIO));
    if (old?.zoom > 1) {
      this.camera.moveTo(old.zoom, (old.left * width) / old.width, (old.top * height) / old.height);
      this.cameraMoved();
    }
    this.repaint();
  }

  /** Paint once, when the screen is next drawn, however often this is called before then. */
  repaint() {
    cancelAnimationFrame(this.painting);
    this.painting = requestAnimationFrame(() => this.drawing.paint(this));
  }

  cameraMoved() {
    this.canvas.classList.toggle("zoomed", this.camera.zoom > 1);
    this.repaint();
    clearTimeout(this.settling);
    this.settling = setTimeout(() => {
      this.drawing.paintBackdrop();
      this.repaint();
    }, SETTLING);
  }

  /** Zoom around the selected node, or else around the middle. A factor of 0 shows everything. */
  zoomBy(factor) {
    const isAnchored = this.selected !== null && this.camera.shows(this.selected);
    const anchor = isAnchored ? [this.camera.xs[this.selected], this.camera.ys[this.selected]] : [];
    this.camera.zoomBy(factor, ...anchor);
    this.cameraMoved();
  }

  showFrame(frame) {
    this.frame = frame;
    const caption = this.view.captions[frame];
    Object.assign(element("frame"), { max: lastFrame, value: frame, ariaValueText: caption });
    element("caption").textContent = caption;
    this.repaint();
  }

  showView(view) {
    this.view = view;
    this.showFrame(this.frame);
  }

  playOrPause() {
    if (this.player !== null || !lastFrame) return this.pause();
    if (this.frame === lastFrame) this.showFrame(0);
    const step = () => {
      this.showFrame(this.frame + 1);
      if (this.frame === lastFrame) this.pause();
    };
    this.player = setInterval(step, clamp(PLAYING.whole / lastFrame, PLAYING.leastFrame, PLAYING.mostFrame));
    element("play").textContent = data.words.pause;
  }

  pause() {
    clearInterval(this.player);
    this.player = null;
    element("play").textContent = data.words.play;
  }

  pointAt(node) {
    if (node === this.pointed) return;
    this.pointed = node;
    this.canvas.classList.toggle("pointing", node !== null);
    this.showCard();
  }

  /** Keep a node, or null, on the card. One that is out of sight is brought into it. */
  select(node) {
    [this.selected, this.pointed] = [node, null];
    if (node !== null && !this.camera.shows(node)) {
      this.camera.centreOn(node);
      this.cameraMoved();
    }
    this.showCard();
  }

  /** Go to a node that was named in a list or a search. */
  lookUp(node) {
    this.showMatches("");
    this.camera.centreOn(node, FOUND_SPACING);
    this.cameraMoved();
    this.select(node);
    this.canvas.focus({ preventScroll: true });
    element("explorer").scrollIntoView({ block: "nearest" });
  }

  showCard() {
    element("card").replaceChildren(...cardFor(this.picked));
    this.repaint();
  }

  showMatches(query) {
    this.found = matchesOf(query);
    element("matches").replaceChildren(...(query.trim() ? listOf(this.found) : []));
    this.repaint();
  }
}

function connectControls(page) {
  const on = (id, type, action) => element(id).addEventListener(type, action);
  element("play").disabled = element("frame").disabled = !lastFrame;
  on("play", "click", () => page.playOrPause());
  on("frame", "input", (event) => {
    page.pause();
    page.showFrame(event.target.valueAsNumber);
  });
  on("zoom-in", "click", () => page.zoomBy(ZOOM_STEP));
  on("zoom-out", "click", () => page.zoomBy(1 / ZOOM_STEP));
  on("show-all", "click", () => page.zoomBy(0));
  element("views")?.addEventListener("change", (event) => page.showView(data.views[event.target.value]));
  new ResizeObserver(() => page.fitCanvas()).observe(page.canvas);
}

function connectSearch(page) {
  const box = element("search");
  box.addEventListener("input", () => {
    page.showMatches(box.value);
    page.select(page.found.length === 1 ? page.found[0] : null);
  });
  box.addEventListener("keydown", (event) => {
    const [best] = matchesOf(box.value);
    if (event.key === "Enter" && best !== undefined) page.lookUp(best);
  });
  document.addEventListener("click", (event) => {
    const node = event.target.closest("[data-node]")?.dataset.node;
    if (node !== undefined) page.lookUp(Number(node));
    else if (event.target !== box) element("matches").replaceChildren();
  });
}

/** On paper, show the end of every view whole, and unfold the lists. */
function connectPrinting() {
  let folded = [];
  addEventListener("beforeprint", () => {
    document.querySelectorAll("#printed canvas").forEach((canvas, at) => {
      new Drawing(canvas, PAPER.width, PAPER.height, PAPER.pixelRatio).paint({ view: data.views[at], frame: lastFrame });
    });
    folded = [...document.querySelectorAll("details:not([open])")];
    folded.forEach((list) => (list.open = true));
  });
  addEventListener("afterprint", () => folded.forEach((list) => (list.open = false)));
}

element("explorer").hidden = false;
const page = new Page();
followPointers(page.canvas, page);
followKeys(page.canvas, page);
connectControls(page);
connectSearch(page);
connectPrinting();
