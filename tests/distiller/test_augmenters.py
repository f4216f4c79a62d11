import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st

from spacy_claims import store
from spacy_claims.extensions import get_role, get_section
from spacy_claims.ml.claims.labels import Label, gold_labels, set_gold
from spacy_claims.sentences import sentences
from spacy_claims.training.augmenters import eda, seeded, translation, wordnet
from spacy_claims.training.augmenters.adapter import create_sentence_augmenter
from spacy_claims.training.corpus import make_example

SENTENCE = "These results show that mulch reduces the growth of weeds in small gardens."


@pytest.fixture(scope="module")
def synonyms():
    pytest.importorskip("nltk")
    try:
        wordnet.synonyms("growth", None)
    except LookupError:
        pytest.skip("WordNet is not installed")
    return wordnet.synonyms


@pytest.fixture(scope="module")
def tagger(tmp_path_factory):
    """Tags "reveal" as a verb and three words as nouns."""
    nlp = spacy.blank("en")
    ruler = nlp.add_pipe("attribute_ruler")
    ruler.add([[{"LOWER": "reveal"}]], {"POS": "VERB"})
    ruler.add([[{"LOWER": {"IN": ["growth", "car", "result"]}}]], {"POS": "NOUN"})
    nlp.to_disk(folder := tmp_path_factory.mktemp("tagger"))
    return str(folder)


@given(st.text(), st.floats(0, 1))
def test_deletion_keeps_the_order_and_at_least_one_word(text, rate):
    kept, words = eda.create_random_deletion(rate=rate)(text).split(), iter(text.split())
    assert all(word in words for word in kept)
    assert bool(kept) == bool(text.split())


def test_deletion_drops_a_fifth():
    assert len(eda.create_random_deletion()("word " * 5000).split()) == pytest.approx(4000, abs=100)


def test_variants_depend_on_the_seed_and_not_on_other_texts():
    alone, interrupted, other = (eda.create_random_deletion(seed=seed) for seed in (1, 1, 2))
    variants = [alone(SENTENCE) for _ in range(5)]
    assert len(set(variants)) > 1
    assert [(interrupted("Another text."), interrupted(SENTENCE))[1] for _ in range(5)] == variants
    assert [other(SENTENCE) for _ in range(5)] != variants


def test_a_pair_gives_each_text_one_view_from_each():
    pair = seeded.create_pair(first=str.upper, second=str.lower)
    assert [pair(text) for text in ["Aa", "Bb"] * 2] == ["AA", "BB", "aa", "bb"]


def test_fixed_variants_repeat():
    augment = seeded.create_fixed_variants(augment=eda.create_random_deletion(rate=0.5), variants=2)
    first, second, *later = (augment(SENTENCE) for _ in range(6))
    assert first != second
    assert later == [first, second] * 2


@pytest.mark.parametrize(
    ("create", "settings", "message"),
    [
        (eda.create_random_deletion, {"rate": 20}, "probability"),
        (wordnet.create_wordnet_synonyms, {"p": 0}, "probability"),
        (wordnet.create_wordnet_synonyms, {"parts_of_speech": ["NN"]}, "NOUN"),
        (seeded.create_fixed_variants, {"augment": str, "variants": 0}, "at least 1"),
    ],
)
def test_impossible_settings_are_refused(create, settings, message):
    with pytest.raises(ValueError, match=message):
        create(**settings)


def test_synonyms_are_other_words(synonyms):
    assert "automobile" in synonyms("cars", "n")
    assert not {"car", "cars"} & set(synonyms("cars", "n"))
    assert synonyms("well", None) == ()


def test_replacement_changes_one_word_and_keeps_its_capital(synonyms):
    augment = eda.create_synonym_replacement()
    expected = {f"{word[0].upper()}{word[1:]}, in 5 mg of IL-6." for word in synonyms("growth", None)}
    assert {augment("Growth, in 5 mg of IL-6.") for _ in range(10)} <= expected


def test_insertion_adds_a_synonym_anywhere(synonyms):
    augment = eda.create_random_insertion()
    variants = [augment("the weeds").split() for _ in range(30)]
    added = {" ".join(word for word in words if word not in ("the", "weeds")) for words in variants}
    assert added & set(synonyms("weeds", None))
    assert all({"the", "weeds"} < set(words) for words in variants)
    assert {words[0] == "the" for words in variants} == {True, False}


def test_wordnet_keeps_the_part_of_speech(synonyms, tagger):
    augment = wordnet.create_wordnet_synonyms(tagger=tagger)
    assert {augment("weeds reveal").removeprefix("weeds ") for _ in range(50)} <= set(synonyms("reveal", "v"))
    assert wordnet.create_wordnet_synonyms(tagger=tagger, parts_of_speech=["NOUN"])("weeds reveal") == "weeds reveal"


def test_wordnet_replaces_a_geometric_number(synonyms, tagger):
    augment = wordnet.create_wordnet_synonyms(tagger=tagger, p=0.5)
    counts = [sum(word != "result" for word in augment(", ".join(["result"] * 12)).split(", ")) for _ in range(600)]
    assert [counts.count(n) / 600 for n in range(4)] == pytest.approx([0, 0.5, 0.25, 0.125], abs=0.06)


def test_round_trip_goes_there_and_back_once(tmp_path):
    asked = []

    def there(texts):
        asked.extend(texts)
        return [text.upper() for text in texts]

    def back(texts):
        return [text[::-1].strip("?") for text in texts]

    for _ in range(2):
        augment = translation.RoundTrip(there, back, tmp_path / "kept" / "translations.jsonl")
        augment.prepare(["abc", "de", "abc"])
        assert [augment("abc"), augment("de"), augment("?")] == ["CBA", "ED", "?"]
    assert sorted(asked) == ["?", "abc", "de"]


def test_round_trip_runs_local_models(tiny_encoder, tmp_path):
    import torch
    from transformers import AutoTokenizer, T5Config, T5ForConditionalGeneration

    tokenizer = AutoTokenizer.from_pretrained(tiny_encoder)
    sizes = {"d_model": 8, "d_kv": 4, "d_ff": 8, "num_layers": 1, "num_heads": 2}
    torch.manual_seed(0)
    config = T5Config(vocab_size=len(tokenizer), decoder_start_token_id=10, **sizes)
    T5ForConditionalGeneration(config).save_pretrained(tmp_path)
    tokenizer.save_pretrained(tmp_path)
    folders = {"there": str(tmp_path), "back": str(tmp_path), "there_prompt": "", "back_prompt": ""}
    first, second = (translation.create_round_trip(**folders)("Weeds.") for _ in range(2))
    assert first == second != "Weeds."


def test_the_adapter_keeps_labels_roles_and_sections(nlp, read):
    doc = read.from_sections("Mulch", [("Abstract", ["We laid it.", "It works."]), ("Results", ["Weeds died."])])
    labels = [Label(), Label(), Label(0.0, "method"), Label(1.0), Label(), Label(1.0, "result")]
    set_gold(doc, labels)
    augmenter = create_sentence_augmenter(augment=lambda text: f"Look. {text}", copies=2)
    original, *copies = augmenter(nlp, make_example(doc))
    assert original.reference is doc
    assert len(copies) == 2
    spans = sentences(copies[0].predicted)
    assert [span.text for span in spans][:3] == ["Mulch", "Abstract", "Look. We laid it."]
    assert gold_labels(copies[0].reference, spans) == labels
    assert [(get_role(s), get_section(s)) for s in spans] == [(get_role(s), get_section(s)) for s in doc.sents]
    assert store.GOLD_KEY not in copies[0].predicted.user_data


def test_the_adapter_leaves_sentences_alone_at_level_zero(nlp, abstracts):
    doc = abstracts[0].to_doc(nlp)
    (copy,) = create_sentence_augmenter(augment=str.upper, level=0.0, keep_original=False)(nlp, make_example(doc))
    assert copy.reference.text == doc.text
