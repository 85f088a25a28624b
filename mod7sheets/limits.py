"""The bounds on a run and on the files that it reads."""

MIB = 1024 * 1024

PAGES = 20_000
# As many as 20,000 dense pages hold. It bounds memory whatever a template puts on a page.
NUMBERS = 35_000_000
NAME_LENGTH = 80
LABEL_LENGTH = 40

EXPRESSION_LENGTH = 250_000  # characters: the largest table, with its quotes and weights
LIST_LENGTH = 4000  # the characters of a list of rolls that are outside its lists of faces
DICE_LENGTH = 200  # the characters of an expression that are outside its lists of faces
FACE_LENGTH = 100
ROW_LENGTH = 400  # a face that is a table's row of several cells
DIFFERENT_FACES = 2000
SIDES = 10_000  # of all the dice in a pool, or the cards in a deck
RESULT = 1_000_000
# In integer operations (see dice.tree.Size): about a second for one expression, and ten for a run.
DICE_WORK = 4_000_000
RUN_WORK = 50_000_000

SETTINGS_BYTES = MIB // 16  # a template, a game or a language
# A file of random tables.
TABLE_BYTES = MIB  # its text, in UTF-8
TABLE_LINES = 10_000
TABLE_CELLS = 60_000
TABLE_MARKUP = 20_000  # the signs that may begin Markdown's inline markup, which is slow to parse
TABLES = 200
ROSTER_BYTES = 8 * MIB
FONT_BYTES = 64 * MIB
# A PDF or a manifest. The largest run must fit.
FILE_BYTES = 256 * MIB
# All that one zip or PDF may unpack to.
UNPACKED_BYTES = 4096 * MIB
