"""What a table leaves unsaid: which rows are headings, which columns are ends, and whom the cells name.

profiles.py describes each column once, and readings.py lists the ways to take the columns. scoring.py adds up the signs
of each way and takes only a clear winner; signs.py has those for ends, and header.py those for a row of headings.
Otherwise questions.py asks. nobody.py finds the codes that name nobody, and spellings.py the names that were mistyped.
"""
