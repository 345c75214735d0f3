"""The MNR tagger that users see: the role labeller and a feature classifier, weighed together."""

from collections.abc import Iterator

from relations.manner.constructions import answers_how, constructions
from relations.manner.features import evidence, phrase_features
from relations.manner.model import Model, combined, log_odds, shared_model
from relations.manner.phrases import Phrase, candidate_phrases, trimmed
from relations.roles import tags
from relations.roles.labeller import Labelled
from relations.syntax import Parse

# Set, not learned: the least probability of a fixed construction, and of a means, an instrument or a cause of harm.
CONSTRUCTION, BROAD_SENSE = 0.9, 0.5


def settle_manner(parse: Parse, frames: list[Labelled], model: Model | None = None) -> list[Labelled]:
    """The frames with MNR arguments added, relabelled or removed. Arguments stay sorted and never overlap."""
    model = model or shared_model()
    return [_settle(parse, frame, model) for frame in frames]


def manner_candidates(parse: Parse, frame: Labelled) -> list[tuple[int, int, float]]:
    """(first word, end word, probability) for every phrase considered, in text order. They may overlap.

    The probability is that of manner in the broad sense of a "how" question, so "died of melanoma" scores well
    although it is no MNR role.
    """
    model, predicate, best = shared_model(), parse.tokens[frame.predicate], {}
    for probability, phrase in sorted(_scored(parse, frame, model), key=lambda pair: pair[0]):
        broad = BROAD_SENSE * answers_how(parse, predicate, phrase, model)
        best[phrase.start, phrase.end] = probability + (1 - probability) * broad
    return sorted((start, end, probability) for (start, end), probability in best.items())


def _scored(parse: Parse, frame: Labelled, model: Model) -> Iterator[tuple[float, Phrase]]:
    fixed = list(constructions(parse, frame.predicate))
    yield from ((CONSTRUCTION, phrase) for phrase in fixed)
    for phrase in candidate_phrases(parse, frame.predicate, frame.arguments):
        if not any(other.start <= phrase.start and phrase.end <= other.end for other in fixed):
            own = log_odds(model.classifier, phrase_features(parse, frame.predicate, phrase, model))
            yield combined(model.combination, evidence(frame, phrase, own)), phrase


def _settle(parse: Parse, frame: Labelled, model: Model) -> Labelled:
    chosen: list[tags.Argument] = []
    taken = [(start, end) for label, start, end in frame.arguments if label in ("V", "C-V")]
    for probability, phrase in sorted(_scored(parse, frame, model), key=lambda pair: -pair[0]):
        if probability <= model.combination["threshold"]:
            break
        if all(end <= phrase.start or phrase.end <= start for start, end in taken):
            chosen.append(("MNR", phrase.start, phrase.end))
            taken.append((phrase.start, phrase.end))
    if not chosen and all(label != "MNR" for label, _, _ in frame.arguments):
        return frame
    others = []
    for label, start, end in frame.arguments:
        whole = start, end
        for _, first, last in chosen:
            if first < end and start < last:  # an argument keeps what comes before the manner, or else after it
                start, end = trimmed(parse, *((start, first) if start < first else (last, end)))
        if label == "MNR":
            label = _next_label(frame, start, end) if (start, end) == whole else ""
        if label and start < end:
            others.append((label, start, end))
    return Labelled(frame.predicate, sorted(chosen + others, key=lambda a: a[1]), frame.log_probabilities)


def _next_label(frame: Labelled, start: int, end: int) -> str:
    """The labeller's second choice for a span, or the empty string if that is no role at all."""
    scores = frame.log_probabilities[start:end]
    used = {label for label, _, _ in frame.arguments if label in tags.CORE}
    totals = {"": scores[:, 0].sum()}
    for label in tags.LABELS:
        if label not in ("MNR", "V", *used) and "-" not in label:
            begin = tags.begin_tag(label)
            totals[label] = scores[0, begin] + scores[1:, begin + 1].sum()
    return max(totals, key=totals.__getitem__)
