"""A chart on screen. The curves are drawn once into a picture; only the marks and the read-out move over it."""

from riskeval_gui.gui.views.chart.view import ChartView

__all__ = ["ChartView"]
