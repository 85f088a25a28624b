"""Takes the words of a title or an entry out of the markup of Markdown or of other tools."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache

from markdown_it import MarkdownIt
from markdown_it.token import Token

from ..rows.row import tidy

INLINE_SIGNS = re.compile(r"[\[*_`<\\&]")

# The markup of Foundry VTT, Obsidian and 5etools, each with the words that it stands for.
_TOOLS = [
    (
        r"(?i)!\[\[[^\[\]|]*\.(?:png|jpe?g|gif|webp|svg)(?:\\?\|[^\[\]]*)?\]\]",
        "",
    ),  # ![[wolf.png|100]]
    (r"@\w+\[[^\[\]]*\]\{([^{}]*)\}", r"\1"),  # @UUID[Actor.x7]{words}
    (r"\[\[/[^\[\]]*\]\]\{([^{}]*)\}", r"\1"),  # [[/r 1d6]]{words}
    (r"\[\[/\w+ ([^\[\]]*)\]\]", r"\1"),  # [[/r 1d6]]
    (r"!?\[\[[^\[\]|]*\|([^\[\]]*)\]\]", r"\1"),  # [[page|words]]
    (r"!?\[\[([^\[\]#^]*+)#?\^?([^\[\]]*)\]\]", r"\1 \2"),  # [[page#^part]]
    (r"\{@\w+ ([^{}|]*+)[^{}]*\}", r"\1"),  # {@creature goblin|book}
    (r"(?<!!)\[\]\((?:[^()\[]*#)?\^?([^()\[#]*)\)", r"\1"),  # [](page#^part), a link with no words
    (r"`dice[-+\w]*: ?([^`|\\]*+)[^`]*`", r"\1"),  # `dice: 1d6|options`
]
_FORMATTING = re.compile(r"</?(a|b|i|u|p|em|strong|span|div|font|center|mark|sup|sub|small|img)\b")
_parser = MarkdownIt("commonmark", {"maxNesting": 3})


def without_tools(text: str) -> str:
    """Return a text with other tools' markup replaced by its words.

    This is done to a whole file before anything else, since a link's | would cut a row's cell.
    """
    for pattern, words in _TOOLS:
        text = re.sub(pattern, lambda match: match.expand(words).strip(), text)  # noqa: B023
    return text


@lru_cache(maxsize=256)  # A grid's headings come again in each row.
def words_of(text: str) -> str:
    """Return a text without its Markdown, on one line."""
    if INLINE_SIGNS.search(text):
        # Between 3d6*10 and 2d6*5, Markdown would see emphasis.
        text = re.sub(r"(?<=[0-9])\*(?=[0-9])", r"\\*", text)
        text = "".join(_texts(_parser.parseInline(text)))
    return unicodedata.normalize("NFC", " ".join(tidy(text).split()))


def _texts(tokens: Sequence[Token]) -> Iterator[str]:
    """Yield the text in markdown-it's tokens."""
    for token in tokens:
        if token.children:
            yield from _texts(token.children)
        elif token.type != "html_inline":
            yield token.content
        elif re.match(r"(?i)</?br\b", token.content):
            yield " "
        elif not _FORMATTING.match(token.content):  # Any other is text, such as <name>.
            yield token.content
