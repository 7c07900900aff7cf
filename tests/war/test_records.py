"""The record games: each deal replays to its length, and the manual's table is the data file's."""

import csv

import pytest

from cardsim import war
from models import war_outcome
from support import ROOT

with open(ROOT / "docs" / "war-records.csv", encoding="utf-8", newline="") as file:
    RECORDS = list(csv.DictReader(file))


def hands(record, whose):
    return tuple(tuple(map(int, record[f"{whose}_{player}"].split())) for player in "ab")


@pytest.mark.slow
@pytest.mark.parametrize("record", RECORDS, ids=lambda it: "{ranks}x{suits}-{pick_up}".format(**it))
def test_our_deal_is_a_fair_deal_that_leads_into_the_published_game(record):
    rules = war.Rules(pick_up=war.PickUp[record["pick_up"].upper()])
    cards = sorted([*range(1, int(record["ranks"]) + 1)] * int(record["suits"]))
    for whose in ("published", "our"):
        a, b = hands(record, whose)
        assert (sorted(a + b), len(a)) == (cards, len(b))
        outcome = war.play(a, b, rules)
        assert outcome == war_outcome(a, b, rules)
        assert (outcome.cycle, outcome.rounds) == (None, int(record[f"{whose}_rounds"]))
    assert int(record["our_rounds"]) >= int(record["published_rounds"])
    ours, theirs = (war.final_hands(*hands(record, whose), rules) for whose in ("our", "published"))
    assert ours == theirs


def test_the_manual_has_every_record():
    decks = {}
    for record in RECORDS:
        cells = decks.setdefault("{ranks}x{suits}".format(**record), {"sorted": "-"})
        cells[record["pick_up"]] = "{our_rounds} ({published_rounds})".format(**record)
    table = "".join(f"| {deck} | {c['natural']} | {c['sorted']} |\n" for deck, c in decks.items())
    others = [tuple(record.values())[:4] for record in RECORDS if record["credit"] != "Courbet"]
    assert others == [("7", "4", "natural", "Lapierre")]
    assert f"---|\n{table}\n" in (ROOT / "docs" / "simulation.md").read_text(encoding="utf-8")
