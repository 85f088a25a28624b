"""Making small packs, and saying briefly what their files hold."""

from pathlib import Path

from mod7sheets import Order, Source, add_to_pack, deal_sheets, load_sheets, save_pack

OFFLINE = "--source secrets"


def holdings(path):
    return [(sheet.holder, sheet.dice.name, sheet.number) for sheet in load_sheets(path)]


def names(path):
    return list(dict.fromkeys(sheet.holder for sheet in load_sheets(path)))


def people(path):
    """Such as ['Ann', 'Sam, Table 2']."""
    return list(dict.fromkeys(str(sheet.person) for sheet in load_sheets(path)))


def newest(pack):
    """The sheets that were added last."""
    files = Path(pack).glob("print-new-*.pdf")
    return load_sheets(max(files, key=lambda file: int(file.stem.rpartition("-")[2])))


def dice_of(sheets):
    return [sheet.dice.name for sheet in sheets]


def rolls_by_name(sheets):
    """Such as {'Ann': ['major', 'd6']}, for sheets or orders. A table goes by its title."""
    found = {}
    for sheet in sheets:
        name = sheet.label if sheet.label and sheet.dice.words else sheet.dice.name
        found.setdefault(sheet.holder, []).append(name)
    return found


def roster(rows, name="list.csv"):
    """Write 'Name,Table / Sam,1' as a file, and give the arguments that read it."""
    Path(name).write_text(rows.replace(" / ", "\n"), "utf-8")
    return f"{name} --group-by Table" if "Table" in rows.partition(" / ")[0] else name


def make_pack(*orders):
    """The pack `table`, with a short sheet for each pair of a name and dice."""
    short = [Order(dice, holder=name, rolls=5) for name, dice in orders]
    save_pack(deal_sheets(short, Source("secrets")), "table")


def add_player(name):
    """Add to the pack `table`, and give the name, dice and number of each new sheet."""
    sheets = add_to_pack("table", players=name, source=Source("secrets"))
    return [(sheet.holder, sheet.dice.name, sheet.number) for sheet in sheets]
