"""The command that `anaphora train --engine neural` runs. It writes one JSON object a line to standard output."""

import argparse
import json
import shutil
from pathlib import Path

import torch

from .encoder import load_pretrained, pretrained_file
from .examples import read_dataset
from .export import export, load_exported
from .network import Network
from .outliers import smoothing_factors, standardize
from .train import Listener, Settings, evaluate, train


def tell(**message: object) -> None:
    print(json.dumps(message), flush=True)


def fetch_vocabulary(arguments: argparse.Namespace) -> None:
    shutil.copyfile(pretrained_file(arguments.encoder, "tokenizer.json"), arguments.folder / "tokenizer.json")


def train_and_export(arguments: argparse.Namespace) -> None:
    folder: Path = arguments.folder
    dataset = read_dataset(folder)
    torch.manual_seed(arguments.seed)
    if arguments.encoder:
        network = Network(load_pretrained(arguments.encoder, arguments.frozen), dataset.sizes)
        standardize(network, dataset)
    else:
        network = load_exported(folder / "base", dataset.sizes)
    settings = Settings(arguments.minutes, arguments.learning_rate, arguments.seed, arguments.steps)
    listener = Listener(progress=lambda done: tell(progress=done), report=lambda text: tell(report=text))
    train(network, dataset, settings, folder / "checkpoint.pt", listener)
    for corpus in dataset.dev:
        listener.report(f"{corpus.name}: {evaluate(network, corpus)}")
    export(network.cpu(), folder, not arguments.float, smoothing_factors(network, dataset))


def main() -> None:
    parser = argparse.ArgumentParser(prog="anaphora_training", description=__doc__)
    commands = parser.add_subparsers(required=True)
    vocabulary = commands.add_parser("vocabulary", help="copy an encoder's tokenizer.json into the folder")
    vocabulary.add_argument("folder", type=Path)
    vocabulary.add_argument("--encoder", required=True)
    vocabulary.set_defaults(run=fetch_vocabulary)
    training = commands.add_parser("train", help="train on the folder's examples, and write ONNX files beside them")
    training.add_argument("folder", type=Path)
    training.add_argument("--encoder", help="a BERT or RoBERTa; without it, go on from the ONNX files in FOLDER/base")
    training.add_argument("--frozen", type=float, default=0.4, help="the share of its layers that stay as they are")
    length = training.add_mutually_exclusive_group(required=True)
    length.add_argument("--minutes", type=float, default=0.0)
    length.add_argument("--steps", type=int)
    training.add_argument("--learning-rate", type=float, required=True)
    training.add_argument("--seed", type=int, default=0)
    training.add_argument("--float", action="store_true", help="keep the weights as 32-bit floats")
    training.set_defaults(run=train_and_export)
    arguments = parser.parse_args()
    arguments.run(arguments)


if __name__ == "__main__":
    main()
