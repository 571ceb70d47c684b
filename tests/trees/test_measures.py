"""Subtree totals, products, nearest marks, several columns, and the files that they come from."""

import math
import random

import pytest

from knockon import InputError, Notice, Tree, read_tree, walk


@pytest.mark.parametrize("seed", range(20))
def test_against_each_path(seed):
    rng = random.Random(seed)
    nodes = rng.sample(range(1, 31), 30)
    parents = {node: rng.choice([None, *nodes[max(0, at - 5) : at] * 3]) for at, node in enumerate(nodes)}
    km, chance = ({node: rng.randint(0, 8) / 4 for node in nodes} for _ in range(2))
    table = {"node": nodes, "parent": [*parents.values()], "km": [*km.values()], "chance": [*chance.values()]}
    marks = rng.sample(nodes, 5)

    def path(node):
        return [] if node is None else [node, *path(parents[node])]

    assert walk(table, sum="km", subtree=True).totals.tolist() == [
        sum(km[other] for other in nodes if node in path(other)) for node in nodes
    ]
    tips = [node for node in nodes if node not in parents.values()]
    assert walk(table, sum="km", product="chance", tips=True).to_dict() == {
        "node": tips,
        "km": [sum(map(km.get, path(node))) for node in tips],
        "chance": pytest.approx([math.prod(map(chance.get, path(node))) for node in tips]),
    }
    assert walk(table, count=True).totals.tolist() == [len(path(node)) for node in nodes]
    assert walk(table, count=True, subtree=True).totals.tolist() == [
        sum(node in path(other) for other in nodes) for node in nodes
    ]
    years = {node: rng.choice([None, *range(1990, 1996)]) for node in nodes}
    built = walk(table | {"year": [*years.values()]}, order="year", keep="year").to_dict()
    assert built["year"] == [years[node] for node in built["node"]] == sorted(filter(None, years.values()))
    assert built["passed"] == [
        sum(years[other] < years[node] for other in path(node) if years[other]) for node in built["node"]
    ]
    assert walk(table, marks=marks, nearest=True).to_dict()["nearest"] == [
        next((other for other in path(node) if other in marks), None) for node in nodes
    ]


@pytest.mark.parametrize(
    ("text", "options", "rows"),
    [
        ("node,parent,n\na,a,1\nb,a,1\n", "--sum n", ["a,1", "b,2"]),
        ("node,parent,km,n\na,,1,0\nb,a,2,1\n", "--sum km --sum n", ["a,1,0", "b,3,1"]),
        ("node,parent,p\na,,\nb,a,0.5\n", "--product p", ["a,1", "b,0.5"]),
        ("id,toid,km\n30,20,-9999\n20,10,2\n", "--sum km --missing 10 --missing=-9999", ["30,2", "20,2"]),
        ("node,parent,n\na,,123456789012345670\nb,a,10\n", "--sum n --tips", ["b,123456789012345680"]),
        ("1\t|\t1\t|\t5\t|\n2\t|\t1\t|\t6\t|\n", "--sum 3", ["1,5", "2,11"]),
        ("node,parent,at\na,,13/01/2020\nb,a,01/02/2020\nc,b,\n", "--order at", ["a,0", "b,1"]),
        ("node;parent;at\na;;10,5\nb;a;9,5\nc;b;11\n", "--order at", ["b,0", "a,0", "c,2"]),
        ("node,parent,at\na,,-9999\nb,a,1950\n", "--order at --missing=-9999", ["b,0"]),
        ("node,parent,name\nb,a,Bea\n", "--count --keep name --root a", ["a,,1", "b,Bea,2"]),
        ("node,parent,pay\npay,,1\nrent,pay,2\n", "--sum pay --count", ["pay,1,1", "rent,3,2"]),
        ("employee,manager,role\nAda,,manager\nBen,Ada,employee\n", "--count", ["Ada,1", "Ben,2"]),
        ("#NEXUS\nBEGIN TREES;\nUTREE * 1 = (a: 1, b: 2)r;\nEND;\n", "--sum length --tips", ["a,1", "b,2"]),
        ("(O'Brien:1,D'Arcy:2,'c d':3)r;", "--sum length --tips", ["O'Brien,1", "D'Arcy,2", "c d,3"]),
        (
            "#NEXUS\nBegin trees;\nTranslate 1 Fox, 2 'Barn owl';\ntree T = [&R] (1[&h={1,2}]:1,2:[&r=3]2)1;\nEnd;\n",
            "--sum length --tips",
            ["Fox,1", "Barn owl,2"],
        ),
    ],
)
def test_files_as_people_have_them(command, saved, text, options, rows):
    assert list(map(",".join, command("walk", saved(text), *options.split()).rows[1:])) == rows


@pytest.mark.parametrize(
    ("cell", "notice"), [("-9999", "is -9999 for 1 node"), ("NaN", "'km' is empty"), ("n/a", "'km' is empty")]
)
def test_marks_for_no_data_get_a_notice(saved, cell, notice):
    with pytest.warns(Notice, match=notice):
        walk(read_tree(saved(f"node,parent,km\na,,1\nb,a,{cell}\n")), sum="km")


@pytest.mark.parametrize(
    "text", ["#NEXUS\nbegin taxa;\nend;\n", "#NEXUS\nbegin trees;\ntree;\nend;\n", "#NEXUS\nbegin trees; ['"]
)
def test_nexus_without_a_whole_tree_is_refused(saved, text):
    with pytest.raises(InputError, match="NEXUS"):
        read_tree(saved(text))


@pytest.mark.parametrize(
    "options",
    [
        {"arrivals": [1], "tips": True},
        {"product": 1, "subtree": True},
        {"sum": 1, "nearest": True},
        {"order": 1, "subtree": True},
    ],
)
def test_options_that_do_not_fit_are_refused(options):
    with pytest.raises(InputError, match="can only go with"):
        walk({1: None}, **options)


@pytest.mark.parametrize("seed", range(20))
def test_the_columns_that_make_a_tree_are_found(noticed, seed):
    rng = random.Random(seed)
    badges = [f"{number:04}" for number in rng.sample(range(1, 9999), 30)]
    bosses = ["", *(rng.choice(badges[:at]) for at in range(1, 30))]
    columns = {
        "badge": badges,
        rng.choice(["boss", "reports to"]): bosses,
        "name": [f"Person {badge}" for badge in badges],
        "grade": [str(rng.randint(1, 5)) for _ in badges],
        "notes": [""] * 30,
    }
    tree, _ = noticed(Tree.from_parents, dict(rng.sample(list(columns.items()), 5)))
    assert tree.nodes.tolist() == badges
    assert [badges[parent] if parent >= 0 else "" for parent in tree.parents] == bosses


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("pay,name,boss,mentor\n5,A,,B\n6,B,A,\n", "may be 'name' and 'boss' or 'name' and 'mentor'"),
        ("id,value\ntown,\ntown.roads,40\n", "--parent choose other columns"),
        ("id,parent,dams\n1,0,0\n2,7,1\n", "the parent '7' of node '2' is not a node"),
    ],
)
def test_columns_that_are_in_doubt_or_make_no_tree(command, saved, text, cause):
    with pytest.raises(InputError, match=cause):
        command("walk", saved(text), "--count")


def test_a_roots_own_length_is_told(saved):
    with pytest.warns(Notice, match="the root 'r' has a branch length"):
        assert walk(read_tree(saved("(a:1)r:2;")), sum="length").totals.tolist() == [2, 3]


def test_no_heading_is_used_twice():
    with pytest.raises(InputError, match="only once"):
        walk({"node": [1], "parent": [None], "total": [2]}, count=True, keep="total")


def test_a_table_without_any_parent_gets_a_notice(saved):
    with pytest.warns(Notice, match="no node has a parent"):
        read_tree(saved("node,parent\na,\nb,\n"))
