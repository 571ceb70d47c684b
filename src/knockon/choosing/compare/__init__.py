"""This package sets knockon's seeds or blockers beside those of other strategies, for each budget.

A call starts in api.py, which lists the budgets (budgets.py) and the strategies (strategies.py, with the user's own
from own.py). Then curves.py has the search choose for each budget (chosen.py), tries every strategy on the same runs
(scoring.py) and puts intervals around the means (extremes.py). The user gets the result in comparison.py.
"""
