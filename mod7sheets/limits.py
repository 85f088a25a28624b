"""The bounds on a run and on the files that it reads. Dice have theirs in `notation`."""

MIB = 1024 * 1024

PAGES = 20_000
# As many as 20,000 dense pages hold. It bounds memory whatever a template puts on a page.
NUMBERS = 35_000_000
NAME_LENGTH = 80

TEMPLATE_BYTES = MIB // 16
ROSTER_BYTES = 8 * MIB
FONT_BYTES = 64 * MIB
# A PDF or a manifest. The largest run must fit: NUMBERS results of five characters and a comma.
FILE_BYTES = 256 * MIB
# All that one zip or PDF may unpack to.
UNPACKED_BYTES = 1024 * MIB
