import pytest
from hypothesis import given
from hypothesis import strategies as st

import qa
from qa.followups import resolve
from qa.wording import MAX_QUESTION_CHARS


def turn(question, sentence=""):
    """A result whose answer is the bracketed part of the sentence, or a decline."""
    if not sentence:
        return qa.Result(question, [], [])
    text = sentence.replace("[", "").replace("]", "")
    answer = qa.Answer(qa.Passage(text), sentence.index("["), sentence.index("]") - 1, 0, len(text), 0.9, None)
    return qa.Result(question, [answer], [answer])


RIVER = turn("What is the longest river in France?", "[The Loire] is the longest river in France.")
BATTERY = turn("Where should the battery be stored?", "It should be stored [in the shed] in winter.")
BUYER = turn("Who bought Fenland Wheels?", "[Larkfield] bought Fenland Wheels in 2011.")
BOUGHT = turn("When was Fenland Wheels bought?", "Larkfield bought Fenland Wheels in [2011].")
AUTHOR = turn("Who wrote Frankenstein?", "[Mary Shelley] wrote Frankenstein in Geneva.")
FOUNDERS = turn("Who founded the company?", "It was founded by [two sisters].")
REVENUE = turn("What was the revenue in France in 2018?", "Revenue in France was [$5 million] in 2018.")
PRICE = turn("How much does a puncture repair cost?", "A puncture repair costs [£12].")
BORN = turn("Where was Marie Curie born?", "Marie Curie was born in [Warsaw].")
MET = turn("When did John meet Susan?", "John met Susan in [1990].")
LEAVE = turn("How many days of leave do full-time staff get?", "Full-time staff get [28] days of leave.")
SOLD = turn("What did Ann sell in Leeds?", "Ann sold [a red car] in Leeds.")
WARRANTY = turn("What does the warranty cover?", "The warranty covers [the frame and the fork].")
APPROVER = turn("Who approves requests for leave?", "[The manager] approves requests for leave.")
HELMETS = turn("Can helmets be returned?")


@pytest.mark.parametrize(
    ("earlier", "typed", "meant"),
    [
        (RIVER, "How long is it?", "How long is the Loire?"),
        (RIVER, "how long is it", "How long is the Loire?"),
        (RIVER, "Where does that river end?", "Where does the Loire end?"),
        (RIVER, "What is its source?", "What is the Loire's source?"),
        (BATTERY, "How fast does it charge?", "How fast does the battery charge?"),
        (BATTERY, "How long does it take to charge?", "How long does the battery take to charge?"),
        (BUYER, "When was it bought?", "When was Fenland Wheels bought?"),
        (BOUGHT, "And who bought it?", "Who bought Fenland Wheels?"),
        (BOUGHT, "What else happened then?", "What else happened in 2011?"),
        (AUTHOR, "When was she born?", "When was Mary Shelley born?"),
        (AUTHOR, "Where did she write it?", "Where did Mary Shelley write Frankenstein?"),
        (AUTHOR, "Who was her husband?", "Who was Mary Shelley's husband?"),
        (FOUNDERS, "Where did they work?", "Where did two sisters work?"),
        (FOUNDERS, "How many people does it employ?", "How many people does the company employ?"),
        (BORN, "Did she study there?", "Did Marie Curie study in Warsaw?"),
        (MET, "Where does she live?", "Where does Susan live?"),
        (MET, "Where does he live?", "Where does John live?"),
        (PRICE, "How long does it take?", "How long does a puncture repair take?"),
        (HELMETS, "How much do they cost?", "How much do helmets cost?"),
        (REVENUE, "And in 2019?", "What was the revenue in France in 2019?"),
        (REVENUE, "in Spain?", "What was the revenue in Spain in 2018?"),
        (REVENUE, "What about 2020?", "What was the revenue in France in 2020?"),
        (REVENUE, "And the profit?", "What was the profit in France in 2018?"),
        (REVENUE, "And last year?", "What was the revenue in France last year?"),
        (RIVER, "What about Germany?", "What is the longest river in Germany?"),
        (RIVER, "And the shortest?", "What is the shortest river in France?"),
        (PRICE, "And a full overhaul?", "How much does a full overhaul cost?"),
        (PRICE, "And in 2019?", "How much does a puncture repair cost in 2019?"),
        (BORN, "How about Albert Einstein?", "Where was Albert Einstein born?"),
        (LEAVE, "What about part-time staff?", "How many days of leave do part-time staff get?"),
        (LEAVE, "And part-time?", "How many days of leave do part-time staff get?"),
        (BATTERY, "Why?", "Why should the battery be stored in the shed?"),
        (BUYER, "When?", "When did Larkfield buy Fenland Wheels?"),
        (BOUGHT, "By whom?", "By whom was Fenland Wheels bought?"),
        (SOLD, "And why?", "Why did Ann sell a red car in Leeds?"),
        (BOUGHT, "Why was that?", "Why was Fenland Wheels bought in 2011?"),
        (BOUGHT, "What happened after that?", "What happened after 2011?"),
        (WARRANTY, "How long is it?", "How long is the warranty?"),
        (WARRANTY, "For how long?", "For how long does the warranty cover the frame and the fork?"),
        (turn("Who moors the ferry?", "[The crew] moor the ferry."), "Where is it?", "Where is the ferry?"),
        (APPROVER, "What about expenses?", "Who approves expenses?"),
        (APPROVER, "How are they made?", "How are requests for leave made?"),
        (HELMETS, "Why not?", "Why can helmets not be returned?"),
    ],
)
def test_a_follow_up_becomes_a_whole_question(earlier, typed, meant):
    assert resolve(typed, [earlier]) == meant


@pytest.mark.parametrize(
    "question",
    [
        "How are refunds paid?",
        "refund policy",
        "In which year did the shop move?",
        "Is it possible to return a helmet?",
        "How long does it take to repair a puncture?",
        "Why did Ann sell her car?",
        "Who lost his keys?",
        "Can I return a bicycle if it is damaged?",
        "When did the company change its name?",
        "How many shops are there?",
        "Is there a first-aid kit?",
        "Who runs the IT department?",
        "What is the part that holds the chain?",
        "Who said that helmets are safe?",
        "What does this document say about leave?",
        "Tell me about refunds",
    ],
)
def test_a_question_that_stands_alone_is_left_alone(question):
    assert resolve(question, [RIVER, AUTHOR, BATTERY]) == question


def test_a_pronoun_reaches_past_a_turn_that_has_nothing_for_it():
    assert resolve("When did she die?", [AUTHOR, PRICE]) == "When did Mary Shelley die?"
    assert resolve("When did she die?", [PRICE]) == "When did she die?"
    assert resolve("How heavy is it?", [RIVER, BATTERY]) == "How heavy is the battery?"


WORDS = st.sampled_from("and what about in 2019 it her that there why not who Ann the one is ? , \\1 $5 é".split())
TEXTS = st.lists(WORDS, min_size=1, max_size=6).map(" ".join)


@given(TEXTS, TEXTS | st.sampled_from([RIVER, BUYER, HELMETS, SOLD]))
def test_any_follow_up_gives_a_question_that_can_be_asked(typed, earlier):
    earlier = turn(f"{earlier}?") if isinstance(earlier, str) else earlier
    assert 0 < len(resolve(typed, [earlier])) <= MAX_QUESTION_CHARS
    assert resolve(typed, []) == typed


def test_conversations_follow_up_apart_and_can_be_cleared(handbook):
    one, other = qa.Conversation(handbook), qa.Conversation(handbook)
    one.ask("When was Fenland Wheels bought?")
    assert other.ask("Who bought it?").question == "Who bought it?"
    assert one.ask("Who bought it?").answer.text == "Larkfield"
    assert (one.turns[1].asked, one.turns[1].result.question) == ("Who bought it?", "Who bought Fenland Wheels?")
    one.clear()
    assert one.ask("Who bought it?").question == "Who bought it?"


def test_a_refused_question_is_no_turn(handbook):
    chat = qa.Conversation(handbook)
    with pytest.raises(qa.InputError, match="empty"):
        chat.ask("  ")
    assert chat.turns == []
