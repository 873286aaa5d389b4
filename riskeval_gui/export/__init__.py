"""The PDF, the workbook and the JSON. They draw a Document and compute nothing."""
