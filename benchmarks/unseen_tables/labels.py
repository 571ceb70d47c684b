"""The labels that nodes go by."""

from collections.abc import Callable
from random import Random
from string import ascii_uppercase

_GIVEN = """Ana Ben Carla David Elif Femi Grace Hugo Ines Jack Kofi Lena Mateo Nora Omar Priya Quinn Rosa Sam Tariq Uma
Victor Wei Ximena Yusuf Zoe José Chloé Jürgen João Amelia Noah Mia Luca Sofia Emil Hana Ivan Julia Kenji Leila Marta
Nils Olga Pablo Rui Sara Tom Vera Will April Max Aisha Bruno Clara Diego Eva Finn Greta Henry Isla Jonas Kate Liam"""
_FAMILY = """Smith García Müller Martin Silva Rossi Chen Patel Kim Nguyen Okafor Novak Jansen Brown López Schmidt Dubois
Santos Khan Ito Cohen Berg O'Neill Costa Weber Moreau Taylor Ali Wang Kowalski Evans Ruiz Fischer Petit Lima Young"""
_COUNTRIES = """France,Spain,Portugal,Germany,Italy,Austria,Poland,Belgium,Netherlands,Denmark,Sweden,Norway,Finland,\
United States,Canada,Mexico,Brazil,Argentina,Chile,Peru,Bolivia,Colombia,China,India,Japan,South Korea,Vietnam,Laos,\
Thailand,Nepal,Iran,Iraq,Turkey,Egypt,Libya,Chad,Niger,Nigeria,Mali,Ghana,Kenya,Namibia,South Africa,New Zealand"""
_WORDS = "river oak north blue stone green mill fox lake star red ash west iron sun wood bright silver hill moon"
GIVEN, FAMILY, COUNTRIES, WORDS = _GIVEN.split(), _FAMILY.split(), _COUNTRIES.split(","), _WORDS.split()


def letters(rng: Random, count: int, alphabet: str = ascii_uppercase) -> str:
    return "".join(rng.choices(alphabet, k=count))


_STYLES: dict[str, Callable[[Random], object]] = {
    "id": lambda rng: rng.randint(1000, 9999),
    "big": lambda rng: rng.randint(10**4, 10 ** rng.randint(7, 10)),
    "pmid": lambda rng: rng.randint(9_000_000, 34_000_000),
    "phone": lambda rng: f"07{rng.randrange(10**9):09}",
    "given": lambda rng: rng.choice(GIVEN),
    "name": lambda rng: f"{rng.choice(GIVEN)} {rng.choice(FAMILY)}",
    "author": lambda rng: f"{rng.choice(FAMILY)}, {letters(rng, 1)}.",
    "mail": lambda rng: (
        f"{letters(rng, 1)}.{rng.choice(FAMILY)}@example.org".lower().encode("ascii", "ignore").decode()
    ),
    "handle": lambda rng: f"{rng.choice(WORDS)}{rng.choice(['', '_'])}{rng.choice(WORDS)}{rng.choice(['', 7, 88, 21])}",
    "iata": lambda rng: letters(rng, 1, "BCDGHKLMPRS") + letters(rng, 2),
    "gene": lambda rng: f"{letters(rng, rng.randint(3, 4))}{rng.randint(1, 19)}",
    "string": lambda rng: f"9606.ENSP{rng.randint(200000, 499999):011}",
    "doi": lambda rng: f"10.{rng.randint(1000, 1200)}/{letters(rng, 3).lower()}.{rng.randint(100, 99999)}",
    "account": lambda rng: f"C{rng.randint(10**8, 10**9)}",
    "wallet": lambda rng: f"0x{rng.getrandbits(160):040x}",
    "country": lambda rng: rng.choice(COUNTRIES),
    "town": lambda rng: rng.choice(WORDS).title() + rng.choice(["ton", "ford", "bury", " Park", " Cross", "field"]),
    "team": lambda rng: f"{rng.choice(WORDS).title()}ton {rng.choice(['United', 'City', 'FC', 'Rovers'])}",
    "firm": lambda rng: f"{rng.choice(WORDS).title()}{rng.choice(WORDS)} {rng.choice(['Ltd', 'AG', 'Group', 'SA'])}",
}


def make_labels(rng: Random, style: str, count: int) -> list[str]:
    """Return distinct labels, which are fewer than `count` if the style runs out."""
    if style in ("from0", "from1", "from101"):
        return [str(int(style[4:]) + index) for index in range(count)]
    if style == "gaps":
        return [str(number) for number in sorted(rng.sample(range(1, 3 * count), count))]
    if style == "code":
        pattern = rng.choice(["P{:03}", "n{}", "S{:02}", "ID_{}", "U-{:04}"])
        return [pattern.format(index + 1) for index in range(count)]
    return list(dict.fromkeys(str(_STYLES[style](rng)) for _ in range(3 * count)))[:count]
