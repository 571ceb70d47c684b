"""What `-h` shows for each command: the few options that most jobs need, and an example.

A screen must fit 24 lines of 80 columns in every language. It opens with the first paragraph of the full help.
"""

from dataclasses import dataclass, field

SCREEN_WIDTH = 80
AS_IN_FULL = ""  # an option's words are those of `--help`, which `solve` and `practice` translate


@dataclass(frozen=True)
class Screen:
    """One command's short help. `options` maps each option, as it is typed, to what it does."""

    example: str
    options: dict[str, str] = field(default_factory=dict)
    argument: str = ""  # a sentence on what the command reads


_NETWORK = "NETWORK is a file of who knows whom, such as a list of pairs or a survey."
_SEEDS = {"--seeds A,B": "Who believes at the start."}
_RANDOM_SEEDS = {"--random-seeds K": "Or start from K people drawn at random."}
_THRESHOLD = {"--threshold SHARE": "The share of neighbours that convinces; 1/2 if unset."}
_CHANCE = {
    "--model NAME": "independent or sir, if it spreads by chance.",
    "--probability P": "The chance of passing it on, such as 0.1.",
    "--recovery R": "Under sir, the chance of recovering in each round.",
}
_NODES = {"--nodes FILE": "A table about the people, with a row for each."}
_SURVEY = {"--directed --reverse": "In a survey: people follow those whom they named."}
_ADOPTED = {"--adopted COL": "The column that says when each person adopted."}
_BY_GROUP = {"--by-group COL": "Show the reach in each group, such as each class."}
_PAGE = {"--plot FILE.html": "Make a page to hand over, or a picture with .png."}
_PICTURE = {"--plot FILE.png": "Draw the result."}
_TABLE = {"-o FILE.xlsx": "Save the table for Excel, or as .csv."}
_RANKING = {"--ranking COL": "Compare your own scores too, from this column."}

SCREENS = {
    "knockon": Screen("knockon choose-seeds examples/friends.csv --budget 2 --plot plan.html"),
    "spread": Screen(
        "knockon spread examples/friends.csv --seeds Ana,Bea --plot rumour.html",
        {
            **_SEEDS,
            "--seeds-file FILE": "Take them from a file, such as one from choose-seeds.",
            **_THRESHOLD,
            "--why NAME": "Explain why one person believes, or does not.",
            **_SURVEY,
            **_NODES,
            **_BY_GROUP,
            **_PAGE,
            **_TABLE,
        },
        _NETWORK,
    ),
    "simulate": Screen(
        "knockon simulate examples/friends.csv --seeds Ana --model independent",
        {
            **_SEEDS,
            **_RANDOM_SEEDS,
            **_CHANCE,
            "--runs N": "How many times to try; 1000 if unset.",
            **_NODES,
            **_BY_GROUP,
            **_PAGE,
            **_TABLE,
        },
        _NETWORK,
    ),
    "choose-seeds": Screen(
        "knockon choose-seeds examples/friends.csv --budget 2 --plot plan.html",
        {
            "--budget K": "How many to choose; if unset, enough to reach all.",
            "--fair COL": "Choose so that the worst-off group does best.",
            **_THRESHOLD,
            **_CHANCE,
            **_SURVEY,
            **_NODES,
            **_BY_GROUP,
            **_PAGE,
            **_TABLE,
        },
        _NETWORK,
    ),
    "choose-blockers": Screen(
        "knockon choose-blockers examples/friends.csv --seeds Ana,Bea --budget 1",
        {
            "--budget K": "How many to choose.",
            **_SEEDS,
            **_RANDOM_SEEDS,
            **_THRESHOLD,
            **_CHANCE,
            **_NODES,
            **_BY_GROUP,
            **_PAGE,
            **_TABLE,
        },
        _NETWORK,
    ),
    "compare": Screen(
        "knockon compare examples/friends.csv --budget 3 --plot curves.png",
        {
            "--budget K": "Try every number of seeds up to K.",
            "--seeds-file FILE": "Compare your own list too, with the best first.",
            **_RANKING,
            **_THRESHOLD,
            **_CHANCE,
            **_PICTURE,
            **_TABLE,
        },
        _NETWORK,
    ),
    "compare-blockers": Screen(
        "knockon compare-blockers examples/friends.csv --seeds Ana,Bea --budget 2",
        {"--budget K": "Try up to K blockers.", **_SEEDS, **_RANKING, **_THRESHOLD, **_CHANCE, **_PICTURE, **_TABLE},
        _NETWORK,
    ),
    "exposure": Screen(
        "knockon exposure examples/advice.csv --nodes examples/advice.csv \\\n  --adopted adopted --directed --reverse",
        {**_ADOPTED, **_NODES, **_SURVEY, **_PICTURE, **_TABLE},
        _NETWORK,
    ),
    "fit": Screen(
        "knockon fit examples/advice.csv --nodes examples/advice.csv \\\n  --adopted adopted --directed --reverse",
        {
            **_ADOPTED,
            "--events FILE": "Or many cascades, with the columns run, node and time.",
            "--step LENGTH": "How long a period is, such as 1w or 1mo.",
            **_NODES,
            **_SURVEY,
            **_PICTURE,
            **_TABLE,
        },
        _NETWORK,
    ),
    "walk": Screen(
        "knockon walk examples/river.csv --sum km",
        {
            "--sum COL": "Add up a column along each path from the root.",
            "--subtree": "Add up each node and all below it instead.",
            "--arrivals FILE": "Count the earlier ones that each of these nodes passes.",
            "--marks FILE": "Count how many of these nodes are on each path.",
            "--keep COL": "Show this column of the tree too.",
            **_PICTURE,
            **_TABLE,
        },
        "TREE is a table of nodes and their parents, or a Newick or NEXUS file.",
    ),
    "rank": Screen(
        "knockon rank examples/cup.csv --round round",
        {
            "--winner COL": "The column of winners.",
            "--loser COL": "The column of losers.",
            "--sides A,B": "Or the columns of the two sides, such as home,away.",
            "--scores A,B": "The columns of their scores.",
            "--round COL": "The column of rounds, to add the official places.",
            "--why PLAYER": "Explain one player's best and worst rank.",
            **_PICTURE,
            **_TABLE,
        },
        "RESULTS is a table with a row for each match.",
    ),
    "solve": Screen(
        "knockon solve rumor examples/rumor.in --explain",
        dict.fromkeys(["--explain", "--why", "--plot", "--lang"], AS_IN_FULL),
    ),
    "practice": Screen("knockon practice check rumor examples/wrong_rumor.py", {"--lang": AS_IN_FULL}),
    "statement": Screen("knockon practice statement rumor", {"--lang": AS_IN_FULL}),
    "solution": Screen("knockon practice solution rumor", {"--lang": AS_IN_FULL}),
    "generate": Screen(
        "knockon practice generate slowdown --shape path --size 10",
        dict.fromkeys(["--shape", "--size", "--list", "--lang"], AS_IN_FULL),
    ),
    "validate": Screen("knockon practice validate rumor examples/rumor.in", {"--lang": AS_IN_FULL}),
    "check": Screen(
        "knockon practice check rumor examples/wrong_rumor.py",
        dict.fromkeys(["--tests", "--save", "--time-limit", "--lang"], AS_IN_FULL),
    ),
    "package": Screen("knockon practice package rumor rumor", {"--lang": AS_IN_FULL}),
}
