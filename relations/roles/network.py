"""The labeller as a torch module, for training. `relations.roles.export` builds the same network for onnxruntime."""

from collections.abc import Mapping
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from relations.roles.features import PAIR_ROWS, WORD_ROWS
from relations.roles.tags import TAG_COUNT

WIDTH = 192
MEMORY = 128  # of each direction of the LSTM
_PAIR_VIEWS = 3  # a word is seen as an argument's word, as its head, and as a predicate


class Network(nn.Module):
    def __init__(self, pretrained: Mapping[str, Tensor], config: Mapping[str, Any]) -> None:
        super().__init__()
        self.config = config
        tuned = {k: v for k, v in pretrained.items() if k.startswith(("encoder.", "embeddings.LayerNorm"))}
        self.encoder = nn.ParameterDict({name.replace(".", "/"): value for name, value in tuned.items()})
        self.word_table, self.pair_table = (
            nn.Embedding(WORD_ROWS, config["hidden_size"]),
            nn.Embedding(PAIR_ROWS, WIDTH),
        )
        for table in (self.word_table, self.pair_table):
            nn.init.normal_(table.weight, std=0.1)
        self.word = nn.Linear(config["hidden_size"], config["hidden_size"])
        self.predicate = nn.Linear(config["hidden_size"], 1)
        self.views = nn.Linear(config["hidden_size"], _PAIR_VIEWS * WIDTH)
        self.lstm = nn.LSTM(WIDTH, MEMORY, num_layers=2, bidirectional=True, dropout=0.15)
        self.tag = nn.Linear(2 * MEMORY, TAG_COUNT)

    def forward(self, batch: Mapping[str, Tensor]) -> tuple[Tensor, Tensor]:
        """Logits that each word is a predicate, (sentences, words), and of tags, (words, predicates, tags)."""
        with torch.autocast("cpu", enabled=self.training and torch.cpu.get_capabilities().get("avx512_bf16", False)):
            pieces = self._encode(batch["embeddings"], batch["mask"]).float()
        words = pieces[torch.arange(len(pieces))[:, None], batch["starts"]]  # (sentences, words, hidden)
        words = self._dropout(words, 0.15) + self.word_table(batch["words"]).sum(2)
        words = words + functional.relu(self.word(words))
        own, head, predicate = self.views(words).chunk(_PAIR_VIEWS, dim=-1)
        sentence = batch["sentences"]  # that of each predicate
        head, predicate = head[sentence, batch["branches"]], predicate[sentence, batch["predicates"]]
        pairs = (
            own[sentence].transpose(0, 1) + head + predicate + head * predicate + self.pair_table(batch["pairs"]).sum(2)
        )
        return self.predicate(words)[..., 0], self.tag(self._dropout(self.lstm(pairs)[0], 0.15, words=0))

    def weights(self) -> dict[str, Tensor]:
        """The parameters, with the encoder's under their pretrained names."""
        return {
            (name.removeprefix("encoder.").replace("/", ".") if "/" in name else name): value
            for name, value in self.state_dict().items()
        }

    def _dropout(self, x: Tensor, rate: float, words: int = 1) -> Tensor:
        """One mask for all the words of a sentence or frame, which is far cheaper to draw on a CPU."""
        shape = [1 if axis == words else size for axis, size in enumerate(x.shape)]
        return x * functional.dropout(x.new_ones(shape), rate, self.training)

    def _encode(self, x: Tensor, mask: Tensor) -> Tensor:
        def linear(name: str, value: Tensor) -> Tensor:
            return functional.linear(value, self.encoder[f"{name}/weight"], self.encoder[f"{name}/bias"])

        def norm(name: str, value: Tensor) -> Tensor:
            scale, bias = self.encoder[f"{name}/LayerNorm/weight"], self.encoder[f"{name}/LayerNorm/bias"]
            return functional.layer_norm(value, scale.shape, scale, bias, self.config["layer_norm_eps"])

        x = norm("embeddings", x)
        for number in range(self.config["num_hidden_layers"]):
            layer = f"encoder/layer/{number}"
            query, key, value = (
                linear(f"{layer}/attention/self/{part}", x)
                .unflatten(2, (self.config["num_attention_heads"], -1))
                .transpose(1, 2)
                for part in ("query", "key", "value")
            )
            mixed = functional.scaled_dot_product_attention(query, key, value, mask[:, None, None]).transpose(1, 2)
            x = norm(
                f"{layer}/attention/output",
                x + self._dropout(linear(f"{layer}/attention/output/dense", mixed.flatten(2)), 0.1),
            )
            wide = functional.gelu(linear(f"{layer}/intermediate/dense", x))
            x = norm(f"{layer}/output", x + self._dropout(linear(f"{layer}/output/dense", wide), 0.1))
        return x
