"""A table on screen: sortable, and copied so that it pastes into a spreadsheet as numbers."""

from riskeval_gui.gui.views.table.view import TableView

__all__ = ["TableView"]
