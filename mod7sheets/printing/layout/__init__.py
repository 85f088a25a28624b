"""What goes where on the paper, worked out as plain values with no PDF in sight.

A *page* is one side of the paper. It holds one *panel* or several (pocket cards, strips, or the
pages of a booklet), and a panel holds one *band* of columns for each kind of roll:

    Title                         Name     header
    The instruction, and the rules
      +------------+ +---------+
      |    d20     | |   d6    |           grid, here with two bands
      |  A   B   C | |  D   E  |
    1 | 17 | 4 | 9 | |  2 | 6  |
    2 |  3 | 20| 11| |  5 | 1  |
      +------------+ +---------+
    Tally, source, ID                      footer

Measuring, from the small to the large:

- `cells` and `headings` measure what stands in a band, and `grid` fits bands into a panel.
- `panel` chooses the columns and rows, and then the `look` that there is room for.
- `strips` does that work for strips, and `tiers` for a page of random tables.
- `imposition` places panels on a page, and `pagination` cuts sheets into panels and pages.
- `filling` runs before any roll is made: it chooses lengths that pagination will fit exactly.
- `refusals` explains what to change when nothing fits.

Turning those measures into `marks`, the texts and lines that a page is made of:

- `header`, `footer`, `tally` and `cover` give what stands round the rolls.
- `positions` says where each roll of a grid goes, and `ruling` gives the grid's lines and letters.
- `table_marks` does both for a page of random tables.
"""
