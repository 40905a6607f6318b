import json
import subprocess
from xml.etree import ElementTree

from conftest import command


def test_a_model_is_explained_without_its_domain(canals):
    text = command("explain", canals.model.path)
    members = json.loads(command("explain", canals.model.path, "--json", "--top=0"))["members"]
    assert [f"{member['strategy']} search with {member['recipe']}" for member in members] == list(
        canals.model.members
    )
    for member in members:
        weights = [abs(feature["weight"]) for feature in member["features"]]
        assert weights == sorted(weights, reverse=True) and len(weights) == member["weighted_features"]
        for feature in member["features"][:10] + member["distances"]:
            assert f"{feature['weight']:+.2f}  #{feature['column']:<5} {feature['condition']}\n" in text


def test_shortened_lists_still_add_up(canals):
    arguments = "explain", canals.model.path, canals.domain, canals.large, "--top=1", "--actions=2"
    opening = json.loads(command(*arguments, "--json"))["members"][0]["initial_state"]
    assert len(opening["actions"]) == 2 < opening["applicable"]
    for action in opening["actions"]:
        listed = sum(feature["count"] * feature["weight"] for feature in action["features"])
        assert listed + action["other_change"] == action["change"]
        assert f"{action['change']:+.2f}  {action['action']}\n" in command(*arguments)


def test_graphviz_shows_names_as_they_are(canals, tmp_path):
    name = 'a"]\\n\\&lt<b>é'
    problem = canals.tasks[0].read_text().replace("crate1", name)
    (tmp_path / "problem").write_text(problem)
    command("explain", canals.model.path, canals.domain, tmp_path / "problem", "--dot", tmp_path / "graph")
    picture = ElementTree.fromstring(subprocess.check_output(["dot", "-Tsvg", tmp_path / "graph"]))
    labels = [text.text for text in picture.iterfind(".//{*}text")]
    assert name in labels and "unmet goal" in labels
    assert sum(name in label for label in labels) == problem.count(name)


def test_bad_requests(canals, tmp_path):
    model = canals.model.path
    assert "both DOMAIN and PROBLEM" in command("explain", model, canals.domain, code=36)
    assert "both DOMAIN and PROBLEM" in command("explain", model, "--dot", tmp_path / "graph", code=36)
    assert "no member 99" in command("explain", model, "--member=99", code=36)
    assert "would replace" in command("explain", model, canals.domain, canals.large, "--dot", model, code=36)
    assert "not a Gander model" in command("explain", canals.domain, code=31)
