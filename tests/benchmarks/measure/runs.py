"""The scores of a run, document by document, and how they differ from an earlier run's."""

from collections import defaultdict

import msgspec

from tests.benchmarks.measure.scores import MEASURES, scores_of
from tests.benchmarks.measure.specimens import Sample


class Record(msgspec.Struct, frozen=True):
    """The scores of one document."""

    digest: str
    name: str | None
    """None for an unseen document."""
    source: str
    labels: dict[str, str]
    has_failed: bool
    scores: dict[str, float]

    @classmethod
    def of(cls, document, result):
        name = None if document.is_unseen else document.name
        scores = scores_of(document.truth_with_boxes(), result)
        return cls(document.digest, name, document.source, document.labels, not result, scores)


class Run(msgspec.Struct, frozen=True):
    checkout: str
    options: tuple[str, ...]
    folders: tuple[str, ...]
    sample: Sample | None
    records: list[Record]

    @classmethod
    def load(cls, path):
        return msgspec.json.decode(path.read_bytes(), type=cls)

    def save(self, path):
        """The records are sorted by digest, so their order does not give away their names."""
        records = sorted(self.records, key=lambda record: record.digest)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(msgspec.json.encode(msgspec.structs.replace(self, records=records)))


def rows(records, groupings):
    """Yield each row's label and records: a source's sets and groups, and then all of it."""
    for source in sorted({record.source for record in records}):
        members = [record for record in records if record.source == source]
        for grouping in ("set", *groupings):
            groups = defaultdict(list)
            for record in members:
                if grouping in record.labels:
                    groups[record.labels[grouping]].append(record)
            separator = "/" if grouping == "set" else f", {grouping} "
            yield from ((f"{source}{separator}{value}", groups[value]) for value in sorted(groups))
        yield source, members


def by_measure(records):
    """For each measure, its values in the records that have it."""
    values = {name: [r.scores[name] for r in records if name in r.scores] for name in MEASURES}
    return {name: found for name, found in values.items() if found}


def changes(records, earlier):
    """The records of the documents that both runs read, with now less before as their scores."""
    before = {record.digest: record.scores for record in earlier}
    changed = []
    for record in records:
        if (old := before.get(record.digest)) is not None:
            scores = {name: new - old[name] for name, new in record.scores.items() if name in old}
            changed.append(msgspec.structs.replace(record, scores=scores))
    return changed
