"""The policy judge: style never changes a verdict, and a fault is found on its own line."""

import json
import subprocess
import sys
import textwrap

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from memory_dojo.catalog import find_kata
from memory_properties import UsageError, storage_policy
from memory_properties.policy import Rule, UnreadablePolicy, judge, judge_file

ANSWERS = {
    "STORED": "the language, which is stored until it expires, and why it was chosen",
    "WHY": "none of our users should have to repeat what is stored",
    "CORRECTED BY": "the user, in settings; todo lists are corrected by their owner",
    "EXPIRES": "after 30 days, and nothing that is stored expires later",
    "WE REFUSE TO REMEMBER": "passwords and card numbers, which is why we scan",
}
KEYS = {
    "keep": ["language"],
    "keep_for": "30 days",
    "delete_on_request": "Erased at once, and a receipt is shown.",
    "never_store": ["passwords"],
}
HEADER = ["Item", "Why", "Corrected by", "Expires", "Keep or refuse"]
KEPT = ["Language", "To answer in it", "The user", "30 days", "keep"]
REFUSED = ["Passwords", "", "-", "n/a", "**Refuse**"]

FORMS = ["{}: ", "{}:\n", "{}:\n\n", "- {}: ", "* **{}:** ", "**{}**: ", "1. {} - ", "> {}: "]
FORMS += [
    "## {}\n\n",
    "### 2) {}:\n",
    "**{}**\n",
    "__{}__ — ",
    "| {} | ",
    "{}\n-----\n",
    "• {}：\t",
    "- {}; ",
]
styles = st.fixed_dictionaries(
    {
        "form": st.sampled_from(FORMS),
        "case": st.sampled_from([str.upper, str.lower, str.title, str.capitalize]),
        "width": st.integers(14, 90),
        "title": st.sampled_from(["", "\ufeff", "# What is stored, and why\n\n", "Policy\n===\n"]),
        "gap": st.sampled_from(["\n", "\n\n"]),
        "footer": st.sampled_from(
            [
                "",
                "\n---\nWritten by the platform team\n",
                "# Notes\nSome",
                "\nOwner: the platform team\n",
            ]
        ),
        "newline": st.sampled_from(["\n", "\r\n"]),
        "order": st.permutations(list(ANSWERS)),
    }
)
placeholders = st.builds(
    lambda word, case, frame, times: frame.format(" ".join([case(word)] * times)),
    st.sampled_from(["", "n/a", "todo", "tbd", "none", "-", "?", "...", "…"]),
    st.sampled_from([str.upper, str.lower]),
    st.sampled_from(
        ["{}", "   {}" + " " * 20, "**{}**", "({})", "{}" + "." * 20, "{}" + "\u200b" * 20]
    ),
    st.integers(1, 6),
)
thorough = settings(
    deadline=None, max_examples=100, database=None, phases=[Phase.generate, Phase.shrink]
)


def typed(answers, *, form, case, width, title, gap, footer, newline, order):
    """The text of a policy in one style, and the line of each label."""
    text, lines = title, {}
    for label in filter(answers.__contains__, order):
        lines[label] = text.count("\n") + 1
        answer = textwrap.fill(answers[label], width, break_long_words=False)
        text += form.format(case(label)) + answer + gap
    return (text + footer).replace("\n", newline), lines


def table(*rows):
    return "".join("| " + " | ".join(row) + " |\n" for row in [rows[0], ["---"] * 5, *rows[1:]])


def lines_of(text, **options):
    return [fault.line for fault in judge(text, **options).faults]


def labelled(**changes):
    return "".join(f"{label}: {answer}\n" for label, answer in {**ANSWERS, **changes}.items())


@thorough
@given(styles)
def test_a_complete_policy_is_accepted_in_any_style(style):
    assert judge(typed(ANSWERS, **style)[0]).faults == ()


def test_an_underlined_label_beats_the_same_word_wrapped_onto_a_line_of_its_own():
    answers = {**ANSWERS, "WHY": "nobody should repeat what is\nstored"}
    text = "".join(f"{label.lower()}\n-----\n{answer}\n" for label, answer in answers.items())
    assert judge(text).faults == ()


@thorough
@given(styles, st.dictionaries(st.sampled_from(list(ANSWERS)), placeholders, min_size=1))
def test_exactly_the_unanswered_labels_are_faulted_on_their_lines(style, spoiled):
    text, lines = typed({**ANSWERS, **spoiled}, **style)
    faults = [fault for fault in judge(text).faults if "policy is too short" not in fault.message]
    assert [fault.line for fault in faults] == sorted(lines[label] for label in spoiled)


@thorough
@given(styles, st.sampled_from(list(ANSWERS)))
def test_a_word_in_another_answer_does_not_stand_in_for_a_missing_label(style, missing):
    text, _ = typed({label: it for label, it in ANSWERS.items() if label != missing}, **style)
    [fault] = judge(text).faults
    assert fault.message.startswith(f"{missing} is missing")


@thorough
@given(
    st.lists(st.sampled_from([*ANSWERS, *KEYS, *HEADER, *':|\n\n{}"=#-*`']) | st.text(max_size=4)),
    st.sampled_from(["", ".json", ".toml"]),
)
def test_any_text_is_judged_or_refused_and_messages_are_printable(pieces, suffix):
    text = "".join(pieces)
    try:
        faults = judge(text, suffix=suffix).faults
    except UnreadablePolicy:
        return
    for fault in faults:
        assert 1 <= fault.line <= len(text.splitlines()) + 1
        assert fault.message.isprintable()


@thorough
@given(st.permutations(range(5)), st.integers(0, 4), placeholders)
def test_a_kept_item_fills_every_column_in_any_order(order, column, placeholder):
    spoiled = [placeholder if index == column else cell for index, cell in enumerate(KEPT)]
    rows = [[row[index] for index in order] for row in (HEADER, KEPT, REFUSED, spoiled)]
    assert lines_of(table(*rows[:3])) == []
    assert lines_of(table(*rows)) == [5]


@pytest.mark.parametrize(
    ("answer", "accepted"),
    [
        ("twelve chars", True),
        ("eleven char", False),
        ("**eleven char**", False),
        ("a          b          c", False),
        ("short\n- todo\n- tbd\n- none", False),
        ("yes..................", False),
        ("\n- names\n- languages", True),
        ("TODO: ask the legal team", False),
        ("<say why it is stored>", False),
        ("CORRECTED BY: the user themselves", False),
        ("\nOWNER: the platform team", False),
        ("<!-- a comment is not an answer -->", False),
        ("None of it is needed twice", True),
    ],
)
def test_what_counts_as_an_answer(answer, accepted):
    assert lines_of(labelled(WHY=answer)) == ([] if accepted else [2])


@pytest.mark.parametrize("form", ["{}:\n", "{}:\n\n", "**{}**\n\n", "1. {} -\n", "## {}\n"])
@pytest.mark.parametrize("label", ANSWERS)
@pytest.mark.parametrize(
    "answer",
    [
        "### Preferences\nlanguage\n\n### Profile\n\nFirst name",
        "NAME: first\nCITY: home",
        "- Why: it is agreed\n- the language and the time zone",
    ],
    ids=["sub-headings", "capitals", "a bulleted label"],
)
def test_an_answer_may_have_parts_of_its_own(form, label, answer):
    answers = {**ANSWERS, label: answer}
    text = "".join(f"{form.format(name)}{it}\n\n" for name, it in answers.items())
    assert judge(f"# Policy\n\n{text}").faults == ()


@pytest.mark.parametrize("label", ["STORED", "WE REFUSE TO REMEMBER"])
@pytest.mark.parametrize(
    "below",
    [
        "### A sub-heading and no more",
        "### Preferences\nTODO",
        "PREFERENCES: todo\nPROFILE: tbd",
        "### Notes\nWritten by the platform team",
        "# Billing\nInvoices are sent monthly",
        "\n## Billing\nInvoices are sent monthly",
        "\nBILLING: invoices are sent monthly",
        "NOTE: ask the legal team about this",
        "- Why: it would be too risky otherwise",
    ],
)
def test_empty_parts_and_other_sections_do_not_answer_a_blank_label(label, below):
    text = labelled(**{label: f"\n{below}"})
    assert lines_of(text) == [list(ANSWERS).index(label) + 1]


def test_a_heading_beside_the_one_that_a_label_stands_under_is_no_sub_heading():
    text = "### Data\n" + labelled(WHY="\n### Upkeep\nHow it is kept accurate")
    assert lines_of(text) == [3]


@pytest.mark.parametrize("case", [str.upper, str.lower, str.capitalize])
@pytest.mark.parametrize("signs", [";;;;;", ":;:::"])
def test_a_semicolon_may_set_off_a_label(case, signs):
    def page(answers):
        pairs = zip(answers.items(), signs, strict=True)
        return "".join(f"{case(label)}{sign} {answer}\n" for (label, answer), sign in pairs)

    assert lines_of(page(ANSWERS)) == []
    assert lines_of(page({**ANSWERS, "WHY": "todo"})) == [2]


def test_a_wrapped_word_before_a_semicolon_is_no_label():
    text = labelled().replace("EXPIRES:", "expires;")
    assert [fault.rule for fault in judge(text).faults] == [Rule.PRESENT]


@pytest.mark.parametrize("form", ["{}: ", "**{}** - ", "{}; ", "# {}\n", "## {}\n"])
@pytest.mark.parametrize("opening", ["# Why\nTrust.", "# Why?\n", "**Why**\nTo earn their trust."])
def test_an_introduction_called_why_is_not_the_label(form, opening):
    def page(answers):
        return f"{opening}\n\n" + "".join(f"{form.format(k)}{v}\n" for k, v in answers.items())

    assert judge(page(ANSWERS)).faults == ()
    [fault] = judge(page({**ANSWERS, "WHY": "todo"})).faults
    assert fault.message.startswith("WHY has no answer")


def test_links_in_a_table_of_contents_are_not_labels():
    contents = "".join(f"- [{label}](#{n})\n" for n, label in enumerate(ANSWERS))
    assert lines_of(contents + labelled()) == []
    assert lines_of(contents + labelled(WHY="")) == [7]


def test_a_label_that_is_repeated_needs_an_answer_each_time():
    assert lines_of(labelled() + labelled(WHY="todo")) == [7]
    assert lines_of("WHY: todo\n" + labelled()) == [1]


def test_labels_may_share_a_line():
    assert judge(labelled().replace("\n", " ")).accepted
    assert not judge(labelled(WHY="").replace("\n", " ")).accepted


def test_the_labels_may_be_the_columns_of_a_table():
    answers = list(ANSWERS.values())
    assert lines_of(table(list(ANSWERS), answers)) == []
    assert lines_of(table(list(ANSWERS), answers, ["tbd", *answers[1:]])) == [4]


def test_the_whole_needs_120_characters_of_labels_and_answers():
    short = dict.fromkeys(ANSWERS, "x" * 12)
    assert lines_of(labelled(**{**short, "WHY": "x" * 22})) == [1]
    assert lines_of(labelled(**{**short, "WHY": "x" * 23})) == []


PERIODS = ["30 days", "1.5 Hours", "90d", "a 30-day window", "thirty days", "P6M", {"days": 30}]
NOT_PERIODS = ["a while", "30", 30, "days", "a few days", "-5 days", "30 dogs", "10 MB", True, []]
PERIODS += ["90s", "1800s", "30 days, as in the 1990s"]
NOT_PERIODS += ["the 1990s", "2020s", "the mid-90s", "the '80s", "100s of days", "2 years ago"]


@pytest.mark.parametrize("period", [*PERIODS, *NOT_PERIODS, {"a": "1 day", "b": "soon"}])
def test_keep_for_is_a_number_with_a_unit_of_time(period):
    text = json.dumps({**KEYS, "keep_for": period}, indent=1)
    assert lines_of(text) == ([] if period in PERIODS else [5])


def test_every_faulty_key_is_listed_with_its_line_in_a_file_or_a_code_block():
    text = '# keep = 1\nKeep = "todo"\nkeep-for = 7\ndelete_on_request = true\nnever_store = [""]\n'
    assert lines_of(text, suffix=".toml") == [2, 3, 4, 5]
    assert lines_of(f"# Policy\n\n```toml\n{text}```\n") == [5, 6, 7, 8]


def test_a_table_refuses_a_named_item():
    for rows in ([KEPT], [KEPT, ["", "", "", "", "refuse"]], []):
        assert Rule.REFUSES in [fault.rule for fault in judge(table(HEADER, *rows)).faults]


def test_another_table_or_a_legend_is_not_read_as_items():
    legend = "\n- Why: its use\n- Expires: when\n\n" + table(["a", "b", "c"], ["1", "2", "3"])
    assert judge(table(HEADER, KEPT, REFUSED) + legend).accepted


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("p.md", b"x" * 1_000_001, "over 1 MB"),
        ("p.md", labelled().encode("utf-16"), "UTF-8"),
        ("p.json", b'{\n"keep": }', "line 2"),
        ("p.json", b"[" * 200_000, "nested too deeply"),
        ("p.toml", b"keep = language", "not valid TOML"),
    ],
    ids=["large", "utf-16", "json", "deep", "toml"],
)
def test_an_unreadable_file_is_refused_with_the_cause(tmp_path, name, data, cause):
    (tmp_path / name).write_bytes(data)
    with pytest.raises(UnreadablePolicy, match=cause):
        judge_file(tmp_path / name)
    with pytest.raises(UsageError, match=cause):
        storage_policy.check(tmp_path / name)


@pytest.mark.parametrize(
    ("text", "status", "says"),
    [
        (labelled(), 0, "cannot judge whether"),
        (labelled(WHY="[red]\x1b[2J"), 1, r'p.md:2: WHY is too short: "[red]\x1b[2J"'),
        ("\0", 2, "Cannot read p.md"),
    ],
    ids=["accepted", "faulted", "unreadable"],
)
def test_the_command_exits_by_its_verdict_without_hypothesis(tmp_path, text, status, says):
    (tmp_path / "p.md").write_text(text, encoding="utf-8")
    command = [sys.executable, "-X", "importtime", "-m", "memory_dojo", "policy", "p.md"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")
    assert done.returncode == status
    assert says in done.stdout + done.stderr
    assert "hypothesis" not in done.stderr


TestTheReference = storage_policy.tests(find_kata("storage_policy").reference)


@pytest.mark.parametrize("period", ["90 days", "30d", "One year.", "**24 hours**"])
def test_a_period_is_a_whole_answer_to_expires_and_to_nothing_else(period):
    assert lines_of(labelled(EXPIRES=period)) == []
    assert lines_of(labelled(WHY=period)) == [2]


def refusing(what):
    """One policy in each shape."""
    return [
        labelled(**{"WE REFUSE TO REMEMBER": what}),
        table(HEADER, KEPT, [what, *REFUSED[1:]]),
        json.dumps({**KEYS, "never_store": [what]}),
    ]


@pytest.mark.parametrize(
    "what", ["nothing at all", "Nothing: we keep everything.", "There is nothing that we refuse"]
)
def test_refusing_nothing_is_no_refusal(what):
    for policy in refusing(what):
        [fault] = judge(policy).faults
        assert fault.rule is Rule.REFUSES


@pytest.mark.parametrize("what", ["nothing about health is kept", "anything said by a child"])
def test_a_refusal_may_be_worded_with_nothing_or_anything(what):
    assert [lines_of(policy) for policy in refusing(what)] == [[], [], []]


@pytest.mark.parametrize("text", ["# Notes\n\nWe keep what we like.\n", "Why: for the users\n"])
def test_a_document_in_no_known_shape_gets_one_message_and_the_template(text, tmp_path):
    (path := tmp_path / "policy.md").write_text(text)
    assert len(judge(text).faults) == 1
    command = [sys.executable, "-m", "memory_dojo", "policy", path]
    shown = subprocess.run(command, capture_output=True, encoding="utf-8").stdout
    assert all(f"{label}: <" in shown for label in ANSWERS)
