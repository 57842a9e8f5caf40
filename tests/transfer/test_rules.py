import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from inference.errors import InputError
from inference.sentences.transfer.network import OrderNetwork
from inference.sentences.transfer.rules import DEFAULT_RULES, FURTHER_PARTS, MAX_RULES, parts_of, read_rules


def test_the_rule_with_most_features_wins_and_then_the_last():
    rules = read_rules("SVO past negative -> V O S\nSVO past -> O S V\nSVO -> S V O\nSVO → S O V  # a comment")
    orders = [" ".join(rules.rule_for("SVO", features).order) for features in ([], ["past"], ["past", "negative"])]
    assert orders == ["S O V", "O S V", "V O S"]
    assert rules.rule_for("SV", []) is None


def test_a_further_part_goes_beside_a_neighbour_that_is_there_or_else_before_the_verb():
    rules = read_rules("SV -> S V\n+Adv -> S Adv\n+Adv -> O Adv\n+Q -> ... Q")
    assert rules.completed(["S", "O", "V"], ["Adv", "Q", "Neg"], [])[0] == ["S", "O", "Adv", "Neg", "V", "Q"]
    assert rules.completed(["S", "Neg", "V"], ["Adv"], [])[0] == ["S", "Adv", "V"]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("SVO S O V", "Line 2: a rule needs one arrow"),
        ("SOV -> S O V", "“SOV” is neither a structure"),
        ("SVO -> S V", "each of these once: S V O"),
        ("SVO -> S O O V", "each of these once"),
        ("SVO pastt -> S O V", "“pastt” is not a feature"),
        ("SVO past future -> S O V", "no clause has all"),
        ("+Neg -> S Neg V", "before or after one other part"),
        ("+Neg -> Neg Verb", "before or after one other part"),
        ("SV -> S V\n" * MAX_RULES, "The limit is 500 rules"),
    ],
    ids=range(9),
)
def test_a_faulty_rule_is_named(line, message):
    with pytest.raises(InputError, match=message):
        read_rules("SV -> S V\n" + line)


SYMBOLS = "SV SVO +Neg +Q + -> S V O Neg Q ... past 1 #"


@settings(max_examples=200, derandomize=True)
@given(st.lists(st.lists(st.sampled_from(SYMBOLS.split()), max_size=6), max_size=3))
def test_any_text_is_refused_or_orders_every_part_once(lines):
    try:
        rules = read_rules("\n".join(["SVO -> S O V", *map(" ".join, lines)]))
    except InputError:
        return
    order, _ = rules.completed(rules.rule_for("SVO", ["past"]).order, FURTHER_PARTS, ["past"])
    assert sorted(order) == sorted([*parts_of("SVO"), *FURTHER_PARTS])


@pytest.mark.parametrize("held_out", ["SVOpPOpPO", "SVGO"])
def test_the_network_finds_the_order_of_rules_held_out(held_out):
    kept = "\n".join(line for line in DEFAULT_RULES.splitlines() if line.split()[:1] != [held_out])
    network = OrderNetwork(read_rules(kept))
    for flags in [], ["close-object"]:
        features = ["past", "indefinite", "statement", "affirmative", "active", *flags]
        assert tuple(network.order(held_out, features)) == read_rules(DEFAULT_RULES).rule_for(held_out, features).order


def test_the_network_follows_edited_rules():
    network = OrderNetwork(read_rules("SV -> V S\nSVO -> V S O\nSVpPO -> V S p PO"))
    order = network.order("SVOpPO", ["present", "indefinite", "statement", "affirmative", "active"])
    assert order[:2] == ["V", "S"] and order.index("p") < order.index("PO")
