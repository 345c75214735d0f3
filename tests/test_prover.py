from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from relations.annotation import annotate
from relations.lexicon.chains import chain
from relations.lexicon.lists import WordLists
from relations.logic.prover import prove
from relations.logic.search import best_binding
from relations.logic.transform import logic_form
from relations.sentences import split_sentences
from relations.spacy_parser import parse_sentences
from tests.limits import run_capped


def form_of(text, **options):
    return logic_form(*annotate([text[start:end] for start, end in split_sentences(text)]), **options)


def verdict(goal, premise, **options):
    proof = prove(form_of(goal), form_of(premise, **options))
    weak = any(step.weight < 0.55 for step in proof.steps if step.goal.kind != "NE")
    return "contradicted" if proof.contradictions else "not stated" if weak else "proved"


@pytest.mark.parametrize(
    ("premise", "goal"),
    [
        ("The dog that chased the cat is old.", "The dog chased the cat."),
        ("The dog barked and chased the cat.", "The dog chased the cat."),
        ("The dog chased a bird and the cat.", "The dog chased the cat."),
        ("A woman dances in the rain outside.", "A woman is dancing in the rain."),
        ("The cat was chased by the dog.", "The dog chased the cat."),
        ("Ann bought a truck.", "Ann purchased a vehicle."),
        ("Bell invented the telephone.", "Bell is the inventor of the telephone."),
        ("Bell is the inventor of the telephone.", "Bell invented the telephone."),
        ("Ann called Bob and did not call Carl.", "Ann called Bob."),
        ("Ann invited Bob but not Carl.", "Ann invited Bob."),
        ("The soup is cold.", "The soup is not hot."),
        ("Ann is taller than Bob.", "Bob is shorter than Ann."),
        ("Ann is more careful than Bob.", "Bob is less careful than Ann."),
        ("Ann is less optimistic than Bob.", "Ann is more pessimistic than Bob."),
        ("Ann runs faster than Bob.", "Bob runs more slowly than Ann."),
        ("Ann has more books than Bob.", "Bob has fewer books than Ann."),
        ("Ann left before Bob arrived.", "Bob arrived after Ann left."),
        ("Ann arrived before Bob.", "Bob arrived after Ann."),
        ("Logan became a farmer before Danielle did.", "Danielle became a farmer last."),
        ("The hall holds two thousand five hundred people.", "The hall holds 2,500 people."),
        ("The shop opened on 2020-03-05.", "The shop opened on 5 March 2020."),
        ("The shop opened on March 5th, 2020.", "The shop opened in 2020."),
        ("It cost $2.5 million.", "It cost 2,500,000 dollars."),
        ("Melissa and Antonio are friends. He is a journalist, and she is an adviser.", "Antonio is a journalist."),
        ("Melissa and Antonio are friends. He is a journalist, and she is an adviser.", "Melissa is an adviser."),
        ("Kimberly and Jennifer are friends. The latter is a teacher.", "Jennifer is a teacher."),
        ("Kimberly and Jennifer are friends. The former is a teacher.", "Kimberly is a teacher."),
        ("Aaron is not a writer. Rebecca is.", "Rebecca is a writer."),
        ("Ann passed the exam, and so did Bob.", "Bob passed the exam."),
        ("The World Health Organization issued a warning.", "The WHO issued a warning."),
        ("Ann sold the car to Bob.", "Bob bought the car from Ann."),
        ("Ann married Bob.", "Bob married Ann."),
        ("Keats, a poet, died in Rome.", "The poet Keats died in Rome."),
        ("Ann works as a nurse.", "Ann is a nurse."),
        ("Ann not only sang but also danced.", "Ann sang."),
        ("The bridge was built in 1900. It crosses the river.", "The bridge crosses the river."),
        ("Emily is not as tall as Kate.", "Kate is taller than Emily."),
    ],
)
def test_what_follows_is_proved(premise, goal):
    assert verdict(goal, premise) == "proved"


@pytest.mark.parametrize(
    ("premise", "goal"),
    [
        ("The cat chased the dog.", "The dog chased the cat."),
        ("Ann did not call Bob.", "Ann called Bob."),
        ("Ann never called Bob.", "Ann called Bob."),
        ("Ann failed to call Bob.", "Ann called Bob."),
        ("Ann has no car.", "Ann has a car."),
        ("Ann invited Bob but not Carl.", "Ann invited Carl."),
        ("Ann, not Bob, won the race.", "Bob won the race."),
        ("The door is open.", "The door is closed."),
        ("Ann is taller than Bob.", "Bob is taller than Ann."),
        ("Ann left before Bob arrived.", "Ann left after Bob arrived."),
        ("The hall holds 300 people.", "The hall holds 2,500 people."),
        ("The shop opened in 1999.", "The shop opened in 2020."),
        ("Aaron is not a writer. Rebecca is.", "Aaron is a writer."),
        ("Ann passed the exam, but Bob did not.", "Bob passed the exam."),
        ("Ann used to be a nurse.", "Ann is a nurse."),
        ("Ann is no longer a nurse.", "Ann is a nurse."),
        ("Ann was a nurse, but she is now a pilot.", "Ann is a nurse."),
        ("Ann founded the company.", "Bob founded the company."),
        ("Neither Ann nor Bob passed.", "Bob passed."),
    ],
)
def test_what_is_ruled_out_is_contradicted(premise, goal):
    assert verdict(goal, premise) == "contradicted"


@pytest.mark.parametrize(
    ("premise", "goal"),
    [
        ("Ann bought a vehicle.", "Ann bought a truck."),
        ("Carl did not call Dora.", "Ann called Bob."),
        ("Ann visited Paris.", "Ann visited Rome."),
    ],
)
def test_what_is_merely_absent_is_not_stated(premise, goal):
    assert verdict(goal, premise) == "not stated"


def test_forms_print_as_in_the_paper_and_have_three_modes():
    form = form_of("A woman dances.")
    assert str(form) == str(form.in_mode("semrels")) == "woman_N(x2) & dance_V(x3) & AGENT_SR(x3, x2)"
    assert str(form.in_mode("basic")) == "woman_N(x2) & dance_V(x3)"
    assert str(form_of("Rain.").in_mode("semrels")) == str(form_of("Rain.").in_mode("basic")) != ""


def test_a_step_names_its_axiom_and_the_words_on_both_sides():
    proof = prove(form_of("Ann bought a vehicle."), form_of("A truck was bought by Ann."))
    [step] = [step for step in proof.to_dict()["matched"] if step["goal"]["predicate"].startswith("vehicle")]
    assert (step["goal"]["text"], step["premise"]["text"], step["reason"]) == ("vehicle", "truck", "hypernym")


def test_chains_weaken_with_length():
    weights = [chain("poodle", "n", above, "n").weight for above in ("dog", "carnivore", "animal")]
    assert weights[0] > weights[1]
    assert weights[0] > weights[2]
    assert chain("animal", "n", "poodle", "n") is None


def test_a_pronoun_reaches_the_title():
    topic = parse_sentences(["Marie Curie"])
    assert verdict("Curie discovered radium.", "She discovered radium.", topic=topic) == "proved"
    assert verdict("Curie discovered radium.", "She discovered radium.") == "not stated"


def test_a_users_synonyms_are_axioms():
    lists = WordLists(synonyms={"pto": frozenset({"annual leave"}), "annual leave": frozenset({"pto"})})
    assert verdict("Managers approve PTO.", "Managers approve annual leave.", lists=lists) == "proved"
    assert verdict("Managers approve PTO.", "Managers approve annual leave.") == "not stated"


@given(st.integers(1, 999_999))
def test_a_number_in_words_proves_its_digits(number):
    ones = "_ one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen".split()
    ones += ["seventeen", "eighteen", "nineteen"]
    tens = "_ _ twenty thirty forty fifty sixty seventy eighty ninety".split()

    def spell(n):
        for size, name in ((1000, "thousand"), (100, "hundred")):
            if n >= size:
                return f"{spell(n // size)} {name} {spell(n % size)}".strip()
        return (ones[n] if n < 20 else f"{tens[n // 10]}-{ones[n % 10]}").strip("-_")

    for text in (spell(number), f"{number:,}"):
        assert [p.name for p in form_of(f"We sold {text} tickets.").predicates if p.sort] == [str(number)]


@given(
    st.lists(
        st.sampled_from("Ann he it not but and is did than more before the former 3 May $ who , .".split()), max_size=14
    )
)
def test_any_words_give_a_score_from_0_to_1(words):
    form = form_of(" ".join(["Bo", *words]))
    assert 0 <= prove(form_of("Ann did not leave before Bo."), form).score <= 1
    assert 0 <= prove(form, form).score <= 1


def test_repetitive_texts_cannot_blow_the_search_up():
    program = """
from tests.test_prover import form_of, prove
print(prove(form_of("The dog chased the cat. " * 200), form_of("The cat chased a dog. " * 200)).score < 1)
print(prove(form_of("dog " * 1250), form_of("dog cat " * 600)).score > 0)
"""
    assert run_capped(program, seconds=40).split() == ["True", "True"]


def test_a_preposition_hangs_from_its_object():
    [parse] = parse_sentences(["He was sent out of town by Ann because of the rain."])
    phrases = {
        t.text: (t.dep, parse.preposition(t), parse.parent(t).text) for t in parse.tokens if parse.preposition(t)
    }
    assert phrases == {
        "town": ("obl", "out of", "sent"),
        "Ann": ("agent", "by", "sent"),
        "rain": ("obl", "because of", "sent"),
    }


gains, values, variables = st.sampled_from([0, 0.5, 1]), st.integers(0, 2), st.integers(0, 3)


@given(
    st.lists(st.dictionaries(values, gains, min_size=1), min_size=4, max_size=4),
    st.lists(st.tuples(variables, variables, st.dictionaries(st.tuples(values, values), gains)), max_size=6),
)
def test_the_search_agrees_with_brute_force(options, links):
    def total(binding):
        own = sum(options[variable][binding[variable]] for variable in range(4))
        return own + sum(table.get((binding[a], binding[b]), 0) for a, b, table in links)

    assert total(best_binding(dict(enumerate(options)), links)) == max(map(total, product(*options)))
