from pathlib import Path

import reader
import tamper


def test_headings_and_instructions_are_in_players_words(run):
    run("sheet d20adv W20 4dF major --rolls 5 --seed s -o en.pdf")
    advantage, d20, fate, major = (page.text for page in reader.pages("en.pdf"))
    assert advantage.startswith("d20 with advantage")
    assert ["For a sum" in text for text in (d20, fate, major)] == [True, False, False]
    run("sheet W20 W6 --together --lang de --seed s -o de.pdf")
    assert [heading for _, heading, _ in reader.pages("de.pdf")[0].bands] == ["W20", "W6"]


def test_a_booklet_has_the_name_and_the_folds_on_its_cover_alone(run, tools):
    run("sheet --template booklet major --name Ann --seed s -o out.pdf")
    (page,) = reader.pages("out.pdf")
    assert "Cut along the solid line" in page.prose and "Ann" in page.prose
    assert [word.text for word in page.words].count("Ann") == 1
    assert min(word.size for word in page.words) >= 7 and len(reader.rolls("out.pdf")) == 960
    tamper.rewrite_page("out.pdf", 0, lambda content: content.replace(b"(Ann)", b"(Anna)"))
    assert "typed on, or against" in run("verify out.pdf", code=1).stdout


def test_a_game_with_one_kind_of_roll_goes_by_its_own_title(run):
    run("sheet --game fate --seed s -o out.pdf")
    assert reader.text("out.pdf").startswith("Fate 4dF")


def test_a_labelled_roll_in_a_game_of_one_die_has_the_games_title_too(run):
    Path("g.toml").write_text('title = "My Game"\nplayers = ["2d6"]\ngm = ["d100 [Loot]"]')
    run("pack --game g.toml --gm Cy --source secrets -o table")
    assert "My Game" in reader.text("table/Cy.pdf")
