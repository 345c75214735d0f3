import math
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from nltk import Tree

from relations.annotation import annotate
from relations.manner.forms import manner_expressions
from relations.manner.girju import Adverb, NaiveBayes, seven_features
from relations.manner.model import Lexicon, Model, shared_model
from relations.manner.tagger import manner_candidates, settle_manner
from relations.manner.train import fit_model
from relations.manner.treebank import read_tree
from relations.manner.wordnet_classes import compile_lexicon
from relations.roles import tags
from relations.roles.labeller import Labelled
from relations.spacy_parser import parse_sentences, parse_words


def text_of(parse, start, end):
    return parse.text[parse.tokens[start].start_char : parse.tokens[end - 1].end_char]


def expressions(sentence):
    [found] = annotate([sentence])
    parse = found.parse
    return [
        (text_of(parse, e.start, e.end), e.form, e.meaning or parse.tokens[e.head].text)
        for e in manner_expressions(parse, found.frames)
    ]


def labelled(parse, predicate, arguments, runner_up=()):
    """A frame as from a labeller that gives `arguments` 0.6 and `runner_up` 0.3."""
    length = len(parse.tokens)
    scores = np.full((length, tags.TAG_COUNT), 0.1 / tags.TAG_COUNT)
    scores[range(length), tags.encode(arguments, length)] += 0.6
    scores[range(length), tags.encode(runner_up, length)] += 0.3
    return Labelled(predicate, arguments, np.log(scores))


@pytest.mark.parametrize(
    "sentence, text, form, head",
    [
        ("Ann opened the door slowly.", "slowly", "adverb", "opened"),
        ("She spoke quickly and quietly.", "quickly and quietly", "adverbial expression", "spoke"),
        ("Marry danced as well as Bill.", "as well as Bill", "adverbial expression", "danced"),
        ("They served dinner family-style.", "family-style", "compound adverb", "served"),
        ("They went through the list step by step.", "step by step", "compound adverb", "went"),
        ("They left en masse.", "en masse", "foreign expression", "left"),
        ("He governs à la Gorbachev.", "à la Gorbachev", "foreign expression", "governs"),
        ("I took your coat by mistake.", "by mistake", "prepositional phrase", "took"),
        ("Dressed in a cowboy style, he left.", "in a cowboy style", "prepositional phrase", "Dressed"),
        ("We did it this way.", "this way", "noun phrase", "did"),
        ("He breathed a deep breath.", "a deep breath", "noun phrase", "breathed"),
        ("Restart it by pressing reset.", "by pressing reset", "clause", "Restart"),
        ("I cook vegetables as the Chinese do.", "as the Chinese do", "clause", "cook"),
        ("She bought a very fast car.", "very fast", "complex nominal", "car"),
        ("He is a careful driver.", "careful", "complex nominal", "driver"),
        ("He whispered the answer.", "whispered", "implicit", "speak softly"),
    ],
)
def test_each_form_of_manner_is_found(sentence, text, form, head):
    assert (text, form, head) in expressions(sentence)


@pytest.mark.parametrize(
    "sentence",
    [
        "She bought a red car.",
        "He is a tall driver.",
        "She arrived yesterday and is really tired.",
        "Unfortunately, he left early.",
        "We invited Ann as well as Bill.",
        "They formed an ad hoc committee.",
        "We sell gluten-free bread.",
        "The phone rang as he did the dishes.",
        "He spoke.",
        "",
    ],
)
def test_look_alikes_are_not_manner(sentence):
    assert expressions(sentence) == []


@pytest.mark.parametrize(
    "sentence, verb, answer",
    [
        ("Bob Marley died of Melanoma.", "died", "of Melanoma"),
        ("The sailors perished from thirst in 1820.", "perished", "from thirst"),
        ("Dressed in a cowboy style, Johnny walked proudly on the street.", "Dressed", "in a cowboy style"),
        ("Marry danced as well as Bill.", "danced", "as well as Bill"),
        (
            "Her work communicates and impresses through the rhythm of the colors.",
            "impresses",
            "through the rhythm of the colors",
        ),
        ("Refunds are paid by bank transfer within ten days.", "paid", "by bank transfer"),
        ("On Monday she cut the rope with a knife.", "cut", "with a knife"),
    ],
)
def test_the_best_candidate_answers_how(sentence, verb, answer):
    [found] = annotate([sentence])
    [frame] = [frame for frame in found.frames if found.parse.tokens[frame.predicate].text == verb]
    start, end, probability = max(manner_candidates(found.parse, frame), key=lambda candidate: candidate[2])
    assert text_of(found.parse, start, end) == answer
    assert probability >= 0.5


def test_phrases_under_the_threshold_are_candidates_too():
    [found] = annotate(["Ann slept in Paris on Monday."])
    scores = {text_of(found.parse, *span): p for *span, p in manner_candidates(found.parse, found.frames[0])}
    assert 0 < scores["on Monday"] < 0.1
    assert 0 < scores["in Paris"] < 0.1


def test_a_manner_is_cut_out_of_the_argument_that_swallowed_it():
    [parse] = parse_sentences(["They expelled the students en masse."])
    frame = labelled(parse, 1, [("ARG0", 0, 1), ("V", 1, 2), ("ARG1", 2, 6)])
    assert settle_manner(parse, [frame])[0].arguments == [("ARG0", 0, 1), ("V", 1, 2), ("ARG1", 2, 4), ("MNR", 4, 6)]


@pytest.mark.parametrize("second, left", [([("TMP", 2, 3)], [("TMP", 2, 3)]), ([], [])])
def test_a_rejected_manner_takes_the_labellers_second_choice(second, left):
    [parse] = parse_sentences(["Ann left yesterday."])
    frame = labelled(parse, 1, [("V", 1, 2), ("MNR", 2, 3)], second)
    assert settle_manner(parse, [frame])[0].arguments == [("V", 1, 2), *left]


WORDS = "Ann ran cut it slowly fast as well do a la en masse by step - style in way with the car and , . ( é".split()


@given(st.lists(st.sampled_from(WORDS), min_size=1, max_size=14), st.data())
def test_arguments_stay_sorted_and_apart_whatever_the_labeller_says(words, data):
    [parse] = parse_words([words])
    predicate = data.draw(st.integers(0, len(words) - 1))
    cuts = sorted({0, predicate, predicate + 1, len(words), *data.draw(st.sets(st.integers(0, len(words))))})
    labels = st.sampled_from(["", "MNR", "ARG1", "ARG2", "TMP"])
    spans = [("V" if s == predicate else data.draw(labels), s, e) for s, e in pairwise(cuts)]
    [frame] = settle_manner(parse, [labelled(parse, predicate, [span for span in spans if span[0]])])
    edges = [edge for _, start, end in frame.arguments for edge in (start, end)]
    assert edges == sorted(edges)
    assert all(start < end for _, start, end in frame.arguments)
    assert ("V", predicate, predicate + 1) in frame.arguments
    for start, end, probability in manner_candidates(parse, frame):
        assert 0 <= start < end <= len(words) and not start <= predicate < end and 0 <= probability <= 1
    assert all(0 <= e.start < e.end <= len(words) for e in manner_expressions(parse, [frame]))


def test_training_fits_a_few_examples_and_survives_saving(tmp_path):
    shipped = shared_model()
    lexicon = Lexicon(**{name: getattr(shipped, name) for name in Lexicon.__annotations__})
    parses = parse_sentences(["Ann left yesterday.", "Ann left slowly."] * 10)
    # The labels are the wrong way round, so that nothing but training can explain the result.
    roles = [[("V", 1, 2), ("MNR" if "yesterday" in parse.text else "TMP", 2, 3)] for parse in parses]
    sentences = [(parse, {1: arguments}) for parse, arguments in zip(parses, roles, strict=True)]
    frames = [[labelled(parse, 1, [("V", 1, 2), ("TMP", 2, 3)])] for parse in parses]
    model = fit_model(lexicon, sentences, sentences, frames)
    model.save(tmp_path / "manner.npz")
    assert Model.load(tmp_path / "manner.npz") == model
    assert [settle_manner(p, f, model)[0].arguments for p, f in zip(parses, frames, strict=True)] == roles


def test_word_classes_are_drawn_from_wordnet():
    lexicon = compile_lexicon({})
    assert "excitedly" in lexicon.dictionary and "now" not in lexicon.dictionary
    assert [lexicon.nouns[word] for word in ("melanoma", "car", "dancer")] == ["illness", "machine", "doer"]
    assert lexicon.implicit["stroll"] == "walk leisurely" and "walk" not in lexicon.implicit


def test_naive_bayes_agrees_with_the_m_estimate_worked_by_hand():
    slowly, now = Adverb("slowly", "VP", 0, "VBD", "."), Adverb("now", "VP", 0, "VBD", ".")
    model = NaiveBayes([(slowly, True), (now, False), (now, False)], ["excitedly"])
    assert model.dictionary == {"slowly", "excitedly"}
    assert len(seven_features(slowly, model.dictionary)) == 7
    # The word, the dictionary and the ending each give (1 + 1) / (1 + 2) against (0 + 1) / (2 + 2).
    assert model.log_odds(slowly) == pytest.approx(math.log(1 / 2 * (8 / 3) ** 3))
    assert model.log_odds(slowly._replace(word="excitedly")) == pytest.approx(math.log(1 / 2 * (8 / 3) ** 2))
    assert model.log_odds(now) < 0


def test_treebank_adverbs_are_manner_where_they_head_a_manner_phrase():
    tree = Tree.fromstring(
        "(S (NP-SBJ (-NONE- *)) (VP (VBZ is) (ADVP-TMP (RB now)) (VP (VBG selling)"
        " (ADVP-MNR (RB very) (RB fast) (CC and) (RB cheaply)))))"
    )
    adverbs = read_tree(tree).adverbs
    assert [adverb.word for adverb, manner in adverbs.values() if manner] == ["fast", "cheaply"]
    assert adverbs[1] == (Adverb("now", "VP", 0, "AUX", "VBG"), False)
    assert adverbs[4] == (Adverb("fast", "VP", 1, "RB", "CC"), True)
