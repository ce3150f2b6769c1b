"""Calls the server at ANAPHORA_URL with Stanza's CoreNLPClient. Run by .ci/checks/corenlp-client."""

import importlib.util
import os
import sys
import unittest
from typing import Any

# Stanza's own __init__ imports PyTorch for its neural pipeline. The client does not need it, so it is not run.
package = importlib.util.find_spec("stanza")
assert package is not None, "Stanza is not installed"
sys.modules["stanza"] = importlib.util.module_from_spec(package)

from stanza.server import AnnotationException, CoreNLPClient, StartServer  # noqa: E402

TEXT = "Marie Curie moved to Paris. She met her husband in a café there."
ANNOTATORS = ["tokenize", "ssplit", "pos", "lemma", "ner", "parse", "coref"]
LOGIN = {"username": "anyone", "password": os.environ["ANAPHORA_TOKEN"]}


def client(**settings: Any) -> Any:
    endpoint = os.environ["ANAPHORA_URL"]
    return CoreNLPClient(start_server=StartServer.DONT_START, endpoint=endpoint, annotators=ANNOTATORS, **settings)


def chains_of(answer: Any) -> list[list[str]]:
    """Finds each mention's words by its indexes, as clients do."""

    def words_of(mention: Any) -> str:
        tokens = answer["sentences"][mention["sentNum"] - 1]["tokens"]
        return " ".join(token["word"] for token in tokens[mention["startIndex"] - 1 : mention["endIndex"] - 1])

    return [[words_of(mention) for mention in chain] for chain in answer["corefs"].values()]


class StanzaClientTest(unittest.TestCase):
    def test_finds_the_server_alive(self) -> None:
        self.assertTrue(client().is_alive())

    def test_gets_chains(self) -> None:
        with client(output_format="json") as connection:
            answer = connection.annotate(TEXT, **LOGIN)
        self.assertEqual(chains_of(answer)[0], ["Marie Curie", "She", "her"])
        chain = next(iter(answer["corefs"].values()))
        self.assertEqual([mention["isRepresentativeMention"] for mention in chain], [True, False, False])
        tokens = [token for sentence in answer["sentences"] for token in sentence["tokens"]]
        self.assertEqual("".join(token["originalText"] + token["after"] for token in tokens), TEXT)

    def test_keeps_given_tokens_and_singletons(self) -> None:
        properties = {"tokenize.whitespace": True, "ssplit.eolonly": True, "coref.removeSingletonClusters": False}
        lines = ["Mary didn't see Paris", "She was ill"]
        answer = client().annotate("\n".join(lines), output_format="json", properties=properties, **LOGIN)
        self.assertEqual([" ".join(token["word"] for token in one["tokens"]) for one in answer["sentences"]], lines)
        self.assertIn(["Paris"], chains_of(answer))

    def test_is_told_to_ask_for_json(self) -> None:
        with self.assertRaisesRegex(AnnotationException, "protobuf.*output_format='json'"):
            client().annotate(TEXT, **LOGIN)

    def test_is_told_of_other_refusals(self) -> None:
        connection = client(output_format="json")
        with self.assertRaisesRegex(AnnotationException, "^unauthorized"):
            connection.annotate(TEXT)
        with self.assertRaisesRegex(AnnotationException, "only English"):
            connection.annotate(TEXT, properties="french", **LOGIN)
        with self.assertRaisesRegex(AnnotationException, "^body-too-large"):
            connection.annotate(TEXT * 100_000, **LOGIN)


if __name__ == "__main__":
    unittest.main()
