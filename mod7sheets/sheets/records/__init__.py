"""Sheets as stored data, in a pack's manifest and on each page of a PDF (docs/formats.md).

`record` reads and writes the whole. The `stored_` modules do its large parts.
"""
