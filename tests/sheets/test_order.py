from pathlib import Path

from mod7sheets import Order, Source, deal_sheets, load_sheets


def test_sheets_are_numbered_separately_for_each_player_dice_and_kind():
    orders = [
        Order("d6", holder="Ann", rolls=5, count=2),
        Order("d6", holder="Ann", rolls=5, blind=True),
        Order("d8", holder="Ann", rolls=5),
        Order("d6", holder="Bo", rolls=5),
        Order("d6", holder="Ann", rolls=5),
    ]
    sheets = deal_sheets(orders, Source("secrets"))
    assert [sheet.number for sheet in sheets] == [1, 2, 1, 1, 1, 3]


def test_a_blind_line_of_a_d20_has_all_twenty(run):
    run("sheet d20 --blind --rolls 9 --seed s -o out.pdf")
    (sheet,) = load_sheets("out.pdf")
    assert [sorted(line) for line in sheet.lines] == [list(range(1, 21))] * 9


def test_a_stored_blind_sheet_keeps_its_ten_cells_and_its_seed():
    (sheet,) = load_sheets(Path(__file__).parents[1] / "data/format-4/blind.pdf")
    assert len(sheet.lines[0]) == 10
    assert deal_sheets(sheet.order, Source(seed="format 4"))[0].id == sheet.id
