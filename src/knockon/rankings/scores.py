"""One match's score as people write it: 2-1 aet, 1-1 (4-3), 4-6 6-3 7-6(4), 1/2-1/2 or W-FF."""

import re
from typing import NamedTuple

WALKOVER = 1e9  # a margin that no other leg can make up
# What may stand in place of one side's number. A win is 1 and a loss 0.
LETTERS = {"w": 1, "win": 1, "l": 0, "loss": 0, "ff": 0, "f": 0, "dq": 0}

_NUMBER = r"\d+(?:\.5)?"
_PAIR = rf"({_NUMBER}) *[-–—−:] *({_NUMBER})"  # noqa: RUF001 (the dashes that people type)
_HALF = re.compile(r"(?<!\d)(\d*) ?(?:1/2|½)")
_SHOOT_OUT = r"(?:on |after )?(?:penalt(?:y|ies|is)|penales|pens?|p\.?s\.?o|so|pks?|p|[in]\.?e|t\.?a\.?b)\b\.?"
_EXTRA_TIME = re.compile(r"(?<![a-z])(?:a\.?e\.?t|e\.?t|\d?ot|n\.?v|ft)\b\.?|after extra time")
_PARTS = re.compile(rf"{_PAIR}|\( *{_PAIR} *\)|\( *\d* *\)|[ ,;\[\]]")
_NAMED_SHOOT_OUT = rf"{_SHOOT_OUT}[: (\[]*{_PAIR}|{_PAIR}[ )\]]*{_SHOOT_OUT}"
_WITH_SHOOT_OUT = re.compile(rf"(.*?\d.*?)[ ,;(\[]+(?:{_NAMED_SHOOT_OUT})[ )\]]*")
_SHOOT_OUT_ALONE = re.compile(rf"{_PAIR}[ ,(\[]*{_SHOOT_OUT}[ )\]]*")
# As in "(4) 1-1 (3)" and "1 (4) - 1 (3)".
_SHOOT_OUT_BY_SIDE = re.compile(r"^(?:\((\d+)\) *(\d+)|(\d+) *\((\d+)\))( *\W *\d+) *\((\d+)\)$")
_CUT_SHORT = re.compile(r"(?<![a-z])(?:ret|retired|def|w/o|wo|walkover|abd|abn)\b")
_FEWEST_PENALTIES = 2  # that the winner of a shoot-out scores, but for very rare ones


class Score(NamedTuple):
    """A parsed score: by how much the first side won, and by how much it won any shoot-out.

    `bracketed` is the margin of an unexplained score in brackets that fits half-time and a shoot-out alike.
    """

    margin: float
    shoot_out: float = 0
    bracketed: float = 0
    has_half_time: bool = False


def is_cut_short(text: str) -> bool:
    """Tell whether a score records a retirement or a walkover, after which it does not show who won."""
    return _CUT_SHORT.search(text.lower()) is not None


def parse_score(text: str) -> Score | None:
    """Parse a score as people write it, or return None if it is in no known form.

    >>> [parse_score(text).margin for text in ("2-0 aet", "4-6 6-3 6-2", "1/2-1/2")]
    [2.0, 1, 0.0]
    """
    text = text.lower().replace("\N{NO-BREAK SPACE}", " ")
    text = _HALF.sub(lambda half: f"{half[1] or 0}.5", _EXTRA_TIME.sub("", text)).strip()
    text = _SHOOT_OUT_BY_SIDE.sub(r"\2\3\5 (\1\4-\6 pens)", text)
    first, _, second = (part.strip() for part in text.partition("-"))
    if first in LETTERS and second in LETTERS:
        return Score(WALKOVER * (LETTERS[first] - LETTERS[second]))
    if alone := _SHOOT_OUT_ALONE.fullmatch(text):  # it decides, whatever any other leg's score was
        return Score(WALKOVER * (float(alone[1]) - float(alone[2])))
    if named := _WITH_SHOOT_OUT.fullmatch(text):
        main = parse_score(named[1])
        ours, theirs = map(float, filter(None, named.groups()[1:]))
        return main and Score(main.margin, ours - theirs)
    parts = list(_PARTS.finditer(text))
    games = [(float(part[1]), float(part[2])) for part in parts if part[1]]
    brackets = [(float(part[3]), float(part[4])) for part in parts if part[3]]
    if not games or sum(len(part[0]) for part in parts) < len(text):
        return None
    if len(games) > 1:  # sets, whose brackets hold tie-breaks
        return Score(sum((ours > theirs) - (ours < theirs) for ours, theirs in games))
    return _with_brackets(games[0], brackets[-1]) if brackets else Score(games[0][0] - games[0][1])


def _with_brackets(final: tuple[float, float], bracket: tuple[float, float]) -> Score:
    """Interpret a score such as "1-1 (4-3)", whose brackets may hold a shoot-out or the score at half-time."""
    margin, bracket_margin = final[0] - final[1], bracket[0] - bracket[1]
    if bracket[0] > final[0] or bracket[1] > final[1]:  # nobody has more at half-time than at the end
        return Score(margin, shoot_out=bracket_margin)
    if margin or not bracket_margin or max(bracket) < _FEWEST_PENALTIES:
        return Score(margin, has_half_time=True)
    return Score(margin, bracketed=bracket_margin)
