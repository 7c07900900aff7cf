"""What stands in for cardsim in an exported program does what cardsim does."""

import random

import cardsim
from cardsim import war
from cardsim._contest.export.standalone import Standalone
from cardsim._contest.model.subtask import bundled


def test_the_stand_in_scanner_does_what_the_real_one_does():
    stand_in = {"__name__": __name__}
    exec(bundled("cardsim._contest.export", "stand_in.py"), stand_in)
    pieces = [
        " ",
        " ",
        "\n",
        "\n",
        "1",
        "0",
        "-",
        "+",
        "a",
        "é",
        "\t",
        "\r",
        "\x0b",
        "\x01",
        "\xa0",
    ]
    pieces += ["9223372036854775807", "9223372036854775808"]
    calls = [("word", "w"), ("integer", "n"), ("integer", "n", 0, 10), ("choice", "c", ["a", "1"])]
    calls += [("end_line",), ("end_line",), ("peek",), ("at_end",), ("at_line_end",)]

    def results(scanner, plan, error):
        try:
            for name, *arguments in plan:
                yield getattr(scanner, name)(*arguments)
        except error:
            yield "refused"

    draw, whole = random.Random(0), 0
    for _ in range(20_000):
        text, plan = "".join(draw.choices(pieces, k=draw.randrange(7))), draw.choices(calls, k=4)
        real = list(results(cardsim.Scanner(text.encode(), exact=True), plan, cardsim.InputError))
        assert list(results(stand_in["Scanner"](text), plan, stand_in["InputError"])) == real, text
        whole += "refused" not in real
    assert whole > 500


def test_the_stand_in_for_wars_functions_does_what_the_engine_does():
    stand_in = {"__name__": __name__}
    exec(Standalone(cardsim.problem("war"), "solution", {}, [])._library(), stand_in)
    draw, endless = random.Random(0), 0
    for _ in range(1500):
        preset = draw.choice(["UVA1145", "CF546C", "DRUNKARD", "CODINGAME"])
        hands = [draw.choices(range(10), k=draw.randint(1, 5)) for _ in "AB"]
        rounds, rules = draw.choice([0, 1, 7, 33, 10**18]), getattr(war, preset)
        expected = war.hands_after(*hands, rounds, rules)
        assert stand_in["hands_after"](*hands, rounds, stand_in[preset]) == expected
        if war.play(*hands, rules).cycle:
            endless += 1
        else:
            assert stand_in["final_hands"](*hands, stand_in[preset]) == war.final_hands(
                *hands, rules
            )
    assert endless > 20
    long_cycle = "AKKQJAKQJAKQJAKQJ", "AJJ7Q8QQK8KKT8TT", 150_000
    assert stand_in["hands_after"](*long_cycle) == war.hands_after(*long_cycle)
