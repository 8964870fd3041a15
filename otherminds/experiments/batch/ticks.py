"""Going through one episode, live or recorded, and noting each tick."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from otherminds.experiments.batch.meters import MeteredAgent, MeteredMind
from otherminds.experiments.batch.scoring import Judge, summary
from otherminds.experiments.watching import watch
from otherminds.sim.episode import Episode
from otherminds.sim.recording import Recording
from otherminds.sim.view import ASSISTANT, PERSON
from otherminds.sim.world import World
from otherminds.tom.watcher import Watcher


class Played(NamedTuple):
    columns: dict[str, Any]
    steps: list[dict[str, Any]]


def simulate(episode: Episode, mind: MeteredMind | None, pulse: Callable[[], None], in_full: bool) -> Played:
    """Run the episode. `mind` is the assistant's module. Steps name their actions only if `in_full`."""
    world, opening, steps = episode.world, len(episode.task.opening), []
    judge = Judge(episode.task.briefing(ASSISTANT)) if mind else None
    assistant = MeteredAgent(episode.agents[ASSISTANT]) if episode.assisted else None
    if assistant:
        episode.agents[ASSISTANT] = assistant
    if mind:
        mind.reading()  # It may have watched an earlier day.
    while not episode.over:
        pulse()
        step: dict[str, Any] = {"tick": episode.tick}
        if judge or in_full:
            step["chooses"] = episode.tick >= opening and world.busy(episode.state, PERSON) is None
        if judge:
            judge.follow(episode.view(ASSISTANT), episode.view(PERSON))
        episode.step()
        if assistant:
            step["decision_ms"] = assistant.milliseconds
        if mind and judge:
            heard, step["update_ms"] = mind.reading()
            if step["chooses"] and heard is not None:
                step |= judge.score(heard, episode.goal, episode.history[-1][PERSON])
        steps.append(step | _actions(world, episode.history[-1], episode.assisted) if in_full else step)
    columns = {
        "steps": episode.tick,
        "success": bool(episode.success),
        "messages": episode.messages,
        "limit": int(episode.task.limit),
        "shortfall": float(world.shortfall(episode.state, episode.goal)) if episode.success else 0.0,
        "goal": str(episode.goal),
    }
    return Played(columns | summary(steps, opening), steps)


def study(
    recording: Recording, mind: MeteredMind, memory: Mapping[str, Any] | None, pulse: Callable[[], None]
) -> Played:
    """Show the recording to the module just as `infer` does, and score what it makes of each tick."""
    world, watcher, steps = recording.world, Watcher(mind), []
    assisted = recording.assisted
    observer = ASSISTANT if assisted else None
    judge = Judge(recording.briefing(observer))
    # A recording doesn't say when the goal changed, so a changed one can't be scored.
    goal = recording.goal if recording.last_goal in (None, recording.goal) else None
    mind.reading()
    for tick, state, events in watch(recording, watcher, memory):
        pulse()
        if tick == len(recording.actions):
            break
        actions, chooses = recording.actions[tick], world.busy(state, PERSON) is None
        step: dict[str, Any] = {"tick": tick, "chooses": chooses and tick >= recording.opening}
        judge.follow(world.view(state, observer, tick, events), world.view(state, PERSON, tick, events))
        estimate = watcher.hypotheses()
        _, step["update_ms"] = mind.reading()
        if step["chooses"]:
            step |= judge.score(estimate, goal, actions[PERSON])
        steps.append(step | _actions(world, actions, assisted))
    last = recording.goal if recording.last_goal is None else recording.last_goal
    columns = {"steps": len(steps), "goal": None if last is None else str(last)}
    return Played(columns | summary(steps, recording.opening), steps)


def _actions(world: World, actions: tuple[int, ...], assisted: bool) -> dict[str, str | None]:
    return {
        "person_action": world.actions[actions[PERSON]],
        "assistant_action": world.actions[actions[ASSISTANT]] if assisted else None,
    }
