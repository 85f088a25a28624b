"""From a sign-up sheet to orders.

`text` and `workbook` give rows of cells, `columns` finds the header among them, `people` reads
the rows below it, and `roster` makes their orders.
"""
