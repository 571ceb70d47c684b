"""Subtree totals, products, nearest marks, several columns, and the files that they come from."""

import math
import random

import pytest

from knockon import InputError, Notice, read_tree, walk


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


@pytest.mark.parametrize(("cell", "notice"), [("-9999", "is -9999 for 1 node"), ("NaN", "no 'km'"), ("n/a", "no 'km'")])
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
    "options", [{"arrivals": [1], "tips": True}, {"product": 1, "subtree": True}, {"sum": 1, "nearest": True}]
)
def test_options_that_do_not_fit_are_refused(options):
    with pytest.raises(InputError, match="can only go with"):
        walk({1: None}, **options)
