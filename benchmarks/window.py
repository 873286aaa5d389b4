"""Times the real window on a data file, and prints the figures as JSON.

    python benchmarks/window.py loans.csv [--reloads 50] [options of `riskeval report` that name the roles]

It needs a display; on a server, run it under `xvfb-run`. Times are in milliseconds and include painting.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable
from typing import Any

_LAUNCH = """
import os
from PySide6.QtWidgets import QApplication
from riskeval_gui.cli import main
from riskeval_gui.gui.panes.welcome import Welcome

def painted(*_):
    print(flush=True)
    os._exit(0)

Welcome.paintEvent = painted
main([])
"""


def launch_times(runs: int = 5) -> list[float]:
    """From starting the process to the first paint of the welcome screen."""
    times = []
    for _ in range(runs + 1):
        start = time.perf_counter()
        with subprocess.Popen([sys.executable, "-c", _LAUNCH], stdout=subprocess.PIPE) as process:
            assert process.stdout and process.stdout.readline()
            times.append(since(start))
    return times[1:]  # the first run fills the caches


def since(start: float) -> float:
    return round((time.perf_counter() - start) * 1000, 2)


def spread(times: Iterable[float]) -> dict[str, float]:
    ordered = sorted(times)
    return {
        "median": round(statistics.median(ordered), 2),
        "p95": ordered[len(ordered) * 95 // 100],
        "max": ordered[-1],
    }


def resident_megabytes() -> int | None:
    if sys.platform == "win32":
        return None
    if sys.platform == "linux":
        with open("/proc/self/statm") as statm:  # noqa: PTH123
            return int(statm.read().split()[1]) * os.sysconf("SC_PAGE_SIZE") >> 20
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(os.getpid())])) >> 10


class Bench:
    def __init__(self) -> None:
        from PySide6.QtCore import Qt, QTimer
        from PySide6.QtWidgets import QApplication

        from riskeval_gui.gui.app import start

        self.app = QApplication([])
        self.window = start(self.app, [])
        self.window.resize(1366, 740)
        self.session = self.window.session
        self.doing, self._beat = "warming up", time.perf_counter()
        self.stalls: dict[str, float] = {}
        self._heart = QTimer(interval=5, timerType=Qt.TimerType.PreciseTimer)
        self._heart.timeout.connect(self._tick)
        self._heart.start()

    def _tick(self) -> None:
        self.stalls[self.doing] = max(self.stalls.get(self.doing, 0), since(self._beat))
        self._beat = time.perf_counter()

    def spin(self, until: Callable[[], object]) -> None:
        from PySide6.QtCore import QEvent, QEventLoop

        while not until():
            self.app.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
            self.app.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def pause(self, seconds: float) -> None:
        end = time.perf_counter() + seconds
        self.spin(lambda: time.perf_counter() > end)

    def timed(self, doing: str, act: Callable[[], object]) -> float:
        """Until its results are on screen."""
        from riskeval_gui.gui.views.section import SectionView

        self.pause(0.02)
        self.doing, start = doing, time.perf_counter()
        act()
        space = self.window.workspace
        self.spin(lambda: not self.session.jobs.watched and (not space or space.page.shown is self.session.state))
        views = [view for view in self.window.findChildren(SectionView) if view.isVisible()]
        self.spin(lambda: not any(view.building for view in views))
        self.app.sendPostedEvents()
        self.app.sendPostedEvents()
        return since(start)

    def drag(self, chart: Any) -> list[float]:
        """Mouse events across a chart at 60 a second. A frame ends when everything is painted."""
        from PySide6.QtCore import QPoint, Qt
        from PySide6.QtTest import QTest

        area, times = chart.frame.area.toRect(), []
        points = [QPoint(x, area.center().y()) for x in range(area.left() + 2, area.right(), 3)]
        QTest.mousePress(chart, Qt.MouseButton.LeftButton, pos=points[0])
        for point in points[1:]:
            start = time.perf_counter()
            QTest.mouseMove(chart, point)
            self.app.processEvents()
            times.append(since(start))
            self.pause(0.012)
        self.timed("dragging", lambda: QTest.mouseRelease(chart, Qt.MouseButton.LeftButton, pos=points[-1]))
        return times

    def run(self, settings: Any, reloads: int) -> dict[str, object]:
        from PySide6.QtCore import Qt
        from PySide6.QtTest import QTest

        from riskeval_gui.gui import exports, preferences

        session, window = self.session, self.window
        self.pause(0.1)
        self.spin(lambda: session.jobs.idle)
        from riskeval_gui.gui.views.chart import ChartView

        figures: dict[str, object] = {"open": self.timed("opening", lambda: session.open(settings, confirmed=True))}
        if not (window.workspace and session.state and session.state.desk):
            sys.exit(f"The file could not be reviewed: {session.state and session.state.error}")
        figures["rows"] = session.state.table and session.state.table.rows
        self.doing = "dragging"
        frames = [frame for chart in window.workspace.page.findChildren(ChartView) for frame in self.drag(chart)]
        figures["drag_frame"] = spread(frames)
        editor, edits = window.workspace.editor, []
        self.timed("editing costs", editor.cutoff.lowest.click)
        for cost in range(1000, 9000, 200):
            editor.costs.miss.edit.setText(str(cost // 10))
            edits.append(self.timed("editing costs", lambda: QTest.keyClick(editor.costs.miss.edit, Qt.Key.Key_0)))
        figures["cost_edit"] = spread(edits)
        names = [name for name in window.workspace.sidebar.reachable if name != "overview"]
        figures["page"] = {name: self.timed(f"page {name}", lambda name=name: session.go(name)) for name in names}  # type: ignore[misc]
        self.timed("page overview", lambda: session.go("overview"))
        kinds: tuple[exports.Kind, ...] = ("pdf", "xlsx")
        for kind in kinds:
            path = preferences.own_folder() / f"review.{kind}"
            figures[kind] = self.timed("exporting", lambda: exports.export(session, kind, path))  # noqa: B023
        memory = []
        for _ in range(reloads):
            self.timed("reloading", session.reload)
            self.pause(0.3)
            memory.append(resident_megabytes())
        figures["megabytes_after_reload"] = {n + 1: size for n, size in enumerate(memory) if n % 10 in (4, 9) or not n}
        return figures | {"longest_stall": max(self.stalls.values()), "longest_stall_while": self.stalls}


def main() -> None:
    from riskeval_gui.cli import data_options
    from riskeval_gui.settings import Settings, changed

    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("files", nargs="+", metavar="FILE")
    parser.add_argument("--reloads", type=int, default=50)
    data_options.add(parser)
    options = parser.parse_args()
    settings = data_options.apply(options, changed(Settings(), "source.files", tuple(options.files)))
    with tempfile.TemporaryDirectory() as home:
        os.environ["RISKEVAL_HOME"] = home
        launch = spread(launch_times())
        bench = Bench()
        print(json.dumps({"launch": launch, **bench.run(settings, options.reloads)}, indent=2))
        bench.session.guards.clear()
        bench.window.close()


if __name__ == "__main__":
    main()
