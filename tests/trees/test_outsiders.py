"""Parents that have no row."""

import pytest

from knockon import InputError, Tree, walk
from tests.files.notices import allowing, expecting

LINE_LIST = "case,infector,days\nn1,x40,2\nn2,n1,5\nn3,x41,4\nn4,x40,3\nn5,,1\nn6,x42,6\n"


def test_the_refusal_counts_them_and_its_flag_works(command, saved):
    with pytest.raises(InputError, match=r"3 parents have no row: 'x40', 'x41', 'x42'.*--outside-parents"):
        command("walk", saved(LINE_LIST), "--sum", "days")
    done = command("walk", saved(LINE_LIST), "--sum", "days", "--subtree", "--keep", "days", "--outside-parents")
    assert done.rows[-3:] == [["x40", "", "10"], ["x41", "", "4"], ["x42", "", "6"]]
    assert "3 parents without a row became roots" in done.err


def test_they_never_arrive_and_multiply_by_one(command, saved):
    arguments = "walk", saved(LINE_LIST), "--outside-parents"
    assert len(command(*arguments, "--order", "days").rows) == 7
    assert dict(command(*arguments, "--product", "days").rows)["n2"] == "10"


@allowing("became a root")
@pytest.mark.parametrize(("node", "parent"), [(1, 9), ("a", "z"), ((0, 1), (2, 3)), (1, "z")])
def test_labels_keep_their_type(node, parent):
    tree = Tree.from_parents([(node, parent)], outside_parents=True)
    assert walk(tree, count=True).to_dict() == {"node": [node, parent], "total": [2, 1]}


@pytest.mark.parametrize(("node", "typed"), [("Ana Ruiz", "ana  ruiz"), ("007", "7"), ("K01", "k01"), ("Al", "Al.")])
def test_another_spelling_of_a_node_is_refused(node, typed):
    with pytest.raises(InputError, match="is nearly node"):
        Tree.from_parents([(node, None), ("b", typed)], outside_parents=True)


@pytest.mark.parametrize("typed", ["Eva Lnd", "Eva Lidn", "Eva Lint", "Eva Linde"])
def test_a_likely_slip_is_named(typed):
    with expecting(["2 parents without a row", f"{typed!r} (row 2) may be a misspelling of node 'Eva Lind'"]):
        Tree.from_parents([("Eva Lind", None), ("b", "Gus"), ("c", typed)], outside_parents=True)


@pytest.mark.parametrize(("text", "more"), [("(a,b)c;", []), ("a b\n", ["--root", "a"])])
def test_the_flag_is_refused_where_it_means_nothing(command, saved, text, more):
    with pytest.raises(InputError, match="--outside-parents"):
        command("walk", saved(text), "--count", "--outside-parents", *more)
