"""The size of pages, and how long they take to write, to open and to play. Run with `make bench-pages DATA=folder`.

The folder holds networks/, with facebook_combined.txt and Email-Enron.txt.gz. Chromium must be on the path.
"""

import shutil
import statistics
import sys
import time
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from benchmarks.harness import KNOCKON, WORK, duration, print_header, print_row, run

REPEATS = 3
JOBS = {
    "facebook, `spread`": ("spread", "facebook_combined.txt", "--top", "100", "--threshold", "1/5"),
    "facebook, `simulate`": ("simulate", "facebook_combined.txt", "--top", "10", "--rng", "1"),
    "A part of Enron, `spread`": ("spread", "Email-Enron.txt.gz", "--top", "100", "--threshold", "1/5"),
}
PAINTED = "() => new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"
# Reading a pixel back makes the browser finish painting.
FRAME_MILLISECONDS = """() => data.views[0].captions.map((_, frame) => {
    const start = performance.now();
    page.drawing.paint({ view: page.view, frame });
    page.drawing.context.getImageData(0, 0, 1, 1);
    return performance.now() - start;
})"""


def open_and_play(browser: Browser, path: Path) -> tuple[float, float]:
    """The seconds until the network is first painted, and those for a median frame."""
    with browser.new_context(offline=True) as context:
        page = context.new_page()
        start = time.perf_counter()
        page.goto(path.resolve().as_uri())
        page.evaluate(PAINTED)
        return time.perf_counter() - start, statistics.median(page.evaluate(FRAME_MILLISECONDS)) / 1000


def main() -> None:
    WORK.mkdir(parents=True, exist_ok=True)
    path = WORK / "page.html"
    print_header("Page", "Whole command", "Size", "Opens in", "A frame")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for title, (command, network, *options) in JOBS.items():
            cost = run([KNOCKON, command, str(Path(sys.argv[1], "networks", network)), *options, "--plot", str(path)])
            openings, frames = zip(*(open_and_play(browser, path) for _ in range(REPEATS)), strict=True)
            times = (duration(statistics.median(seconds)) for seconds in (openings, frames))
            print_row(title, duration(cost.seconds), f"{path.stat().st_size / 1e6:.1f} MB", *times)


if __name__ == "__main__":
    main()
