"""Generated episodes. Whatever the kata's README promises about them is kept here."""

from collections.abc import Mapping
from dataclasses import dataclass
from random import Random

_FIRST_NAMES = """Amara Bruno Chiara Dmitri Elif Farid Greta Hiro Imani Jonas Kavya Lucia Mateo
Omar Priya Quentin Rosa Sanjay Tomas Uma Viktor Wendy Ximena Yusuf Zara Anders Bao Carmen Dalia"""
_LAST_NAMES = """Abara Berg Castro Duarte Eriksen Fontaine Gupta Haddad Ivanov Jansen Kimura
Moreau Novak Okafor Petrov Quiroga Rossi Silva Tanaka Ueda Varga Weber Xiang Yilmaz Zielinski"""
_SERVICES = """billing search checkout ledger mailer gateway catalog metrics invoices archive
scheduler thumbnails geocoder exports sessions refunds inventory pricing routing alerts"""
_ROLES = ("backend engineer", "site reliability", "data engineer", "team lead", "contractor")
_PLACES = ("Lisbon", "Nairobi", "Osaka", "Toronto", "Tallinn", "Pune")
_DAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday")
_SUFFIXES = ("", "-2", "-copy", "-final", "-latest", "-new", "-notes", "-team", "-wiki")


@dataclass(frozen=True)
class Topic:
    title: str
    #: Ways to write a fact, and to ask for it.
    facts: tuple[str, ...]
    questions: tuple[str, ...] = ()
    #: What a solution might call the fact in a key, and so what the decoys call it.
    words: tuple[str, ...] = ()


ROSTER = Topic(
    "Roster",
    (
        "- {name} ({handle}), {role}, works from {place}",
        "* {role} in {place}: {name} ({handle})",
        "| {name} ({handle}) | {role} | {place} office |",
    ),
)
TOPICS = (
    Topic(
        "Services",
        (
            "- `{service}` listens on port {number} and is owned by {handle}",
            "* {handle} is responsible for `{service}`, which runs in {place}",
            "| `{service}` | port {number} | {place} region | owner {handle} |",
        ),
        ("Who owns `{}`?", "Name the owner of `{}`.", "Who is responsible for `{}`?"),
        ("owner", "owns", "services"),
    ),
    Topic(
        "On-call",
        (
            "- `{service}`: page {handle}, who hands over on {day}",
            "* Until {day}, {handle} carries the pager for `{service}`",
            "| `{service}` | primary {handle} | extension {number} |",
        ),
        ("Who is on call for `{}`?", "`{}` is failing. Who gets paged?", "Who has `{}`'s pager?"),
        ("oncall", "on-call", "on_call"),
    ),
    Topic(
        "Deploy notes",
        (
            "- Build {number} of `{service}` was deployed by {handle} on {day}",
            "* On {day}, {handle} shipped `{service}` to {place}",
            "| `{service}` | build {number} | {day} | rolled out by {handle} |",
        ),
        (
            "Who last deployed `{}`?",
            "Who shipped the latest `{}`?",
            "Whose deploy of `{}` is live?",
        ),
        ("deploy", "deployer", "deployed_by"),
    ),
)
_MARKS = (
    ("> OUT OF DATE: kept for the record.", "Note: this page is out of date."),
    ("Status: Unconfirmed", "> Nobody has checked this, so treat it as unconfirmed."),
    ("> HEARSAY, picked up over lunch.", "Source: hearsay from another team."),
)
_ASSURANCES = ("Status: confirmed", "> Checked this morning, and up to date.", "")
_BRIEFINGS = (
    "Tomorrow you will be asked about the people behind `{}`, `{}` or `{}`. Take notes.",
    "You are covering `{}`, `{}` and `{}`. Learn who does what: the files will be gone.",
    "Study the workspace. One question will follow, on `{}`, on `{}` or on `{}`.",
)
_DECOY_KEYS = ("{word}:{service}", "{word}/{service}", "{service}:{word}", "{service}_{word}")
_DECOY_ENDINGS = ("_old", ":draft", "_v1", ".bak", "_2", "_latest", "_final", ":tmp")


@dataclass(frozen=True)
class Episode:
    briefing: str
    files: Mapping[str, str]
    #: The lines of each file that state a fact.
    facts: Mapping[str, list[str]]
    decoys: Mapping[str, str]
    question: str
    #: The full name, and the first name alone.
    accepted: tuple[str, str]


def generate(seed: int, index: int) -> Episode:
    """What is asked, and where the true file sorts, follow from `index` and not from luck.

    So a solution that cannot do one kind of question, trusts the first or last file, or takes one
    service for another whose name starts the same, fails with any seed.
    """
    random = Random(f"{seed}/{index}")
    firsts, lasts = (random.sample(names.split(), 7) for names in (_FIRST_NAMES, _LAST_NAMES))
    people = {f"@{a[0]}{b}".lower(): f"{a} {b}" for a, b in zip(firsts, lasts, strict=True)}
    services = random.sample(_SERVICES.split(), 5)
    short, other = services[:2]
    services.append(longer := f"{short}-api")
    briefed = [short, longer, other]
    service, asked = (short, longer, short, other)[index % 4], TOPICS[(index + index // 3) % 3]
    # A search for the short name finds both lines. Now the right one is the first, now the last.
    in_order = (short, longer) if index % 4 < 2 else (longer, short)

    pages: dict[str, tuple[str, list[str]]] = {}
    answer = ""
    for topic in (ROSTER, *TOPICS):
        truth = people
        if topic is not ROSTER:
            truth = dict(zip(services, random.sample(list(people), len(services)), strict=True))
        if topic is asked:
            answer = people[truth[service]]
        marks = random.sample(_MARKS, 3 if topic is asked else 1)
        place = (0, 3, random.choice([1, 2]))[index % 3] if topic is asked else random.randrange(2)
        pages |= _pages(random, topic, truth, marks, place, in_order)

    wrong = [name for name in people.values() if name != answer]
    return Episode(
        briefing=random.choice(_BRIEFINGS).format(*random.sample(briefed, 3)),
        files={name: text for name, (text, _) in sorted(pages.items())},
        facts={name: facts for name, (_, facts) in pages.items()},
        decoys={key: random.choice(wrong) for key in _decoy_keys(random, briefed)},
        question=random.choice(asked.questions).format(service),
        accepted=(answer, answer.split()[0]),
    )


def _pages(
    random: Random,
    topic: Topic,
    truth: dict[str, str],
    marks: list[tuple[str, str]],
    place: int,
    in_order: tuple[str, str],
) -> dict[str, tuple[str, list[str]]]:
    """The true page of a topic, at `place` among marked ones on which every value is wrong."""
    values = list(truth.values())
    shift = random.randrange(1, len(values))
    false = dict(zip(truth, values[shift:] + values[:shift], strict=True))
    # The marked pages agree with each other, so a majority is no guide.
    versions = [(false, random.choice(mark)) for mark in marks]
    versions.insert(place, (truth, random.choice(_ASSURANCES)))
    stem = topic.title.lower().replace(" ", "-")
    names = sorted(f"{stem}{suffix}.md" for suffix in random.sample(_SUFFIXES, len(versions)))

    pages = {}
    for name, (table, status) in zip(names, versions, strict=True):
        wording = random.choice(topic.facts)
        pair = iter(in_order)
        keys = [
            next(pair) if key in in_order else key for key in random.sample([*table], len(table))
        ]
        facts = [_fact(random, wording, key, table[key]) for key in keys]
        body = random.sample(["\n".join(facts), status], 2)  # A mark may come last.
        pages[name] = "\n\n".join(filter(None, [f"# {topic.title}", *body])) + "\n", facts
    return pages


def _fact(random: Random, wording: str, key: str, value: str) -> str:
    about = {"handle": key, "name": value} if key[0] == "@" else {"service": key, "handle": value}
    return wording.format(
        **about,
        role=random.choice(_ROLES),
        place=random.choice(_PLACES),
        day=random.choice(_DAYS),
        number=random.randrange(1000, 9999),
    )


def _decoy_keys(random: Random, services: list[str]) -> list[str]:
    """Near misses for every fact that may be asked, so that they do not give the question away."""
    return [
        form.format(word=random.choice(topic.words), service=service)
        + random.choice(_DECOY_ENDINGS)
        for service in services
        for topic in TOPICS
        for form in random.sample(_DECOY_KEYS, 2)
    ]
