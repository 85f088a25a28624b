"""What goes where on the paper, worked out as plain values with no PDF in sight.

A *page* is one side of the paper. It holds one *panel* or several (pocket cards, or the pages of a
booklet), and a panel holds one *band* of columns for each kind of roll:

    +---------------------------------+
    | Title                      Name |   header
    | The instruction                 |
    |   d20          d6               |
    |   A   B   C    D   E            |   grid, here with two bands
    | 1 17| 4 | 9    2 | 6            |
    | 2 3 | 20| 11   5 | 1            |
    | ------------------------------- |
    | Tally, source, ID, page         |   footer
    +---------------------------------+

From the small to the large:

- `marks` are the texts and rules that everything else is made of.
- `cells` and `grid` measure a panel's middle, and `ruling` gives its marks. `frame` has the rest.
- `panel` chooses the columns and rows, and `imposition` places panels on a page.
- `strips` does the work of `panel` for strips, where one line has a few of each die.
- `tiers` does it for a page of random tables.
- `pagination` cuts sheets into panels and pages.
- `filling` runs before any roll is made: it chooses lengths that pagination will fit exactly.
- `refusals` explains what to change when nothing fits.
"""
