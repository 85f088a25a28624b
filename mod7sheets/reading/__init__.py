"""From files back to sheets, and checking what their pages show.

Every PDF and pack carries a *record* of its sheets: whose they are, their dice and their rolls.
Loading reads that record. Verifying compares each page with the one that the maker kept.

    pdfium     opens a PDF safely, with PDFium, and `page` gives a page's `letters` and pixels
               once `annotations` has sorted out the marks that viewers keep apart from it
    loading/   opens a PDF, a manifest or a pack, and turns its records into sheets
    originals  has the maker's pages, and `matching` finds a returned page in them
    alignment  lays the two pages over each other, and `overlay` says what was changed
    audit      checks a whole file or pack, and gives a `verdict`
"""
