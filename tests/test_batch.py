import csv
import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import qa
from indexing.worker import Worker
from qa import batch
from qa.answer_files import as_cell
from qa.question_files import parse_questions
from tests.limits import run_capped

REFUNDS, LEAVE, TYRES = "How are refunds paid?", "Who approves requests for leave?", "Who supplies the tyres?"
COMMA = 'In 2019, who bought "Fenland Wheels"?'
QUOTED = '"In 2019, who bought ""Fenland Wheels""?"'


@pytest.fixture
def ask(relqa, handbook, tmp_path):
    def run(text, *options, name="questions.txt"):
        (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return relqa("ask", "--index", handbook.folder, "--input", name, *options)

    return run


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("q.txt", f"{REFUNDS}\n{COMMA}"),
        ("q.txt", f"# For the shop\n\n 1. {REFUNDS} \n-----\n- {COMMA}\n\n"),
        ("q.txt", f"Staff survey\nQuestions:\nQ: {REFUNDS}\nQ2) {COMMA}\n"),
        ("q.txt", f"id\tQuestion\n1\t{REFUNDS}\n2\t{COMMA}\n"),
        ("q.txt", f"1\t{REFUNDS}\n2\t{COMMA}\n"),
        ("q.csv", f"{REFUNDS}\n{QUOTED}\n"),
        ("q.csv", f"question\n{REFUNDS}\n{COMMA}\n"),
        ("q.csv", f"QUESTION,,\n{REFUNDS},,\n,,\n{QUOTED},,\n"),
        ("q.csv", f"Questions,,\n\nid, Question ,Answered?\n1,{REFUNDS},no\n2,{QUOTED},no\n"),
        ("q.csv", f"id,question,by\n1,{REFUNDS},Ann\n2,{COMMA},Bo\n"),
        ("q.csv", f"sep=;\nNo.;Customer question;Cost\n1;{REFUNDS};3,50\n2;{QUOTED};4,50\n"),
        ("q.csv", f'query,note\n"How are\nrefunds paid?",x\nquery,note\n{QUOTED},y\n'),
        ("q.csv", f"nr,text\n1,{REFUNDS}\n2,{QUOTED}\n"),
        ("q.csv", f"7,{REFUNDS},Ann\n8,{QUOTED},Bo\n"),
        ("q.jsonl", "\n\n".join(json.dumps({"Question": text}) for text in (REFUNDS, COMMA))),
        ("q.jsonl", "\n".join(map(json.dumps, (REFUNDS, COMMA)))),
        ("q.txt", f"```json\n{json.dumps({'question': REFUNDS})}\n// more\n{json.dumps(COMMA)},\n```"),
        ("q.json", json.dumps([{"query": REFUNDS}, {"query": COMMA}], indent=2)),
        ("stdin", json.dumps({"questions": [REFUNDS, COMMA]})),
    ],
)
def test_files_as_people_save_them(name, text):
    assert [entry.question for entry in parse_questions(text, name)] == [REFUNDS, COMMA]


@pytest.mark.parametrize("name", ["q.txt", "q.csv"])
@pytest.mark.parametrize(
    "lines",
    [
        ["In 2019, who left?", "If it rains, who pays?"],
        ["Who paid 1,000?", "Who paid 2,500?"],
        ["For this query, who pays", "refund policy", "leave policy"],
        ['"Hamlet" is by whom?', '"Who won?', REFUNDS],
        ["refund policy"],
    ],
)
def test_punctuation_is_no_separator(name, lines):
    assert [entry.question for entry in parse_questions("\n".join(lines), name)] == lines


@given(st.lists(st.text('ab ,;|"\t\n', max_size=20), min_size=1, max_size=5), st.sampled_from(",;\t"))
def test_whatever_a_spreadsheet_writes_is_read_back(texts, separator):
    questions, file = [f"Who {text}?" for text in texts], io.StringIO()
    csv.writer(file, delimiter=separator, lineterminator="\n").writerows([("id", "question"), *enumerate(questions)])
    read = [(entry.id, entry.question) for entry in parse_questions(file.getvalue(), "q.csv")]
    assert read == [(str(number), " ".join(text.split())) for number, text in enumerate(questions)]


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("q.txt", "\n \n", "it is empty"),
        ("q.csv", "name,city\nAnn,Ely\nBo,Hull\n", "several columns"),
        ("q.jsonl", '{"text": "Who?"}\n{"text": "Why?"}', 'on line 1, it has no text in a "question" field'),
        ("q.json", '["Who?", ', "not valid JSON"),
        ("q.json", "[" * 100_000, "not valid JSON"),
        ("q.xlsx", "PK\x03\x04", "workbook"),
    ],
    ids=lambda value: value[:20],
)
def test_a_file_without_questions_says_why(ask, name, text, cause):
    run = ask(text, name=name)
    assert (run.exit_code, run.stdout) == (1, "")
    assert cause in run.stderr


def test_a_large_file_is_read_in_bounded_time_and_memory():
    program = (
        "from qa.question_files import parse_questions;"
        "print(len(parse_questions('id,question\\n' + '1,\"Who won?\\n' * 50_000 + '2,' + 'a,' * 10**5, 'q.csv')))"
    )
    assert int(run_capped(program, megabytes=1000, seconds=20)) == 50_001


@pytest.mark.parametrize("workers", [1, 2])
def test_a_batch_agrees_with_single_questions_and_outlasts_bad_ones(handbook, workers):
    good, steps = [REFUNDS, LEAVE, TYRES, "Are refunds paid by bank transfer?"], []
    results = handbook.ask_many(["", *good, None, "Why? " * 999], workers=workers, progress=lambda *s: steps.append(s))
    assert [result.to_dict() for result in results[1:-2]] == [handbook.ask(question).to_dict() for question in good]
    assert all(isinstance(result, qa.InputError) for result in (results[0], *results[-2:]))
    assert steps == [(done, 7) for done in range(1, 8)]


def test_a_fault_costs_one_question(handbook, monkeypatch):
    conclude = batch.conclude
    monkeypatch.setattr(batch, "conclude", lambda text, *rest: 1 / 0 if text == LEAVE else conclude(text, *rest))
    failed, answered = handbook.ask_many([LEAVE, REFUNDS])
    assert "ZeroDivisionError" in str(failed)
    assert "bank transfer" in answered.answer.text


def test_a_large_batch_has_a_worker_for_each_core_and_outlasts_their_deaths(handbook, monkeypatch):
    stopped = []

    def die(*_, **__):
        raise ChildProcessError

    monkeypatch.setattr(Worker, "call", die)
    monkeypatch.setattr(Worker, "stop", lambda self: stopped.append(self))
    monkeypatch.setattr("os.cpu_count", lambda: 3)
    monkeypatch.delenv("RELQA_THREADS", raising=False)
    assert ["died" in str(result) for result in handbook.ask_many([REFUNDS] * 200)] == [True] * 200
    assert len(stopped) == 3


def test_json_lines_keep_ids_and_places(ask):
    lines = [json.dumps({"id": "a", "question": REFUNDS.lower()}), "{broken", json.dumps({"question": "x" * 2000})]
    run = ask("\n".join(lines).encode("utf-16"), name="q.jsonl")
    first, broken, long = map(json.loads, run.stdout.splitlines())
    assert (first["id"], first["question"], first["error"]) == ("a", REFUNDS.lower(), None)
    assert "bank transfer" in first["answer"]["text"]
    assert (broken["id"], broken["answer"], long["answer"]) == (2, None, None)
    assert run.stderr.splitlines() == [
        f"Line 2: {broken['error']}",
        f"Line 3: {long['error']}",
        "Questions: 1 answered, 0 declined, 2 failed.",
    ]


def test_csv_opens_in_a_spreadsheet_with_formulas_as_text(ask, tmp_path):
    assert ask(f"id,question\n@é,{REFUNDS}\n2,=1+1\n", "--output", "out.CSV", name="q.csv").exit_code == 0
    text = (tmp_path / "out.CSV").read_text(encoding="utf-8")
    first, formula = csv.DictReader(io.StringIO(text[1:]))
    assert (text[0], first["id"], formula["question"]) == ("\ufeff", "'@é", "'=1+1")
    assert "bank transfer" in first["answer"] in first["sentence"]
    assert first["source"].endswith("shop.md")


@given(st.text("=+-@\t\r\n\x1b 1a"))
def test_no_cell_opens_a_formula(text):
    cell = as_cell(text)
    assert cell.isprintable()
    assert not cell.lstrip().startswith(tuple("=+-@")) or float(cell) < 0


def test_standard_input_to_csv(relqa, handbook):
    run = relqa("ask", "--index", handbook.folder, "--input", "-", "--format", "csv", input=f"{REFUNDS}\n")
    assert [row["question"] for row in csv.DictReader(io.StringIO(run.stdout))] == [REFUNDS]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--output", "q.csv"], "holds the questions"),
        (["--output", "out.xlsx"], "end it in .csv or .jsonl"),
        (["--output", "nowhere/out.csv"], "Cannot write"),
        (["--output", "earlier.csv", "--reader", "no such model"], "no model named"),
        ([REFUNDS], "either a QUESTION or --input"),
    ],
)
def test_a_mistake_loses_no_file(ask, tmp_path, options, cause):
    (tmp_path / "earlier.csv").write_text("kept")
    run = ask(f"Are refunds paid by bank transfer?\n{REFUNDS}", *options, name="q.csv")
    assert run.exit_code
    assert cause in run.stderr
    assert (tmp_path / "earlier.csv").read_text() == "kept"
    assert (tmp_path / "q.csv").read_text().endswith(REFUNDS)
