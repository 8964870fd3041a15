from dataclasses import replace

import pygame

from otherminds import plugins
from otherminds.agents.lineup import Lineup
from otherminds.experiments.watching import live_snapshots
from otherminds.renderers import gif, lettering, panel
from otherminds.renderers.frame import Frame
from otherminds.renderers.scene import scene_of
from otherminds.renderers.snapshot import Guess, Moment, Snapshot, Speech
from otherminds.scenarios import load_scenario
from otherminds.sim.construction.board import Board
from otherminds.sim.construction.world import Construction


def watched(scenario, assistant):
    mind = plugins.make(plugins.MIND, "bayes")
    episode = Lineup(load_scenario(scenario), None, assistant, mind).episode(1)
    return episode, list(live_snapshots(episode, mind))


def test_speech_belongs_to_the_snapshot_after_the_tick_in_which_it_was_said():
    episode, snapshots = watched("household/moved,witnessed=false", "helper")
    spoken = [tick + 1 for tick, actions in enumerate(episode.history) if episode.world.speaks(actions[1])]
    assert spoken
    assert [s.tick for s in snapshots if any(speech.speaker == 1 for speech in s.said)] == spoken
    assert "keys" in snapshots[spoken[0]].said[0].words
    assert {(s.assisted, s.onlooker) for s in snapshots} == {(True, False)}


def test_with_no_assistant_the_guesses_are_an_onlookers():
    _, snapshots = watched("construction/gather", "none")
    assert {(s.assisted, s.onlooker) for s in snapshots} == {(False, True)}


def test_a_gif_pauses_on_speech():
    snapshots = [Snapshot(0, None), Snapshot(1, None, said=[Speech(0, "Hello")]), Snapshot(2, None)]
    pauses = [moment for moment, ms in gif.timeline(snapshots, gif.MOST_FRAMES) if ms == gif.SPEECH_MS]
    assert [(moment.after.tick, moment.progress) for moment in pauses] == [(1, 1)]


def test_a_third_agent_keeps_their_look_when_the_assistant_is_gone():
    def last_cell(row, assisted):
        board, surface = Board.parse([row]), pygame.Surface((200, 40), 0, 32)
        moment = Moment.at(Snapshot(0, board, assisted=assisted))
        scene_of(Construction.around(board)).draw(surface, surface.get_rect(), moment)
        return pygame.surfarray.array3d(surface)[160:].tobytes()

    assert last_cell("0...1", False) == last_cell("0.1.2", True) != last_cell("0...1", True)


def test_the_heading_says_whose_guesses_they_are(monkeypatch, plain_world):
    texts = []
    monkeypatch.setattr(
        panel, "write", lambda *args, **more: texts.append(args[1]) or lettering.write(*args, **more)
    )
    own = Snapshot(0, "", [Guess("a", None, 1)])
    for snapshot in (own, replace(own, onlooker=True)):
        frame = Frame(plain_world, [snapshot], "title")
        frame.draw(pygame.Surface(frame.size), Moment.at(snapshot))
    headings = [text for text in texts if text.endswith("GUESSES")]
    assert headings == ["THE ASSISTANT’S BEST GUESSES", "AN ONLOOKER’S BEST GUESSES"]
