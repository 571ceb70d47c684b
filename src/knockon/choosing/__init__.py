"""Whom to tell, and whom to block. A call goes through the modules in this order:

api            holds the public functions, which make a Plan and pick an Action and an Objective.
plan           checks the keywords, and gives a Problem for each group.
portfolio      lists the solvers and bounds, and runs each one that supports the Problem.
solvers/       each improve a Solution, and ask an oracle what a choice reaches.
bounds/        each say how good a choice can be at best.
oracles/       each score choices under some models. factory.py gives the best one for a Problem.
replay         runs the chosen nodes again, apart from the search.
record         keeps all that is known of the choice, which results.py shows as a SeedSet or as Blockers.
"""
