"""Sums of money in a file's columns."""

import csv
import io

import pytest

from knockon import InputError, read_network, read_tree, walk


@pytest.fixture
def amounts(saved):
    def read(cells, delimiter=",", **options):
        text = io.StringIO()
        rows = [("node", "parent", "pay"), *((f"n{at}", "", cell) for at, cell in enumerate(cells))]
        csv.writer(text, delimiter=delimiter).writerows(rows)
        tree = read_tree(saved(text.getvalue() + f"last{delimiter}n0{delimiter}0\n"), **options)
        return walk(tree, sum="pay").totals.tolist()[:-1]

    return read


@pytest.mark.parametrize("delimiter", [",", ";", "\t"])
@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        (["£45,000", "£32,123"], [45000, 32123]),
        (["$1,200.50", "$3", "7"], [1200.5, 3, 7]),
        (["45.000 €", "1.234\xa0€"], [45000, 1234]),
        (["€45,000", "€28,500"], [45000, 28500]),
        (["€ 45.123", "€ 950"], [45123, 950]),
        (["1 200,50 €", "-3,5 €", "45,- €"], [1200.5, -3.5, 45]),
        (["($1,200)", "$ (5.25)", "-$2", "$-3", "$ -", "\N{MINUS SIGN}$4"], [-1200, -5.25, -2, -3, 0, -4]),
        (["CHF 1'200.50", "CHF 20.–"], [1200.5, 20]),
        (["R$ 1.234,56"], [1234.56]),
        (["₹12,50,000", "₹45,000"], [1250000, 45000]),
        (["1,200.5 USD", "USD 3"], [1200.5, 3]),
        (["12 500 kr", "99,90 kr"], [12500, 99.9]),
    ],
)
def test_sums_are_read(amounts, cells, numbers, delimiter):
    assert amounts(cells, delimiter) == numbers


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        (["£45,000", "$32,000"], r"line 3: '\$32,000' is not in the same currency as '£45,000' \(line 2\)"),
        (["US$5", "A$5"], "not in the same currency"),
        (["$3.459", "$3.299"], r"the point in '\$3.459' could mark decimals or thousands"),
        (["1,659 €", "1,729 €"], "the comma in '1,659 €' could mark"),
        (["£1,200.50", "£1,2,3"], "'£1,2,3' is not a number"),
        (["£45,000", "£45,5k"], "'£45,5k' is not a number"),
        (["1,5", "about 2,5"], "'about 2,5' is not a number"),
        (["£20,000-£30,000"], "'£20,000-£30,000' is not a number"),
    ],
)
def test_a_refusal_quotes_the_cell_as_typed(amounts, cells, cause):
    with pytest.raises(InputError, match=cause):
        amounts(cells)


def test_a_named_mark_settles_the_doubt(amounts):
    assert amounts(["$3.459"], decimal=".") == [3.459]
    assert amounts(["$45.000"], decimal=",") == [45000]


def test_weights_conditions_and_costs_may_be_money(command, saved):
    edges = saved('source,target,paid\na,b,"$1,200"\nb,c,$5\n')
    assert read_network(edges, weight="paid", where=["paid>1000"]).edge_count == 1
    people = saved('node,fee\na,"£1,000"\nb,"£2,000"\nc,"-£3,000"\n', "people.csv")
    with pytest.raises(InputError, match="the value '-£3,000' of node 'c' is negative"):
        command("choose-seeds", edges, "--nodes", people, "--cost", "fee", "--budget", 1000)
    with pytest.raises(InputError, match="the value '-£3,000' of node 'c' is negative"):
        command("spread", edges, "--nodes", people, "--count", "fee", "--top", 1)
