"""The linkers of Zerva et al. (2020) as changes to configs/links-zerva.cfg, and what the paper reports for them."""

from dataclasses import dataclass, field
from typing import Any, Literal

# What a stage learns from: consecutive sentences, ScisummNet's automatic links (as many negatives as positives,
# or positives only), the annotated papers, or those with the automatic links.
Stage = Literal["next-sentence", "automatic", "automatic-positives", "annotated", "joined"]

EPOCHS = {"automatic-positives": 5}  # the others take the config's


@dataclass(frozen=True)
class Variant:
    name: str
    encoder: Literal["bert", "scibert", "xlnet", "vectors"] = "bert"
    stages: tuple[Stage, ...] = ("annotated",)
    cnn: tuple[str, str] | None = None  # tokens, positions
    overrides: dict[str, Any] = field(default_factory=dict)


_CNN = {"training.optimizer.learn_rate.initial_rate": 0.001}
_BIMPM = {"training.max_epochs": 100, "training.batcher.size": 6, "training.optimizer.learn_rate.initial_rate": 0.001}

VARIANTS = [
    Variant("BERT-base"),
    Variant("ACL", stages=("next-sentence", "annotated")),
    Variant("ACL 19-AUG-P", stages=("next-sentence", "automatic-positives", "annotated")),
    Variant("ACL 19-AUG", stages=("next-sentence", "joined")),
    Variant("BERT-base 19-AUG", stages=("joined",)),
    Variant("BERT-base 19-AUG-P", stages=("automatic-positives", "annotated")),
    Variant("19-AUG-FT", stages=("automatic", "annotated")),
    Variant("SciBERT", "scibert"),
    Variant("SciBERT 19-AUG", "scibert", ("joined",)),
    Variant("SciBERT 19-AUG-P", "scibert", ("automatic-positives", "annotated")),
    Variant("XLNET", "xlnet"),
    Variant("BiMPM", "vectors", overrides=_BIMPM),
    *(
        Variant(f"CNN+{name} {tokens} {positions}", encoder, cnn=(tokens, positions), overrides=_CNN)  # type: ignore[arg-type]
        for name, encoder in (("BERT", "bert"), ("SciBERT", "scibert"))
        for tokens in ("cls+sep", "cls", "all")
        for positions in ("none", "sid", "sid+ssid")
    ),
]

# Table 3: F of BERT-base for k from 1 to 5.
PAPER_TOP_K = (0.137, 0.176, 0.189, 0.184, 0.178)
# Tables 4 and 5: precision, recall, F, and MRR without and with grouped ranks.
PAPER_SCORES = {
    "BERT-base": (0.149, 0.259, 0.189, 0.285, 0.697),
    "BERT-base 19-AUG": (0.144, 0.277, 0.189, 0.156, 0.633),
    "BERT-base 19-AUG-P": (0.168, 0.265, 0.206, 0.165, 0.687),
    "ACL": (0.159, 0.289, 0.205, 0.293, 0.747),
    "ACL 19-AUG": (0.155, 0.255, 0.193, 0.179, 0.751),
    "ACL 19-AUG-P": (0.172, 0.277, 0.213, 0.181, 0.752),
    "SciBERT": (0.118, 0.220, 0.154, 0.252, 0.695),
    "SciBERT 19-AUG": (0.085, 0.101, 0.092, 0.125, 0.789),
    "SciBERT 19-AUG-P": (0.103, 0.156, 0.135, 0.185, 0.658),
    "19-AUG-FT": (0.148, 0.271, 0.191, 0.192, 0.688),
    "XLNET": (0.104, 0.188, 0.134, 0.225, 0.731),
    "CNN+BERT cls+sep none": (0.145, 0.263, 0.187, 0.260, 0.685),
    "CNN+SciBERT cls+sep none": (0.148, 0.271, 0.191, 0.265, 0.694),
    "BiMPM": (0.035, 0.070, 0.047, 0.096, 0.315),
}
# Table 7: the shares of predicted sentences that were predicted 1, 2, 3-5, 6-10, 11-20 and more times.
PAPER_REPEATS = {
    "BERT-base": (0.59, 0.18, 0.16, 0.06, 0.02, 0.00),
    "ACL": (0.60, 0.20, 0.15, 0.04, 0.01, 0.00),
    "19-AUG-FT": (0.57, 0.20, 0.17, 0.05, 0.01, 0.00),
    "BERT-base 19-AUG-P": (0.64, 0.17, 0.14, 0.03, 0.01, 0.00),
    "ACL 19-AUG-P": (0.64, 0.18, 0.13, 0.03, 0.01, 0.00),
    "SciBERT": (0.63, 0.19, 0.14, 0.03, 0.01, 0.00),
    "XLNET": (0.55, 0.18, 0.19, 0.06, 0.01, 0.00),
    "BiMPM": (0.40, 0.20, 0.18, 0.13, 0.06, 0.03),
    "CNN+BERT cls+sep none": (0.57, 0.14, 0.18, 0.08, 0.03, 0.01),
    "CNN+SciBERT cls+sep none": (0.58, 0.16, 0.13, 0.09, 0.03, 0.01),
}
# Tables 11 and 12, on eight development papers: F with no positions, with sid, and with sid and ssid.
PAPER_CNN = {
    "CNN+BERT all": (0.163, 0.139, 0.126),
    "CNN+BERT cls": (0.173, 0.142, 0.124),
    "CNN+BERT cls+sep": (0.177, 0.139, 0.126),
    "CNN+SciBERT all": (0.137, 0.126, 0.113),
    "CNN+SciBERT cls": (0.166, 0.127, 0.127),
    "CNN+SciBERT cls+sep": (0.170, 0.126, 0.123),
}
