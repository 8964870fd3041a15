import errno
import json
import os
import shutil

import numpy as np
import pygame
import pytest

from otherminds.agents.people import rational
from otherminds.errors import InputError
from otherminds.files.folders import data_folder
from otherminds.play.canvas import Canvas
from otherminds.play.dialogs import Button
from otherminds.play.game import Game
from otherminds.play.study.questions import Question
from otherminds.play.study.screens import Asking, RatingScale, paragraphs
from otherminds.play.study.study import Study
from otherminds.play.study.tables import tables
from otherminds.play.study.visit import Visit
from otherminds.sim.recording import read_recordings
from tests.play.playing import ARROWS
from tests.play.study.taking_part import contents, edit


@pytest.fixture
def arrive(driver):
    visits = []

    def start(study, participant="P1", **options):
        visits.append(Visit(study, participant, **options))
        visits[-1].start(driver.window)
        driver.settle()
        return visits[-1]

    yield start
    for visit in visits:
        visit.close()


def go_through(driver):
    """Play well by the keys, give the second answer and the third rating, and stop at the debriefing."""
    while not driver.says("Thank you"):
        driver.check_text()
        if isinstance(game := driver.top, Game):
            assert not any("mind" in label or "Restart" in label for label in driver.labels)
            driver.press(pygame.K_h)
            assert driver.says("Reach your goal") and not driver.says("assistant")
            driver.press(pygame.K_h)
            episode, player = game.episode, rational(100)
            player.reset(episode.task.briefing(0, episode.goal), np.random.default_rng(0))
            while driver.top is game:
                driver.press(ARROWS[episode.world.actions[player.act(episode.view(0))]])
        elif isinstance(driver.top, Asking):
            game, beneath = driver.window.screens[0], Canvas(pygame.Surface((1000, 600)), None)
            game.draw(beneath)
            assert game.snapshots[-1].goal is None
            assert any(text.startswith("You are watching.") for text, _ in beneath.written)
            driver.click(driver.top.question.choices[1])
            driver.click("Answer")
        elif isinstance(driver.top, RatingScale):
            assert "Continue" not in driver.labels
            driver.press(pygame.K_3)
            driver.click("Continue")
        else:
            driver.press(pygame.K_RETURN)


def games_in(folder):
    """As JSON, once each has been seen to reach its final state."""
    files = sorted(folder.rglob("game-*"))
    for file in files:
        (recording,) = read_recordings(file)
        assert recording.final and recording.reaches_final(list(recording.replay())[-1][0])
    return [json.loads(file.read_text(encoding="utf-8")) for file in files]


def test_a_participant_goes_through_the_example_and_the_recordings_replay(driver, arrive, root):
    study = Study(root / "examples" / "study.yaml")
    visit = arrive(study, "=1+1")
    driver.click("I agree")
    go_through(driver)
    driver.click("Close")
    assert (visit.outcome, driver.top) == ("finished", None)
    games, made = games_in(study.folder.path), tables(study.folder)
    assert [game["cast"]["person"] for game in games] == ["human"] * 5 + ["rational"] * 2
    assert [game["cast"]["assistant"] for game in games[:5]] == ["none", "prior", "prior", "helper", "helper"]
    assert all(game["success"] for game in games)
    assert [row["steps"] for row in made["games"]] == [len(game["actions"]) for game in games]
    assert [row["step"] for row in made["answers"]] == [6, 14, 20, 21, 22] * 2
    assert {row["answer"] for row in made["answers"] if row["ask"] == "next"} == {"right"}
    assert [row["rating"] for row in made["ratings"]] == [3] * 5
    assert all(row["reaction_time"] is not None for row in made["steps"])


def test_declining_stores_nothing(driver, arrive, design):
    visit = arrive(Study(design))
    driver.press(pygame.K_RETURN)
    driver.click("I don’t agree")
    driver.click("Close")
    assert (visit.outcome, data_folder().exists()) == ("declined", False)


def test_a_long_consent_must_be_read_to_its_end(driver, arrive, design):
    edit(design, "May we?", "Much to read. " * 400 + "The end.")
    arrive(Study(design))
    while "I agree" not in driver.labels:
        assert not driver.says("The end.")
        driver.check_text()
        driver.click("Read on")
    assert driver.says("end.") and driver.top.prose.first > 0


def test_a_kill_in_a_game_resumes_at_the_same_step(driver, arrive, design, tmp_path):
    edit(design, "playing, assistant: none", "playing, assistant: helper")
    keys = [pygame.K_LEFT, pygame.K_UP, pygame.K_RIGHT, pygame.K_DOWN] * 2
    arrive(Study(design, tmp_path / "whole"))
    driver.click("I agree")
    driver.click("Start")
    for step, key in enumerate(keys):
        if step == 3:
            shutil.copytree(tmp_path / "whole", tmp_path / "killed")
        driver.press(key)
    arrive(study := Study(design, tmp_path / "killed"))
    driver.click("Yes, carry on")
    driver.click("Start")
    assert driver.top.tick == 3
    for key in keys[3:]:
        driver.press(key)
    [whole], [resumed] = games_in(tmp_path / "whole"), games_in(tmp_path / "killed")
    assert resumed["actions"] == whole["actions"]
    assert resumed["reaction_times"][:3] == whole["reaction_times"][:3]
    assert [row["resumed"] for row in tables(study.folder)["games"]] == [True]


def test_no_question_is_asked_twice_or_lost_by_stopping(driver, arrive, design):
    visit = arrive(study := Study(design), plan=2)
    driver.click("I agree")
    driver.click("Start")
    driver.press(pygame.K_1)
    for label in ("Answer", "Stop…", "Stop for now"):
        driver.click(label)
    driver.frame()
    visit.close()
    before = contents(study.folder.path)
    newcomer = arrive(study)
    driver.click("No, I am new")
    assert (visit.outcome, newcomer.outcome, contents(study.folder.path)) == ("stopped", "mistaken", before)
    arrive(study)
    driver.click("Yes, carry on")
    go_through(driver)
    asked = [(row["ask"], row["step"]) for row in tables(study.folder)["answers"]]
    assert asked == [("goal", 2), ("next", 2), ("next", 3)]
    assert len(games_in(study.folder.path)) == 2


def test_withdrawing_in_a_game_deletes_everything(driver, arrive, design):
    edit(design, "playing, assistant: none", "playing, panel: true")
    visit = arrive(study := Study(design))
    driver.click("I agree")
    driver.click("Start")
    assert "Hide mind (M)" in driver.labels
    driver.press(pygame.K_LEFT)
    for label in ("Pause", "Leave"):
        driver.click(label)
    driver.click("Withdraw…", settle=False)
    driver.click("Delete my data")
    assert driver.says("can’t be undone"), "A double click deletes nothing."
    for label in ("Delete my data", "Close"):
        driver.check_text()
        driver.click(label)
    assert (visit.outcome, list(study.folder.people.iterdir())) == ("withdrew", [])


def test_a_withdrawal_that_fails_is_not_taken_for_a_break(driver, arrive, design, monkeypatch):
    def refuse(path):
        raise OSError(errno.EACCES, "")

    visit = arrive(Study(design))
    for label in ("I agree", "Stop…", "Withdraw…"):
        driver.click(label)
    monkeypatch.setattr(shutil, "rmtree", refuse)
    with pytest.raises(InputError, match="no permission"):
        driver.click("Delete my data")
    assert visit.outcome == "withdrawing"


def test_a_full_disk_holds_the_study_until_there_is_room(driver, arrive, design, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "")

    arrive(study := Study(design))
    driver.click("I agree")
    driver.click("Start")
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        for _ in range(8):
            driver.press(pygame.K_LEFT)
        driver.click("Try again")
        assert driver.says("disk is full")
    driver.click("Try again")
    assert isinstance(driver.top, RatingScale)
    assert [len(game["actions"]) for game in games_in(study.folder.path)] == [8]


@pytest.mark.parametrize("size", [(800, 600), (1280, 800), (1920, 1080)])
def test_long_choices_are_shown_whole(driver, size):
    choices = [
        f"to have snack {i} at the coffee table with plate, cheese, biscuits and jam" for i in range(9)
    ]
    widths = []
    for labels in (choices, [f"{choice}, and then {choice[:25]}" for choice in choices]):
        driver.resize(size)
        question = Question(0, 0, 0, "goal", labels, labels[0], [1] * 9)
        driver.show(
            Asking(question, lambda row, side: pygame.Surface((side, side)), print, Button("Stop", print))
        )
        driver.check_text()
        canvas = driver.window.canvas
        assert set(labels) <= set(driver.texts)
        for label, box in canvas.written:
            assert label not in labels or len(canvas.wrap(label, canvas.points(box).width + 4, 12)) <= 2
        widths.append(driver.top.sidebar)
    assert widths[0] < widths[1]


def test_paragraphs_run_on_and_lists_do_not():
    assert (
        paragraphs("One\ntwo.\n\nKeys:\n- up\n  and down\n2. go") == "One two.\n\nKeys:\n- up and down\n2. go"
    )
