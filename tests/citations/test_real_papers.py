"""Publishers' JATS files say what each marker cites. Hidden from us, that is an answer key."""

from copy import deepcopy

from spacy_claims.citations import resolve_citations
from spacy_claims.ingest import read_file


def links(paper):
    resolve_citations(paper)
    return [(at, *m) for at, block in enumerate(paper.blocks) for m in block.markers if m.reference is not None]


def shared(ours, theirs):
    return sum(any((a[0], a[3]) == (b[0], b[3]) and a[1] < b[2] and b[1] < a[2] for b in theirs) for a in ours)


def test_hidden_links_are_found_again(public_data):
    given = found = recalled = right = 0
    for path in sorted((public_data / "papers").glob("*.jats.xml")):
        (paper,) = read_file(path)
        bare = deepcopy(paper)
        for block in bare.blocks:
            block.markers = []
        # The key keeps the middles of ranges, which publishers leave unmarked, but nothing else that we add.
        marked = [(at, m.start, m.end) for at, block in enumerate(paper.blocks) for m in block.markers]
        key = [a for a in links(paper) if any(a[0] == at and a[1] < end and start < a[2] for at, start, end in marked)]
        ours = links(bare)
        given, found = given + len(key), found + len(ours)
        recalled, right = recalled + shared(key, ours), right + shared(ours, key)
    print(f"{given} links: recall {recalled / given:.3f}, precision {right / found:.3f}")
    assert recalled / given > 0.98
    assert right / found > 0.97
