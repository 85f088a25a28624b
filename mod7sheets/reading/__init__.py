"""From files back to sheets.

`pdfium` opens a PDF and gives its words, `panels` finds the rolls among them by position, and
`load` opens whatever this program wrote: a PDF, a manifest, a pack folder or a pack zip.
"""
