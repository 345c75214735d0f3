"""Trains the role labeller: python -m relations.roles.train --data FOLDER

Needs the `torch` extra. A run that was stopped goes on from its last epoch.
"""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import click
import numpy as np
import torch
from safetensors.torch import load_file
from torch.nn import functional

from relations.lexicon.vectors import MINILM, minilm
from relations.models.encoder import Encoder
from relations.models.pretrained import download
from relations.roles import features, tags
from relations.roles.export import save_weights
from relations.roles.labeller import WEIGHTS
from relations.roles.network import Network
from relations.roles.propbank import Annotated, read_propbank
from relations.roles.scoring import span_scores
from relations.spacy_parser import parse_words

BATCH_WORDS = 400
ENCODER_RATE, TAGGER_RATE = 2e-4, 2e-3
UNKNOWN_WORDS = 0.06  # the share of pieces hidden in training, so that the model learns to do without rare words


@dataclass(frozen=True, slots=True)
class Example:
    frames: dict[int, list[tags.Argument]]
    pieces: list[int]
    starts: list[int]
    words: np.ndarray
    pairs: np.ndarray
    branches: np.ndarray


def prepare(encoder: Encoder, sentences: Sequence[Annotated]) -> list[Example]:
    """Features come from predicted parses, as they will in use."""
    return [
        Example(
            sentence.frames,
            *features.word_pieces(encoder.tokenizer, parse),
            features.word_features(parse),
            *features.pair_features(parse, list(sentence.frames)),
        )
        for sentence, parse in zip(sentences, parse_words([sentence.words for sentence in sentences]), strict=True)
    ]


def batches(examples: Sequence[Example], rng: random.Random) -> list[list[Example]]:
    """Sentences of one length go together, so that the LSTM sees no padding."""
    by_length = defaultdict(list)
    for example in rng.sample(examples, len(examples)):
        by_length[len(example.starts)].append(example)
    groups = []
    for length, group in by_length.items():
        count = max(1, round(len(group) * length / BATCH_WORDS))
        groups += [group[offset::count] for offset in range(count)]
    return [group for group in rng.sample(groups, len(groups)) if any(example.frames for example in group)]


def collate(encoder: Encoder, group: Sequence[Example], hidden_share: float = 0) -> dict[str, torch.Tensor]:
    unknown = encoder.tokenizer.token_to_id("[MASK]")
    pieces = [[unknown if random.random() < hidden_share else piece for piece in e.pieces] for e in group]
    embedded = [torch.from_numpy(encoder.embed(ids)[0]) for ids in pieces]
    lengths = torch.tensor([len(rows) for rows in embedded])
    arrays = {
        "starts": [example.starts for example in group],
        "words": [example.words for example in group],
        "pairs": np.concatenate([example.pairs for example in group], axis=1),
        "branches": np.concatenate([example.branches for example in group], axis=1),
        "sentences": [number for number, example in enumerate(group) for _ in example.frames],
        "predicates": [word for example in group for word in example.frames],
        "tags": np.array([tags.encode(frame, len(e.starts)) for e in group for frame in e.frames.values()]).T,
    }
    return {
        "embeddings": torch.nn.utils.rnn.pad_sequence(embedded, batch_first=True),
        "mask": torch.arange(int(lengths.max())) < lengths[:, None],
        **{name: torch.from_numpy(np.array(values)) for name, values in arrays.items()},
    }


def new_network(encoder: Encoder) -> Network:
    torch.manual_seed(0)
    return Network(load_file(download(MINILM, "model.safetensors")), encoder.config)


def fit(
    network: Network, encoder: Encoder, examples: Sequence[Example], epochs: int, checkpoint: Path
) -> Iterator[int]:
    """Train, giving the number of each epoch once it is saved."""
    tagger = [value for name, value in network.named_parameters() if not name.startswith("encoder.")]
    optimizer = torch.optim.AdamW([{"params": network.encoder.parameters()}, {"params": tagger}], fused=True)
    done = 0
    if checkpoint.exists():
        done, network_state, optimizer_state = torch.load(checkpoint, weights_only=True)
        network.load_state_dict(network_state)
        optimizer.load_state_dict(optimizer_state)
    for epoch in range(done, epochs):
        network.train()
        random.seed(epoch)
        groups = batches(examples, random.Random(epoch))
        for step, group in enumerate(groups):
            progress = (epoch + (step + 1) / len(groups)) / epochs
            for settings, rate in zip(optimizer.param_groups, (ENCODER_RATE, TAGGER_RATE), strict=True):
                settings["lr"] = rate * min(progress / 0.05, (1 - progress) / 0.95)
            batch = collate(encoder, group, UNKNOWN_WORDS)
            predicate_logits, tag_logits = network(batch)
            is_predicate = torch.zeros_like(predicate_logits)
            is_predicate[batch["sentences"], batch["predicates"]] = 1
            loss = functional.cross_entropy(tag_logits.flatten(0, 1), batch["tags"].flatten(), reduction="sum")
            loss += functional.binary_cross_entropy_with_logits(predicate_logits, is_predicate, reduction="sum")
            optimizer.zero_grad()
            (loss / BATCH_WORDS).backward()
            torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0, foreach=True)
            optimizer.step()
        torch.save((epoch + 1, network.state_dict(), optimizer.state_dict()), checkpoint.with_suffix(".partial"))
        checkpoint.with_suffix(".partial").replace(checkpoint)
        yield epoch + 1


@torch.no_grad()
def f1_given_predicates(network: Network, encoder: Encoder, examples: Sequence[Example]) -> float:
    network.eval()
    gold, predicted = [], []
    for group in batches(examples, random.Random(0)):
        columns = iter(network(collate(encoder, group))[1].transpose(0, 1).numpy())
        for example in group:
            gold.append(example.frames)
            predicted.append({word: tags.best_arguments(next(columns)) for word in example.frames})
    return span_scores(gold, predicted)["f1"]


@click.command(help=__doc__)
@click.option("--data", required=True, type=click.Path(exists=True, path_type=Path), help="Holds propbank_ewt/.")
@click.option("--work", default="work", type=click.Path(path_type=Path), help="Keeps the checkpoint.")
@click.option("--epochs", default=8)
def main(data: Path, work: Path, epochs: int) -> None:
    work.mkdir(exist_ok=True)
    encoder = minilm()
    train, dev = (prepare(encoder, list(read_propbank(data / "propbank_ewt", split))) for split in ("train", "dev"))
    network = new_network(encoder)
    for epoch in fit(network, encoder, train, epochs, work / "roles.pt"):
        click.echo(f"Epoch {epoch}: development F1 {f1_given_predicates(network, encoder, dev):.2f}")
        save_weights({name: value.numpy() for name, value in network.weights().items()}, WEIGHTS)


if __name__ == "__main__":
    main()
