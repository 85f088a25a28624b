"""Drawing PDFs. Nothing here decides where a thing goes: `layout` has done that.

`sheets` and `rules_card` make whole documents. They draw on a `canvas`, which stores its fonts with
`embedding`, writes the rolls with `roll_runs`, and draws lines and bars with `paths`.
"""
