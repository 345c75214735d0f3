from itertools import product

import numpy as np
import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from relations.frames import train
from relations.frames.corpus import Sentence, read_framenet, split
from relations.frames.counting import CountingClassifier, Method, Phrase
from relations.frames.features import head_word, voice
from relations.frames.lexicon import Target, Words
from relations.frames.model import WEIGHTS, best_assignment, load_model, save_model, shared_model
from relations.frames.naming import name_frame
from relations.frames.tagsets import penn_tag
from relations.roles.labeller import Labelled
from relations.spacy_parser import parse_words

XMLNS = 'xmlns="http://framenet.icsi.berkeley.edu"'


def tagged(text):
    return Words(*map(list, zip(*(word.split("/") for word in text.split()), strict=True)))


def named(text):
    """Names the frame of a sentence written as "ARG0:Ann | V:opened | ARG1:the door"."""
    words, arguments = [], []
    for part in text.split(" | "):
        label, _, phrase = part.rpartition(":")
        if label:
            arguments.append((label, len(words), len(words) + len(phrase.split())))
        words += phrase.split()
    predicate = next(start for label, start, _ in arguments if label == "V")
    frame, elements = name_frame(parse_words([words])[0], Labelled(predicate, arguments, np.empty(0)))
    return frame, [f"{name}:{' '.join(words[start:end])}" for name, start, end in elements]


def sentence_xml(subject, verb, thing, roles):
    first, second = len(subject) + 1, len(subject) + len(verb) + 2
    spans = [(0, first - 2), (first, second - 2), (second, second + len(thing) - 1)]

    def layer(name, *labels):
        cells = (f'<label name="{n}" start="{a}" end="{b}"/>' for n, (a, b) in zip(labels, spans, strict=True) if n)
        return f'<layer rank="1" name="{name}">{"".join(cells)}<label name="Place" itype="INI"/></layer>'

    return (
        f"<sentence><text>{subject} {verb} {thing} </text>"
        f'<annotationSet status="UNANN">{layer("BNC", "NP0", "VVD-VVN", "NN2")}</annotationSet>'
        f'<annotationSet status="MANUAL">{layer("FE", roles[0], "", roles[1])}{layer("Target", "", "Target", "")}'
        "</annotationSet></sentence>"
    )


@pytest.fixture(scope="module")
def framenet(tmp_path_factory):
    """Two senses of "fire", laid out as FrameNet is."""
    folder = tmp_path_factory.mktemp("framenet")
    senses = {
        "Firing": (("Employer", "Employee"), "workers clerks managers cooks"),
        "Shooting": (("Agent", "Gun"), "guns rifles pistols cannons"),
    }
    (folder / "frame").mkdir()
    (folder / "lu").mkdir()
    for number, (frame, (roles, things)) in enumerate(senses.items()):
        elements = "".join(f'<FE name="{role}" coreType="Core"/>' for role in roles)
        unit = f'<lexUnit ID="{number}" name="fire [{frame}].v"/>'
        (folder / f"frame/{frame}.xml").write_text(f'<frame name="{frame}" {XMLNS}>{elements}{unit}</frame>')
        pairs = product([f"Ann{n}" for n in range(100)], things.split())
        sentences = "".join(sentence_xml(name, "fired", thing, roles) for name, thing in pairs)
        (folder / f"lu/lu{number}.xml").write_text(f'<lexUnit ID="{number}" {XMLNS}>{sentences * 2}</lexUnit>')
    (folder / "frRelation.xml").write_text(
        f'<frameRelations {XMLNS}><frameRelationType name="Using">'
        '<frameRelation subFrameName="Firing" superFrameName="Shooting">'
        '<FERelation subFEName="Employer" superFEName="Agent"/></frameRelation></frameRelationType></frameRelations>'
    )
    return folder


def test_reader_gives_word_spans_and_drops_repeats_and_null_elements(framenet):
    corpus = read_framenet(framenet)
    sentence = corpus.sentences[0]
    [instance] = sentence.instances
    assert len(corpus.sentences) == 800
    assert sentence.words == tagged("ann0/NNP fired/VBD workers/NNS")
    assert (instance.frame, instance.target) == ("Firing", Target(1, "fire", "v"))
    assert instance.elements == [("Employer", 0, 1), ("Employee", 2, 3)]
    assert corpus.parents() == {("Firing", "Employer"): [("Shooting", "Agent")]}


def test_a_trained_model_learns_its_examples_and_survives_saving(framenet, tmp_path):
    corpus = read_framenet(framenet)
    save_model(train.fit_model(corpus, corpus.sentences), tmp_path / "frames.npz")
    model = load_model(tmp_path / "frames.npz")
    for sentence in corpus.sentences[::37]:
        words, [instance], spans = sentence.words, sentence.instances, [(0, 1), (2, 3)]
        frame = model.identify(words, instance.target, model.lexicon.matches(words, instance.target)).frame
        scores = model.element_scores(words, instance.target, frame, spans)
        assert frame == instance.frame
        assert model.assign(words, frame, spans, scores) == [name for name, _, _ in instance.elements]


def test_training_on_the_wrong_folder_says_so(tmp_path):
    result = CliRunner().invoke(train.main, ["--framenet", str(tmp_path)], catch_exceptions=False)
    assert result.exit_code == 1
    assert "give the framenet_v17 folder" in result.output


def test_only_smoothing_lets_a_role_borrow_its_parents_words(framenet):
    corpus = read_framenet(framenet)
    seen = [("Firing", "Employer", "she"), *[("Firing", "Employee", "him")] * 2, *[("Shooting", "Agent", "army")] * 5]
    seen += [("Shooting", "Gun", "rifle")] * 20
    phrases = [Phrase(frame, role, True, word, word) for frame, role, word in seen]
    unseen = Phrase("Firing", "", True, "army", "army")
    predicted = {
        sharing: CountingClassifier(corpus, phrases, Method(("head",), sharing=sharing)).predict(unseen, 3)
        for sharing in ("name", "hierarchy", "relations")
    }
    assert predicted == {"name": "Employee", "hierarchy": "Employee", "relations": "Employer"}


@given(st.lists(st.lists(st.sampled_from(["a", "b", "c", ",", "."]), max_size=4), max_size=60))
def test_split_keeps_every_sentence_and_no_text_on_two_sides(texts):
    parts = split([Sentence(text, Words(text, []), running=False) for text in texts])
    kinds = [{"".join(filter(str.isalpha, sentence.cased)) for sentence in part} for part in parts]
    assert sum(map(len, parts)) == len(texts)
    assert sum(map(len, kinds)) == len(set().union(*kinds))


@given(arrays(float, st.tuples(st.integers(1, 4), st.just(2)), elements=st.floats(-9, 0)), st.floats(0, 5))
def test_assignment_agrees_with_brute_force(scores, cost):
    def total(columns):
        return scores[range(len(scores)), columns].sum() - cost * max(columns.count(0) - 1, 0)

    best = max(map(total, product(range(2), repeat=len(scores))))
    assert total(best_assignment(scores, [cost, 0])) == pytest.approx(best)


@pytest.mark.parametrize(
    ("layer", "tag", "penn"),
    [("BNC", "PRP", "IN"), ("BNC", "NN1-VVB", "NN"), ("BNC", "VHI", "VB"), ("BNC", "VM0", "MD"), ("PENN", "PP", "PRP"),
     ("PENN", "VVN", "VBN"), ("PENN", "vb", "VB"), ("PENN", "IN/that", "IN")],
)  # fmt: skip
def test_tags_become_penn_tags(layer, tag, penn):
    assert penn_tag(layer, tag) == penn


@pytest.mark.parametrize(
    ("text", "head"),
    [("children/NNS 's/POS book/NN", "book"), ("to/IN a/DT film/NN poster/NN of/IN cats/NNS", "poster"),
     ("by/IN pressing/VBG reset/NN", "pressing"), ("very/RB slowly/RB", "slowly")],
)  # fmt: skip
def test_head_words(text, head):
    words = tagged(text)
    assert words.texts[head_word(words, (0, len(words.texts)))] == head


@pytest.mark.parametrize(
    ("auxiliary", "expected"), [("was/VBD", "passive"), ("has/VBZ", "active"), (",/,", "participle")]
)
def test_voice(auxiliary, expected):
    assert voice(tagged(f"it/PRP {auxiliary} not/RB sold/VBN"), Target(3, "sell", "v")) == expected


@pytest.mark.parametrize(
    ("text", "frame", "elements"),
    [
        ("ARG0:Ann | V:bought | ARG1:a car | ARG2:from Bo | TMP:last year", "Commerce_buy",
         ["Buyer:Ann", "Goods:a car", "Seller:from Bo", "Time:last year"]),
        ("ARG1:The farm | MOD:will | NEG:not | be | V:sold | ARG2:to Ann | ARG0:by its owners", "Commerce_sell",
         ["Goods:The farm", "Buyer:to Ann", "Seller:by its owners"]),
        ("I met | ARG0:the man | R-ARG0:who | V:wrote | ARG1:the book", "Text_creation",
         ["Author:the man", "Text:the book"]),
        ("ARG1:The plan | , | ARG0:she | V:said | , | C-ARG1:is late", "Statement",
         ["Message:The plan", "Speaker:she", "Message:is late"]),
        ("The | V:purchase | ARG1:of the land | failed", "Commerce_buy", ["Goods:of the land"]),
        ("ARG1:The wedding | V:took | ARG2:place | TMP:in June", "Event", ["Event:The wedding", "Time:in June"]),
    ],
)  # fmt: skip
def test_arguments_become_elements(text, frame, elements):
    assert named(text) == (frame, elements)


@pytest.mark.parametrize(
    ("text", "frame"),
    [
        ("The manager | V:fired | two workers .", "Firing"),
        ("The soldier | V:fired | his rifle", "Use_firearm"),
        ("She | V:took | part in the race", "Participation"),
        ("She | V:took | her coat off", "Undressing"),
        ("They | V:criticised | us", "Judgment_communication"),
        ("She | V:has | a car", "Possession"),
        ("She | V:has | left", None),
        ("She | V:is | tall", None),
        ("There | V:was | ARG1:a fire", None),
        ("We | V:took | PRR:a walk", None),
        ("They | V:zorbled | ARG1:it", None),
    ],
)
def test_frames_follow_the_context(text, frame):
    assert named(text)[0] == frame


@given(st.lists(st.text(min_size=1, max_size=5).filter(lambda word: word.strip() == word), min_size=2, max_size=6))
def test_odd_words_get_elements_of_the_frame(texts):
    model, words = shared_model(), Words(["sold", *texts], ["VBD"] + ["NN"] * len(texts))
    spans = [(word, word + 1) for word in range(1, len(words.texts))]
    scores = model.element_scores(words, Target(0, "sell", "v"), "Commerce_sell", spans)
    assert np.exp(scores).sum(axis=1) == pytest.approx(1, abs=1e-4)
    assert set(model.assign(words, "Commerce_sell", spans, scores)) <= set(model.lexicon.elements["Commerce_sell"])


def test_the_shipped_model_is_small_and_whole():
    lexicon = shared_model().lexicon
    assert WEIGHTS.stat().st_size <= 4_000_000
    assert all(lexicon.elements[frame] for units in lexicon.units.values() for frame, _ in units)
