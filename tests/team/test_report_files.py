"""Whatever a store or a team says in a report stays text."""

import json
from html.parser import HTMLParser

import pytest
from markdown_it import MarkdownIt

from memory_properties import Report, Result
from memory_properties._pytest.findings import Section, SessionFindings, UncollectedFile
from memory_properties._pytest.report_files import write_report

NASTY = [
    "<script>alert(1)</script>",
    "</pre></code><img src=x>",
    "a | b \\| c",
    "``` ` ````",
    "[link](//example.com) ![i](x) *a* _b_ ~~c~~ &amp; # d",
    "x\n\n# heading\n```\n<b>",
    "\x1b[31m \0 \ud800 \u202e",
]


class Page(HTMLParser):
    def __init__(self, source):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(source)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, attributes))

    def handle_data(self, data):
        self.text += data


def written(path, text):
    results = [
        Result("broken", "fail", 3, f"store.get({text})", "The `law`.", crash_states=1234),
        Result("gap", "known_gap", 1, text, "A law.", reason=text),
        Result("unjudged", "cannot_check", 0, text, "A law."),
    ]
    report = Report("reset", 7, "quick", results, options={"ids": text}, notes=[f"As in {text}."])
    section = Section(
        f"test_a.py::TestA[{text}]", report, {it.name: f"pytest {text}" for it in results}
    )
    file = UncollectedFile(f"test_{text}.py", "error", text, f"pytest {text}")
    write_report(SessionFindings(7, [section], [file]), path)
    return path.read_text(encoding="utf-8")


def rendered(path, text):
    source = written(path, text)
    markdown = MarkdownIt().enable(["table", "strikethrough"])
    return Page(markdown.render(source) if path.suffix == ".md" else source)


@pytest.mark.parametrize("name", ["r.md", "r.html"])
@pytest.mark.parametrize("text", NASTY, ids=ascii)
def test_text_adds_no_element_and_arrives_whole(tmp_path, name, text):
    page = rendered(tmp_path / name, text)
    assert page.tags == rendered(tmp_path / name, "plain").tags
    assert page.text.replace("\n", "").isprintable()
    if text.isprintable():
        assert page.text.count(text) == rendered(tmp_path / name, "plain").text.count("plain") > 9


@pytest.mark.parametrize("text", NASTY, ids=ascii)
def test_json_keeps_text_exactly(tmp_path, text):
    report = json.loads(written(tmp_path / "r.json", text))["reports"][0]
    assert report["properties"][1]["reason"] == text


def test_the_page_needs_no_other_file_and_shows_crash_states(tmp_path):
    page = rendered(tmp_path / "r.html", "plain")
    attributes = [pair for _, attributes in page.tags for pair in attributes]
    anchors = {f"#{value}" for name, value in attributes if name == "id"}
    links = {value for name, value in attributes if name in ("src", "href")}
    assert len(links) == 4 and links <= anchors
    assert "1,234 crash states" in page.text
