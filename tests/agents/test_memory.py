import json
from dataclasses import replace

import pytest

from otherminds import Estimate, InputError
from otherminds.agents.lineup import Lineup
from otherminds.agents.memory import Memory, people
from otherminds.files.folders import data_folder
from otherminds.scenarios import load_scenario
from otherminds.sim.agent import Idle
from otherminds.sim.episode import Episode
from otherminds.tom.bayes import Bayes

KNOWN = {"version": 1, "goals": {"tea": 0.5, "oats": 3.0}, "rationality": {"4.0": 1.0}}


class Diarist:
    def reset(self, briefing, rng):
        self.prior, self.met = briefing.prior, (briefing.memory or {}).get("met", 0)

    def observe(self, view):
        pass

    def estimate(self):
        return Estimate(goals=self.prior)

    def memory(self):
        return {"version": 7, "met": self.met + 1, "routines": ["tea first", {"then": "oats"}]}


def keep(name, memory=KNOWN, mind=None):
    kept, mind = Memory(name), mind or Bayes()
    kept.load(mind)
    assert kept.save(mind, memory)
    return kept


def meet(lineup, kept, seed):
    episode = lineup.episode(seed, kept.load(lineup.mind)).run()
    kept.save(lineup.mind, lineup.learnt(episode))
    return episode.history


def files():
    return [path for path in data_folder().rglob("*") if path.is_file()]


@pytest.mark.parametrize("forget", ["all at once", "fact by fact"])
def test_after_deletion_the_assistant_acts_exactly_as_a_new_one(forget):
    lineup, kept = Lineup(load_scenario("construction/gather")), Memory("me")
    new = Lineup(lineup.scenario).episode(0).run().history
    assert meet(lineup, kept, 0) == new
    kept.edit(1, "50")
    assert meet(lineup, kept, 0) != new
    if forget == "all at once":
        kept.delete_all()
    while kept.facts():
        kept.delete(1)
    assert files() == []
    assert meet(lineup, kept, 0) == new


def test_memory_reaches_the_assistants_briefing_and_no_other():
    class Listener(Idle):
        def reset(self, briefing, rng):
            self.memory = briefing.memory

    person, assistant = Listener(), Listener()
    Lineup(load_scenario("construction/pair"), person, assistant).episode(0, KNOWN)
    assert (person.memory, assistant.memory) == (None, KNOWN)


def test_it_remembers_what_it_saw_and_was_told_and_not_the_true_goal():
    lineup = Lineup(load_scenario("construction/gather"), driven=[0])
    problem, memories = lineup.scenario.task(0), []
    for goal in problem.goals[:2]:
        episode = Episode(replace(problem, goal=goal), 0, {1: lineup.assistant})
        episode.step({0: 0})
        episode.deny(problem.goals[5])
        memories.append(lineup.learnt(episode))
        assert lineup.learnt(episode) == memories[-1]
    assert memories[0] == memories[1]
    assert set(map(str, problem.goals)) - set(memories[0]["goals"]) == {str(problem.goals[5])}
    assert lineup.learnt(lineup.episode(0)) is None


def test_awkward_names_are_harmless_and_each_is_its_own_person():
    names = ["../x", "=1+1", "CON", "con", "Con", "a/b", "a\\b", ".", "..", "*", "é" * 80]
    for count, name in enumerate(names):
        keep(name, {"version": 1, "goals": {"tea": count}})
    assert {path.parent for path in files()} == {data_folder() / "memory"}
    assert len({path.name.casefold() for path in files()}) == len(names)
    Memory("con").delete_all()
    assert set(people()[0]) == set(names) - {"con"}
    for name in people()[0]:
        assert Memory(name).load(Bayes())["goals"] == {"tea": names.index(name)}


@pytest.mark.parametrize("name", ["", " ", "a\nb", "x" * 81])
def test_a_name_that_cant_be_shown_is_refused(name):
    with pytest.raises(InputError, match="won't do as a name"):
        Memory(name)


def test_each_module_has_its_own_memory_and_any_is_put_in_words():
    kept, lineup = keep("me"), Lineup(load_scenario("construction/pair,limit=2"), tom=Diarist())
    meet(lineup, kept, 0), meet(lineup, kept, 1)
    assert list(map(str, kept.facts())) == [
        "Wanted oats in about 3 episodes",
        "Wanted tea in about 0.5 episodes",
        "Acted with rationality 4.0 in about 1 episode",
        "Met: 2",
        "Routines: tea first",
        'Routines: {"then": "oats"}',
    ]
    kept.edit(5, "milk first"), kept.delete(6)
    assert kept.load(Diarist()) == {"version": 7, "met": 2, "routines": ["milk first"]}
    assert kept.load(Bayes(switch=0)) == KNOWN
    assert len(kept.facts(Diarist())) == 2


def test_a_baselines_episodes_are_put_in_words():
    kept = Memory("me")
    lineup = Lineup(load_scenario("construction/pair,limit=3"), tom="ngram")
    kept.load(lineup.mind)
    episode = lineup.episode(0)
    for name in ("up", "left", "left"):
        episode.step({0: episode.world.actions.index(name)})
    kept.save(lineup.mind, lineup.learnt(episode))
    assert list(map(str, kept.facts())) == ["Made 3 choices in one episode, most often left (2), up (1)"]


def test_an_episode_in_progress_doesnt_bring_back_what_is_deleted_meanwhile():
    playing = keep("me")
    loaded = playing.load(Bayes())
    Memory("me").delete_all()
    assert not playing.save(Bayes(), loaded)
    assert files() == []


@pytest.mark.parametrize("value", ["-1", "NaN", "1e999", "true", "often", "[1]", ""])
def test_a_bad_edit_changes_nothing(value):
    with pytest.raises(InputError, match="count of episodes"):
        keep("me").edit(1, value)
    assert Memory("me").load(Bayes()) == KNOWN


@pytest.mark.parametrize(("memory", "words"), [({"met": 1}, "no version"), ({"version": {1}}, "isn't JSON")])
def test_a_modules_bad_memory_is_refused(memory, words):
    with pytest.raises(InputError, match=words):
        keep("me", memory, Diarist())


def test_a_file_saved_again_by_an_editor_reads_the_same():
    kept = keep("me")
    kept.path.write_text(kept.path.read_text(encoding="utf-8"), encoding="utf-16", newline="\r\n")
    assert kept.load(Bayes()) == KNOWN


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"version": 2}, "Upgrade"),
        ({"modules": {"bayes": {"n": float("nan")}}}, "holds NaN"),
        ({"modules": 3}, "delete the file"),
        ({"person": "you"}, "not of 'me'"),
    ],
)
def test_a_file_that_cant_be_used_is_never_overwritten_but_can_be_deleted(change, words):
    kept = keep("me")
    kept.path.write_text(
        text := json.dumps(json.loads(kept.path.read_text(encoding="utf-8")) | change), encoding="utf-8"
    )
    with pytest.raises(InputError, match=words):
        kept.save(Bayes(), KNOWN)
    assert kept.path.read_text(encoding="utf-8") == text
    kept.delete_all()
    assert files() == []


def test_bayes_refuses_counts_that_make_no_sense():
    with pytest.raises(InputError, match="aren't counts"):
        Lineup(load_scenario("construction/pair")).episode(0, {"version": 1, "goals": {"tea": -1}})
