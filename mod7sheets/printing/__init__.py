"""From sheets to pages.

`layout` works out where everything goes, as plain values, from `header`, `grid` and `footer`.
`canvas` draws such values and decides nothing. `pdf`, `text` and `card` make whole documents.
"""
