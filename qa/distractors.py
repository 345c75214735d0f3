"""Makes a collection from AddSent (Jia and Liang, 2017), which repeats each paragraph with different distractors."""

import random
from collections import defaultdict
from dataclasses import replace

from qa.squad import Example, QuestionSet
from relations.sentences import split_sentences


def one_version_each(whole: QuestionSet, rng: random.Random, *, move: bool) -> QuestionSet:
    """Each paragraph once, with one of its distractors and the question that it was written against.

    AddSent puts the distractor last; `move` puts it before a sentence chosen at random.
    """
    originals = {example.record["id"]: example.context for example in whole.examples}
    versions: dict[tuple[str, str], list[Example]] = defaultdict(list)
    for example in whole.examples:
        versions[example.title, originals[example.record["id"].partition("-")[0]]].append(example)
    articles, examples = defaultdict(list), []
    for (title, original), group in versions.items():
        text = original
        if distracted := [example for example in group if example.context != original]:
            chosen = rng.choice(distracted)
            place, text = rng.choice(split_sentences(original))[0], chosen.context
            if move:
                text = f"{original[:place]}{text[len(original) :].strip()} {original[place:]}"
            examples.append(replace(chosen, context=text))
        articles[title].append(text)
    return QuestionSet(list(articles.items()), examples)
