"""The window's first page. The reports spread the same tiles and charts over their sections."""

from riskeval_gui.analyses.parts import curves
from riskeval_gui.document.structure import Section
from riskeval_gui.i18n import tr
from riskeval_gui.study.desk import Desk
from riskeval_gui.study.scope import Scope


def section(scope: Scope) -> Section:
    desk = Desk(scope)
    charts = [curves.roc(scope, desk), curves.cap(scope, desk), curves.ks(scope, desk), curves.cost(desk)]
    return Section("overview", tr("Overview"), [curves.tiles(scope), *charts])
