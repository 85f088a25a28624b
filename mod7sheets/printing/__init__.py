"""From sheets to pages.

`pages` decides what goes where, as plain values. It measures with `layout`, which is made of a
`header`, a `grid` and a `footer`. `canvas` draws such values and decides nothing. `pdf`, `text`,
`screen` and `reference` make whole documents.
"""
