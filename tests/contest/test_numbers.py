import array
import io
import pickle
import random
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from knockon import InputError, solve
from knockon.contest.numbers import ContestNumbers, formatted
from knockon.contest.problems import PROBLEMS
from tests.conftest import ROOT

EXAMPLES = {problem: (ROOT / f"examples/{problem}.in").read_text() for problem in PROBLEMS}
UNTIDY = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "powershell": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16-be": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "utf-16 unmarked": lambda text: text.encode("utf-16-le"),
    "utf-32": lambda text: text.encode("utf-32"),
    "tabs": lambda text: text.replace(" ", "\t").encode(),
    "no-break spaces": lambda text: text.replace(" ", "\xa0").encode(),
    "no-break spaces from Windows": lambda text: text.replace(" ", "\xa0").encode("cp1252"),
    "blanks around": lambda text: text.replace("\n", " \t\n  ").encode(),
    "blank lines": lambda text: ("\n" + text.replace("\n", "\n\n")).encode(),
    "no final newline": lambda text: text.rstrip().encode(),
    "dos end mark": lambda text: text.encode() + b"\x1a",
}
INTEGERS = st.integers(0, 10).flatmap(lambda digits: st.integers(-1, min(10**digits, 2**31 - 1)))


def numbers(data):
    return ContestNumbers(io.BytesIO(data), None)


@pytest.mark.parametrize("form", UNTIDY)
@pytest.mark.parametrize("problem", PROBLEMS)
def test_untidy_text_gives_the_same_answer(problem, form):
    assert solve(problem, UNTIDY[form](EXAMPLES[problem])) == (ROOT / f"examples/{problem}.out").read_bytes()


@pytest.mark.parametrize("encoding", ["ascii", "utf-16"])
@pytest.mark.parametrize("seed", range(4))
def test_values_and_lines_across_chunks(seed, encoding):
    rng = random.Random(seed)
    gaps = [[" ", "\n"], ["\r\n"], ["\r"], [" ", "\t ", "\n", "\r\n", "\r", "\n\n", "\f"]][seed]
    text = "".join(f"{rng.randrange(10 ** rng.randint(1, 9))}{rng.choice(gaps)}" for _ in range(60_000))
    expected = [(int(word), at) for at, row in enumerate(re.split("\r\n|\r|\n", text), 1) for word in row.split()]
    read = numbers(text.encode(encoding))
    assert [(value, read.line(at)) for at, value in enumerate(read.values)] == expected


@pytest.mark.parametrize("padding", [0, 40])
@pytest.mark.parametrize(
    ("word", "cause"),
    [
        *((word, "not a whole number") for word in ["x", "1.5", "1,000", "12a", "1e5", "-", "1-2", "٣", "\0", ":"]),
        *((word, "too large") for word in ["2147483648", "4294967297", "-4294967295", "9" * 200_000]),
    ],
    ids=lambda value: ascii(value[:12]),
)
def test_unreadable_words(word, cause, padding):
    with pytest.raises(InputError, match=cause) as caught:
        numbers(f"1 2 3\n{'7 ' * padding}{word} {'7 ' * padding}\n".encode())
    assert caught.value.line == 2
    assert len(str(caught.value)) < 200


@pytest.mark.parametrize("data", [b"", b" \r\n", b"\xef\xbb\xbf", b"\xff\xfe"])
def test_empty_input(data):
    with pytest.raises(InputError, match="empty"):
        numbers(data)


@given(st.lists(INTEGERS, min_size=1, max_size=60), st.sampled_from("iq"))
def test_printing_and_scanning_agree_with_python(values, width):
    text = bytes(formatted(memoryview(array.array(width, values)), b" "))
    assert text.decode() == "".join(f"{value} " for value in values)
    assert numbers(text).values.tolist() == values


def answer_or_refusal(problem, data):
    try:
        return solve(problem, data)
    except InputError as error:
        return error.cause.encode() + b"\n"


@pytest.mark.parametrize("problem", PROBLEMS)
@given(data=st.binary() | st.text("0123 \n\r-").map(str.encode))
def test_any_bytes_give_an_answer_or_an_input_error(problem, data):
    assert answer_or_refusal(problem, data)[-1:] in (b"\n", b"")


@pytest.mark.parametrize("problem", PROBLEMS)
def test_damaged_examples_give_an_answer_or_an_input_error(problem):
    rng = random.Random(1)
    for _ in range(4000):
        words = re.findall(r"\d+|\s", EXAMPLES[problem])
        for _ in range(rng.randint(1, 3)):
            at = rng.randrange(len(words))
            words[at : at + rng.randint(0, 2)] = [rng.choice([*"0123456789\n ", "", "-1", "2147483647"])]
        assert answer_or_refusal(problem, "".join(words).encode())[-1:] in (b"\n", b"")


def test_unknown_problem():
    with pytest.raises(InputError, match="choose from rumor"):
        solve("rumour", "1")


def test_errors_survive_pickling():
    assert str(pickle.loads(pickle.dumps(InputError("why", "a.in", 3)))) == "a.in, line 3: why"
