import pytest
from hypothesis import given
from hypothesis import strategies as st

import qa
from qa.behaviour import development
from qa.question import analyze_question
from qa.scoring import token_f1
from qa.wording import as_yes_no, respellings
from relations.annotation import annotate
from relations.lexicon.lists import WordLists

FILLER = ["The canteen opens at noon.", "Visitors must sign in at the front desk.", "The car park is free on Sundays."]


@pytest.mark.parametrize(
    ("question", "kind", "role"),
    [
        ("How did Ann open the door?", "manner", "MANNER"),
        ("How many doors did Ann open?", "number", "QUANTITY"),
        ("How long is the warranty?", "number", "VALUE"),
        ("How old is Ann?", "number", "VALUE"),
        ("Why did Ann leave?", "reason", "CAUSE"),
        ("In what year did the war end?", "time", "TIME"),
        ("Who opened the door?", "person", "AGENT"),
        ("When Ann left, who opened the door?", "person", "AGENT"),
        ("What did Omar order?", "thing", "THEME"),
    ],
)
def test_the_type_and_role_that_a_question_asks_for(question, kind, role):
    found = analyze_question(*annotate([question]))
    assert (found.kind, found.role.name) == (kind, role)


@pytest.mark.parametrize(
    ("question", "sentence", "answer"),
    [
        ("How did Bob Marley die?", "Bob Marley died of Melanoma.", "of Melanoma"),
        (
            "How was little Johnny dressed last night?",
            "Dressed in a cowboy style, Johnny walked proudly on the street.",
            "in a cowboy style",
        ),
        ("How does Marry dance?", "Marry danced as well as Bill.", "as well as Bill"),
        (
            "How does Lina Mayors charms her audience?",
            "Countering every unfruitful description, her work communicates and impresses through the rhythm of the "
            "colors.",
            "through the rhythm of the colors",
        ),
    ],
)
def test_girjus_how_questions(question, sentence, answer):
    assert token_f1(qa.answer(question, [sentence]).answer.text, [answer]) > 0.6


def test_the_behavioural_templates():
    examples = development.examples(114, seed=5)
    answers = (qa.answer(example.question, [example.context]).answer for example in examples)
    right = sum(token_f1(a.text if a else "", e.answers) >= 0.5 for a, e in zip(answers, examples, strict=True))
    assert right >= 0.9 * len(examples)


def test_a_lookalike_sentence_does_not_win():
    text = (
        "The Harwell bridge carries the coast road. Its design was the work of Ines Moreau, and it opened in 1931. "
        "The Dunmore bridge was designed by Paul Grant."
    )
    assert qa.answer("Who designed the Harwell bridge?", [text]).answer.text == "Ines Moreau"


@pytest.mark.parametrize(
    "question",
    [
        "who founded larkfield cycles",
        "WHO FOUNDED LARKFIELD CYCLES",
        "Who founded Larkfeild Cycles?",
        "larkfield cycles founder",
    ],
)
def test_questions_as_people_type_them(question):
    passages = ["Rosa Whitlock founded Larkfield Cycles in 1998.", "Tom Abel founded Fenland Cycles in 2003.", *FILLER]
    assert qa.answer(question, passages).answer.text == "Rosa Whitlock"


@pytest.mark.parametrize(
    ("question", "verdict"),
    [
        ("Did Ann buy a vehicle?", True),
        ("Didn't Ann buy a truck?", True),
        ("Was the truck bought in 2019?", True),
        ("Was the truck bought in 2017?", False),
        ("Does Bob own a bicycle?", False),
        ("Did Ann buy a horse?", None),
        ("Is the truck red?", None),
    ],
)
def test_a_verdict_needs_a_proof_or_a_contradiction(question, verdict):
    answer = qa.answer(question, ["Ann bought a truck in 2019. Bob does not own a bicycle."]).answer
    assert (answer and answer.verdict) is verdict
    assert answer is None or answer.text == answer.sentence


@pytest.mark.parametrize(
    ("question", "text"),
    [
        ("Did Ann buy a car?", "Ann may buy a car."),
        ("Did Ann buy a car?", "Ann wanted to buy a car."),
        ("Did Ann buy a car?", "Ann's brother bought a car."),
        ("Is the key in the box?", "The key is under the box."),
        ("Do all staff get a car?", "Some staff get a car."),
        ("Did Ann win?", "Bob denied that Ann won."),
    ],
)
def test_a_near_miss_gets_no_verdict(question, text):
    assert qa.answer(question, [text]).answer is None


@pytest.mark.parametrize("question", ["Is it red or blue?", "Can you tell me who won?", "Will Smith starred in what?"])
def test_some_questions_only_look_like_yes_no(question):
    assert as_yes_no(question) is None


@pytest.mark.parametrize(
    "text",
    [
        "Applicants must bring these documents:\n- a passport\n- a payslip\n- a utility bill",
        "Applicants must bring a passport, a payslip and a utility bill.",
    ],
)
def test_a_list_question_gets_every_item(text):
    given_back = " ".join(answer.text for answer in qa.answer("Which documents must applicants bring?", [text]).answers)
    assert all(item in given_back for item in ("passport", "payslip", "utility bill"))


def test_items_from_several_sentences_are_all_given():
    text = "Ann speaks French. She also speaks Hindi. Bob speaks German."
    assert {answer.text for answer in qa.answer("Which languages does Ann speak?", [text]).answers} == {
        "French",
        "Hindi",
    }


def test_sources_that_disagree_are_both_given(docs, folder):
    for name, text in {
        "old": "The notice period is 30 days.",
        "new": "The notice period is 60 days.",
        **dict(enumerate(FILLER)),
    }.items():
        (folder / f"{name}.txt").write_text(text)
    docs.add(folder)
    answers = docs.ask("How long is the notice period?").answers
    assert {(answer.text, answer.source[-7:]) for answer in answers} == {("30 days", "old.txt"), ("60 days", "new.txt")}


def test_a_users_synonyms_reach_retrieval_and_the_proof():
    lists = WordLists(synonyms={"pto": frozenset({"annual leave"}), "annual leave": frozenset({"pto"})})
    passages = [
        *FILLER,
        *(f"The director approves {thing}." for thing in ("loans", "trips", "hiring", "budgets", "sales")),
    ]
    answer = qa.answer(
        "Who approves PTO?", [*passages, "The workshop manager approves annual leave."], lists=lists
    ).answer
    assert answer.text == "The workshop manager"
    assert "your synonym" in {step.reason for step in answer.proof.matched}


@given(st.text("abcz", min_size=2, max_size=6), st.data())
def test_one_slip_can_be_undone(word, data):
    assert word in respellings(
        data.draw(st.sampled_from(sorted(w for w in respellings(word) if set(w) <= set("abcz"))))
    )
