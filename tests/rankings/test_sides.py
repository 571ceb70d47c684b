"""Finding the two sides from a column of winners."""

import pandas as pd
import pytest

from knockon import InputError, rank

CLUB = 'Round,Player 1,Player 2,Score,Winner\nSF,Ana,Bea,"21-15, 21-9",Ana\nSF,Cruz,Dan,w/o,Dan\nF,Ana,Dan,2-0,Ana\n'


@pytest.mark.parametrize(
    ("text", "flags"),
    [
        (CLUB, []),
        (CLUB, ["--winner", "Winner"]),
        (CLUB, ["--winner", "5", "--round", "Round"]),
        (CLUB + "X,Bea,Cruz,,\nX,Bea,bye,,Bea\nX,Bea,Cruz,1-1,Draw\n", []),
        ("Ganador;Local;Visitante\nAna;Ana;Bea\nDan;Cruz;Dan\nAna;Ana;Dan\n", []),
        ("Heim,Gast,Sieger\nAna,Bea,Ana\nCruz,Dan,Dan\nAna,Dan,Ana\n", ["--winner", "Sieger"]),
        ("Team A,Court,Team B,Winner\nAna,x,Bea,Ana\nDan,y,Cruz,Dan\nAna,x,Dan,Ana\n", []),
        ("team1,team2,toss,winner\nAna,Bea,Bea,Ana\nCruz,Dan,Dan,Dan\nAna,Dan,Ana,Ana\n", []),
        ("Ana,Bea,Ana\nCruz,Dan,Dan\nAna,Dan,Ana\n", ["--winner", "3"]),
    ],
)
def test_the_sides_are_found(command, saved, text, flags):
    done = command("rank", saved(text), *flags)
    assert {row[0]: row[1] for row in done.rows[1:]} == {"Ana": "1", "Bea": "2", "Cruz": "3", "Dan": "2"}
    assert "read matches between" in done.err


def test_in_a_data_frame():
    assert rank(pd.DataFrame({"x": [1, 3], "y": [2, 1], "winner": [1, 1]})).players[0] == 1


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (CLUB + "X,Bea,Cruz,2-0,Bae\n", "line 5: the winner 'Bae' is neither of the two sides"),
        ("host,guest,umpire,winner\nAna,Bea,Eva,Ana\nAna,Dan,Gus,Ana\n", "say who won"),
        ("one,two,three,winner\nAna,Bea,Eva,Ana\nAna,Dan,Gus,Dan\nAna,Dan,Gus,Gus\n", "say who won"),
        ("year,city,winner\n2010,Rome,Ana\n2011,Oslo,Bea\n", "say who won"),
    ],
)
def test_doubt_is_refused(command, saved, text, cause):
    with pytest.raises(InputError, match=cause):
        command("rank", saved(text))
