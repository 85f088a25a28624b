"""A pack is walked through random jobs, beside a plain model of who should have what."""

import itertools
import random
import shutil

import pytest

from mod7sheets import Source, add_to_pack, load_sheets, remove_from_pack, verify_file

from packing import dice_of, roster

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
SEED = "six words that have nothing in common"
NAMES = "Sam", "Ann", "Bo"
DICE_AT = {"Table 1": ["d20"], "Table 2": ["d100", "d12"], "Table 10": ["d30"]}
GM_DICE = ["d50"]


def add(pack, name, group, gm=False, dice=()):
    role = "gms" if gm else "players"
    return add_to_pack(pack, **{role: name}, group=group, dice=dice, source=Source(seed=SEED))


def what_a_newcomer_gets(pack, group, gm):
    shutil.rmtree("trial", ignore_errors=True)
    shutil.copytree(pack, "trial")
    return [sheet.order for sheet in add("trial", "Zed", group, gm)]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(2))
def test_nobody_is_lost_no_roll_is_dealt_twice_and_a_reprint_changes_nothing(run, seed):
    choose = random.Random(seed)
    rows = roster("Name,Table,Dice / Sam,1,d20 / Sam,2,d100 d12 / Ann,10,d30")
    run(f"pack {rows} --gm-dice d50 --rolls 20 -o pack-0 --seed", SEED)
    pack = "pack-0"
    dealt = load_sheets(pack)
    held = {}  # for each person who is there: the IDs of their sheets
    for sheet in dealt:
        held.setdefault((sheet.holder, sheet.group), []).append(sheet.id)
    gms = set()
    usual = {person: DICE_AT[person[1]] for person in held}

    for step in range(1, 25):
        name, group = person = choose.choice(list(itertools.product(NAMES, DICE_AT)))
        job = choose.choice(["add", "add", "top up", "remove", "reprint"])
        if job == "reprint" and held:
            run(f"reprint {pack} -o pack-{step}")
            for table in group, "Table 7", "":
                gm = choose.random() < 0.3
                assert what_a_newcomer_gets(pack, table, gm) == what_a_newcomer_gets(
                    f"pack-{step}", table, gm
                )
            pack = f"pack-{step}"
        elif job == "remove" and held:
            person = choose.choice(sorted(held))
            remove_from_pack(pack, ", ".join(person))
            del held[person]
            gms.discard(person)
        else:
            dice = ["d40"] if job == "top up" and person in held else []
            if name == "Bo" and not dice and choose.random() < 0.5:
                gms.add(person)
            new = add(pack, name, group, person in gms, dice)
            if person in gms:
                usual[person] = GM_DICE
            elif person not in held:
                at_table = [usual[one] for one in held if one[1] == group and one not in gms]
                assert dice_of(new) in at_table or not at_table
                usual[person] = dice_of(new)
            assert dice_of(new) == (dice or usual[person])
            assert {(sheet.holder, sheet.group) for sheet in new} == {person}
            held.setdefault(person, []).extend(sheet.id for sheet in new)
            dealt += new

        assert len({sheet.rolls for sheet in dealt}) == len(dealt)
        by_table = sorted(held, key=lambda person: list(DICE_AT).index(person[1]))
        stack = load_sheets(f"{pack}/print-all.pdf") if held else []
        assert [sheet.id for sheet in stack] == [one for who in by_table for one in held[who]]
    assert verify_file(pack, seed=SEED)
