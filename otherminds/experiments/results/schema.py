"""The columns of the results. Null always means "not defined here".

An episode that raised or hung has its identity, `error`, `traceback` and `command`, and any counts of
a language model, and nothing else.

*Literal* columns score the estimates of the ToM module that `tom` names, on the ticks on which the person
chooses an action. Goals and beliefs are scored only while the true goal is among the candidates, and
beliefs only in a world that hides something. A tie among n best guesses earns 1/n. Log losses are in nats.
"""

import pyarrow as pa

TENTHS, BINS = 10, 10
"""The parts into which an episode is cut, after any scripted opening, and the bins of confidence."""
LEAST_CHANCE = 1e-6
"""A smaller probability counts as this one in a log loss, which would otherwise be infinite."""
TIMINGS = ("seconds", "update_ms", "decision_ms", "lm_cached")
"""The only columns that differ between two runs of one experiment."""
USAGE = ("lm_calls", "lm_cached", "lm_prompt_tokens", "lm_reply_tokens", "lm_unusable", "lm_fallbacks")

_COUNTS, _NUMBERS = pa.list_(pa.int32()), pa.list_(pa.float32())

_IDENTITY = {
    # Names are as the experiment gives them, options included: "noisy,epsilon=0.3".
    "scenario": pa.string(),  # For a recording, the scenario that it names, or else its world.
    "person": pa.string(),  # For a recording, its `person`, if it has one.
    "assistant": pa.string(),  # Null for a recording.
    "tom": pa.string(),  # Null where the assistant takes no ToM module.
    "seed": pa.int64(),  # Null for a recording.
    "file": pa.string(),  # The recording. It and the next two are null for a simulated episode.
    "line": pa.int64(),
    "episode": pa.int64(),  # Its place in the file, from 1.
}
ORDER = ("file", "episode", "scenario", "person", "assistant", "tom", "seed")
"""Rows are sorted by these, which tell any two episodes apart."""

EPISODES = pa.schema(
    _IDENTITY
    | {
        "steps": pa.int64(),  # The limit, if the goal wasn't reached.
        "success": pa.bool_(),  # It and the next three are null for a recording.
        "messages": pa.int64(),  # How many the assistant sent.
        "limit": pa.int64(),
        "shortfall": pa.float64(),  # The steps' worth given up by reaching the goal in a lesser way.
        "goal": pa.string(),  # The person's true goal at the end, in words.
        # Costs. A worker's first episodes also pay for loading kernels, so take medians over episodes.
        "seconds": pa.float64(),  # The whole episode, with its scoring.
        "update_ms": pa.float64(),  # The mean over ticks of the module's `observe` and `estimate`.
        "decision_ms": pa.float64(),  # The mean over ticks of the assistant's `act`, update included.
        # Literal, by tenth of the episode: ten means each, null in a tenth with nothing to score.
        "choices": _COUNTS,  # How many ticks were scored in each tenth.
        "goal_accuracy": _NUMBERS,
        "goal_log_loss": _NUMBERS,
        "belief_accuracy": _NUMBERS,  # Of where the person would look first for what their goal needs.
        "belief_log_loss": _NUMBERS,
        "action_accuracy": _NUMBERS,
        "action_log_loss": _NUMBERS,
        # Literal, by the probability of the best guess, in ten equal bins. They are sums, so episodes add up.
        "goal_bin_count": _COUNTS,
        "goal_bin_confidence": _NUMBERS,
        "goal_bin_right": _NUMBERS,
        "action_bin_count": _COUNTS,
        "action_bin_confidence": _NUMBERS,
        "action_bin_right": _NUMBERS,
        # What language models were asked: `otherminds.lm.Usage`. Null if none was.
        **dict.fromkeys(USAGE, pa.int64()),
        "error": pa.string(),  # Such as "ZeroDivisionError: division by zero". Null if it ran to its end.
        "traceback": pa.string(),
        "command": pa.string(),  # A shell command that runs this episode again. Every row has one.
        "recording": pa.large_string(),  # One line of the episode format. Null if the world can't be saved.
    }
)

STEPS = pa.schema(
    _IDENTITY
    | {
        "tick": pa.int64(),
        "person_action": pa.string(),
        "assistant_action": pa.string(),
        "chooses": pa.bool_(),  # False while the person is in the middle of an action, or follows a script.
        "update_ms": pa.float64(),
        "decision_ms": pa.float64(),
        "goal_accuracy": pa.float32(),
        "goal_log_loss": pa.float32(),
        "goal_confidence": pa.float32(),
        "belief_accuracy": pa.float32(),
        "belief_log_loss": pa.float32(),
        "action_accuracy": pa.float32(),
        "action_log_loss": pa.float32(),
        "action_confidence": pa.float32(),
    }
)
"""A row for each tick, kept where the experiment says `per_step: true`."""
