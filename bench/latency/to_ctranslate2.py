"""Turns a Whisper checkpoint into faster-whisper's format, without the gigabytes of PyTorch that its own converter needs."""

import json
import shutil
import sys
from pathlib import Path

import numpy
from ctranslate2.specs import WhisperSpec
from safetensors.numpy import load_file

source, target = map(Path, sys.argv[1:])
weights = load_file(source / "model.safetensors")
config, generation, tokenizer = (
    json.loads((source / f"{name}.json").read_text()) for name in ("config", "generation_config", "tokenizer")
)


def linear(spec, *names: str) -> None:
    matrices = [weights[f"model.{name}.weight"] for name in names]
    zeros = numpy.zeros(len(matrices[0]), matrices[0].dtype)
    spec.weight = numpy.concatenate(matrices)
    spec.bias = numpy.concatenate([weights.get(f"model.{name}.bias", zeros) for name in names])


def norm(spec, name: str) -> None:
    spec.gamma, spec.beta = weights[f"model.{name}.weight"], weights[f"model.{name}.bias"]


def attention(spec, name: str, groups: list[str]) -> None:
    for part, group in zip(spec.linear, [*groups, "out"]):
        linear(part, *(f"{name}.{kind}_proj" for kind in group.split()))
    norm(spec.layer_norm, f"{name}_layer_norm")


heads = config["encoder_attention_heads"]
model = WhisperSpec(config["encoder_layers"], heads, config["decoder_layers"], heads)
for side, spec in (("encoder", model.encoder), ("decoder", model.decoder)):
    spec.position_encodings.encodings = weights[f"model.{side}.embed_positions.weight"]
    norm(spec.layer_norm, f"{side}.layer_norm")
    for index, layer in enumerate(spec.layer):
        name = f"{side}.layers.{index}"
        attention(layer.self_attention, f"{name}.self_attn", ["q k v"])
        if side == "decoder":
            attention(layer.attention, f"{name}.encoder_attn", ["q", "k v"])
        linear(layer.ffn.linear_0, f"{name}.fc1")
        linear(layer.ffn.linear_1, f"{name}.fc2")
        norm(layer.ffn.layer_norm, f"{name}.final_layer_norm")
linear(model.encoder.conv1, "encoder.conv1")
linear(model.encoder.conv2, "encoder.conv2")
model.decoder.embeddings.weight = model.decoder.projection.weight = weights["model.decoder.embed_tokens.weight"]

ids = {**tokenizer["model"]["vocab"], **{token["content"]: token["id"] for token in tokenizer["added_tokens"]}}
model.register_vocabulary(sorted(ids, key=ids.get))
model.config.suppress_ids = generation["suppress_tokens"]
model.config.suppress_ids_begin = generation["begin_suppress_tokens"]
model.config.lang_ids = sorted(generation["lang_to_id"].values())
model.config.alignment_heads = generation["alignment_heads"]
model.validate()
model.optimize(quantization="int8")
target.mkdir(exist_ok=True)
model.save(str(target))
shutil.copy(source / "tokenizer.json", target)
