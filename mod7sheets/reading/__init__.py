"""From files back to sheets, and checking what their pages show.

`files` opens a PDF, a manifest or a pack, and `load` reads its records. To check a page, `words`
reads its text, `panels` finds the grids in that, `ink` looks at it as a viewer draws it, and
`comparing` holds it against the true sheets. `audit` does that for a whole file or pack.
"""
