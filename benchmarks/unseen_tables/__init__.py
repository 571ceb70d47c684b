"""Made-up tables of edges with known answers, which count how often knockon reads one rightly without options.

The tables were written without sight of the code that guesses. Tuning that code to them would spoil the count.
"""
