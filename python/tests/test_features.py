import csv
import json
import shutil

import pytest
from conftest import command
from sklearn.datasets import load_svmlight_file
from sklearn.svm import LinearSVR

import gander


def same(one, other):
    return one.shape == other.shape and (one != other).nnz == 0


@pytest.mark.parametrize(
    ("flags", "options"),
    [
        ([], {}),
        (["--preset=paper"], {"preset": "paper"}),
        (["--depth=3", "--multiset", "--static-atoms"], {"depth": 3, "multiset": True, "static_atoms": True}),
    ],
)
def test_scikit_learn_reads_the_export(canals, tmp_path, flags, options):
    command(
        "features", canals.domain, *canals.tasks, "--plans", canals.plans, "--output", tmp_path / "x", *flags
    )
    matrix, labels = load_svmlight_file(tmp_path / "x", zero_based=False)
    features = gander.features(canals.domain, canals.tasks, plans=canals.plans, **options)
    assert same(features.matrix, matrix)
    assert list(features.labels) == list(labels)
    assert features.names == (tmp_path / "x.names").read_text().splitlines()
    with (tmp_path / "x.rows").open() as rows:
        assert features.rows == [(row["task"], int(row["step"])) for row in csv.DictReader(rows)]
    assert list(labels).count(0) == len(canals.tasks)


@pytest.mark.filterwarnings("ignore:Liblinear failed to converge")
def test_scikit_learn_fits_the_matrix(canals):
    features = gander.features(canals.domain, canals.tasks, plans=canals.plans)
    assert (
        LinearSVR(random_state=0)
        .fit(features.matrix, features.labels)
        .score(features.matrix, features.labels)
        > 0.8
    )


def test_columns_can_be_kept(canals, tmp_path):
    first = gander.features(canals.domain, canals.tasks[:3])
    both = gander.features(canals.domain, [*canals.tasks[:3], canals.large])
    first.save_columns(tmp_path / "a")
    command(
        "features",
        canals.domain,
        *canals.tasks[:3],
        "--output",
        tmp_path / "x",
        "--save-columns",
        tmp_path / "b",
    )
    for columns in (first, tmp_path / "a", tmp_path / "b"):
        later = gander.features(canals.domain, canals.large, columns=columns)
        assert later.names == first.names
        assert same(later.matrix, both.matrix[3:, : len(first.names)])
        assert later.unknown_colours == both.matrix[3:, len(first.names) :].sum() > 0


def test_the_columns_of_a_model_give_its_score(canals):
    explanation = command("explain", canals.model.path, canals.domain, canals.large, "--json", "--top=0")
    (member,) = json.loads(explanation)["members"]
    counts = gander.features(canals.domain, canals.large, columns=canals.model).matrix.toarray()[0]
    score = sum(
        term["weight"] * counts[term["column"] - 1] for term in member["features"] + member["distances"]
    )
    assert score == member["initial_state"]["score"] != 0


def test_the_paper_preset_is_that_of_training(canals, tmp_path):
    gander.train(canals.domain, canals.tasks[:3], tmp_path / "a", plans=canals.plans, preset="paper")
    gander.features(canals.domain, canals.tasks[:3], preset="paper").save_columns(tmp_path / "b")
    trained, exported = (json.loads((tmp_path / name).read_text())["model"]["members"][0] for name in "ab")
    assert (trained["graph"], trained["wl"]) == (exported["graph"], exported["wl"])


def test_the_export_says_what_it_left_out_and_keeps_names_as_text(canals, tmp_path):
    shutil.copy(canals.tasks[0], tmp_path / "=1+1.pddl")
    shutil.copy(canals.plans / "p01.plan", tmp_path / "=1+1.plan")
    summary = command(
        "features", canals.domain, "=1+1.pddl", canals.tasks[1], "--plans=.", "--output=x", cwd=tmp_path
    )
    assert "Passed over 1 task(s)" in summary
    with (tmp_path / "x.rows").open() as rows:
        assert {row["task"] for row in csv.DictReader(rows)} == {"'=1+1.pddl"}


def test_bad_requests_write_nothing(canals, tmp_path):
    for flags in (
        ["--preset=paper", "--depth=1"],
        ["--columns", canals.model.path, "--multiset"],
        ["--columns", canals.model.path, "--member=99"],
        ["--depth=65"],
        ["--save-columns", canals.domain],
        ["--save-columns", tmp_path / "x"],
    ):
        command("features", canals.domain, canals.large, "--output", tmp_path / "x", *flags, code=36)
    assert not list(tmp_path.iterdir())
