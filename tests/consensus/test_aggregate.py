import csv
import random

import pytest
from django.core.management import CommandError, call_command

from inference.consensus.aggregation import aggregate
from tests.shared import SHARED, needs_shared

CLEAN = "item,worker,label\na,x,yes\na,y,yes\na,z,no\nb,x,no\nb,y,no\n"


def read(path):
    with path.open(encoding="utf-8", newline="") as file:
        return {row["item"]: row["label"] for row in csv.DictReader(file)}


def run(tmp_path, data):
    (tmp_path / "votes.csv").write_bytes(data)
    call_command("aggregate", votes=tmp_path / "votes.csv", out=tmp_path / "labels.csv")
    return read(tmp_path / "labels.csv")


@needs_shared
@pytest.mark.parametrize(
    ("name", "dawid_skene"), [("rte", 92.9), ("temp", 94.2), ("bluebird", 88.9), ("product", 93.8), ("trec", 70.6)]
)
def test_real_votes_come_within_half_a_point_of_dawid_skene(tmp_path, name, dawid_skene):
    folder = SHARED / "data/crowd" / name
    labels, truth = run(tmp_path, (folder / "votes.csv").read_bytes()), read(folder / "truth.csv")
    assert 100 * sum(labels.get(item) == label for item, label in truth.items()) / len(truth) >= dawid_skene - 0.5


def test_three_careful_workers_outweigh_five_careless_on_many_labels():
    chance, labels = random.Random(0), "abcd"
    truth = {str(item): chance.choice(labels) for item in range(200)}
    votes = [
        (item, str(worker), label if worker < 3 and chance.random() < 0.9 else chance.choice("aaabcd"))
        for item, label in truth.items()
        for worker in range(8)
    ]
    assert sum(found.label == truth[found.item] for found in aggregate(votes)) >= 194


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.encode(),
        CLEAN.replace(",", ";").encode("utf-8-sig"),
        CLEAN.replace(",", "\t").encode("utf-16"),
        ("Votes of May\n\n" + CLEAN.replace("item,worker,label", "Item,Worker,LABEL") + "\n\n").encode(),
        CLEAN.replace("a,y,yes", "a,y, Yes").encode(),
        (CLEAN + "a,z,no\na,z,no\n").encode(),
    ],
)
def test_files_as_people_save_them_give_the_same_labels(tmp_path, data):
    assert run(tmp_path, data) == {"a": "yes", "b": "no"}


def test_signed_labels_come_back_as_given_and_formulas_do_not(tmp_path):
    assert run(tmp_path, b"item,worker,label\n1,x,-1\n=2+2,x,+1\n") == {"1": "-1", "'=2+2": "+1"}


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"item,worker,label\n", "no votes"),
        (b"item,label\na,1\n", "item, worker, label"),
        (b"item,worker,label\na,x,1\nb,,0\n", "Line 3 has no worker"),
        (b"item,worker,label\n" + b"".join(b"a,w%d,%d\n" % (n, n) for n in range(101)), "at most 100"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, data, cause):
    with pytest.raises(CommandError, match=cause):
        run(tmp_path, data)
    assert not (tmp_path / "labels.csv").exists()
