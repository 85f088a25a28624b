"""Answering the page's requests, and the buttons that need no open pack.

Nothing is kept between requests. The page holds the state, and sends what each job needs.
"""

import secrets
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

import msgspec

from .. import feedback, limits
from ..errors import InputError, ServiceError, SourceError
from ..figures import counted
from ..inputs import File
from ..jobs import make
from ..jobs.output import Output
from ..jobs.pack_request import PackPlan, plan_pack
from ..jobs.packs.contents import load_contents
from ..printing.layout.filling import with_lengths
from ..printing.layout.pagination import paginate
from ..printing.pdf.rules_card import CARD_FILE, render_card
from ..printing.pdf.sheets import render_pdf
from ..random_tables.table import contents_of
from ..reading.pdfium import open_pdf
from ..rules.odds import chances
from ..saving.formats import Format
from ..sheets.deal import deal
from ..sheets.order import Order
from ..sheets.sheet import plan_sheets
from ..sheets.styles.style import Style
from ..sources import Source
from ..sources.supply import Transport
from . import checking, pack_actions
from .answers import Answer, Download, TableTick
from .form import MAX_PAGES, Fault, Form, FormError
from .sign_up import sign_up

PREVIEW_WIDTH = 900  # pixels


class _Request(msgspec.Struct):
    action: str
    values: dict[str, str] = {}
    files: dict[str, list[File]] = {}


def answer(request: bytes, transport: Transport | None = None) -> bytes:
    """Do what a request from the page asks, and return the answer. Both are JSON."""
    actions: dict[str, Callable[[Form], Answer]] = {
        "plan": _plan,
        "sign_up": _sign_up,
        "tables": _list_random_tables,
        "table": partial(_make_pack, transport=transport),
        "card": _card,
        "open": pack_actions.open_pack,
        "add": partial(pack_actions.add_newcomers, transport=transport),
        "give": partial(pack_actions.add_for_ticked, transport=transport),
        "remove": pack_actions.remove_people,
        "stop_roll": pack_actions.stop_roll,
        "reprint": pack_actions.reprint_on_paper,
        "screens": pack_actions.reprint_for_screens,
        "regenerate": partial(pack_actions.deal_new_rolls, transport=transport),
        "check": checking.check_returned,
    }
    try:
        asked = msgspec.json.decode(request, type=_Request)
        action = actions[asked.action]
    except (msgspec.MsgspecError, KeyError):
        found = Answer({"": "That request was not understood; reload the page."})
    else:
        found = _answer_of(action, Form(asked.values, asked.files))
    return msgspec.json.encode(found)


def _answer_of(action: Callable[[Form], Answer], form: Form) -> Answer:
    """Run an action, and return its answer with its warnings, or else its errors."""
    with feedback.listening(feedback.SilentListener()) as notices:
        try:
            found = action(form)
        except InputError as error:
            return _refusal(map(form.fault_for, error.doubts))
        except FormError as error:
            return _refusal(error.faults)
        except SourceError as error:
            return Answer({"source": _source_fault(error)})
    found.warnings = [notice.message for notice in notices]
    return found


def _refusal(faults: Iterable[Fault]) -> Answer:
    """Return the answer that shows each fault beside its field, with a button for each way out."""
    answer = Answer()
    for message, field, ways_out in faults:
        answer.errors[field] = f"{answer.errors.get(field, '')}\n{message}".lstrip()
        if ways_out:
            answer.ways_out.setdefault(field, []).extend(ways_out)
    return answer


def _source_fault(error: SourceError) -> str:
    if not isinstance(error, ServiceError):
        return str(error)
    advice = error.advice or "try again later"
    return f"{error.cause}; {advice}, or choose “This computer” as the source."


def _preview(orders: Sequence[Order], source: Source) -> bytes:
    """Return a PNG of the first page that has random tables, or else of the first of all.

    A throwaway seed spends no quota and shows nobody's rolls.
    """
    person = next((order for order in orders if order.is_random_table), orders[0]).person
    first = [replace(order, count=1) for order in orders if order.person == person]
    source_names = {"auto": "random.org", "secrets": "this computer", "seed": "your seed"}
    name = source_names.get(source.name, source.name)
    sheets = deal(plan_sheets(with_lengths(first)), Source(seed=secrets.token_hex()))
    content = render_pdf(
        [replace(sheet, source=f"{name} (but not in this preview)") for sheet in sheets]
    )
    with_tables = (
        index
        for index, page in enumerate(paginate(sheets))
        if any(band.sheet.is_random_table for panel in page.panels for band in panel.bands)
    )
    with open_pdf(File("the preview", content)) as pdf:
        return pdf.png(next(with_tables, 0), PREVIEW_WIDTH)


def _plan(form: Form) -> Answer:
    """Check the form without rolling. Answer with its errors, or the people and a preview."""
    plan, source = _read_plan(form)
    orders = plan.orders
    pages = _output(form).check(plan_sheets(with_lengths(orders)))
    people = {order.person: order for order in orders if order.holder}
    has_several_games = len({order.style.game for order in people.values()}) > 1
    return Answer(
        lines=[*plan.summary, f"{counted(pages, 'page')} to print."],
        people=[_describe_person(order, has_several_games) for order in people.values()],
        preview=_preview(orders, source),
        paper=Style().paper.capitalize(),
    )


def _describe_person(order: Order, with_game: bool) -> str:
    """Describe someone for the list beside the preview: 'Cy (game master), Table 2, Fate'."""
    name = f"{order.holder} (game master)" if order.gm else order.holder
    game = order.style.game.title if with_game and order.style.game else ""
    return ", ".join(filter(None, [name, order.group, game]))


def _make_pack(form: Form, transport: Transport | None) -> Answer:
    """Roll the sheets that the form asks for, as a new pack."""
    plan, source = _read_plan(form)
    result = make.make_planned(plan, source, _output(form), transport)
    return pack_actions.new_pack(replace(result, summary=()))  # The preview shows the summary.


def _read_plan(form: Form) -> tuple[PackPlan, Source]:
    request = form.pack_request()
    source = form.source()
    form.check()
    return plan_pack(request), source


def _output(form: Form) -> Output:
    return Output(Format.FOLDER, duplex=bool(form["duplex"]), max_pages=MAX_PAGES)


def _sign_up(form: Form) -> Answer:
    """Answer with the top of the chosen sign-up sheet, and the menus for how it is read."""
    roster = form.roster()
    form.check()
    if roster and form.files("pack"):
        roster = roster._replace(remembered=load_contents(form.pack()).members.roster_choices)
    with form.field("roster"):
        if roster:
            return Answer(sign_up=sign_up(roster))
    form.check()
    return Answer()


def _list_random_tables(form: Form) -> Answer:
    """Answer with each random table in the notes, and its tick.

    A file that has none is refused by the job that is given it.
    """
    ticks = []
    for _, file in form.table_files():
        with suppress(InputError):
            contents = contents_of(file)
            for found in contents.blocks[: 2 * limits.TABLES]:
                tick = TableTick(contents.key(found), form.is_ticked(contents, found), found.label)
                try:
                    roll, tick.about = contents.read(found)
                    tick.odds = chances(roll.dice)
                except InputError:
                    tick.about += ": this cannot be printed as it stands."
                ticks.append(tick)
    return Answer(tables=ticks)


def _card(form: Form) -> Answer:
    style = Style(paper=form.style_changes().get("paper"))
    form.check()
    return Answer(downloads=[Download("The rules card", CARD_FILE, render_card(style))])
